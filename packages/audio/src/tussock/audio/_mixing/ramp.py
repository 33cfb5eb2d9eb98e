"""A gain that moves in a straight line."""

from typing import NamedTuple, Self


class Ramp(NamedTuple):
    """It is `before` up to the frame `start`, and `after` from the frame `end`."""

    before: float
    after: float
    start: int
    end: int

    @classmethod
    def steady(cls, value: float) -> Self:
        return cls(value, value, -1, -1)

    def at(self, frame: int) -> float:
        before, after, start, end = self
        if frame >= end:
            return after
        if frame <= start:
            return before
        return before + (after - before) * (frame - start) / (end - start)

    def toward(self, value: float, now: int, frames: int) -> "Ramp":
        """A ramp that carries on from wherever this one has got to."""
        current = self.at(now)
        if not frames or value == current:
            return Ramp.steady(value)
        return Ramp(current, value, now, now + frames)
