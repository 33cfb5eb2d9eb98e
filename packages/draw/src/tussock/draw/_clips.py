"""Rounds a clipping rectangle to whole pixels."""

import math

from tussock.values import Rect

from ._quads import Clip

_NOTHING: Clip = (0, 0, 0, 0)
_HALF = 0.500001
"""Slightly more than a half settles a tie the same way from both sides, despite rounding."""


def pixels_in(rect: Rect, clip: Clip) -> Clip:
    """Returns the pixels of `clip` whose centres are in `rect`, so neighbours leave no gap."""
    x, y, width, height = clip
    x0, y0, across, down = rect
    x1, y1 = x0 + across, y0 + down
    if math.isnan(x1 + y1):
        return _NOTHING
    left = math.ceil(clamp(x0, x, x + width) - _HALF)
    right = math.ceil(clamp(x1, x, x + width) - _HALF)
    top = math.ceil(clamp(y0, y, y + height) - _HALF)
    bottom = math.ceil(clamp(y1, y, y + height) - _HALF)
    return (left, top, right - left, bottom - top) if right > left and bottom > top else _NOTHING


def clamp(value: float, low: float, high: float) -> float:
    """Returns `value` held between two bounds, faster than min() and max() do. NaN stays."""
    return low if value < low else high if value > high else value
