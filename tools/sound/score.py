"""The sequencer. Parts are written as text, a bar at a time, with `|` between the bars.

A word is a note, and `:2` after it holds it for two steps. `-` is a rest. In a melody a note is
`F#4`. In an accompaniment it is the tones of the bar's chord to play, counted up from `0`, the
root: `3` is the root an octave higher, and `012` is the whole chord.
"""

from collections.abc import Iterator
from functools import cache
from itertools import cycle

import numpy as np

from . import mastering
from .instruments import Instrument
from .synth import RATE, Wave, hertz, key_of, pitch_class


class Score:
    """A looping piece.

    Whatever rings on past its end is mixed into its start, so it has no seam.
    """

    def __init__(self, chords: str, steps: int, step_seconds: float) -> None:
        """`chords` has one for each bar, such as `Bb` or `F#m`. A bar has `steps` steps."""
        self._chords, self._steps, self._step_seconds = chords.split(), steps, step_seconds
        frames = round(len(self._chords) * steps * step_seconds * RATE)
        self._dry, self._wet = np.zeros((2, 2, frames), np.float32)

    def melody(
        self, instrument: Instrument, text: str, gain: float, pan: float = 0, bar: int = 0
    ) -> None:
        """Plays the text once, from a bar."""
        play = cache(instrument)
        for number, words in enumerate(text.split("|"), bar):
            for step, note, seconds in self._read(words):
                self._add(play(hertz(key_of(note)), seconds), number, step, gain, pan, room=1)

    def accompany(
        self,
        instrument: Instrument,
        text: str,
        lowest: str,
        gain: float,
        pan: float = 0,
        room: float = 1,
        bars: range | None = None,
    ) -> None:
        """Repeats the text over the chords. Each root is in the octave from `lowest` up."""
        play, floor = cache(instrument), key_of(lowest)
        for number, words in self._repeat(text, bars):
            chord = self._chords[number]
            root = floor + (pitch_class(chord.removesuffix("m")) - floor) % 12
            triad = (0, 3 if chord.endswith("m") else 4, 7)
            for step, tones, seconds in self._read(words):
                keys = [root + triad[n % 3] + 12 * (n // 3) for n in map(int, tones)]
                wave = np.sum([play(hertz(key), seconds) for key in keys], axis=0)
                self._add(wave, number, step, gain, pan, room)

    def drum(
        self, hit: Wave, text: str, gain: float, pan: float = 0, bars: range | None = None
    ) -> None:
        """Repeats the text, in which `X` is a hard hit and `x` a soft one."""
        for number, words in self._repeat(text, bars):
            for step, stroke, _ in self._read(words):
                self._add(hit, number, step, gain if stroke == "X" else gain / 2, pan, room=0.25)

    def mix(self, room_seconds: float, wetness: float) -> Wave:
        return mastering.song(self._dry, wetness * self._wet, room_seconds)

    def _repeat(self, text: str, bars: range | None) -> Iterator[tuple[int, str]]:
        return zip(bars or range(len(self._chords)), cycle(text.split("|")))

    def _read(self, bar: str) -> Iterator[tuple[float, str, float]]:
        step = 0.0
        for word in bar.split():
            note, _, held = word.partition(":")
            steps = float(held or 1)
            if note != "-":
                yield step, note, steps * self._step_seconds
            step += steps
        if step != self._steps:
            raise ValueError(f"The bar {bar.strip()!r} has {step:g} steps, not {self._steps}.")

    def _add(self, wave: Wave, bar: int, step: float, gain: float, pan: float, room: float) -> None:
        start = round((bar * self._steps + step) * self._step_seconds * RATE)
        angle, accent = (pan + 1) * np.pi / 4, 1 if step == 0 else 0.88
        stereo = np.outer((np.cos(angle), np.sin(angle)), gain * accent * wave).astype(np.float32)
        head, tail = np.hsplit(stereo, [self._dry.shape[1] - start])
        for track, share in ((self._dry, 1), (self._wet, room)):
            track[:, start : start + head.shape[1]] += share * head
            track[:, : tail.shape[1]] += share * tail
