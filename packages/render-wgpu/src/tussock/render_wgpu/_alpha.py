"""Converts between the straight alpha outside the renderer and the premultiplied alpha inside."""

import numpy as np
import PIL.Image
from numpy.typing import NDArray


def premultiply(pixels: NDArray[np.uint8]) -> bytes | memoryview:
    """Returns RGBA whose colours are multiplied by their alpha, rounded to nearest."""
    if pixels.flags.c_contiguous and pixels[:1, :1, :3].tobytes() == b"\xff\xff\xff":
        # A mask, such as a shadow, is white all over, and may change in every frame.
        words = pixels.view("<u4").ravel()
        if np.bitwise_and.reduce(words) & 0xFFFFFF == 0xFFFFFF:
            levels: NDArray[np.uint32] = words >> 24
            levels *= 0x01010101
            return levels.data.cast("B")
    return PIL.Image.fromarray(pixels).convert("RGBa").tobytes()


def unpremultiply(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Returns RGBA with straight alpha. A colour that exceeds its alpha is clamped."""
    if pixels.view("<u4").min() >= 0xFF000000:
        return pixels
    alphas = pixels[..., 3:].astype(np.uint16)
    colors = (pixels[..., :3].astype(np.uint16) * 255 + alphas // 2) // np.maximum(alphas, 1)
    return np.concatenate([np.minimum(colors, 255), alphas], axis=2).astype(np.uint8)
