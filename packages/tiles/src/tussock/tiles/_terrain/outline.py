"""Turns the cells of a grid into boxes, and into an outline for the debug view."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from tussock.grids import SolidGrid
from tussock.scenegraph import Convex, Gizmos
from tussock.values import Rect

Edges = tuple[float, float, float, float]
"""The left, top, right and bottom of an area."""


def boxes_in(grid: SolidGrid, first_cell: Rect, edges: Edges, *, one_way: bool) -> list[Convex]:
    """Returns boxes for the solid cells that touch an area. Neighbours are joined."""
    (x, y, width, height), (left, top, right, bottom) = first_cell, edges
    left, top, right, bottom = (
        (left - x) / width,
        (top - y) / height,
        (right - x) / width,
        (bottom - y) / height,
    )
    columns, rows = grid.width, grid.height
    if not (right >= 0 and bottom >= 0 and left <= columns and top <= rows):
        return []
    first, upper = ceil(left) - 1 if left > 0 else 0, ceil(top) - 1 if top > 0 else 0
    stop = floor(right) + 1 if right < columns else columns
    lower = floor(bottom) + 1 if bottom < rows else rows
    cells, span = grid.array[upper:lower, first:stop].tobytes(), stop - first
    if 1 not in cells:
        return []
    blocks: list[list[int]] = []
    above: dict[tuple[int, int], list[int]] = {}
    for row in range(upper, lower):
        line, here = cells[(row - upper) * span : (row - upper + 1) * span] + b"\0", {}
        start = line.find(1)
        while start >= 0:
            end = line.find(0, start)
            # Each row of platforms has a top of its own.
            if one_way or (block := above.get((start, end))) is None:
                blocks.append(block := [first + start, row, first + end, row])
            block[3] += 1
            here[start, end], start = block, line.find(1, end)
        above = here
    return [
        Convex.box(x + a * width, y + b * height, x + c * width, y + d * height, one_way)
        for a, b, c, d in blocks
    ]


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
