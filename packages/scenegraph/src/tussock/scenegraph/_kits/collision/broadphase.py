"""Broadphase, which finds the colliders that are near an area."""

from __future__ import annotations

import math
from collections.abc import Collection
from itertools import starmap
from struct import Struct

import numpy as np

from .collider import Collider
from .index import Index
from .pairs import FEW, Column
from .piece_arrays import PieceArrays
from .shape_reader import ShapeReader

MARGIN = 24.0
"""How far a collider may be from where it was indexed and still be found there."""

MAX_SPACING = 128.0
"""Colliders that are further apart than this are searched as if they were not."""
MIN_ARRAY_COLLIDERS = 48
"""Fewer shapes than this are quicker to read one by one."""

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
        self.is_outlined = np.zeros(0, np.bool_)
        """Which of those shapes may be only the bounds of its collider."""
        self.pieces: PieceArrays | None = None
        """Their pieces, if those were read as arrays."""
        self.revision = 0
        """Goes up when `rebuild` finds that a member or a shape has changed."""
        self.unindexed: dict[int, Collider] = {}
        """The members that have since joined or moved far, which every query tries."""
        self._unindexed_tries = 0
        self._moved: dict[int, float] = {}
        self._indexes: dict[str | None, Index] = {}
        """An index for each layer that has been asked about since then. None is all of them."""
        self._last_serial = 0
        self._spacing: float | None = None
        self._is_changed = False
        """Whether a member has come, gone or been measured again since `rebuild`."""
        self._has_turned = False
        """Whether an outlined member has been measured again, which can leave its bounds alone."""
        self._reader: ShapeReader | None = None

    @property
    def spacing(self) -> float:
        """About how far apart the colliders are, and so how far a search should look at first."""
        if self._spacing is None:
            # Counting only the squares that have any, far clusters do not make it look sparse.
            with np.errstate(all="ignore"):
                x, y = np.floor(self.shapes[:2] / MAX_SPACING)
                squares = np.sort(x + y * 2.0**26)
            occupied = np.count_nonzero(squares[1:] != squares[:-1]) + 1
            self._spacing = max(MAX_SPACING * math.sqrt(occupied / (len(squares) or 1)), MARGIN)
        return self._spacing

    def add(self, collider: Collider) -> None:
        collider._serial = self._last_serial = self._last_serial + 1
        self.members[collider._serial] = self.unindexed[collider._serial] = collider
        self.node_ids[collider._serial] = id(collider.node)
        self.note_change()

    def remove(self, collider: Collider) -> None:
        del self.members[collider._serial], self.node_ids[collider._serial]
        self.unindexed.pop(collider._serial, None)
        self.note_change()

    def note_change(self) -> None:
        self._is_changed, self._reader = True, None

    def note_turn(self) -> None:
        self._has_turned = True

    def note_move(self, collider: Collider, distance: float) -> None:
        moved = self._moved[collider._serial] = self._moved.get(collider._serial, 0.0) + distance
        if not moved < MARGIN:
            self.unindexed[collider._serial] = collider

    def rebuild(self) -> None:
        """Reads every member's shape. The indexes are kept if none has changed."""
        if self._is_changed:
            self.indexed = list(self.members.values())
            self.is_outlined = np.frombuffer(
                bytes([c._is_outlined for c in self.indexed]), np.bool_
            )
        shapes: Column | None
        if len(self.indexed) < MIN_ARRAY_COLLIDERS:
            packed = starmap(_pack, [each.world_shape() for each in self.indexed])
            shapes = np.frombuffer(b"".join(packed)).reshape(-1, 5).T.copy()
            self.pieces = None
        else:
            reader = self._reader or ShapeReader(self.indexed)
            shapes, self.pieces = reader.read(), reader.pieces
            # With no tree, nothing would break the cycle through the nodes that it holds.
            self._reader = reader if self.indexed[0].in_tree else None
        is_changed = self._is_changed or self.pieces is not None
        if shapes is not None and (is_changed or shapes.tobytes() != self.shapes.tobytes()):
            self.shapes, self._indexes, self._spacing = shapes, {}, None
            self.revision += 1
        elif self._has_turned:
            self.revision += 1
        self.unindexed, self._moved, self._unindexed_tries = {}, {}, 0
        self._is_changed = self._has_turned = False

    def near(
        self, left: float, top: float, right: float, bottom: float, layers: Collection[str] | None
    ) -> list[Collider]:
        """Returns the colliders that may reach into a box, each once and in no order."""
        if self.unindexed:
            self._unindexed_tries += len(self.unindexed)
            if self._unindexed_tries > 2 * len(self.members) + _INDEX_OVERHEAD:
                self.rebuild()
        found: list[Collider] = []
        for name in (None,) if layers is None else {*layers}:
            index = self._indexes.get(name) or self._index_layer(name)
            found += index.near(left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN)
        if self._is_changed or self.unindexed:
            members, unindexed = self.members, self.unindexed
            found = [
                each
                for each in found
                if members.get(each._serial) is each and each._serial not in unindexed
            ]
            found += [
                each for each in unindexed.values() if layers is None or each._layer in layers
            ]
        return found

    def _index_layer(self, layer: str | None) -> Index:
        shapes, colliders = self.shapes, self.indexed
        if layer is not None:
            numbers = [at for at, each in enumerate(colliders) if each._layer == layer]
            shapes, colliders = shapes[:, numbers], [colliders[at] for at in numbers]
        spacing = self.spacing if len(colliders) > FEW else MARGIN
        self._indexes[layer] = Index(colliders, shapes, 2 * spacing)
        return self._indexes[layer]
