"""OptionPicker: a choice of one value among a few."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TypeVar, Unpack

from tussock.draw import Canvas
from tussock.values import AnyText, Rect, Vec2

from .._core.layout import Size
from .._theme.pixel_shapes import draw_pixel_arrow
from .choices import Choices, captioned
from .setting import Setting, SettingOptions, centered_rect

T = TypeVar("T")


class OptionPicker(Setting[T]):
    """A widget that shows one of `choices`, which left, right and its chevrons step through.

    Confirm, or a click elsewhere on it, goes to the next and wraps round. Setting a `value` that is
    not among them does nothing. `callback` is connected to `changed`.
    """

    def __init__(
        self,
        text: AnyText = "",
        choices: Choices[T] = (),
        callback: Callable[[T], object] | None = None,
        *,
        value: T | None = None,
        **options: Unpack[SettingOptions],
    ) -> None:
        self._picker_choices, self._picker_index = captioned(choices), 0
        super().__init__(text, callback, **options)
        self.value = value

    @property
    def choices(self) -> tuple[T, ...]:
        """The values to pick from. Given new ones, it keeps its value if it can, or the first."""
        return tuple(value for value, _ in self._picker_choices)

    @choices.setter
    def choices(self, choices: Choices[T]) -> None:
        value = self.value
        self._picker_choices, self._picker_index = captioned(choices), 0
        self.value = value
        self.relayout()

    @property
    def value(self) -> T | None:
        """The chosen value, or None if there are no choices. Setting it emits nothing."""
        return self._picker_choices[self._picker_index][0] if self._picker_choices else None

    @value.setter
    def value(self, value: T | None) -> None:
        for at, (each, _) in enumerate(self._picker_choices):
            if each == value:
                if at != self._picker_index:
                    self._picker_index = at
                    self.repaint()
                return

    @property
    def value_caption(self) -> AnyText:
        """The text that is shown for the chosen value."""
        return self._picker_choices[self._picker_index][1] if self._picker_choices else ""

    @property
    def caption(self) -> AnyText | None:
        return self.text or self.value_caption or None

    def on_activate(self) -> None:
        self._picker_choose((self._picker_index + 1) % max(len(self._picker_choices), 1))

    def on_step(self, dx: int, dy: int) -> bool:
        if dx:
            self._picker_choose(self._picker_index + (-dx if self.rtl else dx))
        return bool(dx)

    def on_pointer_down(self, x: float, y: float) -> bool:
        room = self.control_rect
        reach = min(self._picker_gutter() * 1.5, room.width / 3)
        if room.x - self.style.gap / 2 <= x < room.x + reach:
            return self.on_step(-1, 0)
        if room.right - reach <= x < room.right + self.style.gap:
            return self.on_step(1, 0)
        return False

    def _picker_choose(self, at: int) -> None:
        if at != self._picker_index and 0 <= at < len(self._picker_choices):
            self._picker_index = at
            self.repaint()
            self.play_ui_sound("adjust")
            self.changed.emit(self._picker_choices[at][0])

    def _picker_gutter(self) -> float:
        return self._setting_style("chevron").min_width + 2 * self._setting_style("picker").gap

    def _setting_size(self) -> Size:
        style = self._setting_style("picker")
        layouts = [self.lay_text(caption, style=style) for _, caption in self._picker_choices]
        wide = math.ceil(max((each.width for each in layouts), default=0))
        high = max((each.height for each in layouts), default=0)
        return max(wide + 2 * self._picker_gutter(), style.min_width), max(high, style.min_height)

    def _setting_paint(self, canvas: Canvas, room: Rect) -> None:
        style, gutter = self._setting_style("picker"), self._picker_gutter()
        self._setting_draw(canvas, "picker", room)
        middle = self.mirrored(room._replace(x=room.x + gutter, width=room.width - 2 * gutter))
        if self.value_caption and not middle.is_empty:
            color = self._setting_look("picker").color
            self.paint_text(canvas, self.value_caption, middle, "center", style=style, color=color)
        chevron = self._setting_style("chevron")
        for direction, x in ((-1, room.x + style.gap), (1, room.right - gutter + style.gap)):
            if 0 <= self._picker_index + direction < len(self._picker_choices):
                rect = self.mirrored(centered_rect(room, x, chevron.min_width, chevron.min_height))
                self._picker_paint_chevron(canvas, rect, -direction if self.rtl else direction)

    def _picker_paint_chevron(self, canvas: Canvas, rect: Rect, direction: int) -> None:
        """Draws the theme's chevron, which points right, or mirrored to point left."""
        look, (wide, high) = self._setting_look("chevron"), rect.size
        with (
            canvas.translated(rect.x if direction > 0 else rect.right, rect.y),
            canvas.scaled(direction, 1),
        ):
            if look.back is not None:
                look.draw(canvas, Rect(0, 0, wide, high))
                return
            color, x, y = look.color or self.color, wide - 1, high / 2
            if self._setting_style("chevron").pixelated:
                draw_pixel_arrow(canvas, Vec2(wide / 2, y), Vec2(1, 0), color)
                return
            for end in (1, high - 1):
                canvas.line(1.5, end, x, y, color=color, thickness=2)
            canvas.circle(x, y, 1, color=color)
