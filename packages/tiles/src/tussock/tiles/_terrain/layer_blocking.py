"""LayerBlocking, which knows how each of a layer's tiles blocks."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tussock.scenegraph import Convex

from .._data.geometry import CellBlock
from .._data.layer_cells import LayerCells
from .._data.layer_style import ONE_WAY, OPEN, SOLID, LayerStyle
from .._data.tiled_map import TiledMap
from .obstacles import shapes_of, tile_pieces


class KindTable(NamedTuple):
    """A layer's gids in order from 0, and how each blocks as a whole cell. Any other is open."""

    gids: NDArray[np.uint32]
    kinds: NDArray[np.uint8]


class LayerBlocking:
    """Sorts a layer's gids into those that are open, block as whole cells, or block as shapes."""

    def __init__(self, level: TiledMap, style: LayerStyle, cells: LayerCells) -> None:
        self._level, self._style, self._cells = level, style, cells
        self._kinds: dict[int, int] = {}
        self.table: KindTable | None = None
        """None until one of its gids blocks."""
        self.shapes: dict[int, list[Convex]] = {}
        """The pieces of each gid that blocks, but not as its whole cell."""

    def add(self, gids: Iterable[int]) -> bool:
        """Notes which of these gids block, and says whether any ever has."""
        kinds, style = self._kinds, self._style
        more_block = False
        for gid in gids:
            if gid in kinds:
                continue
            tile = self._level.tile(gid)
            if not shapes_of(tile):
                kinds[gid] = style.blocking(tile.properties, False)
            elif self._fills_cell(pieces := tile_pieces(self._level, gid, style)):
                kinds[gid] = ONE_WAY if pieces[0].one_way else SOLID
            else:
                kinds[gid] = OPEN
                if pieces:
                    self.shapes[gid], more_block = pieces, True
            more_block |= kinds[gid] != OPEN
        if more_block:
            known = [0, *sorted(kinds)]
            found = [kinds.get(gid, OPEN) for gid in known]
            self.table = KindTable(np.array(known, np.uint32), np.array(found, np.uint8))
        return self.table is not None

    def _fills_cell(self, pieces: list[Convex]) -> bool:
        """Whether a tile's pieces are just the box of its own cell, or a platform along its top."""
        if len(pieces) != 1:
            return False
        (width, height), (piece,) = self._level.geometry.cell_size, pieces
        if piece.one_way:
            has_top = {(0, 0), (width, 0)} <= {*piece.points}
            return has_top and piece.edges[:3] == (0, 0, width) and piece.edges[3] <= height
        return {*piece.points} == {*Convex.box(0, 0, width, height).points}

    def kinds_in(self, columns: Any, rows: Any) -> Any:
        """Returns how its tile blocks, in one cell or in each of many."""
        cells, blockers = self._cells, self.table
        assert blockers is not None
        if isinstance(columns, float):
            return self._kinds.get(cells.get(int(columns), int(rows)), OPEN)
        columns, rows = columns.astype(np.intp), rows.astype(np.intp)
        (left, right), (top, bottom) = _span(columns), _span(rows)
        gids = cells.read(CellBlock(left, top, right, bottom))
        nearest = blockers.gids.searchsorted(gids, "right") - 1
        kinds = blockers.kinds[nearest] * (blockers.gids[nearest] == gids)
        return kinds[rows - top, columns - left]


def _span(numbers: NDArray[np.intp]) -> tuple[int, int]:
    """The least of these, and one more than the greatest. `min` is slower on a few."""
    return numbers.item(numbers.argmin()), numbers.item(numbers.argmax()) + 1
