"""A Tiled map as typed data."""
