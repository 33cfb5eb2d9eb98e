"""Which cells of a map block, kept up to date as its layers are written."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tussock.grids import SolidGrid
from tussock.scenegraph import Convex
from tussock.values import Rect, Vec2

from .._data.geometry import CellBlock
from .._data.layer_cells import LayerCells
from .._data.layer_style import ONE_WAY, OPEN, SOLID, LayerStyle
from .._data.tiled_map import TiledMap
from .._loading.element import MapError
from .._loading.limits import MAX_MAP_CELLS
from .ladders import MapLadders
from .layer_blocking import LayerBlocking
from .map_shapes import MapShapes
from .obstacles import PLATFORM_TOP, SOLID_SHAPE, is_whole_cells, mark
from .shaped_ground import ShapedGround
from .tile_world import TileWorld
from .watched_grid import WatchedGrid

MAX_SPLIT = 8
"""The most cells of the terrain along each side of one of the map's."""
MAX_SPLIT_FOR_OBJECTS = 4
"""The finest split for objects, which seldom line up. Each halving slows routes fourfold."""
MAX_FINE_CELLS = 1 << 22
"""The number of terrain cells beyond which a large map is split less finely."""
BAND_CELLS = 1 << 18
"""How many cells of the terrain are worked out at a time."""


class Solidity:
    """Builds a map's `solid` grid and its terrain, and keeps both up to date.

    `solid` has a cell for each of the map's. The terrain shares it if those are upright and all
    that blocks lines up with them. Otherwise it has a finer grid. Whatever does not fill whole
    cells is kept as shapes too, and those are what block movers there.
    """

    def __init__(
        self, level: TiledMap, layers: dict[LayerStyle, LayerCells], obstacles: list[Convex]
    ) -> None:
        self._level, self._geometry, self._block = level, level.geometry, level.block
        self._layers = layers
        self._tiles = {style: LayerBlocking(level, style, cells) for style, cells in layers.items()}
        blocking = [style for style, cells in layers.items() if self._tiles[style].add(cells.used)]
        area = self._geometry.block_bounds(self._block)
        (width, height), split = self._geometry.cell_size, self._split(area, blocking, obstacles)
        self._first = first = Rect(area.x, area.y, width / split, height / split)
        self._fine = split > 1
        size = math.ceil(area.width / first.width), math.ceil(area.height / first.height)
        if size[0] * size[1] > MAX_MAP_CELLS:
            raise MapError(
                level.path,
                f"the ground under it would be {size[0]:,} x {size[1]:,} cells, "
                f"more than the limit of {MAX_MAP_CELLS:,}.",
                "Split the map.",
            )
        self.solid = WatchedGrid(*self._block.shape[::-1])
        self.solid.on_change = self._copy_to_fine_grid if self._fine else None
        self._ground = WatchedGrid(*size) if self._fine else self.solid
        self._one_way = WatchedGrid(*size)
        self.terrain = self._new_terrain()
        self._shapes = MapShapes(self._geometry, first, size)
        self._shaped: ShapedGround | None = None
        self._obstacles = np.zeros(size[::-1], np.uint8) if obstacles else None
        if self._obstacles is not None:
            for each in obstacles:
                if is_whole_cells(each, first):
                    mark(self._obstacles, first, each)
                else:
                    self._shapes.add_object(each)
            self._obstacles = np.where(
                self._obstacles & SOLID_SHAPE, np.uint8(SOLID), self._obstacles & PLATFORM_TOP
            )
        for style, tiles in self._tiles.items():
            self._add_shapes(style, tiles.shapes)
        if blocking or obstacles:
            self._recompute(area)

    def take_over_from(self, former: "Solidity") -> None:
        """Takes over the terrain of the map before a reload, and those grids that still fit."""
        shared = not self._fine
        self.solid = _refilled(former.solid, self.solid)
        self._one_way = _refilled(former._one_way, self._one_way)
        if shared or former._fine:
            self._ground = self.solid if shared else _refilled(former._ground, self._ground)
        former.terrain._take_over(self._new_terrain())
        if self._shaped:
            self._shaped.solid, self._shaped.one_way = self._ground, self._one_way
            former.terrain._use_shapes(self._shaped)
        self.terrain = former.terrain

    def _new_terrain(self) -> TileWorld:
        x, y, width, height = self._first
        area = self._level.bounds
        terrain = TileWorld(self._ground, width, height, x=x, y=y, one_way=self._one_way, area=area)
        terrain._ladders = MapLadders(self._level, self._layers)
        return terrain

    def update(self, style: LayerStyle, block: CellBlock, gids: Iterable[int]) -> None:
        """Follows a write of these gids to these cells of a layer."""
        known = len(self._tiles[style].shapes)
        if not self._tiles[style].add(gids):
            return
        rect = self._geometry.block_bounds(block)
        changed = rect.moved(*style.offset)
        if tiles := self._tiles[style].shapes:
            if len(tiles) > known:
                self._add_shapes(style, list(tiles)[known:])
            changed = self._shapes.reach_from(rect, changed)
        self._recompute(changed)

    def _add_shapes(self, style: LayerStyle, gids: Iterable[int]) -> None:
        for gid in gids:
            pieces = [each.moved(*style.offset) for each in self._tiles[style].shapes[gid]]
            self._shapes.add_tile(self._layers[style], gid, pieces)

    def _split(self, area: Rect, blocking: list[LayerStyle], obstacles: list[Convex]) -> int:
        width, height = self._geometry.cell_size
        count = max(area.width / width * area.height / height, 1)
        splits = [n for n in (1, 2, 4, MAX_SPLIT) if n <= 2 or count * n * n <= MAX_FINE_CELLS]
        if self._geometry.orientation != "orthogonal":
            return splits[-1]
        shifts = [part for s in blocking for part in (s.offset.x / width, s.offset.y / height)]
        corners = [(x - area.x, y - area.y) for each in obstacles for x, y in each.points]
        parts = [part for x, y in corners for part in (x / width, y / height)]
        for n in splits:
            objects_fit = n >= MAX_SPLIT_FOR_OBJECTS or not any(part * n % 1 for part in parts)
            if objects_fit and not any(part * n % 1 for part in shifts):
                return n
        return splits[-1]

    def _recompute(self, rect: Rect) -> None:
        """Works out again the cells of each grid that have their centres in `rect`."""
        if self._shapes and self._shaped is None:
            self._shaped = ShapedGround(self._ground, self._one_way, self._first, self._shapes)
            self._ground.on_change = self._one_way.on_change = self._shaped.follow
            self.terrain._use_shapes(self._shaped)
        self._recompute_terrain(rect)
        if not self._fine:
            return
        block = self._geometry.block_around(rect).intersection(self._block)
        if not block.is_empty:
            rows, columns = np.ogrid[block.top : block.bottom, block.left : block.right]
            lefts, tops = self._geometry.corners(columns, rows)
            width, height = self._geometry.cell_size
            xs, ys = lefts + width / 2, tops + height / 2
            solid = np.broadcast_to(self._kinds_at(xs, ys) == SOLID, block.shape)
            if self._shaped:
                solid = solid | (self._under(self._shaped.marks, xs, ys) & SOLID_SHAPE > 0)
            for style, tiles in self._tiles.items():
                # However small its shape, a tile's own cell is solid.
                if gids := [g for g, p in tiles.shapes.items() if not all(e.one_way for e in p)]:
                    solid = solid | np.isin(self._layers[style].read(block), gids)
            x, y = block.left - self._block.left, block.top - self._block.top
            SolidGrid.write(self.solid, x, y, solid)  # The terrain has it already.

    def _copy_to_fine_grid(self, x: int, y: int, changed: NDArray[np.bool_]) -> None:
        """Gives the finer terrain what the game has written to these cells of `solid`."""
        down, across = changed.shape
        left, top = self._block.left + x, self._block.top + y
        area = self._geometry.block_bounds(CellBlock(left, top, left + across, top + down))
        for first, start, xs, ys in self._bands(self._terrain_under(area)):
            at = np.broadcast_arrays(*self._geometry.cells_at(xs, ys))
            columns, rows = at[0].astype(np.intp) - left, at[1].astype(np.intp) - top
            inside = (columns >= 0) & (columns < across) & (rows >= 0) & (rows < down)
            inside[inside] = changed[rows[inside], columns[inside]]
            cells = self._ground.array[start:, first:][: len(inside), : inside.shape[1]].copy()
            cells[inside] = self.solid.array[rows[inside] + y, columns[inside] + x]
            self._ground.write(first, start, cells)

    def _recompute_terrain(self, rect: Rect) -> None:
        left, top, right, bottom = block = self._terrain_under(rect)
        if right - left == 1 == bottom - top and not self._shaped:
            x, y, width, height = self._first
            kind = self._kinds_at(x + (left + 0.5) * width, y + (top + 0.5) * height)
            self._ground.set(left, top, kind == SOLID)
            self._one_way.set(left, top, kind == ONE_WAY)
            return
        for left, top, xs, ys in self._bands(block):
            kinds = np.broadcast_to(self._kinds_at(xs, ys), (ys.size, xs.size))
            if self._shaped:
                marks = self._shapes.marks(CellBlock(left, top, left + xs.size, top + ys.size))
                self._shaped.write(left, top, marks, kinds == SOLID, kinds == ONE_WAY)
            else:
                self._ground.write(left, top, kinds == SOLID)
                self._one_way.write(left, top, kinds == ONE_WAY)

    def _terrain_under(self, rect: Rect) -> CellBlock:
        x, y, width, height = self._first
        return CellBlock(
            max(math.floor((rect.x - x) / width), 0),
            max(math.floor((rect.y - y) / height), 0),
            min(math.ceil((rect.right - x) / width), self._ground.width),
            min(math.ceil((rect.bottom - y) / height), self._ground.height),
        )

    def _bands(self, block: CellBlock) -> Iterator[tuple[int, int, NDArray[Any], NDArray[Any]]]:
        """Cells of the terrain, in bands of rows: each one's first cell, and cells' centres."""
        (x, y, width, height), (left, top, right, bottom) = self._first, block
        step = BAND_CELLS // max(right - left, 1) + 1
        for start in range(top, bottom if right > left else top, step):
            rows = np.arange(start + 0.5, min(start + step, bottom))[:, None]
            yield left, start, x + np.arange(left + 0.5, right)[None] * width, y + rows * height

    def _kinds_at(self, xs: Any, ys: Any) -> Any:
        """What is at a pixel, or at each of many: the most solid of all the layers and objects."""
        found: Any = OPEN
        if self._obstacles is not None and self._obstacles.size:
            found = self._under(self._obstacles, xs, ys)
        places: dict[Vec2, tuple[Any, Any]] = {}
        for style, tiles in self._tiles.items():
            if tiles.table is None:
                continue
            x, y = offset = style.offset
            if offset not in places:
                places[offset] = self._geometry.cells_at(xs - x, ys - y)
            columns, rows = places[offset]
            kinds = tiles.kinds_in(columns, rows)
            if self._fine and ONE_WAY in tiles.table.kinds:
                # A platform is only the top of its cell, or each finer row would catch what falls.
                across, down = self._geometry.cells_at(xs - x, ys - y - self._first.height)
                under_top = (across == columns) & (down == rows)
                kinds = np.where(under_top & (kinds == ONE_WAY), OPEN, kinds)
            found = np.maximum(found, kinds)
        return found

    def _under(self, cells: NDArray[np.uint8], xs: Any, ys: Any) -> Any:
        """What an array of the terrain's cells has at a pixel, or at each of many."""
        x, y, width, height = self._first
        at = np.intp((ys - y) // height), np.intp((xs - x) // width)
        return cells.take(np.ravel_multi_index(at, cells.shape, "clip"))


def _refilled(old: WatchedGrid, new: WatchedGrid) -> WatchedGrid:
    old.on_change = None
    if old.array.shape != new.array.shape:
        return new
    SolidGrid.write(old, 0, 0, new.array)
    old.on_change = new.on_change
    return old
