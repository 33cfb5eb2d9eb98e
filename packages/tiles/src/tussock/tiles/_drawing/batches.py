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
from .._data.layer_cells import LayerCells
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
        geometry = graphics.level.geometry
        self.area, self.x, self.y = area, math.floor(area.x), math.floor(area.y)
        size = area.width + reach.width, area.height + reach.height
        anchors = Rect(area.x - reach.right, area.y - reach.bottom, *size)
        self.block = geometry.block_around(anchors)
        columns, rows, gids = cells.filled(self.block)
        xs, ys = anchors_of(geometry, columns, rows)
        order = np.flatnonzero(
            (xs >= anchors.x) & (xs <= anchors.right) & (ys >= anchors.y) & (ys <= anchors.bottom)
        )
        upright = geometry.orientation == "orthogonal"
        direction = graphics.level.render_order if upright else "right-down"
        if not upright or direction != "right-down":
            across, down = -1 if "left" in direction else 1, -1 if "up" in direction else 1
            order = order[np.lexsort((xs[order] * across, ys[order] * down))]

        self._spans: dict[float, tuple[int, int]] = {}
        if style.sorts:
            depths = depths_of(graphics, ys[order], gids[order])
            by_depth = depths.argsort(kind="stable")
            order = order[by_depth]
            values, starts = np.unique(depths[by_depth], return_index=True)
            spans = pairwise([*starts.tolist(), len(order)])
            self._spans = dict(zip(values.tolist(), spans, strict=True))
        used, self._which = np.unique(gids[order], return_inverse=True)
        self._graphics, self._gids, self._tinted = graphics, used.tolist(), style.tinted
        xs, ys = xs[order], ys[order]
        if rounding:
            xs, ys = rounding.moved((columns + rows)[order], xs, ys)
        self._anchors = (xs - self.x + (ys - self.y) * 1j).astype(np.complex64)
        self._animated = graphics.animated.intersection(self._gids)
        self._paint()

    def refresh(self) -> None:
        """Brings `quads` and `strips` to the frames that show now."""
        if not self._since <= self._graphics.seconds < self._until:
            self._paint()

    def _paint(self) -> None:
        graphics = self._graphics
        frames = {gid: graphics.frame(gid) for gid in self._animated}
        shown = {gid: frame for gid, (frame, _) in frames.items()}
        distinct = graphics.quads_for(self._gids, shown, self._tinted)
        array = take_quads(distinct.array, self._which)
        array["origin"] += self._anchors
        self.quads = Quads(array, distinct.textures, retained=True)
        self.strips = {
            depth: Quads(array[start:stop], self.quads.textures)
            for depth, (start, stop) in self._spans.items()
        }
        self._since = graphics.seconds
        self._until = min((end for _, end in frames.values()), default=math.inf)


class BatchCache:
    """One layer's batches, the most recently used first."""

    def __init__(self, graphics: TileGraphics, cells: LayerCells, style: LayerStyle) -> None:
        self._graphics, self._cells, self._style = graphics, cells, style
        self._margin = _MARGIN * max(graphics.level.geometry.cell_size)
        self._batches: list[TileBatch] = []
        self._rounding = rounding_of(graphics.level, cast(TileLayer, style.layer), cells.used)
        self._measure()

    def covering(self, view_rect: Rect) -> TileBatch | None:
        """Returns a batch that holds every tile that reaches into `view_rect`."""
        x, y, width, height = needed = self._extent.intersection(view_rect)
        if not (width > 0 and height > 0):
            return None
        most = MAX_WASTE * (width + 2 * self._margin) * (height + 2 * self._margin)
        for batch in self._batches:
            left, top, across, down = batch.area
            holds = left <= x and top <= y and x + width <= left + across
            if holds and y + height <= top + down and across * down <= most:
                self._batches.remove(batch)
                batch.refresh()
                break
        else:
            area = needed.grown(self._margin)
            batch = TileBatch(
                self._graphics, self._cells, area, self._reach, self._style, self._rounding
            )
        self._batches = [batch, *self._batches[: MAX_BATCHES - 1]]
        return batch

    def invalidate(self, block: CellBlock) -> None:
        """Drops the batches that hold any of these cells, which have been written."""
        if self._measured != (len(self._cells.used), self._cells.block):
            reach = self._reach
            self._measure()
            if reach != self._reach:
                self._batches = []
        self._batches = [each for each in self._batches if each.block.intersection(block).is_empty]

    def _measure(self) -> None:
        """Finds how far the layer's tiles reach from their anchors, and so where it can show."""
        cells = self._cells
        corners = [0j]
        for origin, u, v in map(self._graphics.quad, cells.used):
            corners += origin, origin + u, origin + v, origin + u + v
        xs, ys = [each.real for each in corners], [each.imag for each in corners]
        reach = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        self._reach = reach.grown(MAX_SHIFT) if self._rounding else reach
        bounds = self._graphics.level.geometry.block_bounds(cells.block)
        self._extent = bounds.grown(max(self._reach.size))
        self._measured = len(cells.used), cells.block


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
