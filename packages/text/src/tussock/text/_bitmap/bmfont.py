"""Makes a face from a file in AngelCode's BMFont format, and its pages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tussock.data import FileError
from tussock.draw import Image

from .._face import FontError
from .channels import ONE, Channels
from .face import MAX_GLYPHS, MAX_LENGTH, MISSING, BitmapFace, BitmapGlyph
from .records import EXPORT_AGAIN, Record, read_records

MAX_PAGES = 256
MAX_PAGE_PIXELS = 1 << 26
"""The most pixels in all of a font's pages together."""
MAX_OVERHANG = 2
"""How many pixels a glyph may reach past its page, as some exporters' padding does."""
_ANY = 1 << 32
_CODE_PAGES = {
    "ANSI": (0, "cp1252"),
    "GREEK": (161, "cp1253"),
    "TURKISH": (162, "cp1254"),
    "VIETNAMESE": (163, "cp1258"),
    "HEBREW": (177, "cp1255"),
    "ARABIC": (178, "cp1256"),
    "BALTIC": (186, "cp1257"),
    "RUSSIAN": (204, "cp1251"),
    "THAI": (222, "cp874"),
    "EASTEUROPE": (238, "cp1250"),
    "OEM": (255, "cp437"),
}
"""Windows' character sets by name, with the number that the binary form gives each."""

_Pixels = NDArray[np.uint8]


def bmfont_face(data: bytes, path: Path, load_image: Callable[[Path], Image]) -> BitmapFace:
    """Returns the face of the BMFont file at `path`, which holds `data`. Raises FontError."""
    records: dict[str, list[Record]] = defaultdict(list)
    for record in read_records(data, path):
        records[record.tag].append(record)
        if len(records["char"]) > MAX_GLYPHS:
            raise record.error(f"There are over {MAX_GLYPHS:,} characters.", "Export fewer.")
    for record in records["distanceField"]:
        raise record.error("Distance fields are not drawn.", "Use the font's .ttf or .otf file.")
    for tag in ("common", "page", "char"):
        if not records[tag]:
            raise FontError(path, f"It has no {tag} record, and may be cut short.", EXPORT_AGAIN)
    common = records["common"][0]
    info = records["info"][0] if records["info"] else common
    line_height = common.number("lineHeight", 1, MAX_LENGTH)
    base = common.number("base", -MAX_LENGTH, MAX_LENGTH, line_height)
    holds = [common.number(f"{name}Chnl", 0, 255, 0) for name in ("red", "green", "blue", "alpha")]
    channels = Channels(
        tuple(min(each, ONE) for each in holds),
        outlined=info.number("outline", 0, _ANY, 0) > 0,
        packed=common.number("packed", 0, 255, 0) > 0,
    )
    pages = _read_pages(records["page"], load_image)

    @cache
    def page(number: int, channel: int | None) -> _Pixels:
        pixels = pages[number]
        return channels.page(pixels) if channel is None else channels.unpacked(pixels[..., channel])

    glyphs = {}
    for char in records["char"]:
        number = char.number("page", 0, _ANY, 0)
        if number not in pages:
            raise char.error(f"It is on page {number}, which the file does not list.")
        pixels = page(number, channels.packed_in(char.number("chnl", 0, 255, 15)))
        glyphs[_code(char, "id")] = _glyph(char, pixels, base)
    kerning = {
        (_code(pair, "first"), _code(pair, "second")): pair.number(
            "amount", -MAX_LENGTH, MAX_LENGTH
        )
        for pair in records["kerning"]
    }
    if codes := _unicode_codes(info, max(glyphs)):
        glyphs = {codes.get(code, code): glyph for code, glyph in glyphs.items()}
        kerning = {(codes.get(a, a), codes.get(b, b)): n for (a, b), n in kerning.items()}
    # The size only scales fallback fonts. Tools that pack ready-made pictures write any number.
    size = abs(info.number("size", -_ANY, _ANY, 0))
    em = size if line_height / 2 <= size <= min(line_height * 1.5, MAX_LENGTH) else line_height
    return BitmapFace(glyphs, kerning, em=em, base=base, line_height=line_height)


def _read_pages(records: list[Record], load_image: Callable[[Path], Image]) -> dict[int, _Pixels]:
    pages, total = {}, 0
    for count, record in enumerate(records):
        number, name = record.number("id", 0, MAX_PAGES - 1), record.fields.get("file")
        if not name or "\0" in name or count >= MAX_PAGES:
            raise record.error("It names no file, or is one page too many.")
        try:
            image = load_image(record.path.parent / name.replace("\\", "/"))
        except (FileError, OSError) as error:
            problem, fix = FileError.explain(getattr(error, "problem", error))
            fix = getattr(error, "fix", "") or "Put the page beside the font."
            raise record.error(
                f"Its page {name!r:.200} cannot be loaded. {problem}", fix
            ) from error
        if (total := total + image.width * image.height) > MAX_PAGE_PIXELS:
            problem = f"The pages have over {MAX_PAGE_PIXELS:,} pixels in all."
            raise record.error(problem, "Export fewer or smaller glyphs.")
        pages[number] = image.pixels
    return pages


def _code(record: Record, name: str) -> int:
    """Returns a code point. BMFont's glyph for missing characters is -1, and Hiero's is 0."""
    code = record.number(name, -1, _ANY)
    return code if 0 < code <= 0x10FFFF else MISSING


def _glyph(char: Record, page: _Pixels, base: int) -> BitmapGlyph:
    x, y = char.number("x", -_ANY, _ANY), char.number("y", -_ANY, _ANY)
    width, height = char.number("width", 0, MAX_LENGTH), char.number("height", 0, MAX_LENGTH)
    advance = char.number("xadvance", -MAX_LENGTH, MAX_LENGTH)
    if not (width and height):
        return BitmapGlyph(page[:0, :0], 0, 0, advance)
    if max(-x, -y, x + width - page.shape[1], y + height - page.shape[0]) > MAX_OVERHANG:
        raise char.error(
            f"The glyph of {width}x{height} at ({x}, {y}) is outside its page, which is "
            f"{page.shape[1]}x{page.shape[0]}.",
            "Export the font and its pages together.",
        )
    left = char.number("xoffset", -MAX_LENGTH, MAX_LENGTH, 0) - min(x, 0)
    top = char.number("yoffset", -MAX_LENGTH, MAX_LENGTH, 0) - min(y, 0)
    pixels = page[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]
    return BitmapGlyph(pixels, left, top - base, advance)


def _unicode_codes(info: Record, highest: int) -> dict[int, int]:
    """Returns the code points for a font whose ids are bytes of a Windows character set.

    Hiero also writes unicode=0, but its ids are code points, and it names no character set.
    """
    if info.number("unicode", 0, 255, 1) or highest > 255:
        return {}
    for name, (number, encoding) in _CODE_PAGES.items():
        if info.fields.get("charset") in (name, number, str(number)):
            decoded = {n: bytes([n]).decode(encoding, "ignore") for n in range(128, 256)}
            return {byte: ord(character) for byte, character in decoded.items() if character}
    return {}
