"""Sprite sheets and UI atlases, and the JSON files that describe them."""
