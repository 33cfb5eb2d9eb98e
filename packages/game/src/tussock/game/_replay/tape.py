"""The Tape: what an app has done and been told so far, in memory."""

from __future__ import annotations

import json
import re
from array import array
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

from tussock.values import Event, MouseMoved, PadMoved

from .replay import Answer, End, Replay, Start
from .steps import AXES, CHOICE, EVENTS

T = TypeVar("T")

MAX_BYTES = 64 << 20
"""Of steps and their numbers. A recording cannot drop its start, so past this it stops."""
MAX_NOTE_BYTES = 6 << 20
"""Of texts and answers, as JSON."""

MAX_CRASH_LENGTH = 500
_FOLDERS = re.compile(r"(?<![\w.])(?:[A-Za-z]:|~)?[\\/]+(?:[^\\/\s'\"]+[\\/]+)+")


class Script:
    """A replay's answers, as they stood at `step`."""

    def __init__(self, replay: Replay) -> None:
        self.step = 0
        self._answers = replay._answers
        self._places: dict[str, tuple[int, int, int]] = {}

    def answer(self, question: str, find: Callable[[], T]) -> T:
        if not (answers := self._answers.get(question)):
            return find()
        step, asked, index = self._places.get(question, (-1, 0, 0))
        now = self.step, asked + 1 if step == self.step else 0
        while index + 1 < len(answers) and answers[index + 1][:2] <= now:
            index += 1
        self._places[question] = *now, index
        answer: T = answers[index][2]
        return answer


class Tape:
    """It holds no part of the game, and nothing that it is given can make it raise."""

    def __init__(self) -> None:
        self.start: Start | None = None
        self.end = End()
        self.files: dict[str, bytes] = {}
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
        self._asked: dict[str, tuple[int, int]] = {}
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
        answer = find() if self.script is None else self.script.answer(question, find)
        if self.on:
            step, asked = self._asked.get(question, (-1, 0))
            now = self._asked[question] = len(self._steps), (asked + 1) * (step == len(self._steps))
            answers = self._answers.get(question)
            if (not answers or answers[-1][2] != answer) and self._fits(f"{question}{answer}"):
                self._answers.setdefault(question, []).append((*now, answer))
        return answer

    def cut(self, why: str) -> None:
        if self.on:
            self.on, self.end = False, replace(self.end, cut=why)

    def crashed(self, error: BaseException) -> None:
        """Keeps the first exception's name and message, less the folders of any path in it."""
        if self.end.crash is None and isinstance(error, Exception):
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
            self.start,
            replace(self.end, interpolation=self.interpolation),
            bytes(self._steps),
            {code: numbers.tobytes() for code, numbers in self._numbers.items() if numbers},
            tuple(self._texts),
            {question: tuple(answers) for question, answers in self._answers.items()},
            bytes(self._sums),
            dict(self.files),
        )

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
