"""Nine-slices: a frame image that keeps its corners at any size."""

import math
from struct import Struct

import numpy as np

from tussock.values import Color

from ._image import Image, check_image
from ._quads import QUAD, Quads

# A column sets the x's of a quad, and a row its y's, so OR-ing the two gives the quad.
_pack_column = Struct("f4xf12xf4xf4x4s2xBx").pack
_pack_row = Struct("4xf12xf4xf4xf8x").pack
_WORDS = QUAD.itemsize // 8

MAX_FLOAT32 = float(np.finfo(np.float32).max)
MAX_CACHED_SIZES = 64
MAX_REPEATS = 512
"""The most repeats along a side. More are stretched, so that no size can exhaust memory."""


class NineSlice:
    """An image that fills any rectangle while its corners keep their size, as for a panel.

    `border` is one number, or (left, top, right, bottom), in the image's pixels.

    The edges and the centre repeat, cut off where they run out of room, unless `stretch` is set.
    `scale` enlarges the whole design.
    """

    def __init__(
        self,
        image: Image,
        border: int | tuple[int, int, int, int],
        *,
        scale: float = 1,
        stretch: bool = False,
    ) -> None:
        check_image(image, "A NineSlice")
        left, top, right, bottom = (border,) * 4 if isinstance(border, int) else border
        fits = left + right <= image.width and top + bottom <= image.height
        if min(left, top, right, bottom) < 0 or not fits:
            raise ValueError(f"A border of {border} does not fit in {image!r}.")
        if not scale > 0:
            raise ValueError(f"A nine-slice's scale must be positive, not {scale}.")
        self._image = image
        self._border = (left, top, right, bottom)
        self._scale = scale
        self._stretch_x = self._stretch_y = stretch
        if not stretch and image.texture.pixels is not None:
            # Where the middle does not vary along an axis, one stretched quad looks the same.
            columns = image.pixels[:, left : image.width - right]
            rows = image.pixels[top : image.height - bottom]
            self._stretch_x = bool((columns == columns[:, :1]).all())
            self._stretch_y = bool((rows == rows[:1]).all())
        self._cache: dict[tuple[float, float], Quads] = {}

    @property
    def image(self) -> Image:
        """The image that is cut into nine."""
        return self._image

    @property
    def border(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom borders in pixels, with `scale` applied."""
        left, top, right, bottom = (side * self._scale for side in self._border)
        return left, top, right, bottom

    def quads(self, width: float, height: float) -> Quads:
        """Returns the quads that fill this size. With too little room, the corners are cropped."""
        if (width, height) not in self._cache:
            if len(self._cache) >= MAX_CACHED_SIZES:
                self._cache.clear()
            self._cache[width, height] = self._build(width, height)
        return self._cache[width, height]

    def _build(self, width: float, height: float) -> Quads:
        image = self._image
        left, top, right, bottom = self._border
        columns = self._spans(width, image.width, left, right, self._stretch_x)
        rows = self._spans(height, image.height, top, bottom, self._stretch_y)
        white, kind = Color.WHITE.rgba, image.kind
        across = [
            _pack_column(x, dx, image.x + at, size, white, kind) for x, dx, at, size in columns
        ]
        down = [_pack_row(y, dy, image.y + at, size) for y, dy, at, size in rows]
        words = np.ndarray((1, len(columns), _WORDS), np.uint64, b"".join(across))
        words = words | np.ndarray((len(rows), 1, _WORDS), np.uint64, b"".join(down))
        return Quads(words.ravel().view(QUAD), (image.texture,))

    def _spans(
        self, length: float, source: int, first: int, last: int, stretch: bool
    ) -> list[tuple[float, float, float, float]]:
        """Returns each piece's start and length along one axis, as drawn and in the image."""
        if not 0 < length < MAX_FLOAT32:
            return []
        scale = self._scale
        crop = min(1, length / ((first + last) * scale)) if first + last else 1
        head, tail, middle = first * crop, last * crop, source - first - last
        start, end = head * scale, length - tail * scale
        spans: list[tuple[float, float, float, float]] = [(0, start, 0, head)]
        if middle and crop == 1:
            step = end - start if stretch else max(middle * scale, (end - start) / MAX_REPEATS)
            for i in range(math.ceil((end - start) / step) if end > start else 0):
                drawn = min(step, end - start - i * step)
                spans.append((start + i * step, drawn, first, middle * drawn / step))
        spans.append((end, length - end, source - tail, tail))
        return [span for span in spans if span[1] > 0]
