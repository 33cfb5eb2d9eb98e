"""The shape of a map's cells, and where each lies in pixels."""

import math
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from tussock.values import Rect, Vec2

Orientation: TypeAlias = Literal["orthogonal", "isometric", "staggered", "hexagonal"]


class CellBlock(NamedTuple):
    """A rectangle of cells, which excludes its `right` column and its `bottom` row."""

    left: int
    """The first column."""
    top: int
    """The first row."""
    right: int
    """The column after the last."""
    bottom: int
    """The row after the last."""

    @property
    def is_empty(self) -> bool:
        """Whether it holds no cells."""
        return self.right <= self.left or self.bottom <= self.top

    @property
    def shape(self) -> tuple[int, int]:
        """Its numbers of rows and columns, as the shape of an array indexed [y, x]."""
        return max(self.bottom - self.top, 0), max(self.right - self.left, 0)

    def intersection(self, other: "CellBlock") -> "CellBlock":
        """Returns the block of the cells that are in both, which may be empty."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return CellBlock(left, top, max(right, left), max(bottom, top))

    def within(self, outer: "CellBlock") -> tuple[slice, slice]:
        """Returns the slices that select it from an array that covers `outer`."""
        (left, top, right, bottom), (x, y, _, _) = self, outer
        return slice(top - y, bottom - y), slice(left - x, right - x)


@dataclass(frozen=True, slots=True)
class Geometry:
    """The shape and size of a map's cells, for converting between cells and pixels as in Tiled."""

    orientation: Orientation
    """The kind of grid: `orthogonal`, `isometric`, `staggered` or `hexagonal`."""
    width: int
    """The map's width in cells."""
    height: int
    """The map's height in cells."""
    tile_width: int
    """The width of a cell in pixels."""
    tile_height: int
    """The height of a cell in pixels."""
    stagger_axis: Literal["x", "y"] = "y"
    """Whether alternate columns (`x`) or rows (`y`) are shifted, if staggered or hexagonal."""
    stagger_index: Literal["odd", "even"] = "odd"
    """Whether the `odd` or the `even` rows or columns are shifted."""
    hex_side: int = 0
    """The length in pixels of a hexagon's straight sides."""

    @property
    def cell_size(self) -> tuple[int, int]:
        """A cell's size in pixels, which Tiled rounds down to even if staggered or hexagonal."""
        if self.orientation in ("orthogonal", "isometric"):
            return self.tile_width, self.tile_height
        return max(self.tile_width & ~1, 2), max(self.tile_height & ~1, 2)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """Returns the cell whose square, diamond or hexagon holds a pixel, even outside the map."""
        column, row = self.cells_at(x, y)
        return int(column), int(row)

    def cell_center(self, x: int, y: int) -> Vec2:
        """Returns the centre of a cell, in map pixels."""
        return self.cell_bounds(x, y).center

    def cell_bounds(self, x: int, y: int) -> Rect:
        """Returns the upright rectangle around a cell. A tile stands on its bottom-left corner."""
        left, top = self.corners(x, y)
        return Rect(left, top, *self.cell_size)

    def corners(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Returns the left and top of `cell_bounds`, for arrays of cells as well as for one."""
        width, height = self.cell_size
        if self.orientation == "orthogonal":
            return x * width, y * height
        if self.orientation == "isometric":
            return self._top_corner_x + (x - y - 1) * width / 2, (x + y) * height / 2
        pitch, step, _ = self._lines
        if self.stagger_axis == "y":
            return x * pitch + self._shift(y), y * step
        return x * step, y * pitch + self._shift(x)

    def cells_at(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Returns the columns and rows that hold arrays of pixels, as whole floats."""
        width, height = self.cell_size
        if self.orientation == "orthogonal":
            return x // width, y // height
        if self.orientation == "isometric":
            across, down = (x - self._top_corner_x) / width, y / height
            return (down + across) // 1, (down - across) // 1
        along, over = (x, y) if self.stagger_axis == "y" else (y, x)
        pitch, step, tip = self._lines
        line = over // step
        # The corners beside a cell's tip belong to the line before.
        from_middle = abs((along - self._shift(line)) % pitch - pitch / 2)
        line = line - (over - line * step < from_middle * 2 * tip / pitch)
        place = (along - self._shift(line)) // pitch
        return (place, line) if self.stagger_axis == "y" else (line, place)

    def project(self, x: float, y: float) -> Vec2:
        """Converts an object's coordinates to pixels. They differ only on an isometric map."""
        if self.orientation != "isometric":
            return Vec2(x, y)
        return Vec2(
            self._top_corner_x + (x - y) * self.tile_width / self.tile_height / 2, (x + y) / 2
        )

    def block_bounds(self, block: CellBlock) -> Rect:
        """Returns the upright rectangle around a block of cells, in map pixels."""
        left, top, right, bottom = block
        if right - left == 1 == bottom - top:
            return self.cell_bounds(left, top)
        if block.is_empty:
            return Rect(0, 0, 0, 0)
        # Two cells from each edge, because a staggered line sticks out past its neighbour.
        columns = {left, min(left + 1, right - 1), right - 1}
        rows = {top, min(top + 1, bottom - 1), bottom - 1}
        xs, ys = zip(*(self.corners(x, y) for x in columns for y in rows), strict=True)
        width, height = self.cell_size
        return Rect(min(xs), min(ys), max(xs) - min(xs) + width, max(ys) - min(ys) + height)

    def block_around(self, rect: Rect) -> CellBlock:
        """Returns a block with every cell that touches a rectangle of pixels, and a few more."""
        cells = [self.cells_at(x, y) for x in (rect.x, rect.right) for y in (rect.y, rect.bottom)]
        xs, ys = ([math.floor(each) for each in part] for part in zip(*cells, strict=True))
        return CellBlock(min(xs) - 1, min(ys) - 1, max(xs) + 2, max(ys) + 2)

    @property
    def _top_corner_x(self) -> int:
        """The x of the top corner of an isometric map."""
        return self.height * self.tile_width // 2

    @property
    def _lines(self) -> tuple[int, int, int]:
        """Pixels from cell to cell along a staggered line, from line to line, and in a tip."""
        along, over = self.cell_size if self.stagger_axis == "y" else self.cell_size[::-1]
        side = self.hex_side if self.orientation == "hexagonal" else 0
        tip = int((over - side) / 2)
        return along, max(tip + side, 1), tip

    def _shift(self, line: Any) -> Any:
        return (line + (self.stagger_index == "even")) % 2 * (self._lines[0] // 2)
