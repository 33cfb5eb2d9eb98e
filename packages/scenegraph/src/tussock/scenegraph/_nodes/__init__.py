"""Nodes that show images."""
