"""GridLayout: where a skin puts a view's cells."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tussock.values import Rect

from .view import Cell, GridView

if TYPE_CHECKING:
    from tussock.scenegraph import Gizmos


@dataclass(frozen=True)
class GridLayout:
    """Where a skin has put a view's cells, in the Screen's pixels. A skin's `paint` returns one."""

    view: GridView
    """The view that is laid out."""
    x: float
    """The left edge of the view, in pixels."""
    y: float
    """The top edge of the view, in pixels."""
    cell_width: float
    """The width of a cell, in pixels."""
    cell_height: float
    """The height of a cell, in pixels."""

    @property
    def rect(self) -> Rect:
        """The rectangle of the whole view, in pixels."""
        columns, rows = self.view.size
        return Rect(self.x, self.y, columns * self.cell_width, rows * self.cell_height)

    def rect_of(self, x: float, y: float) -> Rect:
        """Returns the rectangle of a cell of the map, in pixels."""
        (left, top), width, height = self.view.origin, self.cell_width, self.cell_height
        return Rect(self.x + (x - left) * width, self.y + (y - top) * height, width, height)

    def cell_at(self, x: float, y: float) -> Cell | None:
        """Returns the map's cell under a point such as `actions.point`, or None if not shown."""
        left, top = self.view.origin
        cell = (
            left + int((x - self.x) // self.cell_width),
            top + int((y - self.y) // self.cell_height),
        )
        return cell if self.view.shows(*cell) else None

    def debug_draw(self, gizmos: Gizmos) -> None:
        """Draws cell lines, the map's edges, the cursor and the units on the `grid` channel."""
        if not gizmos.on("grid"):
            return
        view = self.view
        (left, top), (columns, rows), (width, height) = view.origin, view.size, view.map_size
        first_x, last_x = max(left, 0), min(left + columns, width)
        first_y, last_y = max(top, 0), min(top + rows, height)
        near, far = self.rect_of(first_x, first_y), self.rect_of(last_x, last_y)
        for column in range(first_x, last_x + 1):
            x = self.rect_of(column, 0).x
            gizmos.line("grid", "solid" if column in (0, width) else "bounds", x, near.y, x, far.y)
        for row in range(first_y, last_y + 1):
            y = self.rect_of(0, row).y
            gizmos.line("grid", "solid" if row in (0, height) else "bounds", near.x, y, far.x, y)
        for unit in view.units:
            gizmos.rect("grid", "trigger", *self.rect_of(unit.x, unit.y))
        if view.cursor is not None and view.shows(*view.cursor):
            at = self.rect_of(*view.cursor)
            gizmos.rect("grid", "note", *at)
            gizmos.label("grid", "note", "{}, {}".format(*view.cursor), at.x, at.bottom)
