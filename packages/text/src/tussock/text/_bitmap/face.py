"""A face whose glyphs are pictures."""

from __future__ import annotations

import math
from collections.abc import Mapping
from copy import copy
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from .._face import Face, Ink
from .sfnt import metrics_font

MAX_GLYPHS = 65_000
MAX_LENGTH = 1024
"""The largest glyph, advance, kerning or line height, in pixels."""
MAX_GLYPH_EMS = 8
"""The em is made large enough for this to hold, which bounds the memory of an enlarged glyph."""
MISSING = -1
"""The code of the glyph that stands for a character that no font has."""
_UNIT_STEPS = 1 << 36
"""A pixel is a whole number of these parts of an em, so advances add up exactly in any order."""
_BLANK = np.zeros((0, 0, 4), np.uint8)


class BitmapGlyph(NamedTuple):
    """A glyph's straight RGBA, its top-left from the pen on the baseline, and its advance."""

    pixels: NDArray[np.uint8]
    left: int
    top: int
    advance: int


class BitmapFace(Face):
    """A face that HarfBuzz shapes in whole pixels, and whose glyphs are copied, not rasterised.

    `glyphs` and `kerning` go by code points. `base` is the baseline's depth in a line.
    """

    is_bitmap = True

    def __init__(
        self,
        glyphs: Mapping[int, BitmapGlyph],
        kerning: Mapping[tuple[int, int], int],
        *,
        em: int,
        base: int,
        line_height: int,
    ) -> None:
        largest = max(max(glyph.pixels.shape[:2]) for glyph in glyphs.values())
        em = max(em, math.ceil(largest / MAX_GLYPH_EMS))
        complete = _stand_ins(glyphs, em) | dict(glyphs)
        self._glyphs = [complete.pop(MISSING), *complete.values()]
        numbers = {code: number for number, code in enumerate(complete, 1)}
        pairs = {
            (numbers[first], numbers[second]): amount
            for (first, second), amount in kerning.items()
            if amount and first in numbers and second in numbers
        }
        advances = [max(glyph.advance, 0) for glyph in self._glyphs]
        self.font = hb.Font(hb.Face(metrics_font(em, numbers, advances, pairs)))
        self.font.scale = em, em
        self._line_in_pixels = base, line_height
        self._set_em(em)

    def _set_em(self, em: int) -> None:
        self.grid, self.unit = em, round(_UNIT_STEPS / em) / _UNIT_STEPS
        base, line_height = self._line_in_pixels
        self.line = base * self.unit, line_height * self.unit
        self._beside: dict[int, Face] = {em: self}

    def beside(self, first: Face) -> Face:
        """Takes the pixels of a pixel font of about its size, so that both are crisp at once."""
        if not self.grid / 2 < first.grid < self.grid * 2:
            return self
        if first.grid not in self._beside:
            other = self._beside[first.grid] = copy(self)
            other._set_em(first.grid)
        return self._beside[first.grid]

    def ink(self, number: int, em: float, shift: float) -> Ink | None:
        pixels, left, top, _ = self._glyphs[number]
        if not pixels[..., 3].any():
            return None
        if em % self.grid == 0 and not shift:
            zoom = int(em // self.grid)
            pixels, left, top = pixels.repeat(zoom, 0).repeat(zoom, 1), left * zoom, top * zoom
        else:
            scale = em / self.grid
            left, across = _overlaps(left * scale + shift, pixels.shape[1], scale)
            top, down = _overlaps(top * scale, pixels.shape[0], scale)
            pixels = _resampled(pixels, across, down)
        return Ink(left, top, pixels[..., 3], pixels[..., :3])


def _stand_ins(glyphs: Mapping[int, BitmapGlyph], em: int) -> dict[int, BitmapGlyph]:
    """Returns a box, a space and an ellipsis, which layout needs and many fonts lack."""
    box = np.full((max(em * 3 // 4, 3), max(em // 2, 3), 4), 255, np.uint8)
    box[1:-1, 1:-1, 3] = 0
    found = {
        MISSING: BitmapGlyph(box, 0, -len(box), box.shape[1] + 1),
        ord(" "): BitmapGlyph(_BLANK, 0, 0, max(round(em / 3), 1)),
    }
    if (dot := glyphs.get(ord("."))) and 0 < dot.advance <= min(em, MAX_LENGTH // 3):
        height, width, _ = dot.pixels.shape
        dots = np.zeros((height, width + 2 * dot.advance, 4), np.uint8)
        for x in range(0, 3 * dot.advance, dot.advance):
            under = dots[:, x : x + width]
            np.copyto(under, dot.pixels, where=dot.pixels[..., 3:] > under[..., 3:])
        found[ord("…")] = BitmapGlyph(dots, dot.left, dot.top, 3 * dot.advance)
    return found


def _overlaps(start: float, count: int, scale: float) -> tuple[int, NDArray[np.float32]]:
    """Returns the first screen pixel under a row of scaled pixels, and how far each covers each."""
    edges = start + np.arange(count + 1) * scale
    first = math.floor(start)
    targets = np.arange(first, math.ceil(edges[-1]))[:, None]
    shared = np.minimum(edges[1:], targets + 1) - np.maximum(edges[:-1], targets)
    return first, shared.clip(0).astype(np.float32)


def _resampled(
    pixels: NDArray[np.uint8], across: NDArray[np.float32], down: NDArray[np.float32]
) -> NDArray[np.uint8]:
    """Averages by area, weighting colours by alpha so that clear pixels do not darken edges."""
    planes = pixels.transpose(2, 0, 1).astype(np.float32)
    planes[:3] *= planes[3]
    planes = down @ planes @ across.T
    planes[:3] /= np.maximum(planes[3], 1e-6)
    return (planes.transpose(1, 2, 0) + 0.5).clip(0, 255).astype(np.uint8)
