"""The glyph atlas: rasterised glyphs, packed in shelves on a few pages."""

import numpy as np
from numpy.typing import NDArray

from tussock.draw import Texture

PAGE_SIZE = 512


class GlyphAtlas:
    """Pages only grow. To free them, drop the atlas: whatever still shows a page keeps it."""

    def __init__(self) -> None:
        self.pages: tuple[Texture, ...] = ()
        self._x = self._y = self._shelf_height = 0

    def add(self, coverage: NDArray[np.uint8]) -> tuple[int, int, int]:
        """Stores a white glyph with this alpha. Returns its page's number, x and y."""
        height, width = coverage.shape
        if self._x + width > PAGE_SIZE:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        if not self.pages or self._y + height > PAGE_SIZE or width > PAGE_SIZE:
            shape = max(height, PAGE_SIZE), max(width, PAGE_SIZE)
            self.pages += (Texture(shape[1], shape[0], np.zeros((*shape, 4), np.uint8)),)
            self._x = self._y = self._shelf_height = 0
        pixels = np.full((height, width, 4), 255, np.uint8)
        pixels[..., 3] = coverage
        x, y = self._x, self._y
        self.pages[-1].write(x, y, pixels)
        self._x += width
        self._shelf_height = max(self._shelf_height, height)
        return len(self.pages) - 1, x, y
