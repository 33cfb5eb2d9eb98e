"""Draws a tree with array work, from a table in which each node is a row."""
