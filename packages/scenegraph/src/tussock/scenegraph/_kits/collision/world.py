"""CollisionWorld, the system that finds contacts and answers queries about colliders."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple
from weakref import ref

from tussock.values import Rect, UnknownNameError, Vec2

from ..._tree.node import Node2D
from ..._tree.queries import components_below
from .broadphase import Broadphase
from .collider import Collider, ColliderRegistry, Layers
from .contacts import Contacts
from .shapes import Shape, contains, overlap, ray_hit

MAX_RADIUS = 1e12


class RayHit(NamedTuple):
    """The place at which a ray first meets a collider."""

    collider: Collider
    """The collider that it meets."""
    point: Vec2
    """Where it enters, in the world."""
    normal: Vec2
    """The unit vector out of the surface there, or zero if the ray began inside."""
    distance: float
    """How far that is from the ray's start."""


class CollisionWorld(ColliderRegistry):
    """The system that finds contacts among the colliders below it, and answers queries on them.

    Contacts are found after all have moved, and before nodes are freed. Any two layers can touch,
    unless `pairs` lists the only ones that do. If `layers` lists them all, any other name is an
    error. `cell_size` is the spatial hash's, and is best left to follow the colliders' sizes.

    A query works in world coordinates, and lists colliders in the order they joined. Its `layer`
    is a name or several, and `ignore` a node whose subtree is left out. A node that is put far
    away by setting `x` and `y` is found there from the end of the tick, but at once after
    `teleport` or a mover's move.
    """

    notifies_subtree = True

    def __init__(
        self,
        *,
        layers: Layers = None,
        pairs: Iterable[tuple[str, str]] | None = None,
        cell_size: float | None = None,
    ) -> None:
        if cell_size is not None and not 0 < cell_size < math.inf:
            raise ValueError(f"cell_size must be positive, not {cell_size}.")
        self._declared = (layers,) if isinstance(layers, str) else layers and tuple(layers)
        listed = None if pairs is None else list(pairs)
        for pair in listed or ():
            if not (isinstance(pair, tuple | list) and len(pair) == 2):
                raise ValueError(f"pairs is a list such as [('hero', 'coin')], not {listed!r}.")
            self.check_layers(pair)
        self._broadphase = Broadphase(cell_size)
        self._contacts = Contacts(self._broadphase, listed)
        self._note_move = self._broadphase.note_move

    @property
    def colliders(self) -> tuple[Collider, ...]:
        """The world's colliders, in the order they joined."""
        if not self.in_tree:
            self._find_members()
        return tuple(self._broadphase.members.values())

    def in_box(
        self, box: Rect, layer: Layers = None, *, ignore: Node2D | None = None
    ) -> list[Collider]:
        """Returns the colliders that share some area with a rectangle."""
        x, y, width, height = box
        return self._overlapping((x, y, x + width, y + height, 0.0), layer, ignore)

    def in_circle(
        self,
        x: float,
        y: float,
        radius: float,
        layer: Layers = None,
        *,
        ignore: Node2D | None = None,
    ) -> list[Collider]:
        """Returns the colliders with any part inside a circle. A radius of 0 asks about a point."""
        if radius == 0:
            found = self.shapes_near((x, y, x, y, 0.0), layer, ignore)
            return [each for each, shape in found if contains(shape, x, y)]
        radius = min(radius, MAX_RADIUS)
        shape = (x - radius, y - radius, x + radius, y + radius, radius)
        return self._overlapping(shape, layer, ignore)

    def raycast(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        layer: Layers = None,
        *,
        ignore: Node2D | None = None,
    ) -> RayHit | None:
        """Returns where a line from `start` to `end` first meets a collider, or None."""
        (x, y), (dx, dy) = start, Vec2(*end) - start
        if not math.isfinite(dx + dy):
            raise ValueError(f"A ray needs two finite ends, not {start} and {end}.")
        area = (min(x, x + dx), min(y, y + dy), max(x, x + dx), max(y, y + dy), 0.0)
        first = None
        for collider, shape in self.shapes_near(area, layer, ignore):
            if (hit := ray_hit(shape, x, y, dx, dy)) and (first is None or hit[0] < first[0][0]):
                first = hit, collider
        if first is None:
            return None
        (t, *normal), collider = first
        return RayHit(collider, Vec2(x + t * dx, y + t * dy), Vec2(*normal), t * math.hypot(dx, dy))

    def nearest(
        self,
        x: float,
        y: float,
        layer: Layers = None,
        *,
        within: float = math.inf,
        ignore: Node2D | None = None,
    ) -> Collider | None:
        """Returns the collider whose centre is closest to a point and `within` reach, or None."""
        for widest in (64.0, 256.0, 1024.0, math.inf):
            reach = min(widest, within)
            best, least = None, math.inf
            area = (x - reach, y - reach, x + reach, y + reach, 0.0)
            for collider, (left, top, right, bottom, _) in self.shapes_near(area, layer, ignore):
                distance = math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y)
                if distance <= reach and distance < least:
                    best, least = collider, distance
            if best is not None or reach == within:
                break
        return best

    def shapes_near(
        self, area: Shape, layer: Layers = None, ignore: Node2D | None = None
    ) -> list[tuple[Collider, Shape]]:
        """Returns each collider whose bounds touch those of a shape, with its `world_shape`."""
        if self._declared:
            self.check_layers(layer)
        if not (area[0] <= area[2] and area[1] <= area[3]):
            return []
        if not self.in_tree:
            self._find_members()
        return self._broadphase.around(area, (layer,) if isinstance(layer, str) else layer, ignore)

    def check_layers(self, layer: Layers) -> None:
        """Raises UnknownNameError for a name that the world's `layers`, if given, lack."""
        if self._declared and layer is not None:
            for name in (layer,) if isinstance(layer, str) else layer:
                if name not in self._declared:
                    raise UnknownNameError("collider layer", name, self._declared)

    def on_attach(self) -> None:
        for collider in tuple(self._broadphase.members.values()):
            if not collider.in_tree:
                self._remove(collider)

    def on_detach(self) -> None:
        for collider in tuple(self._broadphase.members.values()):
            self._remove(collider)
        self._contacts.removals.clear()
        self._broadphase.rebuild()

    def on_update(self, dt: float) -> None:
        """Has the contacts found in the sweep. With no tree that is at once, so one update late."""
        if not self.in_tree:
            self._find_members()
        self.node.call_deferred(self._update_contacts)

    def _overlapping(self, area: Shape, layer: Layers, ignore: Node2D | None) -> list[Collider]:
        found = self.shapes_near(area, layer, ignore)
        return [each for each, shape in found if overlap(area, shape)]

    def _find_members(self) -> None:
        """Looks for its colliders, since with no running tree they do not join by themselves."""
        if self.has_node and self.node.in_tree:
            return
        found = {}
        for collider in components_below(self.node, Collider) if self.has_node else ():
            if collider.node.find_system(CollisionWorld) is self:
                collider._join(self)
                self.check_layers(collider.layer)
                found[collider._serial] = collider
        members = self._broadphase.members
        for serial in sorted(members.keys() - found.keys()):
            self._remove(members[serial])
        self._broadphase.unindexed = found

    def _add(self, collider: Collider) -> None:
        collider._world = ref(self)
        collider._touching.clear()
        self._broadphase.add(collider)

    def _remove(self, collider: Collider) -> None:
        collider._world = None
        self._broadphase.remove(collider)
        if collider._touching:
            if self.in_tree and not self._contacts.removals:
                self.node.call_deferred(self._emit_removals)
            self._contacts.remove(collider)

    def _emit_removals(self) -> None:
        try:
            self._contacts.emit_removals()
        finally:
            if self._contacts.removals:  # A listener raised, and the others must still hear.
                self.node.call_deferred(self._emit_removals)

    def _update_contacts(self) -> None:
        # First, so that one that left and came back is heard to part before it hits again.
        self._emit_removals()
        self._contacts.update()
