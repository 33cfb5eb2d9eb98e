"""Converts between the straight alpha outside the renderer and the premultiplied alpha inside."""

import numpy as np
import PIL.Image
from numpy.typing import NDArray


def premultiply(pixels: NDArray[np.uint8]) -> bytes:
    """Returns RGBA whose colours are multiplied by their alpha, rounded to nearest."""
    return PIL.Image.fromarray(pixels).convert("RGBa").tobytes()


def unpremultiply(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Returns RGBA with straight alpha. A colour that exceeds its alpha is clamped."""
    if pixels.view("<u4").min() >= 0xFF000000:
        return pixels
    alphas = pixels[..., 3:].astype(np.uint16)
    colors = (pixels[..., :3].astype(np.uint16) * 255 + alphas // 2) // np.maximum(alphas, 1)
    return np.concatenate([np.minimum(colors, 255), alphas], axis=2).astype(np.uint8)
