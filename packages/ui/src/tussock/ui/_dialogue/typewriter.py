"""Text that is cut into pages, and revealed a grapheme at a time."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from tussock.draw import Canvas, Spans
from tussock.draw.backend import read_spans
from tussock.text import grapheme_starts
from tussock.values import AnyText, Color, Direction

from .._core.layout import Size
from .._core.widget import Widget

_TRANSPARENT = Color(0, 0, 0, 0)
MIN_WIDTH_LINES = 7
"""Its least width, in line heights. With less room the whole box is scaled down."""


class _Page(NamedTuple):
    start: int
    stop: int
    direction: Direction


class Typewriter(Widget):
    """Shows text page by page. A page is laid out whole, so nothing moves as it appears."""

    default_role = "dialogue_text"
    measure_uses_room = False, False

    def __init__(self, rows: int, spans: Spans | None) -> None:
        self.rows, self.spans = rows, spans
        self.text: AnyText = ""
        self.plain_text = ""
        self.pages = [_Page(0, 0, "ltr")]
        self.page = self.shown = 0
        self.shows_choices = False
        """While choices are up, the end of the text stays in sight."""
        self._colors: tuple[tuple[range, Color], ...] = ()
        self._stops = [0]
        super().__init__()

    @property
    def caption(self) -> AnyText | None:
        return self.text or None

    @property
    def typing(self) -> bool:
        return self.shown < self.pages[self.page].stop

    @property
    def on_last_page(self) -> bool:
        return self.page == len(self.pages) - 1

    @property
    def revealed(self) -> str:
        return self.plain_text[self.pages[self.page].start : self.shown]

    def start(self, text: AnyText) -> None:
        self.text, self.plain_text, self.shows_choices = text, "", False
        self.pages, self.page, self.shown = [_Page(0, 0, "ltr")], 0, 0
        self.relayout()

    def type(self, graphemes: int) -> None:
        at = min(bisect_left(self._stops, self.shown) + graphemes, len(self._stops) - 1)
        self.shown = min(self._stops[at], self.pages[self.page].stop)
        self.repaint()

    def next_page(self) -> None:
        self.page += 1
        self.shown = self.pages[self.page].start
        self.repaint()

    def on_measure(self, width: float, height: float) -> Size:
        size = self.style.text_size
        return MIN_WIDTH_LINES * size, self.rows * (size + self.style.gap) - self.style.gap

    def on_arrange(self) -> None:
        """Cuts the pages anew. The reader keeps their place, unless the words have changed."""
        plain_text, self._colors = read_spans(self.text, self.spans or {}, self.context.language)
        place = self.pages[self.page].start
        if plain_text != self.plain_text:
            self.plain_text, self._stops = (
                plain_text,
                [*grapheme_starts(plain_text), len(plain_text)],
            )
            place = self.shown = 0
        style = self.style
        rows = max(int((self.inner.height + style.gap) / (style.text_size + style.gap) + 0.01), 1)
        lines, self.pages, at = self.lay_text(plain_text, self._width).lines, [], 0
        while at < len(lines):
            if not plain_text[lines[at].start : lines[at].stop].strip():
                at += 1
                continue
            start, end = lines[at].start, lines[min(at + rows, len(lines)) - 1].stop
            stop = start + len(plain_text[start:end].rstrip())
            self.pages.append(_Page(start, stop, lines[at].direction))
            at += rows
        self.pages = self.pages or [_Page(0, 0, "ltr")]
        if self.shows_choices:
            place = self.shown = len(plain_text)
        self.page = max(bisect_right([each.start for each in self.pages], place) - 1, 0)
        start, stop, _ = self.pages[self.page]
        self.shown = min(max(self.shown, start), stop)
        self.repaint()

    def on_paint(self, canvas: Canvas) -> None:
        start, stop, direction = self.pages[self.page]
        style, room, text = self.style, self.mirrored(self.inner), self.plain_text[start:stop]
        if self.lay_text(text, self._width).lines[0].direction != direction:
            # The page starts with a foreign word, in the middle of a paragraph.
            text, start = ("\u200f" if direction == "rtl" else "\u200e") + text, start - 1
        spans = {range(span.start - start, span.stop - start): c for span, c in self._colors}
        if self.typing:
            spans[range(self.shown - start, len(self.plain_text) + 2)] = _TRANSPARENT
        canvas.text(
            text,
            room.x,
            room.y,
            size=style.text_size,
            color=self.color,
            width=self._width,
            line_spacing=1 + style.gap / style.text_size,
            spans=spans,
            font=style.font or self.context.font,
        )

    @property
    def _width(self) -> float:
        return max(self.inner.width, 1)
