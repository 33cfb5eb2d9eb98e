"""Rounds a clipping rectangle to whole pixels."""

import math

from tussock.values import Rect

from ._quads import Clip

_NOTHING: Clip = (0, 0, 0, 0)


def pixels_in(rect: Rect, clip: Clip) -> Clip:
    """Returns the pixels of `clip` whose centres are in `rect`, so neighbours leave no gap."""
    x, y, width, height = clip
    x0, y0, x1, y1 = rect.x, rect.y, rect.right, rect.bottom
    if math.isnan(x1 + y1):
        return _NOTHING
    left, right = _pixel_edge(x0, x, x + width), _pixel_edge(x1, x, x + width)
    top, bottom = _pixel_edge(y0, y, y + height), _pixel_edge(y1, y, y + height)
    return (left, top, right - left, bottom - top) if right > left and bottom > top else _NOTHING


def _pixel_edge(edge: float, low: int, high: int) -> int:
    # Slightly more than a half settles a tie the same way from both sides, despite rounding.
    return math.ceil(clamp(edge, low, high) - 0.500001)


def clamp(value: float, low: float, high: float) -> float:
    """Returns `value` held between two bounds, faster than min() and max() do. NaN stays."""
    return low if value < low else high if value > high else value
