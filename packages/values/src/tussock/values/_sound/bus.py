"""A Bus: a group of voices with one volume."""

from __future__ import annotations

from .level import Level, checked_seconds, checked_volume
from .voice import Voice

MASTER = "master"


class Bus:
    """What is heard is the voice's volume, times its bus's, times the master's."""

    def __init__(self, name: str, voices: list[Voice]) -> None:
        self.name = name
        self._voices = voices
        self._level = Level(1.0)
        self._paused = False

    @property
    def volume(self) -> float:
        """The game's own. The player's setting for this bus multiplies it."""
        return self._level.now

    @volume.setter
    def volume(self, volume: float) -> None:
        self.fade_to(volume, 0.0)

    @property
    def voices(self) -> tuple[Voice, ...]:
        """Those that are not done, oldest first. The master has every bus's."""
        return tuple(v for v in self._voices if self.name in (MASTER, v.bus) and not v.done)

    @property
    def paused(self) -> bool:
        return self._paused

    def fade_to(self, volume: float, seconds: float) -> None:
        self._level.aim(checked_volume(volume), checked_seconds("A fade", seconds))

    def pause(self) -> None:
        """Holds the voices that it has now. Later ones, such as a pause menu's, are heard."""
        self._hold(True)

    def resume(self) -> None:
        self._hold(False)

    def stop(self, fade: float = 0.0) -> None:
        """Stops the voices that it has now."""
        for voice in self.voices:
            voice.stop(fade)

    def _hold(self, held: bool) -> None:
        self._paused = held
        for voice in self.voices:
            voice._hold(f"bus {self.name}", held)
