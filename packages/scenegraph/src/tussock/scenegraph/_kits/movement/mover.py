"""Mover, which moves its node and slides it along whatever blocks it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from sys import intern
from types import MappingProxyType
from typing import Any, TypedDict

from tussock.values import Signal, Vec2
from tussock.values.backend import new_tuple

from ..._tree.component import Component
from ..._tree.node import NotFoundError
from ..._tree.queries import UPRIGHT, parent_axes
from ..collision.collider import Collider, ColliderCarrier, body_collider
from ..collision.convex import Convex
from ..collision.shapes import Shape
from ..collision.world import CollisionWorld
from .axis_sweep import meets_curve, sweep_axes
from .collisions import Collision, collisions_of
from .nearby import Pose, Survey
from .readable import readable
from .space import MAX_LIP
from .stops import Axis, Blocker, Stops, axis_of
from .surroundings import space_of
from .world import Terrain, WorldBounds


class MoverOptions(TypedDict, total=False):
    """Mover's keyword arguments, for typing a subclass that passes them on."""

    blocked_by: str | Iterable[str]
    collider: Collider | None


class Mover(ColliderCarrier):
    """A component that moves its node, and slides it along whatever blocks it at any speed.

    A blocked mover needs a collider: its node's only one, or the one given. Something that it
    overlaps already does not hold it, so it can get out.
    """

    # Many attributes are read in each step, and a slot is the quickest kind.
    __slots__ = (
        "_always_casts", "_blocked_by", "_blocked_collider", "_blocking_world",
        "_carrying_collider", "_collider", "_crowd_key", "_heading_x", "_heading_y",
        "_held_signals", "_is_bound", "_layers", "_stops", "_surroundings", "_terrain",
        "_through_platforms", "_world_bounds", "awake_timer", "is_due", "node_ref",
    )  # fmt: skip

    _extra_pieces: tuple[tuple[Convex, Blocker], ...] = ()
    """What blocks only this mover: the tops of the ladders near it."""
    _earlier_poses: Mapping[Collider, Pose] = MappingProxyType({})

    def __init__(
        self, *, blocked_by: str | Iterable[str] = (), collider: Collider | None = None
    ) -> None:
        super().__init__()
        self.blocked: Signal[Blocker, Axis] = Signal()
        """Emits the blocker and the axis when something starts to stop it, or another side of it.
        """
        self.unblocked: Signal[Blocker] = Signal()
        """Emits a blocker once a move, or standing still, is no longer stopped by it."""
        self._collider = collider
        self._stops: Stops = {}
        self._heading_x = self._heading_y = 0.0
        """The direction of the last move that was asked for, at any length."""
        self._blocked_collider: Collider | None = None
        self._terrain: Terrain | None = None
        self._world_bounds: WorldBounds | None = None
        self._blocking_world: CollisionWorld | None = None
        self._carrying_collider: Collider | None = None
        """What is carrying or pushing it at this moment, and so cannot be in its way."""
        self._through_platforms = False
        self._always_casts = False
        """Whether it is a circle that has met a slant, and so is exact on square tiles too."""
        self.is_due = False
        self._surroundings: object = None
        """What it has in common with the movers that it could be moved with, or None."""
        self._crowd_key: object = None
        """The same, but None while it has something to see to in its own next update."""
        self._held_signals: list[tuple[Mover, Signal[*tuple[Any, ...]], Any]] | None = None
        """Where its signals wait while its system is moving it."""
        self.blocked_by = blocked_by
        """The names of what blocks it: "tiles", "bounds" and any collider layers."""

    @property
    def blocked_by(self) -> frozenset[str]:
        return self._blocked_by

    @blocked_by.setter
    def blocked_by(self, names: str | Iterable[str]) -> None:
        self._blocked_by = frozenset([names] if isinstance(names, str) else names)
        self._unbind()

    @property
    def collider(self) -> Collider:
        """The collider whose shape is blocked."""
        return self._collider or body_collider(self.node)

    @property
    def blockers(self) -> tuple[Blocker, ...]:
        """The blockers that stopped the last move."""
        return tuple(self._stops)

    @readable
    def collisions(self) -> tuple[Collision, ...]:
        """What the last move ran into or stood on, each with its point, normal and speed."""
        return collisions_of(self, self._attempt())

    @property
    def heading(self) -> Vec2:
        """The way that it is trying to go, with no axis beyond 1. Zero at rest."""
        dx, dy = self._heading_x, self._heading_y
        longest = abs(dx) if abs(dx) > abs(dy) else abs(dy)
        return new_tuple(Vec2, (dx / longest, dy / longest) if longest else (0.0, 0.0))

    def on_attach(self) -> None:
        super().on_attach()
        self._bind()

    def move(self, dx: float, dy: float) -> Vec2:
        """Moves by as much of (dx, dy) as there is room for, and returns how far."""
        if not self.has_node:
            raise RuntimeError(f"This {type(self).__name__} is on no node, so it cannot move.")
        self._heading_x, self._heading_y, self._crowd_key = dx, dy, None
        stops: Stops = {}
        dx, dy = self._slide(dx, dy, stops)
        self._shift(dx, dy)
        if stops or self._stops:
            self._report(stops)
        return new_tuple(Vec2, (dx, dy))

    def on_detach(self) -> None:
        super().on_detach()
        self._stops = {}
        self._unbind()
        self._blocked_collider = self._terrain = self._world_bounds = self._blocking_world = None

    def _attempt(self) -> tuple[float, float]:
        """Returns the velocity of its last move, before anything stopped it."""
        return self._heading_x, self._heading_y

    def _bind(self) -> None:
        node, names = self.node, self._blocked_by
        self._layers = names - {"tiles", "bounds"}
        self._blocked_collider = self.collider if names else None
        self._terrain = node.system(Terrain) if "tiles" in names else None
        self._world_bounds = node.system(WorldBounds) if "bounds" in names else None
        self._blocking_world = node.find_system(CollisionWorld) if self._layers else None
        if self._blocking_world:
            self._blocking_world.check_layers(self._layers)
        elif self._layers:
            raise NotFoundError(
                f"{node!r} is blocked by {min(self._layers)!r}, which is not 'tiles' or 'bounds' "
                "and so is a collider layer, but it finds no CollisionWorld. Add one to its scene."
            )
        if self._world_bounds:
            check_one_edge_rule(self)
        # Only a running tree says when a system comes or goes.
        self._is_bound = self.in_tree or not names
        if self.in_tree and not self._layers:
            # An interned string is the quickest key to group by.
            self._surroundings = intern(
                f"{id(node.parent)} {id(self._terrain)} {id(self._world_bounds)}"
            )

    def _unbind(self) -> None:
        self._is_bound, self._surroundings, self._crowd_key = False, None, None

    @property
    def _handles_edges(self) -> bool:
        return "bounds" in self._blocked_by

    def on_systems_changed(self) -> None:
        self._unbind()

    def _shape(self) -> Shape | None:
        """Returns its collider's shape, or None if nothing can block it."""
        body = self._blocked_collider
        if not self._is_bound or (body and body.node_ref() is None):
            self._bind()
            body = self._blocked_collider
        return body.world_shape() if body and body.enabled else None

    def _slide(
        self, dx: float, dy: float, stops: Stops, axes: tuple[int, int] = (0, 1)
    ) -> tuple[float, float]:
        """Returns how far it could move, in its parent's coordinates, without moving."""
        if not math.isfinite(dx + dy):
            raise ValueError(f"{self.node!r} cannot move by ({dx}, {dy}).")
        if not ((dx or dy) and self._blocked_by) or (shape := self._shape()) is None:
            return dx, dy
        outer = parent_axes(self.node_ref())
        if outer is UPRIGHT:
            return self._sweep(shape, dx, dy, stops, axes)
        if not outer.determinant:
            return dx, dy
        moved = self._sweep(shape, *outer.apply(dx, dy), stops, axes)
        return outer.inverse().apply(*moved) if stops else (dx, dy)

    def _sweep(
        self, shape: Shape, dx: float, dy: float, stops: Stops, axes: tuple[int, int]
    ) -> tuple[float, float]:
        left, top, right, bottom, _ = shape
        west, east = (left, right + dx) if dx > 0.0 else (left + dx, right)
        north, south = (top, bottom + dy) if dy > 0.0 else (top + dy, bottom)
        others: Iterable[tuple[Collider, Shape]] = ()
        survey = None
        if self._blocking_world:
            # A circle is likely to slide, so for a short move one search serves for that too.
            if abs(dx) + abs(dy) < 2 * shape[4]:
                survey = Survey(shape, abs(dx) + abs(dy) + 2 * MAX_LIP, self._blockers_in)
            area = west, north, east, south, 0.0
            others = survey.blockers_in(area) if survey else self._blockers_in(area)
        ground = self._terrain and self._terrain.ground_in(west, north, east, south)
        if not (others or ground):
            if not self._world_bounds:
                return dx, dy
            x, y, width, height = self._world_bounds.bounds
            if x <= west and east <= x + width and y <= north and south <= y + height:
                return dx, dy
        body, terrain = self._blocked_collider, self._terrain
        is_simple = body and body.is_simple and not self._always_casts
        for each, fixed in others:
            is_simple = is_simple and each.is_simple and not meets_curve(shape, fixed, dx, dy)
        if is_simple and ground and terrain and terrain.has_shapes:
            is_simple = not (shape[4] or terrain.has_shapes_in(west, north, east, south))
        if is_simple:
            return sweep_axes(self, shape, dx, dy, ground, others, stops, axes)
        space = space_of(self, shape, survey=survey)
        space.slide(dx, dy, stops)
        return space.x, space.y

    def _blockers_in(self, area: Shape) -> list[tuple[Collider, Shape]]:
        if not self._blocking_world:
            return []
        return self._blocking_world.shapes_near(area, self._layers, self.node_ref())

    def _shift(self, dx: float, dy: float) -> None:
        if dx or dy:
            node = self.node_ref()
            node.x += dx
            node.y += dy
            self.awake_timer.requested = True
            if self.moved_colliders:
                if (outer := parent_axes(node)) is not UPRIGHT:
                    dx, dy = outer.apply(dx, dy)
                self._report_move(dx, dy)

    def _report_move(self, dx: float, dy: float) -> None:
        for collider in self.moved_colliders.values():
            collider.report_move(abs(dx) + abs(dy))

    def _report(self, stops: Stops) -> None:
        before, self._stops = self._stops, stops
        if before != stops:
            for blocker, sides in stops.items():
                if new := sides & ~before.get(blocker, 0):
                    self._emit(self.blocked, blocker, axis_of(new))
            for blocker in before:
                if blocker not in stops:
                    self._emit(self.unblocked, blocker)

    def _emit(self, signal: Signal[*tuple[Any, ...]], *payload: object) -> None:
        if self._held_signals is None:
            signal.emit(*payload)
        elif signal.listener_count:
            self._held_signals.append((self, signal, payload))


def check_one_edge_rule(component: Component) -> None:
    """Refuses a node with more than one of ScreenWrap, DespawnOffscreen and blocking by bounds."""
    node = component.node
    handlers = [each for each in node.components if getattr(each, "_handles_edges", False)]
    rules = [type(each).__name__ for each in handlers]
    if len(rules) > 1:
        raise ValueError(
            f"{node!r} has both {rules[0]} and {rules[1]} for the world's edge. Keep one."
        )
