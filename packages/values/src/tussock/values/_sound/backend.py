"""The protocol of a sound backend, and the commands that a Speaker sends to it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Protocol, TypeAlias


class Sound(Protocol):
    """A loaded sample, or a song that is ready to stream. Many voices can play one at once.

    It may also have `loop_points`: the start and end, in seconds, of the loop that its file stores.
    The Speaker puts them in each `StartVoice` that loops and was given no points of its own.
    """

    @property
    def duration(self) -> float:
        """Its length in seconds at pitch 1.

        It is 0 only where nothing is installed to decode it.
        """

    @property
    def path(self) -> Path | None:
        """The file that it came from, if any."""


class SoundSource(Protocol):
    """Turns asset paths into sounds, the same object each time. A game's `assets` is one."""

    def sound(self, path: str | PathLike[str], /) -> Sound:
        """Returns the sound at an asset path, decoded into memory."""
        ...

    def song(self, path: str | PathLike[str], /) -> Sound:
        """Returns the sound at an asset path, ready to stream."""
        ...


@dataclass(frozen=True, slots=True)
class StartVoice:
    """The command to start a voice, which later commands name by the number `voice`.

    Times are in seconds: `delay` counts from the batch's start, and loop points are within the
    sound.
    """

    voice: int
    sound: Sound
    volume: float = 1.0
    pan: float = 0.0
    pitch: float = 1.0
    loop: bool = False
    loop_start: float = 0.0
    loop_end: float | None = None
    bus: str = "effects"
    fade_in: float = 0.0
    delay: float = 0.0


@dataclass(frozen=True, slots=True)
class ChangeVoice:
    """The command to set those of a voice's volume, pan and pitch that are not None.

    The volume changes linearly over `fade` seconds.
    """

    voice: int
    volume: float | None = None
    pan: float | None = None
    pitch: float | None = None
    fade: float = 0.0


@dataclass(frozen=True, slots=True)
class PauseVoice:
    """The command to pause or resume a voice, which keeps its place, its delay and its fades."""

    voice: int
    paused: bool


@dataclass(frozen=True, slots=True)
class StopVoice:
    """The command to end a voice, after fading it out for `fade` seconds."""

    voice: int
    fade: float = 0.0


@dataclass(frozen=True, slots=True)
class ChangeBus:
    """The command to change a bus's volume linearly over `fade` seconds.

    `master` scales every other bus. A bus exists, at volume 1, once any command names it.
    """

    bus: str
    volume: float
    fade: float = 0.0


SoundCommand: TypeAlias = StartVoice | ChangeVoice | PauseVoice | StopVoice | ChangeBus
"""Any command that a Speaker sends to its backend."""


class SpeakerBackend(Protocol):
    """Decodes sounds and plays a Speaker's commands on a device.

    It is an entry point of `tussock.speakers`, made with no arguments, which opens no device.
    Nothing comes back from the device, so a game plays the same with any backend.
    """

    def load(self, path: Path, *, stream: bool = False) -> Sound:
        """Decodes a file, or opens it to stream. Any thread may call it, and no device opens.

        A broken file raises a TussockError that names it, and so does a missing one, or OSError.
        """

    def submit(self, commands: Sequence[SoundCommand]) -> None:
        """Carries out one tick's commands, in order, all from the same sample and with no click.

        Their values have been checked. One for a voice that has ended is ignored. It neither
        blocks nor raises, whatever becomes of the device.
        """

    def close(self) -> None:
        """Ends every voice and closes the device. Calling it twice is harmless."""
