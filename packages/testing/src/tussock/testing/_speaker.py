"""The Harness decodes sound as the game would, and records it instead of playing it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path

from tussock.game.backend import MutedSpeaker
from tussock.values import Sound, Speaker, Voice


@dataclass(frozen=True, slots=True)
class Played:
    """A sound that the game played, with the settings that it started with.

    For a sound `at` a place, `volume` and `pan` are as heard then.
    """

    path: str | None
    """The sound's asset path, or None for a sound that came from no file."""
    tick: int
    """How many ticks had finished when the game asked for it."""
    voice: Voice
    volume: float
    pan: float
    pitch: float
    loop: bool
    loop_start: float
    loop_end: float | None
    bus: str
    fade_in: float
    delay: float


class SoundLog:
    """Mutes a speaker, and notes every voice that it has or will start."""

    def __init__(self, speaker: Speaker, root: Path, is_silent: Callable[[], bool]) -> None:
        self.sounds: list[Played] = []
        self.songs: list[Played] = []
        self._speaker, self._root = speaker, root.resolve()
        self._is_silent = is_silent
        self._names: dict[Path, str] = {}
        speaker.backend = MutedSpeaker(speaker.backend)
        for voice in speaker.bus("master").voices:
            self._note(voice)
        speaker.started.connect(self._note)

    def name_of(self, sound: Sound) -> str | None:
        if sound.path is None:
            return None
        if sound.path not in self._names:
            path = sound.path.resolve()
            path = path.relative_to(self._root) if path.is_relative_to(self._root) else path
            self._names[sound.path] = path.as_posix()
        return self._names[sound.path]

    def _note(self, voice: Voice) -> None:
        if self._is_silent():
            return
        settings = {each.name: getattr(voice.start, each.name) for each in fields(Played)[3:]}
        played = Played(self.name_of(voice.sound), self._speaker.ticks, voice, **settings)
        (self.songs if voice.bus == "music" else self.sounds).append(played)
