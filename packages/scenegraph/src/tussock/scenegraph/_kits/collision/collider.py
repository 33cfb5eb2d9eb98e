"""Collider, the base of the shapes by which nodes touch and block one another."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from operator import attrgetter
from types import NoneType
from typing import Any, TypeAlias
from weakref import ref

from tussock.values import Rect, Signal, Vec2

from ..._gizmos import GizmoRole, Gizmos
from ..._tree.component import Component
from ..._tree.node import Node2D, NotFoundError, ancestry, world_placement
from ..._tree.queries import components_below, in_covered_scene, is_queued_or_below
from ..._tree.sprite import Sprite
from .convex import Convex, any_overlap, piece_of
from .measure import UNMEASURED, Measure, axes_of, measure_of, measure_pieces, placed, shared
from .observer import ColliderObserver
from .shapes import Shape, overlap

Layers: TypeAlias = str | Collection[str] | None
"""The name of a collider layer, or several, or None for all."""


def shape_property(name: str) -> Any:
    """Returns a property of a collider, whose setter has the shape measured again."""

    def put(self: Collider, value: Any) -> None:
        setattr(self, name, value)
        self._reshape()

    return property(attrgetter(name), put, doc="")


class ColliderRegistry(Component):
    """The part of a CollisionWorld that its colliders know."""

    _note_move: Callable[[Collider, float], None]
    _note_change: Callable[[], None]
    _note_turn: Callable[[], None]

    def check_layers(self, layer: Layers) -> None:
        raise NotImplementedError

    def _add(self, collider: Collider) -> None:
        raise NotImplementedError

    def _remove(self, collider: Collider) -> None:
        raise NotImplementedError


class ColliderCarrier(Component):
    """The base of the components that move a node, and so must report its colliders' moves."""

    def __init__(self) -> None:
        self.reserve_attributes()
        self.moved_colliders: dict[int, Collider] = {}
        """The colliders at and below its node that are in a running CollisionWorld, by id."""

    def on_attach(self) -> None:
        below = components_below(self.node, Collider)
        self.moved_colliders = {id(each): each for each in below if each._world and each.in_tree}

    def on_detach(self) -> None:
        self.moved_colliders = {}


class Collider(Component):
    """The base of the collision shapes, which move and scale with their node, and may turn.

    It joins the nearest CollisionWorld, and with none it is only a shape.
    """

    __slots__ = (
        "_basis",
        "_enabled",
        "_is_outlined",
        "_last_node",
        "_layer",
        "_measure",
        "_packed_measure",
        "_pieces",
        "_read_basis",
        "_serial",
        "_world",
        "node_ref",
    )

    _is_box_or_circle = True
    _packed_outline: tuple[bytes, object] | None = None
    """Its `local_pieces` as an OutlineReader keeps them, with the basis that they are for."""
    _observer: Callable[[], ColliderObserver | None] | None = None

    offset: Vec2 = shape_property("_offset")
    """How far the shape is moved, in the node's own units."""
    enabled: bool = shape_property("_enabled")
    """Whether it takes part in contacts, queries and blocking."""
    one_way: bool = shape_property("_one_way")
    """Whether it blocks only the movers that come down on it."""
    turns: bool = shape_property("_turns")
    """Whether the shape and its offset turn with the node."""

    def __init__(
        self,
        layer: str,
        offset: tuple[float, float],
        one_way: bool,
        sensor: bool = False,
        turns: bool = False,
    ) -> None:
        self.reserve_attributes()
        self._world: ref[ColliderRegistry] | None = None
        self._serial = 0
        """Its number in its world, which is new each time that it joins."""
        self._last_node: Callable[[], Any] = NoneType
        self._is_on_sprite = False
        self._measure, self._packed_measure = shared(UNMEASURED)
        self._read_basis: Callable[[Node2D], object] | None = None
        """Reads the attributes of the node that the shape depends on, if there are any."""
        self._basis: object = None
        self._is_outlined = False
        """Whether it turns, or is neither a box nor a circle, and so is measured by its pieces."""
        self._pieces: list[Convex] | None = None
        """Its pieces about the node's position, as measured, unless the measure is exact."""
        self._offset, self._enabled = Vec2(*offset), True
        self._sensor, self._turns = sensor, turns
        self.layer = layer
        self._one_way = one_way
        self._touching: dict[int, Collider] = {}
        self._hit: Signal[Collider] | None = None
        self._separated: Signal[Collider] | None = None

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
            world._note_change()
        self._layer = layer
        if self._observer:
            self._tell_observer()

    @property
    def sensor(self) -> bool:
        """Whether it only reports contacts. It blocks nothing, and is not a mover's own shape."""
        return self._sensor

    @sensor.setter
    def sensor(self, sensor: bool) -> None:
        self._sensor = sensor
        self._tell_observer()

    @property
    def is_simple(self) -> bool:
        """Whether it is now an upright box or a circle, which `world_shape` gives exactly."""
        if self._turns is True:
            self.world_shape()
            return self._pieces is None
        return self._is_box_or_circle

    @property
    def node(self) -> Node2D:
        """The node that it is on, or was last on, for those who hear of it after its removal."""
        node: Node2D | None = self._last_node()
        return super().node if node is None else node

    @property
    def hit(self) -> Signal[Collider]:
        """Emits the other collider once, in the tick in which the two begin to overlap."""
        self._hit = self._hit or Signal()
        return self._hit

    @property
    def separated(self) -> Signal[Collider]:
        """Emits the other collider once, when they part or it is removed."""
        self._separated = self._separated or Signal()
        return self._separated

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
        return overlap(self.world_shape(), other.world_shape()) and (
            not (self._pieces or other._pieces)
            or any_overlap(self.world_pieces(), other.world_pieces())
        )

    def local_pieces(self) -> list[Convex]:
        """Returns the convex pieces of its shape in the node's own units, with the offset."""
        return self._moved_pieces(self._outline(self.node), *self._offset)

    def world_pieces(self) -> list[Convex]:
        """Returns the convex pieces of its shape, as they lie in the world now."""
        shape = self.world_shape()
        if self._pieces is None:
            return [piece_of(shape, self._one_way)]
        x, y, _, _ = world_placement(self._last_node())
        return self._moved_pieces(self._pieces, x, y)

    def world_shape(self) -> Shape:
        """Returns its left, top, right and bottom in the world, and a circle's radius or else 0."""
        if (node := self._last_node()) is None:
            node = self.node
        x, y, across, down = world_placement(node)
        for_x, for_y, dx, dy, left, top, right, bottom, radius = self._measure
        read = self._read_basis
        if across != for_x or down != for_y or (read and read(node) != self._basis):
            _, _, dx, dy, left, top, right, bottom, radius = self._take_measure(node, across, down)
        x, y = x + dx, y + dy
        return x + left, y + top, x + right, y + bottom, radius

    def report_move(self, distance: float) -> None:
        """Tells its world that it has moved up to this far, so that queries find it at once."""
        if self._world and (world := self._world()) is not None:
            world._note_move(self, distance)

    def on_node_set(self) -> None:
        node = super().node
        self._last_node, self._is_on_sprite = ref(node), isinstance(node, Sprite)
        self._forget_measure()

    def on_attach(self) -> None:
        world = self.node.find_system(ColliderRegistry)
        self._join(world)
        if world is not None:
            world.check_layers(self._layer)
        if ColliderObserver.is_subclassed:
            self._find_observer()

    def on_detach(self) -> None:
        self._join(None)
        if self._observer:
            self._tell_observer()
            self._observer = None

    def on_systems_changed(self) -> None:
        self._join(self.node.find_system(ColliderRegistry))
        if ColliderObserver.is_subclassed:
            self._find_observer()

    def on_teleported(self) -> None:
        self.report_move(math.inf)
        if self._observer and (observer := self._observer()):
            observer.on_collider_teleported(self)

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Draws it on the `colliders` channel: solid, or as a trigger while it has contacts."""
        if not (gizmos.on("colliders") and self.enabled):
            return
        to_world = self.node.world_transform
        if not to_world.determinant:
            return
        role: GizmoRole = "trigger" if self._touching else "solid"
        to_local, box, radius = to_world.inverse(), self.bounds, self.world_shape()[4]
        if self._pieces:
            for piece in self.world_pieces():
                piece.draw(gizmos, role, to_local)
        elif radius:
            radius /= math.sqrt(abs(to_world.determinant))
            gizmos.circle("colliders", role, *to_local.apply(*box.center), radius)
        elif to_world.uy == to_world.vx == 0:
            gizmos.rect("colliders", role, *to_local.bounds(box))
        else:
            # The box stays upright, so to its turned node it is four slanting lines.
            self.world_pieces()[0].draw(gizmos, role, to_local)

    def _local_shape(self, node: Node2D) -> Shape:
        """Returns the shape in the node's own coordinates, before the offset."""
        raise NotImplementedError("Use a BoxCollider, a CircleCollider or another subclass.")

    def _outline(self, node: Node2D) -> list[Convex]:
        """Returns the pieces in the node's own coordinates, before the offset."""
        return [piece_of(self._local_shape(node))]

    def _moved_pieces(self, pieces: list[Convex], x: float, y: float) -> list[Convex]:
        """Returns pieces moved by (x, y), and marked as one-way if the collider is."""
        pieces = [each.moved(x, y) for each in pieces]
        return [each._replace(one_way=True) for each in pieces] if self._one_way else pieces

    def _basis_reader(self) -> Callable[[Node2D], object] | None:
        """Returns a function that reads all that `_local_shape` does of a node, if it reads any."""
        return None

    def _take_measure(self, node: Node2D, across: float, down: float) -> Measure:
        basis = self._read_basis and self._read_basis(node)
        if self._is_outlined:
            _, uy, vx, _ = axes = axes_of(node) if self._turns is True else (across, 0.0, 0.0, down)
            pieces = placed(self._outline(node), self._offset, axes)
            is_upright = uy == vx == 0 or axes[0] == axes[3] == 0
            is_simple = self._is_box_or_circle and (is_upright or pieces[0].radius > 0)
            self._pieces = None if is_simple else pieces
            self._measure = measure_pieces(pieces, across, down, is_simple)
            if (world := self._current_world()) is not None:
                world._note_turn()
        else:
            self._pieces = None
            self._set_measure(measure_of(self._local_shape(node), self._offset, across, down))
        self._basis = basis
        return self._measure

    def _reshape(self) -> None:
        """Measures it again, and tells its world how far an edge may have gone."""
        # An outlined one is read as arrays, so its own measure may be older than the index.
        before = UNMEASURED if self._is_outlined else self._measure
        self._forget_measure()
        if self._observer:
            self._tell_observer()
        if self._world:
            with suppress(ValueError):  # Its node may be given a size before the shape is needed.
                self.world_shape()
            self.report_move(2 * math.dist(before, self._measure))

    def _find_observer(self) -> None:
        observer = self.node.find_system(ColliderObserver)
        if observer is not (self._observer and self._observer()):
            self._tell_observer()
            self._observer = ref(observer) if observer else None
        self._tell_observer()

    def _tell_observer(self) -> None:
        if self._observer and (observer := self._observer()):
            observer.on_collider_changed(self)

    def _forget_measure(self) -> None:
        read = self._read_basis = self._basis_reader()
        if self._turns is True:
            self._read_basis = partial(_read_with_axes, read) if read else axes_of
        self._is_outlined = self._turns is True or not self._is_box_or_circle
        if self._packed_outline:
            self._packed_outline = None
        self._set_measure(UNMEASURED)

    def _set_measure(self, measure: Measure) -> None:
        self._measure, self._packed_measure = shared(measure)
        if (world := self._current_world()) is not None:
            world._note_change()

    def _set_world(self, world: ColliderRegistry | None) -> None:
        self._world = None if world is None else ref(world)
        for node in ancestry(self._last_node()):
            for each in node.components:
                if isinstance(each, ColliderCarrier):
                    if world is not None and self.in_tree:
                        each.moved_colliders[id(self)] = self
                    else:
                        each.moved_colliders.pop(id(self), None)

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
        own = self._last_node()
        if own is None or not (self._enabled and self._world) or is_queued_or_below(own, ignore):
            return False
        if own.gets_updates:
            return True
        # A covered scene is left out only of a world above it, which runs on.
        world = self._world()
        runs_on = world is not None and world.in_tree and world.node.gets_updates
        return self.has_node and not (runs_on and in_covered_scene(own))


def body_collider(node: Node2D) -> Collider:
    """Returns a node's one collider that is not a sensor, or raises NotFoundError."""
    colliders = [each for each in node.components if isinstance(each, Collider)]
    solid = [each for each in colliders if each._sensor is not True]
    if colliders and not solid:
        raise NotFoundError(f"{node!r} has only sensors. Add a collider that can be blocked.")
    return solid[0] if len(solid) == 1 else node.component(Collider)


def _read_with_axes(read: Callable[[Node2D], object], node: Node2D) -> object:
    return read(node), axes_of(node)
