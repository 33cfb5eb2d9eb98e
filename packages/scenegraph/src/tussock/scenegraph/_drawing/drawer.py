"""Drawer, which turns a table into canvas calls: array work once a frame, then each view."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import isfinite

import numpy as np

from tussock.draw import Canvas
from tussock.values import Vec2

from .._views.view import View
from .draw_list import DrawList
from .hierarchy import Hierarchy
from .posed_list import Followed, PosedList
from .poses import between
from .probe import Probe
from .rows import WRAPS, Column
from .sprites import SpriteQuads
from .table import Table

MAX_FLOAT_ERROR = 0.1
MAX_CORNER_ERROR = 0.02


class Drawer:
    """Draws a table, and keeps from frame to frame whatever did not change."""

    _hierarchy: Hierarchy
    _order: Column
    _styles: tuple[Column, Column, Column]
    _shaders: Column | None
    _transforms: Column
    _list: DrawList
    _sprites: SpriteQuads
    _posed: PosedList
    _pose_bytes = b""

    def __init__(self, table: Table) -> None:
        self._table = table

    def draw(
        self,
        canvas: Canvas,
        view: View,
        probe: Probe | None = None,
        followed: Iterable[tuple[int, Vec2 | None]] | None = None,
    ) -> None:
        """Draws the table. In pixel art, each of the `followed` rows has a grid of its own.

        Those are read once the table is up to date.
        """
        table = self._table
        table.refresh()
        if not len(table.live):
            return
        with np.errstate(all="ignore"):
            poses = table.poses
            pose_bytes = poses.tobytes()
            if view.interpolation < 1 and pose_bytes != table.previous.tobytes():
                poses = between(table.previous, poses, view.interpolation)
                pose_bytes = poses.tobytes()
            # When only the cameras have moved, the last frame's list still holds.
            moved = table.reordered or table.rescaled or pose_bytes != self._pose_bytes
            if moved or table.restyled or table.resprited:
                self._posed, self._pose_bytes = self._arrange(poses, moved), pose_bytes
        posed = self._posed
        posed.followed = []
        for row, position in followed or ():
            posed.followed += self._subtrees_of(row, position)
        posed.followed.sort()
        if probe:
            probe.prepare(table, self._order, self._styles[0], self._transforms)
            posed.probe = probe
        try:
            posed.draw(0, len(self._order), canvas, view)
        finally:
            posed.probe = None

    def _subtrees_of(self, row: int, position: Vec2 | None) -> Iterator[Followed]:
        """Yields the subtrees around a row that need a pixel grid of their own.

        They are the nearest that draws, and each further one that is between the world's pixels,
        as a parent that carries the row is.
        """
        columns, followed, is_nearest = self._table.columns, row, True
        while row:
            place = int((self._order == row).argmax())
            stop = place + self._hierarchy.sizes.item(row)
            first, last, low, high = self._list.between(place, stop)
            origin = self._transforms[0].item(row)
            drawn, shift = Vec2(origin.real, origin.imag), Vec2()
            if first < last and (row == followed or self._list.sprite_places[first] == place):
                shift = _half_pixels(self._posed.corner_of(first) - drawn)
            # The table's 32-bit floats would tip it from one pixel to the next and back.
            is_same = position is not None and drawn.distance_to(position) < MAX_FLOAT_ERROR
            x, y = exact = shift + (position if position is not None and is_same else drawn)
            if (first < last or low < high) and isfinite(x + y) and (is_nearest or x % 1 or y % 1):
                yield Followed(place, stop, drawn + shift, exact)
                is_nearest = False
            row = columns["parent"].item(row)
            if columns["roles"].item(row) & WRAPS:
                break

    def _arrange(self, poses: Column, moved: bool) -> PosedList:
        table = self._table
        if table.reordered:
            self._hierarchy = Hierarchy(table.columns, table.live)
        hierarchy = self._hierarchy
        if table.restyled:
            self._styles = hierarchy.styles()
            self._shaders = hierarchy.shaders() if len(table.shaders) > 1 else None
        if table.resprited:
            self._sprites = SpriteQuads(table.columns, table.images)
        if moved:
            self._transforms = hierarchy.transforms(poses)
        if resorted := table.reordered or (moved and hierarchy.depends_on_y):
            order = hierarchy.order(self._transforms[0].imag)
            # Things that move seldom pass one another, and then the last list still holds.
            resorted = table.reordered or order.tobytes() != self._order.tobytes()
            self._order = order
        if resorted or table.restyled:
            self._list = DrawList(table, self._order, hierarchy.sizes, *self._styles, self._shaders)
        table.reordered = table.restyled = table.resprited = table.rescaled = False
        return PosedList(self._list, self._sprites, self._transforms)


def _half_pixels(corner: Vec2) -> Vec2:
    """Returns the shift that puts a grid on the corner of a centred image of an odd size."""
    return Vec2(*[0.5 if abs(each % 1 - 0.5) < MAX_CORNER_ERROR else 0.0 for each in corner])
