"""The voices of a Mixer."""

from tussock.audio._mixing.engine import Engine
from tussock.audio._mixing.stream import Stream
from tussock.audio._mixing.track import Track
from tussock.audio._numbers import as_frames, as_pan, as_pitch, as_volume, frame_at
from tussock.audio._sample import Sample
from tussock.audio._song import Song


class MixerVoice:
    """One playing of a sound, as `Mixer.play` returns it.

    It need not be kept, and is harmless to use once its sound is over. A change takes effect with
    the next `render`, over 10 ms or more, so that it makes no click.
    """

    def __init__(
        self,
        engine: Engine,
        track: Track,
        sound: Sample | Song,
        bus: str,
        *,
        settings: tuple[float, float, float],
        paused: bool,
        origin: float,
        loop: tuple[int, int] | None,
    ) -> None:
        self.sound = sound
        """The Sample or Song that it plays."""
        self.bus = bus
        """The name of its bus."""
        self._engine = engine
        self._track = track
        self._volume, self._pan, self._pitch = settings
        self._paused = paused
        self._origin = origin
        self._loop = loop
        self._stopped = False

    @property
    def playing(self) -> bool:
        """Whether it has not yet ended, been stopped or been stolen.

        It may be paused or waiting.
        """
        return not (self._stopped or self._track.progress.done)

    @property
    def paused(self) -> bool:
        """Whether this voice itself is paused, regardless of its bus."""
        return self._paused

    @property
    def position(self) -> float:
        """The place in the sound that has been rendered, in seconds."""
        seconds = self._origin + self._track.progress.position / self._engine.rate
        if self._loop is None:
            return min(seconds, self.sound.duration)
        start, end = (frame / self.sound.rate for frame in self._loop)
        return seconds if seconds < end else start + (seconds - start) % (end - start)

    @property
    def volume(self) -> float:
        """Its volume, as a factor from 0 to 10. During a fade, this is the target."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._volume = volume = as_volume(volume)
        track = self._track
        self._engine.commands.append(lambda now: track.set_volume(now, volume))

    @property
    def pan(self) -> float:
        """Its stereo position, from -1 (left) to 1 (right). The far channel is turned down."""
        return self._pan

    @pan.setter
    def pan(self, pan: float) -> None:
        pan, track = as_pan(pan), self._track
        if pan != self._pan:
            self._pan = pan
            self._engine.commands.append(lambda now: track.set_pan(now, pan))

    @property
    def pitch(self) -> float:
        """Its playback speed, from 1/16 to 16. At 2 it is an octave higher and half as long."""
        return self._pitch

    @pitch.setter
    def pitch(self, pitch: float) -> None:
        pitch, track = as_pitch(pitch), self._track
        if pitch != self._pitch:
            self._pitch = pitch
            if isinstance(track.source, Stream):
                track.source.pitch = pitch
            self._engine.commands.append(lambda now: track.set_pitch(now, pitch))

    def fade_to(self, volume: float, seconds: float) -> None:
        """Changes its volume linearly over `seconds`."""
        frames, track = as_frames("seconds", seconds, self._engine.rate), self._track
        self._volume = volume = as_volume(volume)
        self._engine.commands.append(lambda now: track.fade_to(now, volume, frames))

    def pause(self, fade: float = 0) -> None:
        """Pauses it, fading out for `fade` seconds."""
        self._set_paused(True, fade)

    def resume(self, fade: float = 0) -> None:
        """Undoes `pause`, fading in for `fade` seconds."""
        self._set_paused(False, fade)

    def stop(self, fade: float = 0, *, when: float | None = None) -> None:
        """Ends it after fading out for `fade` seconds, from now or from the `Mixer.time` `when`."""
        rate, track = self._engine.rate, self._track
        frames = as_frames("fade", fade, rate)
        due = 0 if when is None else frame_at("when", when, rate)
        self._stopped |= when is None and not frames
        self._engine.commands.append(lambda now: track.stop(now, due, frames))

    def _set_paused(self, paused: bool, fade: float) -> None:
        frames, track = as_frames("fade", fade, self._engine.rate), self._track
        self._paused = paused
        self._engine.commands.append(lambda now: track.set_paused(now, paused, frames))

    def __repr__(self) -> str:
        state = "over" if not self.playing else "paused" if self._paused else "playing"
        return f"<MixerVoice of {self.sound.name!r} on {self.bus}, {state}>"


class VoiceList:
    """The voices that may still be playing. Only the game's thread uses it."""

    def __init__(self) -> None:
        self._voices: list[MixerVoice] = []
        self._prune_at = 0

    def add(self, voice: MixerVoice) -> None:
        if len(self._voices) >= self._prune_at:
            self._prune_at = 2 * len(self.unfinished())
        self._voices.append(voice)

    def unfinished(self) -> list[MixerVoice]:
        """Drops the voices that are done, and returns the rest."""
        self._voices = [voice for voice in self._voices if not voice._track.progress.done]
        return self._voices
