"""Schedule, which works out when an emitter's particles are born."""

import math

import numpy as np
from numpy.typing import NDArray

from .settings import Settings, longest

# Sixty ticks of 1/60 s add up to a hair under 1, and must still give a second's particles.
_ROUNDING = 1e-9


class Schedule:
    """The clock of one run of an emitter, from its start to the end of its `duration`."""

    def __init__(self) -> None:
        self.elapsed = 0.0
        self.is_over = False
        self._owed = 0.0
        """The fraction of a particle that `rate` has built up."""
        self._next_burst: float | None = 0.0

    def advance(self, settings: Settings, dt: float, room: int) -> NDArray[np.float64] | None:
        """Returns the ages of the particles that are born in `dt`, oldest first, or None.

        It gives at most `room` of them and skips those that would be dead, so any `dt` is quick.
        """
        began, rate, duration = self.elapsed, settings.rate, settings.duration
        self.elapsed = stop = began + dt
        if duration is not None and stop + _ROUNDING >= duration:
            stop, self.is_over = max(duration, began), True
        ages = None
        if rate:
            total = self._owed + rate * (stop - began)
            count = int(total + _ROUNDING)
            self._owed = total - count
            if count and room:
                youngest = self.elapsed - stop + max(self._owed, 0.0) / rate
                count = min(count, int((longest(settings.lifetime) - youngest) * rate) + 1)
                if count == 1:
                    ages = np.array([youngest])
                elif count > 0:
                    # Too many for the room are thinned evenly, which keeps the shape of a trail.
                    kept = min(count, room)
                    ages = np.arange(kept - 1, -1, -1) * (count / kept / rate) + youngest
        if self._next_burst is None and settings.burst_interval:
            self._next_burst = began
        if self._next_burst is not None and (bursts := self._bursts(settings, stop)):
            room -= 0 if ages is None else len(ages)
            last, interval = self.elapsed - bursts[0], settings.burst_interval or 1.0
            alive = min(bursts[1], int((longest(settings.lifetime) - last) / interval) + 1)
            if (count := min(alive * settings.burst, room)) > 0:
                more = np.arange(count - 1, -1, -1) // settings.burst * interval + last
                ages = more if ages is None else np.concatenate([more, ages])
        if settings.burst and not rate and self._next_burst is None:
            self.is_over = True
        return ages

    def _bursts(self, settings: Settings, stop: float) -> tuple[float, int] | None:
        """Returns the time of the last burst that is due before `stop`, and how many are."""
        first, interval = self._next_burst or 0.0, settings.burst_interval
        if not interval:
            self._next_burst = None
            return None if first else (0.0, 1)
        count = max(math.ceil((stop - first - _ROUNDING) / interval), 0 if first else 1)
        self._next_burst = first + count * interval
        return (first + (count - 1) * interval, count) if count else None
