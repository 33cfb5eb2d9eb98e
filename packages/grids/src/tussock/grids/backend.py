"""What `tussock.tiles` builds its TileWorld from. These names are not promised to games."""

from ._rays import cast
from ._walkways import Walkways, stride

__all__ = ["Walkways", "cast", "stride"]
