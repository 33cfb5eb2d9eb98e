"""Seeded random play, and the crashes that it finds."""
