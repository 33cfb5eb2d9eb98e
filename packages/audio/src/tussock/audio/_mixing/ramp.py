"""Gains that move in straight lines."""

from typing import NamedTuple, Self

_NEARLY_SILENT = 1e-6
"""-120 dB: inaudible, and yet a later factor can raise it."""


class Ramp(NamedTuple):
    """A gain that goes linearly from `before` at the frame `start` to `after` at `end`."""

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
        """Returns a ramp from this one's present value to `value`, over `frames`."""
        current = self.after if now >= self.end else self.at(now)
        if value == current == self.after and now >= self.end:
            return self
        if not frames or value == current:
            return Ramp.steady(value)
        return Ramp(current, value, now, now + frames)


class Level:
    """A volume: the product of its `ramps`."""

    __slots__ = ("goal", "ramps")

    def __init__(self) -> None:
        self.goal = 1.0
        self.ramps: tuple[Ramp, ...] = (Ramp.steady(1),)

    def at(self, frame: int) -> float:
        ramps = self.ramps
        return ramps[0].at(frame) * ramps[1].at(frame) if len(ramps) > 1 else ramps[0].at(frame)

    def move(self, goal: float, now: int, frames: int, smooth: int) -> None:
        """Starts a fade to `goal`. A jump that is still being smoothed is finished first."""
        jump, self.goal = self.ramps[0], goal
        if now < jump.end <= jump.start + smooth < now + frames - smooth:
            knee = max(jump.after, _NEARLY_SILENT)
            self.ramps = (
                jump._replace(after=knee),
                Ramp(1, goal / knee, jump.end, now + frames),
            )
        elif frames and (current := self.at(now)) != goal:
            self.ramps = (Ramp(current, goal, now, now + frames),)
        else:
            self.ramps = (Ramp.steady(goal),)
