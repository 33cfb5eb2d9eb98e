"""The JSON line that begins a replay. Reading it checks all that it says."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from tussock.data import from_data
from tussock.data.backend import has_more_values

from .._scaling import MAX_WINDOW_SIZE
from .data import Answer, End, Start
from .player_files import MAX_FILE_BYTES, MAX_FILES, MAX_RESTORED_BYTES, is_safe
from .readings import MIN_CHUNK_COST
from .recorder import MAX_BYTES, MAX_NOTE_BYTES, MAX_READING_BYTES, NUMERIC_TOPICS

MAX_HEADER_BYTES = MAX_NOTE_BYTES + (2 << 20)
# No answer takes fewer than five bytes of MAX_NOTE_BYTES for each of its values.
_MAX_HEADER_VALUES = MAX_NOTE_BYTES // 5
_UNFINISHED_CHUNKS_BYTES = 1 << 20
_ANSWERS: dict[str, Any] = {
    "cells": bool,
    "clipboard": str,
    "clock": float,
    "label": str,
    "landed": int,
    "locales": tuple[str, ...],
    "order": bool,
    "slot": str,
    "waited": bool,
    "window": tuple[int, int, float],
}


@dataclass(frozen=True)
class Sizes:
    """The sizes in bytes of the parts that follow the header."""

    steps: int
    sums: int
    table: int
    files: dict[str, int | str | None]
    """A name stands for the same content as that earlier file's, and None for no file."""
    readings: dict[str, list[int]] = field(default_factory=dict)


@dataclass(frozen=True)
class Header:
    start: Start
    end: End
    sizes: Sizes
    texts: tuple[str, ...]
    answers: dict[str, Iterable[Answer]]

    def line(self) -> bytes:
        return json.dumps(self, separators=(",", ":"), default=vars).encode() + b"\n"


def parse_header(line: bytes) -> Header:
    """Parses a header. Raises ValueError or RecursionError if it is damaged or past a limit."""
    require(not has_more_values(line, _MAX_HEADER_VALUES), "its header is too large")
    data = json.loads(line)
    parts = {"start", "end", "sizes", "texts", "answers"}
    require(isinstance(data, dict) and data.keys() == parts, "its header has the wrong parts")
    start, end = from_data(data["start"], Start), from_data(data["end"], End)
    sizes, texts = from_data(data["sizes"], Sizes), data["texts"]
    require(type(texts) is list and all(type(each) is str for each in texts), "a text is no text")
    require(0 < start.dt < math.inf and 0 <= end.interpolation <= 1, "its timing is impossible")
    require(max(sizes.steps, sizes.sums, sizes.table) <= MAX_BYTES, "it has too many steps")
    _check_files(sizes.files)
    for question, chunks in sizes.readings.items():
        require(question.startswith(NUMERIC_TOPICS) and chunks, "it answers an unknown question")
    cost = sum(max(size, MIN_CHUNK_COST) for each in sizes.readings.values() for size in each)
    require(cost <= MAX_READING_BYTES + _UNFINISHED_CHUNKS_BYTES, "it has too many readings")
    return Header(start, end, sizes, tuple(texts), _answers(data["answers"]))


def _check_files(files: dict[str, int | str | None]) -> None:
    require(len(files) <= MAX_FILES, "it holds too many files")
    stored: dict[str, int] = {}
    restored = 0
    for name, size in files.items():
        require(is_safe(name), f"the file {name[:80]} would lie outside the game's folders")
        if isinstance(size, str):
            require(size in stored, "a file repeats one that it does not hold")
            restored += stored[size]
        elif size is not None:
            require(size >= 0, "a part is shorter than its header says")
            stored[name] = size
            restored += size
    fits = sum(stored.values()) <= MAX_FILE_BYTES and restored <= MAX_RESTORED_BYTES
    require(fits, "its files are too large")


def _answers(data: object) -> dict[str, Iterable[Answer]]:
    found: dict[str, Iterable[Answer]] = {}
    for question, listed in (data if isinstance(data, dict) else {"": None}).items():
        topic = question.partition(" ")[0]
        require(topic in _ANSWERS, "it answers an unknown question")
        kind: Any = tuple[tuple[int, int, _ANSWERS[topic]], ...]  # type: ignore[valid-type]
        found[question] = from_data(listed, kind)
        for _, _, answer in found[question]:
            require(_is_possible(topic, answer), f"an answer about the {topic} is impossible")
    return found


def _is_possible(topic: str, answer: Any) -> bool:
    if topic == "window":
        width, height, scale = answer
        return bool(0 <= min(width, height) <= max(width, height) <= MAX_WINDOW_SIZE) and (
            1 / 16 <= scale <= 16
        )
    if topic == "slot":
        with suppress(ValueError):
            return datetime.fromisoformat(answer).tzinfo is not None
        return False
    return True


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)
