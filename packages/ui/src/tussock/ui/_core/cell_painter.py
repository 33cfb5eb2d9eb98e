"""Draws a list of paint calls into a console, for a terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import reduce

from tussock.draw import Canvas, Console
from tussock.values import Color, Rect

from .._cells.canvas import CellCanvas, is_solid
from .._cells.theme import CellTheme
from .._theme.style import Look, Shape
from .painter import PaintCall, paint_all


class CellPainter:
    """Paints one Menu or Hud into a console, which is kept until a widget changes.

    The console covers only what is painted, so a small menu fits a small terminal.
    """

    def __init__(self) -> None:
        self._window: Rect | None = None
        """The part of the root that was painted, or None if that is out of date."""
        self._painted: tuple[Console, float, float] | None = None
        self._shade: Color | None = None

    def invalidate(self) -> None:
        self._window = None

    def draw(
        self,
        canvas: Canvas,
        list_calls: Callable[[], Iterable[PaintCall]],
        window: Rect,
        theme: CellTheme,
        root_look: Look,
    ) -> None:
        """Shows the part of the root that is in `window`."""
        if window != self._window:
            self._window, back = window, root_look.back
            # A translucent background is drawn as a rectangle, which dims the consoles behind it.
            fill = back.fill if isinstance(back, Shape) and not back.border else None
            self._shade = fill if fill and not is_solid(fill) else None
            self._paint(list(list_calls())[1 if self._shade else 0 :], canvas, window, theme)
        if self._shade:
            canvas.rect(*window, color=self._shade)
        if self._painted:
            canvas.console(*self._painted)

    def _paint(
        self, calls: list[PaintCall], canvas: Canvas, window: Rect, theme: CellTheme
    ) -> None:
        grid = theme.grid
        rects = (
            each.transform.bounds(Rect(0, 0, *each.size)).intersection(each.clip or window)
            for each in calls
        )
        areas = [area for rect in rects if not (area := grid.cells(rect)).is_empty]
        self._painted = None
        if areas:
            area = reduce(Rect.union, areas)
            cells = CellCanvas(canvas, theme.metrics, grid, area)
            for call in calls:
                cells.set_clip(call.clip)
                paint_all((call,), cells)
            self._painted = cells.result, area.x * grid.width, area.y * grid.height
