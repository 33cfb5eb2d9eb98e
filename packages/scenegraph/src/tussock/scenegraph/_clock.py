"""Game time: how much has passed, and how much more a sleeping loop is asked for."""

import math
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

# Sixty ticks of 1/60 s add up to a hair under 1, and must still use up a second.
_ROUNDING = 1e-9


def checked_scale(scale: Any) -> float:
    if not isinstance(scale, float | int | Real):
        raise TypeError(f"time_scale is a number, such as 0.5 for half speed, not {scale!r}.")
    if not 0 <= float(scale) < math.inf:
        raise ValueError(f"time_scale is a finite number from 0 up, not {scale}.")
    return float(scale)


@dataclass(slots=True)
class Clock:
    """The system that counts game time. It stands still in a tick, and reads no real clock."""

    ticks: int = 0
    """How many ticks have finished, frozen ones included."""
    seconds: float = 0.0
    """The game time in those ticks, which follows `time_scale` and stops during a `freeze`."""
    real_seconds: float = field(default=0.0, compare=False)
    """The total length of those ticks, whatever the scale."""
    dt: float = field(default=0.0, init=False, repr=False, compare=False)
    """The game time in the latest update, which is 0 in a frozen tick."""
    is_frozen: bool = field(default=False, init=False, repr=False, compare=False)
    """Whether this tick, or the last if none is running, is part of a `freeze`."""
    _time_scale: float = field(default=1.0, init=False, repr=False)
    _freeze_left: float = field(default=0.0, init=False, repr=False)

    @property
    def ms(self) -> int:
        """The game time in whole milliseconds."""
        return round(self.seconds * 1000)

    @property
    def time_scale(self) -> float:
        """The speed of the game, from 0 up. Every tick still runs, with its `dt` times this."""
        return self._time_scale

    @time_scale.setter
    def time_scale(self, scale: float) -> None:
        self._time_scale = checked_scale(scale)

    def freeze(self, seconds: float) -> None:
        """Stops the game for this many real seconds, from the next tick. This is hit-stop.

        Menus go on, and presses are kept for the first tick after it. Freezes do not add up: the
        one that ends last holds.
        """
        if not 0 <= seconds < math.inf:
            raise ValueError(f"freeze takes a finite number of seconds from 0 up, not {seconds}.")
        if seconds > _ROUNDING:
            self._freeze_left = max(self._freeze_left, seconds)


class ClockDriver:
    """Takes a Clock through each tick, for a stage."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    @property
    def busy(self) -> bool:
        """Whether a freeze, or the first tick after one, is still to come."""
        return self._clock.is_frozen or self._clock._freeze_left > 0

    def begin(self, dt: float) -> bool:
        """Starts a tick, and returns whether it is frozen."""
        clock = self._clock
        frozen = clock.is_frozen = clock._freeze_left > 0
        if frozen:
            left = clock._freeze_left - dt
            clock._freeze_left = left if left > _ROUNDING else 0.0
        return frozen

    def scale(self, dt: float) -> float:
        """Starts a tick's update, and returns the game time in it."""
        clock = self._clock
        clock.dt = 0.0 if clock.is_frozen else dt * clock._time_scale
        return clock.dt

    def end(self, dt: float) -> None:
        clock = self._clock
        clock.ticks += 1
        clock.seconds += clock.dt
        clock.real_seconds += dt


class AwakeTimer:
    """Collects every `stay_awake` request of one game."""

    __slots__ = ("_seconds", "requested")

    def __init__(self) -> None:
        self.requested = False
        """Whether one more tick has been asked for. Setting it is a `request()` with no call."""
        self._seconds = 0.0

    @property
    def running(self) -> bool:
        """Whether a request has yet to get all of its ticks."""
        return self.requested or self._seconds > _ROUNDING

    def request(self, seconds: float = 0.0) -> None:
        """Asks for this many seconds of ticks, and for one more tick at least."""
        if seconds:
            if not seconds > 0:
                raise ValueError(f"stay_awake takes seconds from 0 up, not {seconds}.")
            self._seconds = max(self._seconds, seconds)
        self.requested = True

    def advance(self, dt: float, clock: Clock) -> None:
        """Starts a tick. A request lasts until both game time and real time have covered it."""
        self.requested = False
        if self._seconds > 0 and not clock._freeze_left:
            self._seconds -= dt * min(clock._time_scale, 1.0)


IDLE_TIMER = AwakeTimer()
"""Takes the requests of the components that are in no game. Nothing reads it."""
