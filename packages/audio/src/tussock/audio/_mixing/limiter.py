"""Turns the mix down ahead of a peak, so that it never clips."""

import numpy as np
from numpy.typing import NDArray

from tussock.audio._files.frames import Frames

_ATTACK_SECONDS = 0.0013
MAX_LOOKAHEAD_FRAMES = 128
_RELEASE_SECONDS = 0.25
"""The gain recovers by a factor of e in this time: too slowly to distort a bass note."""
_MAX_ITEMS_WITH_GIL = 500
"""NumPy keeps the GIL through an operation on at most this many items."""


class Limiter:
    """A look-ahead peak limiter. A mix that stays within full scale passes through bit for bit."""

    def __init__(self, rate: int) -> None:
        self.ahead = min(MAX_LOOKAHEAD_FRAMES, round(_ATTACK_SECONDS * rate))
        """The number of frames that it must be given beyond those that it writes."""
        self._decay = np.exp(np.arange(1, _MAX_ITEMS_WITH_GIL + 1) / (-_RELEASE_SECONDS * rate))
        self._level = 0.0
        self._recent = np.ones(self.ahead)
        self._gain = 1.0
        self._idle = True

    def skip(self, count: int) -> None:
        """Lets the gain recover through frames of silence."""
        if not self._idle:
            zeros = np.zeros(count + self.ahead, np.float32)
            self.process(zeros, zeros, np.empty((count, 2), np.float32))

    def process(self, left: NDArray[np.float32], right: NDArray[np.float32], out: Frames) -> None:
        """Writes the limited channels to `out`. They are `ahead` frames longer than it."""
        step = _MAX_ITEMS_WITH_GIL - self.ahead
        for start in range(0, len(out), step):
            piece = out[start : start + step]
            count = len(piece)
            seen = slice(start, start + count + self.ahead)
            sides = left[seen], right[seen]
            peaks = np.maximum(np.abs(sides[0]), np.abs(sides[1]))
            if self._idle and peaks.max() <= 1:
                piece[:, 0], piece[:, 1] = sides[0][:count], sides[1][:count]
                continue
            gains = self._gains(peaks.astype(np.float64), count)
            piece[:, 0], piece[:, 1] = sides[0][:count] * gains, sides[1][:count] * gains

    def _gains(self, peaks: NDArray[np.float64], count: int) -> NDArray[np.float64]:
        ahead, decay = self.ahead, self._decay[: len(peaks)]
        # The level jumps to each peak that is too loud, and dies away from it.
        levels = np.maximum.accumulate(peaks * (peaks > 1) / decay)
        levels = np.maximum(levels, self._level) * decay
        self._level = float(levels[count - 1])
        # Each of these is low enough for all the frames up to `ahead` after it, so the mean of the
        # latest ones is both smooth and low enough for the present frame.
        wanted = 1 / np.maximum(levels[ahead:] / decay[ahead - 1], 1)
        wanted = np.concatenate([self._recent, wanted])
        sums = np.add.accumulate(wanted)
        gains = (sums[ahead:] - sums[:count] + wanted[:count]) / (ahead + 1)
        allowed = 1 / np.maximum(peaks[:count], 1)
        if (gains > allowed + 1e-9).any():
            # A sound that has just been played gave no warning. Turn down as gently as time allows.
            near = allowed[:ahead]
            steps = np.arange(1, len(near) + 1)
            attack = self._gain + ((near - self._gain) / steps).min() * steps
            gains[:ahead] = np.minimum(gains[:ahead], np.maximum(attack, near.min()))
        self._recent = wanted[count:]
        self._gain = float(gains[-1])
        self._idle = self._level <= decay[ahead - 1] and self._recent.min() == 1
        limited: NDArray[np.float64] = np.minimum(gains, allowed, out=gains)
        return limited
