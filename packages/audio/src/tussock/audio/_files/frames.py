"""The one form that all sound takes: finite float32 stereo."""

import numpy as np
from numpy.typing import NDArray

Frames = NDArray[np.float32]
"""Stereo sound, as a contiguous array of shape (count, 2)."""

MIN_RATE, MAX_RATE = 1_000, 768_000

MAX_AMPLITUDE = 16.0
"""Float files may pass full scale, but a wild value would hold the limiter down for seconds."""

_HALF_POWER = 0.5**0.5
# ITU-R BS.775: the centre and the surrounds join at -3 dB, and the subwoofer is left out.
_DOWNMIX = {
    "L": (1, 0),
    "R": (0, 1),
    "C": (_HALF_POWER, _HALF_POWER),
    "W": (0, 0),
    "l": (_HALF_POWER, 0),
    "r": (0, _HALF_POWER),
    "c": (0.5, 0.5),
}
_WAV_ORDER = {3: "LRC", 4: "LRlr", 5: "LRClr", 6: "LRCWlr", 7: "LRCWclr", 8: "LRCWlrlr"}
_OGG_ORDER = {3: "LCR", 4: "LRlr", 5: "LCRlr", 6: "LCRlrW", 7: "LCRlrcW", 8: "LCRlrlrW"}


def to_stereo(frames: NDArray[np.float32], *, ogg_order: bool = False) -> Frames:
    """Converts contiguous (count, channels) frames, which it may overwrite, to finite stereo."""
    if not np.abs(frames).max(initial=0) <= MAX_AMPLITUDE:
        np.nan_to_num(frames, copy=False, nan=0, posinf=0, neginf=0)
        np.clip(frames, -MAX_AMPLITUDE, MAX_AMPLITUDE, out=frames)
    channels = frames.shape[1]
    if channels == 2:
        return frames
    if channels == 1:
        return np.repeat(frames, 2, axis=1)
    if order := (_OGG_ORDER if ogg_order else _WAV_ORDER).get(channels):
        shares = np.array([_DOWNMIX[speaker] for speaker in order], np.float32)
    else:
        shares = np.full((channels, 2), 1 / channels, np.float32)
    return frames @ shares


def as_view(frames: Frames) -> memoryview:
    """Returns a view with one item a frame. Slicing and joining views never releases the GIL."""
    return np.ascontiguousarray(frames).view(np.uint64).reshape(-1).data
