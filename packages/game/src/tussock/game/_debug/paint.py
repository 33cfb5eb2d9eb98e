"""Draws gizmos in the window's own pixels, so that they stay thin at any zoom."""

from __future__ import annotations

import math
from collections.abc import Iterable
from types import MappingProxyType

from tussock.draw import Band, Canvas
from tussock.scenegraph import Gizmo
from tussock.values import Color, Rect, Transform

COLORS = MappingProxyType(
    {
        "bounds": Color(90, 200, 255, 170),
        "solid": Color(255, 70, 70),
        "trigger": Color(255, 210, 50),
        "path": Color(90, 255, 130),
        "bone": Color(255, 110, 255),
        "note": Color(255, 255, 255),
    }
)
_LABEL_SIZE = 13


def paint(
    canvas: Canvas, gizmos: Iterable[Gizmo], own: Transform, parent: Transform, pixel: int
) -> None:
    """Draws gizmos with lines `pixel` thick. `own` and `parent` lead to the canvas's units."""
    # In pixel art, the band decides the canvas's transform.
    with canvas.in_band(Band.DEBUG):
        if not (outer := canvas.transform).determinant:
            return
        own, parent = outer @ own, outer @ parent
        with canvas.transformed(outer.inverse()):
            for gizmo in gizmos:
                _paint(canvas, gizmo, parent if gizmo.in_parent else own, pixel)


def _paint(canvas: Canvas, gizmo: Gizmo, to_screen: Transform, pixel: int) -> None:
    color, numbers, at = COLORS[gizmo.role], gizmo.numbers, to_screen.apply
    x, y = numbers[:2]

    def line(x1: float, y1: float, x2: float, y2: float) -> None:
        canvas.line(*at(x1, y1), *at(x2, y2), color=color, thickness=pixel)

    match gizmo.shape:
        case "line":
            line(*numbers)
        case "rect" if to_screen.uy == to_screen.vx == 0:
            canvas.rect(*to_screen.bounds(Rect(*numbers)), color=color, outline=pixel)
        case "rect":
            right, bottom = x + numbers[2], y + numbers[3]
            corners = at(x, y), at(right, y), at(right, bottom), at(x, bottom)
            canvas.polygon(corners, color=color, outline=pixel)
        case "cross":
            size = numbers[2]
            line(x - size, y, x + size, y)
            line(x, y - size, x, y + size)
        case "circle":
            radius = numbers[2] * math.sqrt(abs(to_screen.determinant))
            canvas.circle(*at(x, y), radius, color=color, outline=pixel)
        case "label":
            canvas.text(gizmo.text, *at(x, y), size=_LABEL_SIZE * pixel, color=color, outline=pixel)
