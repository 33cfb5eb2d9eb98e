"""Sprite sheets and UI atlases, and the files that they are read from."""
