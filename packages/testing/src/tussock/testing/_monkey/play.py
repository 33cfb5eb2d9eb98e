"""Runs the Monkey against a game, and watches for what goes wrong."""

from __future__ import annotations

import logging
import os
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from tussock.game import App, Replay

from .gestures import Monkey, Move

if TYPE_CHECKING:
    from .._harness import Harness

# The chances in a tick. Draw hooks are cheap to run, and pixels cost as much as hundreds of ticks.
_DRAW, _PIXELS = 0.1, 0.004


@dataclass(frozen=True, slots=True)
class Crash:
    """What random play found. As text, it is the traceback."""

    error: Exception
    """What was raised. For an error that was only logged, a RuntimeError with its message."""
    replay: Replay
    """Of the run that went wrong, from its start."""

    def __str__(self) -> str:
        lines = traceback.format_exception(self.error)
        return f"After {self.replay.ticks} ticks:\n{''.join(lines)}"


class _Errors(logging.Handler):
    """Keeps the first error that anything logs inside its `with` block."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.first: Exception | None = None

    def __enter__(self) -> _Errors:
        logging.getLogger().addHandler(self)
        return self

    def __exit__(self, *failure: object) -> None:
        logging.getLogger().removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        if self.first is None:
            self.first = RuntimeError(f"{record.name} logged an error: {record.getMessage()}")
            self.first.__cause__ = record.exc_info[1] if record.exc_info else None


def play_randomly(harness: Harness, ticks: int, seed: int) -> Crash | None:
    _check(ticks)
    with _Errors() as logged:
        try:
            _play(harness, ticks, Random(seed), set(), logged)
        except Exception as error:
            harness.__exit__(type(error), error, error.__traceback__)
            return Crash(error, harness.recording())
    return Crash(logged.first, harness.recording()) if logged.first else None


def find_crash(
    create: Callable[[], App], start: Callable[[App], Harness], ticks: int, seed: int
) -> Crash | None:
    from unittest.mock import patch  # It imports asyncio, which no other use of the Harness needs.

    if isinstance(create, App):
        raise TypeError("find_crash takes the function that makes a game: create, not create().")
    _check(ticks)
    random = Random(seed)
    shunned: set[Move] = set()
    with _Errors() as logged:
        while ticks > 0:
            with patch.dict(os.environ, TUSSOCK_SEED=str(random.getrandbits(32))):
                app, harness = create(), None
            try:
                with start(app) as harness:
                    ticks -= max(1, _play(harness, ticks, random, shunned, logged))
            except Exception as error:
                if harness is None and not _began(app):
                    raise
                return Crash(error, app.recording())
            if logged.first:
                return Crash(logged.first, app.recording())
    return None


def _play(harness: Harness, ticks: int, random: Random, shunned: set[Move], logged: _Errors) -> int:
    """Returns the ticks played, which are fewer if the game quits or logs an error."""
    monkey, played = Monkey(harness, random, shunned), 0
    while played < ticks and harness.running and not logged.first:
        monkey.act()
        if (chance := random.random()) < _PIXELS:
            # As on a fast display: the events, no tick, and a draw between two ticks.
            harness.frame(harness.app.dt * random.uniform(0.1, 0.9))
        harness.step()
        played += 1
        if harness.running and min(harness.platform.size) > 0:
            if played == ticks:
                harness.render()
            elif chance > 1 - _DRAW:
                harness._peek()
    if harness.running:
        monkey.finish()
    elif monkey.last_move:
        shunned.add(monkey.last_move)
    return played


def _began(app: App) -> bool:
    """False if the Harness refused the game or its options, which is no crash of the game's."""
    try:
        app.recording()
    except (RuntimeError, AttributeError):
        return False
    return True


def _check(ticks: int) -> None:
    if ticks < 1:
        raise ValueError(f"Random play needs at least 1 tick, not {ticks}.")
