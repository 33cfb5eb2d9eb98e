"""What a Speaker asks of the package that decodes sound and owns the device."""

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
        """In seconds, at pitch 1. It is 0 only where nothing is installed to decode it."""

    @property
    def path(self) -> Path | None:
        """The file that it came from, if any."""


class SoundSource(Protocol):
    """Turns asset paths into sounds, the same object each time. A game's `assets` is one."""

    def sound(self, path: str | PathLike[str], /) -> Sound: ...

    def song(self, path: str | PathLike[str], /) -> Sound: ...


@dataclass(frozen=True, slots=True)
class StartVoice:
    """Times are in seconds: `delay` from the batch's start, loop points within the sound."""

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
    """Sets what is not None. The volume takes `fade` seconds to get there, in a straight line."""

    voice: int
    volume: float | None = None
    pan: float | None = None
    pitch: float | None = None
    fade: float = 0.0


@dataclass(frozen=True, slots=True)
class PauseVoice:
    """A paused voice keeps its place, what is left of its delay, and its fades."""

    voice: int
    paused: bool


@dataclass(frozen=True, slots=True)
class StopVoice:
    """Ends a voice, after fading it out for `fade` seconds."""

    voice: int
    fade: float = 0.0


@dataclass(frozen=True, slots=True)
class ChangeBus:
    """`master` scales every other bus. A bus exists, at volume 1, once any command names it."""

    bus: str
    volume: float
    fade: float = 0.0


SoundCommand: TypeAlias = StartVoice | ChangeVoice | PauseVoice | StopVoice | ChangeBus


class SpeakerBackend(Protocol):
    """An entry point of `tussock.speakers`, made with no arguments. That opens no device.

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
        """Ends every voice and lets go of the device. Twice is harmless."""
