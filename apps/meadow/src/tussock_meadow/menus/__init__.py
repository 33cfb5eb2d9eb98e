"""The menus. Each opens in the view of the player who asked for it."""
