"""CellPainter: paints one Menu or Hud into a console, which is kept until a widget changes."""

from __future__ import annotations

from functools import reduce

from tussock.draw import Canvas, Console
from tussock.values import Color, Rect, Transform

from .._core.painter import paint_strokes, strokes_of
from .._core.widget import Widget
from .._theme.style import Shape
from .canvas import CellCanvas, is_solid
from .theme import CellTheme


class CellPainter:
    """The console covers only what is painted, so a small menu fits a small terminal."""

    def __init__(self) -> None:
        self._stale = True
        self._window: Rect | None = None
        self._painted: tuple[Console, float, float] | None = None
        self._shade: Color | None = None

    def restack(self) -> None:
        self._stale = True

    def draw(self, root: Widget, canvas: Canvas, window: Rect) -> None:
        """Shows the part of the root that is in `window`."""
        if self._stale or window != self._window:
            self._stale, self._window = False, window
            self._paint(root, canvas, window)
        if self._shade:
            canvas.rect(*window, color=self._shade)
        if self._painted:
            canvas.console(*self._painted)

    def _paint(self, root: Widget, canvas: Canvas, window: Rect) -> None:
        theme, back = root.context.theme, root.look.back
        assert isinstance(theme, CellTheme)
        strokes, grid = list(strokes_of(root, Transform(), 1.0, window)), theme.grid
        fill = back.fill if isinstance(back, Shape) and not back.border else None
        self._shade = fill if fill and not is_solid(fill) else None
        if self._shade:
            del strokes[:1]
        rects = (
            each.transform.bounds(each.widget.rect).intersection(each.clip or window)
            for each in strokes
        )
        areas = [area for rect in rects if not (area := grid.cells(rect)).is_empty]
        self._painted = None
        if areas:
            area = reduce(Rect.union, areas)
            cells = CellCanvas(canvas, theme.metrics, grid, area)
            for stroke in strokes:
                cells.set_clip(stroke.clip)
                paint_strokes((stroke,), cells)
            self._painted = cells.result, area.x * grid.width, area.y * grid.height
