"""Part, which is one node's body in the space, with the shapes of its colliders."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Literal, TypeAlias

import pymunk

from tussock.scenegraph import CharacterBody, Collider, Convex, Node2D, ancestry
from tussock.values import Transform, Vec2

from ._chipmunk import set_type
from ._settings import CHARACTER_MASS, BodySettings, Pace
from ._shapes import SKIN, Shapes, Source, shape_of

Role: TypeAlias = Literal["dynamic", "follower", "character"]
"""The simulation moves the node, or the body goes where the game or a CharacterBody puts that."""
Outline: TypeAlias = list[tuple[Collider, Convex]]

_SAME = 1e-4
_BARE_RADIUS = 8.0
"""A body with no collider is as hard to turn as a disc of this radius."""


def owner_of(node: Node2D) -> Node2D:
    """Returns the node to whose body a node's colliders belong."""
    return next(filter(_has_body, ancestry(node)), node)


def _has_body(node: Node2D) -> bool:
    return any(isinstance(each, BodySettings | CharacterBody) for each in node.components)


def _nodes_of(node: Node2D) -> Iterator[Node2D]:
    yield node
    for child in node.children:
        if not _has_body(child):
            yield from _nodes_of(child)


def world_angle(outer: Transform, angle: float) -> float:
    """Returns the radians in the world of a node's angle. A mirror turns it the other way."""
    return math.atan2(outer.uy, outer.ux) + math.radians(-angle if outer.determinant < 0 else angle)


class Part:
    """One node's pymunk body, which stays the same object whatever is changed."""

    def __init__(self, node: Node2D, shapes: Shapes, serial: int) -> None:
        self.node, self._shapes, self._serial = node, shapes, serial
        self.body = pymunk.Body(body_type=pymunk.Body.STATIC)
        self.role: Role = "follower"
        self.settings: BodySettings | None = None
        self.mover: CharacterBody | None = None
        self.colliders: list[Collider] = []
        self.shapes: list[pymunk.Shape] = []
        self.joints: list[pymunk.Body] = []
        """The body at the other end of each of its joints."""
        self.reach = 0.0
        """How far its shapes go from its position."""
        self.core, self.core_radius = Vec2(), math.inf
        """A circle within its largest shape, in its own coordinates."""
        self.turns = True
        self.rate = 1.0
        """How fast its time runs beside the world's. Its speeds in the space are times this."""
        self._outline: Outline = []
        self._surfaces: object = None
        self._summary: object = None
        shapes.space.add(self.body)

    def pose(self) -> tuple[float, float, float]:
        """Returns its node's x, y and radians in the world."""
        node, outer = self.node, self.node.parent_to_world
        x, y = outer.apply(node.x, node.y)
        if not math.isfinite(x + y + node.angle):
            raise ValueError(f"{node!r} cannot be simulated at ({x}, {y}), angle {node.angle}.")
        return x, y, world_angle(outer, node.angle) if self.turns else 0.0

    def place(self) -> None:
        """Puts the body where its node is, and wakes what it leaves and what it meets."""
        x, y, angle = self.pose()
        self.wake_neighbours()
        self.body.angle = angle
        self.body.position = x, y
        self._shapes.space.reindex_shapes_for_body(self.body)
        self.wake_neighbours()

    def wake_neighbours(self) -> None:
        if self.role == "follower":
            for shape in self.shapes:
                self._shapes.wake_around(shape)
            for body in self.joints:
                if body.is_sleeping:
                    body.activate()

    def refresh(self, rates: dict[Pace, float]) -> bool:
        """Reads its node's components again, and returns whether anything had changed."""
        node = self.node
        found = node.find_component(BodySettings)
        settings = found if found and found.in_tree else None
        self.mover = node.find_component(CharacterBody)
        role: Role = "character" if self.mover else "follower"
        rate = rates.get(settings._pace, 1.0) if settings and settings._pace else 0.0
        if settings and settings.kind == "dynamic" and rate and not self.mover:
            role = "dynamic"
        self.colliders = [
            each
            for member in (_nodes_of(node) if settings or self.mover else (node,))
            for each in member.components
            if isinstance(each, Collider) and each.in_tree
        ]
        if settings and not (self.mover or settings.fixed_rotation):
            for each in self.colliders:
                if not each.turns:
                    each.turns = True
        self.turns = not self.mover and (bool(settings) or all(c.turns for c in self.colliders))
        outline, self._summary = self._read_outline(), self._summarise()
        values = settings and (rate, *_values(settings))
        surfaces = role, values, [_surface(each) for each, _ in outline]
        if settings is self.settings and surfaces == self._surfaces and self._fits(outline):
            return False
        self._clear()
        self.role, self.settings, self._outline, self._surfaces = role, settings, outline, surfaces
        self.rate = rate
        self._build()
        return True

    def may_have_changed(self) -> bool:
        """Returns whether its node has gained or lost a component, or a character its axes."""
        return self._summarise() != self._summary

    def remove(self) -> None:
        self._clear()
        self._shapes.space.remove(self.body)

    def _summarise(self) -> object:
        return len(self.node.components), self.mover and self.node.world_transform[2:]

    def _read_outline(self) -> Outline:
        x, y, angle = self.pose()
        to_body = Transform.of(x, y, math.degrees(angle)).inverse()
        colliders = [each for each in self.colliders if each.enabled]
        if self.mover:
            own = None
            with suppress(LookupError, ValueError):  # A mover that nothing blocks needs none.
                own = self.mover.collider
            colliders = [each for each in colliders if each.sensor or own in (each, None)]
        return [
            (each, piece.transformed(to_body))
            for each in colliders
            if each.node.world_transform.determinant
            for piece in each.world_pieces()
        ]

    def _fits(self, outline: Outline) -> bool:
        for (_, old), (_, new) in zip(self._outline, outline, strict=True):
            if len(old.points) != len(new.points) or abs(old.radius - new.radius) > _SAME:
                return False
            # A box that is upright for a moment starts from another corner.
            if any(min(math.dist(a, b) for b in old.points) > _SAME for a in new.points):
                return False
        return True

    def _clear(self) -> None:
        if self.role == "dynamic" and self.settings:
            self.settings._velocity = Vec2(*self.body.velocity) / self.rate
            self.settings._spin = math.degrees(self.body.angular_velocity) / self.rate
        for shape in self.shapes:
            self._shapes.remove(shape)
        self.shapes = []

    def _build(self) -> None:
        body, settings, is_character = self.body, self.settings, self.role == "character"
        made = []
        for collider, piece in self._outline:
            is_grown = is_character and not collider.sensor
            made.append(shape_of(piece._replace(radius=piece.radius + SKIN * is_grown)))
            made[-1].sensor = bool(collider.sensor)
        points = [(point, piece.radius) for _, piece in self._outline for point in piece.points]
        self.reach = max((math.hypot(*point) + radius for point, radius in points), default=0.0)
        set_type(body, pymunk.Body.STATIC if self.role == "follower" else pymunk.Body.DYNAMIC)
        body.center_of_gravity = 0, 0
        solid = [each for each in made if not each.sensor]
        if is_character:
            body.mass, body.moment = settings.mass if settings else CHARACTER_MASS, math.inf
        elif self.role == "dynamic" and settings:
            self._set_mass(solid, settings)
        self.place()
        for shape, (collider, piece) in zip(made, self._outline, strict=True):
            source = Source(collider, settings, piece.one_way, is_character)
            self._shapes.add(shape, body, source, collider.layer, self._serial)
        self.shapes, self.core_radius = made, math.inf
        self.wake_neighbours()
        if self.role == "dynamic" and solid:
            largest = max(solid, key=lambda each: each.area)
            self.core = Vec2(*largest.center_of_gravity)
            self.core_radius = -largest.point_query(body.local_to_world(self.core)).distance

    def _set_mass(self, shapes: list[pymunk.Shape], settings: BodySettings) -> None:
        body, mass = self.body, settings.mass
        centre, moment, area = Vec2(), mass * _BARE_RADIUS**2 / 2, sum(each.area for each in shapes)
        if area > 0:
            shares = [(each, each.area / area) for each in shapes]
            centre = sum((Vec2(*each.center_of_gravity) * share for each, share in shares), centre)
            moment = 0.0
            for each, share in shares:
                each.mass = mass * share
                moment += each.moment + each.mass * math.dist(each.center_of_gravity, centre) ** 2
                each.mass = 0  # Or Chipmunk would work out the body's mass again, from each shape.
        moment *= settings._moment_scale
        body.mass, body.moment = mass, math.inf if settings.fixed_rotation else moment
        body.center_of_gravity, body.velocity = centre, settings._velocity * self.rate
        spin = math.radians(settings._spin) * self.rate
        body.angular_velocity = 0.0 if settings.fixed_rotation else spin
        if settings.gravity_scale != 1 or settings.damping or self.rate != 1:
            weight = settings.gravity_scale * self.rate**2
            body.velocity_func = partial(_accelerate, weight, settings.damping, self.rate)
        else:
            body.velocity_func = pymunk.Body.update_velocity


def _values(settings: BodySettings) -> tuple[object, ...]:
    motion = settings.mass, settings.gravity_scale, settings.damping, settings.fixed_rotation
    is_heard = bool(settings._collided or settings._separated)
    return *motion, settings.kind, settings.friction, settings.bounce, settings.blocked_by, is_heard


def _surface(collider: Collider) -> tuple[object, ...]:
    return collider, collider.layer, collider.sensor, collider.one_way


def _accelerate(
    scale: float,
    drag: float,
    rate: float,
    body: pymunk.Body,
    gravity: pymunk.Vec2d,
    kept: float,
    dt: float,
) -> None:
    pymunk.Body.update_velocity(body, gravity * scale, (kept * math.exp(-drag * dt)) ** rate, dt)
