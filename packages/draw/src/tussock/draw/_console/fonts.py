"""Fonts for consoles, which give glyphs and the rules for laying out text."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from tussock.values import Direction

from .._image import Image, check_image
from .atlas import Atlas, Pixels, stretch_glyph, tile_side

MAX_ATLASES = 8

CP437 = (
    " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
    + bytes(range(32, 127)).decode("ascii")
    + "⌂"
    + bytes(range(128, 256)).decode("cp437")
)
"""The 256 characters of the IBM PC, in the order of most roguelikes' tile sheets."""


class CellFont:
    """The base of fonts for consoles. It has no glyphs, and lays out only left-to-right text.

    A Font's `cell_font()` gives one with Unifont's glyphs and Unicode's rules.
    """

    native: tuple[int, int] | None = None
    """The size of its glyphs in pixels, or None if they are outlines."""

    def __init__(self) -> None:
        self._atlases: dict[tuple[int, int, CellFont | None], Atlas] = {}
        """The glyphs that have been drawn, by tile size and fallback, least recently used first."""
        self.missed: set[str] = set()
        """The characters that were drawn, and that neither it nor its fallback has."""

    def glyph(self, character: str, width: int, height: int) -> Pixels | None:
        """Returns a character's straight RGBA at a size, or None if the font lacks it.

        A cell's foreground multiplies it.

        Combining marks may follow the character. With no glyph for those, it is asked for alone.
        """
        return None

    def joined(self, paragraph: str) -> str:
        """Returns a paragraph with joining letters, such as Arabic's, in their contextual forms."""
        return paragraph

    def breaks(self, paragraph: str) -> list[int]:
        """Returns the indices before which a line may break, in order."""
        return [each.end() for each in re.finditer(" +", paragraph)]

    def ordered(
        self, paragraph: str, lines: Sequence[tuple[int, int]], direction: Direction | None
    ) -> tuple[Direction, list[tuple[str, Sequence[int]]]]:
        """Returns a paragraph's direction, and each line's characters from left to right.

        With each line's characters come their indices in it, as it is read.
        """
        return direction or "ltr", [(paragraph[a:b], range(b - a)) for a, b in lines]

    def _atlas_for(self, fallback: CellFont | None, width: float, height: float) -> Atlas:
        """Returns the atlas for cells that are this many screen pixels wide and high."""
        across, down = self.native or (None, None)
        key = tile_side(width, across), tile_side(height, down), fallback
        atlas = self._atlases.pop(key) if key in self._atlases else Atlas(*key[:2])
        self._atlases[key] = atlas
        if len(self._atlases) > MAX_ATLASES:
            del self._atlases[next(iter(self._atlases))]
        return atlas


class TileFont(CellFont):
    """A console's font that is cut from an image of `columns` by `rows` glyphs.

    The glyphs are `characters`, in reading order. In an image with no transparency, the colour of
    the first pixel of the space's tile is made transparent. Characters that it lacks come from
    Unifont.
    """

    def __init__(
        self, sheet: Image, columns: int = 16, rows: int = 16, characters: str = CP437
    ) -> None:
        super().__init__()
        check_image(sheet, "TileFont")
        if min(columns, rows) < 1 or sheet.width % columns or sheet.height % rows:
            raise ValueError(
                f"A {sheet.width}x{sheet.height} sheet is not {columns} by {rows} equal tiles. "
                "Give its columns and rows."
            )
        if len(characters) > columns * rows:
            raise ValueError(
                f"{len(characters)} characters are too many for {columns} by {rows} tiles. "
                "Give the sheet's own as characters=."
            )
        self.native = sheet.width // columns, sheet.height // rows
        self._numbers = {character: number for number, character in enumerate(characters)}
        self._tiles = cut_tiles(sheet.pixels, columns, rows, self._numbers.get(" ", 0))

    def glyph(self, character: str, width: int, height: int) -> Pixels | None:
        """Returns a character's tile at a size, or None if the sheet lacks it."""
        number = self._numbers.get(character)
        return None if number is None else stretch_glyph(self._tiles[number], width, height)


def cut_tiles(sheet: Pixels, columns: int, rows: int, blank: int | None) -> Pixels:
    """Returns a copy of a sheet's equal tiles, indexed [tile, y, x].

    If the sheet is opaque, the first colour of the tile `blank` is made transparent, or with None
    the commonest colour.
    """
    height, width = sheet.shape[0] // rows, sheet.shape[1] // columns
    tiles = sheet.reshape(rows, height, columns, width, 4).swapaxes(1, 2).copy()
    tiles = tiles.reshape(-1, height, width, 4)
    if tiles[..., 3].min() == 255:
        if blank is None:
            colors, counts = np.unique(tiles.view(np.uint32), return_counts=True)
            back = colors[[counts.argmax()]].view(np.uint8)
        else:
            back = tiles[blank, 0, 0].copy()
        if not back[:3].any() and (tiles[..., :3] == tiles[..., :1]).all():
            # Greys on black are how much of a pixel is covered.
            tiles[..., 3], tiles[..., :3] = tiles[..., 0].copy(), 255
        else:
            tiles[(tiles == back).all(axis=-1)] = 0
    return tiles
