"""The loop's arithmetic of time. Nothing here reads a clock: it is handed `now`."""

import math
from typing import Literal

Pacing = Literal["fixed", "variable", "turns"]

# A machine that cannot keep up plays in slow motion, rather than falling ever further behind.
_FEWEST_CATCH_UP_TICKS = 5
_CATCH_UP_SECONDS = 5 / 60

# Frames exactly one tick apart must each run one tick, whichever way the sum was rounded.
_ROUNDING = 1e-6


def _longest_frame(max_fps: float | None) -> float:
    return max(_CATCH_UP_SECONDS, 2 / (max_fps or math.inf))


class TickClock:
    """Turns real time into whole ticks, and carries what is left."""

    def __init__(self, dt: float, now: float) -> None:
        self._dt = dt
        self.reset(now)

    def reset(self, now: float) -> None:
        self._last, self._owed = now, 0.0

    def advance(self, now: float, max_fps: float | None) -> int:
        """How many ticks are due. At the cap, all time that is still owed is forgotten.

        The cap is five, or more where short ticks or a low `max_fps` make that an ordinary frame.
        """
        seconds = _longest_frame(max_fps)
        most = max(_FEWEST_CATCH_UP_TICKS, math.ceil(seconds / self._dt - _ROUNDING))
        self._owed += max(now - self._last, 0.0) / self._dt
        self._last = now
        ticks = min(int(self._owed + _ROUNDING), most)
        self._owed = 0.0 if ticks == most else self._owed - ticks
        return ticks

    def elapsed(self, now: float, max_fps: float | None) -> float:
        """In place of `advance`: the time since the last call as one step, with the same cap."""
        seconds, self._last = now - self._last, now
        return min(max(seconds, 0.0), _longest_frame(max_fps))

    def skip(self, seconds: float) -> None:
        """So much time has passed for which nothing is owed."""
        self._last += seconds

    def doze(self, now: float) -> float:
        """However long the game sleeps, it owes one tick at most. Returns the seconds let off."""
        owed = self._owed + (now - self._last) / self._dt
        self._last, self._owed = now, min(owed, 1.0)
        return (owed - self._owed) * self._dt

    @property
    def interpolation(self) -> float:
        """The part of a tick that has passed since the last one, from 0 to 1."""
        return max(self._owed, 0.0)


class FrameLimiter:
    """Spaces frames evenly. A sleep that ran long is made up for, but a slow frame is not."""

    def __init__(self, now: float) -> None:
        self._due = now

    def wait(self, now: float, fps: float) -> float:
        """The seconds to sleep before the next frame."""
        self._due = max(self._due + 1 / fps, now)
        return self._due - now


class FrameMeter:
    """Averages over about a second."""

    def __init__(self, now: float) -> None:
        self.fps = self.tick_ms = self.draw_ms = 0.0
        self._start, self._frames, self._ticking, self._drawing = now, 0, 0.0, 0.0

    def count(self, now: float, ticking: float, drawing: float) -> None:
        self._frames += 1
        self._ticking += ticking
        self._drawing += drawing
        if now - self._start >= 1 - _ROUNDING:
            self.fps = self._frames / (now - self._start)
            self.tick_ms = self._ticking / self._frames * 1000
            self.draw_ms = self._drawing / self._frames * 1000
            self._start, self._frames, self._ticking, self._drawing = now, 0, 0.0, 0.0
