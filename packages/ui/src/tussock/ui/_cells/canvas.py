"""CellCanvas: a Canvas whose rectangles and text go into a Console."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from unicodedata import bidirectional

import numpy as np

from tussock.draw import Canvas, Console, Font, Gradient, Spans, TextLayout, TextLine
from tussock.draw.backend import read_spans
from tussock.values import AnyColor, AnyText, Color, Rect, Vec2

from .grid import CellGrid

MIN_CONTRAST = 60
"""The least difference in brightness, of 255, between a glyph and a solid background."""
_SOLID_ALPHA = 200
_LAYOUT_KEYWORDS = ("align", "valign", "width", "max_lines")


class CellCanvas(Canvas):
    """A Canvas that draws into a console over the cells of `area`, but no images or lines."""

    def __init__(self, outer: Canvas, metrics: Font, grid: CellGrid, area: Rect) -> None:
        super().__init__(
            outer.width, outer.height, font=metrics, images=outer.images, language=outer.language
        )
        self.result = Console(int(area.width), int(area.height), grid)
        self.result.follow(outer.font, outer.language)
        self._grid, self._area, self._clip, self._opacity = grid, area, area, 1.0

    def set_clip(self, clip: Rect | None) -> None:
        """Confines later calls to a rectangle, in the coordinates that the canvas began with."""
        self._clip = self._area if clip is None else self._grid.cells(clip).intersection(self._area)

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        outer, self._opacity = self._opacity, self._opacity * min(max(opacity, 0), 1)
        try:
            yield
        finally:
            self._opacity = outer

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        color: AnyColor | Gradient = Color.WHITE,
        outline: float = 0,
        radius: float = 0,
        z: float = 0.0,
    ) -> None:
        """Fills or frames cells. A gradient gives them the colour of its middle stop."""
        if isinstance(color, Gradient):
            color = color.stops[len(color.stops) // 2][1]
        cells = self._grid.cells(self.transform.bounds(Rect(x, y, width, height)))
        (self.frame if outline else self.fill)(cells, Color.of(color))

    def polygon(
        self,
        points: Iterable[tuple[float, float]],
        *,
        color: AnyColor = Color.WHITE,
        outline: float = 0,
        z: float = 0,
    ) -> None:
        """Draws a triangle as the arrowhead that points the same way, and omits other polygons."""
        if len(corners := [self.transform.apply(*point) for point in points]) == 3:
            xs, ys = zip(*corners, strict=True)
            bounds = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
            dx, dy = bounds.center - sum(corners, Vec2()) / 3
            arrow = "◄►"[dx > 0] if abs(dx) > abs(dy) else "▲▼"[dy > 0]
            self.repeat(self._grid.touched(Rect(*bounds.center, 0, 0)), arrow, Color.of(color))

    def text(
        self,
        text: AnyText,
        x: float,
        y: float,
        *,
        color: AnyColor = Color.WHITE,
        spans: Spans | None = None,
        **keywords: Any,
    ) -> None:
        color = Color.of(color)
        plain_text, colored, *_ = read_spans(text, spans or {}, self.language)
        layout = self.layout(
            plain_text, **{k: keywords[k] for k in _LAYOUT_KEYWORDS if k in keywords}
        )
        origin = self.transform.apply(x, y)
        for line in layout.lines:
            cells = self._grid.cells(line.bounds.moved(*origin))
            if color.a and cells.overlaps(self._clip):
                with self._clipping(cells):
                    self.result.print(*self._local(cells)[:2], _line_text(layout, line))
                self._color_glyphs(cells, color)
        for span, own in colored:
            for rect in layout.selection(span.start, span.stop):
                cells = self._grid.cells(rect.moved(*origin))
                if own.a:
                    self._color_glyphs(cells, own)
                else:
                    self.result.fill(*self._local(cells.intersection(self._clip)), " ")

    def console(
        self,
        console: Console,
        x: float = 0,
        y: float = 0,
        *,
        color: AnyColor = Color.WHITE,
        z: float = 0,
    ) -> None:
        corner = self._grid.cells(Rect(*self.transform.apply(x, y), 0, 0))
        whole = corner._replace(width=console.columns, height=console.rows)
        if not (shown := whole.intersection(self._clip)).is_empty:
            source, there = _slices(shown.moved(-whole.x, -whole.y)), self._clipped_slices(shown)
            self.result.glyphs[there] = console.glyphs[source]
            for (row, column), text in console.clusters.items():
                if (cell := Rect(whole.x + column, whole.y + row, 1, 1)).overlaps(shown):
                    self.result.set(*self._local(cell)[:2], text)
            self.result.fg[there] = console.fg[source]
            self.result.bg[there] = _over(self.result.bg[there], console.bg[source])

    def cells_of(self, rect: Rect) -> Rect:
        """The cells of a rectangle in the coordinates in force: one at the least."""
        return self._grid.touched(self.transform.bounds(rect))

    def fill(self, cells: Rect, color: Color) -> None:
        """Fills cells with a colour. One that is nearly opaque hides the glyphs under it."""
        if is_solid(color) and self._opacity == 1:
            self.result.fill(*self._local(cells.intersection(self._clip)), bg=color.with_alpha(255))
            return
        there, rgba = self._clipped_slices(cells), np.array(self._faded(color))
        for plane in (self.result.fg, self.result.bg):
            plane[there] = _over(plane[there], rgba)

    def frame(self, cells: Rect, color: Color) -> None:
        x, y, width, height = cells
        if min(width, height) >= 2:
            for row, (left, right) in ((y, "╭╮"), (y + height - 1, "╰╯")):
                self.repeat(Rect(x, row, width, 1), left + "─" * int(width - 2) + right, color)
            for column in (x, x + width - 1):
                self.repeat(Rect(column, y + 1, 1, height - 2), "│", color)

    def repeat(self, cells: Rect, glyphs: str, color: Color, *, legible: bool = True) -> None:
        """Repeats narrow characters along each row of these cells."""
        if not (shown := cells.intersection(self._clip)).is_empty:
            self.result.fill(*self._local(shown), " ")
            columns = np.arange(int(shown.x - cells.x), int(shown.right - cells.x))
            codes = np.array(list(map(ord, glyphs)))
            self.result.glyphs[self._clipped_slices(shown)] = codes.take(columns, mode="wrap")
            self._color_glyphs(shown, color, legible=legible)

    def invert(self, cells: Rect, color: Color) -> None:
        """Puts a colour behind glyphs that are there already, as a block cursor does."""
        self.result.bg[self._clipped_slices(cells)] = color
        self._color_glyphs(cells, color)

    def _color_glyphs(self, cells: Rect, color: Color, *, legible: bool = True) -> None:
        """Colours glyphs. With `legible`, a colour too close to the background is replaced."""
        there = self._clipped_slices(cells)
        background, foreground = self.result.bg[there], self.result.fg[there]
        foreground[:] = self._faded(color)
        if legible:
            behind = _brightness(background)
            illegible = (background[..., 3] == 255) & (
                abs(behind - _brightness(foreground)) < MIN_CONTRAST
            )
            instead = np.where(behind[..., None] < 128, background / 2 + 127, background / 7)
            foreground[illegible, :3] = instead[illegible, :3]

    @contextmanager
    def _clipping(self, cells: Rect) -> Iterator[None]:
        """Puts back the glyphs of this row that lie outside the clip."""
        row = self.result.glyphs[self._local(cells)[1]]
        before, (left, _, width, _) = row.copy(), self._local(self._clip)
        yield
        row[:left], row[left + width :] = before[:left], before[left + width :]

    def _faded(self, color: Color) -> Color:
        return color.with_alpha(round(color.a * self._opacity))

    def _local(self, cells: Rect) -> tuple[int, int, int, int]:
        x, y, width, height = map(int, cells.moved(-self._area.x, -self._area.y))
        return x, y, width, height

    def _clipped_slices(self, cells: Rect) -> tuple[slice, slice]:
        shown = cells.intersection(self._clip)
        return _slices(Rect(0, 0, 0, 0) if shown.is_empty else Rect(*self._local(shown)))


def is_solid(color: Color) -> bool:
    return color.a >= _SOLID_ALPHA


def _slices(cells: Rect) -> tuple[slice, slice]:
    return slice(int(cells.y), int(cells.bottom)), slice(int(cells.x), int(cells.right))


def _brightness(colors: Any) -> Any:
    return colors[..., :3] @ np.array((0.299, 0.587, 0.114))


def _over(under: Any, over: Any) -> Any:
    """Blends straight RGBA."""
    top = over[..., 3:] / 255
    below = under[..., 3:] / 255 * (1 - top)
    rgb = (over[..., :3] * top + under[..., :3] * below) / np.maximum(top + below, 1e-9)
    return np.rint(np.concatenate([rgb, (top + below) * 255], axis=-1))


def _line_text(layout: TextLayout, line: TextLine) -> str:
    """Returns a line's text, with its hyphen or ellipsis and a mark for its direction."""
    text, is_last = layout.text[line.start : line.stop], line is layout.lines[-1]
    if not is_last:
        text = text.rstrip() + "-" * text.endswith("\N{SOFT HYPHEN}")
    elif layout.truncated:
        text += "…"
    if line.direction == "rtl":
        return "\N{RIGHT-TO-LEFT MARK}" + text
    is_mixed = any(bidirectional(each) in ("R", "AL") for each in text)
    return "\N{LEFT-TO-RIGHT MARK}" * is_mixed + text
