"""Widgets that place others."""
