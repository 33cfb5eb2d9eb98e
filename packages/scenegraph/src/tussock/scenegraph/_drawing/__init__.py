"""Draws a tree with array work: its nodes are rows of a table."""
