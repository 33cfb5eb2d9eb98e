"""Draws large upright shapes through slices of the target, a band of rows at a time."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tussock.draw import Blend

from ._arrays import Array, ranges, slices
from ._pixels import OPAQUE, WHITE, Source, mix, narrow, scaled, spread, wide
from ._setup import Fill, Shapes

_BAND_PIXELS = 1 << 15
"""The pixels in one band: few enough for the working arrays to stay in the processor's cache."""
MAX_COORDINATES = 1 << 18
MAX_CACHED_PIXELS = 1 << 19
"""These bound memory."""
MIN_SOLID_PIXELS, MIN_IMAGE_PIXELS = 1024, 1536
"""The size from which a shape is faster to draw alone than among spans."""
ROW_COST_PIXELS = 4
"""The cost of starting a span, as a number of pixels."""
_SOLID, _ALPHA = int(Fill.SOLID), int(Blend.ALPHA)


def are_blocks(shapes: Shapes) -> Array:
    """Returns which shapes a BlockPainter can draw, and would draw faster than spans do."""
    left, top, right, bottom = shapes.bounds
    work = (right - left + ROW_COST_PIXELS) * (bottom - top)
    solid = (shapes.fill == Fill.SOLID) & (work >= MIN_SOLID_PIXELS)
    image = (shapes.fill >= Fill.NEAREST) & (work >= MIN_IMAGE_PIXELS) & (shapes.plane[3] == 0)
    result: Array = shapes.upright & (solid | image)
    return result


class _Block(NamedTuple):
    shape: int
    bounds: list[int]
    style: tuple[int, int, int, int, int]
    """The fill, colour, blend, base and stride."""
    columns: Array
    rows: Array
    """The coordinate among the texels of each of its columns and rows of pixels."""


class BlockPainter:
    """Draws blocks in order. Small ones that look the same, as tiles do, are sampled once."""

    def __init__(self, target: Array, shapes: Shapes, which: Array, texels: Array) -> None:
        self._target, self._texels = target, texels
        self._blocks = _blocks_of(shapes, which)
        self._next = next(self._blocks, None)
        self._sources: dict[object, Source] = {}
        self._cached_pixels = 0

    def draw_before(self, shape: int) -> None:
        """Draws the remaining blocks that come before this shape."""
        while self._next and self._next.shape < shape:
            self._draw(self._next)
            self._next = next(self._blocks, None)

    def _draw(self, block: _Block) -> None:
        _, (left, top, right, bottom), style, columns, rows = block
        fill, color, blend, _, _ = style
        area = self._target[top:bottom, left:right]
        if fill == _SOLID and color >= OPAQUE and blend == _ALPHA:
            area[:] = color
            return
        step = max(_BAND_PIXELS // (right - left), 1)
        if fill == _SOLID:
            source = Source(np.full(right - left, color, np.uint32), blend)
            for y in range(0, bottom - top, step):
                source.blend_into(area[y : y + step])
        elif bottom - top <= step:
            self._cached(style, columns, rows).blend_into(area)
        else:
            for y in range(0, bottom - top, step):
                self._sample(style, columns, rows[y : y + step]).blend_into(area[y : y + step])

    def _cached(self, style: tuple[int, ...], columns: Array, rows: Array) -> Source:
        key = style, columns.tobytes(), rows.tobytes()
        if (source := self._sources.get(key)) is None:
            source = self._sample(style, columns, rows)
            if self._cached_pixels < MAX_CACHED_PIXELS:
                self._sources[key] = source
                self._cached_pixels += len(columns) * len(rows)
        return source

    def _sample(self, style: tuple[int, ...], columns: Array, rows: Array) -> Source:
        fill, color, blend, base, stride = style
        sample = _nearest if fill == Fill.NEAREST else _linear
        pixels = sample(self._texels[base:], stride, columns, rows)
        if color != WHITE:
            pixels = scaled(pixels, np.full(len(columns), color, np.uint32))
        return Source(pixels, blend)


def _blocks_of(shapes: Shapes, which: Array) -> Iterator[_Block]:
    """Yields the blocks with these indices. Their coordinates are worked out many at a time."""
    left, top, right, bottom = shapes.bounds.take(which, axis=1)
    for part in slices(right - left + bottom - top, MAX_COORDINATES):
        group = which[part]
        a, b, a_step, _, _, b_step = shapes.plane.take(group, axis=1)
        least_a, least_b, most_a, most_b = shapes.limits.take(group, axis=1)
        columns = _coordinates(a, a_step, left[part], right[part], least_a, most_a)
        rows = _coordinates(b, b_step, top[part], bottom[part], least_b, most_b)
        fields = shapes.fill, shapes.color, shapes.blend, shapes.base, shapes.stride
        styles = zip(*[each[group].tolist() for each in fields], strict=True)
        bounds = shapes.bounds.take(group, axis=1).T.tolist()
        yield from map(_Block, group.tolist(), bounds, styles, columns, rows)


def _coordinates(
    at: Array, step: Array, start: Array, stop: Array, least: Array, most: Array
) -> list[Array]:
    sizes = stop - start
    values = ranges(start, sizes) * step.repeat(sizes) + at.repeat(sizes)
    whole = np.fmin(np.fmax(values, least.repeat(sizes)), most.repeat(sizes)).astype(np.intp)
    return [whole[low:high] for low, high in pairwise([0, *sizes.cumsum().tolist()])]


def _nearest(texels: Array, stride: int, columns: Array, rows: Array) -> Array:
    low, last = sorted((rows.item(0), rows.item(-1)))
    high = last + 1
    if high - low <= len(rows) and high * stride <= len(texels) and stride <= 4 * len(columns):
        # Whole lines are cheaper to pick from than single texels, and at 1:1 need no picking.
        lines = texels[low * stride : high * stride].reshape(-1, stride)
        if columns.item(-1) - columns.item(0) == len(columns) - 1 and (np.diff(columns) == 1).all():
            lines = lines[:, columns[0] : columns[-1] + 1]
        else:
            lines = lines.take(columns, axis=1, mode="clip")
        picked: Array = lines.take(rows - low, axis=0, mode="clip")
        return picked
    index: Array = (rows * stride)[:, None] + columns
    return texels.take(index, mode="clip")


def _linear(texels: Array, stride: int, columns: Array, rows: Array) -> Array:
    """Filters along each row of texels that is needed, once, and then between those rows."""
    across, down = columns & 255, rows & 255
    columns, rows = columns >> 8, rows >> 8
    if not (across.any() or down.any()):
        return _nearest(texels, stride, columns, rows)
    low, high = sorted((int(rows[0]), int(rows[-1])))
    if high - low < 2 * len(rows):
        needed, upper, lower = np.arange(low, high + 2), rows - low, rows - (low - 1)
    else:
        needed, upper = np.concatenate([rows, rows + 1]), np.arange(len(rows))
        lower = upper + len(rows)
    # A neighbour beyond the source rectangle may be read, but its weight is 0.
    index = (needed * stride)[:, None] + columns
    first, second = texels.take(index, mode="clip"), texels.take(index + 1, mode="clip")
    lines = mix(wide(first), wide(second), wide(spread(across)))
    return narrow(mix(lines.take(upper, 0), lines.take(lower, 0), down.astype(np.uint16)[:, None]))
