"""TileLayerNode: draws a tile layer, and lets its cells change."""

from __future__ import annotations

from operator import index

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tussock.draw import Blend, Canvas, Quads
from tussock.scenegraph import Node2D, View

from .._data.geometry import CellBlock
from .art import Art
from .cells import Cells, distinct
from .layers import LayerNode
from .solidity import Solidity
from .style import Style
from .windows import Windows, depths_of, feet_of


class TileLayerNode(LayerNode):
    """Cells are numbered as in Tiled, and hold gids, flags included.

    A write changes this node alone, never the TiledMap, and the map's solidity follows at once.
    """

    def __init__(self, style: Style, art: Art, cells: Cells, solidity: Solidity) -> None:
        super().__init__(style.layer)
        self._layer_show(style, art, cells, solidity)

    def _layer_show(self, style: Style, art: Art, cells: Cells, solidity: Solidity) -> None:
        for child in self.children:
            if isinstance(child, _Scout | _Strip):
                self.remove_node(child)
        self._style, self._art, self._cells, self._solidity = style, art, cells, solidity
        self.y_sort = self._sorts = style.sorts
        self._windows = Windows(art, cells, style)
        self._depths: set[float] = set()
        if self._sorts:
            self._sighted = _Sighted(style)
            self.add_node(_Scout(self._windows, self._sighted))
            self._add_strips(cells.block)

    def cell(self, x: int, y: int) -> int:
        """0 if the cell is empty or outside the map."""
        return self._cells.get(index(x), index(y))

    def cells(self, x: int, y: int, width: int, height: int) -> NDArray[np.uint32]:
        """A copy of a block of cells, indexed [y, x]."""
        return self._cells.read(CellBlock(x, y, x + width, y + height))

    def set_cell(self, x: int, y: int, gid: int) -> None:
        """A gid of 0 empties the cell."""
        self.set_cells(x, y, [[gid]])

    def set_cells(self, x: int, y: int, gids: ArrayLike) -> None:
        """Copies in an array indexed [y, x], with its first cell at (x, y)."""
        given, x, y = np.asarray(gids), index(x), index(y)
        if given.ndim != 2 or given.dtype.kind not in "iu" or (given != given.astype("u4")).any():
            raise ValueError("Gids are whole numbers from 0 to 2**32 - 1, in rows of one length.")
        block = CellBlock(x, y, x + given.shape[1], y + given.shape[0])
        left, top, right, bottom = limits = self._cells.limits
        if block.intersection(limits) != block:
            raise IndexError(
                f"{given.shape[1]} by {given.shape[0]} cells at ({x}, {y}) leave the map, whose "
                f"cells go from ({left}, {top}) to ({right - 1}, {bottom - 1})."
            )
        new = given.astype(np.uint32)
        if np.array_equal(new, self._cells.read(block)):
            return
        # An unknown gid fails here, before anything is written.
        for gid in distinct(new):
            self._art.stance(gid)
        self._cells.write(block, new)
        self._windows.forget(block)
        self._solidity.update(self._style, block)
        if self._sorts:
            self._add_strips(block)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        if self._sorts:
            return
        style, (x, y) = self._style, self._style.offset
        if window := self._windows.showing(canvas.visible_rect.moved(-x, -y)):
            canvas.batch(
                window.quads, x + window.x, y + window.y, color=style.tint, blend=style.blend
            )

    def _layer_guests(self) -> list[Node2D]:
        return [child for child in self.children if not isinstance(child, _Scout | _Strip)]

    def _add_strips(self, block: CellBlock) -> None:
        columns, rows, gids = self._cells.filled(block)
        _, feet = feet_of(self._art.level.geometry, columns, rows)
        for depth in np.unique(depths_of(self._art, feet, gids)).tolist():
            if depth not in self._depths:
                self._depths.add(depth)
                self.add_node(_Strip(depth, self._sighted))


class _Sighted:
    """The strips that the view being drawn may show, and where in the map they are drawn from."""

    def __init__(self, style: Style) -> None:
        self.offset, self.tint, self.blend = style.offset, style.tint, style.blend
        self.strips: dict[float, Quads] = {}
        self.x = self.y = 0.0


class _Scout(Node2D):
    """Is drawn before its layer's strips, and looks for them all at once."""

    def __init__(self, windows: Windows, sighted: _Sighted) -> None:
        super().__init__(z=-1)
        self._windows, self._sighted = windows, sighted

    def on_draw(self, canvas: Canvas, view: View) -> None:
        sighted, (x, y) = self._sighted, self._sighted.offset
        window = self._windows.showing(canvas.visible_rect.moved(-x, -y))
        sighted.strips = window.strips if window else {}
        if window:
            sighted.x, sighted.y = x + window.x, y + window.y


class _Strip(Node2D):
    """The tiles of a layer that sort by one y."""

    def __init__(self, depth: float, sighted: _Sighted) -> None:
        super().__init__(y=depth + sighted.offset.y)
        self._depth, self._sighted = depth, sighted

    def on_draw(self, canvas: Canvas, view: View) -> None:
        sighted = self._sighted
        quads = sighted.strips.get(self._depth)
        if quads is None:
            return
        if sighted.blend is Blend.ALPHA:
            canvas.quads(quads, sighted.x, sighted.y - self.y, color=sighted.tint)
        else:
            with canvas.blended(sighted.blend):
                canvas.quads(quads, sighted.x, sighted.y - self.y, color=sighted.tint)
