"""Works out the colour of every pixel of many spans, before it is blended."""

import numpy as np

from ._arrays import Array, ranges, run_starts
from ._pixels import WHITE, mix, narrow, scaled, spread, wide
from ._setup import Fill, Shapes
from ._spans import Spans


def shade(shapes: Shapes, spans: Spans, texels: Array) -> Array:
    """Returns premultiplied pixels, one span after another."""
    fills = np.flatnonzero(np.bincount(spans.fill)).tolist()
    if len(fills) == 1:
        return _shade(fills[0], shapes, spans, texels)
    each = spans.fill.repeat(spans.size)
    pixels: Array = np.empty(len(each), np.uint32)
    for fill in fills:
        own = spans.part(np.flatnonzero(spans.fill == fill))
        pixels[each == fill] = _shade(fill, shapes, own, texels)
    return pixels


def _shade(fill: int, shapes: Shapes, spans: Spans, texels: Array) -> Array:
    # What is constant across a shape is repeated from the shape, in fewer and longer runs.
    starts = run_starts(spans.shape)
    shape, counts = spans.shape.take(starts), np.add.reduceat(spans.size, starts)

    def each(column: Array) -> Array:
        return column.take(shape, axis=-1).repeat(counts, axis=-1)

    if fill == Fill.SOLID:
        return each(shapes.color)
    plane = shapes.plane.take(spans.shape, axis=1)
    first = plane[:2] + plane[2:4] * spans.x + plane[4:] * spans.y
    steps = plane[2 : 6 if fill == Fill.STRETCHED_BOX else 4].take(starts, axis=1)
    steps = steps.astype(np.float32).repeat(counts, axis=1)
    point = steps[:2] * ranges(np.zeros(len(spans.size), np.float32), spans.size)
    point += first.astype(np.float32).repeat(spans.size, axis=1)
    limits = each(shapes.limits)
    if fill in (Fill.BOX, Fill.STRETCHED_BOX):
        pixels = _box(point, limits, None if fill == Fill.BOX else steps)
    else:
        np.maximum(point, limits[:2], out=point)
        np.minimum(point, limits[2:], out=point)
        sample = _nearest if fill == Fill.NEAREST else _linear
        pixels = sample(texels, point.astype(np.int32), each(shapes.base), each(shapes.stride))
    return pixels if shapes.color.take(shape).min() == WHITE else scaled(pixels, each(shapes.color))


def _nearest(texels: Array, point: Array, index: Array, stride: Array) -> Array:
    offset = point[1] * stride
    offset += point[0]
    index += offset
    return texels.take(index, mode="clip")


def _linear(texels: Array, point: Array, index: Array, stride: Array) -> Array:
    fraction = point & 255
    point >>= 8
    top_left = _nearest(texels, point, index, stride)
    if not fraction.any():
        return top_left
    # A neighbour beyond the source rectangle may be read, but its weight is 0.
    across, down = wide(spread(fraction.view(np.uint32)))
    to_right = texels[1:]
    top = mix(wide(top_left), wide(to_right.take(index, mode="clip")), across)
    index += stride
    bottom = wide(texels.take(index, mode="clip"))
    bottom = mix(bottom, wide(to_right.take(index, mode="clip")), across)
    return narrow(mix(top, bottom, down))


def _box(point: Array, limits: Array, steps: Array | None) -> Array:
    """Returns white with a rounded box's coverage. With no `steps`, a unit is a pixel."""
    radius, outline = limits[2:]
    beyond = abs(point)
    beyond -= limits[:2]
    beyond += radius
    outside = beyond.clip(0, np.inf)
    length = np.sqrt(outside[0] * outside[0] + outside[1] * outside[1])
    distance = np.maximum(*beyond).clip(-np.inf, 0)
    distance += length
    distance -= radius
    thickness = outline
    if steps is not None:
        sideways = beyond[0] > beyond[1]
        normal = np.where(length > 0, outside / length, np.stack([sideways, ~sideways]))
        normal = np.copysign(normal, point)
        units_per_pixel = np.hypot((normal * steps[:2]).sum(0), (normal * steps[2:]).sum(0))
        distance /= units_per_pixel
        thickness = outline / units_per_pixel
    inside = 0.5 - distance
    coverage = inside.clip(0, 1)
    if outline.any():
        coverage -= (inside - thickness).clip(0, 1) * (outline > 0)
    coverage *= 255
    coverage += 0.5
    return spread(coverage)
