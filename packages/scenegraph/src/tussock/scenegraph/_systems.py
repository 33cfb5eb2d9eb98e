"""Time, chance and the host, as systems, so that a game does the same in every test."""

from __future__ import annotations

import json
import random
from dataclasses import dataclass
from functools import cached_property
from operator import index
from typing import TYPE_CHECKING, Any

import numpy as np

from tussock.draw import Font

if TYPE_CHECKING:
    from ._players.player import Player


class Host:
    """What a node can ask of the program around it. A Game is one."""

    font: Font | None = None
    theme: object = None
    """The Theme, or its asset path, of every Menu and Hud that has none of its own."""
    clipboard: str = ""
    fullscreen: bool = False
    skin: str | None = None
    console_size: tuple[int, int] | None = None
    """A Screen's columns and rows. With None, it has as many as fit."""
    cell_size: tuple[int, int] = (8, 16)

    @property
    def cells_only(self) -> bool:
        """Whether nothing but consoles can be seen, as in a terminal."""
        return False

    def close(self) -> None:
        """Ends the game, if there is one."""

    def stay_awake(self, seconds: float = 0.0) -> None:
        """Asks for ticks and draws for this much game time, and for one more tick at least.

        A turn-based game sleeps until an event unless something has asked. No other one sleeps.
        """

    def remember_bindings(self, player: Player) -> None:
        """Keeps the player's `input_map` for later runs, if this host keeps anything."""


@dataclass(slots=True)
class Clock:
    """The game's own time. It stands still within a tick, and never reads the real clock."""

    ticks: int = 0
    """How many ticks have finished."""
    seconds: float = 0.0

    @property
    def ms(self) -> int:
        return round(self.seconds * 1000)


@dataclass(frozen=True, slots=True)
class RandomState:
    """Where a Random has got to, as plain data for a save."""

    seed: int
    words: tuple[int, ...]
    gauss: float | None
    numpy: str | None
    """The NumPy generator's own state as JSON, or None if it is unused."""


class Random(random.Random):
    """The standard library's generator, with a NumPy one beside it, both from one seed."""

    initial_seed: int
    """Give it to a Game to get the same numbers again."""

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
        """Set it back, and both generators go on from the same place."""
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
        return np.random.default_rng(abs(self.initial_seed))
