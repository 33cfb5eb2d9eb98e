"""Turns a console's code points into tiles of one texture."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterable
from typing import Protocol, TypeAlias

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from .._texture import MAX_TEXTURE_SIZE, Texture
from .characters import LAST_CODE, SPACE, WIDE_TAIL, Clusters, width_of_code

Pixels: TypeAlias = NDArray[np.uint8]

_BLANK = 1
"""The first tile in use, so that 0 in the table can mean a code that was never seen."""
_WIDE = 1 << 30
_COLUMNS = 64
_FIRST_ROWS = 4
MAX_TILE_SIZE = 64
"""Beyond this, glyphs are enlarged as they are drawn. It leaves room for 16,384 tiles."""


class GlyphSource(Protocol):
    """What an atlas needs of a CellFont."""

    missed: set[str]

    def glyph(self, character: str, width: int, height: int) -> Pixels | None: ...


def tile_side(pixels: float, native: int | None) -> int:
    """Returns a tile's size: never more than `pixels`, so sampling skips none of its lines."""
    side = max(math.floor(min(pixels, MAX_TEXTURE_SIZE) + 1e-3), 1)
    if native and native <= MAX_TILE_SIZE and (side % native == 0 or side > MAX_TILE_SIZE):
        return native
    return min(side, MAX_TILE_SIZE)


class Atlas:
    """Tiles of one size, in reading order.

    A wide character has three: itself squeezed into one cell, its left half and its right.
    """

    def __init__(self, width: int, height: int) -> None:
        self.tile = width, height
        self._reset()

    def tiles(
        self,
        glyphs: NDArray[np.uint32],
        clusters: Clusters,
        font: GlyphSource,
        fallback: GlyphSource | None,
    ) -> NDArray[np.uint32] | None:
        """Returns each cell's tile, or None if one texture cannot hold them all at this size.

        Read `texture` afterwards, as it may have been replaced.
        """
        found: NDArray[np.uint32] = self._table.take(glyphs, mode="clip")
        texts = set(clusters.values())
        if np.count_nonzero(found) < found.size or not texts <= self._clusters.keys():
            codes = np.unique(glyphs[found == 0].clip(max=LAST_CODE + 1)).tolist()
            if self._count + _tile_count(codes, texts - self._clusters.keys()) > self._capacity:
                codes = np.unique(glyphs.clip(max=LAST_CODE + 1)).tolist()
                count = _BLANK + 1 + _tile_count(codes, texts)
                if count > math.prod(MAX_TEXTURE_SIZE // side for side in self.tile):
                    return None
                self._reset(count)
            for code in codes:
                is_shown = code != SPACE and width_of_code(code)
                self._table[code] = self._add(chr(code), font, fallback) if is_shown else _BLANK
            for text in sorted(texts - self._clusters.keys()):
                self._clusters[text] = self._add(text, font, fallback)
            found = self._table.take(glyphs, mode="clip")
        for at, text in clusters.items():
            found[at] = self._clusters[text]
        if self._has_wide:
            heads = (found[:, :-1] >= _WIDE) & (glyphs[:, 1:] == WIDE_TAIL)
            found[:, 1:][heads] = found[:, :-1][heads] + 2
            found[:, :-1] += heads
            found &= _WIDE - 1
        return found

    def _reset(self, room: int = 0) -> None:
        """Forgets every tile, and widens the texture if that many would not fit."""
        width, height = self.tile
        rows, self._columns = MAX_TEXTURE_SIZE // height, _COLUMNS
        while self._columns * rows < room and self._columns < MAX_TEXTURE_SIZE // width:
            self._columns = min(2 * self._columns, MAX_TEXTURE_SIZE // width)
        # Pages of zeros cost nothing until they are written.
        self._table = np.zeros(LAST_CODE + 2, np.uint32)
        self._clusters: dict[str, int] = {}
        self._count, self._capacity = _BLANK + 1, rows * self._columns
        self._has_wide = False
        self.texture = _blank(self._columns * width, _FIRST_ROWS * height)

    def _add(self, text: str, font: GlyphSource, fallback: GlyphSource | None) -> int:
        """Stores a character with any marks, and returns its entry for the table."""
        cells, (width, height) = width_of_code(ord(text[0])), self.tile
        pixels = _glyph(text, cells * width, height, font, fallback)
        entry = self._count | (_WIDE if cells == 2 else 0)
        if cells == 2:
            self._has_wide = True
            self._store(stretch_glyph(pixels, width, height))
            self._store(pixels[:, :width])
        self._store(pixels[:, -width:])
        return entry

    def _store(self, pixels: Pixels) -> None:
        width, height = self.tile
        row, column = divmod(self._count, self._columns)
        if (row + 1) * height > (old := self.texture).height:
            assert old.pixels is not None
            self.texture = _blank(
                old.width, min(2 * old.height, self._capacity // self._columns * height)
            )
            self.texture.write(0, 0, old.pixels)
        self.texture.write(column * width, row * height, pixels)
        self._count += 1


def _tile_count(codes: list[int], texts: Iterable[str]) -> int:
    return sum((0, 1, 3)[width_of_code(code)] for code in (*codes, *(ord(t[0]) for t in texts)))


def _blank(width: int, height: int) -> Texture:
    return Texture(width, height, np.zeros((height, width, 4), np.uint8))


def _glyph(
    character: str, width: int, height: int, font: GlyphSource, fallback: GlyphSource | None
) -> Pixels:
    for each in (font, fallback):
        if each is not None and (pixels := each.glyph(character, width, height)) is not None:
            return pixels
    if len(character) > 1:
        return _glyph(character[0], width, height, font, fallback)
    if character not in font.missed:
        font.missed.add(character)
        logging.getLogger("tussock.draw").warning(
            "No font has U+%04X, so a console shows a box for it. Give the Console a font that "
            "has it.",
            ord(character),
        )
    box = np.zeros((16, 8, 4), np.uint8)
    box[2:14, 1:7] = 255
    box[3:13, 2:6] = 0
    return stretch_glyph(box, width, height)


def stretch_glyph(pixels: Pixels, width: int, height: int) -> Pixels:
    """Resizes a glyph's RGBA, exactly at whole multiples and otherwise keeping every stroke.

    Each new pixel is the mean of the area that it covers, so glyphs that met still do.
    """
    rows, columns = pixels.shape[:2]
    if width % columns == 0 and height % rows == 0:
        return pixels.repeat(height // rows, 0).repeat(width // columns, 1)
    picture = PIL.Image.fromarray(pixels).convert("RGBa")
    picture = picture.resize((columns * width, rows), PIL.Image.Resampling.NEAREST)
    picture = picture.reduce((columns, 1))
    picture = picture.resize((width, rows * height), PIL.Image.Resampling.NEAREST)
    return np.asarray(picture.reduce((1, rows)).convert("RGBA"))
