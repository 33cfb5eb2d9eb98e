"""Finding, working and checking the menus of a running game."""
