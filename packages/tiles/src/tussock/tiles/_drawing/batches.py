"""Batches of the tiles in and around a view, in Tiled's drawing order.

A view that stays inside its batch costs no work, and none depends on the size of the map. A tile's
anchor is the bottom-left corner of its cell.
"""

import math
from itertools import pairwise
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from tussock.draw import Quads
from tussock.draw.backend import take_quads
from tussock.values import Rect

from .._data.geometry import CellBlock, Geometry
from .._data.gids import GID_MASK
from .._data.layer_cells import LayerCells, distinct
from .._data.layer_style import LayerStyle
from .._data.layers import TileLayer
from .._loading.element import MapError
from .graphics import TileGraphics
from .rounding import MAX_SHIFT, Rounding, rounding_of

MAX_BATCHES = 8
"""How many batches a layer keeps: enough for four views and a minimap in each."""
_MARGIN = 8
"""The cells around a view that a batch covers. More means fewer rebuilds but more to draw."""
MAX_WASTE = 4
"""A batch serves a view only if it is at most this many times the area that the view needs."""


class TileBatch:
    """The quads of one area of a layer, measured from (x, y) to stay exact in a large map."""

    def __init__(
        self,
        graphics: TileGraphics,
        cells: LayerCells,
        area: Rect,
        reach: Rect,
        style: LayerStyle,
        rounding: Rounding | None,
    ) -> None:
        self._graphics, self._cells, self._style, self._rounding = graphics, cells, style, rounding
        self.area, self.x, self.y = area, math.floor(area.x), math.floor(area.y)
        size = area.width + reach.width, area.height + reach.height
        self._anchor_area = Rect(area.x - reach.right, area.y - reach.bottom, *size)
        around = graphics.level.geometry.block_around(self._anchor_area)
        self.block = around.intersection(cells.block)
        self.is_stale = True
        """Whether its cells may have been written since it read them."""
        self._gids = np.zeros(math.prod(self.block.shape), np.uint32)
        self._numbers = np.zeros(len(self._gids), np.int32)
        """Each filled cell's number in the palette."""
        self._palette: dict[int, int] = {}
        """The gids that it has held, numbered in order."""
        self._palette_quads: Quads | None = None
        self._arranged_for: bytes | None = None
        self._since = self._until = 0.0

    def refresh(self) -> None:
        """Brings `quads` and `strips` up to date with the cells and with their animations."""
        if not self._since <= self._graphics.seconds < self._until:
            self._palette_quads = None
        if self.is_stale:
            filled = self._read_cells()
            # One tile in place of another keeps its place in the order, unless the tiles sort.
            if self._style.sorts or filled.tobytes() != self._arranged_for:
                self._arrange(filled)
        if self.is_stale or self._palette_quads is None:
            self._paint()
        self.is_stale = False

    def _read_cells(self) -> NDArray[np.bool_]:
        """Looks up the cells that changed in the palette, and returns which cells have tiles."""
        gids, palette = self._cells.read(self.block).reshape(-1), self._palette
        filled: NDArray[np.bool_] = gids & GID_MASK != 0
        changed = ((gids != self._gids) & filled).nonzero()[0]
        new, known = gids[changed], len(palette)
        used = distinct(new)
        numbers = np.array([palette.setdefault(gid, len(palette)) for gid in used], np.int32)
        self._numbers[changed] = numbers[np.array(used, np.uint32).searchsorted(new)]
        self._gids = gids
        if len(palette) > known:
            self._palette_quads = None
        return filled

    def _arrange(self, filled: NDArray[np.bool_]) -> None:
        """Lists the tiles that can reach into the area, in the order that they are drawn."""
        graphics, block = self._graphics, self.block
        geometry, (left, top, width, height) = graphics.level.geometry, self._anchor_area
        places = np.flatnonzero(filled)
        rows, columns = np.divmod(places, block.shape[1])
        rows, columns = rows + block.top, columns + block.left
        xs, ys = anchors_of(geometry, columns, rows)
        order = np.flatnonzero(
            (xs >= left) & (xs <= left + width) & (ys >= top) & (ys <= top + height)
        )
        upright = geometry.orientation == "orthogonal"
        direction = graphics.level.render_order if upright else "right-down"
        if not upright or direction != "right-down":
            across, down = -1 if "left" in direction else 1, -1 if "up" in direction else 1
            order = order[np.lexsort((xs[order] * across, ys[order] * down))]

        self._spans: dict[float, tuple[int, int]] = {}
        if self._style.sorts:
            depths = depths_of(graphics, ys[order], self._gids[places[order]])
            by_depth = depths.argsort(kind="stable")
            order = order[by_depth]
            values, starts = np.unique(depths[by_depth], return_index=True)
            spans = pairwise([*starts.tolist(), len(order)])
            self._spans = dict(zip(values.tolist(), spans, strict=True))
        self._places, self._arranged_for = places[order], filled.tobytes()
        xs, ys = xs[order], ys[order]
        if self._rounding:
            xs, ys = self._rounding.moved((columns + rows)[order], xs, ys)
        self._anchors = np.empty(len(order), np.complex64)
        self._anchors.real, self._anchors.imag = xs - self.x, ys - self.y

    def _paint(self) -> None:
        graphics = self._graphics
        if self._palette_quads is None:
            frames = {gid: graphics.frame(gid) for gid in self._palette.keys() & graphics.animated}
            shown = {gid: frame for gid, (frame, _) in frames.items()}
            self._palette_quads = graphics.quads_for(self._palette, shown, self._style.tinted)
            self._since = graphics.seconds
            self._until = min((end for _, end in frames.values()), default=math.inf)
        array = take_quads(self._palette_quads.array, self._numbers[self._places])
        array["origin"] += self._anchors
        self.quads = Quads(array, self._palette_quads.textures, retained=True)
        self.strips = {
            depth: Quads(array[start:stop], self.quads.textures)
            for depth, (start, stop) in self._spans.items()
        }


class BatchCache:
    """One layer's batches, the most recently used first."""

    def __init__(self, graphics: TileGraphics, cells: LayerCells, style: LayerStyle) -> None:
        self._graphics, self._cells, self._style = graphics, cells, style
        self._margin = _MARGIN * max(graphics.level.geometry.cell_size)
        self._batches: list[TileBatch] = []
        self._rounding = rounding_of(graphics.level, cast(TileLayer, style.layer), cells.used)
        self._reach, self._block = Rect(0, 0, 0, 0), cells.block
        self._measure()

    def covering(self, view_rect: Rect) -> TileBatch | None:
        """Returns a batch with every tile that reaches into a rectangle of the map's pixels."""
        if self._tile_count != len(self._cells.used) or self._block is not self._cells.block:
            self._measure()
        if any(offset := self._style.offset):
            view_rect = view_rect.moved(-offset.x, -offset.y)
        x, y, width, height = needed = self._extent.intersection(view_rect)
        if not (width > 0 and height > 0):
            return None
        most = MAX_WASTE * (width + 2 * self._margin) * (height + 2 * self._margin)
        for batch in self._batches:
            left, top, across, down = batch.area
            holds = left <= x and top <= y and x + width <= left + across
            if holds and y + height <= top + down and across * down <= most:
                self._batches.remove(batch)
                break
        else:
            area = needed.grown(self._margin)
            batch = TileBatch(
                self._graphics, self._cells, area, self._reach, self._style, self._rounding
            )
        self._batches = [batch, *self._batches[: MAX_BATCHES - 1]]
        batch.refresh()
        return batch

    def invalidate(self, block: CellBlock) -> None:
        """Marks the batches that hold any of these cells, which have been written."""
        for batch in self._batches:
            if not (batch.is_stale or batch.block.intersection(block).is_empty):
                batch.is_stale = True

    def _measure(self) -> None:
        """Finds how far the layer's tiles reach from their anchors, and so where it can show."""
        cells = self._cells
        corners = [0j]
        for origin, u, v in map(self._graphics.quad, cells.used):
            corners += origin, origin + u, origin + v, origin + u + v
        xs, ys = [each.real for each in corners], [each.imag for each in corners]
        reach = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        reach = reach.grown(MAX_SHIFT) if self._rounding else reach
        if (reach, cells.block) != (self._reach, self._block):
            self._batches = []
        self._reach, self._block, self._tile_count = reach, cells.block, len(cells.used)
        bounds = self._graphics.level.geometry.block_bounds(cells.block)
        self._extent = bounds.grown(max(reach.size))


def anchors_of(geometry: Geometry, columns: Any, rows: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    """The bottom-left corners of these cells, on which their tiles stand."""
    xs, ys = geometry.corners(columns, rows)
    return xs, ys + geometry.cell_size[1]


def depths_of(
    graphics: TileGraphics, anchors: NDArray[Any], gids: NDArray[np.uint32]
) -> NDArray[np.float64]:
    """The y by which each tile sorts: its cell's bottom if that is square, or else its middle."""
    geometry = graphics.level.geometry
    used, which = np.unique(gids, return_inverse=True)
    offsets = [graphics.level.tile(gid).properties.get("y_sort_offset", 0) for gid in used.tolist()]
    if wrong := [each for each in offsets if not isinstance(each, int | float)]:
        raise MapError(
            graphics.level.path,
            f"a tile's y_sort_offset is {wrong[0]!r}.",
            "Make it an int or float property, in pixels.",
        )
    rise = 0 if geometry.orientation == "orthogonal" else geometry.cell_size[1] / 2
    depths: NDArray[np.float64] = anchors - rise + np.array(offsets, np.float64)[which]
    return depths
