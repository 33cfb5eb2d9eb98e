"""Where a console's glyphs, and its rules for text, come from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from tussock.values import Direction

from .._image import Image, check_image

if TYPE_CHECKING:
    from .atlas import Atlas

Pixels: TypeAlias = NDArray[np.uint8]

CP437 = (
    " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
    + bytes(range(32, 127)).decode("ascii")
    + "⌂"
    + bytes(range(128, 256)).decode("cp437")
)
"""The 256 characters of the IBM PC, in the order of most roguelikes' tile sheets."""


class CellFont:
    """Glyphs that fill cells. As it stands it has none, and knows only left-to-right text.

    A Font's `cell_font()` gives one with Unifont's glyphs and Unicode's rules.
    """

    native: tuple[int, int] | None = None
    """The size of its glyphs, if they are made of pixels."""

    def __init__(self) -> None:
        self.atlases: dict[tuple[int, int, CellFont | None], Atlas] = {}
        """The glyphs that have been drawn, by size and fallback. It is the canvas's to fill."""
        self.missed: set[str] = set()
        """The characters that were drawn, and that neither it nor its fallback has."""

    def glyph(self, character: str, width: int, height: int) -> Pixels | None:
        """Straight RGBA of that size, which a cell's foreground multiplies. None if it has none.

        Combining marks may follow the character. With no glyph for those, it is asked for alone.
        """
        return None

    def joined(self, paragraph: str) -> str:
        """With letters that join, as Arabic's do, in the forms that their neighbours call for."""
        return paragraph

    def breaks(self, paragraph: str) -> list[int]:
        """The indices before which a line may break, in order."""
        return [each.end() for each in re.finditer(" +", paragraph)]

    def ordered(
        self, paragraph: str, lines: Sequence[tuple[int, int]], direction: Direction | None
    ) -> tuple[Direction, list[str]]:
        """The paragraph's direction, and the characters of each line from left to right."""
        return direction or "ltr", [paragraph[start:stop] for start, stop in lines]


class TileFont(CellFont):
    """A sheet of `columns` by `rows` glyphs, which are `characters` in reading order.

    In a sheet with no transparency, the colour of the first pixel of the space's tile is taken
    for it. Characters that the sheet lacks come from Unifont.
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
        self.native = width, height = sheet.width // columns, sheet.height // rows
        tiles = sheet.pixels.reshape(rows, height, columns, width, 4).swapaxes(1, 2).copy()
        self._tiles = tiles = tiles.reshape(-1, height, width, 4)
        self._numbers = {character: number for number, character in enumerate(characters)}
        if tiles[..., 3].min() == 255:
            paper = tiles[self._numbers.get(" ", 0), 0, 0].copy()
            if not paper[:3].any() and (tiles[..., :3] == tiles[..., :1]).all():
                # Greys on black are how much of a pixel is covered.
                tiles[..., 3], tiles[..., :3] = tiles[..., 0].copy(), 255
            else:
                tiles[(tiles == paper).all(axis=-1)] = 0

    def glyph(self, character: str, width: int, height: int) -> Pixels | None:
        number = self._numbers.get(character)
        return None if number is None else stretch_glyph(self._tiles[number], width, height)


def stretch_glyph(pixels: Pixels, width: int, height: int) -> Pixels:
    """RGBA at another size: exact at whole multiples, and otherwise with every stroke kept.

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
