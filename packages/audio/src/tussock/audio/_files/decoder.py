"""Reads a sound file as clean stereo frames."""

import os
from pathlib import Path

import numpy as np
import soundfile

from tussock.audio._files.containers import inspect
from tussock.audio._files.frames import MAX_RATE, MIN_RATE, Frames, to_stereo
from tussock.values import FileError

_FORMATS = {"WAV", "WAVEX", "FLAC", "OGG", "MP3"}
_UNKNOWN = "this is not a sound in WAV, Ogg Vorbis, Opus, FLAC or MP3 format"
_CUT_SHORT = "the file is cut short or damaged; copy or export it again"


class SoundError(FileError, ValueError):
    """A file that cannot be played."""


class _Sequential(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Stops soundfile from seeking after each read, which corrupts MP3. `seek` still works."""
        return False


class Decoder:
    """An open file, for one thread at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as file:
            if not file.read(1):
                raise SoundError(path, "the file is empty")
            container = inspect(file)
        if container.cut_short:
            raise SoundError(path, _CUT_SHORT)
        if container.chained:
            raise SoundError(path, "the file holds several Ogg streams; export it as one")
        try:
            # As bytes, a name need not be valid Unicode. Windows has only the other kind.
            self._file = _Sequential(str(path) if os.name == "nt" else bytes(path))
        except (soundfile.SoundFileError, TypeError) as error:  # TypeError: it is named *.raw.
            raise SoundError(path, f"{_UNKNOWN}, or it is damaged") from error
        self.rate: int = self._file.samplerate
        self.length: int = self._file.frames
        self._exact = self._file.format != "MP3" or container.counted
        self._position = 0
        try:
            self._check(container.least)
        except SoundError:
            self.close()
            raise

    def _check(self, least: int) -> None:
        if self._file.format not in _FORMATS:
            raise SoundError(self.path, _UNKNOWN)
        if not MIN_RATE <= self.rate <= MAX_RATE:
            limits = f"{MIN_RATE:,} to {MAX_RATE:,}"
            raise SoundError(self.path, f"its rate of {self.rate:,} Hz is outside {limits}")
        if self.length < least:
            problem = "this MP3 varies its bit rate but does not state its length; export it again"
            raise SoundError(self.path, problem)
        if not self.length:
            raise SoundError(self.path, "the file holds no sound")
        if self._file.format == "FLAC":  # Its header counts frames, not bytes.
            self.seek(self.length - 1)
            self.read(1)
            self.seek(0)

    def seek(self, frame: int) -> None:
        try:
            self._file.seek(0)  # From anywhere else, Vorbis can land on the wrong frame.
            if frame:
                self._file.seek(frame)
        except soundfile.SoundFileError as error:
            raise SoundError(self.path, _CUT_SHORT) from error
        self._position = frame

    def read(self, count: int) -> Frames:
        """The next frames: fewer than `count` only at the end, where `length` becomes exact."""
        count = min(count, self.length - self._position)
        try:
            frames = self._file.read(out=np.empty((count, self._file.channels), np.float32))
        except soundfile.SoundFileError as error:
            raise SoundError(self.path, _CUT_SHORT) from error
        self._position += len(frames)
        if len(frames) < count:
            if self._exact or not self._position:
                raise SoundError(self.path, _CUT_SHORT)
            self.length = self._position
        return to_stereo(frames, ogg_order=self._file.format == "OGG")

    def close(self) -> None:
        self._file.close()
