"""An app's time, as the app sees it: its tick, its frame rate, and waiting."""

from __future__ import annotations

import math

from ._loop import Loop
from ._replay.tape import Tape
from ._timing import FrameMeter

_A_MOMENT = 1e-6


class Time:
    """Whatever it reads from a clock goes on the tape, so that a replay gets the same answer."""

    _app_tape: Tape
    _app_loop: Loop | None
    _app_meter: FrameMeter
    _app_dt: float
    _app_awake_for: float
    _app_interpolation: float

    def stay_awake(self, seconds: float = 0.0) -> None:
        """Asks for ticks and draws for this much game time, and for one more tick at least.

        With turn-based pacing the loop sleeps until an event unless something has asked.
        """
        if not seconds >= 0:
            raise ValueError(f"stay_awake takes seconds from 0 up, not {seconds}.")
        self._app_awake_for = max(self._app_awake_for, seconds, _A_MOMENT)

    def wait(self, seconds: float) -> None:
        """Holds the game still for this long, while its window stays alive and its sound plays.

        Events keep until the next frame, and one that asks to close ends the wait.
        """
        if not 0 <= seconds < math.inf:
            raise ValueError(f"wait takes a finite number of seconds from 0 up, not {seconds}.")
        if self._app_loop is None:
            raise RuntimeError("The window is not open. Wait in on_start or later.")
        self._app_loop.hold(seconds)

    @property
    def dt(self) -> float:
        """The seconds in a tick. With variable pacing, only in the Harness's ticks."""
        return self._app_dt

    @property
    def max_fps(self) -> float | None:
        return self._app_max_fps

    @max_fps.setter
    def max_fps(self, fps: float | None) -> None:
        if not (fps is None or fps > 0):
            raise ValueError(f"max_fps must be positive, not {fps}. For no limit, use math.inf.")
        self._app_max_fps = fps

    @property
    def fps(self) -> float:
        """Frames over the last second or so, those not drawn included."""
        return self._app_tape.ask("clock fps", lambda: self._app_meter.fps)

    @property
    def uptime(self) -> float:
        """Real seconds since the window opened. For measuring: animate by `dt` instead.

        After eight reads in one tick or draw, it moves in steps of a millisecond, as `delta` does.
        """
        loop = self._app_loop
        return self._app_tape.ask("clock uptime", lambda: loop.uptime if loop else 0.0)

    @property
    def delta(self) -> float:
        """Real seconds since this frame began: how much of its budget is spent."""
        loop = self._app_loop
        return self._app_tape.ask("clock delta", lambda: loop.delta if loop else 0.0)

    @property
    def interpolation(self) -> float:
        """In `on_draw`, how far to draw things from the tick before last to the last: 0 to 1."""
        return self._app_interpolation
