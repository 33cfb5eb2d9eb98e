"""CollisionWorld, the system that finds contacts and answers queries about colliders."""

from __future__ import annotations

import math
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from tussock.values import Rect, UnknownNameError, Vec2
from tussock.values.backend import new_tuple

from ..._tree.node import Node2D
from ..._tree.queries import components_below
from .broadphase import Broadphase
from .collider import Collider, ColliderRegistry, Layers
from .contacts import Contacts
from .convex import any_overlap, first_hit, piece_of
from .shapes import Shape, contains, overlap, ray_hit

MAX_RADIUS = 1e12
_FIRST_PIECE = 1.5
"""The length of the piece of a ray that is searched first, in the colliders' spacings."""

_SERIAL = attrgetter("_serial")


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
    error. `cell_size` is that of the contacts' hash, and is best left to follow the colliders.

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
        self._note_change = self._broadphase.note_change
        self._note_turn = self._broadphase.note_turn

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
            found = self.shapes_near((x, y, x, y, 0.0), layer, ignore, sensors=True)
            return [
                each
                for each, shape in found
                if (
                    any(piece.contains(x, y) for piece in each.world_pieces())
                    if each._pieces
                    else contains(shape, x, y)
                )
            ]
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
        x, y, dx, dy = start[0], start[1], end[0] - start[0], end[1] - start[1]
        if not math.isfinite(length := math.hypot(dx, dy)):
            raise ValueError(f"A ray needs two finite ends, not {start} and {end}.")
        first: tuple[float, int, float, float, Collider] | None = None
        # The ray is searched in pieces from its start, each twice as long as the last.
        near, far = 0.0, _FIRST_PIECE * self._broadphase.spacing / length if length else 1.0
        limit = 1.0
        while near < limit:
            far = far if far < limit else limit
            left, right = (x + near * dx, x + far * dx) if dx > 0 else (x + far * dx, x + near * dx)
            top, bottom = (y + near * dy, y + far * dy) if dy > 0 else (y + far * dy, y + near * dy)
            for each in self._near(left, top, right, bottom, layer):
                a, b, c, d, _ = shape = each.world_shape()
                if a <= right and c >= left and b <= bottom and d >= top:
                    if each._pieces:
                        hit = first_hit(each.world_pieces(), x, y, dx, dy)
                    else:
                        hit = ray_hit(shape, x, y, dx, dy)
                    serial = each._serial
                    is_first = hit and (first is None or (hit[0], serial) < first[:2])
                    if hit and is_first and each._takes_part(ignore):
                        first, limit = (hit[0], serial, hit[1], hit[2], each), hit[0]
            near, far = far, 3 * far - 2 * near
        if first is None:
            return None
        t, _, across, down, collider = first
        point, normal = new_tuple(Vec2, (x + t * dx, y + t * dy)), new_tuple(Vec2, (across, down))
        return new_tuple(RayHit, (collider, point, normal, t * length))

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
        spacing = self._broadphase.spacing
        best, best_serial, limit, tried = None, math.inf, within, set()
        # Whatever one search finds, even beyond its reach, limits the next.
        for widest in (spacing / 2, 2 * spacing, 8 * spacing, 32 * spacing, math.inf):
            reach = widest if widest < limit else limit
            for each in self._near(x - reach, y - reach, x + reach, y + reach, layer):
                if (serial := each._serial) not in tried:
                    tried.add(serial)
                    left, top, right, bottom, _ = each.world_shape()
                    distance = math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y)
                    is_best = distance < limit or (distance == limit and serial < best_serial)
                    if is_best and distance < math.inf and each._takes_part(ignore):
                        best, best_serial, limit = each, serial, distance
            if reach >= limit:
                break
        return best

    def shapes_near(
        self,
        area: Shape,
        layer: Layers = None,
        ignore: Node2D | None = None,
        *,
        sensors: bool = False,
    ) -> list[tuple[Collider, Shape]]:
        """Returns each collider whose bounds touch those of a shape, with its `world_shape`.

        It is for finding what blocks, so sensors are left out unless `sensors` is true.
        """
        (left, top, right, bottom, _), found = area, []
        for each in sorted(self._near(left, top, right, bottom, layer), key=_SERIAL):
            if ignore is None or each._last_node() is not ignore:
                a, b, c, d, _ = shape = each.world_shape()
                reaches = a <= right and c >= left and b <= bottom and d >= top
                if reaches and (sensors or each._sensor is not True) and each._takes_part(ignore):
                    found.append((each, shape))
        return found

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

    def _near(
        self, left: float, top: float, right: float, bottom: float, layer: Layers
    ) -> list[Collider]:
        if self._declared:
            self.check_layers(layer)
        if not (left <= right and top <= bottom):
            return []
        if not self.in_tree:
            self._find_members()
        layers = (layer,) if isinstance(layer, str) else layer
        return self._broadphase.near(left, top, right, bottom, layers)

    def _overlapping(self, area: Shape, layer: Layers, ignore: Node2D | None) -> list[Collider]:
        left, top, right, bottom, _ = area
        found = [
            each
            for each in self._near(left, top, right, bottom, layer)
            if (ignore is None or each._last_node() is not ignore)
            and overlap(each.world_shape(), area)
            and (not each._pieces or any_overlap(each.world_pieces(), [piece_of(area)]))
            and each._takes_part(ignore)
        ]
        found.sort(key=_SERIAL)
        return found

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
        collider._set_world(self)
        collider._touching.clear()
        self._broadphase.add(collider)

    def _remove(self, collider: Collider) -> None:
        collider._set_world(None)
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
