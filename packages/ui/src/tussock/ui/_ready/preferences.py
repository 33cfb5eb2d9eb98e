"""Rows of a settings screen that work the game's volume and window."""

from __future__ import annotations

from collections.abc import Callable
from types import MappingProxyType
from typing import Unpack

from tussock.scenegraph import Host
from tussock.values import AnyText, Speaker

from .. import _strings as strings
from .._core.box import Size
from .._core.widget import WidgetOptions
from .._widgets.slider import Slider
from .._widgets.toggle import Toggle
from .follower import Follower

_CAPTIONS = MappingProxyType(
    {"master": strings.VOLUME, "music": strings.MUSIC, "effects": strings.EFFECTS}
)


class VolumeSlider(Slider):
    """The player's volume for a bus. A bus of the game's own needs its `text`.

    Its `value` is always the one in `Speaker.player_volumes`. `callback` is called after a change.
    """

    def __init__(
        self,
        bus: str = "master",
        text: AnyText | None = None,
        callback: Callable[[float], object] | None = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        if text is None and bus not in _CAPTIONS:
            raise ValueError(
                f"Only {', '.join(_CAPTIONS)} have captions of the toolkit's. For another bus, "
                f'write VolumeSlider({bus!r}, "Its caption").'
            )
        self.bus = bus
        caption = _CAPTIONS[bus] if text is None else text
        super().__init__(caption, callback, value=1, value_text=_percent, **options)
        self.add_component(Follower())

    def on_measure(self, width: float, height: float) -> Size:
        self._setting_follow()
        return super().on_measure(width, height)

    def _slider_go(self, value: float) -> None:
        speaker, value = self.system(Speaker), min(max(value, self.minimum), self.maximum)
        if value != self.value:
            speaker.player_volumes = {**speaker.player_volumes, self.bus: value}
        super()._slider_go(value)

    def _setting_follow(self) -> None:
        speaker = self.system(Speaker)
        self.value = speaker.player_volumes.get(speaker.bus(self.bus).name, 1.0)


class FullscreenToggle(Toggle):
    """Its `value` is always the game's `fullscreen`. `callback` is called after a switch."""

    def __init__(
        self,
        text: AnyText = strings.FULLSCREEN,
        callback: Callable[[bool], object] | None = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(text, callback, **options)
        self.add_component(Follower())

    def on_measure(self, width: float, height: float) -> Size:
        self._setting_follow()
        return super().on_measure(width, height)

    def on_activate(self) -> None:
        self._setting_follow()
        self.system(Host).fullscreen = not self.value
        super().on_activate()

    def _setting_follow(self) -> None:
        self.value = self.system(Host).fullscreen


def _percent(share: float) -> AnyText:
    return strings.PERCENT.format(share=share)
