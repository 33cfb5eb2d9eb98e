"""The music. Every piece is a loop."""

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


def meadow() -> Wave:
    """A lilt in G major and six-eight: a question, its answer, a climb, and the answer again."""
    opening = "B4:2 D5 G5:2 D5 | E5:2 G5 E5 D5 C5 | D5:2 B4 G4 A4 B4 | A4:5 -"
    question = f"{opening} | B4:2 E5 G5:2 F#5 | E5:2 C5 G5:2 E5 | C5 D5 E5 A4:2 C5 | D5:5 -"
    answer = f"{opening} | E5 F#5 G5 A5:2 G5 | E5:2 C5 A4:2 C5 | D5:2 A4 F#4:2 A4 | G4:5 -"
    climb = """G5:3 B5:2 G5 | F#5:3 D5:3 | E5:2 G5 C6:2 B5 | B5:2 A5 G5:3 |
        A5:2 E5 C5:2 E5 | G5:2 E5 B4:3 | C5 E5 G5 A5:2 G5 | F#5:3 A5:2 -"""
    descant = "G5:3 B5:3 | C6:6 | B5:3 D6:3 | D6:3 A5:3 | C6:3 E6:3 | C6:6 | A5:3 D6:3 | B5:6"
    chords = "G C G D Em C Am D  G C G D C Am D G  Em Bm C G Am Em C D  G C G D C Am D G"
    score = Score(chords, steps=6, step_seconds=0.3)
    score.melody(flute, f"{question} | {answer} | {climb} | {answer}", 0.42, pan=0.1)
    score.melody(bell, descant, 0.16, pan=0.55, bar=24)
    score.accompany(harp, "0 2 3 4 3 2 | 0 2 4 3 2 1", "E3", 0.22, pan=-0.45)
    score.accompany(pad, "123:6", "E3", 0.075, pan=0.4, bars=range(8, 32))
    score.accompany(bass, "0:3 2:2 - | 0:3 0:2 -", "C2", 0.33, room=0.1)
    score.drum(shaker(), "X - x X - x", 0.06, pan=0.5, bars=range(8, 31))
    return score.mix(room_seconds=1.8, wetness=0.7)


def cave() -> Wave:
    """Slow bells in D minor. A low flute answers them."""
    bells = """A4:2 D5:2 F5:3 E5 | D5:6 F5:2 | G5:3 F5 D5:2 Bb4:2 | C#5:2 E5:2 A4:4 |
        A4:2 D5:2 F5:3 G5 | A5:4 C6:2 A5:2 | G5:3 E5 C5:2 E5:2 | D5:8"""
    reply = """F4:3 Bb4 D5:4 | C5:3 A4 F4:4 | G4:2 Bb4:2 D5:3 C5 | A4:7 - |
        Bb4:3 D5 F5:4 | D5:3 Bb4 G4:4 | A4:2 C#5:2 E5:3 D5 | C#5:6 -:2"""
    score = Score("Dm Bb Gm A Dm F C Dm  Bb F Gm Dm Bb Gm A A", steps=8, step_seconds=0.4)
    score.melody(bell, bells, 0.45, pan=0.15)
    score.melody(flute, reply, 0.26, pan=-0.15, bar=8)
    score.accompany(harp, "0 2 3:2 - 2 4:2", "D3", 0.17, pan=-0.5)
    score.accompany(pad, "024:8", "A2", 0.1, pan=0.3)
    score.accompany(bass, "0:8", "A1", 0.33, room=0.1)
    score.accompany(bell, "-:5 2:.5 3:.5 -:2 | -:3 3 -:4", "D6", 0.05, pan=0.8, room=3)
    return score.mix(room_seconds=4.5, wetness=1.2)


def battle() -> Wave:
    """A minor at 150 beats a minute: a riff, a verse, and a chorus with bells."""
    call = "A4:3 C5:3 E5:2 A5:4 G5:2 E5:2 | F5:6 E5:2 C5:4 A4:4"
    verse = f"""{call} | G4:3 C5:3 E5:2 G5:4 E5:2 C5:2 | D5:10 B4:2 C5:2 D5:2 |
        {call} | D5:3 F5:3 A5:2 F5:4 E5:2 D5:2 | E5:6 G#5:6 B5:4"""
    chorus = """C6:6 A5:6 F5:4 | B5:6 G5:6 D5:4 | E5:3 A5:3 B5:2 C6:4 B5:2 A5:2 | G5:6 E5:8 -:2 |
        F5:3 A5:3 C6:2 A5:4 F5:4 | G5:3 B5:3 D6:2 B5:4 G5:4 |
        A5:4 F5:4 D5:4 F5:4 | E5:14 -:2"""
    chords = "Am Am F G Am Am F E  Am F C G Am F Dm E  F G Am Em F G Dm E"
    score = Score(chords, steps=16, step_seconds=0.1)
    score.melody(lead, f"{verse} | {chorus}", 0.3, bar=8)
    score.melody(bell, chorus, 0.13, pan=0.6, bar=16)
    score.accompany(blip, "0 2 3 2 4 2 3 2 0 2 3 2 5 4 3 2", "E3", 0.17, pan=-0.5)
    score.accompany(pad, "123:16", "E3", 0.11, pan=0.5)
    score.accompany(synth_bass, "0:2 0 0 3:2 0:2 0:2 0 0 3:2 2:2", "G1", 0.42, room=0)
    score.drum(kick(), "X:4 X:4 X:4 X:4", 0.62)
    backbeat = "-:4 X:8 X:4"
    score.drum(snare(), f"{backbeat} | " * 3 + "-:4 X:4 x:2 x x X x X X", 0.4, bars=range(4, 24))
    score.drum(hat(), "x:2 X x " * 4, 0.13, pan=0.35)
    return score.mix(room_seconds=1.4, wetness=0.55)


def hangar() -> Wave:
    """The battle's verse at half speed, for the title."""
    call = "A4:3 C5:3 E5:2 A5:4 G5:2 E5:2 | F5:6 E5:2 C5:4 A4:4"
    tune = f"{call} | D5:3 F5:3 A5:2 F5:4 E5:2 D5:2 | E5:6 G#4:6 B4:4"
    score = Score("Am F C G Am F Dm E", steps=16, step_seconds=0.2)
    score.melody(bell, "E5:12 A4:4 | C5:16 | G5:12 E5:4 | D5:16 |" + tune, 0.34, pan=0.2)
    score.accompany(blip, "0 2 3 2 4 2 3 2 " * 2, "E3", 0.11, pan=-0.5)
    score.accompany(pad, "123:16", "E3", 0.12, pan=0.4)
    score.accompany(bass, "0:6 0:6 2:4", "G1", 0.38, room=0)
    score.drum(hat(), "-:2 x:2 " * 4, 0.07, pan=0.4)
    return score.mix(room_seconds=2.8, wetness=0.9)


def day() -> Wave:
    tune = """E5 G5 C6:2 G5 E5 C5:2 | F5 A5 C6:2 A5:3 - | G5 E5 C5 E5 G5:2 E5:2 | D5:6 -:2 |
        E5 A5 C6:2 B5 A5 E5:2 | F5 A5 C6 A5 F5:3 - | G5:2 D5 G5 B5:2 D6:2 | C6:5 -:3"""
    score = Score("C F C G Am F G C", steps=8, step_seconds=0.25)
    score.melody(flute, tune, 0.4, pan=0.15)
    score.accompany(harp, "- 123 - 123 - 123 - 123", "E3", 0.11, pan=-0.4)
    score.accompany(bass, "0:2 2:2 3:2 2:2", "C2", 0.36, room=0.1)
    score.drum(shaker(), "x X " * 4, 0.07, pan=0.5)
    return score.mix(room_seconds=1.3, wetness=0.6)


def night() -> Wave:
    tune = """E5:4 C5:2 | A4:3 C5 F5:2 | E5:4 G5:2 | D5:6 |
        F5:3 E5 D5:2 | C5:3 B4 A4:2 | G#4:2 B4:2 E5:2 | A4:6"""
    score = Score("Am F C G Dm Am E Am", steps=6, step_seconds=0.375)
    score.melody(bell, tune, 0.45, pan=0.2)
    score.accompany(harp, "0 2 3 4 3 2", "D3", 0.16, pan=-0.4)
    score.accompany(pad, "123:6", "D3", 0.07, pan=0.4)
    score.accompany(bass, "0:6", "C2", 0.3, room=0.1)
    return score.mix(room_seconds=3, wetness=1)
