"""Mover: moves its node, sliding along whatever blocks it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TypedDict

from tussock.values import Rect, Signal, Vec2

from .._collision.colliders import Collider
from .._collision.shapes import SLACK, Shape, room
from .._collision.world import CollisionWorld
from .._tree.component import Component
from .._tree.lookup import NotFoundError
from .stops import BOUNDS, TILES, Axis, Blocker, Stops, axis_of, side
from .world import Terrain, WorldBounds

# A long diagonal is cut into steps no larger than the mover, so that it cannot go round what lies
# on the line. Each step is swept whole, so more steps than this would still cross no wall.
_MOST_STEPS = 256


class MoverOptions(TypedDict, total=False):
    """Mover's keyword arguments, for typing a subclass that passes them on."""

    blocked_by: str | Iterable[str]
    collider: Collider | None


class Mover(Component):
    """`blocked_by` names `tiles`, `bounds` and any collider layers. No speed gets through them.

    A blocked mover needs a collider: its node's only one, or the one given. Something that it
    overlaps already does not hold it, so it can get out.
    """

    _body: Collider | None = None
    _terrain: Terrain | None = None
    _edges: WorldBounds | None = None
    _others: CollisionWorld | None = None
    _rider_of: Collider | None = None
    """What is carrying or pushing it at this moment, and so cannot be in its way."""

    def __init__(
        self, *, blocked_by: str | Iterable[str] = (), collider: Collider | None = None
    ) -> None:
        self.blocked: Signal[Blocker, Axis] = Signal()
        """Emits once when something starts to stop it, or to stop another of its sides."""
        self.unblocked: Signal[Blocker] = Signal()
        """Emits once when a move is no longer stopped by it. Standing still counts."""
        self._collider = collider
        self._stops: Stops = {}
        self._heading: tuple[float, float] = (0.0, 0.0)
        self._through_platforms = False
        self.blocked_by = blocked_by

    @property
    def blocked_by(self) -> frozenset[str]:
        return self._blocked_by

    @blocked_by.setter
    def blocked_by(self, names: str | Iterable[str]) -> None:
        self._blocked_by = frozenset([names] if isinstance(names, str) else names)
        self._bound = False

    @property
    def collider(self) -> Collider:
        """The shape that is blocked."""
        return self._collider or self.node.component(Collider)

    @property
    def blockers(self) -> tuple[Blocker, ...]:
        """What stopped the last move."""
        return tuple(self._stops)

    @property
    def heading(self) -> Vec2:
        """The way that it is trying to go, with no axis beyond 1. Zero at rest."""
        return Vec2(*self._heading)

    def on_attach(self) -> None:
        self._bind()

    def move(self, dx: float, dy: float) -> Vec2:
        """Moves by as much of this as there is room for, x first, and returns how far that was."""
        longest = max(abs(dx), abs(dy))
        self._heading = (dx / longest, dy / longest) if longest else (0.0, 0.0)
        stops: Stops = {}
        dx, dy = self._slide(dx, dy, stops)
        self._shift(dx, dy)
        self._report(stops)
        return Vec2(dx, dy)

    def _component_left(self) -> None:
        self._stops, self._bound = {}, False
        self._body = self._terrain = self._edges = self._others = None

    def _bind(self) -> None:
        node, names = self.node, self._blocked_by
        self._layers = names - {"tiles", "bounds"}
        self._body = self.collider if names else None
        self._terrain = node.system(Terrain) if "tiles" in names else None
        self._edges = node.system(WorldBounds) if "bounds" in names else None
        self._others = node.find_system(CollisionWorld) if self._layers else None
        if self._others:
            self._others._check_layers(self._layers)
        elif self._layers:
            raise NotFoundError(
                f"{node!r} is blocked by {min(self._layers)!r}, which is not 'tiles' or 'bounds' "
                "and so is a collider layer, but it finds no CollisionWorld. Add one to its scene."
            )
        if self._edges:
            check_one_edge_rule(self)
        # Only a running tree says when a system comes or goes.
        self._bound = self._component_attached or not names

    def _component_rules_edges(self) -> bool:
        return "bounds" in self._blocked_by

    def _component_systems_changed(self) -> None:
        self._bound = False

    def _shape(self) -> Shape | None:
        """Its collider's, unless nothing can block it."""
        if not self._bound or (self._body and self._body._component_node is None):
            self._bind()
        return self._body._shape() if self._body and self._body.enabled else None

    def _slide(
        self, dx: float, dy: float, stops: Stops, axes: tuple[int, int] = (0, 1)
    ) -> tuple[float, float]:
        """How far it could move, in its parent's coordinates. It stays where it is."""
        if not math.isfinite(dx + dy):
            raise ValueError(f"{self.node!r} cannot move by ({dx}, {dy}).")
        if not (dx or dy) or (shape := self._shape()) is None:
            return dx, dy
        node = self.node
        link = node._node_parent
        while link is not None and (above := link()) is not None:
            if above.angle or above._node_scale != (1.0, 1.0):
                break
            link = above._node_parent
        else:
            return self._sweep(shape, dx, dy, stops, axes)
        outer = node._node_outer_axes()
        if not outer.determinant:
            return dx, dy
        moved = self._sweep(shape, *outer.apply(dx, dy), stops, axes)
        return outer.inverse().apply(*moved) if stops else (dx, dy)

    def _sweep(
        self, shape: Shape, dx: float, dy: float, stops: Stops, axes: tuple[int, int]
    ) -> tuple[float, float]:
        left, top, right, bottom, radius = shape
        others: list[tuple[Collider, Shape]] = []
        if self._others:
            west, east = (left, right + dx) if dx > 0 else (left + dx, right)
            north, south = (top, bottom + dy) if dy > 0 else (top + dy, bottom)
            others = self._blockers_in((west, north, east, south, 0))
        if not (others or self._terrain):
            if not self._edges:
                return dx, dy
            west, north, width, height = self._edges.bounds
            clear = west - left <= dx <= west + width - right
            if clear and north - top <= dy <= north + height - bottom:
                return dx, dy
        size = min(right - left, bottom - top)
        shorter = min(abs(dx), abs(dy))
        steps = math.ceil(min(shorter / size, _MOST_STEPS)) if shorter > size > 0 else 1
        x = y = 0.0
        for _ in range(steps):
            before = x, y
            for axis in axes:
                if step := (dy if axis else dx) / steps:
                    here = (left + x, top + y, right + x, bottom + y, radius)
                    step = self._clearance(here, axis, step, others, stops)
                    x, y = (x, y + step) if axis else (x + step, y)
            if (x, y) == before:
                break
        return (x, y) if stops else (dx, dy)

    def _blockers_in(self, area: Shape) -> list[tuple[Collider, Shape]]:
        return self._others._around(area, self._layers, self.node) if self._others else []

    def _clearance(
        self,
        shape: Shape,
        axis: int,
        step: float,
        others: list[tuple[Collider, Shape]],
        stops: Stops,
    ) -> float:
        """As much of a step along one axis as there is room for. The tightest blocker stops it."""
        forward, free, blocker = step > 0, abs(step), None
        if self._terrain:
            box = Rect(shape[0], shape[1], shape[2] - shape[0], shape[3] - shape[1])
            if axis:
                allowed = abs(self._terrain.sweep_y(box, step, not self._through_platforms))
            else:
                allowed = abs(self._terrain.sweep_x(box, step))
            if allowed < free:
                free, blocker = allowed, TILES
        if self._edges:
            bounds = self._edges.bounds
            low = bounds[axis]
            allowed = low + bounds[axis + 2] - shape[axis + 2] if forward else shape[axis] - low
            if allowed < free - SLACK / 2:
                free, blocker = max(allowed, 0.0), BOUNDS
        for collider, fixed in others:
            if collider.one_way and (self._through_platforms or not (axis and forward)):
                continue
            if (allowed := room(shape, fixed, axis, forward)) < free and (
                collider is not self._rider_of
            ):
                free, blocker = allowed, Blocker(collider.layer, collider)
        if blocker:
            stops[blocker] = stops.get(blocker, 0) | side(axis, forward)
        return math.copysign(free, step)

    def _shift(self, dx: float, dy: float) -> None:
        if not (dx or dy):
            return
        node = self.node
        if tree := node._node_tree:
            tree.restless = True
        node.x += dx
        node.y += dy
        distance = abs(dx) + abs(dy)
        link = node._node_parent
        while link is not None and (above := link()) is not None:
            if above._node_scale != (1.0, 1.0):
                distance *= max(1.0, *map(abs, above._node_scale))
            link = above._node_parent
        for each in node.walk() if node._node_children else (node,):
            for component in each._node_components.values() if each._node_components else ():
                if isinstance(component, Collider):
                    component._moved(distance)

    def _report(self, stops: Stops) -> None:
        before, self._stops = self._stops, stops
        if before != stops:
            for blocker, sides in stops.items():
                if new := sides & ~before.get(blocker, 0):
                    self.blocked.emit(blocker, axis_of(new))
            for blocker in before:
                if blocker not in stops:
                    self.unblocked.emit(blocker)


def check_one_edge_rule(component: Component) -> None:
    """Wrapping, despawning and being blocked each settle what happens at the world's edge."""
    node = component.node
    rules = [type(each).__name__ for each in node.components if each._component_rules_edges()]
    if len(rules) > 1:
        raise ValueError(
            f"{node!r} has both {rules[0]} and {rules[1]} for the world's edge. Keep one."
        )
