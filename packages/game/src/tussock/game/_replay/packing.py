"""Lays numbers out so that they compress well, and loses no bit of any.

Devices give few distinct values, and each is near the one before. So every number becomes its
place in a sorted table, and both the table and the places are stored as differences.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

INDEX_BYTES = 4


def pack(numbers: Mapping[int, bytes], widths: Mapping[int, int]) -> tuple[bytes, bytes]:
    """Returns the table, and the columns of each code in turn."""
    rows = [
        np.frombuffer(numbers[code], np.int64).reshape(-1, widths[code]) for code in sorted(numbers)
    ]
    flat = np.concatenate([np.zeros(0, np.int64), *(each.T.ravel() for each in rows)])
    table, places = np.unique(_ordered(flat), return_inverse=True)
    moves = np.diff(places, prepend=0)
    return to_planes(np.diff(table, prepend=0), "<i8"), to_planes(
        (moves << 1) ^ (moves >> 63), "<u4"
    )


def unpack(
    table: bytes, columns: bytes, shapes: Mapping[int, tuple[int, int]]
) -> dict[int, NDArray[np.float64]]:
    """Returns the rows of each code that has any. Raises ValueError if the parts do not agree."""
    values = _ordered(np.cumsum(from_planes(table, "<i8"), dtype=np.int64)).view(np.float64)
    moves = from_planes(columns, "<u4").astype(np.int64)
    places = np.cumsum((moves >> 1) ^ -(moves & 1))
    if len(places) and not 0 <= places.min() <= places.max() < len(values):
        raise ValueError("a number is not in its table")
    flat, found, at = values[places], {}, 0
    for code, (rows, width) in sorted(shapes.items()):
        if rows:
            found[code] = flat[at : at + rows * width].reshape(width, rows).T
            at += rows * width
    return found


def _ordered(bits: NDArray[np.int64]) -> NDArray[np.int64]:
    """Makes the bits of doubles sort as the doubles do. It is its own inverse."""
    return bits ^ ((bits >> 63) & np.int64(2**63 - 1))


def to_planes(numbers: Any, kind: str) -> bytes:
    """Returns the lowest byte of every number, then the next of every number, and so on."""
    planes: bytes = numbers.astype(kind).view(np.uint8).reshape(-1, int(kind[-1])).T.tobytes()
    return planes


def from_planes(planes: bytes, kind: str) -> Any:
    size = int(kind[-1])
    if len(planes) % size:
        raise ValueError("its table is cut")
    rows = np.frombuffer(planes, np.uint8).reshape(size, len(planes) // size).T
    return np.frombuffer(rows.tobytes(), kind)
