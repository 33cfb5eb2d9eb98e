"""The sounds and brief highlights with which a Menu or Hud answers a player's input."""

from __future__ import annotations

from typing import Literal, Protocol, TypeAlias, get_args

from tussock.scenegraph import Node2D
from tussock.values import Speaker

from .._theme.style import Sounds

UiSound: TypeAlias = Literal["move", "adjust", "cancel", "activate"]
"""A field of Sounds. Each has priority over those before it."""

FLASH_SECONDS = 0.1
MIN_ADJUST_SECONDS = 0.045
"""The least time between two `adjust` sounds. A dragged slider would otherwise buzz."""
_PRIORITY = get_args(UiSound).index


class _Pressable(Protocol):
    def show_as(self, *, pressed: bool) -> None: ...
    def stay_awake(self) -> None: ...


class Feedback:
    """Plays at most one sound for a player's input in a tick, and times the flashes."""

    def __init__(self) -> None:
        self.is_reading_input = False
        """Whether what happens now is a player's doing, and so may make a sound."""
        self.flashes: dict[_Pressable, float] = {}
        """The seconds for which each widget will go on looking pressed."""
        self._adjust_cooldown = 0.0
        self._pending: tuple[UiSound, str, Speaker] | None = None

    def request_sound(self, sound: UiSound, sounds: Sounds, node: Node2D) -> None:
        path = getattr(sounds, sound)
        if path is None or (sound == "adjust" and self._adjust_cooldown > 0):
            return
        if self._pending and _PRIORITY(self._pending[0]) >= _PRIORITY(sound):
            return
        # The speaker is found now, as the widget's callback may take it out of the tree.
        if speaker := node.find_system(Speaker):
            self._pending = sound, path, speaker

    def play_pending_sound(self) -> None:
        if self._pending:
            (sound, path, speaker), self._pending = self._pending, None
            speaker.play(path)
            if sound == "adjust":
                self._adjust_cooldown = MIN_ADJUST_SECONDS

    def flash(self, widget: _Pressable) -> None:
        """Has a widget look pressed for long enough to be seen."""
        self.flashes[widget] = FLASH_SECONDS
        widget.stay_awake()
        widget.show_as(pressed=True)

    def end_flashes(self) -> None:
        for widget in self.flashes:
            widget.show_as(pressed=False)
        self.flashes.clear()

    def advance(self, dt: float) -> bool:
        """Counts down by `dt` seconds. Returns whether there was anything to count."""
        if not (self._adjust_cooldown > 0 or self.flashes):
            return False
        self._adjust_cooldown -= dt
        for widget in list(self.flashes):
            self.flashes[widget] -= dt
            if self.flashes[widget] < -1e-9:
                del self.flashes[widget]
                widget.show_as(pressed=False)
        return True
