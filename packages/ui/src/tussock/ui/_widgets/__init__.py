"""Widgets that show or take something."""
