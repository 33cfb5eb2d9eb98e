"""Makes whatever a game wrote into a console's array safe to send."""

import numpy as np
from numpy.typing import NDArray

from tussock.draw import cell_width

TAIL = 0
"""In place of a glyph: the right half of the wide one before it."""
SPACE = 0x20

_REPLACEMENT = 0xFFFD


def printable(glyphs: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Returns a copy in which characters of no width, such as controls, are blank.

    Each wide glyph has its TAIL. A window squeezes one that has no room, and a terminal cannot.
    """
    widths = _widths(glyphs)
    result = np.where(widths, glyphs, np.uint32(SPACE))
    heads = widths == 2
    room = np.zeros_like(heads)
    room[:, :-1] = result[:, 1:] == SPACE
    result[heads & ~room] = _REPLACEMENT
    result[:, 1:][(heads & room)[:, :-1]] = TAIL
    return result


def blank_halves(glyphs: NDArray[np.uint32]) -> None:
    """Blanks what is left of a wide glyph whose other half was covered or clipped."""
    heads, tails = _widths(glyphs) == 2, glyphs == TAIL
    whole = heads[:, :-1] & tails[:, 1:]
    heads[:, :-1] &= ~whole
    tails[:, 1:] &= ~whole
    glyphs[heads | tails] = SPACE


def _widths(glyphs: NDArray[np.uint32]) -> NDArray[np.uint8]:
    widths = np.ones(glyphs.shape, np.uint8)
    unusual = (glyphs < SPACE) | (glyphs > 0x7E)
    codes, which = np.unique(glyphs[unusual], return_inverse=True)
    known = [cell_width(chr(code)) if code <= 0x10FFFF else 0 for code in codes.tolist()]
    widths[unusual] = np.array(known, np.uint8)[which]
    return widths
