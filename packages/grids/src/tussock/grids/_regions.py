"""Which open cells are joined, so that a search for a goal that is out of reach never starts."""

import numpy as np
from numpy.typing import NDArray

from ._solid_grid import Patch

# How far around a change to look for a way past it. Further than this, label everything again.
MAX_DETOUR = 12


class Regions:
    """Labels the connected regions of a bordered grid, on demand. The grid is not copied.

    A diagonal step cuts no corner, so it joins nothing that straight steps do not.
    """

    def __init__(self, walls: NDArray[np.bool_]) -> None:
        self._walls = walls
        self._labels: NDArray[np.int32] | None = None
        self._count = 0

    def joined(self, first: int, second: int) -> bool:
        if self._labels is None:
            self._labels, self._count = label(self._walls)
        region: int = self._labels.item(first)
        return region != 0 and region == self._labels.item(second)

    def patch(self, patch: Patch) -> None:
        """Follows a change to the walls that is all inside this block."""
        if self._labels is None:
            return
        left, top, right, bottom = patch
        window = np.s_[
            max(top - MAX_DETOUR, 0) : bottom + MAX_DETOUR,
            max(left - MAX_DETOUR, 0) : right + MAX_DETOUR,
        ]
        labels = self._labels[window]
        if labels.size > self._labels.size // 4:
            self._labels = None
            return
        before, _ = label(labels == 0)
        after, count = label(self._walls[window])
        # If the window joins up the cells of its rim as it did, nothing outside it has changed.
        was, now = _edge_labels(before).tolist(), _edge_labels(after).tolist()
        if not len(set(was)) == len(set(now)) == len(set(zip(was, now, strict=True))):
            self._labels = None
            return
        names = np.arange(self._count, self._count + count + 1, dtype=np.int32)
        names[now] = _edge_labels(labels)
        names[0] = 0
        labels[:] = names[after]
        self._count += count


def label(walls: NDArray[np.bool_]) -> tuple[NDArray[np.int32], int]:
    """A number for each region, 0 for walls; and a number that no label is above."""
    free = ~walls
    starts = free.copy()
    starts[:, 1:] &= walls[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32)
    count = int(runs[-1])

    # Two runs in neighbouring rows touch if one starts above or below the other.
    touches = np.flatnonzero(free[:-1] & free[1:] & (starts[:-1] | starts[1:]))
    upper, lower = runs.take(touches), runs.take(touches + walls.shape[1])
    names = _roots(count + 1, upper, lower)
    labels = names.take(runs).reshape(walls.shape)
    labels *= free
    return labels, count


def _roots(count: int, first: NDArray[np.int32], second: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each of `count` things, the least that a chain of these pairs joins it to."""
    roots = np.arange(count, dtype=np.int32)
    while len(first):
        np.minimum.at(roots, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(higher := roots.take(roots), roots):
            roots = higher
        first, second = roots.take(first), roots.take(second)
        apart = first != second
        first, second = first[apart], second[apart]
    return roots


def _edge_labels(labels: NDArray[np.int32]) -> NDArray[np.int32]:
    return np.concatenate((labels[0], labels[-1], labels[:, 0], labels[:, -1]))
