"""MapLadders, which finds the tiles and objects of a map that have the `ladder` property."""

from functools import cached_property

from tussock.values import Rect

from .._data.geometry import CellBlock
from .._data.gids import GID_MASK
from .._data.layer_cells import LayerCells
from .._data.layer_style import LayerStyle, styles_of
from .._data.layers import ObjectLayer
from .._data.tiled_map import TiledMap
from .outline import Edges


class MapLadders:
    """Reads a map's ladders when asked, so that a changed cell counts at once."""

    def __init__(self, level: TiledMap, layers: dict[LayerStyle, LayerCells]) -> None:
        self._level, self._layers = level, layers
        self._known: dict[LayerStyle, tuple[int, frozenset[int]]] = {}
        """For each layer, how many gids it had used, and which of those are ladders."""

    def within(self, left: float, top: float, right: float, bottom: float) -> list[Edges]:
        """Returns the edges of each ladder that touches these, in map pixels."""
        found, geometry = list(self._objects), self._level.geometry
        for style, cells in self._layers.items():
            if gids := self._ladder_gids(style, cells):
                dx, dy = style.offset
                area = Rect(left - dx - 1, top - dy - 1, right - left + 2, bottom - top + 2)
                block = geometry.block_around(area).intersection(cells.block)
                for y in range(block.top, block.bottom):
                    for x in range(block.left, block.right):
                        if cells.get(x, y) in gids:
                            box = geometry.block_bounds(CellBlock(x, y, x + 1, y + 1)).moved(dx, dy)
                            found.append((box.x, box.y, box.right, box.bottom))
        return [
            e for e in found if e[0] <= right and e[2] >= left and e[1] <= bottom and e[3] >= top
        ]

    def _ladder_gids(self, style: LayerStyle, cells: LayerCells) -> frozenset[int]:
        count, gids = self._known.get(style, (0, frozenset[int]()))
        if count != len(cells.used):
            tile = self._level.tile
            gids = frozenset(
                g for g in cells.used if style.is_ladder(tile(g & GID_MASK).properties)
            )
            self._known[style] = len(cells.used), gids
        return gids

    @cached_property
    def _objects(self) -> list[Edges]:
        found = []
        for style in styles_of(self._level.layers, []):
            for each in style.layer.objects if isinstance(style.layer, ObjectLayer) else ():
                if style.is_ladder(each.properties) and (
                    points := self._level.object_outline(each)
                ):
                    xs, ys = zip(*points, strict=True)
                    found.append((min(xs), min(ys), max(xs), max(ys)))
        return found
