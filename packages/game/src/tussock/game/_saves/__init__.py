"""What a game keeps between runs: its folders, its save files and the data in them."""
