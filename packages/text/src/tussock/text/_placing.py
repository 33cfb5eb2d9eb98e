"""Turns a layout into quads, for one scale."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from math import floor

import numpy as np

from tussock.draw import QUAD, Paint, QuadKind
from tussock.values import Color

from ._atlas import GlyphAtlas
from ._face import Face
from ._layout import Layout
from ._raster import PHASES, is_crisp

_pack = struct.Struct("3f8x5f4BHBx").pack
MAX_RASTER_EM = 256.0
"""Larger text is drawn from glyphs of this size, enlarged."""
_SMALL_EM = 28.0
"""Under this, a fraction of a pixel in a glyph's size or place can be seen."""
_TEXT_COLOR = Color(0, 0, 0, 0)
_CJK_BLOCKS = ("\u2e80", "\ud7ff"), ("\uf900", "\ufaff"), ("\uff00", "\uffef")
"""The CJK blocks, whose glyphs stand alone in their squares."""

_PlacedGlyph = tuple[Face, int, int, float, int, int, int, float]
"""A glyph's face, number, index, em and phase, then its x and y in pixels and its zoom."""


def place(
    atlas: GlyphAtlas, layout: Layout, paint: Paint | None, scale: float
) -> list[tuple[int, bytes]]:
    """Returns packed quads in drawing order, each with the index of the character that it shows."""
    glyphs = list(_placed_glyphs(layout, scale))
    if paint is None:
        return quads_of(atlas, glyphs)
    quads = []
    # An outline thicker than the letters are high would only cost time.
    outline = min(paint.outline, layout.em) * scale
    if paint.shadow and paint.shadow_color.a:
        across, down = (_whole(each * scale) for each in paint.shadow)
        quads += quads_of(atlas, glyphs, paint.shadow_color, outline, across, down)
    if outline and paint.outline_color.a:
        quads += quads_of(atlas, glyphs, paint.outline_color, outline)
    colors: dict[Color | None, list[_PlacedGlyph]] = {}
    for glyph in glyphs:
        color = next((color for span, color in reversed(paint.spans) if glyph[2] in span), None)
        colors.setdefault(color, []).append(glyph)
    for color, same in colors.items():
        if color is None or color.a:
            quads += quads_of(atlas, same, _TEXT_COLOR if color is None else color)
    return quads


def pages_of(records: bytes) -> set[int]:
    """Returns the numbers of the atlas pages that packed quads use."""
    return set(np.flatnonzero(np.bincount(np.frombuffer(records, QUAD)["texture"])).tolist())


def _whole(offset: float) -> int:
    """Rounds an offset to whole pixels, but never to 0 unless it is 0."""
    return round(offset) or (offset > 0) - (offset < 0)


def quads_of(
    atlas: GlyphAtlas,
    glyphs: list[_PlacedGlyph],
    color: Color = _TEXT_COLOR,
    outline: float = 0,
    across: int = 0,
    down: int = 0,
) -> list[tuple[int, bytes]]:
    """Returns a packed quad for each glyph that has ink, with its index."""
    quads = []
    r, g, b, a = color
    hollow = bool(outline) and not (across or down)
    for face, number, index, em, phase, x, y, zoom in glyphs:
        thickness = outline and max(round(outline / zoom * 4), 1) / 4
        if slot := atlas.slot((face, number, em, phase, thickness, hollow)):
            left, top, u, v, width, height, page = slot
            kind = QuadKind.NEAREST if face.grid and is_crisp(face, em) else QuadKind.LINEAR
            x0, y0 = x + across + left * zoom, y + down + top * zoom
            sides = width * zoom, height * zoom
            try:
                quad = _pack(x0, y0, *sides, u, v, width, height, r, g, b, a, page, kind)
            except (OverflowError, struct.error):  # It is beyond any screen.
                continue
            quads.append((index, quad))
    return quads


def _placed_glyphs(layout: Layout, scale: float) -> Iterator[_PlacedGlyph]:
    em, last = layout.em * scale, None
    for row, line in zip(layout.rows, layout.lines, strict=True):
        pen, baseline = floor(line.bounds.x * scale + 0.5), floor(line.baseline * scale + 0.5)
        advanced = 0.0
        for run in row.runs:
            for face, number, index, advance, right, up in run.glyphs:
                if face is not last or face.grid:
                    last = face
                    size, phases, zoom = sizing(face, em, layout.text[index : index + 1])
                x = pen + (advanced + right) * em
                if face.grid:
                    x += advance * (em - size * zoom) / 2
                column, phase = divmod(floor(x * phases + 0.5), phases)
                yield face, number, index, size, phase, column, baseline - round(up * em), zoom
                advanced += advance


def sizing(face: Face, em: float, character: str) -> tuple[float, int, float]:
    """Returns the em to rasterise at, the number of subpixel phases, and the zoom to draw with."""
    if grid := face.grid:
        times = max(round(em / grid), 1)
        alone = any(first <= character <= last for first, last in _CJK_BLOCKS)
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
    return max(round(em * 4), 1) / 4, 1 if grid else PHASES, 1
