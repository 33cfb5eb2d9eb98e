"""Replay: a recorded run, as a value."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias

from tussock.values import FileError, TussockError

from .._targets import Target
from .player_files import EARLY, ReplaySandbox
from .steps import TICK, TIMED_TICK

Answer: TypeAlias = tuple[int, int, Any]
"""The step in which an answer changed, how often that step had asked before, and the answer."""


class ReplayError(FileError):
    """A replay's file cannot be read or written."""


class DesyncError(TussockError):
    """The game did not do what it did when it was recorded.

    `tick` is the first after which its state differs, counted from 1. 0 is the start.
    """

    def __init__(self, message: str, tick: int) -> None:
        super().__init__(message, tick)
        self.tick = tick

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True)
class Start:
    """How the game was set up just before its first hook ran."""

    name: str | None
    seed: int | None
    dt: float
    locale: str
    seat_locales: tuple[str | None, ...]
    on_missing: Literal["raise", "fallback"] | None
    """None for a function of the game's own."""
    skin: str | None
    target: Target | None
    fullscreen: bool
    thorough: bool
    """Whether even a large tree is summed in every tick."""
    files_left_out: int = 0
    one_folder: bool = False
    """Whether data and settings shared a folder, as on Windows and macOS."""


@dataclass(frozen=True)
class End:
    crash: str | None = None
    cut: str | None = None
    """Why the recording stopped before the run did."""
    interpolation: float = 1.0
    """Of the last draw."""
    reloaded: bool = False


@dataclass(frozen=True, repr=False)
class Replay:
    """All that a game could see in one run. `App.recording` and `Replay.load` give one."""

    _start: Start
    _end: End
    _steps: bytes
    _numbers: Mapping[int, bytes] = field(hash=False)
    """By a step's code, the arguments of all such steps, as doubles."""
    _texts: tuple[str, ...]
    _answers: Mapping[str, Iterable[Answer]] = field(hash=False)
    _sums: bytes
    """Two bytes for the start, and two for each tick that finished."""
    _files: Mapping[str, bytes | None] = field(hash=False)
    """None for a save that the game looked for and did not find."""

    @staticmethod
    def load(path: str | PathLike[str]) -> Replay:
        """Raises ReplayError for a file that is missing, damaged, too large or too new."""
        from .file import read  # Only a run that keeps its recording pays for the import.

        return read(Path(path))

    def save(self, path: str | PathLike[str]) -> Path:
        """Writes the whole file or none of it, making its folder. Returns its absolute path.

        Only its owner can read the file, as it holds what the player typed and saved.
        """
        from .file import write

        place = Path(os.path.abspath(path))  # noqa: PTH100
        write(place, self)
        return place

    @contextmanager
    def seeding(self) -> Iterator[None]:
        """A Game that is made in this block with no seed of its own gets the replay's.

        A SaveFile that is used in it is a copy, as the recorded game found it before it started.
        """
        before = os.environ.get("TUSSOCK_SEED")
        os.environ["TUSSOCK_SEED"] = "" if self.seed is None else str(self.seed)
        try:
            with ReplaySandbox(self._files, EARLY):
                yield
        finally:
            if before is None:
                del os.environ["TUSSOCK_SEED"]
            else:
                os.environ["TUSSOCK_SEED"] = before

    @property
    def name(self) -> str | None:
        """The game's."""
        return self._start.name

    @property
    def seed(self) -> int | None:
        """None for an App that is no Game."""
        return self._start.seed

    @property
    def ticks(self) -> int:
        """How many began, so one that crashed counts."""
        return self._steps.count(TICK) + self._steps.count(TIMED_TICK)

    @property
    def crash(self) -> str | None:
        """The exception that ended the run, such as `KeyError: 'door'`."""
        return self._end.crash

    @property
    def cut_short(self) -> str | None:
        """Why the recording stopped before the run did, if it did."""
        return self._end.cut

    def __repr__(self) -> str:
        crash = f", ending in {self.crash!r}" if self.crash else ""
        return f"<Replay of {self.name or 'a game'}: {self.ticks} ticks{crash}>"
