"""Points and directions in the plane."""

from __future__ import annotations

import math
from typing import NamedTuple

new_tuple = tuple.__new__
"""Makes a named tuple from a plain one, in half the time that calling its class takes."""

_RADIANS_IN_DEGREE = math.pi / 180
_RIGHT_ANGLES = (1, 0), (0, 1), (-1, 0), (0, -1)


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
        cos, sin = cos_sin(angle)
        return new_tuple(Vec2, (cos * length, sin * length))

    def __add__(self, other: tuple[float, float]) -> Vec2:  # type: ignore[override]
        if type(other) is not Vec2 and getattr(other, "ndim", 1) > 1:
            return NotImplemented
        return new_tuple(Vec2, (self[0] + other[0], self[1] + other[1]))

    def __radd__(self, other: tuple[float, float]) -> Vec2:
        return self + other

    def __sub__(self, other: tuple[float, float]) -> Vec2:
        if type(other) is not Vec2 and getattr(other, "ndim", 1) > 1:
            return NotImplemented
        return new_tuple(Vec2, (self[0] - other[0], self[1] - other[1]))

    def __rsub__(self, other: tuple[float, float]) -> Vec2:
        return new_tuple(Vec2, (other[0] - self.x, other[1] - self.y))

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        if type(factor) is not float and type(factor) is not int:
            if isinstance(factor, tuple):
                raise TypeError("Multiply a Vec2 by a number. For two vectors, use dot or cross.")
            if getattr(factor, "ndim", 0):
                return NotImplemented
        return new_tuple(Vec2, (self[0] * factor, self[1] * factor))

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return new_tuple(Vec2, (self.x / divisor, self.y / divisor))

    def __neg__(self) -> Vec2:
        return new_tuple(Vec2, (-self.x, -self.y))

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
        x, y = self.x, self.y
        length = math.hypot(x, y)
        return new_tuple(Vec2, (x / length, y / length)) if length else self

    def limited(self, length: float) -> Vec2:
        """Returns the vector, shortened to `length` if it is longer."""
        own = math.hypot(self.x, self.y)
        return self * (length / own) if own > length else self

    def rotated(self, angle: float) -> Vec2:
        """Returns the vector turned clockwise by `angle` degrees."""
        (cos, sin), x, y = cos_sin(angle), self[0] * 1.0, self[1] * 1.0
        return new_tuple(Vec2, (x * cos - y * sin, x * sin + y * cos))

    def lerp(self, other: tuple[float, float], amount: float) -> Vec2:
        """Returns the point that is `amount` of the way to `other`, where 1 is all the way."""
        x, y = self.x, self.y
        return new_tuple(Vec2, (x + (other[0] - x) * amount, y + (other[1] - y) * amount))


def cos_sin(angle: float) -> tuple[float, float]:
    """Returns the cosine and sine of an angle in degrees, which are exact at right angles."""
    if (rest := angle % 90.0) > 0.0:
        radians = angle * _RADIANS_IN_DEGREE
        return math.cos(radians), math.sin(radians)
    return (math.nan, math.nan) if rest else _RIGHT_ANGLES[int(angle // 90) % 4]
