"""What can be seen from a cell, by symmetric shadowcasting.

An eye is at its cell's centre. A solid cell casts the shadow of the diamond that joins the
middles of its sides, and sight may graze the diamonds on one side of it. An open cell is seen if
its centre is, and a solid one if any of its diamond is. All of it is done in whole numbers.
"""

from collections.abc import Iterator
from math import inf

import numpy as np
from numpy.typing import NDArray

from ._solid_grid import Cell, SolidGrid, as_cell

_Beam = tuple[int, int, int, int]
"""Two slopes, the lesser first, each as so far across and so far ahead."""

_QUARTER: _Beam = (-1, 1, 1, 1)
_FACINGS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def field_of_view(grid: SolidGrid, origin: Cell, radius: float = inf) -> NDArray[np.bool_]:
    """Returns a bool array, indexed [y, x], of the cells seen from `origin`, walls included.

    If one open cell sees another, that one sees it. The viewer's own cell never blocks the view,
    and nothing is seen from outside the grid. `radius` is from centre to centre, in cells.
    """
    x, y = as_cell(origin)
    if not radius >= 0:
        raise ValueError(f"A radius is a distance of 0 or more, not {radius}.")
    width, cells = grid.width, grid._cells
    seen = np.zeros((grid.height, width), np.bool_)
    if not grid.contains(x, y):
        return seen
    seen[y, x] = True
    flat, reach = seen.reshape(-1), int(min(radius, width + grid.height))
    for dx, dy in _FACINGS:
        stride = width if dx else 1
        for depth, first, last, beam in _lit_rows(grid, (x, y), (dx, dy), _QUARTER, reach):
            middle = (y + dy * depth) * width + x + dx * depth
            if first * beam[1] < depth * beam[0] and not cells[middle + first * stride]:
                first += 1
            if last * beam[3] > depth * beam[2] and not cells[middle + last * stride]:
                last -= 1
            if first <= last:
                flat[middle + first * stride : middle + last * stride + 1 : stride] = True
    if radius < width + grid.height:
        left, top = max(x - reach, 0), max(y - reach, 0)
        near = seen[top : y + reach + 1, left : x + reach + 1]
        down, across = np.arange(len(near)) + top - y, np.arange(near.shape[1]) + left - x
        near &= down[:, None] ** 2 + across**2 <= radius * radius
    return seen


def line_of_sight(grid: SolidGrid, start: Cell, end: Cell) -> bool:
    """Returns whether two cells see each other. Their order never matters.

    From an open cell it says just what `field_of_view` does, in time that goes with the distance.
    """
    start, end = as_cell(start), as_cell(end)
    if not (grid.contains(*start) and grid.contains(*end)):
        return False
    if grid.is_solid(*start):
        start, end = end, start
    any_part = grid.is_solid(*end) and not grid.is_solid(*start)
    x, y = end[0] - start[0], end[1] - start[1]
    for dx, dy in _FACINGS:
        ahead, across = x * dx + y * dy, y if dx else x
        if ahead == 0 or ahead < abs(across):
            continue
        low, high = max(2 * across - 1, -2 * ahead), min(2 * across + 1, 2 * ahead)
        toward = low, 2 * ahead, high, 2 * ahead
        for depth, _, _, beam in _lit_rows(grid, start, (dx, dy), toward, ahead):
            if depth == ahead and (
                any_part
                or (across * beam[1] >= ahead * beam[0] and across * beam[3] <= ahead * beam[2])
            ):
                return True
    return start == end


def _lit_rows(
    grid: SolidGrid, origin: Cell, facing: Cell, beam: _Beam, reach: int
) -> Iterator[tuple[int, int, int, _Beam]]:
    """Yields each lit stretch of cells: its depth, its first and last cell, and its beam."""
    (x, y), (dx, dy) = origin, facing
    cells, width, height = grid._cells, grid.width, grid.height
    if dx:
        stride, least, most, room = width, -y, height - 1 - y, width - 1 - x if dx > 0 else x
    else:
        stride, least, most, room = 1, -x, width - 1 - x, height - 1 - y if dy > 0 else y
    reach, eye, forward = min(reach, room), y * width + x, dy * width + dx
    beams = [(1, beam)]
    while beams:
        depth, beam = beams.pop()
        low, low_run, high, high_run = beam
        while depth <= reach:
            # A cell that the beam only grazes is left out.
            first = max((2 * depth * low + low_run) // (2 * low_run), least)
            last = min(-((high_run - 2 * depth * high) // (2 * high_run)), most)
            if first > last:
                break
            yield depth, first, last, beam
            middle = eye + depth * forward
            row = cells[middle + first * stride : middle + last * stride + 1 : stride]
            if 1 not in row:
                depth += 1
                continue
            start = row.find(0)
            while start >= 0:
                stop = row.find(1, start)
                left = (2 * (first + start) - 1, 2 * depth) if start else (low, low_run)
                right = (2 * (first + stop) - 1, 2 * depth) if stop >= 0 else (high, high_run)
                beams.append((depth + 1, left + right))
                start = row.find(0, stop) if stop >= 0 else -1
            break
