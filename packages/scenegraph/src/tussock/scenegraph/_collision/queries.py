"""Questions about where colliders are: the half of CollisionWorld that emits no signals."""

from __future__ import annotations

import math
from collections.abc import Collection
from struct import Struct
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from tussock.values import Rect, UnknownNameError, Vec2

from .._tree.component import Component
from .._tree.node import Node2D
from .index import Index
from .shapes import Shape, contains, overlap, ray_hit

if TYPE_CHECKING:
    from .colliders import Collider

Layers: TypeAlias = str | Collection[str] | None

MARGIN = 24.0
"""How far a collider may be from where it was indexed and still be found there."""

# Indexing costs about as much as trying each collider twice, and this many more.
_INDEX_OVERHEAD = 200
_LARGEST_RADIUS = 1e12

_pack = Struct("5d").pack


class RayHit(NamedTuple):
    """`normal` points out of the surface, and is zero if the ray began inside."""

    collider: Collider
    point: Vec2
    normal: Vec2
    distance: float


class Queries(Component):
    """Each answers from where colliders are now, in world coordinates and the order they joined.

    `layer` is a name or several, and `ignore` a node whose colliders, and those below it, are
    left out. A node that is put far away by setting `x` and `y` is found there from the end of
    the tick; after `teleport` or a mover's move, at once.
    """

    def __init__(self, layers: Layers, cell_size: float | None) -> None:
        self._declared = (layers,) if isinstance(layers, str) else layers and tuple(layers)
        self._cell_size = cell_size
        self._members: dict[int, Collider] = {}
        """By serial, in the order they joined."""
        self._drift: dict[int, float] = {}
        self._indexed: list[Collider] = []
        self._shapes = np.zeros((5, 0))
        """Of `_indexed`, when they were last read."""
        self._indexes: dict[str | None, tuple[Index, list[Collider]]] = {}
        """For each layer that has been asked about since then. None is all of them."""
        self._loose: dict[int, Collider] = {}
        """Those that joined or went far since the index was built, which every query tries."""
        self._loose_tried = 0

    def in_box(
        self, box: Rect, layer: Layers = None, *, ignore: Node2D | None = None
    ) -> list[Collider]:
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
        """Those with any part inside the circle. A radius of 0 asks about a point."""
        if radius == 0:
            found = self._around((x, y, x, y, 0.0), layer, ignore)
            return [each for each, shape in found if contains(shape, x, y)]
        radius = min(radius, _LARGEST_RADIUS)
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
        """The first collider on the way from `start` to `end`."""
        (x, y), (dx, dy) = start, Vec2(*end) - start
        if not math.isfinite(dx + dy):
            raise ValueError(f"A ray needs two finite ends, not {start} and {end}.")
        area = (min(x, x + dx), min(y, y + dy), max(x, x + dx), max(y, y + dy), 0.0)
        first = None
        for collider, shape in self._around(area, layer, ignore):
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
        """The one whose centre is closest, if any is `within` reach."""
        for widest in (64.0, 256.0, 1024.0, math.inf):
            reach = min(widest, within)
            best, least = None, math.inf
            area = (x - reach, y - reach, x + reach, y + reach, 0.0)
            for collider, (left, top, right, bottom, _) in self._around(area, layer, ignore):
                distance = math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y)
                if distance <= reach and distance < least:
                    best, least = collider, distance
            if best is not None or reach == within:
                break
        return best

    def _overlapping(self, area: Shape, layer: Layers, ignore: Node2D | None) -> list[Collider]:
        return [each for each, shape in self._around(area, layer, ignore) if overlap(area, shape)]

    def _around(
        self, area: Shape, layer: Layers, ignore: Node2D | None
    ) -> list[tuple[Collider, Shape]]:
        """Those whose bounds reach the area, each with its shape as it is now."""
        if self._declared:
            self._check_layers(layer)
        left, top, right, bottom, _ = area
        if not (left <= right and top <= bottom):
            return []
        if not self._component_attached:
            self._gather()
        self._loose_tried += len(self._loose)
        if self._loose_tried > 2 * len(self._members) + _INDEX_OVERHEAD:
            self._reindex()
        layers = (layer,) if isinstance(layer, str) else layer
        members, found, near = self._members, {}, list(self._loose.values())
        for name in (None,) if layers is None else layers:
            index, indexed = self._indexes.get(name) or self._index_layer(name)
            numbers = index.near(left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN)
            near += map(indexed.__getitem__, numbers)
        for each in near:
            if (layers is None or each._layer in layers) and members.get(each._serial) is each:
                a, b, c, d, _ = shape = each._shape()
                if a <= right and c >= left and b <= bottom and d >= top and each._present(ignore):
                    found[each._serial] = each, shape
        return [found[serial] for serial in sorted(found)] if found else []

    def _check_layers(self, layer: Layers) -> None:
        if self._declared and layer is not None:
            for name in (layer,) if isinstance(layer, str) else layer:
                if name not in self._declared:
                    raise UnknownNameError("collider layer", name, self._declared)

    def _gather(self) -> None:
        """With no running tree to tell it of colliders, it looks for them."""

    def _reindex(self) -> None:
        self._indexed = list(self._members.values())
        self._loose, self._drift, self._loose_tried = {}, {}, 0
        shapes = np.frombuffer(b"".join([_pack(*each._shape()) for each in self._indexed]))
        self._shapes, self._indexes = shapes.reshape(-1, 5).T.copy(), {}

    def _index_layer(self, layer: str | None) -> tuple[Index, list[Collider]]:
        numbers = [at for at, each in enumerate(self._indexed) if layer in (each._layer, None)]
        index = Index(self._shapes[:, numbers], self._cell_size)
        self._indexes[layer] = index, [self._indexed[at] for at in numbers]
        return self._indexes[layer]

    def _note_move(self, collider: Collider, distance: float) -> None:
        drift = self._drift[collider._serial] = self._drift.get(collider._serial, 0.0) + distance
        if not drift < MARGIN:
            self._loose[collider._serial] = collider
