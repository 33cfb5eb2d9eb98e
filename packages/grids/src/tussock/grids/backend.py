"""What `tussock.tiles` builds its TileWorld from. These names are not promised to games."""

from ._box_routes import BoxRouter, max_step
from ._rays import cast

__all__ = ["BoxRouter", "cast", "max_step"]
