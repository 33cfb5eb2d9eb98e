"""Mixes a colour over an image, with two plain quads that any renderer can draw.

The first is the image's silhouette, which covers what is under it and holds the overlay's share of
the colour. The second adds the image, faded to the share that is left. A shader therefore sees the
image as it is.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import repeat_quads
from ._quads import Blend, Quads, multiply_colors


def overlay_colors(color: bytes, overlay: bytes, multiplies: bool) -> tuple[bytes, bytes]:
    """Returns the RGBA of an image's silhouette, and then its own."""
    (r, g, b, share), alpha = overlay, color[3]
    left = (alpha * (255 - share) + 127) // 255
    if multiplies:
        alpha, share = alpha - left, 255
    under = (r * share + 127) // 255, (g * share + 127) // 255, (b * share + 127) // 255, alpha
    return bytes(under), color[:3] + bytes((left,))


def with_overlays(sprites: Quads, overlays: NDArray[np.uint8]) -> tuple[Quads, NDArray[Any]]:
    """Does the same for many sprites. Returns their quads, and how many each sprite has."""
    counts = (overlays[:, 3] > 0) + 1
    which = (counts > 1).nonzero()[0]
    array, overlays = repeat_quads(sprites.array, counts), overlays[which]
    first = which + np.arange(len(which))
    colors, blends, share = array["color"], array["blend"], overlays[:, 3:]
    alphas, multiplies = colors[first, 3], blends[first] == Blend.MULTIPLY
    colors[first + 1, 3] = left = multiply_colors(alphas, ~share[:, 0])
    colors[first, 3] = alphas - left * multiplies
    colors[first, :3] = multiply_colors(
        overlays[:, :3], share | multiplies[:, None] * np.uint8(255)
    )
    blends[first + 1] = np.where(multiplies, Blend.MULTIPLY, Blend.ADD)
    used, numbers = np.unique(array["texture"][first], return_inverse=True)
    array["texture"][first] = numbers + len(sprites.textures)
    silhouettes = [sprites.textures[each].silhouette() for each in used.tolist()]
    return Quads(array, (*sprites.textures, *silhouettes)), counts
