"""Draws one large upright shape through slices of the target, a band of rows at a time."""

import numpy as np

from tussock.draw import Blend

from ._arrays import Array
from ._pixels import OPAQUE, WHITE, blended, mix, narrow, scaled, spread, wide
from ._setup import Fill, Shapes

_BAND_PIXELS = 1 << 15
"""The pixels in one band: few enough for the working arrays to stay in the processor's cache."""
MIN_SOLID_PIXELS, MIN_IMAGE_PIXELS = 1024, 2048
"""The size from which a shape is faster to draw alone than among spans."""
ROW_COST_PIXELS = 4
"""The cost of starting a span, as a number of pixels."""


def are_blocks(shapes: Shapes) -> Array:
    """Returns which shapes `draw_block` can draw, and would draw faster than spans do."""
    left, top, right, bottom = shapes.bounds
    work = (right - left + ROW_COST_PIXELS) * (bottom - top)
    solid = (shapes.fill == Fill.SOLID) & (work >= MIN_SOLID_PIXELS)
    image = (shapes.fill >= Fill.NEAREST) & (work >= MIN_IMAGE_PIXELS) & (shapes.plane[3] == 0)
    result: Array = shapes.upright & (solid | image)
    return result


def draw_block(target: Array, shapes: Shapes, shape: int, texels: Array) -> None:
    left, top, right, bottom = shapes.bounds[:, shape].tolist()
    fill, color, blend = int(shapes.fill[shape]), int(shapes.color[shape]), int(shapes.blend[shape])
    area = target[top:bottom, left:right]
    if fill == Fill.SOLID and color >= OPAQUE and blend == Blend.ALPHA:
        area[:] = color
        return
    colors = np.full(right - left, color, np.uint32)
    if fill != Fill.SOLID:
        a, b, a_step, _, _, b_step = shapes.plane[:, shape].tolist()
        least_a, least_b, most_a, most_b = shapes.limits[:, shape].tolist()
        columns = _coordinates(a, a_step, left, right, least_a, most_a)
        rows = _coordinates(b, b_step, top, bottom, least_b, most_b)
        sample = _nearest if fill == Fill.NEAREST else _linear
        texels, stride = texels[shapes.base[shape] :], int(shapes.stride[shape])
    step = max(_BAND_PIXELS // (right - left), 1)
    for y in range(0, bottom - top, step):
        source = colors
        if fill != Fill.SOLID:
            source = sample(texels, stride, columns, rows[y : y + step])
            if color != WHITE:
                source = scaled(source, colors)
        area[y : y + step] = blended(area[y : y + step], source, blend)


def _coordinates(at: float, step: float, start: int, stop: int, least: float, most: float) -> Array:
    values = np.arange(start, stop, dtype=np.float64) * step + at
    result: Array = np.fmin(np.fmax(values, least), most).astype(np.intp)
    return result


def _nearest(texels: Array, stride: int, columns: Array, rows: Array) -> Array:
    low, high = int(rows.min()), int(rows.max()) + 1
    if high - low <= len(rows) and high * stride <= len(texels) and stride <= 4 * len(columns):
        # Whole lines are cheaper to pick from than single texels, and at 1:1 need no picking.
        lines = texels[low * stride : high * stride].reshape(-1, stride)
        if (np.diff(columns) == 1).all():
            lines = lines[:, columns[0] : columns[-1] + 1]
        else:
            lines = lines.take(columns, axis=1, mode="clip")
        picked: Array = lines[rows - low]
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
