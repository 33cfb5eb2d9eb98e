"""Finds a speaker backend on first use, so that a game with no sound imports no sound library."""

from __future__ import annotations

import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tussock.values import Sound, SoundCommand, SpeakerBackend, TussockError, UnknownNameError

from ._backends import Backends

_SILENT = "silent"

_log = logging.getLogger("tussock.game")


@dataclass(frozen=True, slots=True)
class _Undecoded:
    path: Path
    duration: float = 0.0


class _NoAudio:
    """Stands in where nothing can decode: it checks that files exist, and they take no time."""

    def load(self, path: Path, *, stream: bool = False) -> Sound:
        if not path.is_file():
            raise TussockError(f"There is no sound file at {path}.")
        return _Undecoded(path)

    def submit(self, commands: Sequence[SoundCommand]) -> None:
        pass

    def close(self) -> None:
        pass


class MutedSpeaker:
    """A SpeakerBackend that decodes sounds with another backend, and plays nothing."""

    def __init__(self, decoder: SpeakerBackend) -> None:
        self._decoder = decoder

    def load(self, path: Path, *, stream: bool = False) -> Sound:
        """Loads a sound with the other backend."""
        return self._decoder.load(path, stream=stream)

    def submit(self, commands: Sequence[SoundCommand]) -> None:
        """Drops the commands, so that the other backend never opens a device."""

    def close(self) -> None:
        """Closes the other backend."""
        self._decoder.close()


class LazySpeaker:
    """The SpeakerBackend of this name. `silent` decodes as the default does, and plays nothing."""

    def __init__(self, name: str | None = None, installed: Backends | None = None) -> None:
        self.name, self._installed = name, installed or Backends()
        self._backend: SpeakerBackend | None = None
        self._lock = threading.Lock()

    def choose(self, name: str | None) -> None:
        """Takes another name, if given, before anything is played. An unknown one fails now."""
        name = name or self.name
        if name not in (None, _SILENT) and name not in (known := self._installed.names("speaker")):
            raise UnknownNameError("speaker", name, [*known, _SILENT])
        if self._backend is not None and self._decoder(name) != self._decoder(self.name):
            raise TussockError(
                f"The {self._decoder(self.name) or _SILENT} speaker has loaded sounds already. "
                f"Give speaker={name!r} to the constructor instead."
            )
        self.name = name

    def load(self, path: Path, *, stream: bool = False) -> Sound:
        return self._found().load(path, stream=stream)

    def submit(self, commands: Sequence[SoundCommand]) -> None:
        if self.name != _SILENT:
            self._found().submit(commands)

    def close(self) -> None:
        if self._backend is not None:
            self._backend.close()

    def _found(self) -> SpeakerBackend:
        with self._lock:
            if self._backend is None:
                if (name := self._decoder(self.name)) is None:
                    _log.warning("There will be no sound: tussock-audio is not installed.")
                    self._backend = _NoAudio()
                else:
                    self._backend = self._installed.load("speaker", name)()
            return self._backend

    def _decoder(self, name: str | None) -> str | None:
        return next(self._installed.defaults("speaker"), None) if name in (None, _SILENT) else name
