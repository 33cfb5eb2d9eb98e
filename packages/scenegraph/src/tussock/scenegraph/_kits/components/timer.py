"""Timer, which emits a signal at intervals of game time."""

import math

from tussock.values import Signal

from ..._tree.component import Component

# Sixty ticks of 1/60 s add up to a hair under 1, and must still fire a one-second timer.
_ROUNDING = 1e-9


class Timer(Component):
    """A component that emits `timeout` once for each `interval` that passes.

    The remainder carries over. It pauses with its node, and with `autostart` begins anew each time
    that the node enters a tree.
    """

    __slots__ = ("awake_timer", "node_ref")

    def __init__(self, interval: float, *, one_shot: bool = False, autostart: bool = True) -> None:
        self.reserve_attributes()
        self.interval = interval
        """The seconds between timeouts."""
        self.one_shot = one_shot
        """Whether it stops after one timeout."""
        self.timeout: Signal[()] = Signal()
        """Emits at the end of each interval."""
        self._autostart = self._running = autostart
        self._elapsed = 0.0

    @property
    def interval(self) -> float:
        return self._interval

    @interval.setter
    def interval(self, interval: float) -> None:
        if not 1e-6 <= interval < math.inf:
            raise ValueError(f"A timer's interval is a positive number of seconds, not {interval}.")
        self._interval = interval

    @property
    def running(self) -> bool:
        """Whether it is counting."""
        return self._running

    @property
    def time_left(self) -> float:
        """The seconds until the next timeout, or 0 when stopped."""
        return max(self._interval - self._elapsed, 0.0) if self._running else 0.0

    def start(self, interval: float | None = None) -> None:
        """Starts counting from zero, with a new interval if one is given."""
        if interval is not None:
            self.interval = interval
        self._elapsed, self._running = 0.0, True
        self.stay_awake()

    def stop(self) -> None:
        """Stops counting."""
        self._running = False

    def on_attach(self) -> None:
        if self._autostart:
            self.start()

    def on_detach(self) -> None:
        self.stop()

    def on_update(self, dt: float) -> None:
        if self._running:
            self.awake_timer.requested = True
            self._elapsed += dt
            while self._elapsed + _ROUNDING >= self._interval and self._running:
                self._elapsed -= self._interval
                self._running = not self.one_shot
                self.timeout.emit()
