"""Mover: moves its node, sliding along whatever blocks it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias, TypedDict

from tussock.values import Rect, Signal, Vec2

from .._collision.colliders import Collider
from .._collision.shapes import Shape, room
from .._collision.world import CollisionWorld
from .._tree.component import Component
from .._tree.node import Node2D
from .world import Terrain, World

Axis: TypeAlias = Literal["x", "y", "both"]

# A long diagonal is cut into steps no larger than the mover, so that it cannot go round what lies
# on the line. Each step is swept whole, so more steps than this would still cross no wall.
_MOST_STEPS = 256


class Blocker(NamedTuple):
    """What stopped a mover. `tiles` and `bounds` have no collider."""

    layer: str
    collider: Collider | None = None

    @property
    def node(self) -> Node2D | None:
        """The collider's node, unless that has gone."""
        owner = self.collider._component_node if self.collider else None
        return owner() if owner else None


_TILES, _BOUNDS = Blocker("tiles"), Blocker("bounds")

Stops: TypeAlias = dict[Blocker, Axis]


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
    _edges: World | None = None
    _others: CollisionWorld | None = None

    def __init__(
        self, *, blocked_by: str | Iterable[str] = (), collider: Collider | None = None
    ) -> None:
        self.blocked: Signal[Blocker, Axis] = Signal()
        """Emits once when something starts to stop it."""
        self.unblocked: Signal[Blocker] = Signal()
        """Emits once when a move is no longer stopped by it. Standing still counts."""
        self._collider = collider
        self._stops: Stops = {}
        self._heading = Vec2()
        self._through_platforms = False
        self.blocked_by = blocked_by

    @property
    def blocked_by(self) -> frozenset[str]:
        return self._blocked_by

    @blocked_by.setter
    def blocked_by(self, names: str | Iterable[str]) -> None:
        self._blocked_by = frozenset([names] if isinstance(names, str) else names)
        self._bound_at: bytes | None = None

    @property
    def collider(self) -> Collider:
        """The shape that is blocked."""
        return self._collider or self.node.component(Collider)  # type: ignore[type-abstract]

    @property
    def blockers(self) -> tuple[Blocker, ...]:
        """What stopped the last move."""
        return tuple(self._stops)

    @property
    def heading(self) -> Vec2:
        """The way that it is trying to go, with no axis beyond 1. Zero at rest."""
        return self._heading

    def on_attach(self) -> None:
        self._bind()

    def on_detach(self) -> None:
        self._stops, self._bound_at = {}, None
        self._body = self._terrain = self._edges = self._others = None

    def move(self, dx: float, dy: float) -> Vec2:
        """Moves by as much of this as there is room for, x first, and returns how far that was."""
        longest = max(abs(dx), abs(dy))
        self._heading = Vec2(dx / longest, dy / longest) if longest else Vec2()
        stops: Stops = {}
        dx, dy = self._slide(dx, dy, stops)
        self._shift(dx, dy)
        self._report(stops)
        return Vec2(dx, dy)

    def _bind(self) -> None:
        node, names = self.node, self._blocked_by
        self._layers = names - {"tiles", "bounds"}
        self._body = self.collider if names else None
        self._terrain = node.system(Terrain) if "tiles" in names else None
        self._edges = node.system(World) if "bounds" in names else None
        self._others = node.system(CollisionWorld) if self._layers else None
        if self._edges:
            check_one_edge_rule(self)
        self._bound_at = node._node_key

    def _component_rules_edges(self) -> bool:
        return "bounds" in self._blocked_by

    def _component_systems_changed(self) -> None:
        self._bound_at = None

    def _slide(self, dx: float, dy: float, stops: Stops) -> tuple[float, float]:
        """How far it could move, in its parent's coordinates. It stays where it is."""
        node = self.node
        if self._bound_at is not node._node_key:
            self._bind()
        if not math.isfinite(dx + dy):
            raise ValueError(f"{node!r} cannot move by ({dx}, {dy}).")
        if self._body is None or not self._body.enabled or not (dx or dy):
            return dx, dy
        if not any(each.angle or each._node_scale != (1, 1) for each in node._node_frames()):
            return self._sweep(self._body._shape(), dx, dy, stops)
        outer = node._node_outer_transform()._replace(x=0.0, y=0.0)
        if not outer.determinant:
            return dx, dy
        moved = self._sweep(self._body._shape(), *outer.apply(dx, dy), stops)
        return outer.inverse().apply(*moved) if stops else (dx, dy)

    def _sweep(self, shape: Shape, dx: float, dy: float, stops: Stops) -> tuple[float, float]:
        left, top, right, bottom, radius = shape
        others: list[tuple[Collider, Shape]] = []
        if self._others:
            area = (left + min(dx, 0), top + min(dy, 0), right + max(dx, 0), bottom + max(dy, 0), 0)
            others += self._others._around(area, self._layers, self.node)
        size = min(right - left, bottom - top)
        shorter = min(abs(dx), abs(dy))
        steps = math.ceil(min(shorter / size, _MOST_STEPS)) if shorter > size > 0 else 1
        x = y = 0.0
        for _ in range(steps):
            before = x, y
            for axis, step in enumerate((dx / steps, dy / steps)):
                if step:
                    here = (left + x, top + y, right + x, bottom + y, radius)
                    step = self._clearance(here, axis, step, others, stops)
                    x, y = (x, y + step) if axis else (x + step, y)
            if (x, y) == before:
                break
        return (x, y) if stops else (dx, dy)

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
                free, blocker = allowed, _TILES
        if self._edges:
            bounds = self._edges.bounds
            low = bounds[axis]
            allowed = low + bounds[axis + 2] - shape[axis + 2] if forward else shape[axis] - low
            if allowed < free:
                free, blocker = max(allowed, 0.0), _BOUNDS
        for collider, fixed in others:
            if collider.one_way and (self._through_platforms or not (axis and forward)):
                continue
            if (allowed := room(shape, fixed, axis, forward)) < free:
                free, blocker = allowed, Blocker(collider.layer, collider)
        if blocker:
            name: Axis = "y" if axis else "x"
            stops[blocker] = name if stops.get(blocker, name) == name else "both"
        return math.copysign(free, step)

    def _shift(self, dx: float, dy: float) -> None:
        if not (dx or dy):
            return
        node = self.node
        node.x += dx
        node.y += dy
        for each in node.walk() if node._node_children else (node,):
            for component in each.components:
                if isinstance(component, Collider):
                    component._moved(max(abs(dx), abs(dy)))

    def _report(self, stops: Stops) -> None:
        before, self._stops = self._stops, stops
        if before.keys() != stops.keys():
            for blocker, axis in stops.items():
                if blocker not in before:
                    self.blocked.emit(blocker, axis)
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
