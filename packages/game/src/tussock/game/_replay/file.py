"""A replay's file, as docs/replays.md describes it. Reading checks everything that playing uses."""

from __future__ import annotations

import json
import lzma
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from pathlib import Path
from typing import Any

import numpy as np

from tussock.values import PAD_SLOTS, TussockError

from .._saves import disk
from .._saves.reader import from_data
from .._window import MAX_WINDOW_SIZE
from . import packing, steps
from .checksum import SUM_BYTES
from .folders import MAX_FILE_BYTES, MAX_FILES, is_safe
from .replay import Answer, End, Replay, ReplayError, Start
from .tape import MAX_BYTES, MAX_NOTE_BYTES

_VERSION = 1
_FIRST_LINE = re.compile(rb"tussock-replay ([1-9][0-9]{0,8})\n")
MAX_HEADER_BYTES = MAX_NOTE_BYTES + (2 << 20)
MAX_UNPACKED = MAX_HEADER_BYTES + MAX_FILE_BYTES + MAX_BYTES * 3 // 2
_LZMA_MEMORY = 80 << 20
_ANSWERS: dict[str, Any] = {
    "cells": bool,
    "clipboard": str,
    "clock": float,
    "label": str,
    "landed": int,
    "locales": tuple[str, ...],
    "slot": str,
    "waited": bool,
    "window": tuple[int, int, float],
}


@dataclass(frozen=True)
class _Sizes:
    steps: int
    sums: int
    table: int
    files: dict[str, int]


def write(path: Path, replay: Replay) -> None:
    kinds = steps.argument_kinds()
    table, columns = packing.pack(replay._numbers, {code: len(kinds[code]) for code in kinds})
    files = {name: len(content) for name, content in replay._files.items()}
    header = {
        "start": replay._start,
        "end": replay._end,
        "sizes": _Sizes(len(replay._steps), len(replay._sums), len(table), files),
        "texts": replay._texts,
        "answers": replay._answers,
    }
    line = json.dumps(header, separators=(",", ":"), default=vars).encode() + b"\n"
    body = b"".join([line, replay._steps, replay._sums, table, columns, *replay._files.values()])
    # The body is single bytes with no alignment, for which these settings pack best.
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "lc": 4, "pb": 0, "nice_len": 273}]
    content = b"tussock-replay %d\n" % _VERSION + lzma.compress(body, filters=filters)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        disk.replace(path, content)
    except OSError as error:
        raise ReplayError(path, f"It cannot be written: {error.strerror or error}.") from error


def read(path: Path) -> Replay:
    try:
        return _parse(_unpacked(path))
    except OSError as error:
        raise ReplayError(path, f"It cannot be read: {error.strerror or error}.") from None
    except ReplayError:
        raise
    except (lzma.LZMAError, ValueError, OverflowError, RecursionError, TussockError) as error:
        reason = ascii(str(error)[:200])[1:-1].rstrip(".")
        fix = "Get the file again, and send it as binary."
        raise ReplayError(path, f"It is a damaged replay: {reason}.", fix) from None


def _unpacked(path: Path) -> bytes:
    with path.open("rb") as file:
        if not (first := _FIRST_LINE.fullmatch(line := file.readline(32))):
            _need(not line.startswith(b"tussock-replay "), "its first line was changed")
            raise ReplayError(path, "It is not a replay: it does not begin with tussock-replay.")
        if int(first[1]) > _VERSION:
            problem = f"It is in format {int(first[1])}, and this Tussock reads up to {_VERSION}."
            raise ReplayError(path, problem, "Update Tussock to play it.")
        unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, _LZMA_MEMORY)
        body = unpacker.decompress(file.read(MAX_UNPACKED), MAX_HEADER_BYTES)
    _need(b"\n" in body or len(body) < MAX_HEADER_BYTES, "its header is too large")
    if not unpacker.eof:
        body += unpacker.decompress(b"", MAX_UNPACKED - len(body))
    _need(len(body) < MAX_UNPACKED, f"it unpacks to over {MAX_UNPACKED >> 20} MB")
    _need(unpacker.eof, "it ends too soon")
    return body


def _parse(body: bytes) -> Replay:
    at = body.find(b"\n") + 1
    header = json.loads(body[:at])
    parts = {"start", "end", "sizes", "texts", "answers"}
    _need(isinstance(header, dict) and header.keys() == parts, "its header has the wrong parts")
    start, end = from_data(header["start"], Start), from_data(header["end"], End)
    sizes, texts = from_data(header["sizes"], _Sizes), header["texts"]
    _need(type(texts) is list and all(type(each) is str for each in texts), "a text is no text")
    _need(0 < start.dt < math.inf and 0 <= end.interpolation <= 1, "its timing is impossible")
    _need(len(sizes.files) <= MAX_FILES, "it holds too many files")
    _need(sum(sizes.files.values()) <= MAX_FILE_BYTES, "its files are too large")
    for name in sizes.files:
        _need(is_safe(name), f"the file {name[:80]} would lie outside the game's folders")

    def take(size: int) -> bytes:
        nonlocal at
        _need(0 <= size <= len(body) - at, "a part is shorter than its header says")
        at += size
        return body[at - size : at]

    _need(sizes.steps <= MAX_BYTES, "it has too many steps")
    codes, sums, table = take(sizes.steps), take(sizes.sums), take(sizes.table)
    kinds = steps.argument_kinds()
    _need(not codes.translate(None, bytes(kinds)), "it has an unknown step")
    shapes = {code: (codes.count(code), len(each)) for code, each in kinds.items() if each}
    count = sum(rows * width for rows, width in shapes.values())
    _need(len(codes) + max(8 * count, len(table)) <= MAX_BYTES, "it has too many steps")
    numbers = packing.unpack(table, take(count * packing.INDEX_BYTES), shapes)
    for code, rows in numbers.items():
        for column, kind in zip(rows.T, kinds[code], strict=True):
            _need(_holds(column, kind, len(texts)), f"step {code} has an impossible value")
        _need(_in_range(code, rows), f"step {code} has a value out of range")
    files = {name: take(size) for name, size in sizes.files.items()}
    _need(at == len(body), "it is longer than its header says")
    packed = {code: rows.tobytes() for code, rows in numbers.items()}
    answers = _answers(header["answers"])
    replay = Replay(start, end, codes, packed, tuple(texts), answers, sums, files)
    _need(len(sums) <= SUM_BYTES * (replay.ticks + 1), "it has more checksums than ticks")
    return replay


def _holds(column: Any, kind: Any, texts: int) -> bool:
    if kind is float:
        return True
    if issubclass(kind, Enum):
        return bool(np.isin(column, [int(each.value) for each in kind]).all())
    least, most = {bool: (0, 1), str: (0, texts - 1)}.get(kind, (-(2**31), 2**31))
    return bool(((least <= column) & (column <= most)).all() and (column % 1 == 0).all())


def _in_range(code: int, rows: Any) -> bool:
    name = steps.EVENTS[code].__name__ if code in steps.EVENTS else ""
    if name.startswith("Pad"):
        rows, most = rows[:, 0], PAD_SLOTS - 1
    elif name == "WindowResized":
        most = MAX_WINDOW_SIZE
    elif code in (steps.SLEEP, steps.TIMED_TICK):
        most = 2**31
    else:
        return True
    return bool(((rows >= 0) & (rows <= most)).all())


def _answers(data: object) -> dict[str, tuple[Answer, ...]]:
    found = {}
    for question, listed in (data if isinstance(data, dict) else {"": None}).items():
        topic = question.partition(" ")[0]
        _need(topic in _ANSWERS, "it answers an unknown question")
        kind: Any = tuple[tuple[int, int, _ANSWERS[topic]], ...]  # type: ignore[valid-type]
        found[question] = from_data(listed, kind)
        for _, _, answer in found[question]:
            _need(_is_possible(topic, answer), f"an answer about the {topic} is impossible")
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


def _need(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)
