"""Works out, for all quads at once, what the rasteriser needs to know about each."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from tussock.draw import Blend, QuadKind

from ._arrays import Array
from ._gather import Gathered
from ._outlines import SAMPLE_OFFSET, bounds_of, corners_of

STRETCH_TOLERANCE = 1e-4
"""A box whose axes differ in scale or squareness by less than this is not stretched."""


class Fill(IntEnum):
    """How a pixel's colour follows from its coordinates (a, b) and its quad's four `limits`."""

    SOLID = 0
    BOX = 1
    """Pixels from the centre. Limits: half the width and height, the radius, the outline."""
    STRETCHED_BOX = 2
    """As BOX, in the box's own units."""
    NEAREST = 3
    """Texels from the one at `base`. Limits: the least a and b, then the greatest."""
    LINEAR = 4
    """As NEAREST, in 256ths of a texel from that texel's centre."""


class Shapes(NamedTuple):
    """The quads that can show, in painter's order along each array's last axis."""

    x: Array
    """Four rows of corners, as is `y`."""
    y: Array
    bounds: Array
    """Rows of left, top, right and bottom."""
    upright: Array
    """Whether it covers every pixel of its bounds."""
    fill: Array
    plane: Array
    """Rows of a and b at pixel (0, 0), their steps along x, and their steps along y."""
    limits: Array
    base: Array
    """An index into the texel pool."""
    stride: Array
    color: Array
    """Premultiplied, but with an alpha of 0 for ADD."""
    blend: Array


def set_up(gathered: Gathered) -> Shapes:
    quads, origin, u, v = gathered[:4]
    kind = quads["kind"]
    source = quads["source"].T.astype(np.float64, order="C")
    area = (u.conjugate() * v).imag
    upright = ((u.imag == 0) & (v.real == 0)) | ((u.real == 0) & (v.imag == 0))
    upright &= kind != QuadKind.TRIANGLE
    x, y = corners_of(gathered, upright)
    bounds = bounds_of(x, y, gathered.clip)

    # Each quad's s and t at the centre of pixel (0, 0), and their steps along x and along y.
    across, down = np.stack([v.imag, -u.imag]) / area, np.stack([-v.real, u.real]) / area
    plane = np.stack([across * (0.5 - origin.real) + down * (0.5 - origin.imag), across, down])
    fill = np.zeros(len(quads), np.uint8)
    limits = np.zeros((4, len(quads)))
    base = np.zeros(len(quads), np.intp)
    rgba = quads["color"].T * gathered.tint / 255
    good = (kind <= QuadKind.LINEAR) & (bounds[2] > bounds[0]) & (bounds[3] > bounds[1])
    good &= np.isfinite(x + y).all(axis=0) & np.isfinite(area) & (area != 0)

    if len(boxes := np.flatnonzero(kind == QuadKind.ROUNDED)):
        fill[boxes], plane[..., boxes], limits[:, boxes], fade = _boxes(
            plane.take(boxes, axis=2), source.take(boxes, axis=1)
        )
        rgba[3, boxes] *= fade
    if (textured := kind >= QuadKind.NEAREST).any():
        own = _images(plane, source, gathered.texture, kind == QuadKind.LINEAR)
        columns: tuple[Array, ...] = (fill, plane, limits, base)
        for column, values in zip(columns, (kind, *own), strict=True):
            np.copyto(column, values, where=textured)
        good &= ~textured | (gathered.texture[1] > 0)
    good &= (kind < QuadKind.ROUNDED) | np.isfinite(source).all(axis=0)

    rgba[:3] *= rgba[3] / 255
    good &= rgba[3] >= 0.5
    rgba[3, gathered.blend == Blend.ADD] = 0
    color = (rgba.T + 0.5).astype(np.uint8, order="C").view(np.uint32)[:, 0]
    columns = (x, y, bounds, upright, fill, plane.reshape(6, -1), limits.astype(np.float32), base)
    kept = np.flatnonzero(good)
    stride = gathered.texture[1].astype(np.int32)
    return Shapes(*(each.take(kept, -1) for each in (*columns, stride, color, gathered.blend)))


def _boxes(plane: Array, source: Array) -> tuple[Array, Array, Array, Array]:
    """Returns the fills, planes and limits of rounded boxes, and how much the thin ones fade."""
    size = source[:2]
    plane[0] -= 0.5
    plane *= size
    (ax, bx), (ay, by) = plane[1:]
    pixels_per_unit = 1 / np.hypot(plane[1], plane[2])
    first, second = pixels_per_unit
    even = (abs(first / second - 1) < STRETCH_TOLERANCE) & (
        abs(ax * bx + ay * by) * first * second < STRETCH_TOLERANCE
    )
    radius = source[2].clip(0, size.min(axis=0) / 2)
    limits = np.concatenate([size / 2, [radius, source[3]]])
    scale = np.where(even, pixels_per_unit, 1)
    limits[:2] *= scale
    limits[2:] *= scale.min(axis=0)
    fade = (size * pixels_per_unit).min(axis=0).clip(0, 1)
    return np.where(even, Fill.BOX, Fill.STRETCHED_BOX), plane * scale, limits, fade


def _images(plane: Array, source: Array, texture: Array, linear: Array) -> tuple[Array, ...]:
    """Returns the planes, limits and bases of textured quads."""
    corner, size = source[:2], source[2:]
    plane = plane * size
    plane[0] += corner + np.where(linear, -0.5, (plane[1] + plane[2]) * SAMPLE_OFFSET)
    low, high = np.minimum(corner, corner + size), np.maximum(corner, corner + size)
    middle = (low + high - 1) / 2
    least = np.where(linear, np.minimum(low, middle), np.floor(low))
    most = np.where(linear, np.maximum(high - 1, middle), np.ceil(high) - 1)
    least = least.clip(0, texture[1:] - 1)
    most = most.clip(least, texture[1:] - 1)
    # Counting from the source's corner keeps float32 precise far into a large sheet.
    first = np.floor(least)
    plane[0] -= first
    unit, rounding = np.where(linear, 256, 1), np.where(linear, 0.5, 0)
    plane *= unit
    plane[0] += rounding
    limits = np.concatenate([least - first, most - first]) * unit + rounding
    return plane, limits, texture[0] + (first[1] * texture[1] + first[0]).astype(np.intp)
