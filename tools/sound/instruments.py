"""Each instrument makes one note from its pitch in hertz and how long it is held."""

from collections.abc import Callable

import numpy as np

from .synth import Wave, clock, decay, glide, mellow, noise, saw, shaped, square, tone, vibrato

Instrument = Callable[[float, float], Wave]


def flute(pitch: float, seconds: float) -> Wave:
    t = clock(seconds + 0.06)
    body = tone(t, pitch * vibrato(t, 0.005), lambda n: 1 / n**2.4, cutoff=4000)
    breath = noise(t, 2 * pitch, 4 * pitch) * (0.012 + 0.05 * decay(t, 0.05))
    return shaped((body + breath) * (0.75 + 0.25 * decay(t, 0.4)), 0.035, 0.11)


def harp(pitch: float, seconds: float) -> Wave:
    t = clock(seconds + 0.7)
    body = tone(t, pitch, mellow, cutoff=2 * pitch) * decay(t, 0.38)
    return shaped(body + 0.45 * tone(t, pitch, saw, cutoff=2600) * decay(t, 0.08), 0.004, 0.3)


def bell(pitch: float, seconds: float) -> Wave:
    t = clock(seconds + 0.5)
    ring = 0.15 + 0.3 * seconds
    partials = ((1, 1, 1), (2.003, 0.3, 0.6), (4.01, 0.14, 0.25), (5.43, 0.06, 0.1))
    waves = [
        strength * tone(t, pitch * ratio) * decay(t, ring * life)
        for ratio, strength, life in partials
    ]
    return shaped(np.sum(waves, axis=0), 0.002, 0.4)


def pad(pitch: float, seconds: float) -> Wave:
    t = clock(seconds + 0.5)
    strings = tone(t, pitch * 1.003, saw, 900) + 0.6 * tone(t, pitch * 0.996, saw, 900)
    return shaped(strings / 2, 0.45, 0.7)


def bass(pitch: float, seconds: float) -> Wave:
    t = clock(seconds + 0.05)
    return shaped(tone(t, pitch, saw, 320) * (0.35 + 0.65 * decay(t, 0.35)), 0.01, 0.12)


def synth_bass(pitch: float, seconds: float) -> Wave:
    t = clock(0.9 * seconds)
    bite = tone(t, pitch, saw, 1800) * decay(t, 0.06)
    return shaped(0.7 * tone(t, pitch, saw, 260) + 0.6 * bite, 0.004, 0.03)


def lead(pitch: float, seconds: float) -> Wave:
    t = clock(seconds + 0.02)
    wavering = pitch * vibrato(t, 0.007, rate=6)
    body = tone(t, wavering, square, 3600) + 0.5 * tone(t, wavering * 1.005, saw, 3600)
    return shaped(body * (0.5 + 0.25 * decay(t, 0.12)), 0.006, 0.06)


def blip(pitch: float, seconds: float) -> Wave:
    t = clock(seconds + 0.08)
    return shaped(tone(t, pitch, square, 3200) * decay(t, 0.03 + 0.45 * seconds), 0.003, 0.06)


def kick() -> Wave:
    t = clock(0.24)
    return shaped(tone(t, glide(t, 190, 48, 0.025)) * decay(t, 0.09), 0.002, 0.08)


def snare() -> Wave:
    t = clock(0.2)
    skin = tone(t, glide(t, 260, 175, 0.02)) * decay(t, 0.035)
    return shaped(0.6 * skin + 0.7 * noise(t, 1100, 7000) * decay(t, 0.05), 0.001, 0.06)


def hat() -> Wave:
    t = clock(0.08)
    return shaped(noise(t, 7000, 12_000, seed=1) * decay(t, 0.018), 0.001)


def shaker() -> Wave:
    t = clock(0.11)
    return shaped(noise(t, 4500, 9000, seed=2) * decay(t, 0.03), 0.018)
