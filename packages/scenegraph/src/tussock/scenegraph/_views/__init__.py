"""Cameras, and how the screen is shared between players."""
