"""CellGrid: rounds lengths in pixels to whole cells."""

from __future__ import annotations

import math
from typing import NamedTuple

from tussock.values import Rect

from .._theme.style import Insets

ACROSS, DOWN = 0, 1


class CellGrid(NamedTuple):
    """A cell's size in pixels, which is indexed by axis."""

    width: int
    height: int

    def nearest(self, length: float, axis: int) -> int:
        """The nearest whole number of cells, in pixels. Half a cell rounds down."""
        return math.ceil(length / self[axis] - 0.501) * self[axis]

    def size(self, length: float, axis: int) -> int:
        """Rounds a size to whole cells, in pixels, keeping one cell for any size above 0."""
        return max(self.nearest(length, axis), self[axis]) if length > 0 else 0

    def space(self, length: float, axis: int) -> int:
        """Rounds a gap to whole cells. Across, any gap keeps a cell so that words stay apart."""
        return self.nearest(length, axis) if axis == DOWN else self.size(length, axis)

    def insets(self, sides: Insets) -> Insets:
        return Insets(*(self.space(side, at % 2) for at, side in enumerate(sides)))

    def cells(self, rect: Rect) -> Rect:
        """The columns and rows that a rectangle mostly covers."""
        edges = rect.x, rect.y, rect.right, rect.bottom
        x, y, right, bottom = (self.nearest(e, n % 2) // self[n % 2] for n, e in enumerate(edges))
        return Rect(x, y, right - x, bottom - y)

    def touched(self, rect: Rect) -> Rect:
        """Returns a rectangle's cells, or where it is too thin, the cell that holds its middle."""
        x, y, width, height = self.cells(rect)
        if rect.width < self.width or not width:
            x, width = math.floor(rect.center.x / self.width + 0.001), 1
        if rect.height < self.height or not height:
            y, height = math.floor(rect.center.y / self.height + 0.001), 1
        return Rect(x, y, width, height)
