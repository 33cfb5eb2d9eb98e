"""The glyph atlas: rasterised glyphs, packed in shelves on a few pages."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tussock.draw import MAX_TEXTURE_SIZE, Texture

from ._face import Face
from ._raster import rasterise

PAGE_SIZE = 512
MAX_PAGES = 12
MAX_BLANK_GLYPHS = 4096
MAX_TABLES = 64
_RECENT_BATCHES = 4
"""A page used in the last few batches is kept, even over the limit, to avoid thrashing."""

Key: TypeAlias = tuple[Face, int, float, int, float, bool]
"""The arguments of `rasterise`."""


class Slot(NamedTuple):
    """A glyph's offset from its origin, and its rectangle on a page of the atlas, in pixels."""

    left: int
    top: int
    x: int
    y: int
    width: int
    height: int
    page: int


@dataclass
class _Page:
    texture: Texture
    used: int
    keys: list[Key] = field(default_factory=list)
    x: int = 0
    y: int = 0
    shelf_height: int = 0

    def allocate(self, width: int, height: int) -> tuple[int, int] | None:
        """Reserves a rectangle and returns its top-left corner, or None if the page is full."""
        x, y, shelf = self.x, self.y, self.shelf_height
        if x + width > self.texture.width:
            x, y, shelf = 0, y + shelf, 0
        if x + width > self.texture.width or y + height > self.texture.height:
            return None
        self.x, self.y, self.shelf_height = x + width, y, max(shelf, height)
        return x, y


class GlyphAtlas:
    """Rasterises glyphs on demand and packs them into textures.

    A page is only ever added to or evicted whole, so a frame that still refers to it stays valid.
    """

    def __init__(self) -> None:
        self._pages: dict[int, _Page] = {}
        self._slots: dict[Key, Slot] = {}
        self._blanks: dict[Key, None] = {}
        self._tables: dict[object, dict[int, Any]] = {}
        self._open = -1
        self._batch = 0

    @property
    def textures(self) -> tuple[Texture, ...]:
        """The pages' textures by page number. An unused number holds some other page's."""
        pages = self._pages
        spare = next(iter(pages), 0)
        return tuple(pages.get(n, pages[spare]).texture for n in range(max(pages, default=-1) + 1))

    @property
    def needs_eviction(self) -> bool:
        """Whether there are enough pages that `evict` must be called after each batch."""
        return len(self._pages) > MAX_PAGES // 2

    def table(self, key: object) -> dict[int, Any]:
        """Returns a dictionary for results made from slots. It is dropped when any slot is."""
        if (table := self._tables.get(key)) is None:
            if len(self._tables) >= MAX_TABLES:
                self._tables.clear()
            table = self._tables[key] = {}
        return table

    def slot(self, key: Key) -> Slot | None:
        """Returns a glyph's place in the atlas, rasterising it if need be.

        None if it has no ink.
        """
        slot = self._slots.get(key)
        if slot is not None or key in self._blanks:
            return slot
        bitmap = rasterise(*key)
        if bitmap is None or max(bitmap.coverage.shape) > MAX_TEXTURE_SIZE:
            self._blanks[key] = None
            if len(self._blanks) > MAX_BLANK_GLYPHS:
                del self._blanks[next(iter(self._blanks))]
                self._tables.clear()
            return None
        height, width = bitmap.coverage.shape
        while not (
            self._open in self._pages and (at := self._pages[self._open].allocate(width, height))
        ):
            self._open = min(set(range(len(self._pages) + 1)) - self._pages.keys())
            shape = max(height, PAGE_SIZE), max(width, PAGE_SIZE)
            texture = Texture(shape[1], shape[0], np.zeros((*shape, 4), np.uint8))
            texture.holds_glyphs = True
            self._pages[self._open] = _Page(texture, self._batch)
        pixels = np.full((height, width, 4), 255, np.uint8)
        pixels[..., 3] = bitmap.coverage
        if bitmap.colors is not None:
            pixels[..., :3] = bitmap.colors
        self._pages[self._open].texture.write(*at, pixels)
        self._pages[self._open].keys.append(key)
        slot = self._slots[key] = Slot(bitmap.left, bitmap.top, *at, width, height, self._open)
        return slot

    def evict(self, used: set[int]) -> set[int]:
        """Ends a batch that used these pages, and frees and returns the oldest over the limit."""
        self._batch += 1
        for number in used:
            self._pages[number].used = self._batch
        oldest = sorted(self._pages, key=lambda number: self._pages[number].used)
        freed = {
            n for n in oldest[:-MAX_PAGES] if self._pages[n].used <= self._batch - _RECENT_BATCHES
        }
        for number in freed:
            self._tables.clear()
            for key in self._pages.pop(number).keys:
                del self._slots[key]
        return freed
