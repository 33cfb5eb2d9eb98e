"""A volume that fades by the game's ticks, and the checks on a sound's numbers."""

import math
from numbers import Real

# Ticks add up with rounding errors, and a half-second sound must still end on the 30th.
TIME_TOLERANCE = 1e-9
# Anything more is a percentage by mistake, which would be deafening.
_MAX_VOLUME = 10
_MIN_PITCH, _MAX_PITCH = 1 / 16, 16


class Level:
    """A volume that moves linearly from `now` to `target` over the `left` seconds."""

    __slots__ = ("changes", "left", "now", "target")

    def __init__(self, volume: float) -> None:
        self.now = self.target = volume
        self.left = 0.0
        self.changes = 0

    def fade_to(self, volume: float, seconds: float) -> None:
        self.target, self.left = volume, seconds
        self.changes += 1
        if not seconds:
            self.now = volume

    def advance(self, dt: float) -> None:
        if self.left > dt + TIME_TOLERANCE:
            self.now += (self.target - self.now) * dt / self.left
            self.left -= dt
        else:
            self.now, self.left = self.target, 0.0


def checked_volume(volume: float) -> float:
    if _finite("volume", volume) > _MAX_VOLUME:
        raise ValueError(
            f"volume is a factor up to {_MAX_VOLUME}, with 1 as recorded, not {volume}."
        )
    return max(float(volume), 0.0)


def checked_pan(pan: float) -> float:
    return min(max(_finite("pan", pan), -1.0), 1.0)


def checked_pitch(pitch: float) -> float:
    if not _MIN_PITCH <= _finite("pitch", pitch) <= _MAX_PITCH:
        raise ValueError(f"pitch is a speed from 1/16 to 16, with 1 as recorded, not {pitch}.")
    return float(pitch)


def checked_seconds(name: str, seconds: float) -> float:
    if _finite(name, seconds) < 0:
        raise ValueError(f"{name} is in seconds and cannot be negative, as {seconds} is.")
    return float(seconds)


def _finite(name: str, value: object) -> float:
    if not isinstance(value, Real):
        raise TypeError(f"{name} takes a number, not {value!r}.")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}.")
    return float(value)
