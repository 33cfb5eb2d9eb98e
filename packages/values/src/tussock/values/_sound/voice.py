"""A Voice: one playing of a sound, followed by the game's ticks rather than by the device."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from .._signal import Signal
from .backend import ChangeVoice, PauseVoice, Sound, SoundCommand, StartVoice, StopVoice
from .level import SLACK, Level, checked_pan, checked_pitch, checked_seconds, checked_volume

# Long enough that an engine's hum dies away with its car instead of being cut.
_ORPHAN_FADE = 0.1
# Ticks follow a sound's last second, which is longer than a sleeping loop goes without looking.
_FOLLOWED_END = 1.0


class Heard(NamedTuple):
    """How a sound with a place in the world reaches the players just now."""

    gain: float = 1.0
    pan: float = 0.0
    paused: bool = False
    gone: bool = False
    """What made it has left the game. A loop then stops, and anything else plays out."""


Placement: TypeAlias = Callable[[], Heard]


class Voice:
    """What `Speaker.play` returns. It plays on if dropped, and is harmless to use once done."""

    def __init__(
        self, start: StartVoice, outbox: list[SoundCommand], placement: Placement | None = None
    ) -> None:
        self.finished: Signal[()] = Signal()
        """Emits after the tick in which the sound reaches its end. A stopped voice never does."""
        self._start, self._outbox, self._placement = start, outbox, placement
        self._level, self._pan, self._pitch = Level(start.volume), start.pan, start.pitch
        self._delay, self._position = start.delay, 0.0
        self._stopping: float | None = None
        self._holds: set[str] = set()
        self._done, self._follows_pause = False, start.loop
        self._sent = start.volume, start.pan
        self._unsent_at: int | None = len(outbox)
        """Where its StartVoice waits in the outbox, until the tick ends."""
        heard = placement() if placement else None
        outbox.append(start)
        if heard:
            self._place(heard, 0.0)

    @property
    def start(self) -> StartVoice:
        """The settings that it began with, as the backend got them."""
        return self._start

    @property
    def sound(self) -> Sound:
        return self._start.sound

    @property
    def bus(self) -> str:
        return self._start.bus

    @property
    def playing(self) -> bool:
        """Neither paused nor done. A voice plays through its delay and while it fades out."""
        return not (self._done or self._holds)

    @property
    def paused(self) -> bool:
        """By `pause`, by its bus, or with the node that it follows."""
        return bool(self._holds) and not self._done

    @property
    def done(self) -> bool:
        """It reached its end, or was stopped."""
        return self._done

    @property
    def position(self) -> float:
        """Seconds into the sound."""
        return self._position

    @property
    def volume(self) -> float:
        """1 is as recorded, more amplifies, and less than 0 is 0. Setting it ends a `fade_to`."""
        return self._level.now

    @volume.setter
    def volume(self, volume: float) -> None:
        self.fade_to(volume, 0.0)

    @property
    def pan(self) -> float:
        """From -1, the left, to 1. A sound with a place in the world adds this to its own."""
        return self._pan

    @pan.setter
    def pan(self, pan: float) -> None:
        self._pan = checked_pan(pan)
        if not self._placement:
            self._send(ChangeVoice(self._start.voice, pan=self._pan))

    @property
    def pitch(self) -> float:
        """The speed: 2 is an octave up, and over in half the time."""
        return self._pitch

    @pitch.setter
    def pitch(self, pitch: float) -> None:
        self._pitch = checked_pitch(pitch)
        self._send(ChangeVoice(self._start.voice, pitch=self._pitch))

    def fade_to(self, volume: float, seconds: float) -> None:
        """Moves the volume in a straight line. At 0 the voice plays on, unheard."""
        level = self._level
        level.aim(checked_volume(volume), checked_seconds("A fade", seconds))
        if not self._placement:
            self._send(ChangeVoice(self._start.voice, volume=level.target, fade=level.left))

    def pause(self) -> None:
        self._hold("voice", True)

    def resume(self) -> None:
        """Undoes `pause`. A voice that its bus or node holds waits for those too."""
        self._hold("voice", False)

    def stop(self, fade: float = 0.0) -> None:
        """Ends it for good, after fading out. One that is paused or has not begun ends at once."""
        fade = checked_seconds("fade", fade)
        if self._holds or self._delay > SLACK:
            fade = 0.0
        if self._stopping is None or fade < self._stopping:
            self._send(StopVoice(self._start.voice, fade))
            self._stopping = fade
            self._done = self._done or not fade

    def _send(self, command: SoundCommand) -> None:
        if not self._done:
            self._outbox.append(command)

    def _hold(self, reason: str, held: bool) -> None:
        before = bool(self._holds)
        (self._holds.add if held else self._holds.discard)(reason)
        if before != bool(self._holds):
            self._send(PauseVoice(self._start.voice, not before))

    @property
    def _rest(self) -> float:
        if not self.playing:
            return math.inf
        if self._stopping is not None or self._level.left > 0:
            return 0.0
        if self._start.loop:
            return math.inf
        left = self._delay + (self.sound.duration - self._position) / self._pitch
        return max(left - _FOLLOWED_END, 0.0)

    def _advance(self, dt: float) -> bool:
        """True if the sound reached its own end in this tick."""
        heard = self._placement() if self._placement and not self._done else None
        if heard:
            # What was paused as it left, such as a level under a pause menu, must not start up.
            if heard.gone and (self._start.loop or "place" in self._holds):
                self.stop(_ORPHAN_FADE)
            # A sound made as its node pauses, such as by the door that opens a dialog, is heard.
            self._follows_pause = self._follows_pause or not heard.paused
            self._hold("place", heard.paused and self._follows_pause)
        if self.playing:
            self._level.advance(dt)
        if heard:
            self._place(heard, dt)
        self._unsent_at = None
        if not self.playing:
            return False
        ended = self._move(dt)
        if self._stopping is not None:
            self._stopping -= dt
            self._done = ended or self._stopping <= SLACK
            return False
        self._done = ended
        return ended

    def _place(self, heard: Heard, dt: float) -> None:
        if not math.isfinite(heard.gain + heard.pan):
            heard = Heard(gain=0.0)  # A sound whose place is not a number is silent until it is.
        mix = self._level.now * heard.gain, min(max(self._pan + heard.pan, -1.0), 1.0)
        if mix == self._sent:
            return
        self._sent = mix
        if self._unsent_at is None:
            self._send(ChangeVoice(self._start.voice, *mix, fade=dt))
        else:
            # A new scene's sounds start before its camera is in place, and must not blip.
            self._start = replace(self._start, volume=mix[0], pan=mix[1])
            self._outbox[self._unsent_at] = self._start

    def _move(self, dt: float) -> bool:
        waited = min(self._delay, dt)
        self._delay -= waited
        self._position += (dt - waited) * self._pitch
        start = self._start
        end = start.sound.duration if start.loop_end is None else start.loop_end
        if self._delay > SLACK or self._position < end - SLACK:
            return False
        if start.loop and end > start.loop_start:
            over = max(self._position - end, 0.0)
            self._position = start.loop_start + over % (end - start.loop_start)
        else:
            self._position = end
        return not start.loop
