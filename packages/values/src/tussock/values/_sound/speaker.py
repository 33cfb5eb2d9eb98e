"""The Speaker: how a game makes sound, with any backend or none."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from os import PathLike
from types import MappingProxyType
from typing import Any

from tussock.data import TussockError, UnknownNameError

from .._signal import Signal
from .backend import ChangeBus, Sound, SoundCommand, SoundSource, SpeakerBackend, StartVoice
from .bus import MASTER, Bus
from .level import TIME_TOLERANCE, checked_pan, checked_pitch, checked_seconds, checked_volume
from .voice import SpatialSource, Voice


class Speaker:
    """Plays sounds and music. It is `app.speaker`, and a system for nodes.

    All that it and its voices report follows from the ticks and the sounds' durations, so it is
    the same in a window, a test and a replay. The backend hears nothing until a sound is played.
    """

    def __init__(self, backend: SpeakerBackend, source: SoundSource | None = None) -> None:
        self.backend = backend
        """The backend that its commands go to."""
        self.source = source
        """The loader of the sounds that are given as asset paths, if it has one."""
        self.locator: Callable[[Any, float | None], SpatialSource] | None = None
        """The function that turns `play`'s `at` and `reach` into a mix. A Game supplies it."""
        self.started: Signal[Voice] = Signal()
        """Emitted with each new voice, as for showing captions."""
        self.ticks = 0
        """The number of times that `advance` has been called."""
        self._commands: list[SoundCommand] = []
        self._voices: list[Voice] = []
        self._buses = {name: Bus(name, self._voices) for name in (MASTER, "music", "effects")}
        self._player_volumes: dict[str, float] = {}
        self._sent_buses: dict[str, tuple[int, float]] = {}
        self._music: Voice | None = None
        self._last_id = 0
        self._closed = False

    def play(
        self,
        sound: Sound | str | PathLike[str],
        *,
        volume: float = 1.0,
        pan: float = 0.0,
        pitch: float = 1.0,
        loop: bool = False,
        loop_start: float | None = None,
        loop_end: float | None = None,
        bus: str = "effects",
        fade_in: float = 0.0,
        delay: float = 0.0,
        at: object = None,
        reach: float | None = None,
    ) -> Voice:
        """Plays a sound, over any that are playing, and returns its voice. Times are in seconds.

        The sounds of one tick start on the same sample, and `delay` counts exactly from there.
        `at` is a node to follow or a point of the world, spatial up to `reach` from a listener.
        A loop with neither `loop_start` nor `loop_end` takes the points that its file stores.
        """
        sound = self._loaded(sound, stream=False)
        if loop and loop_start is None and loop_end is None:
            loop_start, loop_end = getattr(sound, "loop_points", None) or (None, None)
        start = StartVoice(
            self._last_id + 1,
            sound,
            checked_volume(volume),
            checked_pan(pan),
            checked_pitch(pitch),
            bool(loop),
            0.0 if loop_start is None else checked_seconds("loop_start", loop_start),
            None if loop_end is None else checked_seconds("loop_end", loop_end),
            self.bus(bus).name,
            checked_seconds("fade_in", fade_in),
            checked_seconds("delay", delay),
        )
        _check_loop(start)
        voice = Voice(start, self._commands, self._spatial_source(at, reach))
        self._last_id += 1
        if self._closed:
            voice._done = True
            self._commands.clear()
        else:
            self._voices.append(voice)
            self.started.emit(voice)
        return voice

    def play_music(
        self,
        song: Sound | str | PathLike[str],
        *,
        fade: float = 0.0,
        volume: float = 1.0,
        loop: bool = True,
        loop_start: float | None = None,
        loop_end: float | None = None,
    ) -> Voice:
        """Streams a song on the music bus, crossfading from the last for `fade` seconds.

        If that song is the music already, it carries on untouched.
        """
        song, last = self._loaded(song, stream=True), self.music
        if last and (last.sound is song or (song.path and last.sound.path == song.path)):
            return last
        self._music = self.play(
            song,
            volume=volume,
            loop=loop,
            loop_start=loop_start,
            loop_end=loop_end,
            bus="music",
            fade_in=checked_seconds("fade", fade),
        )
        if last:
            last.stop(fade)
        return self._music

    def stop_music(self, fade: float = 0.0) -> None:
        """Stops the music, fading out for `fade` seconds."""
        if self._music:
            self._music.stop(fade)

    @property
    def music(self) -> Voice | None:
        """The voice that `play_music` last started, until it ends or is told to stop."""
        voice = self._music
        return voice if voice and not voice.done and voice._stop_fade_left is None else None

    def bus(self, name: str) -> Bus:
        """Returns a bus by name: `master`, `music`, `effects`, or one that `add_bus` made."""
        if name not in self._buses:
            raise UnknownNameError("bus", name, self._buses)
        return self._buses[name]

    def add_bus(self, name: str) -> Bus:
        """Returns a new bus under the master, or the one that has the name already."""
        if not (isinstance(name, str) and name):
            raise TypeError(f"A bus is named by a string such as 'dialogue', not {name!r}.")
        return self._buses.setdefault(name, Bus(name, self._voices))

    @property
    def buses(self) -> tuple[Bus, ...]:
        """All its buses, starting with the master."""
        return tuple(self._buses.values())

    @property
    def player_volumes(self) -> Mapping[str, float]:
        """The player's volume for each bus, which multiplies the game's. Assign a whole mapping."""
        return MappingProxyType(self._player_volumes)

    @player_volumes.setter
    def player_volumes(self, volumes: Mapping[str, float]) -> None:
        self._player_volumes = {name: checked_volume(each) for name, each in volumes.items()}

    @property
    def busy(self) -> bool:
        """Whether it needs ticks now, for a command to send, a fade, or a sound about to end."""
        return self.rest <= TIME_TOLERANCE

    @property
    def rest(self) -> float:
        """The seconds until it is `busy` if nothing changes, or `math.inf` for never."""
        if (self._voices and self._commands) or any(
            bus._level.left for bus in self._buses.values()
        ):
            return 0.0
        return min((voice._idle_seconds for voice in self._voices), default=math.inf)

    def skip(self, seconds: float) -> None:
        """Advances the voices by `seconds`, at most `rest`, with no tick, for a sleeping loop."""
        if seconds := min(seconds, self.rest):
            for voice in self._voices:
                if voice.playing:
                    voice._move(seconds)

    def advance(self, dt: float) -> None:
        """Advances the voices by one tick of `dt` seconds, and submits its commands.

        The loop calls it.
        """
        self.ticks += 1
        ended = self._advance_voices(dt) if self._voices else ()
        for bus in self._buses.values():
            if bus._level.left:
                bus._level.advance(dt)
        for voice in ended:
            voice.finished.emit()

    def close(self) -> None:
        """Ends every voice and closes the backend. The loop calls it, and twice is harmless."""
        self._closed = True
        for voice in self._voices:
            voice._done = True
        self._voices.clear()
        self._commands.clear()
        self.backend.close()

    def _advance_voices(self, dt: float) -> list[Voice]:
        """Advances the voices, submits the commands, and returns the voices that ended."""
        ended = [voice for voice in self._voices if voice._advance(dt)]
        self._voices[:] = [voice for voice in self._voices if not voice._done]
        if commands := self._bus_changes() + self._commands:
            self._commands.clear()
            self.backend.submit(commands)
        return ended

    def _bus_changes(self) -> list[SoundCommand]:
        """Returns commands for what differs from the backend's buses.

        A fade is sent once, whole.
        """
        changes: list[SoundCommand] = []
        for name, bus in self._buses.items():
            level, setting = bus._level, self._player_volumes.get(name, 1.0)
            if self._sent_buses.get(name, (0, 1.0)) != (level.changes, setting):
                self._sent_buses[name] = level.changes, setting
                changes.append(ChangeBus(name, level.now * setting))
                if level.left:
                    changes.append(ChangeBus(name, level.target * setting, level.left))
        return changes

    def _loaded(self, sound: Sound | str | PathLike[str], *, stream: bool) -> Sound:
        if isinstance(sound, str | PathLike):
            if self.source is None:
                raise TussockError(f"This Speaker has no assets in which to find {str(sound)!r}.")
            return self.source.song(sound) if stream else self.source.sound(sound)
        if not hasattr(sound, "duration"):
            raise TypeError(f"A sound is an asset path, or comes from assets.sound, not {sound!r}.")
        return sound

    def _spatial_source(self, at: object, reach: float | None) -> SpatialSource | None:
        if at is None:
            if reach is not None:
                raise ValueError("reach is for a sound with a place in the world. Give `at` too.")
            return None
        if self.locator is None:
            raise TussockError("Only a Game has a world to play a sound `at`. In an App, use pan.")
        return self.locator(at, reach)


def _check_loop(start: StartVoice) -> None:
    if not start.loop_start and start.loop_end is None:
        return
    if not start.loop:
        raise ValueError("loop_start and loop_end are for a sound that loops. Give loop=True.")
    duration = start.sound.duration
    end = duration if start.loop_end is None else start.loop_end
    if duration and not start.loop_start < end <= duration + TIME_TOLERANCE:
        raise ValueError(
            f"{start.sound.path or 'The sound'} lasts {duration:g} s, "
            f"so it cannot loop from {start.loop_start:g} s to {end:g} s."
        )
