"""The scenes. Each takes input and gives a view."""
