"""One font of one file, as HarfBuzz reads it."""

from __future__ import annotations

import struct
from functools import cached_property
from itertools import chain
from pathlib import Path
from unicodedata import category

import numpy as np
import uharfbuzz as hb

from tussock.values import FileError

from ._unicode import script_runs

EM = 1 << 16
"""A power of two, so that advances add up exactly, in whatever order."""

_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
_HEADER_BYTES = 4096
_OUTLINES = frozenset(["glyf", "CFF ", "CFF2"])
_SAMPLES = "AGSags24&ЖЯあ字한"


class FontError(FileError):
    """A font file that cannot be read."""


class Face:
    """HarfBuzz gives its measures in units of which EM make an em."""

    def __init__(self, data: bytes, path: Path, index: int = 0, pixels_per_em: int = 0) -> None:
        _check_header(data, len(data), path)
        count = hb.Face(data).count
        if count and not 0 <= index < count:
            raise FontError(path, f"It has no font at index {index}. It holds {count}, from 0.")
        face = hb.Face(data, index if count else 0)
        self.font = hb.Font(face)
        self.font.scale = EM, EM
        self._font_unit: float = EM / face.upem
        extents = self.font.get_font_extents("ltr")
        self._ascent: int = extents.ascender
        self._descent: int = -extents.descender
        if not face.glyph_count or self._ascent + self._descent <= 0 or not face.unicodes:
            raise FontError(path, "It is not a TrueType or OpenType font, or is damaged.")
        if not any(len(face.reference_table(tag)) for tag in _OUTLINES):
            raise FontError(path, "It holds only bitmaps.", "Use a font that has outlines.")
        self._stated_grid = pixels_per_em

    @cached_property
    def grid(self) -> int:
        """A pixel font's pixels to the em, and 0 for any other."""
        return self._stated_grid or self._find_grid()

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
        """Those that it has any letter of."""
        letters = "".join(filter(str.isalpha, map(chr, self.font.face.unicodes)))
        return frozenset(script for _, _, script in script_runs(letters))

    def _find_grid(self) -> int:
        """The coarsest grid that the corners of some round letters lie on, if they are steps."""
        pen = _StepPen()
        for character in _SAMPLES:
            if number := self.font.get_nominal_glyph(ord(character)):
                self.font.draw_glyph_with_pen(number, pen)
        if pen.smooth or not pen.points:
            return 0
        places = np.array(pen.points).ravel()
        for grid in range(4, 65):
            pixel = EM / grid
            if abs(places - np.rint(places / pixel) * pixel).max() <= min(
                self._font_unit, pixel / 16
            ):
                return grid
        return 0


class _StepPen:
    """Collects an outline's corners, and notes any curve or slant. The names are fontTools'."""

    def __init__(self) -> None:
        self.points: list[tuple[float, float]] = []
        self.smooth = False

    def moveTo(self, point: tuple[float, float]) -> None:  # noqa: N802
        self.points.append(point)

    def lineTo(self, point: tuple[float, float]) -> None:  # noqa: N802
        x, y = self.points[-1]
        self.smooth |= x != point[0] and y != point[1]
        self.points.append(point)

    def curveTo(self, *points: tuple[float, float]) -> None:  # noqa: N802
        self.smooth = True

    qCurveTo = curveTo  # noqa: N815

    def closePath(self) -> None:  # noqa: N802
        pass


class FontFile:
    """A face that is read when it is first needed."""

    def __init__(self, path: Path, index: int = 0, pixels_per_em: int = 0) -> None:
        self._path, self._options = path, (index, pixels_per_em)

    def check(self) -> FontFile:
        """Raises now, and not in the middle of a game, if the file is missing or is no font."""
        _check_header(self.read(_HEADER_BYTES), self._path.stat().st_size, self._path)
        return self

    @cached_property
    def face(self) -> Face:
        return Face(self.read(), self._path, *self._options)

    def read(self, size: int = -1) -> bytes:
        try:
            with self._path.open("rb") as file:
                return file.read(size)
        except OSError as error:
            raise FontError(self._path, f"The font cannot be read: {error.strerror}.") from error


def _check_header(data: bytes, size: int, path: Path) -> None:
    """`data` is the start of a file of `size` bytes."""
    if data.startswith((b"wOFF", b"wOF2")):
        raise FontError(path, "It is a web font.", "Use its .ttf or .otf instead.")
    if not data.startswith(_SIGNATURES):
        raise FontError(path, "It is not a TrueType or OpenType font.")
    # HarfBuzz takes a table that is cut off for an empty one, and would draw blanks.
    start = int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0
    if start + 12 > len(data) and len(data) < size:
        return
    length = 16 * int.from_bytes(data[start + 4 : start + 6])
    tables = data[start + 12 : start + 12 + length]
    places = struct.iter_unpack(">8xII", tables[: len(tables) // 16 * 16])
    if start + 12 + length > size or any(offset + count > size for offset, count in places):
        raise FontError(path, "It is damaged: the file is cut short.")
