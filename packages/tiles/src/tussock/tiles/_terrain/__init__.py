"""Grids placed in a scene: the terrain that blocks movers, and the Navigator."""
