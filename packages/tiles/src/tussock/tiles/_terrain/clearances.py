"""Clearances, which finds the areas of a crowd that pass over or beside a map's shapes."""

from collections.abc import Callable
from itertools import pairwise
from math import hypot

import numpy as np
from numpy.typing import NDArray

from tussock.scenegraph import Convex
from tussock.values import Rect

from .clipping import points_within
from .obstacles import EPSILON

MAX_SIDE = 12
"""An area with more cells than this along a side is not looked at."""
MAX_CELLS = 1 << 15
MARGIN = 1e-4
"""Well over the overlap that counts as touching."""

Search = Callable[[float, float, float, float], list[Convex]]
"""Finds the pieces around a left, top, right and bottom."""
Line = tuple[float, float, float]
"""A normal's x and y, and the least dot product with it of a point that is clear."""


class Clearances:
    """Keeps a line for each cell with shapes in it, beyond which the cell is empty."""

    def __init__(self, first_cell: Rect) -> None:
        self._first = first_cell
        self.lines: dict[int, Line] = {}
        """By each cell's flat index. Clear it when the shapes change."""

    def are_clear(
        self, areas: NDArray[np.float64], touched: NDArray[np.bool_], search: Search
    ) -> NDArray[np.bool_]:
        """Returns whether each area is known to miss the shapes in the `touched` cells."""
        (x, y, width, height), (rows, columns) = self._first, touched.shape
        first, last = ((areas[0::2] - x) // width).clip(0, columns - 1).astype(np.intp)
        upper, lower = ((areas[1::2] - y) // height).clip(0, rows - 1).astype(np.intp)
        across, down = last - first + 1, lower - upper + 1
        is_clear: NDArray[np.bool_] = (np.maximum(across, down) <= MAX_SIDE) & (across * down > 0)

        # Each area is paired with each touched cell under it.
        counts = across * down * is_clear
        owners = np.arange(len(counts)).repeat(counts)
        places = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
        row, column = np.divmod(places, across[owners])
        cells = (upper[owners] + row) * columns + first[owners] + column
        has_shape = touched.take(cells)
        owners, cells = owners[has_shape], cells[has_shape]

        known, index = np.unique(cells, return_inverse=True)
        lines = [self.lines.get(at) or self._line(at, columns, search) for at in known.tolist()]
        nx, ny, level = np.array(lines).reshape(-1, 3)[index].T
        left, top, right, bottom = areas[:, owners]
        west, north = x + cells % columns * width, y + cells // columns * height
        nearest_x = np.where(nx > 0, left, right).clip(west, west + width)
        nearest_y = np.where(ny > 0, top, bottom).clip(north, north + height)
        is_clear[owners[nearest_x * nx + nearest_y * ny < level]] = False
        return is_clear

    def _line(self, cell: int, columns: int, search: Search) -> Line:
        """Works out the line, along some side of a shape, that leaves most of a cell empty."""
        (x, y, width, height), (row, column) = self._first, divmod(cell, columns)
        x, y = x + column * width, y + row * height
        # A line on the cell's edge counts, and a neighbour's polygon that only touches it does not.
        outer, inner = (
            (x - by, y - by, x + width + by, y + height + by) for by in (MARGIN, -EPSILON)
        )
        parts = [points_within(p, inner if len(p.points) > 2 else outer) for p in search(*outer)]
        points = [point for part in parts for point in part]
        sides = [(b[0] - a[0], b[1] - a[1]) for p in parts for a, b in pairwise([*p, *p[:1]])]
        line, middle = (0.0, 0.0, 1.0), (x + width / 2, y + height / 2)
        if normals := [(dy / size, -dx / size) for dx, dy in sides if (size := hypot(dx, dy))]:
            levels = (np.array(normals) @ np.array(points).T).max(axis=1)
            best = int((np.array(normals) @ middle - levels).argmax())
            line = (*normals[best], levels.item(best) + MARGIN)
        if len(self.lines) >= MAX_CELLS:
            self.lines.clear()
        self.lines[cell] = line
        return line
