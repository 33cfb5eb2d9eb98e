"""SolidGrid: which cells are solid, for collision, routes and sight to share."""

from __future__ import annotations

from collections import deque
from operator import index

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cell = tuple[int, int]
"""A cell of a grid as (x, y): its column, then its row."""

Patch = tuple[int, int, int, int]
"""The left, top, right and bottom of a block of cells, without its right and bottom."""

# Past this many writes, working everything out again is as quick as patching each one.
MAX_LOGGED_WRITES = 32


class SolidGrid:
    """A rectangle of cells, each solid or open. Whatever is built on it follows its changes."""

    def __init__(self, width: int, height: int) -> None:
        """Makes a grid of `width` by `height` cells, all open."""
        if index(width) < 0 or index(height) < 0:
            raise ValueError(f"A grid cannot be {width} by {height} cells.")
        self._width, self._height = index(width), index(height)
        # Bytes, because Python searches a few of them far faster than it calls NumPy.
        self._cells = bytearray(self._width * self._height)
        self._writes: deque[Patch] = deque(maxlen=MAX_LOGGED_WRITES)
        self._revision = 0

    @staticmethod
    def from_array(solid: ArrayLike) -> SolidGrid:
        """Makes a grid from an array indexed [y, x], where what is true or not zero is solid."""
        cells = _as_cells(solid)
        grid = SolidGrid(cells.shape[1], cells.shape[0])
        grid._writable()[:] = cells
        return grid

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._height

    @property
    def revision(self) -> int:
        """A number that goes up with each write that changes a cell."""
        return self._revision

    @property
    def array(self) -> NDArray[np.bool_]:
        """A live, read-only view of the cells as bools, indexed [y, x]."""
        cells = np.frombuffer(memoryview(self._cells).toreadonly(), np.bool_)
        return cells.reshape(self._height, self._width)

    def contains(self, x: int, y: int) -> bool:
        """Returns whether a cell is inside the grid."""
        return 0 <= x < self._width and 0 <= y < self._height

    def is_solid(self, x: int, y: int) -> bool:
        """Returns whether a cell is solid. Nothing outside the grid is."""
        return self.contains(x, y) and self._cells[index(y) * self._width + index(x)] == 1

    def set(self, x: int, y: int, solid: bool = True) -> None:
        """Makes a cell solid or open. Raises IndexError outside the grid."""
        x, y = as_cell((x, y))
        self._check_inside(x, y, 1, 1)
        if self._cells[y * self._width + x] != bool(solid):
            self._cells[y * self._width + x] = bool(solid)
            self._record((x, y, x + 1, y + 1))

    def fill(self, x: int, y: int, width: int, height: int, solid: bool = True) -> None:
        """Makes a block of cells all solid or all open. Raises IndexError outside the grid."""
        self._check_inside(x, y, width, height)
        self.write(x, y, np.full((height, width), bool(solid)))

    def write(self, x: int, y: int, solid: ArrayLike) -> None:
        """Copies in an array of cells, indexed [y, x], with its first cell at (x, y)."""
        cells, (x, y) = _as_cells(solid), as_cell((x, y))
        height, width = cells.shape
        self._check_inside(x, y, width, height)
        block = self._writable()[y : y + height, x : x + width]
        changed = block != cells
        if np.count_nonzero(changed):
            block[:] = cells
            rows, columns = changed.any(1).nonzero()[0], changed.any(0).nonzero()[0]
            left, top = x + columns.item(0), y + rows.item(0)
            self._record((left, top, x + columns.item(-1) + 1, y + rows.item(-1) + 1))

    def __repr__(self) -> str:
        return f"SolidGrid({self._width}, {self._height})"

    def _changes_since(self, revision: int) -> list[Patch]:
        """Returns blocks that hold every cell changed since that revision."""
        count = self._revision - revision
        if count > len(self._writes):
            return [(0, 0, self._width, self._height)]
        return list(self._writes)[len(self._writes) - count :]

    def _writable(self) -> NDArray[np.bool_]:
        return np.frombuffer(self._cells, np.bool_).reshape(self._height, self._width)

    def _record(self, patch: Patch) -> None:
        self._writes.append(patch)
        self._revision += 1

    def _check_inside(self, x: int, y: int, width: int, height: int) -> None:
        if not (0 <= x <= x + width <= self._width and 0 <= y <= y + height <= self._height):
            what = "The cell" if (width, height) == (1, 1) else f"A block of {width} by {height}"
            raise IndexError(
                f"{what} at ({x}, {y}) is not inside a grid of {self._width} by {self._height}."
            )


def as_cell(cell: Cell) -> Cell:
    """Returns the cell as two Python ints, or raises TypeError."""
    try:
        x, y = cell
        return index(x), index(y)
    except (TypeError, ValueError):
        raise TypeError(
            f"A cell is two whole numbers, not {cell!r}. TileWorld.cell_at gives a point's cell."
        ) from None


def _as_cells(solid: ArrayLike) -> NDArray[np.bool_]:
    cells = np.asarray(solid)
    if cells.ndim != 2 or cells.dtype.kind not in "biuf":
        raise ValueError(
            "Solid cells are a 2D array of bools or numbers, indexed [y, x], "
            f"not one of {cells.dtype} with shape {cells.shape}."
        )
    solid_cells: NDArray[np.bool_] = cells.astype(np.bool_)
    return solid_cells
