"""A spatial hash of many shapes at one moment, built and searched for pairs with array work."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .shapes import SLACK

Column = NDArray[Any]

_FEW = 24
"""With no more shapes than this, comparing all with all is quicker than hashing."""
_MOST_CELLS = 64
"""A shape that covers more cells is kept out of the hash, and compared with every other."""
_SMALLEST_CELL = 16.0
_FARTHEST_CELL = 1 << 30
_ROW = 1 << 32
_FARTHEST = 1e150
"""Beyond this counts as infinite, so that no arithmetic on the rest can overflow."""


class Index:
    """`shapes` has shape (5, count), as in `Shape`. One that is not finite is never found."""

    def __init__(self, shapes: Column, cell_size: float | None) -> None:
        usable = (np.abs(shapes) < _FARTHEST).all(axis=0)
        self._shapes = shapes if usable.all() else np.where(usable, shapes, np.nan)
        self._usable = np.flatnonzero(usable)
        self._large, self._keys, self._owners = self._usable, self._usable[:0], self._usable[:0]
        self._cell_size = cell_size or _SMALLEST_CELL
        if len(self._usable) > _FEW:
            self._hash(cell_size)

    def pairs(self) -> tuple[Column, Column]:
        """The numbers of the shapes that overlap, each pair once and the lower first."""
        found = [self._overlapping(*each) for each in self._candidates()]
        if not found:
            return self._usable[:0], self._usable[:0]
        first, second = (np.concatenate(side) for side in zip(*found, strict=True))
        return np.minimum(first, second), np.maximum(first, second)

    def near(self, left: float, top: float, right: float, bottom: float) -> list[int]:
        """The shapes whose bounds reach into a box, in no order."""
        size = self._cell_size
        if not bottom - top < 32 * size or not max(-left, -top, right, bottom) < 1e8 * size:
            a, b, c, d, _ = self._shapes
            inside = (a <= right) & (b <= bottom) & (c >= left) & (d >= top)
            return np.flatnonzero(inside).tolist()
        keys, owners, large, boxes = self._lists
        found = set(large)
        if keys:
            first, last = int(left // size), int(right // size)
            for row in range(int(top // size) * _ROW, int(bottom // size) * _ROW + 1, _ROW):
                found.update(
                    owners[bisect_left(keys, row + first) : bisect_right(keys, row + last)]
                )
        return [
            number
            for a, b, c, d, number in map(boxes.__getitem__, found)
            if a <= right and c >= left and b <= bottom and d >= top
        ]

    @cached_property
    def _lists(self) -> tuple[list[int], list[int], list[int], list[tuple[Any, ...]]]:
        numbers = range(self._shapes.shape[1])
        boxes = list(zip(*self._shapes[:4].tolist(), numbers, strict=True))
        return self._keys.tolist(), self._owners.tolist(), self._large.tolist(), boxes

    def _hash(self, cell_size: float | None) -> None:
        boxes = self._shapes[:4, self._usable]
        if cell_size is None:
            sides = np.maximum(boxes[2] - boxes[0], boxes[3] - boxes[1])
            self._cell_size = max(
                2 * float(np.median(sides[:: len(sides) // 64 + 1])), _SMALLEST_CELL
            )
        x, y, last_x, last_y = self._cells(boxes)
        across, down = last_x - x + 1, last_y - y + 1
        small = np.minimum(across, _ROW >> 2) * np.minimum(down, _ROW >> 2) <= _MOST_CELLS
        self._large = self._usable[~small]
        counts = np.where(small, across * down, 0)
        which = np.arange(len(counts)).repeat(counts)
        row, column = np.divmod(_count_within(counts), across[which])
        keys = (y[which] + row) * _ROW + x[which] + column
        order = keys.argsort()
        self._keys, self._owners = keys[order], self._usable[which[order]]
        self._edges = ((row == 0) + 2 * (column == 0).astype(np.uint8))[order]
        """Bit 0 in the shape's top row of cells, and bit 1 in its left column."""

    def _cells(self, values: Column) -> Column:
        cells: Column = np.floor(values / self._cell_size).clip(-_FARTHEST_CELL, _FARTHEST_CELL)
        return cells.astype(np.int64)

    def _candidates(self) -> Iterator[tuple[Column, Column]]:
        keys = self._keys
        if len(keys):
            at = np.arange(len(keys))
            later = keys.searchsorted(keys, "right") - at - 1
            first = at.repeat(later)
            second = first + 1 + _count_within(later)
            # Two shapes may share several cells. They meet in the top-left one of those alone.
            meet = self._edges[first] | self._edges[second] == 3
            yield self._owners[first[meet]], self._owners[second[meet]]
        if not len(self._large):
            return
        is_small = np.zeros(self._shapes.shape[1], np.bool_)
        is_small[self._owners] = True
        left, top, right, bottom, _ = self._shapes
        numbers = np.arange(len(left))
        step = 1_000_000 // len(left) + 1
        for start in range(0, len(self._large), step):
            large = self._large[start : start + step, None]
            close = (left < right[large]) & (right > left[large]) & (top < bottom[large])
            close &= (bottom > top[large]) & (is_small | (numbers > large))
            rows, others = np.nonzero(close)
            yield large[rows, 0], others

    def _overlapping(self, first: Column, second: Column) -> tuple[Column, Column]:
        """`shapes.overlap`, for arrays."""
        a, b = self._shapes.take(first, axis=1), self._shapes.take(second, axis=1)
        gaps = np.maximum(a[:2] - b[2:4], b[:2] - a[2:4])
        reach = a[4] + b[4]
        hit = (gaps < -SLACK).all(axis=0)
        if reach.any():
            hit &= (reach == 0) | (np.hypot(*np.maximum(gaps + reach, 0)) < reach - SLACK)
        return first[hit], second[hit]


def _count_within(counts: Column) -> Column:
    """0, 1, 0, 1, 2 for the counts 2, 3."""
    ends = counts.cumsum()
    within: Column = np.arange(ends[-1]) - (ends - counts).repeat(counts)
    return within
