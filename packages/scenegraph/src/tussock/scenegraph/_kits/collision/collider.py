"""Collider, the base of the shapes by which nodes touch and block one another."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from functools import cached_property
from typing import TypeAlias
from weakref import ref

from tussock.values import Rect, Signal, Vec2

from ..._gizmos import GizmoRole, Gizmos
from ..._tree.component import Component
from ..._tree.node import Node2D, world_placement
from ..._tree.queries import in_covered_scene
from ..._tree.sprite import Sprite
from .shapes import Shape, overlap

Layers: TypeAlias = str | Collection[str] | None
"""The name of a collider layer, or several, or None for all."""


class ColliderRegistry(Component):
    """The part of a CollisionWorld that its colliders know."""

    _note_move: Callable[[Collider, float], None]

    def check_layers(self, layer: Layers) -> None:
        raise NotImplementedError

    def _add(self, collider: Collider) -> None:
        raise NotImplementedError

    def _remove(self, collider: Collider) -> None:
        raise NotImplementedError


class Collider(Component):
    """The base of the collision shapes, which move and scale with their node and never turn.

    It joins the nearest CollisionWorld, and with none it is only a shape.
    """

    _world: ref[ColliderRegistry] | None = None
    _last_node: ref[Node2D] | None = None
    _is_on_sprite = False
    _serial = 0
    """Its number in its world, which is new each time that it joins."""

    def __init__(self, layer: str, offset: tuple[float, float], one_way: bool) -> None:
        self.layer = layer
        self.offset = Vec2(*offset)
        """How far the shape is moved, in the node's own units."""
        self.one_way = one_way
        """Whether it blocks only the movers that come down on it."""
        self.enabled = True
        """Whether it takes part in contacts, queries and blocking."""
        self._touching: dict[int, Collider] = {}

    @property
    def layer(self) -> str:
        """The name by which pairs, queries and `blocked_by` choose it."""
        return self._layer

    @layer.setter
    def layer(self, layer: str) -> None:
        if not isinstance(layer, str) or layer in ("tiles", "bounds"):
            raise ValueError(f"A collider's layer is a name but tiles or bounds, not {layer!r}.")
        if (world := self._current_world()) is not None:
            world.check_layers(layer)
            world._note_move(self, math.inf)
        self._layer = layer

    @property
    def node(self) -> Node2D:
        """The node that it is on, or was last on, for those who hear of it after its removal."""
        link = self._last_node
        return node if link and (node := link()) is not None else super().node

    @cached_property
    def hit(self) -> Signal[Collider]:
        """Emits the other collider once, in the tick in which the two begin to overlap."""
        return Signal()

    @cached_property
    def separated(self) -> Signal[Collider]:
        """Emits the other collider once, when they part or it is removed."""
        return Signal()

    @property
    def contacts(self) -> tuple[Collider, ...]:
        """The colliders that have hit it and not yet separated, oldest first."""
        return tuple(self._touching.values())

    @property
    def bounds(self) -> Rect:
        """The rectangle in the world around the shape, as it is now."""
        left, top, right, bottom, _ = self.world_shape()
        return Rect(left, top, right - left, bottom - top)

    @property
    def is_collidable(self) -> bool:
        """Whether queries find it: it is enabled, in a world, and not queued or covered."""
        return self._takes_part(None)

    def overlaps(self, other: Collider) -> bool:
        """Returns whether the two share some area now. Touching is not enough."""
        return overlap(self.world_shape(), other.world_shape())

    def world_shape(self) -> Shape:
        """Returns its left, top, right and bottom in the world, and its radius, or 0 for a box."""
        link = self._last_node
        if link is None or (node := link()) is None:
            node = self.node
        left, top, right, bottom, radius = self._local_shape(node)
        x, y, across, down = world_placement(node)
        offset = self.offset
        x, y = x + offset[0] * across, y + offset[1] * down
        if across != 1.0 or down != 1.0:
            if radius:
                across = down = max(abs(across), abs(down))
            left, right = sorted((left * across, right * across))
            top, bottom = sorted((top * down, bottom * down))
            radius *= across
        return x + left, y + top, x + right, y + bottom, radius

    def report_move(self, distance: float) -> None:
        """Tells its world that it has moved up to this far, so that queries find it at once."""
        if self._world and (world := self._world()) is not None:
            world._note_move(self, distance)

    def on_node_set(self) -> None:
        node = super().node
        self._last_node, self._is_on_sprite = ref(node), isinstance(node, Sprite)

    def on_attach(self) -> None:
        world = self.node.find_system(ColliderRegistry)
        self._join(world)
        if world is not None:
            world.check_layers(self._layer)

    def on_detach(self) -> None:
        self._join(None)

    def on_systems_changed(self) -> None:
        self._join(self.node.find_system(ColliderRegistry))

    def on_teleported(self) -> None:
        self.report_move(math.inf)

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Draws it on the `colliders` channel: solid, or as a trigger while it has contacts."""
        if not (gizmos.on("colliders") and self.enabled):
            return
        to_world = self.node.world_transform
        if not to_world.determinant:
            return
        role: GizmoRole = "trigger" if self._touching else "solid"
        to_local, box, radius = to_world.inverse(), self.bounds, self.world_shape()[4]
        if radius:
            radius /= math.sqrt(abs(to_world.determinant))
            gizmos.circle("colliders", role, *to_local.apply(*box.center), radius)
        elif to_world.uy == to_world.vx == 0:
            gizmos.rect("colliders", role, *to_local.bounds(box))
        else:
            # The box stays upright, so to its turned node it is four slanting lines.
            xs, ys = (box.x, box.right, box.right, box.x), (box.y, box.y, box.bottom, box.bottom)
            corners = list(map(to_local.apply, xs, ys))
            for at, corner in enumerate(corners):
                gizmos.line("colliders", role, *corners[at - 1], *corner)

    def _local_shape(self, node: Node2D) -> Shape:
        """Returns the shape in the node's own coordinates, before the offset."""
        raise NotImplementedError("Use a BoxCollider, a CircleCollider or a FeetCollider.")

    def _current_world(self) -> ColliderRegistry | None:
        return self._world() if self._world else None

    def _join(self, world: ColliderRegistry | None) -> None:
        current = self._current_world()
        if world is not current:
            if current is not None:
                current._remove(self)
            if world is not None:
                world._add(self)

    def _takes_part(self, ignore: Node2D | None) -> bool:
        """Whether it is collidable and not below `ignore`. A queued node touches nothing new."""
        own = self._last_node() if self._last_node else None
        if own is None or not (self.enabled and self._world):
            return False
        node: Node2D | None = own
        while node is not None:
            if node is ignore or node.is_queued:
                return False
            node = node.parent
        if own.gets_updates:
            return True
        # A covered scene is left out only of a world above it, which runs on.
        world = self._world()
        runs_on = world is not None and world.in_tree and world.node.gets_updates
        return self.has_node and not (runs_on and in_covered_scene(own))
