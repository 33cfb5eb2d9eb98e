"""What rows take from their ancestors, and their drawing order, worked out a depth at a time."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tussock.draw import turns

from .table import WRAPS

Column = NDArray[Any]


class _Level(NamedTuple):
    rows: Column
    parents: Column
    bases: Column
    """The parent, or row 0 where the canvas already holds the parent's transform and opacity."""
    distinct_bases: Column


class Hierarchy:
    """The shape of the tree. It holds until a node is added or removed, or its z changes."""

    def __init__(self, table: Column) -> None:
        parents = table["parent"].astype(np.intp)
        wraps = table["roles"] & WRAPS != 0
        bases = np.where(wraps[parents], 0, parents)
        depths = table["depth"].astype(np.uint16)
        by_depth = depths.argsort(kind="stable")
        ends = np.bincount(depths).cumsum().tolist()
        self._levels = []
        for start, stop in pairwise(ends):
            rows = by_depth[start:stop]
            own_bases = bases[rows]
            distinct = own_bases[:1] if (own_bases == own_bases[0]).all() else np.unique(own_bases)
            self._levels.append(_Level(rows, parents[rows], own_bases, distinct))
        self._live = np.flatnonzero(depths)

        # A y-sorted node inside another hands its children up, to be sorted with its siblings.
        self._groups, self._z = parents, table["z"].copy()
        y_sorts = table["y_sort"] & (depths > 0)
        self._numbers = table["number"].copy()
        self._y_sorted = y_sorts[parents] if y_sorts.any() else None
        if self._y_sorted is not None:
            hands_up = y_sorts & self._y_sorted & ~wraps
            if hands_up.any():
                # Cousins' numbers do not compare, so ties go by place in the unsorted tree.
                self._count_sizes()
                self._numbers = self._places([self._numbers[self._live]])
            self._groups = parents.copy()
            for level in self._levels if hands_up.any() else ():
                rows = level.rows[hands_up[level.parents]]
                self._z[rows] += self._z[parents[rows]]
                self._groups[rows] = self._groups[parents[rows]]
        self._count_sizes()

    def _count_sizes(self) -> None:
        self.sizes = np.ones(len(self._groups), np.intp)
        """How many places in the drawing order each row's subtree takes."""
        for level in reversed(self._levels):
            np.add.at(self.sizes, self._groups[level.rows], self.sizes[level.rows])

    @property
    def depends_on_y(self) -> bool:
        return self._y_sorted is not None

    def order(self, y: Column) -> Column:
        """The live rows, bottom first: each before its children, and siblings by z, then y."""
        live = self._live
        keys = [self._numbers[live]]
        if self._y_sorted is not None:
            keys.append(np.where(self._y_sorted, y, 0)[live])
        if self._z.any():
            keys.append(self._z[live])
        order = np.empty(len(live), np.intp)
        order[self._places(keys)[live] - 1] = live
        return order

    def _places(self, keys: list[Column]) -> Column:
        """Each row's place, from 1, when siblings are sorted by these keys, the last first."""
        live = self._live
        siblings = live[np.lexsort([*keys, self._groups[live]])]

        sizes, groups = self.sizes[siblings], self._groups[siblings]
        before = sizes.cumsum() - sizes
        before_group = before.copy()
        before_group[1:][groups[1:] == groups[:-1]] = 0
        places = np.zeros(len(self.sizes), np.intp)
        places[siblings] = before - np.maximum.accumulate(before_group) + 1
        for level in self._levels[1:]:
            places[level.rows] += places[self._groups[level.rows]]
        return places

    def styles(self, table: Column) -> tuple[Column, Column, Column]:
        """For each row: whether it shows, its opacity, and its band."""
        opacity, bands = table["opacity"].copy(), table["band"].copy()
        shown = table["visible"] & (opacity > 0)
        for rows, parents, bases, _ in self._levels:
            shown[rows] &= shown[parents]
            opacity[rows] *= opacity[bases]
            own = bands[rows]
            bands[rows] = np.where(own < 0, bands[parents], own)
        return shown, opacity, bands

    def transforms(self, pose: Column, scales: Column) -> Column:
        """Complex, of shape (3, rows): each row's origin, u and v within its part of the screen."""
        x, y, angle = pose
        frames = np.zeros((3, len(x)), np.complex64)
        frames[0].real, frames[0].imag = x, y
        frames[1].real, frames[2].imag = scales
        if angle.any():
            frames[1:] *= turns(angle - 360 * np.rint(angle / 360))
        for rows, _, bases, distinct in self._levels[1:]:
            if (frames[:, distinct] != frames[:, :1]).any():
                origin, u, v = frames.take(bases, axis=1)
                own = frames.take(rows, axis=1)
                own = u * own.real + v * own.imag
                own[0] += origin
                frames[:, rows] = own
        return frames
