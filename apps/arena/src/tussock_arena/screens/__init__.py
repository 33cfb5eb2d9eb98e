"""The title, the round with its HUD, the pause screen and the ending."""
