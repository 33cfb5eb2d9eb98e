"""Reads a sound file as clean stereo frames."""

import os
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from tussock.audio._files.containers import inspect
from tussock.audio._files.frames import MAX_RATE, MIN_RATE, Frames, to_stereo
from tussock.audio._files.mp3 import confirmed_length
from tussock.audio._files.unsupported import SUPPORTED, cannot_play, unsupported_format
from tussock.data import FileError

_FORMATS = {"WAV", "WAVEX", "FLAC", "OGG", "MP3"}
_WAV_CODECS = {0, 1, 2, 3, 6, 7, 0x11, 0x31, 0x55, 0xFFFE}
"""None, PCM, ADPCM, float, A-law, mu-law, IMA ADPCM, GSM, MP3 and the extensible header."""
_TRUNCATED = "the file is cut short or damaged; copy or export it again"
_MAX_MISSING_FRAMES = 8192
"""How far a FLAC or MP3 header may overstate the length: a few packets."""
_UNKNOWN_LENGTH = 1 << 62
"""libsndfile reports more than this for a FLAC file that was written to a pipe."""
_SKIP_FRAMES = 1 << 14


class SoundError(FileError, ValueError):
    """Raised for a sound file that cannot be played."""


class _Sequential(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Stops soundfile from seeking after each read, which corrupts MP3. `seek` still works."""
        return False


class Decoder:
    """An open file, for one thread at a time.

    Its `length` is the frames that the file really holds, which a header can overstate. Giving the
    length from an earlier Decoder saves measuring it again.
    """

    def __init__(self, path: Path, length: int | None = None) -> None:
        self.path = path
        with path.open("rb") as file:
            if not file.read(1):
                raise SoundError(path, "the file is empty")
            if problem := unsupported_format(file):
                raise SoundError(path, problem)
            self._container = container = inspect(file)
        if container.truncated:
            raise SoundError(path, _TRUNCATED)
        if container.chained:
            raise SoundError(path, "the file holds several Ogg streams; export it as one")
        try:
            # As bytes, a name need not be valid Unicode. Windows has only the other kind.
            self._file = _Sequential(str(path) if os.name == "nt" else bytes(path))
        except (soundfile.SoundFileError, TypeError) as error:  # TypeError: it is named *.raw.
            problem = f"this is not a sound in {SUPPORTED} format, or it is damaged"
            if container.wav_codec not in _WAV_CODECS:
                problem = cannot_play(f"a WAV compressed with codec {container.wav_codec:#06x}")
            raise SoundError(path, problem) from error
        self.rate: int = self._file.samplerate
        self.length: int = self._file.frames
        self.is_opus: bool = self._file.subtype == "OPUS"
        self._position = 0
        # libsndfile lands on the wrong frame when it seeks into the last page of a Vorbis file.
        unsafe = container.last_page_frames if self._file.subtype == "VORBIS" else 0
        self._last_safe_seek = max(0, self.length - unsafe - 1)
        try:
            self._check()
            self.length = self._measure() if length is None else min(length, self.length)
        except SoundError:
            self.close()
            raise

    def seek(self, frame: int) -> None:
        self._jump(min(frame, self._last_safe_seek))
        self._skip_to(frame)

    def read(self, count: int) -> Frames:
        """Returns the next frames, which are fewer than `count` only at the end."""
        count = min(count, self.length - self._position)
        if len(frames := self._decode(count)) < count:
            raise SoundError(self.path, _TRUNCATED)
        return to_stereo(frames, ogg_order=self._file.format == "OGG")

    def close(self) -> None:
        self._file.close()

    def _check(self) -> None:
        if self._file.format not in _FORMATS:
            raise SoundError(self.path, cannot_play(self._file.format_info))
        if not MIN_RATE <= self.rate <= MAX_RATE:
            limits = f"{MIN_RATE:,} to {MAX_RATE:,}"
            raise SoundError(self.path, f"its rate of {self.rate:,} Hz is outside {limits}")
        if self.length < self._container.min_frames:
            problem = "this MP3 varies its bit rate but does not state its length; export it again"
            raise SoundError(self.path, problem)
        if not self.length:
            raise SoundError(self.path, "the file holds no sound")

    def _measure(self) -> int:
        """Decodes the end of the file to find its real length, and refuses a truncated one."""
        stated, kind = self.length, self._file.format
        if kind in ("WAV", "WAVEX") and self._file.subtype != "MPEG_LAYER_III":
            return stated  # libsndfile has limited it to the file's size.
        if kind == "MP3":
            with self.path.open("rb") as file:
                if length := confirmed_length(file, stated):
                    return length
        known = stated < _UNKNOWN_LENGTH
        start = max(0, min(stated - _MAX_MISSING_FRAMES - 1, self._last_safe_seek)) if known else 0
        self._jump(start)
        self._skip_to(stated)
        # Only the stated length shows that one of these was cut between two packets.
        if (kind == "FLAC" and known) or self._container.states_length:
            if stated - self._position > min(_MAX_MISSING_FRAMES, stated // 4):
                raise SoundError(self.path, _TRUNCATED)
        elif self._position == start > 0:
            self._jump(0)
            self._skip_to(stated)
        if not (length := self._position):
            raise SoundError(self.path, _TRUNCATED)
        self._jump(0)
        return length

    def _jump(self, frame: int) -> None:
        try:
            self._file.seek(0)  # From anywhere else, Vorbis can land on the wrong frame.
            if frame:
                self._file.seek(frame)
        except soundfile.SoundFileError as error:
            raise SoundError(self.path, _TRUNCATED) from error
        self._position = frame

    def _skip_to(self, frame: int) -> None:
        """Decodes up to a frame, or to the end if that comes first."""
        while self._position < frame:
            if not len(self._decode(min(frame - self._position, _SKIP_FRAMES))):
                break

    def _decode(self, count: int) -> NDArray[np.float32]:
        try:
            out = np.empty((count, self._file.channels), np.float32)
            frames: NDArray[np.float32] = self._file.read(out=out)
        except soundfile.SoundFileError as error:
            raise SoundError(self.path, _TRUNCATED) from error
        self._position += len(frames)
        return frames
