"""What a character comes to in a grid of cells."""

import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray

TAIL = 0
"""The glyph of the cell that a wide character to its left spreads into. Elsewhere it is blank."""
SPACE = ord(" ")
LAST_CODE = 0x10FFFF

_NO_CELL = frozenset(["Cc", "Cf", "Cs", "Mn", "Me", "Zl", "Zp"])


def cell_width(character: str) -> int:
    """2 for a wide character, 0 for a control, a mark or anything else with no cell, or 1."""
    category = unicodedata.category(character)
    if category in _NO_CELL:
        return 0
    # Python calls some unassigned code points wide, and no terminal does.
    return 2 if category != "Cn" and unicodedata.east_asian_width(character) in "WF" else 1


def width_of_code(code: int) -> int:
    """`cell_width` of any number that a game may have written to a console's array."""
    return cell_width(chr(code)) if code <= LAST_CODE else 0


def paragraphs(text: str) -> list[str]:
    """The text's lines, with marks composed and tabs made spaces."""
    if text.isascii() and text.isprintable():
        return [text]
    return unicodedata.normalize("NFC", text).replace("\t", " ").splitlines() or [""]


def encode(line: str) -> NDArray[np.uint32]:
    """One code for each cell that a line takes."""
    if not (line.isascii() and line.isprintable()):
        line = "".join([("", c, c + chr(TAIL))[cell_width(c)] for c in line])
    return np.frombuffer(line.encode("utf-32-le"), "<u4")


def decode(codes: NDArray[Any]) -> str:
    """A row of cells as text that is safe to show, a wide character standing for both of its."""
    row, spread = [], False
    for code in codes.tolist():
        width = width_of_code(code)
        if not (spread and code == TAIL):
            row.append(chr(code) if width else " ")
        spread = width == 2
    return "".join(row)
