"""The scenes, and what they show over the world."""
