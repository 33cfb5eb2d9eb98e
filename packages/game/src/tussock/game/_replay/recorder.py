"""Recorder: notes the steps that an app takes and what it learns from outside, in memory."""

from __future__ import annotations

import json
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar, cast

from tussock.values import BackendLostError, Event, MouseMoved, PadMoved

from .data import Answer, End, ReplayData, Start
from .player_files import PlayerFiles, ReplaySandbox
from .readings import ReadingsWriter
from .steps import AXES, CHOICE, EVENTS

T = TypeVar("T")

MAX_BYTES = 64 << 20
"""The limit on steps and their numbers. A recording cannot drop its start, so it stops there."""
MAX_NOTE_BYTES = 6 << 20
"""The limit on texts and answers, as JSON."""
MAX_READING_BYTES = 64 << 20
"""The limit on the answers that are numbers, once packed."""
NUMERIC_TOPICS = ("clock", "landed")
EXACT_CLOCK_READS = 8
CLOCK_STEP_SECONDS = 0.001
"""After so many reads in one step, a clock is seen to move only by this much or more."""

_UNASKED = object()

MAX_CRASH_LENGTH = 500
_FOLDERS = re.compile(r"(?<![\w.])(?:[A-Za-z]:|~)?[\\/]+(?:[^\\/\s'\"]+[\\/]+)+")


class RecordedAnswers:
    """A replay's answers to the game's questions, as they stood at `step`."""

    def __init__(self, answers: Mapping[str, Iterable[Answer]]) -> None:
        self.step = 0
        self._answers = answers
        self._cursors: dict[str, _Cursor] = {}

    def answer(self, question: str, find: Callable[[], T]) -> T:
        if question not in self._cursors:
            if not (answers := self._answers.get(question)):
                return find()
            self._cursors[question] = _Cursor(iter(answers))
        answer: T = self._cursors[question].answer_in(self.step)
        return answer


class _Cursor:
    """A place in the answers to one question."""

    def __init__(self, answers: Iterator[Answer]) -> None:
        self._answers, self._asked = answers, (-1, 0)
        self._answer, self._next = next(answers)[2], next(answers, None)

    def answer_in(self, step: int) -> Any:
        self._asked = step, self._asked[1] + 1 if step == self._asked[0] else 0
        while self._next and self._next[:2] <= self._asked:
            self._answer, self._next = self._next[2], next(self._answers, None)
        return self._answer


class Recorder:
    """The recording of a run. It holds no part of the game, and no input can make it raise."""

    def __init__(self, file_patterns: Iterable[str]) -> None:
        self.start: Start | None = None
        self.end = End()
        self.files = PlayerFiles(file_patterns)
        self.playback: RecordedAnswers | None = None
        """While a replay plays, its answers, which are used in place of the machine's."""
        self.sandbox: ReplaySandbox | None = None
        """A replay's copies of the saves, which are in force for the whole run."""
        self.thorough = False
        """Whether even a large tree is in every tick's checksum."""
        self.enabled = True
        self.interpolation = 1.0
        self._steps, self._checksums = bytearray(), bytearray()
        self._numbers: defaultdict[int, array[float]] = defaultdict(lambda: array("d"))
        self._chosen: tuple[str, str | None] | None = None
        self._texts: dict[str, int] = {}
        self._answers: dict[str, list[Answer]] = {}
        self._readings: defaultdict[str, ReadingsWriter] = defaultdict(ReadingsWriter)
        self._asked: dict[str, tuple[int, int, Any]] = {}
        self._reading_bytes_left = MAX_READING_BYTES
        self._bytes_left, self._note_bytes_left = MAX_BYTES, MAX_NOTE_BYTES
        self._codes: dict[object, int] = {kind: code for code, kind in (EVENTS | AXES).items()}

    def step(self, code: int, *numbers: float) -> None:
        """Notes a step before it is taken, so that one that crashes is there."""
        if not self.enabled:
            return
        self._bytes_left -= 1 + 8 * len(numbers)
        if self._bytes_left < 0:
            self.cut(f"it reached {MAX_BYTES >> 20} MB")
            return
        if numbers:
            self._numbers[code] += array("d", numbers)
        self._steps.append(code)

    def event(self, event: Event) -> None:
        try:
            if type(event) is PadMoved:
                self.step(self._codes[event.slot, event.axis], event.value)
            elif type(event) is MouseMoved:
                self.step(self._codes[MouseMoved], event.x, event.y)
            elif self.enabled:
                parts = [self._number(getattr(event, field.name)) for field in fields(event)]
                self.step(self._codes[type(event)], *parts)
        except (KeyError, TypeError, OverflowError):
            self.cut(f"a replay cannot hold this {type(event).__name__}")

    def choice(self, locale: str, skin: str | None) -> None:
        """Notes a change of language or skin, which a test may make from outside the game."""
        if self.start and (locale, skin) != (self._chosen or (self.start.locale, self.start.skin)):
            self._chosen = locale, skin
            self.step(CHOICE, self._number(locale), self._number(str(skin or "")))

    def add_checksum(self, checksum: bytes) -> None:
        if self.enabled:
            self._checksums += checksum
            self._bytes_left -= len(checksum)

    def ask(self, question: str, find: Callable[[], T]) -> T:
        """Returns `find()`, a fact from outside the game, and records it whenever it changes.

        While a replay plays, it returns the recorded answer instead.
        """
        answer: Any = find() if self.playback is None else self.playback.answer(question, find)
        if self.enabled:
            step, asked, last = self._asked.get(question, (-1, 0, _UNASKED))
            asked = asked + 1 if step == len(self._steps) else 0
            if asked >= EXACT_CLOCK_READS and question.startswith("clock") and not self.playback:
                # A thousand nodes may each read the clock, and no recording could hold all that.
                answer = last if abs(answer - last) < CLOCK_STEP_SECONDS else answer
            self._asked[question] = len(self._steps), asked, answer
            if answer != last:
                self._note(question, (len(self._steps), asked, answer))
        return cast(T, answer)

    def cut(self, why: str) -> None:
        """Stops recording early, for this reason."""
        if self.enabled:
            self.enabled, self.end = False, replace(self.end, cut=why)

    def crashed(self, error: BaseException) -> None:
        """Keeps the first exception's name and message, less the folders of any path in it."""
        if self.end.crash is None and is_crash(error):
            message = ""
            with suppress(Exception):
                message = str(error)[: MAX_CRASH_LENGTH * 2]
                if len(home := str(Path.home())) > 1:
                    message = message.replace(home, "~")
            message = _FOLDERS.sub(".../", message)[:MAX_CRASH_LENGTH]
            self.end = replace(self.end, crash=f"{type(error).__name__}: {message}".rstrip(": "))

    def data(self) -> ReplayData:
        if self.start is None:
            raise RuntimeError(
                "Nothing is recorded until the game starts."
                if self.enabled
                else "This run is not recorded. Make its Harness with record=True."
            )
        return ReplayData(
            replace(self.start, files_left_out=self.files.left_out),
            replace(self.end, interpolation=self.interpolation),
            bytes(self._steps),
            {code: numbers.tobytes() for code, numbers in self._numbers.items() if numbers},
            tuple(self._texts),
            {question: tuple(answers) for question, answers in self._answers.items()}
            | {question: each.readings() for question, each in self._readings.items()},
            bytes(self._checksums),
            dict(self.files.contents),
        )

    def _note(self, question: str, answer: Answer) -> None:
        if question.startswith(NUMERIC_TOPICS):
            self._reading_bytes_left -= self._readings[question].add(*answer)
            if self._reading_bytes_left < 0:
                self.cut(f"its readings of the clock reached {MAX_READING_BYTES >> 20} MB")
        elif self._fits(f"{question}{answer[2]}"):
            self._answers.setdefault(question, []).append(answer)

    def _number(self, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if value not in self._texts and self._fits(value):
            self._texts[value] = len(self._texts)
        return self._texts.get(value, 0)

    def _fits(self, text: str) -> bool:
        self._note_bytes_left -= 32 + len(json.dumps(text))
        if self._note_bytes_left < 0:
            self.cut(f"its texts and answers reached {MAX_NOTE_BYTES >> 20} MB")
        return self.enabled


def is_crash(error: BaseException) -> bool:
    """Returns whether the game itself failed, in a way that a replay can show again."""
    return isinstance(error, Exception) and not isinstance(error, BackendLostError)
