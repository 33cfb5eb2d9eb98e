"""What `tussock.tiles` builds its TileWorld from. These names are not promised to games."""

from ._box_routes import BoxRouter, max_step
from ._rays import cast
from ._sweep import MAX_OPEN_ROWS

__all__ = ["MAX_OPEN_ROWS", "BoxRouter", "cast", "max_step"]
