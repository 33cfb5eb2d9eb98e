"""Ember's music. One tune in E minor goes through it, and ends in the major."""

from .instruments import (
    bass,
    bell,
    blip,
    flute,
    harp,
    hat,
    kick,
    lead,
    pad,
    shaker,
    snare,
    synth_bass,
)
from .score import Score
from .synth import Wave

_CALL = "B4:3 E5 G5:2 F#5 E5 | G5:3 E5 C5:4 | D5:3 G5 B5:2 A5 G5 | F#5:6 -:2"
_REPLY = "B4:3 E5 G5:2 A5 B5 | C6:3 B5 A5:2 G5:2 | A5:2 E5:2 G5 F#5 E5:2 | D#5:4 F#5:3 -"
_CHORDS = "Em C G D Em C Am B"


def title() -> Wave:
    score = Score(_CHORDS, steps=8, step_seconds=0.36)
    score.melody(bell, f"{_CALL} | {_REPLY}", 0.4, pan=0.15)
    score.accompany(harp, "0 2 3 4 5 4 3 2", "C3", 0.18, pan=-0.45)
    score.accompany(pad, "123:8", "C3", 0.09, pan=0.4)
    score.accompany(bass, "0:8", "A1", 0.3, room=0.1)
    return score.mix(room_seconds=3.2, wetness=1)


def hills() -> Wave:
    """The tune at a run, with a second part that climbs."""
    climb = """E5:2 G5:2 C6:3 B5 | A5:2 F#5:2 D5:4 | D5 E5 F#5:2 B5:3 A5 | G5:3 F#5 E5:4 |
        A4 C5 E5 A5:3 G5:2 | F#5:2 A5:2 D6:3 C6 | B5:3 A5 G5:2 E5:2 | F#5:6 -:2"""
    score = Score(f"{_CHORDS} C D Bm Em Am D C B", steps=8, step_seconds=0.22)
    score.melody(flute, f"{_CALL} | {_REPLY} | {climb}", 0.42, pan=0.1)
    score.melody(bell, climb, 0.1, pan=0.6, bar=8)
    score.accompany(harp, "0 2 3 2 4 2 3 2", "C3", 0.2, pan=-0.5)
    score.accompany(pad, "123:8", "C3", 0.07, pan=0.4)
    score.accompany(bass, "0:3 0:3 2:2", "A1", 0.38, room=0.1)
    score.drum(kick(), "X:3 x:3 x:2", 0.34)
    score.drum(snare(), "-:2 x:4 X:2", 0.13, bars=range(8, 16))
    score.drum(shaker(), "x X " * 4, 0.06, pan=0.5)
    return score.mix(room_seconds=1.7, wetness=0.65)


def cave() -> Wave:
    """Scraps of the tune over a slow pulse, with drops of water."""
    scraps = """B4:3 E5 G5:4 | F#5:2 E5:6 | G5:3 E5 C5:4 | -:8 |
        A4:3 C5 E5:4 | F5:3 E5 C5:4 | B4:2 D#5:2 F#5:4 | -:8"""
    score = Score("Em Em C C Am F B B", steps=8, step_seconds=0.38)
    score.melody(bell, scraps, 0.36, pan=0.2)
    score.accompany(harp, "0:2 2 3:2 2 4:2", "C3", 0.16, pan=-0.5)
    score.accompany(pad, "024:8", "A2", 0.11, pan=0.3)
    score.accompany(bass, "0:3 0:5", "A1", 0.34, room=0.1)
    score.accompany(bell, "-:5 3:.5 2:.5 -:2 | -:2 4 -:5", "C6", 0.045, pan=0.8, room=3)
    return score.mix(room_seconds=4.5, wetness=1.3)


def moth() -> Wave:
    riff = """E5:3 E5:3 G5:2 F#5:2 E5:2 B4:4 | F5:3 F5:3 A5:2 G5:2 F5:2 C5:4 |
        E5:3 G5:3 B5:2 A5:2 G5:2 E5:4 | F#5:6 D#5:6 B4:4"""
    tune = """B4:6 E5:2 G5:4 F#5:2 E5:2 | G5:6 E5:2 C5:8 |
        A5:4 E5:4 G5:2 F#5:2 E5:4 | D#5:4 F#5:4 B5:8"""
    score = Score("Em F Em B " * 2 + "Em C Am B", steps=16, step_seconds=0.095)
    score.melody(lead, f"{riff} | {tune}", 0.28, bar=4)
    score.melody(bell, tune, 0.14, pan=0.6, bar=8)
    score.accompany(blip, "3 2 0 2 " * 4, "C4", 0.12, pan=-0.5)
    score.accompany(pad, "123:16", "C3", 0.11, pan=0.5)
    score.accompany(synth_bass, "0:2 0 0:2 0 3:2 0:2 0 0:2 0 2:2", "A1", 0.44, room=0)
    score.drum(kick(), "X:3 X:3 X:2 X:3 X:3 x:2", 0.58)
    score.drum(snare(), "-:4 X:8 X:4 | " * 3 + "-:4 X:4 x x X x X x X X", 0.36)
    score.drum(hat(), "X x " * 8, 0.1, pan=0.35)
    return score.mix(room_seconds=1.5, wetness=0.55)


def dawn() -> Wave:
    tune = """B4:3 E5 G#5:2 F#5 E5 | A5:3 E5 C#5:4 | C#5:3 E5 G#5:2 F#5 E5 | F#5:6 -:2 |
        B4:3 E5 G#5:2 A5 B5 | C#6:3 B5 A5:2 E5:2 | F#5:2 B5:2 A5 G#5 F#5:2 | E5:7 -"""
    score = Score("E A C#m B E A B E", steps=8, step_seconds=0.3)
    score.melody(flute, tune, 0.4, pan=0.1)
    score.melody(bell, tune, 0.14, pan=0.55)
    score.accompany(harp, "0 2 3 4 5 4 3 2", "C3", 0.2, pan=-0.45)
    score.accompany(pad, "123:8", "C3", 0.1, pan=0.4)
    score.accompany(bass, "0:4 2:4", "A1", 0.34, room=0.1)
    return score.mix(room_seconds=2.6, wetness=0.85)


def songs() -> dict[str, Wave]:
    return {f"{song.__name__}.ogg": song() for song in (title, hills, cave, moth, dawn)}
