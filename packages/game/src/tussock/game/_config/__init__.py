"""What a game is made with: its options, its config file and its player's settings."""
