"""The loop's arithmetic of time. Nothing here reads a clock: it is handed `now`."""

import math
from typing import Literal

Pacing = Literal["fixed", "variable", "turns"]
"""How ticks follow real time: at a fixed rate, one a frame, or only while something happens."""

# A machine that cannot keep up plays in slow motion, rather than falling ever further behind.
MIN_CATCH_UP_TICKS = 5
CATCH_UP_SECONDS = 5 / 60

# Frames exactly one tick apart must each run one tick, whichever way the sum was rounded.
_ROUNDING = 1e-6

_ASSUMED_REFRESH_RATE = 60.0
# Where vsync works it must set the pace, so the limiter is allowed to run a little ahead.
_VSYNC_HEADROOM = 1.05


def frame_rate(refresh_rate: float | None, vsync: bool) -> float:
    """Returns the frames a second that suit a display."""
    if not refresh_rate:
        return _ASSUMED_REFRESH_RATE
    return refresh_rate * _VSYNC_HEADROOM if vsync else refresh_rate


def _max_frame_seconds(max_fps: float | None) -> float:
    return max(CATCH_UP_SECONDS, 2 / (max_fps or math.inf))


class TickClock:
    """Turns real time into whole ticks, and carries what is left."""

    def __init__(self, dt: float, now: float) -> None:
        self._dt = dt
        self.reset(now)

    def reset(self, now: float) -> None:
        self._last, self._owed = now, 0.0

    def advance(self, now: float, max_fps: float | None) -> int:
        """Returns how many ticks are due. At the cap, the time that is still owed is dropped.

        The cap is five, or more where short ticks or a low `max_fps` make that an ordinary frame.
        """
        seconds = _max_frame_seconds(max_fps)
        max_ticks = max(MIN_CATCH_UP_TICKS, math.ceil(seconds / self._dt - _ROUNDING))
        self._owed += max(now - self._last, 0.0) / self._dt
        self._last = now
        ticks = min(int(self._owed + _ROUNDING), max_ticks)
        self._owed = 0.0 if ticks == max_ticks else self._owed - ticks
        return ticks

    def elapsed(self, now: float, max_fps: float | None) -> float:
        """Returns the seconds since the last call, with the cap of `advance`, for one step."""
        seconds, self._last = now - self._last, now
        return min(max(seconds, 0.0), _max_frame_seconds(max_fps))

    def skip(self, seconds: float) -> None:
        """Lets this much time pass without owing ticks for it."""
        self._last += seconds

    def sleep_until(self, now: float) -> float:
        """Drops all owed time but one tick's, and returns the seconds dropped."""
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
        """Returns the seconds to sleep before the next frame."""
        self._due = max(self._due + 1 / fps, now)
        return self._due - now


class FrameMeter:
    """The frame rate and the milliseconds of ticking and drawing, averaged over a second."""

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
