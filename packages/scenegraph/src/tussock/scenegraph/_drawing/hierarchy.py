"""Hierarchy, which works out what rows inherit from their ancestors, and their drawing order.

Most nodes are leaves. So each result is worked out a depth at a time for the branches alone, and
then handed to every row in one step.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from tussock.draw.backend import turns

from .rows import WRAPS, Column


class Hierarchy:
    """The shape of the tree. It holds until a node is added or removed, or its z changes."""

    def __init__(self, columns: dict[str, Column], live: Column) -> None:
        self._columns, self._live = columns, live
        self._parents = parents = columns["parent"]
        is_branch = np.zeros(len(parents), np.bool_)
        is_branch[parents] = True
        branches = is_branch.nonzero()[0]
        depths = columns["depth"][branches]
        self._branches = branches = branches[depths.argsort(kind="stable")]
        """Shallowest first, from row 0."""
        self._levels = [slice(*ends) for ends in pairwise(np.bincount(depths).cumsum().tolist())]
        self._slots = np.zeros(len(parents), np.intp)
        """From a branch's row to its index in `_branches`."""
        self._slots[branches] = np.arange(len(branches))
        self._parent_slots = self._slots[parents[branches]]
        self._wraps = columns["roles"][branches] & WRAPS != 0
        self._unwrapped = branches * ~self._wraps, self._parent_slots * ~self._wraps
        """The branches and their parents' slots, with 0 for each that has on_draw_children."""

        self._groups, self._z, self._ties = parents, columns["z"], columns["number"]
        self._y_sorted = None
        y_sorts = columns["y_sort"][branches]
        if np.count_nonzero(y_sorts):
            self._y_sorted = columns["y_sort"].take(parents)
            is_nested = y_sorts & y_sorts[self._parent_slots] & ~self._wraps
            if is_nested.any():
                self._merge_y_sorts(is_nested)
        self._count_sizes()
        self._unsorted = self._by_ties()

    @property
    def depends_on_y(self) -> bool:
        return self._y_sorted is not None

    def order(self, y: Column) -> Column:
        """The live rows, bottom first: each before its children, and siblings by z, then y."""
        rows = self._unsorted
        if self._y_sorted is not None:
            rows = rows.take(_stable_order(np.where(self._y_sorted, y, 0).take(rows)))
        return self._order_by(rows, [self._z] if np.count_nonzero(self._z) else [])

    def styles(self) -> tuple[Column, Column, Column]:
        """For each row: whether it shows, its opacity, and its band."""
        columns = self._columns
        opacity = columns["opacity"]
        shown = self._inherit(columns["visible"] & (opacity > 0), np.logical_and, True)
        bands = self._inherit(columns["band"], lambda up, own: np.where(own < 0, up, own), True)
        return shown, self._inherit(opacity, np.multiply, False), np.maximum(bands, 0)

    def shaders(self) -> Column:
        """For each row: the number of the nearest shader, or 0 for the one that the canvas has."""
        return self._inherit(self._columns["shader"], _nearest, False)

    def transforms(self, poses: Column) -> Column:
        """Complex, of shape (3, rows): each row's origin, u and v within its part of the screen."""
        transforms = np.empty((3, len(poses)), np.complex64)
        transforms[0], transforms[1] = poses[:, 0], self._columns["scale_x"]
        transforms[2].real, transforms[2].imag = 0, self._columns["scale_y"]
        angles = poses.view(np.float32)[:, 2]
        if np.count_nonzero(angles):
            transforms[1:] *= turns(angles - 360 * np.rint(angles / 360))
        return self._inherit(transforms, _compose, False)

    def _inherit(
        self, own: Column, combine: Callable[[Column, Column], Column], through_wrappers: bool
    ) -> Column:
        """Combines each row's value, on the last axis, with all its ancestors'.

        The canvas already holds the transform and opacity of a node with on_draw_children, so
        those stop there.
        """
        rows, parents = (
            (self._branches, self._parent_slots) if through_wrappers else self._unwrapped
        )
        inherited = own.take(rows, axis=-1)
        differing = (inherited != own[..., :1]).T.nonzero()[0]
        if not len(differing):
            return own
        first = differing.item(0)
        for level in self._levels:
            if level.start > first:  # Above that, there is nothing to hand down.
                outer = inherited.take(parents[level], axis=-1)
                inherited[..., level] = combine(outer, inherited[..., level])
        return combine(inherited.take(self._slots.take(self._parents), axis=-1), own)

    def _merge_y_sorts(self, is_nested: Column) -> None:
        """Sorts the children of a y-sorted node inside another among that node's own siblings."""
        # Cousins' numbers do not compare, so ties go by place in the unsorted tree.
        self._count_sizes()
        ties = np.zeros(len(self._parents), np.intp)
        ties[self._order_by(self._by_ties(), [])] = np.arange(len(self._live))
        sorters, z_offsets = self._branches.copy(), np.where(is_nested, self._z[self._branches], 0)
        for level in self._levels:
            up, parent_slots = is_nested[level], self._parent_slots[level]
            sorters[level] = np.where(up, sorters[parent_slots], sorters[level])
            z_offsets[level] += np.where(up, z_offsets[parent_slots], 0)
        slots = self._slots.take(self._parents)
        self._groups, self._z, self._ties = sorters[slots], self._z + z_offsets[slots], ties

    def _count_sizes(self) -> None:
        self.sizes = np.bincount(self._groups, minlength=len(self._groups)) + 1
        """How many places in the drawing order each row's subtree takes."""
        for level in reversed(self._levels):
            rows = self._branches[level]
            np.add.at(self.sizes, self._groups[rows], self.sizes[rows] - 1)

    def _by_ties(self) -> Column:
        """The live rows, in the order that siblings take when their z and y are equal."""
        return self._live.take(self._ties.take(self._live).argsort(kind="stable"))

    def _order_by(self, live: Column, keys: list[Column]) -> Column:
        """The live rows in tree order. Siblings are sorted by these keys, and then as given."""
        siblings = live.take(np.lexsort([key.take(live) for key in (*keys, self._groups)]))
        sizes, groups = self.sizes.take(siblings), self._groups.take(siblings)
        starts = sizes.cumsum() - sizes

        # Each group of siblings moves from where it was sorted to just after its parent.
        branches = self._branches
        firsts = np.minimum(groups.searchsorted(branches), len(groups) - 1)
        start_of = np.zeros(len(self.sizes), np.intp)
        start_of[siblings] = starts
        shifts = np.zeros(len(self.sizes), np.intp)
        shifts[branches] = start_of[branches] + 1 - starts[firsts]
        shifts[0] = 0
        for level in self._levels:
            rows = branches[level]
            shifts[rows] += shifts[self._groups[rows]]
        order = np.empty(len(live), np.intp)
        order[starts + shifts.take(groups)] = siblings
        return order


def _stable_order(values: Column) -> Column:
    """The stable `argsort` of 32-bit floats. Many sort twice as fast joined to their indices."""
    if len(values) < 1000:
        return values.argsort(kind="stable")
    bits = (values + 0).view(np.int32)  # The sum makes -0.0 equal to 0.0.
    keys = (bits ^ (bits >> 31 & 0x7FFFFFFF)).astype(np.int64) << 32
    keys |= np.arange(len(keys))
    keys.sort()
    order: Column = keys & 0xFFFFFFFF
    return order


def _nearest(outer: Column, own: Column) -> Column:
    return np.where(own, own, outer)


def _compose(outer: Column, inner: Column) -> Column:
    transforms: Column = outer[1] * inner.real + outer[2] * inner.imag
    transforms[0] += outer[0]
    return transforms
