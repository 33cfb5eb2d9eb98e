"""A widget's rich text: reading its spans, and following those that change or move."""

from __future__ import annotations

from typing import Any

from tussock.draw import Span, Spans
from tussock.draw.backend import InlineSource, Marked, read_spans
from tussock.scenegraph import Component, is_drawn
from tussock.values import AnyText, Language


def marked_text(widget: Any, text: AnyText, spans: Spans | None, font: object = None) -> Marked:
    """Reads a text with a widget's language, assets and player, for its font or another."""
    context = widget.context
    font = font or widget.style.font or context.font
    return read_spans(text, spans or {}, context.language, font, widget.load_asset, widget)


def plain_text(widget: Any, text: AnyText, language: Language | None) -> str:
    """Returns a text as a widget shows it in a language: with no tags, and words for pictures."""
    return read_spans(text, widget._widget_spans or {}, language, widget=widget).text


def use_spans(widget: Any, spans: Spans | None) -> None:
    """Sets the spans of a widget's caption, and has it follow them if they need that."""
    widget._widget_spans = spans
    if any(map(_is_live, (spans or {}).values())) and not any(
        isinstance(each, _SpanWatcher) for each in widget.components
    ):
        widget.add_component(_SpanWatcher())


def _is_live(span: object) -> bool:
    return isinstance(span, Span) and bool(
        span.wave or span.shake or isinstance(span.image, InlineSource)
    )


class _SpanWatcher(Component):
    """Lays its widget out when a prompt changes, and keeps a turn-based game awake for motion."""

    def __init__(self) -> None:
        self._read_from: tuple[object, ...] = ()
        self._prompts: list[InlineSource] = []
        self._shown: object = None
        self._moves = False

    def on_late_update(self, dt: float) -> None:
        widget: Any = self.node
        text, spans, context = widget.caption or "", widget._widget_spans or {}, widget.context
        if (text, spans, context) != self._read_from:
            marked = marked_text(widget, text, spans)
            self._read_from, self._moves = (text, spans, context), bool(marked.motions)
            self._prompts = list(marked.sources)
        # Nothing signals a new keyboard layout or binding, so it looks in each tick.
        shown = [each.current(widget, context.language) for each in self._prompts]
        if shown != self._shown:
            self._shown = shown
            widget.relayout()
        if self._moves and is_drawn(widget):
            self.stay_awake()
