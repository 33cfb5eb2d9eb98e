"""A gid is a tile's number across the map's tilesets, with Tiled's flags in its top four bits."""

FLIP_X = 0x8000_0000
"""The flag of a gid that mirrors its tile left to right."""
FLIP_Y = 0x4000_0000
"""The flag of a gid that mirrors its tile top to bottom."""
FLIP_DIAGONAL = 0x2000_0000
"""The flag of a gid that swaps its tile's x and y, or on a hexagonal map turns it 60 degrees."""
ROTATE_120 = 0x1000_0000
"""The flag of a gid that turns its tile 120 degrees, on a hexagonal map only."""
GID_MASK = 0x0FFF_FFFF
"""The mask that clears a gid's flags. What is left is 0 for an empty cell."""
