"""The mixer, which plays sounds into arrays of frames."""

import math
import weakref
from collections.abc import Mapping
from types import MappingProxyType
from typing import TypedDict, Unpack

import numpy as np

from tussock.audio._bus import MixerBus
from tussock.audio._files.edges import edge_frames
from tussock.audio._files.frames import MAX_RATE, MIN_RATE, Frames
from tussock.audio._mixing.engine import Engine
from tussock.audio._mixing.source import Source
from tussock.audio._mixing.stream import Stream
from tussock.audio._mixing.track import Track
from tussock.audio._numbers import as_frames, as_pan, as_pitch, as_volume, finite, frame_at
from tussock.audio._sample import Sample
from tussock.audio._song import Song
from tussock.audio._voice import MixerVoice, VoiceList
from tussock.data import UnknownNameError


class _Options(TypedDict, total=False):
    """The keywords of `Mixer.play` and `Mixer.crossfade`."""

    volume: float
    pan: float
    pitch: float
    loop: bool
    loop_start: float | None
    loop_end: float | None
    bus: str | None
    when: float | None
    delay: float
    start: float
    priority: float
    paused: bool


class Mixer:
    """Mixes samples and songs into stereo frames, with no sound device.

    One thread calls `render` and `skip`. That thread, or one other, does all the rest.
    """

    def __init__(self, rate: int = 48_000, *, max_voices: int = 64, realtime: bool = False) -> None:
        if not MIN_RATE <= rate <= MAX_RATE:
            raise ValueError(f"the rate must be {MIN_RATE:,} to {MAX_RATE:,}, not {rate}")
        if not max_voices >= 1:
            raise ValueError(f"max_voices must be 1 or more, not {max_voices}")
        self._engine = Engine(rate, max_voices)
        self._voice_list = VoiceList()
        self._realtime = realtime
        self._streams: weakref.WeakSet[Stream] = weakref.WeakSet()
        weakref.finalize(self._engine, _close_streams, self._streams)
        self.master = MixerBus(self._engine, self._voice_list, "master", None)
        """The bus that all the others are mixed into."""
        self._buses = {"master": self.master}
        self.music = self.add_bus("music")
        """The default bus of a Song. Its voices are never stolen."""
        self.effects = self.add_bus("effects")
        """The default bus of a Sample."""

    @property
    def rate(self) -> int:
        """The sample rate of its output, in frames per second."""
        return self._engine.rate

    @property
    def max_voices(self) -> int:
        """The number of voices that can sound at once.

        A new one then takes the place of another.
        """
        return self._engine.max_voices

    @property
    def time(self) -> float:
        """The seconds that have been rendered or skipped: the clock that `when` refers to."""
        return self._engine.now / self._engine.rate

    @property
    def realtime(self) -> bool:
        """Whether songs are decoded on threads, so that `render` never waits for a file.

        A song then starts a few milliseconds after `play`, unless it is scheduled for later.
        Otherwise `render` decodes what it needs, and is exact however fast it is called.
        """
        return self._realtime

    @realtime.setter
    def realtime(self, realtime: bool) -> None:
        self._realtime = realtime
        for stream in self._streams:
            stream.decode_ahead(realtime)

    @property
    def voices(self) -> list[MixerVoice]:
        """The voices that are `playing`, oldest first."""
        return self.master.voices

    @property
    def buses(self) -> Mapping[str, MixerBus]:
        """All its buses, by name."""
        return MappingProxyType(self._buses)

    def bus(self, name: str) -> MixerBus:
        """Returns the bus with a name. Raises UnknownNameError if there is none."""
        if name not in self._buses:
            raise UnknownNameError("bus", name, self._buses)
        return self._buses[name]

    def add_bus(self, name: str, parent: str = "master") -> MixerBus:
        """Makes and returns a new bus, which is mixed into the one named `parent`."""
        if name in self._buses:
            raise ValueError(f"there is already a bus {name!r}")
        bus = self._buses[name] = MixerBus(self._engine, self._voice_list, name, self.bus(parent))
        return bus

    def play(
        self, sound: Sample | Song, *, fade_in: float = 0, **options: Unpack[_Options]
    ) -> MixerVoice:
        """Plays a sound and returns its voice.

        It starts on the first frame of the next `render`, unless it is scheduled.

        Args:
            fade_in: Seconds over which it fades in.
            volume, pan, pitch, paused: As on `MixerVoice`.
            loop: Whether it repeats until it is stopped.
            loop_start, loop_end: The seconds between which it loops. What comes before is played
                once. With neither, it takes the sound's `loop_points`, or else loops whole.
            bus: By default, "music" for a Song and "effects" for a Sample.
            when: The `time` at which to start. One that has passed means now.
            delay: Seconds to wait, after `when` if that is given.
            start: Seconds of the sound to leave out.
            priority: Past `max_voices`, a voice never takes the place of one with a higher.
        """
        return self._play(sound, as_frames("fade_in", fade_in, self.rate), None, **options)

    def crossfade(
        self,
        old: MixerVoice | None,
        sound: Sample | Song,
        seconds: float,
        **options: Unpack[_Options],
    ) -> MixerVoice:
        """Fades a sound in and the voice `old` out over `seconds`, and returns the new voice.

        The power stays constant. Scheduling the new voice moves both fades.
        """
        return self._play(sound, as_frames("seconds", seconds, self.rate), old, **options)

    def prepare(
        self,
        sample: Sample,
        *,
        loop: bool = False,
        loop_start: float | None = None,
        loop_end: float | None = None,
    ) -> None:
        """Converts a sample to the mixer's rate now, which its first `play` would otherwise do.

        Any thread may call it.
        """
        sample._source(self.rate, _loop_points(sample, loop, loop_start, loop_end))

    def stop(self, fade: float = 0) -> None:
        """Stops every voice, fading out for `fade` seconds."""
        self.master.stop(fade)

    def render(self, frames: int) -> Frames:
        """Mixes the next frames into a new float32 array of shape (frames, 2), within -1 to 1."""
        out = np.zeros((frames, 2), np.float32)
        self._engine.run(frames, out)
        return out

    def skip(self, frames: int) -> None:
        """Advances by a number of frames as `render` does, without the work of mixing."""
        self._engine.run(frames, None)

    def close(self) -> None:
        """Ends every voice at once, and closes songs' threads and files. Stop rendering first."""
        self._engine.close()
        _close_streams(self._streams)

    def _play(
        self,
        sound: Sample | Song,
        fade: int,
        old: MixerVoice | None,
        *,
        volume: float = 1,
        pan: float = 0,
        pitch: float = 1,
        loop: bool = False,
        loop_start: float | None = None,
        loop_end: float | None = None,
        bus: str | None = None,
        when: float | None = None,
        delay: float = 0,
        start: float = 0,
        priority: float = 0,
        paused: bool = False,
    ) -> MixerVoice:
        if not isinstance(sound, Sample | Song):
            raise TypeError(f"play needs a Sample or a Song, not {sound!r}; see Sample.load")
        engine, rate = self._engine, self.rate
        volume, pan, pitch = settings = as_volume(volume), as_pan(pan), as_pitch(pitch)
        target = self.bus(bus or ("music" if isinstance(sound, Song) else "effects"))
        priority = finite("priority", priority)
        if self.music._group in target._groups:
            priority = math.inf
        wait = as_frames("delay", delay, rate)
        due = None if when is None else frame_at("when", when, rate)
        points = _loop_points(sound, loop, loop_start, loop_end)
        skipped = as_frames("start", start, sound.rate)
        if points and skipped >= points[1]:
            skipped = points[0] + (skipped - points[0]) % (points[1] - points[0])
        if fade or skipped:  # A sound's own attack is kept. Starting mid-wave would click.
            fade = max(fade, engine.smooth)
        elif sound._begins_abruptly:
            fade = edge_frames(rate)

        source: Source
        if isinstance(sound, Song):
            source = stream = Stream(sound.path, sound.length, rate, skipped, points, pitch)
            stream.decode_ahead(self._realtime)
            self._streams.add(stream)
            origin, position = skipped / sound.rate, 0
        else:
            source = sound._source(rate, points)
            origin, position = 0, round(skipped * rate / sound.rate)
        track = Track(
            source,
            target._groups,
            engine.smooth,
            position=position,
            priority=priority,
            loops=bool(points),
        )
        outgoing = old._track if old else None

        def begin(now: int) -> None:
            first = max(now, (now if due is None else due) + wait)
            track.begin(now, first, fade, equal_power=outgoing is not None)
            track.set_volume(now, volume)
            track.set_pan(now, pan)
            track.set_pitch(now, pitch)
            track.set_paused(now, paused, 0)
            engine.add(track)
            if outgoing:
                outgoing.stop(now, first, fade, equal_power=True)

        engine.commands.append(begin)
        voice = MixerVoice(
            engine,
            track,
            sound,
            target.name,
            settings=settings,
            paused=paused,
            origin=origin,
            loop=points,
        )
        self._voice_list.add(voice)
        return voice


def _loop_points(
    sound: Sample | Song, loop: bool, first: float | None, last: float | None
) -> tuple[int, int] | None:
    """Returns a loop's start and end in the sound's own frames, or None if it does not loop."""
    if not loop:
        if first or last is not None:
            raise ValueError("loop_start and loop_end are for a sound that loops. Give loop=True.")
        return None
    if first is None and last is None and sound.loop_points:
        first, last = sound.loop_points
    first = first or 0
    start = as_frames("loop_start", first, sound.rate)
    end = sound.length if last is None else as_frames("loop_end", last, sound.rate)
    if not (
        float(first) < (sound.duration if last is None else float(last)) and end <= sound.length
    ):
        raise ValueError(
            f"{sound.name}: a loop must start before it ends, and end within the sound's "
            f"{sound.duration:.6f} s (None is its end); this one is {first} to {last}"
        )
    return min(start, max(end - 1, 0)), max(end, 1)  # The shortest loop is one frame.


def _close_streams(streams: "weakref.WeakSet[Stream]") -> None:
    """Closes each stream. It also runs for a mixer that is collected, or is still open at exit."""
    for stream in streams:
        stream.close()
        stream.decode_ahead(False)
