"""Finds the rectangle that lies next in a direction."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from tussock.values import Rect

T = TypeVar("T")

_TOLERANCE = 1.0


def neighbor(rects: Mapping[T, Rect], start: Rect, dx: int, dy: int, wrap: bool) -> T | None:
    """Returns the nearest item ahead, preferring those in line, or with `wrap` the last behind.

    Up and down may leave the line, as rows seldom line up. Left and right do so only when nothing
    in it lies ahead, and wrap only within it.
    """
    near, far, low, high = _extent(start, dx, dy)
    ahead: list[tuple[float, float, T]] = []
    behind: list[tuple[float, float, T]] = []
    for item, rect in rects.items():
        begin, end, first, last = _extent(rect, dx, dy)
        apart = max(first - high + _TOLERANCE, low - last + _TOLERANCE, 0)
        if begin >= far - _TOLERANCE or (begin + end > 2 * far and not apart):
            ahead.append((apart, begin - far, item))
        elif wrap and (end <= near + _TOLERANCE or (begin + end < 2 * near and not apart)):
            behind.append((apart, begin - near, item))

    def best(found: list[tuple[float, float, T]]) -> T | None:
        def cost(each: tuple[float, float, T]) -> tuple[float, float]:
            apart, distance, item = each
            _, _, first, last = _extent(rects[item], dx, dy)
            # What `start` covers equally goes by the order given, which is the reading order.
            overlap = min(last, high) - max(first, low)
            return distance + 2 * apart, -round(overlap / min(last - first, high - low), 1)

        return min(found, key=cost)[2] if found else None

    if dy:
        return best(ahead) if ahead else best(behind)
    in_line = [each for each in ahead if not each[0]]
    return best(in_line or ahead or [each for each in behind if not each[0]])


def _extent(rect: Rect, dx: int, dy: int) -> tuple[float, float, float, float]:
    """Its two ends along the direction, then its two sides."""
    rect = rect._replace(
        width=max(rect.width, 2 * _TOLERANCE), height=max(rect.height, 2 * _TOLERANCE)
    )
    along, sides = ((rect.x, rect.right), (rect.y, rect.bottom))[:: 1 if dx else -1]
    return (*along, *sides) if dx + dy > 0 else (-along[1], -along[0], *sides)
