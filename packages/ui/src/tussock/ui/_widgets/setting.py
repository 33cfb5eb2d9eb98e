"""What a toggle, a picker and a slider share: a caption beside a control that holds a value."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Generic, TypeVar, Unpack

from tussock.draw import Canvas, Spans
from tussock.values import AnyText, Rect, Signal

from .._core.attributes import Measured
from .._core.layout import Size
from .._core.options import WidgetOptions
from .._core.spans import use_spans
from .._core.widget import Widget
from .._theme.style import Look, Style
from .text import check_text

T = TypeVar("T")

MIN_CONTROL_SHARE = 0.5
"""The part of a cramped row that its control keeps, if it wants that much."""


class SettingOptions(WidgetOptions, total=False):
    """The keywords of a toggle, a picker or a slider, for typing a subclass that passes them on."""

    spans: Spans | None


class Setting(Widget, Generic[T]):
    """The base of Toggle, OptionPicker and Slider: a caption, and a control at the row's end."""

    default_role = "row"
    focusable = True
    measure_uses_room = False, False

    text = Measured[AnyText](check_text)
    """The caption at the start of the row. With none, there is only the control."""

    def __init__(
        self,
        text: AnyText,
        callback: Callable[[T], object] | None,
        **options: Unpack[SettingOptions],
    ) -> None:
        self.changed: Signal[T] = Signal()
        """Emits the new value when the player changes it. Setting `value` emits nothing."""
        if callback is not None:
            self.changed.connect(callback)
        self.text = text
        spans = self._setting_spans = options.pop("spans", None)
        super().__init__(**options)  # type: ignore[misc]
        use_spans(self, spans)

    @property
    def caption(self) -> AnyText | None:
        return self.text or None

    @property
    def control_rect(self) -> Rect:
        """Where the control is drawn, in the widget's own coordinates."""
        return self.mirrored(self._setting_room())

    def on_measure(self, width: float, height: float) -> Size:
        wide, high = self._setting_size()
        layout = self.lay_text(self.text or " ", spans=self._setting_spans)
        return wide + self._setting_caption_width(), max(high, layout.height)

    def on_paint(self, canvas: Canvas) -> None:
        inner, room = self.inner, self._setting_room()
        if self.text and (wide := room.x - inner.x - self.style.gap) > 0:
            words = self.mirrored(inner._replace(width=wide))
            self.paint_text(canvas, self.text, words, spans=self._setting_spans)
        if not room.is_empty:
            self._setting_paint(canvas, room)

    def _setting_size(self) -> Size:
        raise NotImplementedError

    def _setting_paint(self, canvas: Canvas, room: Rect) -> None:
        """Draws the control in `room`, which is given left to right."""
        raise NotImplementedError

    def _setting_caption_width(self) -> float:
        if not self.text:
            return 0
        return math.ceil(self.lay_text(self.text, spans=self._setting_spans).width) + self.style.gap

    def _setting_room(self) -> Rect:
        inner = self.inner
        if not self.text:
            return inner
        spare = max(
            inner.width - self._setting_caption_width(), inner.width * MIN_CONTROL_SHARE // 1
        )
        wide = min(self._setting_size()[0], spare)
        return inner._replace(x=inner.right - wide, width=wide)

    def _setting_style(self, role: str) -> Style:
        return self.context.theme[role]

    def _setting_look(self, role: str) -> Look:
        return self.context.theme[role].look(self.state)

    def _setting_draw(self, canvas: Canvas, role: str, rect: Rect) -> None:
        self._setting_look(role).draw(canvas, self.mirrored(rect))


def centered_rect(room: Rect, x: float, width: float, height: float) -> Rect:
    """Returns a rectangle at `x`, centred vertically in the room, on whole pixels."""
    return Rect(round(x), room.y + (room.height - height) // 2, width, height)
