"""The buses of a Speaker."""

from __future__ import annotations

from .level import Level, checked_seconds, checked_volume
from .voice import Voice

MASTER = "master"


class Bus:
    """A named group of voices with one volume, such as `music` or `effects`.

    What is heard is a voice's volume, times its bus's, times the master's.
    """

    def __init__(self, name: str, voices: list[Voice]) -> None:
        self.name = name
        """The name that `Speaker.bus` and `Speaker.play` know it by."""
        self._voices = voices
        self._level = Level(1.0)
        self._paused = False

    @property
    def volume(self) -> float:
        """The game's volume for this bus, as a factor. The player's setting multiplies it."""
        return self._level.now

    @volume.setter
    def volume(self, volume: float) -> None:
        self.fade_to(volume, 0.0)

    @property
    def voices(self) -> tuple[Voice, ...]:
        """Its voices that are not done, oldest first. The master has every bus's."""
        return tuple(v for v in self._voices if self.name in (MASTER, v.bus) and not v.done)

    @property
    def paused(self) -> bool:
        """Whether `pause` has been called since the last `resume`."""
        return self._paused

    def fade_to(self, volume: float, seconds: float) -> None:
        """Changes its volume linearly over `seconds`."""
        self._level.fade_to(checked_volume(volume), checked_seconds("A fade", seconds))

    def pause(self) -> None:
        """Pauses the voices that it has now. Later ones, such as a pause menu's, are heard."""
        self._set_paused(True)

    def resume(self) -> None:
        """Undoes `pause`. A voice that is also paused for another reason stays so."""
        self._set_paused(False)

    def stop(self, fade: float = 0.0) -> None:
        """Stops the voices that it has now, fading out for `fade` seconds."""
        for voice in self.voices:
            voice.stop(fade)

    def _set_paused(self, paused: bool) -> None:
        self._paused = paused
        for voice in self.voices:
            voice._set_paused(f"bus {self.name}", paused)
