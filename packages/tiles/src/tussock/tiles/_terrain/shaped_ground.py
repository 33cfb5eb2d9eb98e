"""ShapedGround, the ground of a map that has slopes or other shapes beside its square cells."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tussock.grids import SolidGrid, TileSweep
from tussock.grids.backend import MAX_OPEN_ROWS
from tussock.scenegraph import Convex
from tussock.values import Rect

from .clearances import Clearances
from .clipping import clipped, free_step
from .map_shapes import MapShapes
from .obstacles import PLATFORM_TOP, SOLID_SHAPE, TOUCHED
from .outline import Edges, boxes_in

SQUARE, SQUARE_PLATFORM = 8, 16
"""The marks of a cell that a tile or an object fills, whatever shapes are in it too."""

CACHED_SIZES = 32.0, 64.0, 128.0
"""The pieces around an area are kept if it is no larger than one of these, in map pixels."""
MAX_CACHED_AREAS = 1 << 14

_Entry = tuple[float, float, float, float, Convex]


class ShapedGround:
    """Answers for a terrain's squares and shapes together, in map pixels, as a TileSweep does.

    `solid` and `one_way` have every cell that a shape reaches into, which suits routes. Where the
    game has opened such a cell, the shape is cut away.
    """

    def __init__(
        self, solid: SolidGrid, one_way: SolidGrid, first_cell: Rect, shapes: MapShapes
    ) -> None:
        self.solid, self.one_way, self._first, self._shapes = solid, one_way, first_cell, shapes
        x, y, width, height = first_cell
        self.squares = SolidGrid.from_array(solid.array)
        """The cells that block as whole squares."""
        self.platforms = SolidGrid.from_array(one_way.array)
        """The cells whose whole top is a one-way platform."""
        self.square_sweep = TileSweep(self.squares, width, height, x=x, y=y, one_way=self.platforms)
        self._touched = SolidGrid(solid.width, solid.height)
        self._touched_sweep = TileSweep(self._touched, width, height, x=x, y=y)
        self.marks = np.zeros(solid.array.shape, np.uint8)
        self._limits = x, y, x + solid.width * width, y + solid.height * height
        self._max_swept_height = (MAX_OPEN_ROWS - 1) * height
        self._cache: dict[tuple[float, float, float], list[_Entry]] = {}
        self._clearances = Clearances(first_cell)
        self.revision = 0

    def write(
        self,
        left: int,
        top: int,
        marks: NDArray[np.uint8],
        squares: NDArray[np.bool_],
        platforms: NDArray[np.bool_],
    ) -> None:
        """Sets a block of cells from the marks of the map's shapes, and its whole cells."""
        marks = marks | squares * np.uint8(SQUARE) | platforms * np.uint8(SQUARE_PLATFORM)
        self.marks[top : top + marks.shape[0], left : left + marks.shape[1]] = marks
        self._touched.write(left, top, marks & TOUCHED)
        # Not through their watchers, which would do the same again.
        SolidGrid.write(self.solid, left, top, marks & (SOLID_SHAPE | SQUARE))
        SolidGrid.write(self.one_way, left, top, marks & (PLATFORM_TOP | SQUARE_PLATFORM))
        self.follow(left, top, marks)

    def follow(self, left: int, top: int, block: NDArray[np.generic]) -> None:
        """Follows a write to the grids, at a cell and of the size of `block`."""
        at = slice(top, top + block.shape[0]), slice(left, left + block.shape[1])
        for source, squares, shape, square in (
            (self.solid, self.squares, SOLID_SHAPE, SQUARE),
            (self.one_way, self.platforms, PLATFORM_TOP, SQUARE_PLATFORM),
        ):
            squares.write(
                left, top, source.array[at] & (self.marks[at] & (shape | square) != shape)
            )
        self._cache.clear()
        self._clearances.lines.clear()
        self.revision += 1

    def has_shapes_in(self, left: float, top: float, right: float, bottom: float) -> bool:
        if self._touched_sweep.is_open(left, top, right, bottom):
            return False
        west, north, east, south = self._limits
        is_inside = west <= left and north <= top and right < east and bottom < south
        if is_inside and bottom - top < self._max_swept_height:
            return True
        # The sweep does not look at a large area, or at one that leaves the grid.
        return bool(self._touched.array[self._cells_under((left, top, right, bottom))].any())

    def is_open(self, left: float, top: float, right: float, bottom: float) -> bool:
        edges = left, top, right, bottom
        return self.square_sweep.is_open(*edges) and self._touched_sweep.is_open(*edges)

    def are_open(self, areas: NDArray[np.float64]) -> NDArray[np.bool_]:
        is_open = self.square_sweep.are_open(areas)
        if (near := is_open & ~self._touched_sweep.are_open(areas)).any():
            touched = self._touched.array
            is_open[near] = self._clearances.are_clear(areas[:, near], touched, self.pieces_in)
        return is_open

    def pieces_in(self, left: float, top: float, right: float, bottom: float) -> list[Convex]:
        """Returns the boxes of the squares, and the shapes, whose bounds touch an area."""
        for size in CACHED_SIZES:
            if right - left <= size and bottom - top <= size:
                key = size, left // size, top // size
                if (entries := self._cache.get(key)) is None:
                    entries = self._fill_cache(key)
                return [
                    each
                    for a, b, c, d, each in entries
                    if a <= right and c >= left and b <= bottom and d >= top
                ]
        return self._find((left, top, right, bottom))

    def shapes_in(self, edges: Edges) -> list[Convex]:
        """Returns the shapes whose bounds touch an area, without the squares."""
        left, top, right, bottom = edges
        west, north, east, south = self._limits
        edges = max(left, west), max(top, north), min(right, east), min(bottom, south)
        if not (edges[0] <= edges[2] and edges[1] <= edges[3]):
            return []
        # One cell more, for a shape that only touches the area.
        if not self._touched.array[self._cells_under(edges, 1)].any():
            return []
        return [part for piece in self._shapes.near(edges) for part in self._remains_of(piece)]

    def sweep_x(self, box: Rect, dx: float) -> float:
        return self._sweep(box, 0, self.square_sweep.sweep_x(box, dx), False)

    def sweep_y(self, box: Rect, dy: float, one_way: bool = True) -> float:
        return self._sweep(box, 1, self.square_sweep.sweep_y(box, dy, one_way), one_way and dy > 0)

    def can_slide(self, box: tuple[float, float, float, float], dx: float, dy: float) -> bool:
        """Whether a box, measured from the corner of cell (0, 0), can move along one axis."""
        placed = Rect(*box).moved(self._first.x, self._first.y)
        return self.sweep_x(placed, dx) == dx and self.sweep_y(placed, dy) == dy

    def raycast(
        self, x: float, y: float, dx: float, dy: float, limit: float
    ) -> tuple[float, float, float] | None:
        """Returns t and the normal where a ray first meets a solid shape, if t is below `limit`."""
        near, far = 0.0, limit
        for start, way, low, high in zip(
            (x, y), (dx, dy), self._limits[:2], self._limits[2:], strict=True
        ):
            if way:
                enter, leave = sorted(((low - start) / way, (high - start) / way))
                near, far = max(near, enter), min(far, leave)
        count = math.ceil((far - near) * max(abs(dx), abs(dy)) / (CACHED_SIZES[1] - 1)) or 1
        for step in range(count if near <= far else 0):
            start, end = (near + (far - near) * each / count for each in (step, step + 1))
            left, right = sorted((x + start * dx, x + end * dx))
            top, bottom = sorted((y + start * dy, y + end * dy))
            if self.has_shapes_in(left, top, right, bottom):
                pieces = self.pieces_in(left, top, right, bottom)
                hits = (each.raycast(x, y, dx, dy) for each in pieces if not each.one_way)
                hit = min(filter(None, hits), default=None)
                if hit and hit[0] <= end + 1e-12 and hit[0] < limit:
                    return hit
        return None

    def _sweep(self, box: Rect, axis: int, step: float, one_way: bool) -> float:
        x, y, width, height = box
        edges = x, y, x + width, y + height
        area = list(edges)
        area[axis + 2 * (step > 0)] += step
        if step and self.has_shapes_in(*area):
            for piece in self.pieces_in(*area):
                if one_way or not piece.one_way:
                    step = free_step(edges, axis, step, piece)
        return step

    def _fill_cache(self, key: tuple[float, float, float]) -> list[_Entry]:
        if len(self._cache) >= MAX_CACHED_AREAS:
            self._cache.clear()
        size, column, row = key
        pieces = self._find((column * size, row * size, (column + 2) * size, (row + 2) * size))
        entries = self._cache[key] = [(*each.edges, each) for each in pieces]
        return entries

    def _find(self, edges: Edges) -> list[Convex]:
        return [
            *boxes_in(self.squares, self._first, edges, one_way=False),
            *boxes_in(self.platforms, self._first, edges, one_way=True),
            *self.shapes_in(edges),
        ]

    def _remains_of(self, piece: Convex) -> Iterator[Convex]:
        """The parts of a piece that are on the grid, and in no cell that the game has opened."""
        (left, top, right, bottom), (west, north, east, south) = piece.edges, self._limits
        rows, columns = at = self._cells_under((left, top, right, bottom))
        grid, bit = (self.one_way, PLATFORM_TOP) if piece.one_way else (self.solid, SOLID_SHAPE)
        opened = self.marks[at] & bit > bit * grid.array[at]
        if opened.any():
            x, y, width, height = self._first
            first = Rect(x + columns.start * width, y + rows.start * height, width, height)
            if piece.one_way:  # Whole columns go, or what is under the opening would be a new top.
                opened, first = (
                    opened.max(axis=0, keepdims=True),
                    first._replace(height=height * len(opened)),
                )
            kept = boxes_in(SolidGrid.from_array(~opened), first, self._limits, one_way=False)
            yield from filter(None, (clipped(piece, each.edges) for each in kept))
        elif west <= left < east and north <= top < south and right <= east and bottom <= south:
            yield piece
        elif left < east and top < south and (part := clipped(piece, self._limits)):
            yield part

    def _cells_under(self, edges: Edges, more: int = 0) -> tuple[slice, slice]:
        """The rows and columns of the cells that an area touches."""
        (x, y, width, height), rows, columns = self._first, self.solid.height, self.solid.width
        left, top, right, bottom = edges
        left, right = (left - x) / width - more, (right - x) / width + 1
        top, bottom = (top - y) / height - more, (bottom - y) / height + 1
        return slice(_within(top, rows), _within(bottom, rows)), slice(
            _within(left, columns), _within(right, columns)
        )


def _within(number: float, count: int) -> int:
    return count if number > count else int(number) if number > 0 else 0
