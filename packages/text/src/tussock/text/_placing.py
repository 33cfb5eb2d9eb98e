"""Turns a layout into quads, for one scale."""

from __future__ import annotations

import re
import struct
from math import floor
from typing import NamedTuple

import numpy as np

from tussock.draw import QUAD, Paint, QuadKind
from tussock.draw.backend import indices
from tussock.values import Color

from ._atlas import GlyphAtlas
from ._face import Face
from ._layout import Layout
from ._raster import PHASES, is_crisp

_pack_sides = struct.Struct("f8x5f").pack
_pack_fill = struct.Struct("HBx").pack
_pack_quad = struct.Struct("2f32s4s4s").pack
_COLOR_AT = 40
MAX_RASTER_EM = 256.0
"""Larger text is drawn from glyphs of this size, enlarged."""
_SMALL_EM = 28.0
"""Under this, a fraction of a pixel in a glyph's size or place can be seen."""
_TEXT_COLOR = Color(0, 0, 0, 0).rgba
_CJK = re.compile("[\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef]")
"""The CJK blocks, whose glyphs stand alone in their squares."""

_Ink = tuple[float, float, bytes, bytes]
"""A glyph's offset from its origin, and the bytes of its quad before and after the colour."""


class Strike(NamedTuple):
    """A face as it is rasterised: at an em in pixels, with an outline, to be drawn at a zoom."""

    face: Face
    size: float
    phases: int
    zoom: float
    thickness: float = 0
    hollow: bool = False

    def ink(self, atlas: GlyphAtlas, shape: int) -> _Ink | None:
        """Returns the ink of `shape`, which is a glyph's number times `phases` plus its phase."""
        face, size, phases, zoom, thickness, hollow = self
        slot = atlas.slot((face, shape // phases, size, shape % phases, thickness, hollow))
        if slot is None:
            return None
        left, top, u, v, width, height, page = slot
        kind = QuadKind.NEAREST if face.grid and is_crisp(face, size) else QuadKind.LINEAR
        sides = _pack_sides(width * zoom, height * zoom, u, v, width, height)
        return float(left * zoom), float(top * zoom), sides, _pack_fill(page, kind)

    def quad(self, atlas: GlyphAtlas, shape: int) -> bytes:
        """Returns a shape's packed quad at (0, 0), or no bytes if it is blank."""
        if (ink := self.ink(atlas, shape)) is None:
            return b""
        return _pack_quad(*ink[:3], _TEXT_COLOR, ink[3])


def place(
    atlas: GlyphAtlas, layout: Layout, paint: Paint | None, scale: float
) -> list[tuple[int, bytes]]:
    """Returns packed quads in drawing order, each with the index of the character that it shows."""
    if paint is None:
        return _quads(atlas, layout, scale)
    quads = []
    # An outline thicker than the letters are high would only cost time.
    outline = min(paint.outline, layout.em) * scale
    if paint.shadow and paint.shadow_color.a:
        across, down = (_whole(each * scale) for each in paint.shadow)
        quads += _quads(atlas, layout, scale, paint.shadow_color.rgba, outline, across, down)
    if outline and paint.outline_color.a:
        quads += _quads(atlas, layout, scale, paint.outline_color.rgba, outline)
    letters = _quads(atlas, layout, scale)
    return quads + (_color_spans(letters, layout, paint) if paint.spans else letters)


def pages_of(records: bytes) -> set[int]:
    """Returns the numbers of the atlas pages that packed quads use."""
    return set(np.flatnonzero(np.bincount(np.frombuffer(records, QUAD)["texture"])).tolist())


def _whole(offset: float) -> int:
    """Rounds an offset to whole pixels, but never to 0 unless it is 0."""
    return round(offset) or (offset > 0) - (offset < 0)


def _quads(
    atlas: GlyphAtlas,
    layout: Layout,
    scale: float,
    rgba: bytes = _TEXT_COLOR,
    outline: float = 0,
    across: int = 0,
    down: int = 0,
) -> list[tuple[int, bytes]]:
    """Returns a packed quad for each glyph that has ink, with its index."""
    quads = []
    em, text, last = layout.em * scale, layout.text, None
    hollow, has_cjk = bool(outline) and not (across or down), bool(_CJK.search(text))
    for row, line in zip(layout.rows, layout.lines, strict=True):
        pen, advanced = float(floor(line.bounds.x * scale + 0.5)), 0.0
        # Python is quickest when both sides of a sum or a product are floats.
        baseline = float(floor(line.baseline * scale + 0.5) + down)
        for run in row.runs:
            for face, number, index, advance, right, up in run.glyphs:
                if face is not last:
                    # A pixel font's size depends on whether each character is CJK.
                    last = None if has_cjk and face.grid else face
                    size, phases, zoom = sizing(face, em, text[index : index + 1])
                    steps = float(phases)
                    thickness = outline and max(round(outline / zoom * 4), 1) / 4
                    is_shadow = face.is_bitmap and not outline and rgba is not _TEXT_COLOR
                    strike = face, size, phases, zoom, thickness, hollow or is_shadow
                    inks, slack = atlas.table(strike), em - size * zoom if face.grid else 0
                x = pen + (advanced + right) * em
                if slack:
                    x += advance * slack / 2
                advanced += advance
                step = floor(x * steps + 0.5)
                shape = number * phases + step % phases
                try:
                    ink = inks[shape]
                except KeyError:
                    ink = inks[shape] = Strike(*strike).ink(atlas, shape)
                if ink:
                    left, top, sides, fill = ink
                    y = baseline - round(up * em) if up else baseline
                    try:
                        quad = _pack_quad(
                            step // phases + across + left, y + top, sides, rgba, fill
                        )
                    except (OverflowError, struct.error):  # It is beyond any screen.
                        continue
                    quads.append((index, quad))
    return quads


def _color_spans(
    letters: list[tuple[int, bytes]], layout: Layout, paint: Paint
) -> list[tuple[int, bytes]]:
    """Gives letters their spans' colours, drawing one colour at a time and no transparent one."""
    shown = [glyph[2] for row in layout.rows for run in row.runs for glyph in run.glyphs]
    colors: dict[int, Color | None] = dict.fromkeys(shown)
    for span, each in paint.spans:
        colors.update(dict.fromkeys(indices(span, max(len(layout.text), 1)), each))
    groups: dict[Color | None, list[tuple[int, bytes]]] = {each: [] for each in colors.values()}
    for letter in letters:
        index, quad = letter
        if (color := colors[index]) is None:
            groups[None].append(letter)
        elif color.a:
            groups[color].append((index, quad[:_COLOR_AT] + color.rgba + quad[_COLOR_AT + 4 :]))
    return [letter for group in groups.values() for letter in group]


def sizing(face: Face, em: float, character: str) -> tuple[float, int, float]:
    """Returns the em to rasterise at, the number of subpixel phases, and the zoom to draw with."""
    if grid := face.grid:
        times = max(round(em / grid), 1)
        alone = _CJK.match(character)
        if alone:
            # A CJK glyph has a pixel to spare in its square, and is far clearer on the grid.
            times = max(floor(em * 1.1 / grid), 1)
        low, high = (0.8, 1.1) if alone else (0.999, 1.001)
        if low <= times * grid / em <= high:
            return (times * grid, 1, 1) if em <= MAX_RASTER_EM else (grid, 1, times)
    if em > MAX_RASTER_EM:
        return MAX_RASTER_EM, 1, em / MAX_RASTER_EM
    # Few enough sizes that a zooming camera reuses glyphs; too fine to be seen.
    if em >= _SMALL_EM:
        return round(em), 1, 1
    return (
        max(round(em * 4), 1) / 4,
        1 if grid and not (face.is_bitmap and em < grid) else PHASES,
        1,
    )
