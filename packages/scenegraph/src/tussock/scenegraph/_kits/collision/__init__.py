"""Colliders, and the world that finds their contacts."""
