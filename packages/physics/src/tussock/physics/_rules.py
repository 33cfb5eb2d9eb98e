"""Rules, which adjusts contacts for seams, one-way platforms, bounces and characters."""

from __future__ import annotations

import pymunk

from ._chipmunk import forgive_overlap
from ._shapes import ADJUSTED, SKIN, Source

_SLOWEST_BOUNCE = 20.0
"""A slower impact does not bounce, so that a ball comes to rest."""
_PLATFORM_GRIP = 1.0
"""How far into a one-way platform a body may already be, and still land on it."""
_SLOP = 0.08
"""An overlap that Chipmunk leaves alone, and that keeps a contact going."""
_SOLE = 2.0
"""The height of the bottom of a character, whose sides push nothing."""
_DEEPEST_SEAM, _PROBE, _PROBE_RADIUS = 4.0, 0.5, 0.15


class Rules:
    """pymunk's callbacks. In each, the first shape is the one whose type asked for the call."""

    def __init__(self, sources: dict[pymunk.Shape, Source]) -> None:
        self.dt = 0.0
        """The length of the step that is running."""
        self._sources = sources
        self._seams: dict[tuple[pymunk.Shape, pymunk.Shape], None] = {}
        """The fixed and the moving shape of each contact that is ignored as a seam."""
        self._flagged: dict[pymunk.Shape, int] = {}
        """The collision types of the shapes that are adjusted only while they are at a seam."""
        self._lifts: dict[pymunk.Body, pymunk.Vec2d] = {}

    def begin(self, arbiter: pymunk.Arbiter, space: pymunk.Space) -> None:
        fixed, moving = arbiter.shapes
        if _is_dynamic(fixed) or not _is_dynamic(moving) or self._sources[fixed].one_way:
            return
        if _is_buried(self._sources[moving], fixed):
            return
        if self._is_seam(arbiter, space, 0):
            arbiter.process_collision = False
            self._seams[fixed, moving] = None
            self._flagged.setdefault(moving, moving.collision_type)
            moving.collision_type |= ADJUSTED
        elif not self._sources[moving].is_character:
            self._lift_out(arbiter)

    def end(self, fixed: pymunk.Shape, moving: pymunk.Shape) -> None:
        self._seams.pop((fixed, moving), None)

    def after_step(self) -> None:
        while self._lifts:
            body, lift = self._lifts.popitem()
            body.position += lift
        if self._flagged:
            at_seams = {moving for _, moving in self._seams}
            for shape in [each for each in self._flagged if each not in at_seams]:
                shape.collision_type = self._flagged.pop(shape)

    def pre_solve(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: object) -> None:
        shape, other = arbiter.shapes
        own, theirs = self._sources[shape], self._sources[other]
        if other.sensor:
            return
        if _is_buried(own, other) or _is_buried(theirs, shape):
            arbiter.process_collision = False
            return
        if (other, shape) in self._seams:
            if self._is_seam(arbiter, space, 1):
                return
            del self._seams[other, shape]
            arbiter.process_collision = True
        if own.is_character:
            self._adjust_character(arbiter, theirs)
        elif own.one_way and not theirs.is_character:
            is_new = arbiter.is_first_contact or not arbiter.process_collision
            arbiter.process_collision = lands = self._lands(arbiter, 1.0)
            if lands and is_new and _is_dynamic(other) and not _is_dynamic(shape):
                self._lift_out(arbiter)
        if own.bounce and _closing_speed(arbiter) > _SLOWEST_BOUNCE + abs(space.gravity) * self.dt:
            arbiter.restitution = max(own.bounce, theirs.bounce)

    def _lands(self, arbiter: pymunk.Arbiter, side: float) -> bool:
        """Returns whether a one-way platform holds. `side` is 1 if it is the first shape, or -1."""
        if arbiter.normal.y * side > -0.5:
            return False
        if arbiter.process_collision and not arbiter.is_first_contact:
            return True
        speed = _closing_speed(arbiter)
        depth = -min(each.distance for each in arbiter.contact_point_set.points)
        return speed > -_SLOWEST_BOUNCE and depth <= max(speed, 0) * self.dt + _PLATFORM_GRIP

    def _lift_out(self, arbiter: pymunk.Arbiter) -> None:
        """Takes the second body back to the surface that it has just hit and sunk into."""
        found = arbiter.contact_point_set
        depth = -min(each.distance for each in found.points) - _SLOP
        if depth > _SLOP and (depth := min(depth, _closing_speed(arbiter) * self.dt)) > 0:
            body, normal = arbiter.bodies[1], found.normal
            lift = self._lifts.get(body, pymunk.Vec2d(0, 0))
            self._lifts[body] = lift + normal * max(depth - lift.dot(normal), 0.0)
            forgive_overlap(arbiter, depth)

    def _adjust_character(self, arbiter: pymunk.Arbiter, theirs: Source) -> None:
        found, (shape, other) = arbiter.contact_point_set, arbiter.shapes
        sole = shape.bb.top - _SOLE  # pymunk's y is up, so its top is the larger edge.
        is_stub = found.normal.y < 0.7 and all(each.point_b.y > sole for each in found.points)
        is_solid = not (theirs.is_character or is_stub)
        arbiter.process_collision = is_solid and (not theirs.one_way or self._lands(arbiter, -1.0))
        if _is_dynamic(other):
            forgive_overlap(arbiter, SKIN)

    def _is_seam(self, arbiter: pymunk.Arbiter, space: pymunk.Space, fixed_at: int) -> bool:
        """Returns whether a contact is with a side of a fixed shape that another one covers."""
        found, shapes = arbiter.contact_point_set, arbiter.shapes
        fixed, moving = shapes[fixed_at], shapes[1 - fixed_at]
        outward = found.normal * (-_PROBE if fixed_at else _PROBE)
        for point in found.points:
            probe = (point.point_b if fixed_at else point.point_a) + outward
            if point.distance < -_DEEPEST_SEAM or not any(
                each.shape is not fixed
                and not (each.shape.sensor or _is_dynamic(each.shape))
                and not (self._sources[each.shape].one_way and abs(found.normal.y) > 0.5)
                for each in space.point_query(probe, _PROBE_RADIUS, moving.filter)
            ):
                return False
        return True


def _is_dynamic(shape: pymunk.Shape) -> bool:
    return shape.body is not None and shape.body.body_type == pymunk.Body.DYNAMIC


def _is_buried(source: Source, other: pymunk.Shape) -> bool:
    return source.body is not None and source.body._is_anchored and not _is_dynamic(other)


def _closing_speed(arbiter: pymunk.Arbiter) -> float:
    (first, second), found = arbiter.bodies, arbiter.contact_point_set
    at = found.points[0].point_a
    return found.normal.dot(first.velocity_at_world_point(at) - second.velocity_at_world_point(at))
