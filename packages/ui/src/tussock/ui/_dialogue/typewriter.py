"""Text that is cut into pages, and revealed a grapheme at a time."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from tussock.draw import Canvas, Spans
from tussock.draw.backend import Marked
from tussock.text import grapheme_starts
from tussock.values import AnyText, Color, Direction

from .._core.layout import Size
from .._core.spans import marked_text, use_spans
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
        self.marked = Marked("")
        self.pages = [_Page(0, 0, "ltr")]
        self.page = self.shown = 0
        self.shows_choices = False
        """While choices are up, the end of the text stays in sight."""
        self._stops, self._wording = [0], ""
        self._carry = 0.0
        """The typing that is due and not yet shown, in graphemes at the box's speed."""
        super().__init__()
        use_spans(self, spans)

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
        return self.marked.plain(self.pages[self.page].start, self.shown)

    def start(self, text: AnyText) -> None:
        self.text, self.marked, self.shows_choices = text, Marked(""), False
        self.pages, self.page, self.shown, self._carry = [_Page(0, 0, "ltr")], 0, 0, 0
        self.relayout()

    def type(self, seconds: float, speed: float) -> str:
        """Types for a time at `speed` graphemes a second, and returns the text that appeared."""
        before, end = self.shown, self.pages[self.page].stop
        at = bisect_left(self._stops, before)
        self._carry += seconds * speed
        while self.shown < end and (due := self._delay(at, speed)) <= self._carry + 1e-9:
            self._carry -= due
            at += 1
            self.shown = min(self._stops[min(at, len(self._stops) - 1)], end)
        if self.shown == before:
            return ""
        self.repaint()
        return self.marked.plain(before, self.shown)

    def complete(self) -> None:
        self.shown = self.pages[self.page].stop
        self.repaint()

    def next_page(self) -> None:
        self.page += 1
        self.shown, self._carry = self.pages[self.page].start, 0
        self.repaint()

    def on_measure(self, width: float, height: float) -> Size:
        size = self.style.text_size
        return MIN_WIDTH_LINES * size, self.rows * (size + self.style.gap) - self.style.gap

    def on_arrange(self) -> None:
        """Cuts the pages anew. The reader keeps their place, unless the words have changed."""
        old, self.marked = self.marked, marked_text(self, self.text, self.spans)
        text, place = self.marked.text, self.pages[self.page].start
        wording = self.translate(self.text)
        if text != old.text:
            self._stops = [*grapheme_starts(text), len(text)]
            # In cells a prompt is words, and the line goes on when they change.
            if not old.sources or wording != self._wording:
                place = self.shown = 0
        self._wording = wording
        style = self.style
        rows = max(int((self.inner.height + style.gap) / (style.text_size + style.gap) + 0.01), 1)
        lines = self.lay_text(text, self._width, spans=self.marked.spans).lines
        self.pages, at = [], 0
        while at < len(lines):
            if not text[lines[at].start : lines[at].stop].strip():
                at += 1
                continue
            start, end = lines[at].start, lines[min(at + rows, len(lines)) - 1].stop
            stop = start + len(text[start:end].rstrip())
            self.pages.append(_Page(start, stop, lines[at].direction))
            at += rows
        self.pages = self.pages or [_Page(0, 0, "ltr")]
        if self.shows_choices:
            place = self.shown = len(text)
        self.page = max(bisect_right([each.start for each in self.pages], place) - 1, 0)
        start, stop, _ = self.pages[self.page]
        self.shown = min(max(self.shown, start), stop)
        self.repaint()

    def on_paint(self, canvas: Canvas) -> None:
        start, stop, direction = self.pages[self.page]
        style, room, page = self.style, self.mirrored(self.inner), self.marked.cut(start, stop)
        if self.lay_text(page.text, self._width, spans=page.spans).lines[0].direction != direction:
            # The page starts with a foreign word, in the middle of a paragraph.
            page = self.marked.cut(start, stop, "\u200f" if direction == "rtl" else "\u200e")
            start -= 1
        if self.typing:
            hidden = range(self.shown - start, len(page.text)), _TRANSPARENT
            page = page._replace(colors=(*page.colors, hidden))
        if page.motions:
            self.repaint()
        canvas.text(
            page.text,
            room.x,
            room.y,
            size=style.text_size,
            color=self.color,
            width=self._width,
            line_spacing=1 + style.gap / style.text_size,
            spans=page.spans,
            font=style.font or self.context.font,
        )

    def _delay(self, at: int, speed: float) -> float:
        """Returns the wait before the grapheme with a number, where an ordinary one's is 1."""
        start, pauses, factor = self._stops[at], 0.0, 1.0
        previous = self._stops[at - 1] if at else -1
        for span, (pause, own) in self.marked.timings:
            pauses += pause * (previous < span.start <= start)
            factor *= own if start in span else 1
        return (pauses and pauses * speed) + 1 / max(factor, 1e-9)

    @property
    def _width(self) -> float:
        return max(self.inner.width, 1)
