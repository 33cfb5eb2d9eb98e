"""The Tape: what an app has done and been told so far, in memory."""

from __future__ import annotations

import json
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar, cast

from tussock.values import BackendLostError, Event, MouseMoved, PadMoved

from .player_files import PlayerFiles
from .readings import ReadingsWriter
from .replay import Answer, End, Replay, Start
from .steps import AXES, CHOICE, EVENTS

T = TypeVar("T")

MAX_BYTES = 64 << 20
"""Of steps and their numbers. A recording cannot drop its start, so past this it stops."""
MAX_NOTE_BYTES = 6 << 20
"""Of texts and answers, as JSON."""
MAX_READING_BYTES = 64 << 20
"""Of the answers that are numbers, packed."""
NUMERIC_TOPICS = ("clock", "landed")
EXACT_CLOCK_READS = 8
CLOCK_STEP_SECONDS = 0.001
"""After so many reads in one step, a clock is seen to move only by this much or more."""

_UNASKED = object()

MAX_CRASH_LENGTH = 500
_FOLDERS = re.compile(r"(?<![\w.])(?:[A-Za-z]:|~)?[\\/]+(?:[^\\/\s'\"]+[\\/]+)+")


class Script:
    """A replay's answers, as they stood at `step`."""

    def __init__(self, replay: Replay) -> None:
        self.step = 0
        self._answers = replay._answers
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


class Tape:
    """It holds no part of the game, and nothing that it is given can make it raise."""

    def __init__(self) -> None:
        self.start: Start | None = None
        self.end = End()
        self.files = PlayerFiles()
        self.script: Script | None = None
        """While a replay plays, it answers in place of the machine."""
        self.thorough = False
        self.on = True
        self.interpolation = 1.0
        self._steps, self._sums = bytearray(), bytearray()
        self._numbers: defaultdict[int, array[float]] = defaultdict(lambda: array("d"))
        self._chosen: tuple[str, str | None] | None = None
        self._texts: dict[str, int] = {}
        self._answers: dict[str, list[Answer]] = {}
        self._readings: defaultdict[str, ReadingsWriter] = defaultdict(ReadingsWriter)
        self._asked: dict[str, tuple[int, int, Any]] = {}
        self._reading_room = MAX_READING_BYTES
        self._room, self._note_room = MAX_BYTES, MAX_NOTE_BYTES
        self._codes: dict[object, int] = {kind: code for code, kind in (EVENTS | AXES).items()}

    def step(self, code: int, *numbers: float) -> None:
        """Notes a step before it is taken, so that one that crashes is there."""
        if not self.on:
            return
        self._room -= 1 + 8 * len(numbers)
        if self._room < 0:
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
            elif self.on:
                parts = [self._number(getattr(event, field.name)) for field in fields(event)]
                self.step(self._codes[type(event)], *parts)
        except (KeyError, TypeError, OverflowError):
            self.cut(f"a replay cannot hold this {type(event).__name__}")

    def choice(self, locale: str, skin: str | None) -> None:
        """Notes a change in either, as a test may make one from outside the game."""
        if self.start and (locale, skin) != (self._chosen or (self.start.locale, self.start.skin)):
            self._chosen = locale, skin
            self.step(CHOICE, self._number(locale), self._number(str(skin or "")))

    def sum(self, checksum: bytes) -> None:
        if self.on:
            self._sums += checksum
            self._room -= len(checksum)

    def ask(self, question: str, find: Callable[[], T]) -> T:
        """Something that comes from outside the game. Only a change of answer takes room."""
        answer: Any = find() if self.script is None else self.script.answer(question, find)
        if self.on:
            step, asked, last = self._asked.get(question, (-1, 0, _UNASKED))
            asked = asked + 1 if step == len(self._steps) else 0
            if asked >= EXACT_CLOCK_READS and question.startswith("clock") and not self.script:
                # A thousand nodes may each read the clock, and no recording could hold all that.
                answer = last if abs(answer - last) < CLOCK_STEP_SECONDS else answer
            self._asked[question] = len(self._steps), asked, answer
            if answer != last:
                self._note(question, (len(self._steps), asked, answer))
        return cast(T, answer)

    def cut(self, why: str) -> None:
        if self.on:
            self.on, self.end = False, replace(self.end, cut=why)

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

    def replay(self) -> Replay:
        if self.start is None:
            raise RuntimeError(
                "Nothing is recorded until the game starts."
                if self.on
                else "This run is not recorded. Make its Harness with record=True."
            )
        return Replay(
            replace(self.start, files_left_out=self.files.left_out),
            replace(self.end, interpolation=self.interpolation),
            bytes(self._steps),
            {code: numbers.tobytes() for code, numbers in self._numbers.items() if numbers},
            tuple(self._texts),
            {question: tuple(answers) for question, answers in self._answers.items()}
            | {question: each.readings() for question, each in self._readings.items()},
            bytes(self._sums),
            dict(self.files.contents),
        )

    def _note(self, question: str, answer: Answer) -> None:
        if question.startswith(NUMERIC_TOPICS):
            self._reading_room -= self._readings[question].add(*answer)
            if self._reading_room < 0:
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
        self._note_room -= 32 + len(json.dumps(text))
        if self._note_room < 0:
            self.cut(f"its texts and answers reached {MAX_NOTE_BYTES >> 20} MB")
        return self.on


def is_crash(error: BaseException) -> bool:
    """Whether the game itself failed, which a replay can show again."""
    return isinstance(error, Exception) and not isinstance(error, BackendLostError)
