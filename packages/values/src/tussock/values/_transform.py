"""Affine transforms of the plane."""

from __future__ import annotations

from typing import NamedTuple

from ._rect import Rect
from ._vec2 import Vec2, cos_sin, new_tuple


class Transform(NamedTuple):
    """An affine transform, which takes (px, py) to (x, y) + px * (ux, uy) + py * (vx, vy).

    `Transform()` changes nothing. `outer @ inner` applies `inner` first.
    """

    x: float = 0.0
    y: float = 0.0
    ux: float = 1.0
    uy: float = 0.0
    vx: float = 0.0
    vy: float = 1.0

    @staticmethod
    def of(
        x: float = 0.0, y: float = 0.0, angle: float = 0.0, scale: tuple[float, float] = (1.0, 1.0)
    ) -> Transform:
        """Makes a transform that scales, turns `angle` degrees clockwise, then moves by (x, y)."""
        cos, sin = cos_sin(angle) if angle else (1.0, 0.0)
        sx, sy = scale
        return new_tuple(Transform, (x, y, cos * sx, sin * sx, -sin * sy, cos * sy))

    def __matmul__(self, inner: Transform) -> Transform:
        x, y, ux, uy, vx, vy = self
        ix, iy, iux, iuy, ivx, ivy = inner
        values = (
            x + ux * ix + vx * iy,
            y + uy * ix + vy * iy,
            ux * iux + vx * iuy,
            uy * iux + vy * iuy,
            ux * ivx + vx * ivy,
            uy * ivx + vy * ivy,
        )
        return new_tuple(Transform, values)

    def apply(self, x: float, y: float) -> Vec2:
        """Returns the transformed point."""
        left, top, ux, uy, vx, vy = self
        return new_tuple(Vec2, (left + ux * x + vx * y, top + uy * x + vy * y))

    def bounds(self, rect: Rect) -> Rect:
        """Returns the smallest axis-aligned rectangle around the transformed `rect`."""
        x, y, ux, uy, vx, vy = self
        left, top, width, height = rect
        x, y = x + ux * left + vx * top, y + uy * left + vy * top
        ux, uy, vx, vy = ux * width, uy * width, vx * height, vy * height
        x = x + (0 if ux > 0 else ux) + (0 if vx > 0 else vx)
        y = y + (0 if uy > 0 else uy) + (0 if vy > 0 else vy)
        return new_tuple(Rect, (x, y, abs(ux) + abs(vx), abs(uy) + abs(vy)))

    @property
    def determinant(self) -> float:
        """The factor by which areas grow. It is negative for a mirror, and 0 at a scale of 0."""
        return self.ux * self.vy - self.uy * self.vx

    def inverse(self) -> Transform:
        """Returns the transform that undoes this one. Raises ValueError at a scale of 0."""
        determinant = self.determinant
        if not determinant:
            raise ValueError("A transform with a scale of 0 cannot be undone.")
        x, y, ux, uy, vx, vy = self
        ux, uy, vx, vy = vy / determinant, -uy / determinant, -vx / determinant, ux / determinant
        return new_tuple(Transform, (-(ux * x + vx * y), -(uy * x + vy * y), ux, uy, vx, vy))
