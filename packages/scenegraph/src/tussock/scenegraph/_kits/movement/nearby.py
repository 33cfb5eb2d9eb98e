"""The colliders around a body at one moment, from which their later movement is measured."""

from __future__ import annotations

import math
from typing import NamedTuple

from ..._tree.node import Node2D
from ..collision.collider import Collider
from ..collision.shapes import Shape, clearance

REACH = 24.0
"""A collider that comes at a body from further than this in one tick passes into it."""


class Movement(NamedTuple):
    """A collider's shape before and after it moved, in the world as the body's parent now is."""

    collider: Collider
    before: Shape
    now: Shape

    @property
    def offset(self) -> tuple[float, float]:
        return self.now[0] - self.before[0], self.now[1] - self.before[1]

    def push(self, body: Shape) -> tuple[float, float]:
        """How far this movement pushes a body. A one-way platform only lifts."""
        start, (dx, dy), one_way = self.before, self.offset, self.collider.one_way
        if dx and not one_way and (free := clearance(start, body, 0, dx > 0)) < abs(dx):
            return math.copysign(abs(dx) - free, dx), 0.0
        start = _moved(start, dx, 0.0)
        if (
            dy
            and not (one_way and dy > 0)
            and (free := clearance(start, body, 1, dy > 0)) < abs(dy)
        ):
            return 0.0, math.copysign(abs(dy) - free, dy)
        return 0.0, 0.0


class Nearby:
    """Remembers where some colliders are, beside a body's node."""

    def __init__(self, node: Node2D, found: list[tuple[Collider, Shape]]) -> None:
        self._seen = [(each, shape, each.node.teleport_serial) for each, shape in found]
        self._frame = node.parent_to_world

    def movements(self, node: Node2D) -> list[Movement]:
        """Returns the movements of those that have moved since, other than by teleporting."""
        moved = [
            (each, before, now)
            for each, before, jumps in self._seen
            if each.is_collidable and (now := each.world_shape()) != before
            if each.node.teleport_serial == jumps
        ]
        if not moved:
            return []
        # What moved with the body's parent has not moved for the body.
        x, y = node.position
        shared = node.parent_to_world.apply(x, y) - self._frame.apply(x, y)
        return [Movement(each, _moved(before, *shared), now) for each, before, now in moved]


def _moved(shape: Shape, dx: float, dy: float) -> Shape:
    left, top, right, bottom, radius = shape
    return left + dx, top + dy, right + dx, bottom + dy, radius
