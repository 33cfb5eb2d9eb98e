"""Checks on the numbers that a game passes in, made before they can reach the rendering thread."""

import math

_MAX_VOLUME = 10.0
_MIN_PITCH, _MAX_PITCH = 1 / 16, 16.0
_MAX_SECONDS = 1e9
"""Over 30 years. A later time is as good as never, and its frame would overflow a float."""


def finite(name: str, value: float) -> float:
    """Returns a number as a float. Raises ValueError for an infinity or NaN."""
    if not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value}")
    return float(value)


def as_volume(value: float) -> float:
    """Returns a volume, limited to 0 to 10."""
    if 0.0 <= value <= _MAX_VOLUME:
        return float(value)
    return min(max(finite("volume", value), 0.0), _MAX_VOLUME)


def as_pan(value: float) -> float:
    """Returns a pan, limited to -1 to 1."""
    if -1.0 <= value <= 1.0:
        return float(value)
    return min(max(finite("pan", value), -1.0), 1.0)


def as_pitch(value: float) -> float:
    """Returns a pitch, limited to 1/16 to 16. Raises ValueError unless it is above 0."""
    if finite("pitch", value) <= 0:
        raise ValueError(f"pitch must be above 0, not {value}; 1 is as recorded, 2 an octave up")
    return min(max(float(value), _MIN_PITCH), _MAX_PITCH)


def as_frames(name: str, seconds: float, rate: int) -> int:
    """Converts a duration in seconds to frames. Raises ValueError if it is negative."""
    if finite(name, seconds) < 0:
        raise ValueError(f"{name} must be 0 seconds or more, not {seconds}")
    return frame_at(name, seconds, rate)


def frame_at(name: str, seconds: float, rate: int) -> int:
    """Converts a time on the mixer's clock, which may be in the past, to a frame."""
    return round(min(max(finite(name, seconds), -_MAX_SECONDS), _MAX_SECONDS) * rate)
