"""Where a block of cells fits: the grid that something larger than a cell is routed on."""

import numpy as np
from numpy.typing import NDArray

from ._routes import RouteSearch
from ._solid_grid import SolidGrid


class Clearance:
    """A grid in which a cell is open if the whole block with that cell at its top-left is.

    A box overlaps at least as many cells as it takes to hold it, wherever it is. So it can get
    somewhere just when that block can.
    """

    def __init__(self, ground: SolidGrid, columns: int, rows: int) -> None:
        self._ground, self._revision = ground, ground.revision
        self.columns, self.rows = columns, rows
        self.grid = SolidGrid.from_array(self._erode(ground.array))
        self.routes = RouteSearch(self.grid)

    def apply_changes(self) -> None:
        ground = self._ground
        for left, top, right, bottom in ground._changes_since(self._revision):
            left, top = max(left - self.columns + 1, 0), max(top - self.rows + 1, 0)
            around = ground.array[top : bottom + self.rows - 1, left : right + self.columns - 1]
            self.grid.write(left, top, self._erode(around))
        self._revision = ground.revision

    def is_open(self, x: int, y: int) -> bool:
        return self.grid.contains(x, y) and not self.grid.is_solid(x, y)

    def _erode(self, solid: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return _any_in(_any_in(solid, self.rows).T, self.columns).T


def _any_in(solid: NDArray[np.bool_], count: int) -> NDArray[np.bool_]:
    """Whether each run of this many rows has a solid cell, doubling the run each pass."""
    done = 1
    while done < count:
        shift = min(done, count - done)
        solid = solid[:-shift] | solid[shift:]
        done += shift
    return solid
