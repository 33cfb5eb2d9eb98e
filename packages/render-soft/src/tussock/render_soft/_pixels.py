"""Arithmetic on pixels: premultiplied RGBA in a uint32, with red in the lowest byte."""

import numpy as np

from tussock.draw import Blend

from ._arrays import Array

WHITE = 0xFFFFFFFF
OPAQUE = 0xFF000000
"""Every opaque pixel is at least this, and no other is."""


def premultiplied(rgba: Array) -> Array:
    """Returns premultiplied pixels from straight RGBA bytes along the last axis."""
    straight = np.ascontiguousarray(rgba).view(np.uint32)[..., 0]
    return scaled(straight | OPAQUE, spread(straight >> 24))


def straight(pixels: Array) -> Array:
    """Returns straight RGBA bytes along a new last axis. A colour above its alpha is clamped."""
    rgba: Array = pixels.copy().view(np.uint8).reshape(*pixels.shape, 4)
    for y in np.flatnonzero(pixels.min(axis=1, initial=WHITE) < OPAQUE):
        row = rgba[y].astype(np.uint16)
        alpha = row[:, 3:]
        color = (row[:, :3] * 255 + alpha // 2) // np.maximum(alpha, 1)
        rgba[y, :, :3] = np.minimum(color, 255) * (alpha > 0)
    return rgba


def spread(levels: Array) -> Array:
    """Returns pixels with one level, from 0 to 255, in all four channels."""
    return levels.astype(np.uint32, copy=False) * np.uint32(0x01010101)


def wide(pixels: Array) -> Array:
    """Returns the channels as uint16, which leaves room for a product."""
    return pixels.view(np.uint8).astype(np.uint16)


def narrow(channels: Array) -> Array:
    return channels.astype(np.uint8).view(np.uint32)


def scaled(pixels: Array, factors: Array) -> Array:
    """Multiplies channel by channel, rounded to nearest, so white changes nothing."""
    return _scaled(pixels, wide(factors))


def _scaled(pixels: Array, factors: Array) -> Array:
    product = wide(pixels)
    product *= factors
    product += 127
    product //= 255
    return narrow(product)


def mix(first: Array, second: Array, weights: Array) -> Array:
    """Interpolates wide channels by `weights` 256ths from `first` to `second`, overwriting both."""
    # The difference wraps when it is negative, and the sum wraps back.
    second -= first
    second *= weights
    first <<= 8
    first += second
    first += 128
    first >>= 8
    return first


def added(under: Array, source: Array) -> Array:
    """Returns the sum, clamped to 255."""
    light = source.view(np.uint8)
    total: Array = np.minimum(under.view(np.uint8), ~light)
    total += light
    return total.view(np.uint32)


def over(under: Array, source: Array) -> Array:
    """Blends with ALPHA, which is the same as ADD for a source whose alpha is 0."""
    return added(_scaled(under, _transparency(source)), source)


def _transparency(source: Array) -> Array:
    """Returns wide channels that each hold 255 less their pixel's alpha."""
    return wide(spread(~source >> 24))


def multiplied(under: Array, source: Array) -> Array:
    if source.min(initial=WHITE) >= OPAQUE:  # As a light map is.
        return scaled(under, source)
    # Additive light in a render target can exceed its alpha, so a factor can exceed 255.
    factors = wide(source) + _transparency(source)
    product = np.multiply(under.view(np.uint8), factors, dtype=np.uint32)
    product += 127
    product //= 255
    return narrow(product.clip(0, 255, out=product))


def blended(under: Array, source: Array, blend: int) -> Array:
    """Blends `source`, which may be one row for all, and must have an alpha of 0 for ADD."""
    if blend == Blend.ADD:
        return added(under, source)
    if blend == Blend.MULTIPLY:
        return multiplied(under, source)
    return source if source.min() >= OPAQUE else over(under, source)


class Source:
    """Pixels that may be blended onto many areas of their size, with their alpha looked at once."""

    def __init__(self, pixels: Array, blend: int) -> None:
        self._pixels, self._blend = pixels, blend
        self._is_opaque = blend == Blend.ALPHA and pixels.min() >= OPAQUE
        is_over = blend == Blend.ALPHA and not self._is_opaque
        self._transparency = _transparency(pixels) if is_over else None

    def blend_into(self, area: Array) -> None:
        if self._is_opaque:
            area[:] = self._pixels
        elif self._transparency is not None:
            area[:] = added(_scaled(area, self._transparency), self._pixels)
        else:
            area[:] = blended(area, self._pixels, self._blend)
