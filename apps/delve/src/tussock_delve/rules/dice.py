"""Random numbers whose whole state is one number, so that a save can hold it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

_T = TypeVar("_T")
_MASK = 2**64 - 1


@dataclass
class Dice:
    """SplitMix64. Unlike `random`, it promises the same rolls in every version of Python."""

    state: int

    def roll(self, low: int, high: int) -> int:
        """Returns a number from `low` to `high`, both included."""
        z = self.state = (self.state + 0x9E3779B97F4A7C15) & _MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & _MASK
        return low + (z ^ z >> 31) % (high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.roll(1, 100) <= percent

    def pick(self, choices: Sequence[_T]) -> _T:
        return choices[self.roll(0, len(choices) - 1)]

    def take(self, choices: list[_T]) -> _T:
        return choices.pop(self.roll(0, len(choices) - 1))
