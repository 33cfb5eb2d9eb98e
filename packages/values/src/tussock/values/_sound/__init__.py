"""Sound as a game sees it: the Speaker, its voices and buses, and what a backend is told."""
