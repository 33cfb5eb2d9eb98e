"""Turns triangles that overlap into runs of pixels that do not, so that each is blended once."""

from typing import NamedTuple

import numpy as np

from .mesh import Array, count_up

MAX_PIXEL = 1 << 19
"""A run's line, row and column make one 64-bit key, so no run is farther out than this."""
_BITS = 21
_MASK = (1 << _BITS) - 1
# Renderers test a hard edge at this point of each pixel.
_SAMPLE = (0.5 + 1 / 128) * (1 + 1j)


class Runs(NamedTuple):
    """Runs of pixels of one colour along one row, in the order of their lines."""

    lines: Array
    origins: Array
    lengths: Array
    colors: Array


def work_of(corners: Array, clips: Array) -> Array:
    """Returns a bound on each triangle's rows and pixels. A clip is left, top, right and bottom."""
    a, b, c = corners
    ys = corners.imag
    rows = np.minimum(ys.max(axis=0), clips[3]) - np.maximum(ys.min(axis=0), clips[1])
    rows = np.maximum(rows, 0)
    pixels = np.minimum(abs(((b - a).conj() * (c - a)).imag) / 2, rows * (clips[2] - clips[0]))
    work: Array = 8 * rows + pixels
    return work


def runs_of(corners: Array, clips: Array, lines: Array, colors: Array) -> Runs:
    """Returns the pixels that each line's triangles cover, in the last one's packed colour."""
    a, b, c = np.take_along_axis(corners, corners.imag.argsort(axis=0), axis=0) - _SAMPLE
    top, middle, bottom = np.ceil([a.imag, b.imag, c.imag]).clip(clips[1], clips[3])

    # Each triangle is an upper and a lower part, between its longest edge and one of the others.
    def paired(upper: Array, lower: Array) -> Array:
        return np.stack([upper, lower], axis=1).reshape(-1)

    tops = paired(top, middle)
    rows = (paired(middle, bottom) - tops).astype(np.intp)
    ys = tops.repeat(rows) + count_up(rows)
    sides = []
    for start, end in (a.repeat(2), c.repeat(2)), (paired(a, b), paired(b, c)):
        slope = (end.real - start.real) / (end.imag - start.imag)
        xs = (ys - start.imag.repeat(rows)) * slope.repeat(rows) + start.real.repeat(rows)
        sides.append(np.ceil(xs))
    rows = rows[::2] + rows[1::2]
    left = np.maximum(np.minimum(*sides), clips[0].repeat(rows))
    right = np.minimum(np.maximum(*sides), clips[2].repeat(rows))
    filled = (left < right).nonzero()[0]
    owners = np.arange(len(rows)).repeat(rows).take(filled)
    keys = (lines.take(owners) << _BITS) + (ys.take(filled).astype(np.int64) + MAX_PIXEL)
    ends = np.array([left.take(filled), right.take(filled)], np.int64)
    ends += (keys << _BITS) + MAX_PIXEL

    # Each stretch between two neighbouring ends keeps the last colour that is assigned to it.
    edges, places = np.unique(ends.reshape(-1), return_inverse=True)
    first, last = places.reshape(2, -1)
    painted, counts = np.full(len(edges), -1, np.int64), last - first
    painted[first.repeat(counts) + count_up(counts)] = colors.take(owners).repeat(counts)
    changes = np.diff(painted, prepend=-1).nonzero()[0]
    edges, painted = edges.take(changes), painted.take(changes)
    shown = (painted >= 0).nonzero()[0]
    keys = edges.take(shown)
    origins = (keys & _MASK) - MAX_PIXEL + ((keys >> _BITS & _MASK) - MAX_PIXEL) * 1j
    lengths = edges.take(shown + 1) - keys
    return Runs(keys >> 2 * _BITS, origins, lengths, painted.take(shown).astype(np.uint32))
