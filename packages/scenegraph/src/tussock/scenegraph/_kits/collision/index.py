"""Index, which finds the colliders whose bounds were near a box at one moment."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from .collider import Collider
from .pairs import FEW, Column, usable

_Entry = tuple[float, float, float, float, Collider]
"""The left, top, right and bottom of a collider's bounds, and the collider."""


class _Rows(NamedTuple):
    """Entries of about one size, cut into rows by their tops, and in each row sorted by lefts."""

    entries: list[_Entry]
    lefts: list[float]
    widest: float
    spans: list[tuple[int, int]]
    """Where each row starts and stops among the entries."""
    tops: list[float]
    """The least top in each row."""
    bottoms: list[float]
    """The greatest bottom in each row and those above it."""


class Index:
    """Colliders by place. Large ones have taller rows of their own, so sizes can be mixed."""

    def __init__(self, colliders: list[Collider], shapes: Column, row_height: float) -> None:
        """`shapes` has a column for each collider. One that is not finite is never found."""
        self._levels: list[_Rows] = []
        numbers = usable(shapes)
        while len(numbers) > FEW:
            boxes = shapes[:4].take(numbers, axis=1)
            sides = np.maximum(boxes[2] - boxes[0], boxes[3] - boxes[1])
            row_height = max(row_height, 2 * float(sides.min()))
            fits = sides <= row_height
            self._levels.append(_rows(colliders, shapes, numbers[fits], row_height))
            numbers, row_height = numbers[~fits], 4 * row_height
        self._rest = _entries(colliders, shapes, numbers)

    def near(self, left: float, top: float, right: float, bottom: float) -> list[Collider]:
        """Returns the colliders whose bounds reach into a box, in no order."""
        found = self._rest.copy()
        for entries, lefts, widest, spans, tops, bottoms in self._levels:
            least = left - widest
            for start, stop in spans[bisect_left(bottoms, top) : bisect_right(tops, bottom)]:
                start = bisect_left(lefts, least, start, stop)
                found += entries[start : bisect_right(lefts, right, start, stop)]
        return [
            each
            for a, b, c, d, each in found
            if b <= bottom and d >= top and a <= right and c >= left
        ]


def _entries(colliders: list[Collider], shapes: Column, numbers: Column) -> list[_Entry]:
    boxes = shapes[:4].take(numbers, axis=1).tolist()
    return list(zip(*boxes, map(colliders.__getitem__, numbers.tolist()), strict=True))


def _rows(colliders: list[Collider], shapes: Column, numbers: Column, height: float) -> _Rows:
    rows = np.floor(shapes[1].take(numbers) / height)
    order = np.lexsort((shapes[0].take(numbers), rows))
    rows, numbers = rows.take(order), numbers.take(order)
    starts = [0, *((rows[1:] != rows[:-1]).nonzero()[0] + 1).tolist()]
    left, top, right, bottom, _ = shapes.take(numbers, axis=1)
    return _Rows(
        _entries(colliders, shapes, numbers),
        left.tolist(),
        float((right - left).max()),
        list(zip(starts, [*starts[1:], len(rows)], strict=True)),
        np.minimum.reduceat(top, starts).tolist(),
        np.maximum.accumulate(np.maximum.reduceat(bottom, starts)).tolist(),
    )
