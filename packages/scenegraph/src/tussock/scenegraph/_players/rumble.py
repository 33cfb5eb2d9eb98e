"""Rumble, which is one request to shake a player's pad."""

import math
from dataclasses import dataclass
from numbers import Real


@dataclass(frozen=True, slots=True)
class Rumble:
    """One call of `Player.rumble`. One of 0 seconds with both motors at 0 is a `stop_rumble`."""

    player: int
    """The player's `index`."""
    low: float
    """The strength of the heavy, low-frequency motor, from 0 to 1."""
    high: float
    """The strength of the light, high-frequency motor, from 0 to 1."""
    seconds: float
    """How long it lasts, in real time."""


def checked_amount(name: str, value: float, limit: float = 1.0) -> float:
    """Returns a number from 0 up, cut down to `limit`. Raises for anything else."""
    if not isinstance(value, Real | float):
        raise TypeError(f"A rumble's {name} is a number, not {value!r}.")
    if not 0 <= value < math.inf:
        raise ValueError(f"A rumble's {name} must be a finite number from 0 up, not {value}.")
    return min(float(value), limit)
