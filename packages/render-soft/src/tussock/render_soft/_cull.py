"""Drops the instances of a draw that lie outside its clip, before any other work is done."""

import math
from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from tussock.draw import Cells, Draw, Particles, QuadArray, Quads
from tussock.draw.backend import take_quads
from tussock.values import Rect

from ._arrays import Array

MAX_QUADS = 1 << 15
"""The most quads in one piece of work, which bounds memory however long a batch is."""
MIN_QUADS_TO_CULL = 48
"""Fewer quads than this are dropped more cheaply later, along with those of other draws."""


class Culler:
    """Remembers the bounds of each retained batch's quads for as long as the batch lives."""

    def __init__(self) -> None:
        self._bounds: WeakKeyDictionary[Quads, Array] = WeakKeyDictionary()

    def __len__(self) -> int:
        return len(self._bounds)

    def pieces(self, draw: Draw) -> Iterator[QuadArray]:
        """Yields the quads that may be visible, in order, at most MAX_QUADS at a time."""
        batch, transform = draw.batch, draw.transform
        if not (draw.tint.a and transform.determinant and math.isfinite(sum(transform))):
            return
        x, y, width, height = draw.clip
        # The extra pixel is for soft edges.
        view = transform.inverse().bounds(Rect(x - 1, y - 1, width + 2, height + 2))
        stop = min(draw.stop, len(batch))
        for start in range(draw.start, stop, MAX_QUADS):
            part = slice(start, min(start + MAX_QUADS, stop))
            assert not isinstance(batch, Cells)
            if isinstance(batch, Particles):
                quads = _particles_in(view, batch, part)
            else:
                quads = self._quads_in(view, batch, part)
            if quads is not None:
                yield quads

    def _quads_in(self, view: Rect, batch: Quads, part: slice) -> QuadArray | None:
        quads = np.ascontiguousarray(batch.array[part])
        if len(quads) < MIN_QUADS_TO_CULL:
            return quads
        if batch.retained and batch not in self._bounds:
            self._bounds[batch] = _bounds_of(batch.array)
        bounds = self._bounds[batch][:, part] if batch.retained else _bounds_of(quads)
        which = _overlapping(view, *bounds)
        return take_quads(quads, which) if len(which) else None


def _particles_in(view: Rect, batch: Particles, part: slice) -> QuadArray | None:
    if not len(batch.shapes):
        return None
    origin, u, v = (batch.shapes.array[field] for field in ("origin", "u", "v"))
    reach = np.fmax.reduce(abs(np.concatenate([origin, origin + u, origin + v, origin + u + v])))
    if batch.scales is not None:
        reach = reach * abs(batch.scales[part])
    x, y = batch.positions[part].T
    which = _overlapping(view, x - reach, y - reach, x + reach, y + reach)
    if not len(which):
        return None
    columns = batch.positions, batch.angles, batch.scales, batch.colors, batch.frames
    kept: list[Any] = [None if each is None else each[part].take(which, 0) for each in columns]
    return Particles(batch.shapes, *kept).to_quads().array


def _bounds_of(quads: QuadArray) -> Array:
    """Returns rows of left, top, right and bottom."""
    origin, u, v = (
        np.stack([quads[field].real, quads[field].imag]) for field in ("origin", "u", "v")
    )
    low = origin + np.minimum(u, 0) + np.minimum(v, 0)
    return np.concatenate([low, origin + np.maximum(u, 0) + np.maximum(v, 0)])


def _overlapping(view: Rect, left: Array, top: Array, right: Array, bottom: Array) -> Array:
    across = (right >= view.x) & (left <= view.right)
    return np.flatnonzero(across & (bottom >= view.y) & (top <= view.bottom))
