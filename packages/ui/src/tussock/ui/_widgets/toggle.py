"""Toggle: a switch between on and off."""

from __future__ import annotations

from collections.abc import Callable
from typing import Unpack

from tussock.draw import Canvas
from tussock.values import AnyText, Rect

from .._core.attributes import Shown
from .._core.layout import Size
from .._theme.style import Insets
from .setting import Setting, SettingOptions, centered_rect


class Toggle(Setting[bool]):
    """An on-off switch that confirm, a click or its hotkey flips.

    `callback` is connected to `changed`.
    """

    value = Shown[bool]()
    """Whether it is on. Setting it emits nothing."""

    def __init__(
        self,
        text: AnyText = "",
        callback: Callable[[bool], object] | None = None,
        *,
        value: bool = False,
        **options: Unpack[SettingOptions],
    ) -> None:
        self.value = value
        super().__init__(text, callback, **options)

    def on_activate(self) -> None:
        self.value = not self.value
        self.changed.emit(self.value)

    def _setting_size(self) -> Size:
        track = self._setting_style("toggle_off")
        return track.min_width, track.min_height

    def _setting_paint(self, canvas: Canvas, room: Rect) -> None:
        role, (wide, high) = "toggle_on" if self.value else "toggle_off", self._setting_size()
        wide = min(wide, room.width)
        track = centered_rect(room, room.center.x - wide / 2, wide, high)
        knob, pad = self._setting_style("toggle_knob"), Insets.of(self._setting_style(role).padding)
        x = track.right - pad.end - knob.min_width if self.value else track.x + pad.start
        self._setting_draw(canvas, role, track)
        self._setting_draw(
            canvas, "toggle_knob", centered_rect(track, x, knob.min_width, knob.min_height)
        )
