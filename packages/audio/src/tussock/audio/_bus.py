"""A group of voices with one volume and one pause."""

from tussock.audio._mixing.engine import Engine
from tussock.audio._mixing.track import Group
from tussock.audio._numbers import as_frames, as_volume
from tussock.audio._voice import MixerVoice, Roster


class MixerBus:
    """Comes from a `Mixer`. It acts on its own voices and on those of the buses under it."""

    def __init__(
        self, engine: Engine, roster: Roster, name: str, parent: "MixerBus | None"
    ) -> None:
        self.name = name
        self.parent = parent
        self._engine = engine
        self._roster = roster
        self._volume = 1.0
        self._paused = False
        self._group = Group()
        self._groups: tuple[Group, ...] = (self._group, *(parent._groups if parent else ()))

    @property
    def voices(self) -> list[MixerVoice]:
        """Those that are `playing`, oldest first."""
        voices = self._roster.unfinished()
        return [voice for voice in voices if voice.playing and self._group in voice._track.groups]

    @property
    def volume(self) -> float:
        """A factor, from 0 to 10. During a fade, it is where the fade is going."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self.fade_to(volume, 0)

    @property
    def paused(self) -> bool:
        """Whether it is paused itself, whatever its parent is."""
        return self._paused

    def fade_to(self, volume: float, seconds: float) -> None:
        engine, group = self._engine, self._group
        frames = as_frames("seconds", seconds, engine.rate)
        self._volume = volume = as_volume(volume)
        engine.commands.append(lambda now: engine.set_volume(now, group, volume, frames))

    def pause(self, fade: float = 0) -> None:
        """Holds its voices, and any that are played on it from now on, until `resume`."""
        self._set_paused(True, fade)

    def resume(self, fade: float = 0) -> None:
        """A voice that was paused itself stays paused."""
        self._set_paused(False, fade)

    def stop(self, fade: float = 0) -> None:
        """Stops its voices, the scheduled ones too."""
        for voice in self.voices:
            voice.stop(fade)

    def _set_paused(self, paused: bool, fade: float) -> None:
        engine, group = self._engine, self._group
        frames = as_frames("fade", fade, engine.rate)
        self._paused = paused
        engine.commands.append(lambda now: engine.set_paused(now, group, paused, frames))

    def __repr__(self) -> str:
        return f"<MixerBus {self.name!r}, volume {self._volume:g}{', paused' * self._paused}>"
