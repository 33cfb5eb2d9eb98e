"""Contact, and the bookkeeping that turns pymunk's contacts into signals."""

from __future__ import annotations

from collections import deque
from typing import Any, NamedTuple

import pymunk

from tussock.scenegraph import Collider, CollisionWorld
from tussock.values import Signal, Vec2

from ._rules import Rules
from ._settings import BodySettings
from ._shapes import ADJUSTED, WATCHED, Shapes, Source

STEP = 1 / 60
"""The longest step of the simulation, and the time over which a blow's force is measured."""
_SAME_SIDE = 0.9


class Contact(NamedTuple):
    """A place at which a body touches something."""

    collider: Collider | None
    """The other collider, or None for the terrain or the bounds."""
    point: Vec2
    """Where they touch, in the world."""
    normal: Vec2
    """The unit vector out of the other's surface."""
    force: float
    """How hard they press. A body at rest presses with its mass times gravity."""

    @property
    def impulse(self) -> float:
        """The mass times the change of speed that this force makes in 1/60 s, as in one blow."""
        return self.force * STEP


def contacts_of(
    body: pymunk.Body, sources: dict[pymunk.Shape, Source], dt: float
) -> dict[tuple[int, int], Contact]:
    """Returns a body's contacts in a step of `dt`, by the serials of the two shapes."""
    found = {}

    def note(arbiter: pymunk.Arbiter) -> None:
        (own, other), touch = arbiter.shapes, arbiter.contact_point_set
        point = sum((Vec2(*each.point_b) for each in touch.points), Vec2()) / len(touch.points)
        force = abs(arbiter.total_impulse.dot(touch.normal)) / dt
        contact = Contact(sources[other].collider, point, Vec2() - Vec2(*touch.normal), force)
        found[sources[own].serial, sources[other].serial] = contact

    body.each_arbiter(note)
    return dict(sorted(found.items()))


class _Change(NamedTuple):
    serials: tuple[int, int]
    own: Source
    other: Source
    body: Any
    is_sensor: bool


class Contacts:
    """Hears contacts begin and end, and emits their signals once the step is over."""

    def __init__(self, shapes: Shapes) -> None:
        self._sources, self.rules = shapes.sources, Rules(shapes.sources)
        self._begun: dict[tuple[int, int], _Change] = {}
        """The contacts that have begun and are not yet solid, as within a one-way platform."""
        self._ended: dict[tuple[int, int], _Change] = {}
        self._touching: dict[BodySettings, dict[tuple[int, int], Contact]] = {}
        self._sensed: dict[tuple[Collider, Collider], int] = {}
        self._due: deque[tuple[Signal[Any], object]] = deque()
        for kind in (WATCHED, WATCHED | ADJUSTED):
            shapes.space.on_collision(kind, begin=self._begin, separate=self._end)
        for kind in (ADJUSTED, WATCHED | ADJUSTED):
            shapes.space.on_collision(kind, pre_solve=self.rules.pre_solve)

    def after_step(self) -> None:
        """Works out the signals. Beginnings come first, so that crossing a seam emits nothing."""
        self.rules.after_step()
        found: dict[pymunk.Body, dict[tuple[int, int], Contact]] = {}
        for serials, change in sorted(self._begun.items()):
            if change.is_sensor:
                self._sense(change, 1)
            else:
                if change.body not in found:
                    found[change.body] = contacts_of(change.body, self._sources, STEP)
                if serials not in found[change.body]:
                    continue
                self._touch(change, found[change.body][serials])
            del self._begun[serials]
        ended, self._ended = self._ended, {}
        for _, change in sorted(ended.items()):
            if change.is_sensor:
                self._sense(change, -1)
            else:
                self._part(change)

    def emit(self) -> None:
        """Emits the signals that are due. If a listener raises, the rest wait for the next call."""
        while self._due:
            signal, payload = self._due.popleft()
            signal.emit(payload)

    def _begin(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: object) -> None:
        own, other = arbiter.shapes
        if not (own.sensor or other.sensor):
            self.rules.begin(arbiter, space)
        if change := self._change(own, other):
            self._begun[change.serials] = change

    def _end(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: object) -> None:
        # When a shape is removed, the two come in either order.
        for own, other in (shapes := arbiter.shapes, shapes[::-1]):
            self.rules.end(own, other)
            if change := self._change(own, other):
                self._begun.pop(change.serials, None)
                self._ended[change.serials] = change

    def _change(self, shape: pymunk.Shape, other: pymunk.Shape) -> _Change | None:
        own, theirs = self._sources.get(shape), self._sources.get(other)
        if own is None or theirs is None:
            return None
        if shape.sensor:
            is_wanted = theirs.collider is not None and (
                not other.sensor or own.serial < theirs.serial
            )
        else:
            body = own.body
            is_wanted = not other.sensor and bool(body and (body._collided or body._separated))
        serials = own.serial, theirs.serial
        return _Change(serials, own, theirs, shape.body, shape.sensor) if is_wanted else None

    def _touch(self, change: _Change, contact: Contact) -> None:
        assert change.own.body is not None
        touching = self._touching.setdefault(change.own.body, {})
        is_known = any(
            each.collider is contact.collider and each.normal.dot(contact.normal) > _SAME_SIDE
            for each in touching.values()
        )
        touching[change.serials] = contact
        if not is_known and (signal := change.own.body._collided):
            self._due.append((signal, contact))

    def _part(self, change: _Change) -> None:
        body = change.own.body
        if body and (contact := self._touching.get(body, {}).pop(change.serials, None)):
            others = [each.collider for each in self._touching[body].values()]
            if not others:
                del self._touching[body]
            if contact.collider not in others and body._separated and body.in_tree:
                self._due.append((body._separated, contact.collider))

    def _sense(self, change: _Change, by: int) -> None:
        """Emits the colliders' own signals, unless a CollisionWorld does that."""
        sensor, other = change.own.collider, change.other.collider
        assert sensor is not None
        assert other is not None
        key = (other, sensor) if (other, sensor) in self._sensed else (sensor, other)
        before = self._sensed.pop(key, 0)
        if not before and (by < 0 or sensor.node.find_system(CollisionWorld) is not None):
            return
        if before + by:
            self._sensed[key] = before + by
        if not (before and before + by):
            for own, theirs in (key, key[::-1]):
                self._due.append((own.hit if by > 0 else own.separated, theirs))
