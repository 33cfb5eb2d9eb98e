"""PieceArrays, which tests many pairs of turned and outlined shapes at once."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .pairs import Column, count_within
from .shapes import SLACK

_BATCH = 2048
"""How many pairs of pieces are tested at once, which bounds the memory that a pile takes."""


class PieceArrays(NamedTuple):
    """The convex pieces of many colliders, as they lie in the world."""

    points: Column
    """Of shape (2, corners, pieces), clockwise. A piece with fewer corners repeats one."""
    radii: Column
    starts: Column
    """The number of each collider's first piece."""
    counts: Column
    """How many pieces each collider has here. One that is too large to be held has none."""
    is_line: Column
    """Whether each collider is a segment with no radius."""

    def holds(self, first: Column, second: Column) -> Column:
        """Returns which pairs of colliders `overlap` can judge. A line may lie in a seam."""
        a, b, is_line = self.counts[first], self.counts[second], self.is_line
        held: Column = (a * b > 0) & ~((is_line[first] | is_line[second]) & (a * b > 1))
        return held

    def overlap(self, first: Column, second: Column) -> Column:
        """`any_overlap` for pairs of colliders."""
        across = self.counts[second]
        sizes = self.counts[first] * across
        pair = np.arange(len(sizes)).repeat(sizes)
        row, column = np.divmod(count_within(sizes), across[pair])
        a, b = self.starts[first[pair]] + row, self.starts[second[pair]] + column
        found = np.zeros(len(sizes), np.bool_)
        with np.errstate(all="ignore"):
            for at in range(0, len(pair), _BATCH):
                batch = slice(at, at + _BATCH)
                found[pair[batch][self._pieces_overlap(a[batch], b[batch])]] = True
        return found

    def _pieces_overlap(self, first: Column, second: Column) -> Column:
        """`Convex.overlaps` for pairs of pieces."""
        a, b = self.points.take(first, axis=2), self.points.take(second, axis=2)
        reach = self.radii[first] + self.radii[second] - SLACK
        gap = np.maximum(_gap(a, b), _gap(b, a))
        hit: Column = (gap > -np.inf) & (gap < -SLACK)
        if (near := ~hit & (gap < reach) & (reach > 0)).any():
            a, b = a[:, :, near], b[:, :, near]
            hit[near] = np.minimum(_distance(a, b), _distance(b, a)) < reach[near]
        return hit


def _gap(polygons: Column, others: Column) -> Column:
    """Returns the furthest that all the other points are outside any one side."""
    (x, y), (dx, dy) = polygons, np.roll(polygons, -1, axis=1) - polygons
    least = np.full(x.shape, np.inf)
    for other_x, other_y in zip(*others, strict=True):
        np.minimum(least, (other_x - x) * dy - (other_y - y) * dx, out=least)
    # A side of no length gives NaN, which fmax passes over.
    gaps: Column = np.fmax.reduce(least / np.sqrt(dx * dx + dy * dy), axis=0, initial=-np.inf)
    return gaps


def _distance(outlines: Column, others: Column) -> Column:
    """Returns the least distance from any of the other points to an outline."""
    (x, y), (dx, dy) = outlines, np.roll(outlines, -1, axis=1) - outlines
    square, least = np.maximum(dx * dx + dy * dy, 1e-300), np.full(x.shape, np.inf)
    for other_x, other_y in zip(*others, strict=True):
        across, down = other_x - x, other_y - y
        along = ((across * dx + down * dy) / square).clip(0.0, 1.0)
        np.minimum(least, (across - along * dx) ** 2 + (down - along * dy) ** 2, out=least)
    distances: Column = np.sqrt(least.min(axis=0))
    return distances
