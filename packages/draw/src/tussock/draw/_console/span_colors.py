"""Gives the colours of spans to a console's cells."""

from collections.abc import Iterator
from itertools import accumulate, islice
from unicodedata import normalize

from tussock.values import Color

from .._spans import Marked, indices
from .characters import cell_width
from .lines import Line


def letter_colors(marked: Marked) -> Iterator[Color | None] | None:
    """Returns the colour of each letter in reading order, or None if the text has no colours."""
    if not marked.colors:
        return None
    text, colors = marked.text, dict[int, Color]()
    for span, color in marked.colors:
        colors |= dict.fromkeys(indices(span, len(text)), color)
    return (colors.get(at) for at, each in enumerate(text) for _ in range(_letters(each)))


def colored_cells(line: Line, colors: Iterator[Color | None]) -> Iterator[tuple[int, Color]]:
    """Yields the index and the colour of each of a line's cells that has one, using up `colors`."""
    edges = [0, *accumulate(map(cell_width, line.text))]
    for at in sorted(range(len(line.text)), key=line.order.__getitem__):
        color, *_ = *islice(colors, _letters(line.text[at])), None
        if color:
            yield from ((cell, color) for cell in range(edges[at], edges[at + 1]))


def _letters(character: str) -> int:
    """Counts a character's letters, which wrapping, composing and ligatures do not change."""
    if not (cell_width(character) and character.strip()):
        return 0
    return sum(cell_width(each) > 0 for each in normalize("NFKD", character))
