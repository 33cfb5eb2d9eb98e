"""JoinedGround, which makes one grid of several rooms' for a route that crosses their borders."""

from functools import reduce
from weakref import ref

import numpy as np

from tussock.grids import SolidGrid
from tussock.scenegraph import Node2D
from tussock.values import Rect, TussockError

from .tile_world import TileWorld

MAX_CELLS = 1 << 22


class JoinedGround:
    """Keeps the last grid that it made, until other rooms are asked for or a cell changes."""

    def __init__(self) -> None:
        self._key: list[tuple[TileWorld, int, Rect]] = []
        self._ground: TileWorld | None = None
        self._origin = Node2D()

    def of(self, grounds: list[TileWorld]) -> TileWorld:
        """Returns a terrain with the finest cells of these. What is in none of them is solid."""
        if len(grounds) == 1:
            return grounds[0]
        key = [(each, each.revision, each.bounds) for each in grounds]
        if self._ground is None or key != self._key:
            self._key, self._ground = key, _join(grounds)
            self._ground.node_ref = ref(self._origin)
        return self._ground


def _join(grounds: list[TileWorld]) -> TileWorld:
    area = reduce(Rect.union, (each.bounds for each in grounds))
    width, height = map(min, zip(*(each.cell_bounds(0, 0).size for each in grounds), strict=True))
    columns, rows = round(area.width / width), round(area.height / height)
    if columns * rows > MAX_CELLS:
        raise TussockError(
            f"This route would cross {len(grounds)} rooms of {columns * rows:,} cells, more than "
            f"the limit of {MAX_CELLS:,}. Go by nearer points."
        )
    xs, ys = area.x + (np.arange(columns) + 0.5) * width, area.y + (np.arange(rows) + 0.5) * height
    covered, solid, one_way = np.zeros((3, rows, columns), np.bool_)
    for each in grounds:
        box, first = each.bounds, each.cell_center(0, 0)
        step = each.cell_center(1, 1) - first
        across = slice(*xs.searchsorted((box.x, box.right)))
        down = slice(*ys.searchsorted((box.y, box.bottom)))
        x = np.floor((xs[across] - first.x) / step.x + 0.5).astype(np.intp)
        y = np.floor((ys[down] - first.y) / step.y + 0.5).astype(np.intp)
        covered[down, across] = True
        for cells, grid in (solid, each.solid), (one_way, each.one_way):
            if grid is not None:
                cells[down, across] |= grid.array.take(y, 0, mode="clip").take(x, 1, mode="clip")
    walls, platforms = SolidGrid(columns, rows), SolidGrid(columns, rows)
    walls.write(0, 0, solid | ~covered)
    platforms.write(0, 0, one_way)
    return TileWorld(walls, width, height, x=area.x, y=area.y, one_way=platforms)
