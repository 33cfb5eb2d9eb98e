"""The shape of a map's cells, and where each lies in pixels."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Orientation: TypeAlias = Literal["orthogonal", "isometric", "staggered", "hexagonal"]


@dataclass(frozen=True, slots=True)
class Geometry:
    """Pixels and cells are numbered as in Tiled. `width` and `height` are the map's, in cells."""

    orientation: Orientation
    width: int
    height: int
    tile_width: int
    tile_height: int
    stagger_axis: Literal["x", "y"] = "y"
    stagger_index: Literal["odd", "even"] = "odd"
    hex_side: int = 0
