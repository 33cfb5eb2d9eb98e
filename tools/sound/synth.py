"""Oscillators, noise and envelopes. A wave is mono, and holds nothing above `TOP` hertz."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Wave = NDArray[np.floating[Any]]

RATE = 32_000
TOP = 14_000
_TABLE = 8192
_SEMITONES = dict(zip("CDEFGAB", (0, 2, 4, 5, 7, 9, 11), strict=True))


def pitch_class(name: str) -> int:
    """The semitones from C up to a note such as `F#` or `Bb`."""
    return _SEMITONES[name[0]] + name.count("#") - name.count("b")


def key_of(note: str) -> int:
    """The MIDI number of a note such as `F#4`."""
    return pitch_class(note[:-1]) + 12 * (int(note[-1]) + 1)


def hertz(key: int) -> float:
    return float(440 * 2 ** ((key - 69) / 12))


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def sine(n: Wave) -> Wave:
    return np.asarray(n == 1, np.float64)


def saw(n: Wave) -> Wave:
    return 1 / n


def square(n: Wave) -> Wave:
    return n % 2 / n


def mellow(n: Wave) -> Wave:
    return 1 / n**2


def tone(
    t: Wave, pitch: ArrayLike, timbre: Callable[[Wave], Wave] = sine, cutoff: float = TOP
) -> Wave:
    """Returns a tone whose pitch is given in hertz, steady or sample by sample.

    `timbre` gives each harmonic's strength. Harmonics that would pass `TOP` at the highest pitch
    are left out, so none can alias.
    """
    pitches = np.broadcast_to(np.asarray(pitch, np.float64), t.shape)
    highest = pitches.max()
    n = np.arange(1, int(TOP / highest) + 1, dtype=np.float64)
    strengths = timbre(n) / np.hypot(1, (n * highest / cutoff) ** 2)
    cycle = np.fft.irfft(np.r_[0, -0.5j * _TABLE * strengths], _TABLE)
    turns = np.cumsum(pitches) / RATE % 1
    return np.asarray(np.interp(turns * _TABLE, np.arange(_TABLE + 1), np.r_[cycle, cycle[0]]))


def glide(t: Wave, start: float, end: float, seconds: float) -> Wave:
    """A pitch that has gone about two thirds of its way after `seconds`."""
    return np.asarray(end * (start / end) ** np.exp(-t / seconds))


def vibrato(t: Wave, depth: float, rate: float = 5.2, onset: float = 0.35) -> Wave:
    return np.asarray(1 + depth * np.minimum(t / onset, 1) * np.sin(2 * np.pi * rate * t))


def noise(t: Wave, low: float, high: float, seed: int = 0) -> Wave:
    """Noise between two frequencies, about as strong as a sine."""
    size = 1 << len(t).bit_length()
    f = np.fft.rfftfreq(size, 1 / RATE)
    band = (f < TOP) * (f / low) ** 2 / np.hypot(1, (f / low) ** 2) / np.hypot(1, (f / high) ** 3)
    # RandomState's stream is frozen, so every version of NumPy makes the same sound.
    white = np.random.RandomState(seed).standard_normal(size)
    wave = np.fft.irfft(np.fft.rfft(white) * band)[: len(t)]
    return np.asarray(0.5 * wave / wave.std())


def decay(t: Wave, seconds: float) -> Wave:
    return np.asarray(np.exp(-t / seconds))


def shaped(wave: Wave, attack: float = 0.003, release: float = 0.03) -> Wave:
    """Returns the wave faded in and out along a curve, so that neither end can click."""
    t = np.arange(len(wave)) / RATE
    rise, fall = np.minimum(t / attack, 1), np.minimum(t[::-1] / release, 1)
    return np.asarray(wave * (np.sin(np.pi / 2 * rise) * np.sin(np.pi / 2 * fall)) ** 2)


def layered(*parts: tuple[float, Wave]) -> Wave:
    """Adds up waves, each from its own time in seconds."""
    starts = [(round(at * RATE), wave) for at, wave in parts]
    whole = np.zeros(max(start + len(wave) for start, wave in starts))
    for start, wave in starts:
        whole[start : start + len(wave)] += wave
    return whole
