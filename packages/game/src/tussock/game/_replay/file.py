"""The replay file format of docs/tools/replays.md. Reading checks everything that playing uses."""

from __future__ import annotations

import lzma
import re
from enum import Enum
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from tussock.data import write_atomically
from tussock.values import PAD_SLOTS, TussockError

from .._scaling import MAX_WINDOW_SIZE
from . import packing, steps
from .checksum import CHECKSUM_BYTES
from .data import ReplayData, ReplayError
from .header import MAX_HEADER_BYTES, Header, Sizes, parse_header, require
from .readings import Readings, unpack_chunk
from .recorder import MAX_BYTES

_VERSION = 2
_FIRST_LINE = re.compile(rb"tussock-replay ([1-9][0-9]{0,8})\n")
_LZMA_MEMORY = 80 << 20
_BLOCK_BYTES = 1 << 20
_OWNER_ONLY = 0o600


def write(path: Path, replay: ReplayData) -> None:
    kinds = steps.argument_kinds()
    table, columns = packing.pack(replay.numbers, {code: len(kinds[code]) for code in kinds})
    files: dict[str, int | str | None] = {}
    first_with: dict[bytes, str] = {}
    for name, content in replay.files.items():
        if content is None or content in first_with:
            files[name] = None if content is None else first_with[content]
        else:
            files[name], first_with[content] = len(content), name
    readings = {q: each.chunks for q, each in replay.answers.items() if isinstance(each, Readings)}
    chunk_sizes = {question: list(map(len, chunks)) for question, chunks in readings.items()}
    sizes = Sizes(len(replay.steps), len(replay.checksums), len(table), files, chunk_sizes)
    answers = {q: each for q, each in replay.answers.items() if q not in readings}
    line = Header(replay.start, replay.end, sizes, replay.texts, answers).line()
    parts = [line, replay.steps, replay.checksums, table, columns, *first_with]
    body = b"".join([*parts, *(chunk for chunks in readings.values() for chunk in chunks)])
    # The body is single bytes with no alignment, for which these settings pack best.
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "lc": 4, "pb": 0, "nice_len": 273}]
    packed = b"tussock-replay %d\n" % _VERSION + lzma.compress(body, filters=filters)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, packed, mode=_OWNER_ONLY)
    except OSError as error:
        raise ReplayError(path, f"It cannot be written: {error.strerror or error}.") from error


def read(path: Path) -> ReplayData:
    try:
        with path.open("rb") as file:
            _check_first_line(path, file.readline(32))
            return _parse(_Body(file))
    except OSError as error:
        raise ReplayError(path, f"It cannot be read: {error.strerror or error}.") from None
    except ReplayError:
        raise
    except (lzma.LZMAError, ValueError, OverflowError, RecursionError, TussockError) as error:
        reason = ascii(str(error)[:200])[1:-1].rstrip(".")
        fix = "Get the file again, and send it as binary."
        raise ReplayError(path, f"It is a damaged replay: {reason}.", fix) from None


def _check_first_line(path: Path, line: bytes) -> None:
    if not (first := _FIRST_LINE.fullmatch(line)):
        require(not line.startswith(b"tussock-replay "), "its first line was changed")
        raise ReplayError(path, "It is not a replay: it does not begin with tussock-replay.")
    if int(first[1]) > _VERSION:
        problem = f"It is in format {int(first[1])}, and this Tussock reads up to {_VERSION}."
        raise ReplayError(path, problem, "Update Tussock to play it.")


class _Body:
    """Unpacks only as much as is asked for, so that a file is refused before it takes memory."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._buffer = file, bytearray()
        self._unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, _LZMA_MEMORY)

    def line(self) -> bytes:
        while (end := self._buffer.find(b"\n", 0, MAX_HEADER_BYTES)) < 0:
            require(len(self._buffer) < MAX_HEADER_BYTES, "its header is too large")
            require(self._unpack_more(), "it has no header")
        return self.take(end + 1)

    def take(self, size: int) -> bytes:
        while len(self._buffer) < size and self._unpack_more():
            pass
        require(0 <= size <= len(self._buffer), "a part is shorter than its header says")
        part = bytes(memoryview(self._buffer)[:size])
        del self._buffer[:size]
        return part

    def finish(self) -> None:
        while not self._buffer and self._unpack_more():
            pass
        require(not self._buffer, "it is longer than its header says")

    def _unpack_more(self) -> bool:
        if self._unpacker.eof:
            return False
        packed = b""
        if self._unpacker.needs_input:
            require(packed := self._file.read(_BLOCK_BYTES), "it ends too soon")
        self._buffer += self._unpacker.decompress(packed, _BLOCK_BYTES)
        return True


def _parse(body: _Body) -> ReplayData:
    header = parse_header(body.line())
    sizes, texts, kinds = header.sizes, header.texts, steps.argument_kinds()
    codes = body.take(sizes.steps)
    require(not codes.translate(None, bytes(kinds)), "it has an unknown step")
    shapes = {code: (codes.count(code), len(each)) for code, each in kinds.items() if each}
    count = sum(rows * width for rows, width in shapes.values())
    require(len(codes) + max(8 * count, sizes.table) <= MAX_BYTES, "it has too many steps")
    sums, table = body.take(sizes.sums), body.take(sizes.table)
    numbers = packing.unpack(table, body.take(count * packing.INDEX_BYTES), shapes)
    for code, rows in numbers.items():
        for column, kind in zip(rows.T, kinds[code], strict=True):
            require(_holds(column, kind, len(texts)), f"step {code} has an impossible value")
        require(_in_range(code, rows), f"step {code} has a value out of range")
    files: dict[str, bytes | None] = {}
    for name, size in sizes.files.items():
        files[name] = (
            files[size] if isinstance(size, str) else None if size is None else body.take(size)
        )
    answers = dict(header.answers)
    for question, chunk_sizes in sizes.readings.items():
        answers[question] = readings = Readings(tuple(map(body.take, chunk_sizes)))
        for chunk in readings.chunks:
            require(
                np.isfinite(unpack_chunk(chunk)[2].view("<f8")).all(), "a reading is impossible"
            )
    body.finish()
    packed = {code: rows.tobytes() for code, rows in numbers.items()}
    replay = ReplayData(header.start, header.end, codes, packed, texts, answers, sums, files)
    require(len(sums) <= CHECKSUM_BYTES * (replay.ticks + 1), "it has more checksums than ticks")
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
