"""The font of consoles: a glyph for each cell, and line breaking and reordering for grids."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from tussock.draw import CellFont, cell_width
from tussock.draw.backend import stretch_glyph
from tussock.values import Direction

from ._face import Face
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

_BOX_DRAWING = range(0x2500, 0x25A0)
"""Box drawing and blocks. Few outline fonts fill a cell to its edges, so theirs are not used."""


class UnicodeCells(CellFont):
    """A CellFont that tries Unifont first, or with `own` the game's fonts before it."""

    def __init__(self, fallbacks: Fallbacks, *, own: bool) -> None:
        super().__init__()
        self._fallbacks, self._own = fallbacks, own
        self.native = None if own else (8, 16)

    def glyph(self, character: str, width: int, height: int) -> NDArray[np.uint8] | None:
        for face in self._faces(character[0]):
            if all(face.font.get_nominal_glyph(ord(each)) for each in character):
                if face is self._fallbacks.last:
                    return stretch_glyph(_unifont_glyph(face, character), width, height)
                return _fitted(face, character, width, height)
        return None

    def joined(self, paragraph: str) -> str:
        return join_arabic(paragraph)

    def breaks(self, paragraph: str) -> list[int]:
        return line_breaks(paragraph)

    def ordered(
        self, paragraph: str, lines: Sequence[tuple[int, int]], direction: Direction | None
    ) -> tuple[Direction, list[tuple[str, Sequence[int]]]]:
        # A row of glyphs, or a score, with no right-to-left letter in it is never reordered.
        base, levels = bidi_levels(paragraph)
        if not any(levels):
            return super().ordered(paragraph, lines, direction)
        if direction == "rtl" and not base:
            base, levels = bidi_levels(paragraph, direction)
        ordered: list[tuple[str, Sequence[int]]] = []
        for start, stop in lines:
            line = line_levels(paragraph, levels, base, start, stop)
            text = paragraph[start:stop]
            order = _with_marks(text, visual_order(line))
            shown = [mirror(text[i]) if line[i] & 1 else text[i] for i in order]
            ordered.append(("".join(shown), order))
        return "rtl" if base else "ltr", ordered

    def _faces(self, character: str) -> Iterator[Face]:
        if self._own:
            is_box = ord(character) in _BOX_DRAWING
            yield from (face for face in self._fallbacks.own() if face.is_bitmap or not is_box)
        yield self._fallbacks.last
        yield from self._fallbacks.before_last(None, script_runs(character)[0][2])


def _with_marks(text: str, order: list[int]) -> list[int]:
    """Returns the order with each mark, and all else that has no cell, still after its base."""
    ranks = {index: rank for rank, index in enumerate(order)}
    bases = list(accumulate((at if cell_width(each) else 0 for at, each in enumerate(text)), max))
    return sorted(range(len(text)), key=lambda at: ranks[bases[at]])


def _advance(face: Face, character: str) -> float:
    """Returns a character's advance in ems, without any marks."""
    return face.unit * int(
        face.font.get_glyph_h_advance(face.font.get_nominal_glyph(ord(character[0])))
    )


def _glyphs(face: Face, character: str) -> Iterator[tuple[int, float, float]]:
    """Yields the glyphs of a character and its marks, each with its x and y in ems."""
    if len(character) == 1:
        yield face.font.get_nominal_glyph(ord(character)), 0, 0
        return
    (buffer := hb.Buffer()).add_str(character)
    buffer.guess_segment_properties()
    hb.shape(face.font, buffer)
    pen = 0
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        yield info.codepoint, (pen + place.x_offset) * face.unit, -place.y_offset * face.unit
        pen += place.x_advance


def _unifont_glyph(face: Face, character: str) -> NDArray[np.uint8]:
    """Returns one of Unifont's glyphs in the 8 or 16 by 16 pixels that it was drawn in."""
    advance = round(_advance(face, character) * 16)
    # An Indic vowel sign has a cell, but Unifont gives it no advance and draws it to the left.
    width = max(advance, 8) if advance else 16
    pixels = _placed(face, character, 16, 0 if advance else 16, 14, width, 16)
    if width == 16 and cell_width(character[0]) == 1:
        # Strokes one pixel wide would otherwise come out grey.
        return np.maximum(pixels[:, ::2], pixels[:, 1::2])
    return pixels


def _fitted(face: Face, character: str, width: int, height: int) -> NDArray[np.uint8]:
    """Returns a glyph centred in a cell, as large as the height allows, and narrowed if need be."""
    ascent, line = face.line
    advance = _advance(face, character)
    em = round(height / line, 6)
    if face.grid and em >= face.grid:
        em = em // face.grid * face.grid
    baseline = round((height - line * em) / 2 + ascent * em)
    room = max(round(advance * em), width)
    pixels = _placed(
        face, character, em, int(room - advance * em + 1e-6) // 2, baseline, room, height
    )
    return stretch_glyph(pixels, width, height)


def _placed(
    face: Face, character: str, em: float, x: int, y: int, width: int, height: int
) -> NDArray[np.uint8]:
    pixels = np.full((height, width, 4), 255, np.uint8)
    pixels[..., 3] = 0
    for number, across, down in _glyphs(face, character):
        if (bitmap := rasterise(face, number, em, 0, 0, hollow=False)) is not None:
            left, top = x + round(across * em) + bitmap.left, y + round(down * em) + bitmap.top
            ink = np.full((*bitmap.coverage.shape, 4), 255, np.uint8)
            ink[..., 3] = bitmap.coverage
            if bitmap.colors is not None:
                ink[..., :3] = bitmap.colors
            ink = ink[max(-top, 0) :, max(-left, 0) :]
            under = pixels[max(top, 0) :, max(left, 0) :][: ink.shape[0], : ink.shape[1]]
            ink = ink[: under.shape[0], : under.shape[1]]
            np.copyto(under, ink, where=ink[..., 3:] > under[..., 3:])
    return pixels
