"""Sliders and progress bars."""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal
from typing import Unpack

from tussock.draw import Canvas
from tussock.values import AnyColor, AnyText, Rect

from .._core.attributes import Content, Measured, Shown
from .._core.layout import Size
from .._core.options import WidgetOptions
from .._core.widget import Widget
from .setting import Setting, SettingOptions, centered_rect
from .text import check_text

_DEFAULT_STEPS = 20


class Slider(Setting[float]):
    """A widget for choosing a number in a range, with left and right or by dragging.

    A `step` is by default a twentieth of the range. Whole limits and a whole step give whole
    values. `callback` is connected to `changed`.
    """

    value_text = Measured[Callable[[float], AnyText] | None]()
    """A function that makes the text beside it from the value, such as `"{:.0%}".format`."""

    def __init__(
        self,
        text: AnyText = "",
        callback: Callable[[float], object] | None = None,
        *,
        value: float | None = None,
        minimum: float = 0,
        maximum: float = 1,
        step: float | None = None,
        value_text: Callable[[float], AnyText] | None = None,
        **options: Unpack[SettingOptions],
    ) -> None:
        self.value_text, self._slider_value = value_text, minimum
        super().__init__(text, callback, **options)
        self.set_range(minimum, maximum, step)
        self.value = minimum if value is None else value

    def set_range(self, minimum: float, maximum: float, step: float | None = None) -> None:
        """Sets the limits and the step, and brings the value within them without emitting."""
        if not -math.inf < minimum <= maximum < math.inf:
            raise ValueError(f"A slider runs from low to high, not from {minimum} to {maximum}.")
        if step is None:
            step = float((_exact(maximum) - _exact(minimum)) / _DEFAULT_STEPS) or 1
        if not 0 < step < math.inf:
            raise ValueError(f"A slider's step is above 0, not {step}.")
        self._slider_range = minimum, maximum, step
        self.value = self._slider_value
        self.relayout()

    @property
    def minimum(self) -> float:
        """The lowest value."""
        return self._slider_range[0]

    @property
    def maximum(self) -> float:
        """The highest value."""
        return self._slider_range[1]

    @property
    def step(self) -> float:
        """How much left or right changes the value."""
        return self._slider_range[2]

    @property
    def value(self) -> float:
        """The current number. One that is set is clamped, but may lie between two steps."""
        return self._slider_value

    @value.setter
    def value(self, value: float) -> None:
        if math.isnan(value):
            raise ValueError("A slider's value is a number, not NaN.")
        value = min(max(value, self.minimum), self.maximum)
        if value != self._slider_value:
            self._slider_value = value
            self.repaint()

    def on_step(self, dx: int, dy: int) -> bool:
        if dx:
            at = round((self.value - self.minimum) / self.step, 6)
            up = (dx > 0) != self.rtl
            self._slider_choose(
                self._slider_value_at(math.floor(at) + 1 if up else math.ceil(at) - 1)
            )
        return bool(dx)

    def on_pointer_down(self, x: float, y: float) -> bool:
        rail = self.mirrored(self._slider_rail(self._setting_room())).grown(self.style.gap / 2)
        if not rail.x <= x <= rail.right:
            return False
        self.on_pointer_move(x, y)
        return True

    def on_pointer_move(self, x: float, y: float) -> None:
        if not self.usable:
            return
        rail = self._slider_rail(self._setting_room())
        knob = self._setting_style("slider_knob").min_width
        along = ((self.width - x if self.rtl else x) - rail.x - knob / 2) / max(
            rail.width - knob, 1
        )
        span = (self.maximum - self.minimum) * min(max(along, 0), 1)
        below = math.floor(span / self.step)
        stops = self._slider_value_at(below), self._slider_value_at(below + 1)
        self._slider_choose(min(stops, key=lambda stop: abs(stop - self.minimum - span)))

    def _slider_value_at(self, steps: int) -> float:
        """Returns the value so many steps up, in decimal so that three of 0.1 make 0.3."""
        minimum, maximum, step = self._slider_range
        if isinstance(minimum, int) and isinstance(step, int):
            return min(minimum + steps * step, maximum)
        stop = float(_exact(minimum) + steps * _exact(step))
        return maximum if stop > maximum - step * 1e-6 else stop

    def _slider_choose(self, value: float) -> None:
        before, self.value = self.value, value
        if self.value != before:
            self.play_ui_sound("adjust")
            self.changed.emit(self.value)

    def _slider_text_width(self) -> float:
        """Returns a width that suits any value's text, so the rail holds still in a drag."""
        if self.value_text is None:
            return 0
        style = self._setting_style("slider_value")
        samples = self.minimum, self._slider_value_at(1), self.maximum - self.step, self.maximum
        texts = [self.value_text(max(each, self.minimum)) for each in samples]
        widest = max(self.lay_text(text, style=style).width for text in texts)
        return max(math.ceil(widest) + 2, style.min_width) + style.gap

    def _slider_rail(self, room: Rect) -> Rect:
        return room._replace(width=max(room.width - self._slider_text_width(), 0))

    def _setting_size(self) -> Size:
        wide = self._setting_style("slider_track").min_width
        high = self._setting_style("slider_knob").min_height
        return max(wide, wide // 2 + self._slider_text_width()), high

    def _setting_paint(self, canvas: Canvas, room: Rect) -> None:
        rail, knob = self._slider_rail(room), self._setting_style("slider_knob")
        part = (self.value - self.minimum) / (self.maximum - self.minimum or 1)
        x = rail.x + round(part * max(rail.width - knob.min_width, 0))
        track = centered_rect(
            rail, rail.x, rail.width, self._setting_style("slider_track").min_height
        )
        filled = track._replace(width=x + knob.min_width // 2 - rail.x)
        self._setting_draw(canvas, "slider_track", track)
        self._setting_draw(canvas, "slider_fill", filled)
        self._setting_draw(
            canvas, "slider_knob", centered_rect(rail, x, knob.min_width, knob.min_height)
        )
        if self.value_text is not None:
            style, color = (
                self._setting_style("slider_value"),
                self._setting_look("slider_value").color,
            )
            words = self.mirrored(room._replace(x=rail.right, width=room.right - rail.right))
            text = self.value_text(self.value)
            self.paint_text(canvas, text, words, "end", style=style, color=color)


def _exact(number: float) -> Decimal:
    return Decimal(str(number))


class ProgressBar(Widget):
    """A bar that is filled by `value` out of `maximum`, with any `text` across it."""

    default_role = "progress"
    measure_uses_room = False, False

    value = Shown[float]()
    """The amount that the bar shows, out of `maximum`."""
    maximum = Shown[float]()
    """The value at which the bar is full."""
    text = Content[AnyText](check_text)
    """The text across the bar."""
    fill = Shown[AnyColor | None]()
    """The colour of the filled part, or None for the theme's."""

    def __init__(
        self,
        value: float = 0,
        *,
        maximum: float = 1,
        text: AnyText = "",
        fill: AnyColor | None = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        self.value, self.maximum, self.text, self.fill = value, maximum, text, fill
        super().__init__(**options)

    @property
    def caption(self) -> AnyText | None:
        return self.text or None

    @property
    def fraction(self) -> float:
        """How much of the bar is filled, from 0 to 1, whatever the value is."""
        return min(self.value / self.maximum, 1) if self.maximum > 0 and self.value > 0 else 0

    def on_measure(self, width: float, height: float) -> Size:
        if not self.text:
            return 0, 0
        layout = self.lay_text(self.text)
        return layout.width + 2 * self.style.gap, layout.height

    def on_paint(self, canvas: Canvas) -> None:
        inner, state = self.inner, self.state
        look = self.context.theme["progress_fill"].look(state)
        if self.fill is not None and state != "disabled":
            look = look.recolored(self.fill)
        # Anything above nothing shows, as a last point of health must.
        x, y, width, height = inner
        filled = Rect(x, y, min(math.ceil(width * self.fraction), width), height)
        look.draw(canvas, self.mirrored(filled))
        if self.text:
            self.paint_text(canvas, self.text, self.mirrored(inner), "center")
