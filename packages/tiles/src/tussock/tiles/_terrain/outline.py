"""Draws the outline of solid ground for the debug view."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from tussock.grids import SolidGrid
from tussock.scenegraph import Gizmos
from tussock.values import Rect


def outline(grid: SolidGrid, first_cell: Rect, gizmos: Gizmos, *, one_way: bool) -> None:
    """Draws the borders between solid and open cells in view, or the tops of platforms."""
    x, y, width, height = first_cell
    view_rect = gizmos.visible_rect
    # One cell more each way, so that the cut's own edge is out of sight.
    left = max(floor((view_rect.x - x) / width) - 1, 0)
    top = max(floor((view_rect.y - y) / height) - 1, 0)
    right = max(ceil((view_rect.right - x) / width) + 1, 0)
    bottom = max(ceil((view_rect.bottom - y) / height) + 1, 0)
    cells = grid.array[top:bottom, left:right]
    x, y = x + left * width, y + top * height
    level = cells if one_way else np.diff(cells, axis=0, prepend=False, append=False)
    for row, start, stop in _runs(level):
        ends = x + start * width, y + row * height, x + stop * width, y + row * height
        gizmos.line("colliders", "trigger" if one_way else "solid", *ends)
    if not one_way:
        for column, start, stop in _runs(np.diff(cells, axis=1, prepend=False, append=False).T):
            ends = x + column * width, y + start * height, x + column * width, y + stop * height
            gizmos.line("colliders", "solid", *ends)


def _runs(marks: NDArray[np.bool_]) -> Iterator[tuple[int, int, int]]:
    """The row, start and stop of each unbroken run of True."""
    rows, ends = np.diff(marks, axis=1, prepend=False, append=False).nonzero()
    return zip(rows[::2].tolist(), ends[::2].tolist(), ends[1::2].tolist(), strict=True)
