"""What can be seen from a cell, by symmetric shadowcasting.

An eye is at its cell's centre. A solid cell casts the shadow of the diamond that joins the
middles of its sides, and sight may graze the diamonds on one side of it. An open cell is seen if
its centre is, and a solid one if any of its diamond is.
"""

from math import inf

import numpy as np
from numpy.typing import NDArray

from ._shadows import shadow
from ._solid_grid import Cell, SolidGrid, as_cell
from ._view import View

# A view up to the first depth is one band, whose geometry is kept. A longer one starts with a band
# of the second depth, and beyond that visits only the cells that light reaches.
MAX_SINGLE_BAND_DEPTH, FIRST_BAND_DEPTH = 64, 48
# Beams that are wider than this on average are quicker to scan a row at a time.
MAX_CAST_BEAM_CELLS = 100

_FACINGS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def field_of_view(grid: SolidGrid, origin: Cell, radius: float = inf) -> NDArray[np.bool_]:
    """Returns a bool array, indexed [y, x], of the cells seen from `origin`, walls included.

    If one open cell sees another, that one sees it. The viewer's own cell never blocks the view,
    and nothing is seen from outside the grid. `radius` is from centre to centre, in cells.
    """
    x, y = as_cell(origin)
    if not radius >= 0:
        raise ValueError(f"A radius is a distance of 0 or more, not {radius}.")
    width, height = grid.width, grid.height
    seen = np.zeros((height, width), np.bool_)
    if not grid.contains(x, y):
        return seen
    seen[y, x] = True
    radius = min(radius, width + height)
    reach = min(int(radius), max(x, y, width - 1 - x, height - 1 - y))
    if not reach:
        return seen
    view = View(grid.array, seen, x, y, int(radius * radius))
    far = min(int(radius), max(width, height))
    far = far if far <= MAX_SINGLE_BAND_DEPTH else FIRST_BAND_DEPTH
    rays, lit = view.cast_first_band(far)
    beams = rays.beams(lit) if far < reach else None
    while beams is not None and len(beams) and far < reach:
        near, far = far + 1, min(reach, 2 * far)
        is_wide = (beams[1::2] - beams[::2]).mean() * far > MAX_CAST_BEAM_CELLS
        beams = (view.scan_band if is_wide else view.cast_band)(beams, near, far)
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
    cells, width = grid._cells, grid.width
    for dx, dy in _FACINGS:
        ahead, across = x * dx + y * dy, y if dx else x
        if ahead == 0 or ahead < abs(across):
            continue
        # Directions count from straight ahead here, and a diagonal cell is half in each facing.
        low, high = shadow(across, ahead)
        low, high = max(low, -1), min(high, 1)
        middle, forward, sideways = start[1] * width + start[0], dy * width + dx, width if dx else 1
        # The beam is narrower than any nearer cell, so only the two astride it can trim it.
        for depth in range(1, ahead):
            middle += forward
            before, after = across * depth // ahead, -(-across * depth // ahead)
            if cells[middle + before * sideways]:
                low = max(low, shadow(before, depth)[1])
            if cells[middle + after * sideways]:
                high = min(high, shadow(after, depth)[0])
            if low >= high:
                break
        else:
            if any_part or low <= across / ahead <= high:
                return True
    return start == end
