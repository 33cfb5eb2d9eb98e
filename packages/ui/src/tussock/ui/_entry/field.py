"""Field: the box that shows a LineEditor. Whoever owns it gives it its input."""

from __future__ import annotations

from collections.abc import Callable
from unicodedata import bidirectional

from tussock.draw import Canvas, TextLayout
from tussock.values import AnyText, Rect, TextEdited

from .._core.attributes import Shown
from .._core.layout import Size
from .._core.widget import Widget
from .editor import LineEditor, graphemes_of

_BLINK_SECONDS = 0.53
_BLINKING_SECONDS = 10.0
"""After so long with no edit the caret stays lit, and a turn-based game can sleep."""
_CARET_WIDTH = 2
MIN_WIDTH_LINES, WANTED_WIDTH_LINES = 4, 11
"""Its width in line heights: the least that will do, and what it asks for."""


class Field(Widget):
    """Paints a LineEditor's text, selection and caret, scrolled to keep the caret in sight."""

    default_role = "entry_field"
    measure_uses_room = True, False

    placeholder = Shown[AnyText]()
    active = Shown[bool]()
    """Whether the caret and the selection show."""
    _caret_on = Shown[bool]()

    def __init__(
        self, editor: LineEditor, placeholder: AnyText, validator: Callable[[str], object] | None
    ) -> None:
        self.editor, self.placeholder, self.validator = editor, placeholder, validator
        self.active, self._caret_on = False, True
        self._composed, self._composed_span = "", (0, 0)
        self._age = self._scroll = 0.0
        self._order: tuple[TextLayout, list[int]] | None = None
        super().__init__()
        self.refresh()

    @property
    def valid(self) -> bool:
        return self.validator is None or bool(self.validator(self.editor.text))

    @property
    def composing(self) -> bool:
        return bool(self._composed)

    @property
    def is_rtl_text(self) -> bool:
        return self._layout().lines[0].direction == "rtl"

    @property
    def clip_rect(self) -> Rect:
        inner = self.mirrored(self.inner)
        return Rect(inner.x - _CARET_WIDTH, 0, inner.width + 2 * _CARET_WIDTH, self.height)

    def refresh(self, *, refused: bool = False) -> None:
        """Follows an edit. An empty field is marked as invalid only once it is `refused`."""
        wrong = (refused or self.editor.text) and not self.valid
        self.role = "entry_invalid" if wrong else "entry_field"
        self._age, self._caret_on = 0.0, True
        self.repaint()

    def blink(self, dt: float) -> None:
        self._age += dt
        resting = self._age > _BLINKING_SECONDS
        self._caret_on = resting or self._age % (2 * _BLINK_SECONDS) < _BLINK_SECONDS
        if not resting:
            self.stay_awake()

    def compose(self, event: TextEdited) -> None:
        """Shows an input method's unfinished text in place of the selection."""
        self._composed = text = "".join(graphemes_of(event.text, self.editor.max_length))
        start = min(max(event.start, 0), len(text))
        self._composed_span = start, min(start + max(event.length, 0), len(text))

    def step(self, dx: int, *, word: bool = False, extend: bool = False) -> None:
        """Moves the caret left or right as on the screen, whichever way the text runs there."""
        editor = self.editor
        if word:
            to = editor.beside(-dx if self.is_rtl_text else dx, word=True)
        else:
            order = self._visual_order()
            at = order.index(editor.caret)
            if editor.selected and not extend:
                at = (max if dx > 0 else min)(at, order.index(editor.anchor))
            else:
                at = min(max(at + dx, 0), len(order) - 1)
            to = order[at]
        editor.move_to(to, extend=extend)

    def index_at(self, x: float) -> int:
        layout = self._layout()
        return layout.index_at(x - self._left(layout), 0)

    def on_measure(self, width: float, height: float) -> Size:
        size = self.style.text_size
        return min(max(width, MIN_WIDTH_LINES * size), WANTED_WIDTH_LINES * size), size

    def on_paint(self, canvas: Canvas) -> None:
        style, theme, layout = self.style, self.context.theme, self._layout()
        size = style.text_size
        x, y = self._left(layout), round(self.inner.center.y - size / 2)
        start, stop = self._shown_span()
        if self.active and start != stop:
            for rect in layout.selection(start, stop):
                theme["entry_selection"].idle.draw(canvas, rect.moved(x, y))
        if layout.text:
            font = style.font or self.context.font
            canvas.text(layout.text, x, y, size=size, color=self.color, font=font)
        elif self.placeholder:
            color = theme["entry_placeholder"].look(self.state).color
            self.paint_text(canvas, self.placeholder, self.mirrored(self.inner), color=color)
        mark = theme["entry_caret"].idle
        if self._composed:
            first = self.editor.span[0]
            for rect in layout.selection(first, first + len(self._composed)):
                mark.draw(canvas, Rect(x + rect.x, y + size, rect.width, 1))
        if self.active and self._caret_on:
            left = round(x + layout.caret(stop).x - _CARET_WIDTH / 2)
            mark.draw(canvas, Rect(left, y, _CARET_WIDTH, size))

    def _shown_span(self) -> tuple[int, int]:
        """The anchor and the caret, in the text as it is shown."""
        if not self._composed:
            return self.editor.anchor, self.editor.caret
        first = self.editor.span[0]
        return first + self._composed_span[0], first + self._composed_span[1]

    def _layout(self) -> TextLayout:
        text, (start, stop) = self.editor.text, self.editor.span
        if self._composed:
            text = text[:start] + self._composed + text[stop:]
        return self.lay_text(text)

    def _left(self, layout: TextLayout) -> int:
        """Where the text begins: scrolled just enough to show the caret, or at rest its start."""
        inner = self.mirrored(self.inner)
        if cells := self.context.cells:
            inner = inner._replace(width=inner.width - cells.width)  # The caret takes a cell.
        hidden = layout.width - inner.width
        if hidden <= 0:
            self._scroll = hidden if self.rtl else 0
        elif self.active:
            caret = layout.caret(self._shown_span()[1]).x
            scroll = min(max(self._scroll, caret - inner.width), caret)
            self._scroll = min(max(scroll, 0), hidden)
        else:
            self._scroll = hidden if self.is_rtl_text else 0
        return round(inner.x - self._scroll)

    def _visual_order(self) -> list[int]:
        """The caret's stops from left to right."""
        text, stops = self.editor.text, self.editor.stops
        if not any(bidirectional(each) in ("R", "AL", "AN") for each in text):
            return stops[::-1] if self.is_rtl_text else stops
        layout = self.lay_text(text)
        if self._order is None or self._order[0] is not layout:
            stops = stops[::-1] if self.is_rtl_text else stops
            self._order = layout, sorted(stops, key=lambda index: layout.caret(index).x)
        return self._order[1]
