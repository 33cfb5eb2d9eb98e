"""Nodes, components, and the running tree that calls their hooks."""
