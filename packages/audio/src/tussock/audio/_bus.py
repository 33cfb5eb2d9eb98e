"""The buses of a Mixer."""

from tussock.audio._mixing.engine import Engine
from tussock.audio._mixing.track import Group
from tussock.audio._numbers import as_frames, as_volume
from tussock.audio._voice import MixerVoice, VoiceList


class MixerBus:
    """A group of a Mixer's voices that share a volume and a pause.

    `Mixer.bus` and `Mixer.add_bus` return one. It also acts on the voices of the buses under it.
    """

    def __init__(
        self, engine: Engine, voices: VoiceList, name: str, parent: "MixerBus | None"
    ) -> None:
        self.name = name
        """The name that `Mixer.bus` and `Mixer.play` know it by."""
        self.parent = parent
        """The bus that it is mixed into, or None for the master."""
        self._engine = engine
        self._voice_list = voices
        self._volume = 1.0
        self._paused = False
        self._group = Group()
        self._groups: tuple[Group, ...] = (self._group, *(parent._groups if parent else ()))

    @property
    def voices(self) -> list[MixerVoice]:
        """The voices that are `playing` on it or on a bus under it, oldest first."""
        voices = self._voice_list.unfinished()
        return [voice for voice in voices if voice.playing and self._group in voice._track.groups]

    @property
    def volume(self) -> float:
        """Its volume, as a factor from 0 to 10. During a fade, this is the target."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self.fade_to(volume, 0)

    @property
    def paused(self) -> bool:
        """Whether this bus itself is paused, regardless of its parent."""
        return self._paused

    def fade_to(self, volume: float, seconds: float) -> None:
        """Changes its volume linearly over `seconds`."""
        engine, group = self._engine, self._group
        frames = as_frames("seconds", seconds, engine.rate)
        self._volume = volume = as_volume(volume)
        engine.commands.append(lambda now: engine.set_volume(now, group, volume, frames))

    def pause(self, fade: float = 0) -> None:
        """Pauses its voices, and any that are played on it later, fading out for `fade` seconds."""
        self._set_paused(True, fade)

    def resume(self, fade: float = 0) -> None:
        """Undoes `pause`, fading in for `fade` seconds. A voice that was paused itself stays so."""
        self._set_paused(False, fade)

    def stop(self, fade: float = 0) -> None:
        """Stops its voices, the scheduled ones too, fading out for `fade` seconds."""
        for voice in self.voices:
            voice.stop(fade)

    def _set_paused(self, paused: bool, fade: float) -> None:
        engine, group = self._engine, self._group
        frames = as_frames("fade", fade, engine.rate)
        self._paused = paused
        engine.commands.append(lambda now: engine.set_paused(now, group, paused, frames))

    def __repr__(self) -> str:
        return f"<MixerBus {self.name!r}, volume {self._volume:g}{', paused' * self._paused}>"
