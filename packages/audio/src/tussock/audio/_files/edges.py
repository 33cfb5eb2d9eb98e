"""Softens a sound that begins or ends mid-wave, where the step to silence would click."""

import numpy as np

from tussock.audio._files.frames import Frames

EDGE_SECONDS = 0.003
"""The length of the ramp on such an edge, and of the stretch by which it is judged."""
_INAUDIBLE = 1e-3


def edge_frames(rate: int) -> int:
    return round(EDGE_SECONDS * rate)


def begins_abruptly(frames: Frames, rate: int) -> bool:
    """Whether the step from silence stands out from the sound's own steps.

    It does not in a sound that rises from zero, nor in noise, an impulse or a bright square wave.
    """
    edge = frames[: edge_frames(rate)]
    if len(edge) < edge_frames(rate):
        return False
    own = np.abs(np.diff(edge, axis=0)).max(axis=0)
    return bool((np.abs(edge[0]) > 2 * own + _INAUDIBLE).any())


def with_soft_end(frames: Frames, rate: int) -> Frames:
    """Returns a copy that ramps to silence, or the same frames if they need no ramp."""
    if not begins_abruptly(frames[::-1], rate):
        return frames
    count, frames = edge_frames(rate), frames.copy()
    frames[-count:] *= np.linspace(1, 0, count, dtype=np.float32)[:, None]
    return frames
