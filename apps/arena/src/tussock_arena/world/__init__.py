"""What is in the arena, in world units with the core at (0, 0)."""
