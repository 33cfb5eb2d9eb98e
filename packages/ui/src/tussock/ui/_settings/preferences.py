"""Rows of a settings screen that control the game's volume and window."""

from __future__ import annotations

from collections.abc import Callable
from types import MappingProxyType
from typing import Unpack

from tussock.scenegraph import Host
from tussock.values import AnyText, Speaker

from .. import _strings as strings
from .._core.layout import Size
from .._widgets.setting import SettingOptions
from .._widgets.slider import Slider
from .._widgets.toggle import Toggle

_CAPTIONS = MappingProxyType(
    {"master": strings.VOLUME, "music": strings.MUSIC, "effects": strings.EFFECTS}
)


class VolumeSlider(Slider):
    """A slider for the player's volume on a bus. A bus of the game's own needs its `text`.

    Its `value` is always the one in `Speaker.player_volumes`. `callback` is called after a change.
    """

    measure_uses_room = False, False

    def __init__(
        self,
        bus: str = "master",
        text: AnyText | None = None,
        callback: Callable[[float], object] | None = None,
        **options: Unpack[SettingOptions],
    ) -> None:
        if text is None and bus not in _CAPTIONS:
            raise ValueError(
                f"Only {', '.join(_CAPTIONS)} have captions of the toolkit's. For another bus, "
                f'write VolumeSlider({bus!r}, "Its caption").'
            )
        self.bus = bus
        """The name of the bus whose volume it sets."""
        caption = _CAPTIONS[bus] if text is None else text
        super().__init__(caption, self._volume_apply, value=1, value_text=_percent, **options)
        if callback is not None:
            self.changed.connect(callback)

    def on_update(self, dt: float) -> None:
        self._volume_follow()

    def on_measure(self, width: float, height: float) -> Size:
        self._volume_follow()
        return super().on_measure(width, height)

    def _volume_apply(self, value: float) -> None:
        speaker = self.system(Speaker)
        speaker.player_volumes = {**speaker.player_volumes, self.bus: value}

    def _volume_follow(self) -> None:
        speaker = self.system(Speaker)
        self.value = speaker.player_volumes.get(speaker.bus(self.bus).name, 1.0)


class FullscreenToggle(Toggle):
    """A toggle that shows and sets the game's `fullscreen`, and then calls `callback`."""

    measure_uses_room = False, False

    def __init__(
        self,
        text: AnyText = strings.FULLSCREEN,
        callback: Callable[[bool], object] | None = None,
        **options: Unpack[SettingOptions],
    ) -> None:
        super().__init__(text, callback, **options)

    def on_update(self, dt: float) -> None:
        self._fullscreen_follow()

    def on_measure(self, width: float, height: float) -> Size:
        self._fullscreen_follow()
        return super().on_measure(width, height)

    def on_activate(self) -> None:
        self._fullscreen_follow()
        self.system(Host).fullscreen = not self.value
        super().on_activate()

    def _fullscreen_follow(self) -> None:
        self.value = self.system(Host).fullscreen


def _percent(share: float) -> AnyText:
    return strings.PERCENT.format(share=share)
