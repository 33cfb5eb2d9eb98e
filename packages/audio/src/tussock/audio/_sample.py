"""A short sound, held in memory."""

import math
import os
from contextlib import closing
from pathlib import Path
from typing import Self

import numpy as np
import soxr
from numpy.typing import ArrayLike

from tussock.audio._files.decoder import Decoder, SoundError
from tussock.audio._files.edges import begins_abruptly, with_soft_end
from tussock.audio._files.frames import MAX_RATE, MIN_RATE, Frames, as_view, to_stereo
from tussock.audio._files.loop_points import read_loop_points
from tussock.audio._mixing.source import SampleSource

_MAX_SECONDS = 600
_MAX_FRAMES = _MAX_SECONDS * 48_000
"""230 MB, decoded."""
_READ_FRAMES = 1 << 16
MAX_CACHED_SOURCES = 4
_FILTER_REACH = 512
"""More frames than the resampler looks to either side, at the lower of its two rates."""


class Sample:
    """A short sound, decoded into memory, that any number of voices can play at once."""

    def __init__(self, frames: ArrayLike, rate: int = 48_000, *, name: str = "sample") -> None:
        """Copies floats from -1 to 1, of shape (count,) or (count, channels)."""
        given = np.asarray(frames)
        if given.dtype.kind != "f":
            raise TypeError(f"{name}: frames must be floats from -1 to 1, not {given.dtype}")
        if given.ndim not in (1, 2) or not given.size or given[0].size > 255:
            raise ValueError(
                f"{name}: frames must have the shape (count,) or (count, channels), and not be "
                f"empty; these have {given.shape}"
            )
        if not MIN_RATE <= rate <= MAX_RATE:
            raise ValueError(f"{name}: the rate must be {MIN_RATE:,} to {MAX_RATE:,}, not {rate}")
        with np.errstate(over="ignore"):
            self._frames = to_stereo(given.reshape(len(given), -1).astype(np.float32, order="C"))
        self._frames.flags.writeable = False
        self._rate = rate
        self._sources: dict[tuple[int, tuple[int, int] | None], SampleSource] = {}
        self._begins_abruptly = False
        self.name = name
        """A name for messages, which for a loaded sample is its file's path."""
        self.path: Path | None = None
        """The file that it was loaded from, if any."""
        self.loop_points: tuple[float, float] | None = None
        """The start and end, in seconds, of the loop that its file stores, if any."""

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Decodes a whole file. Raises `SoundError`, or `OSError` if it cannot be opened."""
        with closing(Decoder(Path(path))) as decoder:
            max_length = min(_MAX_FRAMES, _MAX_SECONDS * decoder.rate)
            if decoder.length > max_length:
                raise SoundError(
                    decoder.path,
                    f"it lasts {decoder.length / decoder.rate:,.0f} s, and a Sample at its rate "
                    f"holds at most {max_length / decoder.rate:.0f} s; stream it as a Song",
                )
            frames = np.concatenate(
                [decoder.read(_READ_FRAMES) for _ in range(0, decoder.length, _READ_FRAMES)]
            )
        sample = cls(frames, decoder.rate, name=os.fspath(path))
        sample.path = decoder.path.absolute()
        sample.loop_points = read_loop_points(decoder)
        sample._begins_abruptly = begins_abruptly(sample._frames, sample._rate)
        return sample

    @property
    def frames(self) -> Frames:
        """The sound as read-only float32 of shape (count, 2), at its own rate."""
        return self._frames

    @property
    def rate(self) -> int:
        """Its sample rate, in frames per second."""
        return self._rate

    @property
    def length(self) -> int:
        """Its length in frames."""
        return len(self._frames)

    @property
    def duration(self) -> float:
        """Its length in seconds."""
        return len(self._frames) / self._rate

    def __repr__(self) -> str:
        return f"<Sample {self.name!r}, {self.duration:.2f} s>"

    def _source(self, rate: int, loop: tuple[int, int] | None) -> SampleSource:
        """Returns the sound at a mixer's rate. It is converted on first use, and cached."""
        source = self._sources.get((rate, loop))
        if source is None:
            source = self._unlooped(rate) if loop is None else self._looped(rate, *loop)
            # Replaced whole, since one thread may prepare a sample while another plays it.
            self._sources = dict(
                [*self._sources.items(), ((rate, loop), source)][-MAX_CACHED_SOURCES:]
            )
        return source

    def _unlooped(self, rate: int) -> SampleSource:
        frames = with_soft_end(self._frames, self._rate) if self.path else self._frames
        same = rate == self._rate
        return SampleSource(as_view(frames if same else soxr.resample(frames, self._rate, rate)))

    def _looped(self, rate: int, start: int, end: int) -> SampleSource:
        """Resamples the loop unrolled, so that the filter never meets an edge at the seam.

        A short loop is first repeated to last half a second. Rounding that to whole frames at the
        new rate changes its speed by at max_length 2 parts in 100,000, at 48 kHz.
        """
        body = self._frames[start:end]
        period = len(body) * math.ceil(self._rate / 2 / len(body))
        if rate == self._rate:
            if period == len(body):
                return SampleSource(as_view(self._frames[:end]), start)
            unrolled = np.concatenate([self._frames[:start], np.resize(body, (period, 2))])
            return SampleSource(as_view(unrolled), start)
        reach = math.ceil(_FILTER_REACH * max(1, self._rate / rate))
        unrolled = np.concatenate([self._frames[:start], np.resize(body, (period + 3 * reach, 2))])
        new_period = round(period * rate / self._rate)
        seam = math.ceil((start + reach) * new_period / period)
        resampled = soxr.resample(unrolled, period, new_period)
        return SampleSource(as_view(resampled[: seam + new_period]), seam)
