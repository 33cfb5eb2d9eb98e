"""Turns a table into canvas calls: once a frame for the arrays, and then once for each view."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from tussock.draw import Canvas

from .hierarchy import Column, Hierarchy
from .picture import Cast, Picture
from .table import Table

if TYPE_CHECKING:
    from .._tree.node import Node2D
    from .._views.view import View


class Drawer:
    """Keeps from frame to frame whatever did not change."""

    _hierarchy: Hierarchy
    _order: Column
    _styles: tuple[Column, Column, Column]
    _scales: Column
    _cast: Cast

    def __init__(self, table: Table) -> None:
        self._table = table

    def draw(self, canvas: Canvas, view: View) -> None:
        table = self._table
        table.gather()
        with np.errstate(all="ignore"):
            if table.reordered:
                self._hierarchy = Hierarchy(table.rows)
            hierarchy = self._hierarchy
            if table.restyled:
                self._styles = hierarchy.styles(table.rows)
                self._scales = table.rows["scale"].T.copy()
            frames = hierarchy.transforms(self._pose(view.interpolation), self._scales)
            if table.reordered or hierarchy.depends_on_y:
                self._order = hierarchy.order(frames[0].imag)
            if table.restyled or hierarchy.depends_on_y:
                self._cast = Cast(table, self._order, hierarchy.sizes, *self._styles)
            table.restyled = table.reordered = False
            picture = Picture(self._cast, frames)
        picture.draw(0, len(self._order), canvas, view)

    def _pose(self, interpolation: float) -> Column:
        """Between the last two ticks, turning the short way round. New rows are where they are."""
        table = self._table
        if interpolation >= 1:
            return table.pose
        pose = table.pose.copy()
        known = pose[:, : table.previous.shape[1]]
        step = known - table.previous
        if step[2].any():
            step[2] -= 360 * np.rint(step[2] / 360)
        step *= 1 - interpolation
        known -= step
        return pose


def draw_once(root: Node2D, canvas: Canvas, view: View) -> None:
    table = Table()
    for node in root.walk():
        table.add(node)
    Drawer(table).draw(canvas, view)
