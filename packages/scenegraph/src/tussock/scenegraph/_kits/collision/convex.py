"""Convex, the piece that every collider and all solid ground is made of."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tussock.values import Transform
from tussock.values.backend import new_tuple

from ..._gizmos import GizmoRole, Gizmos
from .shapes import SLACK, Shape, ray_hit
from .split import Point, Points, split

_ARC_LINES = 8
"""How many lines draw each end of a capsule."""


class Convex(NamedTuple):
    """A convex shape: all that lies within `radius` of the polygon, line or point in `points`.

    One point makes a circle, and two make a segment or a capsule.
    """

    points: Points
    """The corners as (x, y), clockwise on the screen, with none repeated."""
    radius: float = 0.0
    """How far the shape reaches beyond its points."""
    one_way: bool = False
    """Whether it blocks only the movers that come down on it."""

    @staticmethod
    def split(points: Iterable[Point], one_way: bool = False) -> list[Convex]:
        """Returns the convex pieces of any polygon. Where it covers itself twice, it has a hole."""
        return [Convex(each, 0.0, one_way) for each in split(points)]

    @staticmethod
    def box(left: float, top: float, right: float, bottom: float, one_way: bool = False) -> Convex:
        """Makes an upright box from its edges."""
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        return new_tuple(Convex, (corners, 0.0, one_way))

    @property
    def edges(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the upright box around it."""
        points, radius, _ = self
        left, top = right, bottom = points[0]
        for x, y in points:
            if x < left:
                left = x
            elif x > right:
                right = x
            if y < top:
                top = y
            elif y > bottom:
                bottom = y
        return left - radius, top - radius, right + radius, bottom + radius

    def moved(self, dx: float, dy: float) -> Convex:
        """Returns it shifted."""
        points, radius, one_way = self
        return new_tuple(Convex, (tuple([(x + dx, y + dy) for x, y in points]), radius, one_way))

    def transformed(self, transform: Transform) -> Convex:
        """Returns it transformed. The radius takes the larger of the two scales."""
        (points, radius, one_way), (left, top, ux, uy, vx, vy) = self, transform
        placed = [(left + ux * x + vx * y, top + uy * x + vy * y) for x, y in points]
        if (determinant := ux * vy - uy * vx) < 0:
            placed.reverse()
        elif not determinant:
            placed = sorted({min(placed), max(placed)})
        if radius:
            radius *= max(math.hypot(ux, uy), math.hypot(vx, vy))
        return new_tuple(Convex, (tuple(placed), radius, one_way))

    def overlaps(self, other: Convex) -> bool:
        """Returns whether the two reach into one another. Touching is not enough."""
        a, b, reach = self.points, other.points, self.radius + other.radius
        if (gap := _gap(a, b)) > reach - SLACK:
            return False
        gap = max(gap, _gap(b, a))
        if -math.inf < gap < -SLACK:
            return True
        reach -= SLACK
        return gap < reach and (_distance(a, b) < reach or _distance(b, a) < reach)

    def contains(self, x: float, y: float) -> bool:
        """Returns whether a point is inside. A seam between two polygons is in exactly one."""
        points, radius, _ = self
        if radius and _distance(points, ((x, y),)) < radius:
            return True
        return len(points) > 2 and _ray_into(points, x, y, 0.0, 0.0) is not None

    def raycast(
        self, x: float, y: float, dx: float, dy: float
    ) -> tuple[float, float, float] | None:
        """Returns where (x, y) + t * (dx, dy) enters, for t from 0 to 1: t and the normal there.

        From inside, all three are 0. A ray that misses gives None.
        """
        points, radius, _ = self
        if not radius:
            return _ray_into(points, x, y, dx, dy) if len(points) > 1 else None
        if self.contains(x, y):
            return 0.0, 0.0, 0.0
        hits = []
        for (ax, ay), (bx, by) in zip(points, points[1:] + points[:1], strict=True):
            circle = ax - radius, ay - radius, ax + radius, ay + radius, radius
            hits.append(ray_hit(circle, x, y, dx, dy))
            if length := math.hypot(bx - ax, by - ay):
                nx, ny = (by - ay) / length * radius, (ax - bx) / length * radius
                if nx * dx + ny * dy < 0:
                    hits.append(_ray_into(((ax + nx, ay + ny), (bx + nx, by + ny)), x, y, dx, dy))
        return min(filter(None, hits), default=None)

    def draw(self, gizmos: Gizmos, role: GizmoRole, transform: Transform | None = None) -> None:
        """Draws its outline on the `colliders` channel, through a transform if one is given."""
        points, radius, _ = self
        outline: Sequence[Point] = points
        if radius:
            outline = rounded = []
            for at, (x, y) in enumerate(points):
                (ax, ay), (bx, by) = points[at - 1], points[(at + 1) % len(points)]
                start = math.atan2(ax - x, y - ay)
                turn = (math.atan2(x - bx, by - y) - start) % math.tau or math.tau
                count = math.ceil(_ARC_LINES * turn / math.pi)
                for angle in (start + turn * step / count for step in range(count + 1)):
                    rounded.append((x + radius * math.cos(angle), y + radius * math.sin(angle)))
        if transform is not None:
            outline = [transform.apply(*point) for point in outline]
        for at in range(len(outline) == 2, len(outline)):
            gizmos.line("colliders", role, *outline[at - 1], *outline[at])


def piece_of(shape: Shape, one_way: bool = False) -> Convex:
    """Returns an upright box or a circle as a Convex."""
    left, top, right, bottom, radius = shape
    if radius:
        return new_tuple(Convex, (((left + radius, top + radius),), radius, one_way))
    return Convex.box(left, top, right, bottom, one_way)


def any_overlap(first: Sequence[Convex], second: Sequence[Convex]) -> bool:
    """Whether two shapes, each given as its pieces, reach into one another."""
    if len(first) > len(second):
        first, second = second, first
    if len(second) == 1:
        return first[0].overlaps(second[0])
    others = [(each, each.edges) for each in second]
    for piece in first:
        left, top, right, bottom = piece.edges
        near = [
            each
            for each, (a, b, c, d) in others
            if a <= right and c >= left and b <= bottom and d >= top
        ]
        if any(map(piece.overlaps, near)) or (len(near) > 1 and _lies_in_seam(piece, near)):
            return True
    return False


def first_hit(
    pieces: Sequence[Convex], x: float, y: float, dx: float, dy: float
) -> tuple[float, float, float] | None:
    """`Convex.raycast` for a shape of many pieces."""
    hit = min(filter(None, (each.raycast(x, y, dx, dy) for each in pieces)), default=None)
    if hit and not hit[0] and len(pieces) > 1:
        # A ray that starts on a seam starts inside.
        behind = x + hit[1] * SLACK, y + hit[2] * SLACK
        if any(each.contains(*behind) for each in pieces):
            return 0.0, 0.0, 0.0
    return hit


def _lies_in_seam(line: Convex, pieces: list[Convex]) -> bool:
    """Whether a segment runs between two pieces, and so is inside though it only touches each."""
    if line.radius or len(line.points) != 2:
        return False
    (ax, ay), (bx, by) = line.points
    step = 4 * SLACK / (math.hypot(bx - ax, by - ay) or 1.0)
    dx, dy = (bx - ax) * step, (by - ay) * step
    # Shortened, so that an end that rests in a notch does not count.
    inner = Convex(((ax + 256 * dx, ay + 256 * dy), (bx - 256 * dx, by - 256 * dy)))
    return all(any(map(inner.moved(dy * side, -dx * side).overlaps, pieces)) for side in (1, -1))


def _gap(polygon: Points, others: Points) -> float:
    """The furthest that all the other points are outside any one side. A point has no sides."""
    widest, (ax, ay) = -math.inf, polygon[-1]
    for bx, by in polygon:
        nx, ny = by - ay, ax - bx
        if length := math.hypot(nx, ny):
            least = math.inf
            for x, y in others:
                if (out := (x - ax) * nx + (y - ay) * ny) < least:
                    least = out
            if least / length > widest:
                widest = least / length
        ax, ay = bx, by
    return widest


def _distance(outline: Points, others: Points) -> float:
    """The least distance from any of the other points to an outline."""
    least, (ax, ay) = math.inf, outline[-1]
    for bx, by in outline[:1] if len(outline) == 2 else outline:
        dx, dy = bx - ax, by - ay
        square = dx * dx + dy * dy or 1.0
        for x, y in others:
            t = ((x - ax) * dx + (y - ay) * dy) / square
            t = 0.0 if t < 0.0 else 1.0 if t > 1.0 else t
            if (distance := math.hypot(x - ax - t * dx, y - ay - t * dy)) < least:
                least = distance
        ax, ay = bx, by
    return least


def _ray_into(
    points: Points, x: float, y: float, dx: float, dy: float
) -> tuple[float, float, float] | None:
    """`Convex.raycast` for a polygon or a segment with no radius."""
    if len(points) == 2:
        (ax, ay), (bx, by) = points
        nx, ny = by - ay, ax - bx
        if not (speed := nx * dx + ny * dy):
            return None
        # Each end is judged by itself, so that no ray slips between two segments that share it.
        sides = (ax - x) * dy - (ay - y) * dx, (bx - x) * dy - (by - y) * dx
        t = ((ax - x) * nx + (ay - y) * ny) / speed
        length = math.copysign(math.hypot(nx, ny), -speed)
        is_hit = min(sides) <= 0 <= max(sides) and 0 <= t <= 1
        return (t, nx / length, ny / length) if is_hit else None
    enter, leave, normal_x, normal_y, a = -math.inf, math.inf, 0.0, 0.0, points[-1]
    for b in points:
        nx, ny = b[1] - a[1], a[0] - b[0]
        # From the same end for both polygons that share a side, so that they round alike.
        (from_x, from_y), a = a if a < b else b, b
        out, speed = (x - from_x) * nx + (y - from_y) * ny, dx * nx + dy * ny
        if speed < 0:
            if (t := -out / speed) > enter:
                enter, normal_x, normal_y = t, nx, ny
        elif speed > 0:
            if (t := -out / speed) < leave:
                leave = t
        elif not (out < 0 or (out == 0 and (nx, ny) <= (0, 0))):
            return None
    if not (enter < leave and enter <= 1 and leave > 0):
        return None
    length = math.hypot(normal_x, normal_y)
    return (enter, normal_x / length, normal_y / length) if enter >= 0 else (0.0, 0.0, 0.0)
