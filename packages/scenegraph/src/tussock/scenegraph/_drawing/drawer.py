"""Turns a table into canvas calls: once a frame for the arrays, and then once for each view."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from tussock.draw import Canvas

from .._tree.lookup import ancestry
from .cast import Cast
from .hierarchy import Hierarchy
from .picture import Picture
from .poses import between
from .probe import Inspector, Probe
from .rows import Column
from .table import Table

if TYPE_CHECKING:
    from .._tree.node import Node2D
    from .._views.view import View


class Drawer:
    """Keeps from frame to frame whatever did not change."""

    _hierarchy: Hierarchy
    _order: Column
    _styles: tuple[Column, Column, Column]
    _frames: Column
    _cast: Cast
    _picture: Picture
    _posed = b""

    def __init__(self, table: Table) -> None:
        self._table = table

    def draw(self, canvas: Canvas, view: View, inspector: Inspector | None = None) -> None:
        table = self._table
        table.gather()
        if not len(table.live):
            return
        with np.errstate(all="ignore"):
            poses = table.poses
            if view.interpolation < 1:
                poses = between(table.previous, poses, view.interpolation)
            posed = poses.tobytes()
            # When only the cameras have moved, the last frame's picture still holds.
            if table.reordered or table.restyled or posed != self._posed:
                self._picture, self._posed = self._arrange(poses), posed
        picture = self._picture
        if inspector:
            picture.probe = Probe(inspector, table, self._order, self._styles[0], self._frames)
        try:
            picture.draw(0, len(self._order), canvas, view)
        finally:
            picture.probe = None

    def _arrange(self, poses: Column) -> Picture:
        table = self._table
        if table.reordered:
            self._hierarchy = Hierarchy(table.columns, table.live)
        hierarchy = self._hierarchy
        if table.restyled:
            self._styles = hierarchy.styles()
        frames = self._frames = hierarchy.transforms(poses)
        if table.reordered or hierarchy.depends_on_y:
            self._order = hierarchy.order(frames[0].imag)
        if table.restyled or hierarchy.depends_on_y:
            self._cast = Cast(table, self._order, hierarchy.sizes, *self._styles)
        table.restyled = table.reordered = False
        return Picture(self._cast, frames)


def draw_once(root: Node2D, canvas: Canvas, view: View) -> None:
    """Draws from a table of its own, and leaves the nodes their rows in a running tree's."""
    table = Table()
    rows = [(node, node._node_row) for node in (*ancestry(root), *root.walk())]
    try:
        for node, _ in rows:
            node._node_row = 0
        for node in root.walk():
            table.add(node)
        table.gather()
    finally:
        for node, row in rows:
            node._node_row = row
    Drawer(table).draw(canvas, view)
