"""Random, the seeded generator by which a game does the same in every test and replay."""

from __future__ import annotations

import json
import random
from dataclasses import dataclass
from functools import cached_property
from operator import index
from typing import Any

import numpy as np


@dataclass(frozen=True, slots=True)
class RandomState:
    """The state of a Random, as plain data for a save."""

    seed: int
    """The seed that it started from."""
    words: tuple[int, ...]
    """The standard generator's internal state."""
    gauss: float | None
    """The spare value that `gauss` holds, or None."""
    numpy: str | None
    """The NumPy generator's own state as JSON, or None if it is unused."""


class Random(random.Random):
    """The system for random numbers: a `random.Random` and a NumPy generator, from one seed."""

    initial_seed: int
    """The seed in use. Give it to a Game to get the same numbers again."""

    def seed(self, a: int | None = None, version: int = 2) -> None:  # type: ignore[override]
        """Starts both generators again from a whole number, or from a new one if None."""
        self.initial_seed = random.SystemRandom().getrandbits(32) if a is None else index(a)
        super().seed(self.initial_seed, version)
        self.__dict__.pop("numpy", None)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle goes on from the same place in both generators."""
        return type(self), (self.initial_seed,), self.state

    def __setstate__(self, state: RandomState) -> None:
        self.state = state

    @property
    def state(self) -> RandomState:
        """The state of both generators. Set it back, and they go on from the same place."""
        _, words, gauss = self.getstate()
        numpy = json.dumps(self.numpy.bit_generator.state) if "numpy" in self.__dict__ else None
        return RandomState(self.initial_seed, words, gauss, numpy)

    @state.setter
    def state(self, state: RandomState) -> None:
        self.seed(state.seed)
        self.setstate((self.VERSION, state.words, state.gauss))
        if state.numpy is not None:
            self.numpy.bit_generator.state = json.loads(state.numpy)

    @cached_property
    def numpy(self) -> np.random.Generator:
        """A NumPy generator with the same seed."""
        return np.random.default_rng(abs(self.initial_seed))
