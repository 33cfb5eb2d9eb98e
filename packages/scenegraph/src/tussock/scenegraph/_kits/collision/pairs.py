"""Finds the overlapping pairs among many shapes, in spatial hashes that array work builds.

`shapes` has shape (5, count), as in `Shape`. One that is not finite is never found. Shapes are
hashed on several grids, each on the finest in which it covers few cells, so sizes can be mixed.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .shapes import SLACK, Shape, overlap

Column = NDArray[Any]

FEW = 24
"""With no more shapes than this, comparing all with all is quicker than hashing."""
MAX_SWEPT = 64
"""With no more shapes than this, a plain loop finds their pairs sooner than arrays do."""
MAX_CELLS = 16
"""A shape that covers more cells goes on a coarser grid."""
MIN_CELL_SIZE = 1e-3
MAX_COORDINATE = 1e150
"""Beyond this counts as infinite, so that no arithmetic on the rest can overflow."""

# A key is a group, a row and a column in one integer.
_ROW, _GROUP = 1 << 24, 1 << 48
_LAST_CELL = (_ROW >> 1) - 1
_MAX_WHOLE_FLOAT = 2.0**53


class _Entries(NamedTuple):
    """One for each cell that each shape covers."""

    keys: Column
    owners: Column
    edges: Column
    """Bit 0 in the shape's top row of cells, and bit 1 in its left column."""

    def take(self, which: Column) -> "_Entries":
        return _Entries(*(column[which] for column in self))

    def sorted(self) -> "_Entries":
        return self.take(self.keys.argsort())


def overlapping_pairs(
    shapes: Column, groups: Column, allowed: Column, cell_size: float | None
) -> tuple[Column, Column]:
    """Returns the numbers of the shapes that overlap, each pair once and the lower first.

    Shapes i and j are compared only if `allowed[groups[i], groups[j]]`, which is symmetric.
    """
    numbers = usable(shapes)
    if len(numbers) <= MAX_SWEPT:
        return _sweep(shapes.T.tolist(), numbers.tolist(), groups.tolist(), allowed.tolist())
    numbers = numbers[allowed.sum(axis=1)[groups[numbers]] > 0]
    finer, found = numbers[:0], [(numbers[:0], numbers[:0])]
    ranks = np.arange(len(allowed))
    later = allowed & (ranks[:, None] <= ranks)
    for size, members in _grids(shapes, numbers, cell_size):
        table = _entries(shapes, members, size)
        table = table._replace(keys=table.keys + groups[table.owners] * _GROUP).sorted()
        # Within a grid, each entry looks only at later ones, so a pair is found once.
        at, keys = _partners(table.keys - groups[table.owners] * _GROUP, table, groups, later)
        found.append(_meet(shapes, table.take(at)._replace(keys=keys), table, at + 1))
        if len(finer):
            probes = _entries(shapes, finer, size)
            at, keys = _partners(probes.keys, probes, groups, allowed)
            found.append(_meet(shapes, probes.take(at)._replace(keys=keys), table, 0))
        finer = np.concatenate([finer, members])
    first, second = (np.concatenate(side) for side in zip(*found, strict=True))
    return np.minimum(first, second), np.maximum(first, second)


def _sweep(
    shapes: list[Shape], numbers: list[int], groups: list[int], allowed: list[list[bool]]
) -> tuple[Column, Column]:
    """Goes from left to right, and tries each shape against those that start within its width."""
    numbers.sort(key=shapes.__getitem__)
    first, second = [], []
    for at, i in enumerate(numbers, 1):
        _, top, right, bottom, _ = a = shapes[i]
        for j in numbers[at:]:
            if (b := shapes[j])[0] >= right:
                break
            if b[1] < bottom and b[3] > top and allowed[groups[i]][groups[j]] and overlap(a, b):
                first.append(min(i, j))
                second.append(max(i, j))
    return np.array(first, np.intp), np.array(second, np.intp)


def usable(shapes: Column) -> Column:
    """Returns the numbers of the shapes that are finite."""
    return np.flatnonzero((np.abs(shapes) < MAX_COORDINATE).all(axis=0))


def _grids(shapes: Column, numbers: Column, size: float | None) -> Iterator[tuple[float, Column]]:
    """Each grid's cell size and its shapes, finest first. The last few share one infinite cell."""
    least = MIN_CELL_SIZE
    while len(numbers) > FEW:
        boxes = shapes[:4].take(numbers, axis=1)
        if size is None:
            sides = np.maximum(boxes[2] - boxes[0], boxes[3] - boxes[1])
            sides = np.sort(sides[sides <= 3 * max(sides.min(), least)])
            size = max(2 * float(sides[len(sides) // 2]), least)
        x, y, last_x, last_y = np.floor(boxes / size)
        fits = (last_x - x + 1) * (last_y - y + 1) <= MAX_CELLS
        if fits.any():
            yield size, numbers[fits]
        numbers, least, size = numbers[~fits], 2 * size, None
    if len(numbers):
        yield math.inf, numbers


def _entries(shapes: Column, numbers: Column, size: float) -> _Entries:
    if size == math.inf:
        return _Entries(np.zeros(len(numbers), np.int64), numbers, np.full(len(numbers), 3))
    cells = np.floor(shapes[:4].take(numbers, axis=1) / size)
    cells = np.minimum(np.maximum(cells, -_MAX_WHOLE_FLOAT), _MAX_WHOLE_FLOAT)
    x, y, last_x, last_y = cells.astype(np.int64)
    across = last_x - x + 1
    counts = np.maximum(across * (last_y - y + 1), 0)
    which = np.arange(len(counts)).repeat(counts)
    row, column = np.divmod(count_within(counts), across[which])
    edges = (row == 0) + 2 * (column == 0).astype(np.uint8)
    return _Entries(_wrap(y[which] + row) * _ROW + _wrap(x[which] + column), numbers[which], edges)


def _wrap(cells: Column) -> Column:
    """Far cells share keys with near ones, which costs only a comparison that fails."""
    wrapped: Column = ((cells + _LAST_CELL) & (_ROW - 1)) - _LAST_CELL
    return wrapped


def _partners(
    cells: Column, entries: _Entries, groups: Column, allowed: Column
) -> tuple[Column, Column]:
    """For each entry and each group that it may touch: its index, and that group's key there."""
    at, partner = allowed.take(groups[entries.owners], axis=0).nonzero()
    return at, cells[at] + partner * _GROUP


def _meet(
    shapes: Column, probes: _Entries, table: _Entries, start: Column | int
) -> tuple[Column, Column]:
    """The overlaps between probes and the table's entries of the same key, from `start` on."""
    low = np.maximum(table.keys.searchsorted(probes.keys), start)
    counts = np.maximum(table.keys.searchsorted(probes.keys, "right") - low, 0)
    first = np.arange(len(counts)).repeat(counts)
    second = low[first] + count_within(counts)
    # Two shapes may share several cells. They meet in the top-left one of those alone.
    meet = probes.edges[first] | table.edges[second] == 3
    first, second = probes.owners[first[meet]], table.owners[second[meet]]
    # `shapes.overlap`, for arrays.
    a, b = shapes.take(first, axis=1), shapes.take(second, axis=1)
    gaps = np.maximum(a[:2] - b[2:4], b[:2] - a[2:4])
    reach = a[4] + b[4]
    hit = (gaps < -SLACK).all(axis=0)
    if reach.any():
        hit &= (reach == 0) | (np.hypot(*np.maximum(gaps + reach, 0)) < reach - SLACK)
    return first[hit], second[hit]


def count_within(counts: Column) -> Column:
    """0, 1, 0, 1, 2 for the counts 2, 3."""
    within: Column = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
    return within
