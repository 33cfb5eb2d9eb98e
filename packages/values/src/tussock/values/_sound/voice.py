"""The voices of a Speaker, whose state follows the game's ticks and not the device."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from .._signal import Signal
from .backend import ChangeVoice, PauseVoice, Sound, SoundCommand, StartVoice, StopVoice
from .level import (
    TIME_TOLERANCE,
    Level,
    checked_pan,
    checked_pitch,
    checked_seconds,
    checked_volume,
)

# The fade of a loop whose node has left the game, so that it is not cut off.
_REMOVED_FADE_SECONDS = 0.1
# A sound's last second keeps the loop awake. That is longer than a sleeping loop ever waits.
_WAKE_SECONDS = 1.0


class SpatialMix(NamedTuple):
    """The gain and pan, for this tick, of a sound that has a place in the world."""

    gain: float = 1.0
    pan: float = 0.0
    paused: bool = False
    gone: bool = False
    """Whether its node has left the game. A loop then stops, and anything else plays out."""


SpatialSource: TypeAlias = Callable[[], SpatialMix]


class Voice:
    """One playing of a sound, as `Speaker.play` returns it.

    It plays on if it is not kept, and is harmless to use once it is done.
    """

    def __init__(
        self,
        start: StartVoice,
        commands: list[SoundCommand],
        spatial_source: SpatialSource | None = None,
    ) -> None:
        self.finished: Signal[()] = Signal()
        """Emitted after the tick in which the sound reaches its end, but not if it is stopped."""
        self._start, self._commands, self._spatial_source = start, commands, spatial_source
        self._level, self._pan, self._pitch = Level(start.volume), start.pan, start.pitch
        self._delay, self._position = start.delay, 0.0
        self._stop_fade_left: float | None = None
        self._pause_reasons: set[str] = set()
        self._done, self._follows_pause = False, start.loop
        self._sent = start.volume, start.pan
        self._start_index: int | None = len(commands)
        """Where its StartVoice waits in the queued commands, until the tick ends."""
        spatial = spatial_source() if spatial_source else None
        commands.append(start)
        if spatial:
            self._apply_spatial(spatial, 0.0)

    @property
    def start(self) -> StartVoice:
        """The settings that it began with, as the backend got them."""
        return self._start

    @property
    def sound(self) -> Sound:
        """The sound that it plays."""
        return self._start.sound

    @property
    def bus(self) -> str:
        """The name of its bus."""
        return self._start.bus

    @property
    def playing(self) -> bool:
        """Whether it is neither paused nor done. That includes its delay and its fade-out."""
        return not (self._done or self._pause_reasons)

    @property
    def paused(self) -> bool:
        """Whether it is paused: by `pause`, by its bus, or with the node that it follows."""
        return bool(self._pause_reasons) and not self._done

    @property
    def done(self) -> bool:
        """Whether it has reached its end or been stopped."""
        return self._done

    @property
    def position(self) -> float:
        """Its place in the sound, in seconds."""
        return self._position

    @property
    def volume(self) -> float:
        """Its volume, as a factor from 0 to 10 with 1 as recorded. Setting it ends a `fade_to`."""
        return self._level.now

    @volume.setter
    def volume(self, volume: float) -> None:
        self.fade_to(volume, 0.0)

    @property
    def pan(self) -> float:
        """Its stereo position, from -1 (left) to 1 (right), added to that of its place, if any."""
        return self._pan

    @pan.setter
    def pan(self, pan: float) -> None:
        self._pan = checked_pan(pan)
        if not self._spatial_source:
            self._send(ChangeVoice(self._start.voice, pan=self._pan))

    @property
    def pitch(self) -> float:
        """Its playback speed, from 1/16 to 16. At 2 it is an octave higher and half as long."""
        return self._pitch

    @pitch.setter
    def pitch(self, pitch: float) -> None:
        self._pitch = checked_pitch(pitch)
        self._send(ChangeVoice(self._start.voice, pitch=self._pitch))

    def fade_to(self, volume: float, seconds: float) -> None:
        """Changes its volume linearly over `seconds`. At 0 the voice plays on, unheard."""
        level = self._level
        level.fade_to(checked_volume(volume), checked_seconds("A fade", seconds))
        if not self._spatial_source:
            self._send(ChangeVoice(self._start.voice, volume=level.target, fade=level.left))

    def pause(self) -> None:
        """Pauses it until `resume`."""
        self._set_paused("voice", True)

    def resume(self) -> None:
        """Undoes `pause`. A voice that its bus or node has paused waits for those too."""
        self._set_paused("voice", False)

    def stop(self, fade: float = 0.0) -> None:
        """Ends it after fading out for `fade` seconds, or at once if it is paused or delayed."""
        fade = checked_seconds("fade", fade)
        if self._pause_reasons or self._delay > TIME_TOLERANCE:
            fade = 0.0
        if self._stop_fade_left is None or fade < self._stop_fade_left:
            self._send(StopVoice(self._start.voice, fade))
            self._stop_fade_left = fade
            self._done = self._done or not fade

    def _send(self, command: SoundCommand) -> None:
        if not self._done:
            self._commands.append(command)

    def _set_paused(self, reason: str, paused: bool) -> None:
        before = bool(self._pause_reasons)
        (self._pause_reasons.add if paused else self._pause_reasons.discard)(reason)
        if before != bool(self._pause_reasons):
            self._send(PauseVoice(self._start.voice, not before))

    @property
    def _idle_seconds(self) -> float:
        if not self.playing:
            return math.inf
        if self._stop_fade_left is not None or self._level.left > 0:
            return 0.0
        if self._start.loop:
            return math.inf
        left = self._delay + (self.sound.duration - self._position) / self._pitch
        return max(left - _WAKE_SECONDS, 0.0)

    def _advance(self, dt: float) -> bool:
        """Advances by one tick. Returns True if the sound reached its own end."""
        spatial = self._spatial_source() if self._spatial_source and not self._done else None
        if spatial:
            # What was paused as it left, such as a level under a pause menu, must not start up.
            if spatial.gone and (self._start.loop or "place" in self._pause_reasons):
                self.stop(_REMOVED_FADE_SECONDS)
            # A sound made as its node pauses, such as by the door that opens a dialog, is heard.
            self._follows_pause = self._follows_pause or not spatial.paused
            self._set_paused("place", spatial.paused and self._follows_pause)
        if self.playing:
            self._level.advance(dt)
        if spatial:
            self._apply_spatial(spatial, dt)
        self._start_index = None
        if not self.playing:
            return False
        ended = self._move(dt)
        if self._stop_fade_left is not None:
            self._stop_fade_left -= dt
            self._done = ended or self._stop_fade_left <= TIME_TOLERANCE
            return False
        self._done = ended
        return ended

    def _apply_spatial(self, spatial: SpatialMix, dt: float) -> None:
        if not math.isfinite(spatial.gain + spatial.pan):
            spatial = SpatialMix(gain=0.0)  # A sound whose place is not a number is silent.
        mix = self._level.now * spatial.gain, min(max(self._pan + spatial.pan, -1.0), 1.0)
        if mix == self._sent:
            return
        self._sent = mix
        if self._start_index is None:
            self._send(ChangeVoice(self._start.voice, *mix, fade=dt))
        else:
            # A new scene's sounds start before its camera is in place, and must not jump.
            self._start = replace(self._start, volume=mix[0], pan=mix[1])
            self._commands[self._start_index] = self._start

    def _move(self, dt: float) -> bool:
        waited = min(self._delay, dt)
        self._delay -= waited
        self._position += (dt - waited) * self._pitch
        start = self._start
        end = start.sound.duration if start.loop_end is None else start.loop_end
        if self._delay > TIME_TOLERANCE or self._position < end - TIME_TOLERANCE:
            return False
        if start.loop and end > start.loop_start:
            over = max(self._position - end, 0.0)
            self._position = start.loop_start + over % (end - start.loop_start)
        else:
            self._position = end
        return not start.loop
