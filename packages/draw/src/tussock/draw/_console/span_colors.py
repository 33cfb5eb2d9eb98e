"""Gives the colours of spans to a console's cells."""

from collections.abc import Iterator
from unicodedata import bidirectional

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color

from .._spans import Marked, indices
from .characters import WIDE_TAIL, cell_width


def letter_colors(marked: Marked) -> Iterator[Color | None] | None:
    """Returns the colour of each character that takes a cell and is no space, in order.

    It is None for text that has no colours, or whose cells will be in another order.
    """
    text = marked.text
    if not marked.colors or any(bidirectional(each) in ("R", "AL", "RLO") for each in text):
        return None
    colors: dict[int, Color] = {}
    for span, color in marked.colors:
        colors |= dict.fromkeys(indices(span, len(text)), color)
    return (colors.get(at) for at, each in enumerate(text) if cell_width(each) and each.strip())


def colored_cells(
    codes: NDArray[np.uint32], colors: Iterator[Color | None]
) -> Iterator[tuple[int, Color]]:
    """Yields the index and the colour of each of a line's cells that has one, using up `colors`."""
    color = None
    for at, code in enumerate(codes.tolist()):
        if code != WIDE_TAIL:
            color = next(colors, None) if chr(code).strip() else None
        if color:
            yield at, color
