"""Obstacle, which casts one convex shape against another.

The fixed shape is grown by the moving one (their Minkowski difference), so that the mover is a
point and its move is a ray.
"""

from __future__ import annotations

import math
from typing import NamedTuple, TypeAlias

from ..collision.convex import Convex
from .stops import Blocker

TOLERANCE = 8e-7
"""A move that goes no deeper than this only touches, so that it passes the seam of two pieces."""

Edges: TypeAlias = tuple[float, float, float, float]
"""The left, top, right and bottom of an area."""
Face: TypeAlias = tuple[float, float, float, float, float]
"""A side's outward normal, its first corner, and its length."""
Entry: TypeAlias = tuple[float, float, float, float]
"""The share of a move at which it passes the tolerance, that at which it touches, and the normal.
"""


class Outline(NamedTuple):
    """A convex polygon as its top-left corner, and each side's angle, x and y in order."""

    x: float
    y: float
    sides: list[tuple[float, float, float]]

    @staticmethod
    def of(piece: Convex, sign: float = 1.0) -> Outline:
        """Makes the outline of a piece's points, turned half round if `sign` is -1."""
        points = [(sign * y, sign * x) for x, y in piece.points]
        sides, (ay, ax) = [], points[-1]
        for by, bx in points:
            if ax != bx or ay != by:
                sides.append((math.atan2(by - ay, bx - ax) % math.tau, bx - ax, by - ay))
            ax, ay = bx, by
        y, x = min(points)
        return Outline(x, y, sides)


class Moving:
    """A convex piece of a mover, made ready to be cast against many others."""

    __slots__ = ("edges", "outline", "radius")

    def __init__(self, piece: Convex) -> None:
        self.edges, self.outline, self.radius = piece.edges, Outline.of(piece, -1.0), piece.radius


class Obstacle:
    """The offsets at which a moving piece would overlap a fixed one."""

    __slots__ = ("_faces", "_moving", "blocker", "edges", "piece", "radius")

    def __init__(self, moving: Moving, piece: Convex, blocker: Blocker) -> None:
        (left, top, right, bottom), (a, b, c, d) = piece.edges, moving.edges
        self.edges: Edges = left - c, top - d, right - a, bottom - b
        self.piece, self.blocker, self.radius = piece, blocker, piece.radius + moving.radius
        self._moving = moving
        self._faces: list[Face] = []

    @property
    def faces(self) -> list[Face]:
        """Its sides before `radius` rounds it, clockwise. A circle has one, of no length."""
        if faces := self._faces:
            return faces
        moving, points = self._moving.outline, self.piece.points
        if len(points) == 1 and not moving.sides:
            faces.append((0.0, -1.0, points[0][0] + moving.x, points[0][1] + moving.y, 0.0))
            return faces
        fixed = Outline.of(self.piece)
        x, y = fixed.x + moving.x, fixed.y + moving.y
        for _, dx, dy in sorted(fixed.sides + moving.sides):
            length = math.hypot(dx, dy)
            faces.append((dy / length, -dx / length, x, y, length))
            x, y = x + dx, y + dy
        if not faces:
            faces.append((0.0, -1.0, x, y, 0.0))
        return faces

    def separation(self, x: float, y: float) -> tuple[float, float, float]:
        """Returns how far outside it an offset is, negative inside, and the shortest way out."""
        faces, gap, out_x, out_y = self._faces or self.faces, -math.inf, 0.0, -1.0
        if len(faces) == 1:
            dx, dy = x - faces[0][2], y - faces[0][3]
            out = math.hypot(dx, dy)
            return (out - self.radius, dx / out, dy / out) if out else (-self.radius, 0.0, -1.0)
        for nx, ny, ax, ay, _ in faces:
            if (out := (x - ax) * nx + (y - ay) * ny) > gap:
                gap, out_x, out_y = out, nx, ny
        if self.radius and not (gap < 0 and len(faces) > 2):
            gap = math.inf
            for nx, ny, ax, ay, length in faces:
                along = min(max((y - ay) * nx - (x - ax) * ny, 0.0), length)
                dx, dy = x - ax + along * ny, y - ay - along * nx
                if (out := math.hypot(dx, dy)) < gap:
                    gap, out_x, out_y = (out, dx / out, dy / out) if out else (out, nx, ny)
        return gap - self.radius, out_x, out_y

    def entry(self, x: float, y: float, dx: float, dy: float) -> Entry | None:
        """Returns where a move from outside goes in, or None if it does not, or starts inside."""
        if self.radius:
            return self._rounded_entry(x, y, dx, dy)
        found, enter, leave = None, -math.inf, 1.0
        for nx, ny, ax, ay, _ in self.faces:
            out, speed = (x - ax) * nx + (y - ay) * ny + TOLERANCE, -dx * nx - dy * ny
            if out >= 0.0:
                if out >= speed:
                    return None
                if (share := out / speed) > enter:
                    enter, found = share, (share, (out - TOLERANCE) / speed, nx, ny)
            elif speed < 0.0 and (share := out / speed) < leave:
                leave = share
        return found if enter < leave else None

    def _rounded_entry(self, x: float, y: float, dx: float, dy: float) -> Entry | None:
        radius, square = self.radius, dx * dx + dy * dy
        inner, first, found = radius - TOLERANCE, 1.0, None
        for nx, ny, ax, ay, length in self.faces:
            ox, oy = x - ax, y - ay
            out, speed = ox * nx + oy * ny - inner, -dx * nx - dy * ny
            if 0.0 <= out < speed * first:
                share = out / speed
                if 0.0 <= (oy + share * dy) * nx - (ox + share * dx) * ny <= length:
                    first, found = share, (share, (out - TOLERANCE) / speed, nx, ny)
            if (toward := -ox * dx - oy * dy) > 0.0 and square:
                aside = (ox * dy - oy * dx) ** 2
                if (spread := square * inner * inner - aside) > 0.0:
                    share = (toward - math.sqrt(spread)) / square
                    if 0.0 <= share < first:
                        touch = (toward - math.sqrt(square * radius * radius - aside)) / square
                        ox, oy = ox + max(touch, 0.0) * dx, oy + max(touch, 0.0) * dy
                        out = math.hypot(ox, oy)
                        first, found = share, (share, touch, ox / out, oy / out)
        return found
