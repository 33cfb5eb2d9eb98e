"""Paints shapes in order: large upright ones as blocks, and all the rest as fragments."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tussock.draw import Blend

from ._arrays import Array, ranges, run_starts, slices
from ._blocks import BlockPainter, are_blocks
from ._scatter import Surface
from ._setup import Shapes
from ._shade import shade
from ._spans import Spans, spans_of

MAX_ROWS = 1 << 14
MAX_FRAGMENTS = 48_000
"""These bound memory, and keep the working arrays in the processor's cache."""
MIN_PIXELS_ALONE = 3072
"""A shape with this many pixels in its bounds is blended alone, with no search for overlaps."""


def paint(surface: Surface, shapes: Shapes, texels: Array) -> None:
    is_block = are_blocks(shapes)
    blocks = BlockPainter(surface.pixels, shapes, np.flatnonzero(is_block), texels)
    left, top, right, bottom = shapes.bounds
    alone = is_block | ((right - left) * (bottom - top) >= MIN_PIXELS_ALONE)
    # The shapes of one run are blended together. Shading ignores runs: it needs no order.
    runs = 2 * alone.cumsum() - alone

    for spans in _chunks(shapes, np.flatnonzero(~is_block)):
        colors = shade(shapes, spans, texels)
        places = ranges(spans.y * surface.pixels.shape[1] + spans.x, spans.size)
        starts = np.append(run_starts(runs.take(spans.shape)), len(spans.size))
        offsets = np.append(0, spans.size.cumsum())[starts]
        for (start, stop), (low, high) in zip(
            pairwise(starts.tolist()), pairwise(offsets.tolist()), strict=True
        ):
            first = spans.shape[start]
            blocks.draw_before(int(first))
            if first == spans.shape[stop - 1]:
                surface.blend_disjoint(places[low:high], colors[low:high], int(shapes.blend[first]))
            else:
                blends = shapes.blend.take(spans.shape[start:stop])
                _blend(surface, places[low:high], colors[low:high], blends, spans.size[start:stop])
    blocks.draw_before(len(is_block))


def _chunks(shapes: Shapes, which: Array) -> Iterator[Spans]:
    for group in slices((shapes.bounds[3] - shapes.bounds[1])[which], MAX_ROWS):
        spans = spans_of(shapes, which[group])
        for part in slices(spans.size, MAX_FRAGMENTS):
            yield spans.part(part)


def _blend(surface: Surface, places: Array, colors: Array, blends: Array, sizes: Array) -> None:
    least, most = int(blends.min()), int(blends.max())
    if least == most or most < Blend.MULTIPLY:
        surface.blend(places, colors, least)
    else:
        surface.blend_mixed(places, colors, (blends == Blend.MULTIPLY).repeat(sizes))
