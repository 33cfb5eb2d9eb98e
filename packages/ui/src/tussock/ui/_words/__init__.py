"""Widgets that speak to the player: prompts and dialogue."""
