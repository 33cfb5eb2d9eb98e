"""OutlineReader, which turns and places the outlines of many colliders as arrays."""

from __future__ import annotations

import math
from struct import Struct

import numpy as np

from ..._tree.queries import UPRIGHT, parent_axes
from .collider import Collider
from .measure import axes_of
from .pairs import Column
from .piece_arrays import PieceArrays

MAX_PIECES = MAX_CORNERS = 8
"""A collider with more pieces, or with a piece of more corners, is measured by itself."""

_PIECE = Struct(f"{2 + 2 * MAX_CORNERS}d")
"""A piece's radius, its number of corners, and the x and y of each."""


class OutlineReader:
    """Reads those of a list of colliders that turn, or that are neither boxes nor circles."""

    def __init__(self, colliders: list[Collider], numbers: list[int]) -> None:
        self.numbers = np.array(numbers)
        self._colliders = own = [colliders[at] for at in numbers]
        self._nodes = [each.node for each in own]
        self._turns = np.array([each._turns is True for each in own])
        readers = [each._basis_reader() for each in own]
        self._fitted = [row for row in zip(own, readers, self._nodes, strict=True) if row[1]]
        self._bases: list[object] | None = None
        self._axes = np.zeros((4, 0))

    def read(self, placements: Column) -> bool:
        """Reads the nodes, and returns whether any has turned or changed its collider's size."""
        bases = [read(node) for _, read, node in self._fitted if read]
        if is_resized := bases != self._bases:
            for (each, _, _), basis in zip(self._fitted, bases, strict=True):
                if each._packed_outline and each._packed_outline[1] != basis:
                    each._packed_outline = None
            self._unpack()
            self._bases = bases
        before, self._axes = self._axes, self._read_axes(placements[2:].take(self.numbers, axis=1))
        return is_resized or before.tobytes() != self._axes.tobytes()

    def place(self, placements: Column, shapes: Column) -> PieceArrays:
        """Puts its colliders' bounds in `shapes`, and returns the pieces of all the colliders."""
        (x, y), owners = self._points, self._owners
        ux, uy, vx, vy = self._axes.take(owners, axis=1)
        left, top = placements[:2].take(self.numbers[owners], axis=1)
        points = np.array([left + (ux * x + vx * y), top + (uy * x + vy * y)])
        if (is_mirrored := ux * vy < uy * vx).any():
            points[:, :, is_mirrored] = points[:, ::-1, is_mirrored]
        radii = self._radii * np.sqrt(np.maximum(ux * ux + uy * uy, vx * vx + vy * vy))
        held, firsts = self.numbers[self._counts > 0], self._starts[self._counts > 0]
        if len(held):
            shapes[:2, held] = np.minimum.reduceat(points.min(axis=1) - radii, firsts, axis=1)
            shapes[2:4, held] = np.maximum.reduceat(points.max(axis=1) + radii, firsts, axis=1)
            shapes[4, held] = radii[firsts] * (self._corners[firsts] == 1)
        for at in (self._counts == 0).nonzero()[0].tolist():
            shapes[:, self.numbers[at]] = self._colliders[at].world_shape()
        # Every collider first has a piece that is its `Shape`, which the plain ones keep.
        count = shapes.shape[1]
        (a, b), (c, d) = shapes[:2] + shapes[4], shapes[2:4] - shapes[4]
        c, d = np.where(shapes[4] > 0, (a, b), (c, d))
        rest = len(x) - 3
        plain = np.array([[a, c, c] + [a] * rest, [b, b, d] + [d] * rest])
        starts, counts, is_line = np.arange(count), np.ones(count, int), np.zeros(count, np.bool_)
        starts[self.numbers], counts[self.numbers] = count + self._starts, self._counts
        is_line[held] = (self._corners[firsts] == 2) & (radii[firsts] == 0)
        points, radii = np.concatenate([plain, points], axis=2), np.concatenate([shapes[4], radii])
        return PieceArrays(points, radii, starts, counts, is_line)

    def _unpack(self) -> None:
        packed = [(each._packed_outline or _pack(each))[0] for each in self._colliders]
        rows = np.frombuffer(b"".join(packed)).reshape(-1, 2 + 2 * MAX_CORNERS)
        self._radii, self._corners = rows[:, 0].copy(), rows[:, 1].copy()
        corners = int(self._corners.max(initial=4))
        self._points = rows[:, 2:].reshape(-1, MAX_CORNERS, 2).T[:, :corners].copy()
        self._counts = counts = np.fromiter(map(len, packed), int) // _PIECE.size
        self._starts = counts.cumsum() - counts
        self._owners = np.arange(len(counts)).repeat(counts)

    def _read_axes(self, scales: Column) -> Column:
        """`axes_of` for each node whose collider turns, and the plain scales of the others."""
        nodes, turns, (across, down) = self._nodes, self._turns, scales
        angles = np.where(turns, np.array([node.angle for node in nodes], float), 0.0)
        # NumPy's own sine depends on the processor, so a replay would too.
        radians = (angles % 360.0 * (math.pi / 180)).tolist()
        cos, sin = (np.fromiter(map(each, radians), float) for each in (math.cos, math.sin))
        axes = np.array([cos * across, sin * across, -sin * down, cos * down])
        parents = [id(node.parent) for node in nodes]
        families = dict(zip(parents, nodes, strict=True))
        if turned := {key for key, node in families.items() if parent_axes(node) is not UPRIGHT}:
            for at in turns.nonzero()[0].tolist():
                if parents[at] in turned:
                    axes[:, at] = axes_of(nodes[at])
        return axes


def _pack(collider: Collider) -> tuple[bytes, object]:
    pieces, rows = collider.local_pieces(), []
    if len(pieces) <= MAX_PIECES and all(len(each.points) <= MAX_CORNERS for each in pieces):
        for points, radius, _ in pieces:
            padded = points + points[-1:] * (MAX_CORNERS - len(points))
            rows.append(_PIECE.pack(radius, len(points), *(each for xy in padded for each in xy)))
    read = collider._basis_reader()
    collider._packed_outline = packed = b"".join(rows), read and read(collider.node)
    return packed
