"""How widgets look, as data."""
