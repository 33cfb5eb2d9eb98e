"""The bodies that the game moves: lifts and the like, and characters."""

from __future__ import annotations

import math
from collections.abc import Iterator

import pymunk

from tussock.scenegraph import PlatformerBody, parent_axes
from tussock.values import Vec2

from ._chipmunk import set_type
from ._contacts import STEP
from ._part import Part
from ._shapes import Shapes

MAX_SPEED = 4000.0
"""A node that has gone faster than this was put in its new place, and throws nothing."""
PUSH = 1000.0
"""A character pushes with its mass times this acceleration."""
_REST_TICKS = 10


class Followers:
    """Gives a body the velocity that takes it to its node. At rest it is static, and lets sleep."""

    def __init__(self) -> None:
        self.moving: dict[Part, int] = {}
        """The kinematic parts, with the ticks for which each has been still."""

    def drive(self, moved: list[Part], dt: float) -> None:
        for part in moved:
            if part.body.body_type == pymunk.Body.STATIC:
                part.wake_neighbours()
                set_type(part.body, pymunk.Body.KINEMATIC)
            self.moving[part] = 0
        for part, still in list(self.moving.items()):
            body = part.body
            if body.body_type != pymunk.Body.KINEMATIC:
                del self.moving[part]
                continue
            x, y, angle = part.pose()
            velocity = (Vec2(x, y) - body.position) / dt
            spin = math.remainder(angle - body.angle, math.tau) / dt
            if still or velocity.length + abs(spin) * part.reach > MAX_SPEED:
                velocity, spin = Vec2(), 0.0
                if still <= 1:
                    part.place()
            body.velocity, body.angular_velocity = velocity, spin
            self.moving[part] = still + 1
            if still > _REST_TICKS:
                set_type(part.body, pymunk.Body.STATIC)


class Character:
    """Stands in for a CharacterBody, as a body of its mass that is put back on it for each step.

    The solver thus gives its weight and its blows to what it touches, and it cannot crush a crate
    into a wall as a kinematic body would. Its node is moved only by its mover.
    """

    def __init__(self, part: Part) -> None:
        self._part = part
        self._place = Vec2(*part.pose()[:2])
        self._carried = Vec2()
        """The velocity with which bodies carried it after the last step."""
        self._dt = 0.0

    def forget_motion(self) -> None:
        self._place, self._carried = Vec2(*self._part.pose()[:2]), Vec2()

    def note_ride(self) -> None:
        if self._dt:
            self._carried, self._dt = self._travel(self._dt), 0.0

    def start(self, shapes: Shapes, dt: float) -> Iterator[tuple[pymunk.Body, Vec2]]:
        """Takes its mover's velocity, and yields its force on each body that stopped that."""
        part, self._dt = self._part, dt
        part.body.velocity = self._travel(dt) + self._carried
        part.body.position = self._place
        mover = part.mover
        if mover and mover.heading and part.node.gets_updates:
            blockers = [each.collider for each in mover.blockers if each.collider]
            wanted = parent_axes(part.node).apply(*mover.heading) * mover.speed
            pushed = {}
            for shape in part.shapes if blockers and wanted else ():
                for found in () if shape.sensor else shapes.space.shape_query(shape):
                    source, normal = shapes.sources[found.shape], found.contact_point_set.normal
                    is_ahead = normal.dot(wanted) > 0.7 * wanted.length
                    if is_ahead and source.collider in blockers and not source.is_character:
                        pushed[found.shape.body] = Vec2(*normal)
            for body, way in pushed.items():
                if body and body.body_type == pymunk.Body.DYNAMIC:
                    lacking = max(way.dot(wanted) - way.dot(Vec2(*body.velocity)), 0.0)
                    needed = lacking * body.mass / max(dt, STEP)
                    yield body, way * min(needed, PUSH * part.body.mass / len(pushed))
                    self._keep_up_with(body)

    def aim(self, elapsed: float, dt: float) -> None:
        """Places the body so that a step of `dt` brings it to where its floor has taken it."""
        body = self._part.body
        body.position = self._place + self._carried * (elapsed + dt) - Vec2(*body.velocity) * dt

    def _keep_up_with(self, body: pymunk.Body) -> None:
        mover, axes = self._part.mover, parent_axes(self._part.node)
        if isinstance(mover, PlatformerBody) and axes.ux:
            # Being blocked has stopped it, and it would take time to catch the body up again.
            speed = (body.velocity.x - self._carried.x) / axes.ux
            if speed * mover.heading.x > 0:
                mover.vx = math.copysign(min(abs(speed), mover.speed), speed)

    def _travel(self, dt: float) -> Vec2:
        before, self._place = self._place, Vec2(*self._part.pose()[:2])
        velocity = (self._place - before) / dt
        return velocity if velocity.length < MAX_SPEED / 4 else Vec2()
