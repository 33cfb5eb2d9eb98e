"""Runs the Monkey against a game, and watches for what goes wrong."""

from __future__ import annotations

import logging
import os
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from tussock.game import App, Replay

from .._devices import Devices
from .gestures import Monkey, Move

# The chances in a tick. Draw hooks are cheap to run, and pixels cost as much as hundreds of ticks.
_DRAW, _PIXELS = 0.1, 0.004


@dataclass(frozen=True, slots=True)
class Crash:
    """A failure that random play found. As text, it is the traceback."""

    error: Exception
    """The exception. For an error that was only logged, a RuntimeError with its message."""
    replay: Replay
    """The replay of the run that went wrong, from its start."""

    def __str__(self) -> str:
        lines = traceback.format_exception(self.error)
        return f"After {self.replay.ticks} ticks:\n{''.join(lines)}"


class _ErrorLog(logging.Handler):
    """Keeps the first error that anything logs inside its `with` block."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.first: Exception | None = None

    def __enter__(self) -> _ErrorLog:
        logging.getLogger().addHandler(self)
        return self

    def __exit__(self, *failure: object) -> None:
        logging.getLogger().removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        if self.first is None:
            self.first = RuntimeError(f"{record.name} logged an error: {record.getMessage()}")
            self.first.__cause__ = record.exc_info[1] if record.exc_info else None


def play_randomly(devices: Devices, ticks: int, seed: int) -> Crash | None:
    _check(ticks)
    with _ErrorLog() as logged:
        try:
            _play(devices, ticks, Random(seed), set(), logged)
        except Exception as error:
            devices.session.close(error)
            return Crash(error, devices.session.app.recording())
    return Crash(logged.first, devices.session.app.recording()) if logged.first else None


def find_crash(
    create: Callable[[], App], start: Callable[[App], Devices], ticks: int, seed: int
) -> Crash | None:
    from unittest.mock import patch  # It imports asyncio, which no other use of the Harness needs.

    if isinstance(create, App):
        raise TypeError("find_crash takes the function that makes a game: create, not create().")
    _check(ticks)
    random = Random(seed)
    avoided: set[Move] = set()
    with _ErrorLog() as logged:
        while ticks > 0:
            with patch.dict(os.environ, TUSSOCK_SEED=str(random.getrandbits(32))):
                app, devices = create(), None
            try:
                with _closing(devices := start(app)):
                    ticks -= max(1, _play(devices, ticks, random, avoided, logged))
            except Exception as error:
                if devices is None and not _began(app):
                    raise
                return Crash(error, app.recording())
            if logged.first:
                return Crash(logged.first, app.recording())
    return None


def _play(
    devices: Devices, ticks: int, random: Random, avoided: set[Move], logged: _ErrorLog
) -> int:
    """Returns the ticks played, which are fewer if the game quits or logs an error."""
    session = devices.session
    monkey, played = Monkey(devices, random, avoided), 0
    while played < ticks and session.loop.running and not logged.first:
        monkey.act()
        if (chance := random.random()) < _PIXELS:
            # As on a fast display: the events, no tick, and a draw between two ticks.
            session.frame(session.app.dt * random.uniform(0.1, 0.9))
        session.step()
        played += 1
        if session.loop.running and min(session.platform.size) > 0:
            if played == ticks:
                session.draw(render=True)
            elif chance > 1 - _DRAW:
                session.draw()
    if session.loop.running:
        monkey.finish()
    elif monkey.last_move:
        avoided.add(monkey.last_move)
    return played


@contextmanager
def _closing(devices: Devices) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        devices.session.close(error)
        raise
    devices.session.close()


def _began(app: App) -> bool:
    """Returns False if the Harness refused the game or its options, which is no crash."""
    try:
        app.recording()
    except (RuntimeError, AttributeError):
        return False
    return True


def _check(ticks: int) -> None:
    if ticks < 1:
        raise ValueError(f"Random play needs at least 1 tick, not {ticks}.")
