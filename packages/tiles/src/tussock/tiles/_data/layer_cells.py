"""One MapNode's writable copy of a tile layer's gids."""

import numpy as np
from numpy.typing import NDArray

from .extent import block_of, union_of
from .geometry import CellBlock
from .gids import GID_MASK
from .layers import TileLayer

Gids = NDArray[np.uint32]


class LayerCells:
    """A tile layer's gids, which share the TiledMap's array until the first write."""

    def __init__(self, layer: TileLayer, limits: CellBlock) -> None:
        self.limits = limits
        """The block that may be written: the whole map, even where the layer has no chunks."""
        self._gids, self.block = layer.gids, block_of(layer)
        self._shared, self._layer = True, layer
        self.used = set(distinct(layer.gids))
        """Every gid that it has held, flags included."""

    def get(self, x: int, y: int) -> int:
        left, top, right, bottom = self.block
        return self._gids.item(y - top, x - left) if left <= x < right and top <= y < bottom else 0

    def read(self, block: CellBlock) -> Gids:
        """A copy, with 0 for the cells outside the layer."""
        gids, held = np.zeros(block.shape, np.uint32), block.intersection(self.block)
        if not held.is_empty:
            gids[held.within(block)] = self._gids[held.within(self.block)]
        return gids

    def write(self, block: CellBlock, gids: Gids | int, tiles: list[int]) -> None:
        """Writes an array, or one cell. `tiles` are the distinct gids in it that are not empty."""
        if self._shared:
            whole = union_of([self.block, self.limits]) or self.limits
            self._gids, self.block, self._shared = self.read(whole), whole, False
        if isinstance(gids, int):
            self._gids[block.top - self.block.top, block.left - self.block.left] = gids
        else:
            self._gids[block.within(self.block)] = gids
        self.used.update(tiles)

    def edits(self) -> list[tuple[int, int, int]]:
        """The x, y and gid of each cell that is no longer as it was loaded."""
        if self._shared:
            return []
        rows, columns = np.nonzero(
            self._gids != LayerCells(self._layer, self.limits).read(self.block)
        )
        xs, ys, gids = columns + self.block.left, rows + self.block.top, self._gids[rows, columns]
        return list(zip(xs.tolist(), ys.tolist(), gids.tolist(), strict=True))

    def filled(self, block: CellBlock) -> tuple[NDArray[np.intp], NDArray[np.intp], Gids]:
        """The x, y and gid of each cell of a block that has a tile, in reading order."""
        block = block.intersection(self.block)
        gids = self.read(block)
        places = np.flatnonzero(gids & GID_MASK != 0)
        rows, columns = np.divmod(places, gids.shape[1])
        return columns + block.left, rows + block.top, gids.take(places)


def distinct(gids: Gids) -> list[int]:
    """The gids that are not empty, each once."""
    flat = np.sort(gids, axis=None)
    firsts = np.concatenate([flat[:1], flat[1:][flat[1:] != flat[:-1]]])
    return [gid for gid in firsts.tolist() if gid & GID_MASK]
