"""Replay: a recorded run, as a value."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from tussock.values import TussockError

from .data import ReplayData
from .player_files import EARLY, ReplaySandbox


class DesyncError(TussockError):
    """A game that plays a replay did not do what it did when it was recorded."""

    def __init__(self, message: str, tick: int) -> None:
        super().__init__(message, tick)
        self.tick = tick
        """The first tick after which the state differs, counted from 1. 0 is the start."""

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True, repr=False)
class Replay:
    """A recording of all that a game could see in one run.

    `App.recording` and `Replay.load` return one.
    """

    _data: ReplayData

    @staticmethod
    def load(path: str | PathLike[str]) -> Replay:
        """Reads a replay's file.

        Raises ReplayError for a file that is missing, damaged, too large or too new.
        """
        from .file import read  # Only a run that keeps its recording pays for the import.

        return Replay(read(Path(path)))

    def save(self, path: str | PathLike[str]) -> Path:
        """Writes the whole file or none of it, making its folder, and returns its absolute path.

        Only its owner can read the file, as it holds what the player typed and saved.
        """
        from .file import write

        place = Path(os.path.abspath(path))  # noqa: PTH100
        write(place, self._data)
        return place

    @contextmanager
    def seeding(self) -> Iterator[None]:
        """Gives the replay's seed to each app that is made in the block with none of its own.

        A SaveFile that is used in it is a copy, as the recorded game found it before it started.
        """
        before = os.environ.get("TUSSOCK_SEED")
        os.environ["TUSSOCK_SEED"] = "" if self.seed is None else str(self.seed)
        try:
            with ReplaySandbox(self._data.files, EARLY):
                yield
        finally:
            if before is None:
                del os.environ["TUSSOCK_SEED"]
            else:
                os.environ["TUSSOCK_SEED"] = before

    @property
    def name(self) -> str | None:
        """The name of the recorded game."""
        return self._data.start.name

    @property
    def seed(self) -> int | None:
        """The seed of the game's random numbers, or None if the replay has none."""
        return self._data.start.seed

    @property
    def ticks(self) -> int:
        """The number of ticks that began, including one that crashed."""
        return self._data.ticks

    @property
    def crash(self) -> str | None:
        """The exception that ended the run, such as `KeyError: 'door'`."""
        return self._data.end.crash

    @property
    def cut_short(self) -> str | None:
        """Why the recording stopped before the run did, if it did."""
        return self._data.end.cut

    def __repr__(self) -> str:
        crash = f", ending in {self.crash!r}" if self.crash else ""
        return f"<Replay of {self.name or 'a game'}: {self.ticks} ticks{crash}>"
