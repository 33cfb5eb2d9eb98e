"""Draws gizmos in a terminal, by tinting the cells that they pass through."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from tussock.draw import Band, Canvas, Console
from tussock.scenegraph import Gizmo
from tussock.values import Rect, Transform, Vec2

from .paint import COLORS

MAX_SAMPLES = 1024
"""The most points taken along one line, which is more than any terminal has cells."""
_TINT_ALPHA = 90
_CIRCLE_SIDES = 24


def paint_cells(
    canvas: Canvas, gizmos: Iterable[Gizmo], own: Transform, parent: Transform, grid: Transform
) -> None:
    """Draws gizmos as `paint` does, in cells. `grid` takes a column and a row to window pixels."""
    outer = canvas.transform
    if not outer.determinant:
        return
    to_cells = grid.inverse() @ outer
    with canvas.in_band(Band.DEBUG), canvas.transformed(outer.inverse() @ grid):
        for gizmo in gizmos:
            at = (to_cells @ (parent if gizmo.in_parent else own)).apply
            points, color = [at(*point) for point in _outline(gizmo)], COLORS[gizmo.role]
            if not all(math.isfinite(x + y) for x, y in points):
                continue
            if gizmo.shape == "label":
                columns, rows = Console(1, 1).measure(gizmo.text)
                console = Console(min(max(columns, 1), MAX_SAMPLES), min(rows, MAX_SAMPLES))
                console.print(0, 0, gizmo.text, color)
                with canvas.translated(*map(math.floor, points[0])), canvas.scaled(1 / 8, 1 / 16):
                    canvas.console(console)
                continue
            for x, y in _cells_along(points):
                canvas.rect(x, y, 1, 1, color=color.with_alpha(_TINT_ALPHA))


def _outline(gizmo: Gizmo) -> list[Vec2]:
    start, rest = Vec2(*gizmo.numbers[:2]), gizmo.numbers[2:]
    match gizmo.shape:
        case "line":
            return [start, Vec2(*rest)]
        case "rect":
            # Just inside, or a rectangle of whole cells would tint those after it too.
            x, y, width, height = Rect(*gizmo.numbers).grown(-min(*rest, 1) / 2)
            corners = (0, 0), (width, 0), (width, height), (0, height), (0, 0)
            return [Vec2(x + dx, y + dy) for dx, dy in corners]
        case "circle":
            angles = (360 * side / _CIRCLE_SIDES for side in range(_CIRCLE_SIDES + 1))
            return [start + Vec2.from_angle(angle) * rest[0] for angle in angles]
    return [start, start]


def _cells_along(points: list[Vec2]) -> list[list[float]]:
    lines = [
        np.linspace(start, end, min(math.ceil((end - start).length) + 1, MAX_SAMPLES))
        for start, end in pairwise(points)
    ]
    cells: list[list[float]] = np.unique(np.floor(np.concatenate(lines)), axis=0).tolist()
    return cells
