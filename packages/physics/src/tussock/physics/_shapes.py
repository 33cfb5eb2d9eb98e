"""Shapes, which makes pymunk's shapes from convex pieces and remembers their sources."""

from __future__ import annotations

import math
from dataclasses import dataclass

import pymunk

from tussock.scenegraph import Collider, Convex
from tussock.values import TussockError

from ._settings import FRICTION, BodySettings

WATCHED, ADJUSTED = 1, 2
"""The bits of a collision type: Python hears its contacts begin and end, or sees every step of
them. A contact between two shapes with neither costs no call."""
SKIN = 0.5
"""How far a character's shape is grown, so that it overlaps the floor that it only touches."""

_ALL = 0xFFFFFFFF
_SENSORS, _UNNAMED, _BOUNDS = 1, 2, 4
_MAX_NAMES = 30
_THINNEST = 0.05


@dataclass(slots=True)
class Source:
    """What a shape stands for."""

    collider: Collider | None
    """None for the terrain and the bounds."""
    body: BodySettings | None = None
    one_way: bool = False
    is_character: bool = False
    serial: int = 0
    """Its place in the order of adding. Chipmunk's own order depends on addresses."""

    @property
    def bounce(self) -> float:
        return self.body.bounce if self.body and not self.is_character else 0.0


def shape_of(piece: Convex) -> pymunk.Shape:
    points, radius, _ = piece
    if len(points) == 1:
        return pymunk.Circle(None, max(radius, _THINNEST), points[0])
    if len(points) == 2:
        return pymunk.Segment(None, points[0], points[1], max(radius, _THINNEST))
    return pymunk.Poly(None, points, radius=radius)


class Shapes:
    """Adds shapes to a space with their surfaces and filters, and removes them."""

    def __init__(self, space: pymunk.Space) -> None:
        self.space = space
        self.sources: dict[pymunk.Shape, Source] = {}
        self._bits = {"bounds": _BOUNDS}
        """A bit for each layer that some `blocked_by` names. All the others share one."""
        self._layers: dict[pymunk.Shape, str] = {}
        self._added = 0

    def add(
        self, shape: pymunk.Shape, body: pymunk.Body, source: Source, layer: str, group: int = 0
    ) -> None:
        settings = source.body
        self._added = source.serial = self._added + 1
        shape.body = body
        # Chipmunk multiplies the two surfaces' frictions.
        friction = 0.0 if source.is_character else settings.friction if settings else FRICTION
        shape.friction = math.sqrt(friction)
        if shape.sensor:
            shape.filter = pymunk.ShapeFilter(group, _SENSORS, _ALL)
        else:
            mask = self._mask(settings.blocked_by if settings else None)
            shape.filter = pymunk.ShapeFilter(group, self._bits.get(layer, _UNNAMED), mask)
            self._layers[shape] = layer
        is_heard = settings is not None and bool(settings._collided or settings._separated)
        is_watched = is_heard or shape.sensor or body.body_type != pymunk.Body.DYNAMIC
        is_adjusted = not shape.sensor and (source.one_way or source.is_character or source.bounce)
        is_adjusted = is_adjusted or (settings is not None and settings._is_anchored)
        shape.collision_type = WATCHED * bool(is_watched) | ADJUSTED * bool(is_adjusted)
        self.sources[shape] = source
        self.space.add(shape)

    def remove(self, shape: pymunk.Shape) -> None:
        self.space.remove(shape)
        shape.body = None
        del self.sources[shape]
        self._layers.pop(shape, None)

    def wake_around(self, shape: pymunk.Shape) -> None:
        for each in self.space.bb_query(shape.bb, pymunk.ShapeFilter()):
            if (body := each.body) and body.is_sleeping:
                body.activate()

    def _mask(self, names: tuple[str, ...] | None) -> int:
        if names is None:
            return _ALL & ~_BOUNDS
        for name in names:
            if name not in self._bits:
                self._name_layer(name)
        return sum({_SENSORS, *(self._bits[name] for name in names)})

    def _name_layer(self, name: str) -> None:
        if len(self._bits) == _MAX_NAMES:
            raise TussockError(
                f"The blocked_by of one PhysicsWorld's bodies can name {_MAX_NAMES} layers in "
                f"all, and {name!r} is one more."
            )
        bit = self._bits[name] = _BOUNDS << len(self._bits)
        for shape, layer in self._layers.items():
            if layer == name:
                shape.filter = shape.filter._replace(categories=bit)
