"""Points and directions in the plane."""

from __future__ import annotations

import math
from typing import NamedTuple


class Vec2(NamedTuple):
    """An immutable 2D point or vector. y points down, and angles are degrees clockwise from +x.

    Arithmetic with an array of many points or factors is left to NumPy, which broadcasts.
    """

    x: float = 0.0
    """The distance to the right."""
    y: float = 0.0
    """The distance down."""

    @classmethod
    def __stores_all_fields__(cls) -> bool:
        """Tells `from_data` that half a Vec2 is a mistake, although both fields have defaults."""
        return cls is Vec2

    @staticmethod
    def from_angle(angle: float, length: float = 1.0) -> Vec2:
        """Makes a vector that points along `angle` degrees. It is exact at right angles."""
        if not math.isfinite(angle):
            return Vec2(math.nan, math.nan)
        if angle % 90 == 0:
            cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[int(angle // 90) % 4]
            return Vec2(cos * length, sin * length)
        radians = math.radians(angle)
        return Vec2(math.cos(radians) * length, math.sin(radians) * length)

    def __add__(self, other: tuple[float, float]) -> Vec2:  # type: ignore[override]
        if not isinstance(other, tuple) and getattr(other, "ndim", 1) > 1:
            return NotImplemented
        return Vec2(self.x + other[0], self.y + other[1])

    def __radd__(self, other: tuple[float, float]) -> Vec2:
        return self + other

    def __sub__(self, other: tuple[float, float]) -> Vec2:
        if not isinstance(other, tuple) and getattr(other, "ndim", 1) > 1:
            return NotImplemented
        return Vec2(self.x - other[0], self.y - other[1])

    def __rsub__(self, other: tuple[float, float]) -> Vec2:
        return Vec2(other[0] - self.x, other[1] - self.y)

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        if type(factor) is not float:
            if isinstance(factor, tuple):
                raise TypeError("Multiply a Vec2 by a number. For two vectors, use dot or cross.")
            if getattr(factor, "ndim", 0):
                return NotImplemented
        return Vec2(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    def __bool__(self) -> bool:
        """False for the zero vector alone."""
        return bool(self.x or self.y)

    @property
    def length(self) -> float:
        """The vector's length."""
        return math.hypot(self.x, self.y)

    @property
    def angle(self) -> float:
        """The vector's direction, in degrees from -180 to 180."""
        return math.degrees(math.atan2(self.y, self.x))

    def dot(self, other: tuple[float, float]) -> float:
        """Returns the dot product."""
        return self.x * other[0] + self.y * other[1]

    def cross(self, other: tuple[float, float]) -> float:
        """Returns the cross product, which is positive when `other` is clockwise of this."""
        return self.x * other[1] - self.y * other[0]

    def distance_to(self, other: tuple[float, float]) -> float:
        """Returns the distance to another point."""
        return math.hypot(other[0] - self.x, other[1] - self.y)

    def normalized(self) -> Vec2:
        """Returns a vector of length 1 in the same direction. The zero vector stays zero."""
        length = self.length
        return self / length if length else self

    def limited(self, length: float) -> Vec2:
        """Returns the vector, shortened to `length` if it is longer."""
        own = self.length
        return self * (length / own) if own > length else self

    def rotated(self, angle: float) -> Vec2:
        """Returns the vector turned clockwise by `angle` degrees."""
        cos, sin = Vec2.from_angle(angle)
        return Vec2(self.x * cos - self.y * sin, self.x * sin + self.y * cos)

    def lerp(self, other: tuple[float, float], amount: float) -> Vec2:
        """Returns the point that is `amount` of the way to `other`, where 1 is all the way."""
        return Vec2(self.x + (other[0] - self.x) * amount, self.y + (other[1] - self.y) * amount)
