"""Screens, which say what they show, and the skins that paint it."""
