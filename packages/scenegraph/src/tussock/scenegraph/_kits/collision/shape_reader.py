"""ShapeReader, which places the shapes of many colliders as arrays."""

from __future__ import annotations

import numpy as np

from ..._tree.queries import world_placements
from .collider import Collider
from .measure import MEASURE_FIELDS
from .outline_reader import OutlineReader
from .pairs import Column
from .piece_arrays import PieceArrays
from .shapes import Shape

MIN_ARRAY_OUTLINES = 24
"""Fewer outlined colliders than this are quicker to measure and test one by one."""


class ShapeReader:
    """Gives each collider's `world_shape`. It holds until a collider is changed or moved off."""

    def __init__(self, colliders: list[Collider]) -> None:
        self._colliders = colliders
        self._nodes = [each._last_node() or each.node for each in colliders]
        self._fitted = [
            (each, each._read_basis, each._last_node())
            for each in colliders
            if each._read_basis and not each._is_outlined
        ]
        """Those whose shape follows their node's size or anchor, with the reader of those."""
        self._measures: Column | None = None
        self._placements = b""
        self._outlined = outlined = [at for at, each in enumerate(colliders) if each._is_outlined]
        is_many = len(outlined) >= MIN_ARRAY_OUTLINES
        self._outlines = OutlineReader(colliders, outlined) if is_many else None
        self._few_shapes: list[Shape] = []
        self.pieces: PieceArrays | None = None
        """The pieces as last read, if many of the colliders are outlined."""

    def read(self) -> Column | None:
        """Returns the shapes in an array of shape (5, count), or None if they are as last read."""
        colliders, placements = self._colliders, world_placements(self._nodes)
        for each in [each for each, read, node in self._fitted if read(node) != each._basis]:
            each.world_shape()
            self._measures = None
        if outlines := self._outlines:
            with np.errstate(all="ignore"):
                has_turned = outlines.read(placements)
        else:
            few = [colliders[at].world_shape() for at in self._outlined]
            has_turned, self._few_shapes = few != self._few_shapes, few
        placed = placements.tobytes()
        if placed == self._placements and self._measures is not None and not has_turned:
            return None
        if (measures := self._measures) is None:
            packed = b"".join([each._packed_measure for each in colliders])
            measures = self._measures = np.frombuffer(packed).reshape(-1, MEASURE_FIELDS).T.copy()
        is_scaled = (measures[:2] != placements[2:]).any(axis=0)
        if self._outlined:
            is_scaled[self._outlined] = False
        for at in is_scaled.nonzero()[0].tolist():
            colliders[at].world_shape()
            measures[:, at] = colliders[at]._measure
        shapes = measures[4:].copy()
        with np.errstate(all="ignore"):
            origins = placements[:2] + measures[2:4]
            shapes[:2] += origins
            shapes[2:4] += origins
            if outlines:
                self.pieces = outlines.place(placements, shapes)
            elif self._outlined:
                shapes[:, self._outlined] = np.array(self._few_shapes).T
        self._placements = placed
        return shapes
