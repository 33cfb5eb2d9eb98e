"""Glyphs and rules for consoles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tussock.draw import CellFont, cell_width, stretch_glyph
from tussock.values import Direction

from ._face import EM, Face
from ._fallback import Fallbacks
from ._raster import rasterise
from ._unicode import (
    bidi_levels,
    join_arabic,
    line_breaks,
    line_levels,
    mirror,
    script_runs,
    visual_order,
)

_JOINING = range(0x2500, 0x25A0)
"""Box drawing and blocks. Few fonts' reach the edges of a cell, so these are always Unifont's."""


class UnicodeCells(CellFont):
    """Unifont and then the other fonts, or with `own` the game's fonts before it."""

    def __init__(self, fallbacks: Fallbacks, *, own: bool) -> None:
        super().__init__()
        self._fallbacks, self._own = fallbacks, own
        self.native = None if own else (8, 16)

    def glyph(self, character: str, width: int, height: int) -> NDArray[np.uint8] | None:
        for face in self._faces(character):
            if number := face.font.get_nominal_glyph(ord(character)):
                if face is self._fallbacks.last:
                    return stretch_glyph(_whole_box(face, number, character), width, height)
                return _fitted(face, number, width, height)
        return None

    def joined(self, paragraph: str) -> str:
        return join_arabic(paragraph)

    def breaks(self, paragraph: str) -> list[int]:
        return line_breaks(paragraph)

    def ordered(
        self, paragraph: str, lines: Sequence[tuple[int, int]], direction: Direction | None
    ) -> tuple[Direction, list[str]]:
        # A row of glyphs, or a score, with no right-to-left letter in it is never turned about.
        base, levels = bidi_levels(paragraph)
        if not any(levels):
            return super().ordered(paragraph, lines, direction)
        if direction == "rtl" and not base:
            base, levels = bidi_levels(paragraph, direction)
        ordered = []
        for start, stop in lines:
            line = line_levels(paragraph, levels, base, start, stop)
            text = paragraph[start:stop]
            shown = [mirror(text[i]) if line[i] & 1 else text[i] for i in visual_order(line)]
            ordered.append("".join(shown))
        return "rtl" if base else "ltr", ordered

    def _faces(self, character: str) -> Iterator[Face]:
        if self._own and ord(character) not in _JOINING:
            yield from self._fallbacks.own()
        yield self._fallbacks.last
        yield from self._fallbacks.before_last(None, script_runs(character)[0][2])


def _whole_box(face: Face, number: int, character: str) -> NDArray[np.uint8]:
    """One of Unifont's glyphs in the 8 or 16 by 16 pixels that it was drawn in."""
    width = max(round(face.font.get_glyph_h_advance(number) * 16 / EM), 8)
    pixels = _placed(face, number, 16, 0, 14, width, 16)
    if width == 16 and cell_width(character) == 1:
        # Strokes one pixel wide would otherwise come out grey.
        return np.maximum(pixels[:, ::2], pixels[:, 1::2])
    return pixels


def _fitted(face: Face, number: int, width: int, height: int) -> NDArray[np.uint8]:
    """In the middle of the cell, as large as its height allows, and narrowed if it must be."""
    ascent, line = face.line
    advance = face.font.get_glyph_h_advance(number) / EM
    em = height / line
    if face.grid and em >= face.grid:
        em = em // face.grid * face.grid
    baseline = round((height - line * em) / 2 + ascent * em)
    room = max(round(advance * em), width)
    pixels = _placed(face, number, em, int(room - advance * em) // 2, baseline, room, height)
    return stretch_glyph(pixels, width, height)


def _placed(
    face: Face, number: int, em: float, x: int, y: int, width: int, height: int
) -> NDArray[np.uint8]:
    pixels = np.full((height, width, 4), 255, np.uint8)
    pixels[..., 3] = 0
    if (bitmap := rasterise(face, number, em, 0, 0, hollow=False)) is not None:
        x, y = x + bitmap.left, y + bitmap.top
        ink = bitmap.coverage[max(-y, 0) : max(height - y, 0), max(-x, 0) : max(width - x, 0)]
        x, y = max(x, 0), max(y, 0)
        pixels[y : y + ink.shape[0], x : x + ink.shape[1], 3] = ink
    return pixels
