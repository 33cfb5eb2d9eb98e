"""Broadphase, which finds the colliders that are near an area."""

from __future__ import annotations

from collections.abc import Collection
from itertools import starmap
from struct import Struct

import numpy as np

from ..._tree.node import Node2D
from .collider import Collider
from .index import Index
from .shapes import Shape

MARGIN = 24.0
"""How far a collider may be from where it was indexed and still be found there."""

# Indexing costs about as much as trying each collider twice, and this many more.
_INDEX_OVERHEAD = 200

_pack = Struct("5d").pack


class Broadphase:
    """The colliders of one world, with an index of where they were when it was last rebuilt."""

    def __init__(self, cell_size: float | None) -> None:
        self.cell_size = cell_size
        self.members: dict[int, Collider] = {}
        """The colliders by serial, in the order they joined."""
        self.node_ids: dict[int, int] = {}
        """The id of each member's node, by serial, in the same order."""
        self.indexed: list[Collider] = []
        """The members at the last `rebuild`."""
        self.shapes = np.zeros((5, 0))
        """Their shapes at that time."""
        self.unindexed: dict[int, Collider] = {}
        """The members that have since joined or moved far, which every query tries."""
        self._unindexed_tries = 0
        self._moved: dict[int, float] = {}
        self._indexes: dict[str | None, tuple[Index, list[Collider]]] = {}
        """An index for each layer that has been asked about since then. None is all of them."""
        self._last_serial = 0

    def add(self, collider: Collider) -> None:
        collider._serial = self._last_serial = self._last_serial + 1
        self.members[collider._serial] = self.unindexed[collider._serial] = collider
        self.node_ids[collider._serial] = id(collider.node)

    def remove(self, collider: Collider) -> None:
        del self.members[collider._serial], self.node_ids[collider._serial]
        self.unindexed.pop(collider._serial, None)

    def note_move(self, collider: Collider, distance: float) -> None:
        moved = self._moved[collider._serial] = self._moved.get(collider._serial, 0.0) + distance
        if not moved < MARGIN:
            self.unindexed[collider._serial] = collider

    def rebuild(self) -> None:
        """Reads every member's shape."""
        self.indexed = list(self.members.values())
        self.unindexed, self._moved, self._unindexed_tries = {}, {}, 0
        packed = starmap(_pack, [each.world_shape() for each in self.indexed])
        shapes = np.frombuffer(b"".join(packed))
        self.shapes, self._indexes = shapes.reshape(-1, 5).T.copy(), {}

    def around(
        self, area: Shape, layers: Collection[str] | None, ignore: Node2D | None
    ) -> list[tuple[Collider, Shape]]:
        """Returns the colliders whose bounds reach an area now, each with its shape."""
        left, top, right, bottom, _ = area
        self._unindexed_tries += len(self.unindexed)
        if self._unindexed_tries > 2 * len(self.members) + _INDEX_OVERHEAD:
            self.rebuild()
        node_ids, ignored = self.node_ids, id(ignore)
        members, found, near = self.members, {}, list(self.unindexed.values())
        for name in (None,) if layers is None else layers:
            index, indexed = self._indexes.get(name) or self._index_layer(name)
            numbers = index.near(left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN)
            near += map(indexed.__getitem__, numbers)
        for each in near:
            is_wanted = layers is None or each._layer in layers
            serial = each._serial
            if is_wanted and members.get(serial) is each and node_ids[serial] != ignored:
                a, b, c, d, _ = shape = each.world_shape()
                reaches = a <= right and c >= left and b <= bottom and d >= top
                if reaches and each._takes_part(ignore):
                    found[serial] = each, shape
        return [found[serial] for serial in sorted(found)] if found else []

    def _index_layer(self, layer: str | None) -> tuple[Index, list[Collider]]:
        numbers = [at for at, each in enumerate(self.indexed) if layer in (each._layer, None)]
        index = Index(self.shapes[:, numbers], self.cell_size)
        self._indexes[layer] = index, [self.indexed[at] for at in numbers]
        return self._indexes[layer]
