"""From device events to each player's actions."""
