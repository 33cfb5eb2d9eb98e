"""Game time: how much has passed, and how much more a sleeping loop is asked for."""

from dataclasses import dataclass

# Sixty ticks of 1/60 s add up to a hair under 1, and must still use up a second.
_ROUNDING = 1e-9


@dataclass(slots=True)
class Clock:
    """The system that counts game time. It stands still in a tick, and reads no real clock."""

    ticks: int = 0
    """How many ticks have finished."""
    seconds: float = 0.0
    """The total length of those ticks."""

    @property
    def ms(self) -> int:
        """The game time in whole milliseconds."""
        return round(self.seconds * 1000)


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

    def advance(self, dt: float) -> None:
        """Starts a tick of `dt` seconds."""
        self.requested = False
        self._seconds -= dt


IDLE_TIMER = AwakeTimer()
"""Takes the requests of the components that are in no game. Nothing reads it."""
