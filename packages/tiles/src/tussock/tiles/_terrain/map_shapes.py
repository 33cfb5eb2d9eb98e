"""MapShapes, which finds the collision shapes of a map's tiles and objects by place."""

import math
from collections import defaultdict
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tussock.scenegraph import Convex
from tussock.values import Rect, Transform

from .._data.geometry import CellBlock, Geometry
from .._data.layer_cells import LayerCells
from .obstacles import EPSILON, mark
from .outline import Edges

BUCKET = 256
"""The side of the squares by which objects' shapes are indexed, in map pixels."""

_Stamp = list[tuple[int, int, int]]
"""The column, row and marks of each cell that a tile's shapes reach into."""


class MapShapes:
    """The pieces of a map's ground that are not whole cells, in map pixels.

    A tile's pieces are kept once for each gid, and placed when they are asked for.
    """

    def __init__(self, geometry: Geometry, first_cell: Rect, size: tuple[int, int]) -> None:
        self._geometry, self._first, self._size = geometry, first_cell, size
        self._reach: Rect | None = None
        """The box around every tile's pieces, from the top-left of the tile's cell."""
        self._tiles: dict[LayerCells, dict[int, list[Convex]]] = {}
        self._stamps: dict[tuple[LayerCells, int, float, float], _Stamp] = {}
        self._objects: list[tuple[Edges, Convex]] = []
        self._buckets: dict[tuple[int, int], list[int]] = defaultdict(list)
        self._object_marks: NDArray[np.uint8] | None = None

    def __bool__(self) -> bool:
        return bool(self._tiles or self._objects)

    def add_tile(self, cells: LayerCells, gid: int, pieces: list[Convex]) -> None:
        """Gives a layer's gid, flags included, its pieces about the top-left of its cell."""
        self._tiles.setdefault(cells, {})[gid] = pieces
        for left, top, right, bottom in (each.edges for each in pieces):
            if box := self._reach:
                left, top = min(left, box.x), min(top, box.y)
                right, bottom = max(right, box.right), max(bottom, box.bottom)
            self._reach = Rect(left, top, right - left, bottom - top)

    def add_object(self, piece: Convex) -> None:
        if self._object_marks is None:
            self._object_marks = np.zeros(self._size[::-1], np.uint8)
        mark(self._object_marks, self._first, piece)
        for key in self._keys(piece.edges):
            self._buckets[key].append(len(self._objects))
        self._objects.append((piece.edges, piece))

    def reach_from(self, cells: Rect, also: Rect) -> Rect:
        """Returns a box around `also` and all that the tiles of some cells could reach."""
        assert self._reach is not None
        (width, height), reach = self._geometry.cell_size, self._reach
        left, top = min(cells.x + reach.x, also.x), min(cells.y + reach.y, also.y)
        # A hair more, as a line along a cell's edge marks the cell after it.
        right = max(cells.right - width + reach.right + EPSILON, also.right)
        bottom = max(cells.bottom - height + reach.bottom + EPSILON, also.bottom)
        return Rect(left, top, right - left, bottom - top)

    def near(self, edges: Edges) -> list[Convex]:
        """Returns the pieces whose bounds touch a finite area."""
        numbers = {number for key in self._keys(edges) for number in self._buckets.get(key, ())}
        found = [self._objects[number] for number in sorted(numbers)]
        for cells, pieces in self._tiles.items():
            for gid, x, y in zip(
                *(each.tolist() for each in self._placed(cells, edges)), strict=True
            ):
                moved = [each.moved(x, y) for each in pieces[gid]]
                found += [(each.edges, each) for each in moved]
        left, top, right, bottom = edges
        return [
            each
            for (a, b, c, d), each in found
            if a <= right and c >= left and b <= bottom and d >= top
        ]

    def marks(self, block: CellBlock) -> NDArray[np.uint8]:
        """Returns the marks that the pieces leave on a block of the terrain's cells."""
        (left, top, right, bottom), (x, y, width, height) = block, self._first
        if self._object_marks is None:
            marks = np.zeros(block.shape, np.uint8)
        else:
            marks = self._object_marks[top:bottom, left:right].copy()
        edges = x + left * width, y + top * height, x + right * width, y + bottom * height
        for cells in self._tiles:
            gids, xs, ys = self._placed(cells, edges)
            (columns, across), (rows, down) = np.divmod(xs - x, width), np.divmod(ys - y, height)
            columns, rows = columns.astype(np.intp) - left, rows.astype(np.intp) - top
            # The tiles that lie alike on the grid leave the same marks.
            order = np.lexsort(keys := np.array([gids, across, down]))
            starts = np.flatnonzero(np.diff(keys[:, order], prepend=-1).any(axis=0))
            for alike in np.split(order, starts)[1:]:
                gid, dx, dy = keys[:, alike[0]].tolist()
                stamp = np.array(self._stamp(cells, int(gid), dx, dy), np.intp).reshape(-1, 3)
                xs, ys = columns[alike, None] + stamp[:, 0], rows[alike, None] + stamp[:, 1]
                inside = (xs >= 0) & (xs < right - left) & (ys >= 0) & (ys < bottom - top)
                bits = np.broadcast_to(stamp[:, 2].astype(np.uint8), xs.shape)
                np.bitwise_or.at(marks, (ys[inside], xs[inside]), bits[inside])
        return marks

    def _placed(self, cells: LayerCells, edges: Edges) -> tuple[NDArray[Any], ...]:
        """The gid, left and top of each of a layer's cells whose pieces may touch an area."""
        assert self._reach is not None
        (left, top, right, bottom), reach = edges, self._reach
        left, top, right, bottom = (
            left - reach.right,
            top - reach.bottom,
            right - reach.x,
            bottom - reach.y,
        )
        width, height = self._geometry.cell_size
        around = Rect(left + width / 2, top + height / 2, right - left, bottom - top)
        columns, rows, gids = cells.filled(self._geometry.block_around(around))
        xs, ys = self._geometry.corners(columns, rows)
        pieces = self._tiles[cells]
        kept = (xs >= left) & (xs <= right) & (ys >= top) & (ys <= bottom)
        kept[kept] = np.fromiter(map(pieces.__contains__, gids[kept].tolist()), np.bool_)
        return gids[kept], xs[kept], ys[kept]

    def _stamp(self, cells: LayerCells, gid: int, dx: float, dy: float) -> _Stamp:
        """The marks of a tile whose cell's top-left is this far into the terrain's cell (0, 0)."""
        if (key := (cells, gid, dx, dy)) not in self._stamps:
            width, height = self._first.size
            to_cells = Transform(dx / width, dy / height, 1 / width, 0, 0, 1 / height)
            stamp = self._stamps[key] = []
            for piece in self._tiles[cells][gid]:
                piece = piece.transformed(to_cells)
                left, top, right, bottom = map(math.floor, piece.edges)
                marks = np.zeros((bottom - top + 1, right - left + 1), np.uint8)
                mark(marks, Rect(left, top, 1, 1), piece)
                for row, column in np.argwhere(marks).tolist():
                    stamp.append((left + column, top + row, marks.item(row, column)))
        return self._stamps[key]

    def _keys(self, edges: Edges) -> list[tuple[int, int]]:
        """The buckets that an area touches, within the terrain."""
        (x, y, width, height), (columns, rows) = self._first, self._size
        limits = (x, x + columns * width), (y, y + rows * height)
        across, down = (
            range(int(max(start, low) // BUCKET), int(min(stop, high) // BUCKET) + 1)
            for start, stop, (low, high) in zip(edges[:2], edges[2:], limits, strict=True)
        )
        return list(product(across, down))
