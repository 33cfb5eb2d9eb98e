"""Collision, which says where and how hard a move ran into something."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from tussock.values import Vec2

from ..._tree.queries import parent_axes
from ..collision.collider import Collider
from ..collision.convex import Convex
from .cast import Moving, Obstacle
from .stops import BOTTOM_SIDE, PROBE, TILES, Blocker, Sides, Stops

_NORMALS = {1: (1.0, 0.0), 2: (-1.0, 0.0), 4: (0.0, 1.0), 8: (0.0, -1.0)}
"""For each side of a mover, the normal of an upright box that stops it."""


class Collision(NamedTuple):
    """Something that a move ran into or stood on, in world coordinates."""

    layer: str
    """The collider's layer, or "tiles" or "bounds"."""
    collider: Collider | None
    """The collider, or None for tiles and bounds."""
    point: Vec2
    """Where the two touch, or the middle of where they do."""
    normal: Vec2
    """The unit vector out of the surface, toward the mover."""
    speed: float
    """How fast the mover was going into the surface. For `Mover.move`, it is a distance."""


def collisions_of(
    mover: Any, velocity: tuple[float, float], floor: tuple[float, float] | None = None
) -> tuple[Collision, ...]:
    """Returns what stopped a mover. `floor` is the normal under it, where that is known."""
    if not (mover._stops and (shape := mover._shape())):
        return ()
    body, found = mover._blocked_collider.world_pieces(), dict[object, Collision]()
    vx, vy = parent_axes(mover.node).apply(*velocity)
    for blocker, side, normal in normals_of(mover._stops, body):
        others = []
        if blocker.collider:
            if blocker.node is None:
                continue
            others = blocker.collider.world_pieces()
        elif blocker is TILES and mover._terrain:
            left, top, right, bottom, _ = shape
            others = mover._terrain.pieces_in(left - 1, top - 1, right + 1, bottom + 1)
        is_floor = floor is not None and side == BOTTOM_SIDE
        normal = Vec2(floor[0] + 0.0, floor[1]) if floor and is_floor else normal
        speed = 0.0 if is_floor and not velocity[1] else max(0.0, -vx * normal.x - vy * normal.y)
        point = contact_point(body, others, *normal)
        found[blocker, normal] = Collision(blocker.layer, blocker.collider, point, normal, speed)
    return tuple(found.values())


def normals_of(stops: Stops, body: list[Convex]) -> Iterator[tuple[Blocker, int, Vec2]]:
    """Yields each blocker with each side that it stopped, and its normal there."""
    for blocker, sides in stops.items():
        for side, normal in _NORMALS.items():
            if sides & side:
                if isinstance(sides, Sides):
                    normal = sides.normals.get(side, normal)
                elif blocker.collider and blocker.node is not None:
                    other = blocker.collider.world_pieces()[0]
                    if other.radius or body[0].radius:
                        normal = Obstacle(Moving(body[0]), other, blocker).separation(0, 0)[1:]
                yield blocker, side, Vec2(normal[0] + 0.0, normal[1] + 0.0)


def contact_point(body: list[Convex], others: list[Convex], nx: float, ny: float) -> Vec2:
    """Returns the middle of where a body touches some pieces, whose normal there is given."""
    least, found = math.inf, Vec2()
    theirs = [_front(each, nx, ny, 1.0) for each in others]
    for front in (_front(each, nx, ny, -1.0) for each in body):
        level, start, end = front
        for other_level, other_start, other_end in theirs or [front]:
            low, high = max(start, other_start), min(end, other_end)
            if (gap := abs(level - other_level) + max(low - high, 0.0)) < least:
                along = min(max((low + high) / 2, start), end)
                least, found = gap, Vec2(level * nx - along * ny, level * ny + along * nx)
    return found


def _front(piece: Convex, nx: float, ny: float, sign: float) -> tuple[float, float, float]:
    """Returns how far a piece reaches along (1) or against (-1) a normal, and the span it has."""
    reach = max(sign * (x * nx + y * ny) for x, y in piece.points)
    along = [y * nx - x * ny for x, y in piece.points if sign * (x * nx + y * ny) > reach - PROBE]
    return sign * (reach + piece.radius), min(along), max(along)
