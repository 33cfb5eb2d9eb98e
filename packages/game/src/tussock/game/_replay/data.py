"""What a replay holds, as plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from tussock.values import FileError

from .._targets import Target
from .steps import TICK, TIMED_TICK

Answer: TypeAlias = tuple[int, int, Any]
"""The step in which an answer changed, how often that step had asked before, and the answer."""
ChecksumVersion: TypeAlias = Literal[1, 2]


class ReplayError(FileError):
    """A replay's file cannot be read or written."""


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
    """Whether even a large tree is in every tick's checksum."""
    files_left_out: int = 0
    one_folder: bool = False
    """Whether data and settings shared a folder, as on Windows and macOS."""
    checksum_version: ChecksumVersion = 1


@dataclass(frozen=True)
class End:
    """How the recording ended."""

    crash: str | None = None
    cut: str | None = None
    """Why the recording stopped before the run did."""
    interpolation: float = 1.0
    """The interpolation of the last draw."""
    reloaded: bool = False


@dataclass(frozen=True, repr=False)
class ReplayData:
    """The parts of a replay, as the recorder makes them and the file stores them."""

    start: Start
    end: End
    steps: bytes
    numbers: Mapping[int, bytes] = field(hash=False)
    """For each step code, the arguments of all such steps, as doubles."""
    texts: tuple[str, ...]
    answers: Mapping[str, Iterable[Answer]] = field(hash=False)
    checksums: bytes
    """Two bytes for the start, and two for each tick that finished."""
    files: Mapping[str, bytes | None] = field(hash=False)
    """The player's files by name, with None for a save that the game did not find."""

    @property
    def ticks(self) -> int:
        return self.steps.count(TICK) + self.steps.count(TIMED_TICK)
