"""How characters map to the cells of a grid."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

WIDE_TAIL = 0
"""The glyph of the cell that a wide character to its left spreads into. Elsewhere it is blank."""
SPACE = ord(" ")
LAST_CODE = 0x10FFFF

MAX_MARKS = 4
"""In one cell. No language puts more on a letter."""

Clusters: TypeAlias = Mapping[tuple[int, int], str]
"""The text of each cell whose character has combining marks, by the cell's (y, x)."""

_NO_CELL = frozenset(["Cc", "Cf", "Cs", "Mn", "Me", "Zl", "Zp"])
_SELECTOR = re.compile("[\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
"""These count as marks but have no shape, and some would change a terminal's idea of a width."""


def cell_width(character: str) -> int:
    """Returns the cells that a character takes: 2 if it is wide, 0 for a control or mark, or 1."""
    category = unicodedata.category(character)
    if category in _NO_CELL:
        return 0
    # Python calls some unassigned code points wide, and no terminal does.
    return 2 if category != "Cn" and unicodedata.east_asian_width(character) in "WF" else 1


def _is_mark(character: str) -> bool:
    """Whether it is drawn on the character before it, as an accent or a Thai vowel is."""
    return unicodedata.category(character) in ("Mn", "Me") and not _SELECTOR.match(character)


def width_of_code(code: int) -> int:
    """Returns `cell_width` for any number that a game may have written to a console's array."""
    return cell_width(chr(code)) if code <= LAST_CODE else 0


def paragraphs(text: str) -> list[str]:
    """Returns a text's lines, with marks composed and tabs made spaces."""
    if text.isascii() and text.isprintable():
        return [text]
    return unicodedata.normalize("NFC", text).replace("\t", " ").splitlines() or [""]


def encode(line: str) -> NDArray[np.uint32]:
    """Returns one code for each cell that a line takes."""
    if not (line.isascii() and line.isprintable()):
        line = "".join([("", c, c + chr(WIDE_TAIL))[cell_width(c)] for c in line])
    return np.frombuffer(line.encode("utf-32-le"), "<u4")


def find_clusters(line: str) -> dict[int, str]:
    """Returns each of a line's characters that has marks, with them, by the index of its cell."""
    found: dict[int, str] = {}
    if not line.isascii():
        base, at, cells = " ", 0, 0
        for character in line:
            if width := cell_width(character):
                base, at, cells = character, cells, cells + width
            elif _is_mark(character) and base != " ":
                found[at] = (found.get(at, base) + character)[: 1 + MAX_MARKS]
    return found


def decode(glyphs: NDArray[Any], clusters: Clusters) -> list[str]:
    """Returns rows of cells as text that is safe to show. A wide character covers two cells."""
    rows = []
    for y, codes in enumerate(glyphs.tolist()):
        row, spread = [], False
        for x, code in enumerate(codes):
            width = width_of_code(code)
            if not (spread and code == WIDE_TAIL):
                row.append(clusters.get((y, x), chr(code)) if width else " ")
            spread = width == 2
        rows.append("".join(row))
    return rows
