"""Limits on a map's size. Eight layers of 4096 x 4096 cells fit, and a zip bomb does not."""

MAX_FILE_BYTES = 1 << 29
MAX_ELEMENTS = 1_000_000
"""The most XML elements other than cells, or JSON objects and arrays, in one file."""
MAX_LIST_ITEMS = 1 << 16
"""The most items of a list in a JSON property, where two bytes make an element."""
MAX_NESTING = 100
"""The deepest nesting of elements, or of classes. Each level costs a few Python frames."""
MAX_FILE_CHAIN = 16
"""The longest chain of files that each name the next."""
MAX_LAYER_CELLS = 1 << 26
MAX_MAP_CELLS = 1 << 27
MAX_TILESET_TILES = 1 << 20
"""The most tiles in one sheet, and in all of a map's image collections together."""
MAX_INHERITED_PROPERTIES = 2_000_000
"""The most properties that are copied from templates, tiles and classes to be overridden."""
MAX_COORDINATE = 1 << 31
"""The largest size, position or id, as those are C ints in Tiled."""
MAX_TILE_SIDE = 1 << 16
MAX_WARNINGS = 100
MAX_PATTERNS = 100
MAX_PATTERN_LENGTH = 300
MAX_PATTERN_COPIES = 4096
"""The most that the repeats of one pattern in a world may multiply to."""
MAX_PATTERN_SECONDS = 2.0
"""The processor time that all of a world's patterns may take to match."""
