"""How far a box can go through a grid before it meets a solid cell."""

from math import ceil, floor, inf

import numpy as np
from numpy.typing import NDArray

from ._solid_grid import SolidGrid

Box = tuple[float, float, float, float]
"""An upright rectangle as (x, y, width, height)."""

TOLERANCE = 1e-6
"""An overlap this thin is rounding, and counts as touching.

It is far too thin to see, and far thicker than a float's error within 10^8 of the origin.
"""
MAX_OPEN_ROWS = 8.0
"""The most rows that `is_open` looks through, or that `are_open` does for all areas at once."""


class TileSweep:
    """Finds how far boxes can move through a grid whose top-left corner is at (x, y).

    A box is any (x, y, width, height), in the units of `cell_width` and `cell_height`.

    Touching is not overlapping. Cells that a box overlaps already do not hold it, and nothing
    outside the grid is solid. The cells of `one_way` stop only a box that comes down on them.
    """

    def __init__(
        self,
        solid: SolidGrid,
        cell_width: float,
        cell_height: float,
        *,
        x: float = 0.0,
        y: float = 0.0,
        one_way: SolidGrid | None = None,
    ) -> None:
        if not (0 < cell_width < inf and 0 < cell_height < inf):
            raise ValueError(f"A cell cannot be {cell_width} by {cell_height}.")
        if one_way is not None and one_way.array.shape != solid.array.shape:
            raise ValueError(f"one_way is a {one_way!r}. Make it the same size as the {solid!r}.")
        self._cells = solid._cells
        self._grids = [solid] if one_way is None else [solid, one_way]
        self._platforms = None if one_way is None else one_way._cells
        self._across = _Axis(x, cell_width, solid.width, 1)
        self._down = _Axis(y, cell_height, solid.height, solid.width)

    def is_open(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Returns True if no cell within these edges is solid or one-way, so that none can block.

        For a large area, or one that leaves the grid, it returns False without looking.
        """
        across, down = self._across, self._down
        first, last = (left - across.origin) // across.size, (right - across.origin) // across.size
        upper, lower = (top - down.origin) // down.size, (bottom - down.origin) // down.size
        width = across.count
        is_inside = first >= 0.0 and upper >= 0.0 and last < width and lower < down.count
        if not (is_inside and lower - upper < MAX_OPEN_ROWS):
            return False
        cells, platforms = self._cells, self._platforms
        start, stop = floor(upper * width + first), floor(upper * width + last) + 1
        while upper <= lower:
            if 1 in cells[start:stop] or (platforms and 1 in platforms[start:stop]):
                return False
            start, stop, upper = start + width, stop + width, upper + 1.0
        return True

    def are_open(self, areas: NDArray[np.float64]) -> NDArray[np.bool_]:
        """Returns whether each of many areas has no solid or one-way cell in it or on its edges.

        `areas` has a row each for their left, top, right and bottom, which must be finite.
        """
        across, down = self._across, self._down
        columns = np.floor((areas[0::2] - across.origin) / across.size)
        rows = np.floor((areas[1::2] - down.origin) / down.size)
        misses = (columns[1] < 0) | (columns[0] >= across.count) | (rows[1] < 0)
        misses |= (rows[0] >= down.count) | (not self._cells)
        if misses.all():
            return np.ones(len(misses), np.bool_)
        first, last = columns.clip(0, across.count - 1).astype(np.intp)
        upper, lower = rows.clip(0, down.count - 1).astype(np.intp)
        is_large = np.maximum(last - first, lower - upper) >= MAX_OPEN_ROWS
        width, height = (span[~is_large].max(initial=0) for span in (last - first, lower - upper))
        xs = np.minimum(first + np.arange(width + 1)[:, None], last)
        ys = np.minimum(upper + np.arange(height + 1)[:, None], lower)
        cells, found = ys[:, None] * across.count + xs, np.zeros(len(misses), np.bool_)
        for grid in (each.array for each in self._grids):
            found |= grid.take(cells).any(axis=(0, 1))
            for at in is_large.nonzero()[0].tolist():
                found[at] |= grid[upper[at] : lower[at] + 1, first[at] : last[at] + 1].any()
        is_open: NDArray[np.bool_] = misses | ~found
        return is_open

    def sweep_x(self, box: Box, dx: float) -> float:
        """Returns how much of `dx` a box can move before a solid cell, or exactly `dx` if all."""
        x, y, width, height = box
        return _sweep(self._cells, self._across, x, width, dx, self._down, y, height)

    def sweep_y(self, box: Box, dy: float, one_way: bool = True) -> float:
        """Returns how much of `dy` a box can move. With `one_way` false it passes platforms."""
        x, y, width, height = box
        dy = _sweep(self._cells, self._down, y, height, dy, self._across, x, width)
        if one_way and dy > 0 and self._platforms is not None:
            return _sweep(self._platforms, self._down, y, height, dy, self._across, x, width)
        return dy


class _Axis:
    __slots__ = ("count", "origin", "size", "stride")

    def __init__(self, origin: float, size: float, count: int, stride: int) -> None:
        self.origin, self.size, self.count, self.stride = origin, size, count, stride


def covered(start: float, length: float, size: float) -> range:
    """The cells of this size that a span overlaps: one at least, so that no point slips by."""
    first = floor((start + TOLERANCE) / size)
    stop = ceil((start + length - TOLERANCE) / size)
    return range(first, stop if stop > first else first + 1)


def _sweep(
    cells: bytearray,
    along: _Axis,
    start: float,
    length: float,
    step: float,
    side: _Axis,
    side_start: float,
    side_length: float,
) -> float:
    # The cells entered are from first up to stop.
    size, count = along.size, along.count
    if step > 0:
        front = start + length - along.origin
        first, reach = ceil((front - TOLERANCE) / size), (front + step) / size
        if reach <= first or reach <= 0:
            return step
        stop = ceil(reach) if reach < count else count
        first = first if first > 0 else 0
    elif step < 0:
        front = start - along.origin
        stop, reach = floor((front + TOLERANCE) / size), (front + step) / size
        if reach >= stop or reach >= count:
            return step
        first = floor(reach) if reach > 0 else 0
        stop = stop if stop < count else count
    else:
        return step
    if first >= stop:
        return step

    lanes = covered(side_start - side.origin, side_length, side.size)
    if lanes.start < 0 or lanes.stop > side.count:
        lanes = range(max(lanes.start, 0), min(lanes.stop, side.count))
    stride, blocked = along.stride, False
    for lane in lanes:
        base = lane * side.stride
        ahead = cells[base + first * stride : base + stop * stride : stride]
        if 1 in ahead:
            blocked = True
            if step > 0:
                stop = first + ahead.find(1)
            else:
                first += ahead.rfind(1) + 1
    if not blocked:
        return step
    # A step that ends flush but for rounding is whole. Half the tolerance, measured from the wall,
    # keeps the wall in front of the box however many tiny steps it takes.
    if step > 0:
        room = stop * size - front
        return step if step <= room + TOLERANCE / 2 else room if room > 0.0 else 0.0
    room = first * size - front
    return step if step >= room - TOLERANCE / 2 else room if room < 0.0 else 0.0
