"""Windows: the tiles around what a view shows, as one batch in Tiled's order.

A view that stays inside its window costs no work, and none depends on the size of the map.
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
from .._data.layers import TileLayer
from .._loading.element import MapError
from .art import Art
from .cells import Cells
from .rounding import MOST, Rounding, rounding_of
from .style import Style

_KEPT = 8
"""Enough for four views and a minimap in each."""
_MARGIN = 8
"""In cells. A wider one is built less often, but gives the renderer more to throw away."""
_MOST_WASTE = 4
"""A window serves a view only if it is at most this many times the area that the view needs."""


class Window:
    """Its quads are measured from (x, y), so that they stay exact far out in a large map."""

    def __init__(
        self,
        art: Art,
        cells: Cells,
        area: Rect,
        reach: Rect,
        style: Style,
        rounding: Rounding | None,
    ) -> None:
        geometry = art.level.geometry
        self.area, self.x, self.y = area, math.floor(area.x), math.floor(area.y)
        size = area.width + reach.width, area.height + reach.height
        feet = Rect(area.x - reach.right, area.y - reach.bottom, *size)
        self.block = geometry.block_around(feet)
        columns, rows, gids = cells.filled(self.block)
        xs, ys = feet_of(geometry, columns, rows)
        order = np.flatnonzero(
            (xs >= feet.x) & (xs <= feet.right) & (ys >= feet.y) & (ys <= feet.bottom)
        )
        upright = geometry.orientation == "orthogonal"
        direction = art.level.render_order if upright else "right-down"
        if not upright or direction != "right-down":
            across, down = -1 if "left" in direction else 1, -1 if "up" in direction else 1
            order = order[np.lexsort((xs[order] * across, ys[order] * down))]

        self._spans: dict[float, tuple[int, int]] = {}
        if style.sorts:
            depths = depths_of(art, ys[order], gids[order])
            by_depth = depths.argsort(kind="stable")
            order = order[by_depth]
            values, starts = np.unique(depths[by_depth], return_index=True)
            spans = pairwise([*starts.tolist(), len(order)])
            self._spans = dict(zip(values.tolist(), spans, strict=True))
        used, self._which = np.unique(gids[order], return_inverse=True)
        self._art, self._gids, self._tinted = art, used.tolist(), style.tinted
        xs, ys = xs[order], ys[order]
        if rounding:
            xs, ys = rounding.moved((columns + rows)[order], xs, ys)
        self._feet = (xs - self.x + (ys - self.y) * 1j).astype(np.complex64)
        self._animated = art.animated.intersection(self._gids)
        self._paint()

    def refresh(self) -> None:
        """Brings `quads` and `strips` to the frames that show now."""
        if not self._since <= self._art.seconds < self._until:
            self._paint()

    def _paint(self) -> None:
        art = self._art
        frames = {gid: art.frame(gid) for gid in self._animated}
        shown = {gid: frame for gid, (frame, _) in frames.items()}
        palette = art.palette(self._gids, shown, self._tinted)
        array = take_quads(palette.array, self._which)
        array["origin"] += self._feet
        self.quads = Quads(array, palette.textures, retained=True)
        self.strips = {
            depth: Quads(array[start:stop], self.quads.textures)
            for depth, (start, stop) in self._spans.items()
        }
        self._since = art.seconds
        self._until = min((end for _, end in frames.values()), default=math.inf)


class Windows:
    """One layer's windows, the most recently used first."""

    def __init__(self, art: Art, cells: Cells, style: Style) -> None:
        self._art, self._cells, self._style = art, cells, style
        self._margin = _MARGIN * max(art.level.geometry.cell_size)
        self._windows: list[Window] = []
        self._rounding = rounding_of(art.level, cast(TileLayer, style.layer), cells.used)
        self._measure()

    def showing(self, sight: Rect) -> Window | None:
        """A window that holds every tile that reaches into `sight`."""
        x, y, width, height = needed = self._extent.intersection(sight)
        if not (width > 0 and height > 0):
            return None
        most = _MOST_WASTE * (width + 2 * self._margin) * (height + 2 * self._margin)
        for window in self._windows:
            left, top, across, down = window.area
            holds = left <= x and top <= y and x + width <= left + across
            if holds and y + height <= top + down and across * down <= most:
                self._windows.remove(window)
                window.refresh()
                break
        else:
            area = needed.grown(self._margin)
            window = Window(self._art, self._cells, area, self._reach, self._style, self._rounding)
        self._windows = [window, *self._windows[: _KEPT - 1]]
        return window

    def forget(self, block: CellBlock) -> None:
        """These cells were written."""
        if self._measured != (len(self._cells.used), self._cells.block):
            reach = self._reach
            self._measure()
            if reach != self._reach:
                self._windows = []
        self._windows = [each for each in self._windows if each.block.intersection(block).is_empty]

    def _measure(self) -> None:
        """Finds how far the layer's tiles reach from their feet, and so where it can show."""
        cells = self._cells
        corners = [0j]
        for origin, u, v in map(self._art.stance, cells.used):
            corners += origin, origin + u, origin + v, origin + u + v
        xs, ys = [each.real for each in corners], [each.imag for each in corners]
        reach = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        self._reach = reach.grown(MOST) if self._rounding else reach
        bounds = self._art.level.geometry.block_bounds(cells.block)
        self._extent = bounds.grown(max(self._reach.size))
        self._measured = len(cells.used), cells.block


def feet_of(geometry: Geometry, columns: Any, rows: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    """The bottom-left corners of these cells, on which their tiles stand."""
    xs, ys = geometry.corners(columns, rows)
    return xs, ys + geometry.cell_size[1]


def depths_of(art: Art, feet: NDArray[Any], gids: NDArray[np.uint32]) -> NDArray[np.float64]:
    """The y by which each tile sorts: its cell's bottom if that is square, or else its middle."""
    geometry = art.level.geometry
    used, which = np.unique(gids, return_inverse=True)
    offsets = [art.level.tile(gid).properties.get("y_sort_offset", 0) for gid in used.tolist()]
    if wrong := [each for each in offsets if not isinstance(each, int | float)]:
        raise MapError(
            art.level.path,
            f"a tile's y_sort_offset is {wrong[0]!r}.",
            "Make it an int or float property, in pixels.",
        )
    rise = 0 if geometry.orientation == "orthogonal" else geometry.cell_size[1] / 2
    depths: NDArray[np.float64] = feet - rise + np.array(offsets, np.float64)[which]
    return depths
