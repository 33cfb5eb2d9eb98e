"""Widgets that show part of their content at a time."""
