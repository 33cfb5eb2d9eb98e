"""Menus and HUDs in a grid of characters, for a terminal. Layout and widgets are the same."""
