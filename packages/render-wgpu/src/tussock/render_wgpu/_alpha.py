"""Converts between the straight alpha outside the renderer and the premultiplied alpha inside."""

import numpy as np
from numpy.typing import NDArray

_EVEN_BYTES = np.uint32(0x00FF00FF)


def premultiply(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Returns contiguous RGBA whose colours are multiplied by their alpha, rounded to nearest."""
    pixels = np.ascontiguousarray(pixels)
    words = pixels.view("<u4")
    if words.min() >= 0xFF000000:
        return pixels
    alphas = words >> 24
    red_and_blue = _scaled(words & _EVEN_BYTES, alphas)
    green = _scaled(words >> 8 & 0xFF, alphas)
    packed: NDArray[np.uint32] = red_and_blue | green << 8 | alphas << 24
    return packed.view(np.uint8)


def _scaled(channels: NDArray[np.uint32], alphas: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Scales two channels a word. Adding the high byte back makes the shift a division by 255."""
    channels *= alphas
    channels += 0x00800080
    channels += channels >> 8 & _EVEN_BYTES
    channels >>= 8
    channels &= _EVEN_BYTES
    return channels


def unpremultiply(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Returns RGBA with straight alpha. A colour that exceeds its alpha is clamped."""
    if pixels.view("<u4").min() >= 0xFF000000:
        return pixels
    alphas = pixels[..., 3:].astype(np.uint16)
    colors = (pixels[..., :3].astype(np.uint16) * 255 + alphas // 2) // np.maximum(alphas, 1)
    return np.concatenate([np.minimum(colors, 255), alphas], axis=2).astype(np.uint8)
