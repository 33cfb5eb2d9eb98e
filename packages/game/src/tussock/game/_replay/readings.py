"""The answers to a question whose number changes all the time, such as a clock's, packed small."""

from __future__ import annotations

import zlib
from array import array
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .packing import from_planes, to_planes

ROWS_IN_A_CHUNK = 2048
MIN_CHUNK_COST = 1024
"""In bytes. A chunk counts as this at least, which bounds how many a replay can have."""

_ROW_BYTES = 24


@dataclass(frozen=True)
class Readings:
    """Rows of the step, the times asked before in that step, and the number.

    A chunk is unpacked only when it is reached. A damaged one raises ValueError then.
    """

    chunks: tuple[bytes, ...]

    def __iter__(self) -> Iterator[tuple[int, int, float]]:
        for chunk in self.chunks:
            steps, asked, bits = unpack_chunk(chunk)
            yield from zip(steps.tolist(), asked.tolist(), bits.view("<f8").tolist(), strict=True)


class ReadingsWriter:
    def __init__(self) -> None:
        self._chunks: list[bytes] = []
        self._places, self._numbers = array("q"), array("d")

    def add(self, step: int, asked: int, number: float) -> int:
        """Adds a reading, and returns how many more bytes the readings now take."""
        self._places.extend((step, asked))
        self._numbers.append(number)
        if len(self._numbers) < ROWS_IN_A_CHUNK:
            return 0
        self._chunks.append(self._packed())
        self._places, self._numbers = array("q"), array("d")
        return max(len(self._chunks[-1]), MIN_CHUNK_COST)

    def readings(self) -> Readings:
        return Readings((*self._chunks, *([self._packed()] if self._numbers else [])))

    def _packed(self) -> bytes:
        places = np.array(self._places, np.int64).reshape(-1, 2).T
        columns = np.vstack([places, np.array(self._numbers).view(np.int64)])
        return zlib.compress(b"".join(to_planes(np.diff(c, prepend=0), "<i8") for c in columns), 1)


def unpack_chunk(chunk: bytes) -> list[NDArray[np.int64]]:
    """Returns a chunk's three columns, the last as the bits of doubles. Raises ValueError."""
    unpacker = zlib.decompressobj()
    try:
        raw = unpacker.decompress(chunk, ROWS_IN_A_CHUNK * _ROW_BYTES + 1)
    except zlib.error:
        raw = b""
    if not (raw and unpacker.eof) or len(raw) % _ROW_BYTES:
        raise ValueError("its readings are cut")
    size = len(raw) // 3
    return [np.cumsum(from_planes(raw[at : at + size], "<i8")) for at in range(0, len(raw), size)]
