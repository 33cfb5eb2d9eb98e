"""TileLayerNode: draws a tile layer, and lets its cells change."""

from __future__ import annotations

from operator import index

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tussock.draw import Blend, Canvas, Quads
from tussock.scenegraph import Node2D, View
from tussock.values.backend import new_tuple

from .._data.geometry import CellBlock
from .._data.gids import GID_MASK
from .._data.layer_cells import Gids, LayerCells, distinct
from .._data.layer_style import LayerStyle
from .._terrain.solidity import Solidity
from .batches import BatchCache, anchors_of, depths_of
from .graphics import TileGraphics
from .layers import LayerNode


class TileLayerNode(LayerNode):
    """The node of a tile layer, whose cells hold gids with flags and are numbered as in Tiled.

    A write changes this node alone, never the TiledMap, and the map's solidity follows at once.
    """

    def __init__(
        self, style: LayerStyle, graphics: TileGraphics, cells: LayerCells, solidity: Solidity
    ) -> None:
        super().__init__(style.layer)
        self._layer_show(style, graphics, cells, solidity)

    def _layer_show(
        self, style: LayerStyle, graphics: TileGraphics, cells: LayerCells, solidity: Solidity
    ) -> None:
        for child in self.children:
            if isinstance(child, _StripFinder | _Strip):
                self.remove_node(child)
        self._style, self._graphics, self._cells, self._solidity = style, graphics, cells, solidity
        self.y_sort = self._sorts = style.sorts
        self._batches = BatchCache(graphics, cells, style)
        self._depths: set[float] = set()
        if self._sorts:
            self._visible_strips = _VisibleStrips(style)
            self.add_node(_StripFinder(self._batches, self._visible_strips))
            self._add_strips(cells.block)

    def cell(self, x: int, y: int) -> int:
        """Returns a cell's gid, or 0 if it is empty or outside the map."""
        return self._cells.get(index(x), index(y))

    def cells(self, x: int, y: int, width: int, height: int) -> NDArray[np.uint32]:
        """Returns a copy of a block of gids, indexed [y, x]."""
        return self._cells.read(CellBlock(x, y, x + width, y + height))

    def set_cell(self, x: int, y: int, gid: int) -> None:
        """Writes a gid to a cell. A gid of 0 empties it."""
        if not ((type(gid) is int or isinstance(gid, np.integer)) and 0 <= gid < 1 << 32):
            self.set_cells(x, y, [[gid]])  # It converts any other value, or says what is wrong.
            return
        x, y = index(x), index(y)
        block, gid = self._writable_block(x, y, 1, 1), int(gid)
        if gid != self._cells.get(x, y):
            self._write(block, gid, [gid] if gid & GID_MASK else [])

    def set_cells(self, x: int, y: int, gids: ArrayLike) -> None:
        """Writes an array of gids, indexed [y, x], with its first cell at (x, y)."""
        given, x, y = np.asarray(gids), index(x), index(y)
        if given.ndim != 2 or given.dtype.kind not in "iu" or (given != given.astype("u4")).any():
            raise ValueError("Gids are whole numbers from 0 to 2**32 - 1, in rows of one length.")
        block = self._writable_block(x, y, given.shape[1], given.shape[0])
        new = given.astype(np.uint32)
        if not np.array_equal(new, self._cells.read(block)):
            self._write(block, new, distinct(new))

    def _writable_block(self, x: int, y: int, width: int, height: int) -> CellBlock:
        left, top, right, bottom = self._cells.limits
        if not (left <= x <= right - width and top <= y <= bottom - height):
            raise IndexError(
                f"{width} by {height} cells at ({x}, {y}) leave the map, whose "
                f"cells go from ({left}, {top}) to ({right - 1}, {bottom - 1})."
            )
        return new_tuple(CellBlock, (x, y, x + width, y + height))

    def _write(self, block: CellBlock, gids: Gids | int, tiles: list[int]) -> None:
        """Writes to a block. `tiles` are the distinct gids in it that are not empty."""
        # An unknown gid fails here, before anything is written.
        for gid in tiles:
            self._graphics.quad(gid)
        self._cells.write(block, gids, tiles)
        self._batches.invalidate(block)
        self._solidity.update(self._style, block, tiles)
        if self._sorts:
            self._add_strips(block)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        if self._sorts:
            return
        style, (x, y) = self._style, self._style.offset
        if batch := self._batches.covering(canvas.visible_rect):
            canvas.batch(batch.quads, x + batch.x, y + batch.y, color=style.tint, blend=style.blend)

    def _layer_game_children(self) -> list[Node2D]:
        return [child for child in self.children if not isinstance(child, _StripFinder | _Strip)]

    def _add_strips(self, block: CellBlock) -> None:
        columns, rows, gids = self._cells.filled(block)
        _, anchors = anchors_of(self._graphics.level.geometry, columns, rows)
        for depth in np.unique(depths_of(self._graphics, anchors, gids)).tolist():
            if depth not in self._depths:
                self._depths.add(depth)
                self.add_node(_Strip(depth, self._visible_strips))


class _VisibleStrips:
    """The strips that the view being drawn may show, and where in the map they are drawn from."""

    def __init__(self, style: LayerStyle) -> None:
        self.offset, self.tint, self.blend = style.offset, style.tint, style.blend
        self.strips: dict[float, Quads] = {}
        self.x = self.y = 0.0


class _StripFinder(Node2D):
    """Finds the strips that are in view, all at once. It is drawn before them."""

    def __init__(self, batches: BatchCache, visible: _VisibleStrips) -> None:
        super().__init__(z=-1)
        self._batches, self._visible_strips = batches, visible

    def on_draw(self, canvas: Canvas, view: View) -> None:
        visible, (x, y) = self._visible_strips, self._visible_strips.offset
        batch = self._batches.covering(canvas.visible_rect)
        visible.strips = batch.strips if batch else {}
        if batch:
            visible.x, visible.y = x + batch.x, y + batch.y


class _Strip(Node2D):
    """The tiles of a layer that sort by one y."""

    def __init__(self, depth: float, visible: _VisibleStrips) -> None:
        super().__init__(y=depth + visible.offset.y)
        self._depth, self._visible_strips = depth, visible

    def on_draw(self, canvas: Canvas, view: View) -> None:
        visible = self._visible_strips
        quads = visible.strips.get(self._depth)
        if quads is None:
            return
        if visible.blend is Blend.ALPHA:
            canvas.quads(quads, visible.x, visible.y - self.y, color=visible.tint)
        else:
            with canvas.blended(visible.blend):
                canvas.quads(quads, visible.x, visible.y - self.y, color=visible.tint)
