"""The colliders around a body at one moment, from which their later movement is measured."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tussock.values import Transform
from tussock.values.backend import new_tuple

from ..._tree.node import Node2D
from ..collision.collider import Collider
from ..collision.convex import Convex
from ..collision.shapes import Shape, clearance

REACH = 24.0
"""A collider that comes at a body from further than this in one tick passes into it."""
SPARE = 8.0
"""How far a body may be carried or pushed in one step before it must search again."""


def is_shaped(collider: Collider) -> bool:
    """Whether a collider may turn, or is other than an upright box or a circle."""
    return collider.turns is True or not collider.is_simple


class Pose(NamedTuple):
    """Where a shaped collider is: its pieces, and its node's transform if it turns with that."""

    pieces: list[Convex]
    frame: Transform | None

    @staticmethod
    def of(collider: Collider) -> Pose | None:
        if not is_shaped(collider):
            return None
        frame = collider.node.world_transform if collider.turns is True else None
        return Pose(collider.world_pieces(), frame)

    def moved(self, dx: float, dy: float) -> Pose:
        frame = self.frame and Transform(dx, dy) @ self.frame
        return Pose([each.moved(dx, dy) for each in self.pieces], frame)


class Movement(NamedTuple):
    """A collider's move and its shape before that, in the world as the body's parent now is."""

    collider: Collider
    before: Shape
    offset: tuple[float, float]
    pose: Pose | None
    """Where it was before, if it is shaped."""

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


class Survey:
    """One search for the blockers around a body, which answers its queries while only it moves."""

    def __init__(
        self, body: Shape, reach: float, search: Callable[[Shape], list[tuple[Collider, Shape]]]
    ) -> None:
        self.reach = reach
        """How far around the body it has searched."""
        self._area = grown(body, reach)
        self._search = search
        self.shapes = dict(search(self._area))
        self.has_slants = False
        """Whether the body may meet one of them at an angle."""
        for each, shape in self.shapes.items():
            if body[4] or shape[4] or is_shaped(each):
                self.has_slants = True

    def blockers_in(self, area: Shape) -> list[tuple[Collider, Shape]]:
        (left, top, right, bottom, _), (west, north, east, south, _) = area, self._area
        if not (west <= left and north <= top and right <= east and bottom <= south):
            return self._search(area)
        return [
            (each, shape)
            for each, shape in self.shapes.items()
            if shape[0] <= right and shape[2] >= left and shape[1] <= bottom and shape[3] >= top
        ]


class Nearby:
    """Remembers where some colliders are, beside a body's node."""

    def __init__(
        self, node: Node2D, found: list[tuple[Collider, Shape]], poses: Mapping[Collider, Pose]
    ) -> None:
        self._seen = [
            (each, shape, each.node.teleport_serial, poses.get(each) or Pose.of(each))
            for each, shape in found
        ]
        self._frame = node.parent_to_world

    def movements(self, node: Node2D, survey: Survey | None) -> list[Movement]:
        """Returns the movements of those that have moved since, other than by teleporting."""
        known, frame = survey.shapes if survey else {}, node.parent_to_world
        # What moved with the body's parent has not moved for the body.
        shared = None
        if frame != self._frame:
            shared = frame.apply(node.x, node.y) - self._frame.apply(node.x, node.y)
        found = []
        for each, before, jumps, pose in self._seen:
            now = known.get(each) or (each.is_collidable and each.world_shape())
            if not now or each.node.teleport_serial != jumps:
                continue
            frame_now = each.node.world_transform if pose and pose.frame else None
            if now != before or (pose and pose.frame != frame_now):
                start = _moved(before, *shared) if shared else before
                offset = now[0] - start[0], now[1] - start[1]
                earlier = pose.moved(*shared) if pose and shared else pose
                if earlier and earlier.frame and frame_now:
                    offset = frame_now[0] - earlier.frame[0], frame_now[1] - earlier.frame[1]
                    if not math.isclose(earlier.frame.determinant, frame_now.determinant):
                        earlier = Pose(earlier.pieces, None)  # A flip is not a turn.
                found.append(new_tuple(Movement, (each, start, offset, earlier)))
        return found


def grown(shape: Shape, by: float) -> Shape:
    left, top, right, bottom, _ = shape
    return left - by, top - by, right + by, bottom + by, 0.0


def _moved(shape: Shape, dx: float, dy: float) -> Shape:
    left, top, right, bottom, radius = shape
    return left + dx, top + dy, right + dx, bottom + dy, radius
