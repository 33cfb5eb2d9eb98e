"""The whole pixels on which Tiled exports the tiles of an isometric grid of an odd size.

Such a grid has half pixels. Tiled steps over it by whole ones from the first cell that it draws, so
how a layer is rounded follows from how far its tilesets reach past a cell.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._data.extent import used_block
from .._data.layers import TileLayer
from .._data.tiled_map import TiledMap

MAX_SHIFT = 2
"""No tile is moved further than this many pixels."""
_CHUNK = 16
"""Tiled keeps the cells of any map in squares of this side, and draws those that have tiles."""


class Rounding(NamedTuple):
    across: tuple[float, ...]
    """For the cells whose x + y is even, then odd."""
    down: float

    def moved(self, sums: NDArray[Any], xs: NDArray[Any], ys: NDArray[Any]) -> tuple[Any, Any]:
        """Moves cells' anchors to whole pixels. `sums` holds each cell's x + y."""
        return xs + np.take(self.across, sums % 2), np.floor(ys + self.down + 0.5)


def rounding_of(level: TiledMap, layer: TileLayer, gids: Iterable[int]) -> Rounding | None:
    """Returns the rounding of a layer with these gids, or None if the grid needs none."""
    geometry = level.geometry
    width, height = geometry.cell_size
    if geometry.orientation != "isometric" or not (width % 2 or height % 2):
        return None
    used = [level.tileset(gid) for gid in gids]
    side = max((max(each.tile_width, each.tile_height) for each in used), default=width)
    west, north, _, south = used_block(layer)
    west, north, south = west - west % _CHUNK, north - north % _CHUNK, south + -south % _CHUNK
    x = geometry.cell_bounds(west, south - 1).x + width - side
    y = geometry.cell_bounds(west, north).y
    x -= max([0, *(each.offset.x for each in used)])
    y -= max([0, *(each.offset.y for each in used)])

    column, row = geometry.cell_at(x, y)
    box, half = geometry.cell_bounds(column, row), width // 2
    left = box.center.x - half
    way = -1 if x - left < half else 1
    # The first line drawn is this cell's, or the one above if (x, y) is in the cell's top half.
    above = box.bottom - y > height // 2
    own = int(left) - box.x
    beside = int(left + way * half) - (box.x + way * width / 2)
    across = (beside, own) if (column + row) % 2 else (own, beside)
    return Rounding(across, height % 2 / 2 if above else 0.0)
