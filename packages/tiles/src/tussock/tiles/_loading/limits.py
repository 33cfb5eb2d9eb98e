"""What a map may ask for. Eight layers of 4096 x 4096 cells fit; a bomb does not."""

FILE_BYTES = 1 << 29
ELEMENTS = 1_000_000
"""In one file: XML elements other than cells, or JSON objects and arrays."""
LIST_ITEMS = 1 << 16
"""In a JSON property, where two bytes make an element."""
NESTING = 100
"""Of elements in a file, and of classes in classes. Each level costs a few Python frames."""
FILE_CHAIN = 16
"""Files that each name the next."""
LAYER_CELLS = 1 << 26
MAP_CELLS = 1 << 27
TILESET_TILES = 1 << 20
"""In one sheet, and in all of a map's image collections together."""
INHERITED_PROPERTIES = 2_000_000
"""Copied from templates, tiles and classes, into whatever overrides some of them."""
COORDINATE = 1 << 31
"""Sizes, positions and ids are C ints in Tiled."""
TILE_SIDE = 1 << 16
WARNINGS = 100
