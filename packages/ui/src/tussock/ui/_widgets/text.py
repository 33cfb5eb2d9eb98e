"""Labels and paragraphs."""

from __future__ import annotations

import math
from collections.abc import Callable
from types import MethodType
from typing import Unpack, cast
from weakref import WeakMethod

from tussock.draw import Align, Canvas, Spans
from tussock.scenegraph import Component
from tussock.values import AnyColor, AnyText, Color, Signal, Translatable, WeakListener

from .._cells.theme import CellLook
from .._core.attributes import Content, Measured, Shown
from .._core.layout import Size
from .._core.options import WidgetOptions
from .._core.spans import use_spans
from .._core.widget import Widget
from .._theme.style import Style

MIN_WRAP_LINES, MAX_WRAP_LINES = 7, 28
"""A paragraph's width in line heights: the least it is wrapped to, and the most it asks for."""


def check_text(text: object) -> None:
    if not isinstance(text, str | Translatable):
        raise TypeError(f"A widget's text is a string, not {text!r}. Write str(value).")


class _SpansAttribute(Measured[Spans | None]):
    def __set__(self, widget: object, value: Spans | None) -> None:
        is_made = "spans" in widget.__dict__
        super().__set__(widget, value)
        if is_made:
            use_spans(widget, value)


class Label(Widget):
    """A widget that shows text unwrapped, ending in an ellipsis if it has too little room.

    Its `role` may be `title`, `heading`, `hint`, `error` or `badge`. `text_size` and `text_color`
    override the role's. `spans` is the canvas's. Given a function, it shows what that returns at
    the end of each tick.
    """

    default_role = "label"
    measure_uses_room = False, False
    _label_resized: tuple[Style, Style] | None = None
    """The role's style, and its copy with `text_size`."""

    text = Content[AnyText](check_text)
    """The text that it shows."""
    text_align = Shown[Align]()
    """How the text is aligned across the widget."""
    spans = _SpansAttribute()
    """The styles of tags or ranges in the text, as `Canvas.text` takes them."""
    text_size = Measured[float | None]()
    """The line height in pixels, or None for the role's."""
    text_color = Shown[AnyColor | None]()
    """The colour of the text, or None for the role's."""

    def __init__(
        self,
        text: AnyText | Callable[[], AnyText] = "",
        *,
        text_align: Align = "start",
        text_size: float | None = None,
        text_color: AnyColor | None = None,
        spans: Spans | None = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        self.text = "" if callable(text) else text
        self.text_align, self.spans = text_align, spans
        self.text_size, self.text_color = text_size, text_color
        super().__init__(**options)
        if spans:
            use_spans(self, spans)
        if callable(text):
            self.add_component(_TextSource(text))

    @property
    def style(self) -> Style:
        style = super().style
        if self.text_size is None or isinstance(style.idle, CellLook):
            return style
        kept = self._label_resized
        if kept is None or kept[0] is not style or kept[1].text_size != self.text_size:
            kept = self._label_resized = style, style.but(text_size=self.text_size)
        return kept[1]

    @property
    def color(self) -> Color:
        if self.text_color is None or self.state == "disabled":
            return super().color
        return Color.of(self.text_color)

    @property
    def caption(self) -> AnyText:
        return self.text

    def on_measure(self, width: float, height: float) -> Size:
        layout = self.lay_text(self.text, spans=self.spans)
        return layout.width, layout.height

    def on_paint(self, canvas: Canvas) -> None:
        room = self.mirrored(self.inner)
        self.paint_text(canvas, self.text, room, self.text_align, spans=self.spans)


class _TextSource(Component):
    """Calls a label's function in the sweep, after the nodes that this tick queued are freed."""

    def __init__(self, read: Callable[[], AnyText]) -> None:
        weak = isinstance(read, MethodType) and isinstance(read.__self__, WeakListener)
        self._source: Callable[[], Callable[[], AnyText] | None] = (
            WeakMethod(read) if weak else lambda: read
        )
        # As a listener, a removed node's method is not called, whether or not it is collected yet.
        self._connection = Signal[()]().connect(read)

    def on_attach(self) -> None:
        self.node.call_deferred(self._read)

    def on_late_update(self, dt: float) -> None:
        self.node.call_deferred(self._read)

    def _read(self) -> None:
        if self.node.in_tree and self._connection.connected and (read := self._source()):
            cast(Label, self.node).text = read()


class Paragraph(Label):
    """A Label that wraps its text to the width that it is given."""

    measure_uses_room = True, False

    def on_measure(self, width: float, height: float) -> Size:
        size = self.style.text_size
        whole, _ = super().on_measure(width, height)
        widest = MAX_WRAP_LINES * size if self.max_width == math.inf else math.inf
        narrowest = min(MIN_WRAP_LINES * size, self.max_width - self.edges.across)
        wrap = math.ceil(min(whole, widest, max(width, narrowest, 1)))
        return wrap, self.lay_text(self.text, wrap, spans=self.spans).height
