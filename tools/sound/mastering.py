"""Mastering: adds reverb, removes DC, and normalises loudness."""

import numpy as np

from .synth import RATE, Wave, clock, decay, noise, shaped

PEAK = 0.8
"""The highest sample value, which leaves room for a codec's overshoot."""
SONG_LUFS, EFFECT_LUFS = -21.0, -19.0
_LOUDNESS_WINDOW = RATE // 10
"""The ear sums a short sound over about this many frames."""


def loudness(wave: Wave) -> float:
    """Returns a wave's loudness in LUFS, with a close fit to the K weighting of ITU-R BS.1770.

    A stereo wave is measured whole. A mono one is an effect, measured at its loudest.
    """
    if wave.ndim == 1:
        size = 1 << (len(wave) + _LOUDNESS_WINDOW).bit_length()
        energy = np.cumsum(np.fft.irfft(np.fft.rfft(wave, size) * _weighting(size)) ** 2)
        power = (
            2 * (energy[_LOUDNESS_WINDOW:] - energy[:-_LOUDNESS_WINDOW]).max() / _LOUDNESS_WINDOW
        )
    else:
        weighted = abs(np.fft.rfft(wave.T)) * _weighting(len(wave))
        power = 2 * (weighted**2).sum() / len(wave) ** 2
    return float(10 * np.log10(power) - 0.691)


def effect(wave: Wave, decibels: float = 0) -> Wave:
    """Masters a sound effect. `decibels` is below 0 for one that is heard often."""
    hump = np.hanning(len(wave))
    return _levelled(wave - hump * wave.sum() / hump.sum(), EFFECT_LUFS + decibels)


def song(dry: Wave, wet: Wave, room_seconds: float) -> Wave:
    """Masters a song, given a row for each channel. Its reverb wraps round to the loop's start."""
    size, t = dry.shape[1], clock(room_seconds)
    tails = [noise(t, 220, 3800, seed) * decay(t, room_seconds / 6.9) for seed in (10, 11)]
    room = np.array([shaped(tail, 0.03) for tail in tails])
    room /= np.sqrt((room**2).sum(axis=1, keepdims=True)) * 2.5
    spectrum = np.fft.rfft(dry) + np.fft.rfft(wet) * np.fft.rfft(room.astype(wet.dtype), size)
    f = np.fft.rfftfreq(size, 1 / RATE)
    return _levelled(np.fft.irfft(spectrum * f**2 / np.hypot(f**2, 28**2), size).T, SONG_LUFS)


def _weighting(size: int) -> Wave:
    f = np.fft.rfftfreq(size, 1 / RATE)
    shelf = np.sqrt((1 + 2.51 * (f / 1680) ** 4) / (1 + (f / 1680) ** 4))
    return np.asarray(shelf * f**2 / (f**2 + 38**2))


def _levelled(wave: Wave, lufs: float) -> Wave:
    return np.asarray(wave * min(10 ** ((lufs - loudness(wave)) / 20), PEAK / abs(wave).max()))
