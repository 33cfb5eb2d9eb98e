"""Typefaces: a font file, shaped and rasterised by HarfBuzz."""

from __future__ import annotations

import math
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

from tussock.draw import QUAD, Kind, Quads, Texture
from tussock.values import TussockError

from ._atlas import GlyphAtlas

_MOST_LINES = 2048
_MOST_PAGES = 8
_LARGEST_RASTER = 256.0
"""Larger text is drawn from glyphs of this size, enlarged."""
_PHASES = 4
"""A glyph is rasterised at this many offsets within a pixel, so that spacing looks even."""


class FontError(TussockError):
    """A font file that cannot be read."""


class _Shaped(NamedTuple):
    """A line in font units: its width, and each glyph's id, x and height over the baseline."""

    width: float
    glyphs: list[tuple[int, int, int]]


class _Glyph(NamedTuple):
    left: int
    top: int
    source: tuple[int, int, int, int]
    page: int


class Typeface:
    """A TrueType or OpenType font that draws at any size, and needs no window.

    A size is the line's height from ascent to descent, which is somewhat more than the em.
    """

    def __init__(self, data: bytes, name: str = "The font") -> None:
        if not isinstance(data, bytes):
            raise TypeError("Typeface takes a font's bytes. For a file, use Typeface.load(path).")
        face = hb.Face(data)
        self._font = hb.Font(face)
        extents = self._font.get_font_extents("ltr")
        self._ascent: int = extents.ascender
        self._height: int = extents.ascender - extents.descender
        if not face.glyph_count or self._height <= 0:
            raise FontError(f"{name} is not a TrueType or OpenType font.")
        self._raster = hb.RasterDraw()
        self._atlas = GlyphAtlas()
        self._shaped: dict[str, _Shaped] = {}
        self._lines: dict[tuple[str, float], Quads] = {}
        self._glyphs: dict[tuple[int, float, int], _Glyph | None] = {}

    @staticmethod
    def load(path: str | PathLike[str]) -> Typeface:
        try:
            data = Path(path).read_bytes()
        except OSError as error:
            raise FontError(f"The font {str(path)!r} cannot be read: {error.strerror}.") from error
        return Typeface(data, repr(str(path)))

    @staticmethod
    def default() -> Typeface:
        """DejaVu Sans, which ships with the engine. Each call reads it anew."""
        return Typeface(files(__package__).joinpath("fonts", "DejaVuSans.ttf").read_bytes())

    def measure(self, text: str, size: float) -> float:
        """The width of one line, kerning and ligatures included."""
        return self._shape(text).width * size / self._height

    def glyphs(self, text: str, pixel_size: float) -> Quads:
        """One line as white quads, in pixels from its top-left."""
        line = self._lines.get((text, pixel_size))
        if line is None:
            if len(self._atlas.pages) > _MOST_PAGES:
                self._atlas, self._glyphs, self._lines = GlyphAtlas(), {}, {}
            if len(self._lines) >= _MOST_LINES:
                self._lines.clear()
            line = self._lines[text, pixel_size] = self._place(self._shape(text), pixel_size)
        return line

    def _shape(self, text: str) -> _Shaped:
        shaped = self._shaped.get(text)
        if shaped is None:
            buffer = hb.Buffer()
            buffer.add_codepoints(list(map(ord, text)))
            buffer.guess_segment_properties()
            hb.shape(self._font, buffer)
            pen, glyphs = 0, []
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
                glyphs.append((info.codepoint, pen + place.x_offset, place.y_offset))
                pen += place.x_advance
            if len(self._shaped) >= _MOST_LINES:
                self._shaped.clear()
            shaped = self._shaped[text] = _Shaped(pen, glyphs)
        return shaped

    def _place(self, shaped: _Shaped, pixel_size: float) -> Quads:
        zoom = max(pixel_size / _LARGEST_RASTER, 1.0)
        size = pixel_size / zoom
        # Few enough sizes that a zooming camera reuses glyphs; too fine to be seen.
        raster_size = max(round(size * 4), 1) / 4 if size < 32 else float(round(size))
        phases = _PHASES if size < 32 else 1
        unit = size / self._height
        baseline = round(self._ascent * unit)
        pages: dict[Texture, int] = {}
        rows = []
        for number, x, y in shaped.glyphs:
            column, phase = divmod(math.floor(x * unit * phases + 0.5), phases)
            key = (number, raster_size, phase)
            if key not in self._glyphs:
                self._glyphs[key] = self._rasterise(*key)
            if glyph := self._glyphs[key]:
                origin = complex(column + glyph.left, baseline - round(y * unit) + glyph.top)
                _, _, width, height = glyph.source
                page = pages.setdefault(self._atlas.pages[glyph.page], len(pages))
                axes = (origin * zoom, width * zoom, height * zoom * 1j)
                rows.append((*axes, glyph.source, 255, page, Kind.LINEAR, 0))
        return Quads(np.array(rows, QUAD), tuple(pages))

    def _rasterise(self, number: int, size: float, phase: int) -> _Glyph | None:
        unit = size / self._height
        self._raster.transform = (unit, 0, 0, unit, phase / _PHASES, 0)
        self._raster.draw_glyph(self._font, number)
        image = self._raster.render()
        if image is None or not (image.extents.width and image.extents.height):
            return None
        left, bottom, width, height, stride = image.extents
        rows = np.frombuffer(image.buffer, np.uint8).reshape(height, stride)
        # A clear border gives turned and scaled glyphs a soft edge. HarfBuzz's rows run upward.
        coverage = np.zeros((height + 2, width + 2), np.uint8)
        coverage[1:-1, 1:-1] = rows[::-1, :width]
        page, x, y = self._atlas.add(coverage)
        return _Glyph(left - 1, -bottom - height - 1, (x, y, width + 2, height + 2), page)
