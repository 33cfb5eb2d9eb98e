"""Keeps a camera's view inside a rectangle."""

from math import isfinite

from tussock.values import Rect, Vec2
from tussock.values.backend import cos_sin, new_tuple


def confined(center: Vec2, width: float, height: float, angle: float, bounds: Rect | None) -> Vec2:
    """Returns the nearest centre at which a turned view of this size lies within the bounds."""
    if bounds is None:
        return center
    if angle:
        cos, sin = map(abs, cos_sin(angle))
        width, height = width * cos + height * sin, width * sin + height * cos
    left, top, across, down = bounds
    x = _clamp(center[0], left + width / 2, left + across - width / 2)
    y = _clamp(center[1], top + height / 2, top + down - height / 2)
    return new_tuple(Vec2, (x, y))


def sliding(before: Rect | None, now: Rect | None, part: float) -> Rect | None:
    """Returns bounds part of the way through a tick. Only those that still overlap have slid."""
    if before is None or now is None or not before.overlaps(now) or not isfinite(sum(before + now)):
        return now
    return Rect(*(a + (b - a) * part for a, b in zip(before, now, strict=True)))


def _clamp(value: float, low: float, high: float) -> float:
    return (
        (low + high) / 2 if high < low else low if value < low else high if value > high else value
    )
