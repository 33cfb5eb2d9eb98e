"""Cuts shapes into spans: runs of pixels along one row."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ._arrays import Array, ranges
from ._setup import Fill, Shapes

MIN_HOLLOW_WIDTH = 24
"""The least width in pixels of a box whose middle is worth a span of its own."""


class Spans(NamedTuple):
    """Runs of pixels, in painter's order. Spans of one shape never overlap."""

    shape: Array
    fill: Array
    x: Array
    y: Array
    size: Array

    def part(self, which: slice | Array) -> Spans:
        return Spans(*(column[which] for column in self))


def spans_of(shapes: Shapes, which: Array) -> Spans:
    """Returns the spans of the shapes with these indices. No span is empty."""
    left, top, right, bottom = shapes.bounds.take(which, axis=1)
    rows = bottom - top
    y, left, right = ranges(top, rows), left.repeat(rows), right.repeat(rows)
    if not shapes.upright[which].all():
        corners = shapes.x.take(which, axis=1), shapes.y.take(which, axis=1)
        first, last = _crossings(*corners, rows, y.astype(np.float64))
        # Unlike clip, these also bring a NaN within bounds.
        left, right = (
            np.fmin(np.fmax(each, left), right).astype(np.intp) for each in (first, last)
        )
    spans = Spans(which.repeat(rows), shapes.fill[which].repeat(rows), left, y, right - left)
    if (hollow := _can_hollow(shapes, which)).any():
        spans = _hollowed(shapes, spans, hollow.repeat(rows))
    return spans if spans.size.min() > 0 else spans.part(np.flatnonzero(spans.size > 0))


def _crossings(x: Array, y: Array, rows: Array, row_y: Array) -> tuple[Array, Array]:
    """Returns the first pixel inside each row of each shape, and the first beyond it."""
    next_x, next_y = x[[1, 2, 3, 0]], y[[1, 2, 3, 0]]
    rising, falling = next_y < y, next_y > y
    # Measured from its upper end, a shared edge gives both its shapes the very same numbers.
    slope = np.where(rising | falling, (next_x - x) / (next_y - y), 0)
    start = np.where(rising, next_x - next_y * slope, x - y * slope)
    # Each side has at most two edges: the first and the last that run its way.
    indices = np.arange(x.shape[1])
    sides = []
    for runs, inner in ((rising, np.maximum), (falling, np.minimum)):
        edges = np.stack([runs.argmax(axis=0), 3 - runs[::-1].argmax(axis=0)])
        edges = edges * len(indices) + indices
        crossing = slope.take(edges).repeat(rows, axis=1)
        crossing *= row_y
        crossing += start.take(edges).repeat(rows, axis=1)
        sides.append(np.ceil(inner(*crossing)))
    return sides[0], sides[1]


def _can_hollow(shapes: Shapes, which: Array) -> Array:
    """Returns which shapes are large boxes, symmetric about a row: upright ones and circles."""
    half_width, half_height, radius, _ = shapes.limits.take(which, axis=1)
    circle = np.maximum(half_width, half_height) - radius < 0.01
    large: Array = (shapes.fill[which] == Fill.BOX) & (half_width >= MIN_HOLLOW_WIDTH / 2)
    large &= circle | (shapes.plane[3, which] == 0)
    return large


def _hollowed(shapes: Shapes, spans: Spans, hollow: Array) -> Spans:
    """Trims boxes to their corners, and makes their middles solid, or empty if outlined."""
    shape, _, left, y, size = spans.part(hollow)
    right = left + size
    half_width, half_height, radius, outline = shapes.limits.take(shape, 1).astype(np.float64)
    centre = (shapes.x[0, shape] + shapes.x[2, shape]) / 2
    height = abs(y - (shapes.y[0, shape] + shapes.y[2, shape]) / 2)
    # From the box's edge to where the soft edge ends, outward and then inward.
    grow = np.stack([np.full(len(y), 0.52), -0.52 - np.maximum(outline, 0)])
    corner = np.maximum(radius + grow, 0)
    up = np.maximum(height - (half_height + grow - corner), 0)
    reach = half_width + grow - corner + np.sqrt(corner * corner - up * up)
    outer, inner = np.fmax(reach, 0)
    cuts = np.ceil([centre - outer, centre - inner, centre + inner, centre + outer])
    cuts = np.fmin(np.fmax(cuts, left), right).astype(np.intp)
    sizes = np.diff(cuts, axis=0)
    sizes[1, outline > 0] = 0

    copies = np.where(hollow, 3, 1)
    spans = Spans(*(column.repeat(copies) for column in spans))
    thirds = np.flatnonzero(hollow.repeat(copies))
    spans.x[thirds], spans.size[thirds] = cuts[:3].T.ravel(), sizes.T.ravel()
    spans.fill[thirds[1::3]] = Fill.SOLID
    return spans
