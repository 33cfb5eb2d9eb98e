"""One font of one file, as HarfBuzz reads it."""

from __future__ import annotations

import struct
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from unicodedata import category

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from tussock.data import FileError
from tussock.data.backend import wrong_kind

from ._pixel_grid import PixelGrid, find_grid
from ._unicode import script_runs

EM = 1 << 16
"""Font units to the em. It is a power of two, so advances add up exactly in any order."""

_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
_OUTLINES = frozenset(["glyf", "CFF ", "CFF2"])


class FontError(FileError):
    """Raised for a font file that cannot be read."""


class Ink(NamedTuple):
    """A glyph's alpha, indexed [y, x], and the offset of its top-left from its origin."""

    left: int
    top: int
    coverage: NDArray[np.uint8]
    colors: NDArray[np.uint8] | None = None
    """Its own RGB, if it is not simply white."""


class Face:
    """A HarfBuzz font, with its line metrics, its pixel grid and the ink of its glyphs."""

    is_bitmap = False
    unit = 1 / EM
    """One of the font's units, in ems."""

    def __init__(self, data: bytes, path: Path, index: int = 0, pixels_per_em: int = 0) -> None:
        check_header(data, len(data), path)
        count = hb.Face(data).count
        if count and not 0 <= index < count:
            raise FontError(path, f"It has no font at index {index}. It holds {count}, from 0.")
        face = hb.Face(data, index if count else 0)
        self.font = hb.Font(face)
        self.font.scale = EM, EM
        extents = self.font.get_font_extents("ltr")
        self._ascent: int = extents.ascender
        self._descent: int = -extents.descender
        if not face.glyph_count or self._ascent + self._descent <= 0 or not face.unicodes:
            raise FontError(path, "It is not a TrueType or OpenType font, or is damaged.")
        if not any(len(face.reference_table(tag)) for tag in _OUTLINES):
            raise FontError(path, "It holds only bitmaps.", "Use a font that has outlines.")
        self._stated_grid = pixels_per_em

    def beside(self, first: Face) -> Face:
        """Returns the face as it is used in a stack that starts with `first`."""
        return self

    def ink(self, number: int, em: float, shift: float) -> Ink | None:
        """Draws a glyph at `em` pixels, moved right by part of a pixel. None if it is blank."""
        crisp = bool(self.grid) and em % self.grid == 0
        zoom = int(em // self.grid) if crisp else 1
        unit = em / zoom / EM
        raster = hb.RasterDraw()
        across, up = shift, 0.0
        if crisp and self.pixel_grid and (extents := self.font.get_glyph_extents(number)):
            across, up = self.pixel_grid.shift(extents.x_bearing * unit)
        raster.transform = (unit, 0, 0, unit, across, up)
        raster.draw_glyph(self.font, number)
        image = raster.render()
        if image is None or not (image.extents.width and image.extents.height):
            return None
        left, bottom, width, height, stride = image.extents
        # HarfBuzz's rows run upward.
        ink = np.frombuffer(image.buffer, np.uint8).reshape(height, stride)[::-1, :width]
        if crisp:
            ink = ((ink > 127) * np.uint8(255)).repeat(zoom, 0).repeat(zoom, 1)
        elif em < 2 * self.grid:
            # Strokes of about a pixel that straddle two would otherwise be a faint grey.
            ink = (255 * (ink / 255) ** 0.7 + 0.5).astype(np.uint8)
        return Ink(left * zoom, -(bottom + height) * zoom, ink)

    @cached_property
    def grid(self) -> int:
        """A pixel font's pixels to the em, and 0 for any other."""
        return self.pixel_grid.size if self.pixel_grid else self._stated_grid

    @cached_property
    def pixel_grid(self) -> PixelGrid | None:
        """The grid that its outlines lie on, if they do."""
        return find_grid(self.font, self._stated_grid)

    @cached_property
    def line(self) -> tuple[float, float]:
        """The ascent and the line's height in ems. A pixel font's are whole pixels."""
        ascent, descent = self._ascent / EM, self._descent / EM
        if grid := self.grid:
            ascent, descent = max(round(ascent * grid), 1) / grid, round(descent * grid) / grid
        return ascent, ascent + descent

    @cached_property
    def plain_characters(self) -> frozenset[str]:
        """Those of its characters that are visible, stand alone and are never right-to-left."""
        codes = chain(range(0x20, 0x590), range(0x1E00, 0x2C00))
        owned = (chr(code) for code in codes if self.font.get_nominal_glyph(code))
        return frozenset(c for c in owned if c == " " or category(c)[0] in "LNPS")

    @cached_property
    def scripts(self) -> frozenset[str]:
        """The scripts that it has any letter of, as ISO 15924 tags."""
        letters = "".join(filter(str.isalpha, map(chr, self.font.face.unicodes)))
        return frozenset(script for _, _, script in script_runs(letters))


def check_header(data: bytes, size: int, path: Path) -> None:
    """Raises FontError unless `data`, the start of a file of `size` bytes, is a whole font."""
    if data.startswith((b"wOFF", b"wOF2")):
        raise FontError(path, "It is a web font.", "Use its .ttf or .otf instead.")
    if not data.startswith(_SIGNATURES):
        problem, fix = wrong_kind(data, "a font") or ("", "Name a .ttf, .otf or .fnt file.")
        raise FontError(path, f"It is not a TrueType or OpenType font. {problem}".rstrip(), fix)
    # HarfBuzz takes a table that is cut off for an empty one, and would draw blanks.
    start = int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0
    if start + 12 > len(data) and len(data) < size:
        return
    length = 16 * int.from_bytes(data[start + 4 : start + 6])
    tables = data[start + 12 : start + 12 + length]
    places = struct.iter_unpack(">8xII", tables[: len(tables) // 16 * 16])
    if start + 12 + length > size or any(offset + count > size for offset, count in places):
        raise FontError(path, "It is damaged: the file is cut short.", "Copy it again.")
