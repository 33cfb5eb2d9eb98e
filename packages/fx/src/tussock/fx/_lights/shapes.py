"""The shape of a light before shadows: its falloff, its cone and its image.

Points here are complex numbers in the light's unit space, where its radius is 1.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tussock.draw import Image

Array: TypeAlias = NDArray[Any]

MAX_CACHED_BYTES = 32 << 20
CONE_EDGE = 0.4
"""The share of a cone's half width over which it fades."""
MAX_CONE_EDGE_DEGREES = 15.0


class Shape(NamedTuple):
    """What tells one light's shape from another's."""

    falloff: float
    cone: float
    image: Image | None
    revision: int
    extent: float = 1.0
    """The share of the light's radius that is 1 in the points given."""

    def at(self, points: Array) -> Array:
        """Returns the straight RGBA at each point, from 0 to 1. Alpha is the light's strength."""
        if self.extent < 1:
            points = points * self.extent
        if self.image is None:
            rgba = np.ones((*points.shape, 4), np.float32)
            left = 1 - (points.real**2 + points.imag**2)
            rgba[..., 3] = left.clip(0) ** self.falloff * (left > 0)
        else:
            rgba = _sample(self.image, points)
        if self.cone < 360:
            edge = min(self.cone / 2 * CONE_EDGE, MAX_CONE_EDGE_DEGREES) + 1e-6
            inside = ((self.cone / 2 - abs(np.angle(points, deg=True))) / edge).clip(0, 1)
            rgba[..., 3] *= inside * inside * (3 - 2 * inside)
        return rgba


class ShapeImages:
    """A cache of shapes as square images."""

    def __init__(self) -> None:
        self._images: dict[tuple[Shape, int], Image] = {}
        self._bytes = 0

    def get(self, shape: Shape, size: int) -> Image:
        if (image := self._images.get((shape, size))) is None:
            if self._bytes > MAX_CACHED_BYTES:
                self._images, self._bytes = {}, 0
            pixels = (shape.at(texel_centers(size)) * 255 + 0.5).astype(np.uint8)
            image = self._images[shape, size] = Image.from_array(pixels, filter="linear")
            self._bytes += pixels.nbytes
        return image


def texel_centers(size: int) -> Array:
    """Returns the centres of the texels of a square image that spans a light, indexed [y, x]."""
    steps = (np.arange(size, dtype=np.float32) + 0.5) * (2 / size) - 1
    centers: Array = steps + np.complex64(1j) * steps[:, None]
    return centers


def _sample(image: Image, points: Array) -> Array:
    """Reads an image as light. Black is no light, just as transparency is."""
    pixels, (width, height) = image.pixels, image.size
    half = max(width, height) / 2
    x, y = points.real * half + width / 2, points.imag * half + height / 2

    def light(columns: Array, rows: Array) -> Array:
        at = rows.clip(0, height - 1).astype(np.intp), columns.clip(0, width - 1).astype(np.intp)
        texels = pixels[at] / np.float32(255)
        found: Array = texels[..., :3] * texels[..., 3:]
        return found

    if image.filter == "nearest":
        rgb = light(x, y)
    else:
        (left, across), (top, down) = np.divmod(x - 0.5, 1), np.divmod(y - 0.5, 1)
        across, down = across[..., None], down[..., None]
        upper, lower = (
            light(left, row) * (1 - across) + light(left + 1, row) * across
            for row in (top, top + 1)
        )
        rgb = upper * (1 - down) + lower * down
    strength = rgb.max(axis=-1, keepdims=True)
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    return np.concatenate([rgb / strength.clip(1e-6), strength * inside[..., None]], axis=-1)
