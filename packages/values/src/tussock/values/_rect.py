"""Axis-aligned rectangles."""

from __future__ import annotations

import math
from typing import NamedTuple

from ._vec2 import Vec2, new_tuple


class Rect(NamedTuple):
    """An immutable rectangle that holds its left and top edges, but not its right and bottom."""

    x: float
    """The x of the left edge."""
    y: float
    """The y of the top edge."""
    width: float
    """The distance from the left edge to the right."""
    height: float
    """The distance from the top edge to the bottom."""

    @staticmethod
    def from_center(x: float, y: float, width: float, height: float) -> Rect:
        """Makes a rectangle whose centre is (x, y)."""
        return Rect(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        """The x of the right edge."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """The y of the bottom edge."""
        return self.y + self.height

    @property
    def position(self) -> Vec2:
        """The top-left corner."""
        return Vec2(self.x, self.y)

    @property
    def size(self) -> Vec2:
        """The width and the height."""
        return Vec2(self.width, self.height)

    @property
    def center(self) -> Vec2:
        """The point in the middle."""
        return new_tuple(Vec2, (self.x + self.width / 2, self.y + self.height / 2))

    @property
    def is_empty(self) -> bool:
        """Whether the rectangle has no area."""
        return not (self.width > 0 and self.height > 0)

    def contains(self, x: float, y: float) -> bool:
        """Whether a point is inside the rectangle, or on its left or top edge."""
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def overlaps(self, other: Rect) -> bool:
        """Whether two rectangles share some area. A shared edge is not enough."""
        left, top, width, height = self
        x, y, other_width, other_height = other
        across = x < left + width and left < x + other_width and width > 0 and other_width > 0
        down = y < top + height and top < y + other_height
        return across and down and height > 0 and other_height > 0

    def intersection(self, other: Rect) -> Rect:
        """Returns the area that is in both rectangles, which is empty if they do not overlap."""
        # min and max would pass over a NaN, and leave the whole of this rectangle.
        if math.isnan(other.right) or math.isnan(other.bottom):
            return Rect(self.x, self.y, 0, 0)
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))

    def union(self, other: Rect) -> Rect:
        """Returns the smallest rectangle around both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def moved(self, dx: float, dy: float) -> Rect:
        """Returns the rectangle moved by (dx, dy)."""
        return new_tuple(Rect, (self.x + dx, self.y + dy, self.width, self.height))

    def grown(self, margin: float) -> Rect:
        """Returns the rectangle with each edge moved out by `margin`, which may be negative."""
        return Rect(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def clamp(self, x: float, y: float) -> Vec2:
        """Returns the point nearest to (x, y) that is inside the rectangle or on an edge."""
        return Vec2(min(max(x, self.x), self.right), min(max(y, self.y), self.bottom))
