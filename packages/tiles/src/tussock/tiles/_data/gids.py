"""A gid is a tile's number across the map's tilesets, with Tiled's flags in its top four bits."""

FLIP_X = 0x8000_0000
FLIP_Y = 0x4000_0000
FLIP_DIAGONAL = 0x2000_0000
"""On a hexagonal map, a turn of 60 degrees instead."""
ROTATE_120 = 0x1000_0000
"""Only on a hexagonal map."""
GID_MASK = 0x0FFF_FFFF
"""Clears the flags. What is left is 0 for an empty cell."""
