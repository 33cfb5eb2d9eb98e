"""Finds, operates and checks a game's menus. Only this folder imports tussock.ui."""
