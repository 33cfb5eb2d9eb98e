"""The sound effects, by file name. All are mono, so that a game can place them."""

import numpy as np

from .instruments import Instrument, bell, blip, flute, harp, lead
from .mastering import effect
from .synth import (
    Wave,
    clock,
    decay,
    glide,
    hertz,
    key_of,
    layered,
    mellow,
    noise,
    saw,
    shaped,
    square,
    tone,
    vibrato,
)


def examples() -> dict[str, Wave]:
    return {
        "jump.wav": effect(_sweep(240, 720, 0.18)),
        "coin.wav": effect(_run(blip, "B5 E6", 0.07, last=0.22)),
        "blip.wav": effect(blip(880, 0.03), -4),
        "boom.wav": effect(_explosion(0.55)),
    }


def meadow() -> dict[str, Wave]:
    return {
        "hop.ogg": effect(_sweep(260, 600, 0.14), -6),
        "star.ogg": effect(_run(bell, "G5 B5 D6 G6", 0.06, last=0.5)),
        "pickup.ogg": effect(_run(harp, "D5 A5", 0.07), -2),
        "bleat.ogg": effect(_bleat(), -1),
        "home.ogg": effect(_run(flute, "D5 G5 B5 D6", 0.11, last=0.4)),
        "bell.ogg": effect(_run(bell, "D6 D6 D6", 0.16, last=1)),
        "crunch.ogg": effect(layered(*((0.13 * n, _crunch(n)) for n in range(3))), -4),
        "whoosh.ogg": effect(_whoosh(0.55, 300, 1400), -5),
        "fanfare.ogg": effect(_run(bell, "G4 B4 D5 G5 E5 G5 A5 B5 D6 G6", 0.13, last=1.4), 1),
        "focus.ogg": effect(_knock(740), -11),
        "press.ogg": effect(layered((0, _knock(587)), (0.06, _knock(880))), -6),
        "back.ogg": effect(layered((0, _knock(587)), (0.06, _knock(392))), -7),
    }


def arena() -> dict[str, Wave]:
    return {
        "shot.ogg": effect(_sweep(1900, 380, 0.09), -13),
        "pop.ogg": effect(_explosion(0.22), -7),
        "boom.ogg": effect(_explosion(1.1), 1),
        "dash.ogg": effect(_whoosh(0.28, 700, 4200), -3),
        "gem.ogg": effect(blip(hertz(key_of("E6")), 0.03), -11),
        "gun.ogg": effect(_run(blip, "A4 E5 A5 C6 E6", 0.055, last=0.2)),
        "hurt.ogg": effect(layered((0, _sweep(420, 70, 0.3)), (0, _crunch(0)))),
        "alarm.ogg": effect(_run(lead, "E4 Bb3", 0.1), -3),
        "wave.ogg": effect(_run(lead, "A3 E4 A4", 0.14, last=0.4), -1),
        "won.ogg": effect(_run(lead, "A4 C#5 E5 A5 E5 A5 C#6", 0.12, last=0.9), 1),
        "lost.ogg": effect(_run(lead, "E4 D4 C4 B3 A3", 0.24, last=0.9)),
        "focus.ogg": effect(blip(880, 0.01), -11),
        "press.ogg": effect(_run(blip, "A5 E6", 0.05), -6),
        "back.ogg": effect(_run(blip, "E5 A4", 0.05), -7),
    }


def delve() -> dict[str, Wave]:
    return {
        "hit.ogg": effect(layered((0, _crunch(1)), (0, _knock(220))), -5),
        "kill.ogg": effect(_explosion(0.25), -5),
        "hurt.ogg": effect(_sweep(330, 80, 0.2), -4),
        "warning.ogg": effect(_run(lead, "D3 Ab3", 0.09), -6),
        "pickup.ogg": effect(_run(harp, "A4 E5", 0.06), -4),
        "magic.ogg": effect(_run(bell, "D5 F5 A5 D6", 0.05, last=0.35), -3),
        "stairs.ogg": effect(layered(*((0.1 * n, _knock(330 - 45 * n)) for n in range(4))), -4),
        "won.ogg": effect(_run(flute, "D5 F5 A5 D6 C6 A5 D6", 0.14, last=0.8)),
        "lost.ogg": effect(_run(harp, "A4 F4 E4 C#4 D4", 0.26, last=0.8)),
    }


def ember() -> dict[str, Wave]:
    screech = layered((0, _sweep(1500, 500, 0.7)), (0, _sweep(1590, 470, 0.7)), (0, _crunch(2)))
    kindling = layered((0, _whoosh(0.5, 200, 900)), (0.12, _run(bell, "E5 B5 E6", 0.09, last=0.6)))
    splinters = layered((0, _crunch(3)), (0, _knock(190)), (0.05, _knock(260)), (0.1, _knock(150)))
    return {
        "step.ogg": effect(_crunch(4)[:1600] * np.linspace(1, 0, 1600), -19),
        "jump.ogg": effect(_sweep(220, 560, 0.13), -8),
        "land.ogg": effect(layered((0, _knock(120)), (0, 0.3 * _crunch(2))), -11),
        "swing.ogg": effect(_whoosh(0.16, 900, 3400), -4),
        "hit.ogg": effect(layered((0, _explosion(0.2)), (0, 0.5 * _knock(880))), -1),
        "hurt.ogg": effect(layered((0, _sweep(520, 90, 0.28)), (0, _crunch(0)))),
        "crate.ogg": effect(splinters, -2),
        "spark.ogg": effect(_run(bell, "B5 E6", 0.05, last=0.15), -6),
        "heart.ogg": effect(_run(harp, "E5 G5 B5 E6", 0.06), -3),
        "kindle.ogg": effect(kindling),
        "screech.ogg": effect(screech, -1),
        "boom.ogg": effect(_explosion(0.9), 1),
        "type.ogg": effect(blip(494, 0.005), -17),
        "focus.ogg": effect(_knock(659), -11),
        "press.ogg": effect(_run(harp, "E5 B5", 0.05), -6),
    }


def _run(instrument: Instrument, notes: str, step: float, last: float | None = None) -> Wave:
    """Notes one after another. The last may be held for longer."""
    pitches = [hertz(key_of(note)) for note in notes.split()]
    matches = [step] * (len(pitches) - 1) + [last or step]
    return layered(*((n * step, wave) for n, wave in enumerate(map(instrument, pitches, matches))))


def _sweep(start: float, end: float, seconds: float) -> Wave:
    t = clock(seconds)
    wave = tone(t, glide(t, start, end, seconds / 2), square, cutoff=2.5 * max(start, end))
    return shaped(wave * decay(t, seconds / 2), release=seconds / 3)


def _knock(pitch: float) -> Wave:
    t = clock(0.1)
    ring = tone(t, pitch) * decay(t, 0.022) + 0.4 * tone(t, 3.9 * pitch) * decay(t, 0.007)
    return shaped(ring, 0.0015)


def _crunch(seed: int) -> Wave:
    t = clock(0.11)
    grit = 1 + 0.6 * noise(t, 60, 220, seed + 5)
    return shaped(noise(t, 700, 3600, seed) * grit * decay(t, 0.035))


def _whoosh(seconds: float, low: float, high: float) -> Wave:
    t = clock(seconds)
    along = t / seconds
    air = noise(t, low, 2 * low) * (1 - along) + noise(t, high, 2 * high, seed=1) * along * 0.6
    return shaped(air, 0.25 * seconds, 0.7 * seconds)


def _explosion(seconds: float) -> Wave:
    t = clock(seconds)
    thump = tone(t, glide(t, 170, 45, seconds / 6), mellow) * decay(t, seconds / 5)
    rumble = noise(t, 90, 600, seed=3) * decay(t, seconds / 4)
    crack = noise(t, 700, 4000, seed=4) * decay(t, seconds / 11)
    return shaped(0.8 * thump + rumble + 0.6 * crack, 0.002, seconds / 3)


def _bleat() -> Wave:
    """A buzz through the formants of "eh", with a lamb's quaver."""

    def vowel(n: Wave) -> Wave:
        peaks = [1 / (1 + ((n * 460 - formant) / 260) ** 2) for formant in (850, 1900, 2900)]
        return np.asarray(saw(n) * (0.15 + np.sum(peaks, axis=0)))

    t = clock(0.55)
    pitch = glide(t, 500, 420, 0.4) * vibrato(t, 0.035, rate=13, onset=0.08)
    return shaped(tone(t, pitch, vowel) * vibrato(t, 0.5, rate=13, onset=0.12), 0.04, 0.2)
