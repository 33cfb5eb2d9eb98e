"""The debug view's `grid` channel for a Tiled map of any orientation."""

from __future__ import annotations

from itertools import pairwise

from tussock.scenegraph import Gizmos

from .._data.geometry import CellBlock, Geometry

Point = tuple[float, float]


def grid_gizmos(geometry: Geometry, whole: CellBlock, gizmos: Gizmos) -> None:
    """The lines between the cells in sight, and the map's edges."""
    block = whole.intersection(geometry.block_around(gizmos.visible_rect))
    if block.is_empty:
        return
    if geometry.orientation in ("staggered", "hexagonal"):
        _outlines(geometry, block, gizmos)
        gizmos.rect("grid", "solid", *geometry.block_bounds(whole))
        return
    # A diamond's first corner is the middle of its top.
    shift = geometry.tile_width / 2 if geometry.orientation == "isometric" else 0

    def line(edge: bool, *cells: tuple[int, int]) -> None:
        (x1, y1), (x2, y2) = (geometry.corners(*cell) for cell in cells)
        gizmos.line("grid", "solid" if edge else "bounds", x1 + shift, y1, x2 + shift, y2)

    for x in range(block.left, block.right + 1):
        line(x in (whole.left, whole.right), (x, block.top), (x, block.bottom))
    for y in range(block.top, block.bottom + 1):
        line(y in (whole.top, whole.bottom), (block.left, y), (block.right, y))


def _outlines(geometry: Geometry, block: CellBlock, gizmos: Gizmos) -> None:
    down = geometry.stagger_axis == "y"
    along, over = geometry.cell_size if down else geometry.cell_size[::-1]
    tip = (over - (geometry.hex_side if geometry.orientation == "hexagonal" else 0)) / 2
    ring = [(along / 2, 0), (along, tip), (along, over - tip), (along / 2, over)]
    ring += [(0, over - tip), (0, tip), ring[0]]
    sides = [(a, b) for a, b in pairwise(p if down else p[::-1] for p in ring) if a != b]
    # A side that two cells share is drawn once.
    lines: dict[tuple[Point, ...], None] = {}
    for y in range(block.top, block.bottom):
        for x in range(block.left, block.right):
            left, top = geometry.corners(x, y)
            for side in sides:
                lines[tuple(sorted((left + dx, top + dy) for dx, dy in side))] = None
    for start, end in lines:
        gizmos.line("grid", "bounds", *start, *end)
