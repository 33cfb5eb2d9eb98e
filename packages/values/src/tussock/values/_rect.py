"""Axis-aligned rectangles."""

from __future__ import annotations

import math
from typing import NamedTuple

from ._vec2 import Vec2


class Rect(NamedTuple):
    """An immutable rectangle that holds its left and top edges, but not its right and bottom."""

    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def from_center(x: float, y: float, width: float, height: float) -> Rect:
        return Rect(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def position(self) -> Vec2:
        """The top-left corner."""
        return Vec2(self.x, self.y)

    @property
    def size(self) -> Vec2:
        return Vec2(self.width, self.height)

    @property
    def center(self) -> Vec2:
        return Vec2(self.x + self.width / 2, self.y + self.height / 2)

    @property
    def is_empty(self) -> bool:
        return not (self.width > 0 and self.height > 0)

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def overlaps(self, other: Rect) -> bool:
        """Whether the two share some area. A shared edge is not enough."""
        return not self.intersection(other).is_empty

    def intersection(self, other: Rect) -> Rect:
        """The area in both, which is empty when they do not overlap."""
        # min and max would pass over a NaN, and leave the whole of this rectangle.
        if math.isnan(other.right) or math.isnan(other.bottom):
            return Rect(self.x, self.y, 0, 0)
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))

    def union(self, other: Rect) -> Rect:
        """The smallest rectangle around both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def moved(self, dx: float, dy: float) -> Rect:
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, margin: float) -> Rect:
        """With every edge moved outward by `margin`, or inward if that is negative."""
        return Rect(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def clamp(self, x: float, y: float) -> Vec2:
        """The nearest point that is inside or on an edge."""
        return Vec2(min(max(x, self.x), self.right), min(max(y, self.y), self.bottom))
