"""Lays out text in lines of cells."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tussock.values import Direction

from .characters import cell_width, encode, find_clusters, paragraphs
from .fonts import CellFont


class Line(NamedTuple):
    """Codes from left to right, and the direction in which they are read."""

    codes: NDArray[np.uint32]
    direction: Direction
    clusters: dict[int, str]
    text: str
    """Its characters from left to right."""
    order: Sequence[int]
    """The place of each in reading order."""


def layout_lines(
    text: str,
    rules: CellFont,
    direction: Direction | None,
    width: int | None,
    max_lines: int | None,
) -> tuple[list[Line], bool]:
    """Returns the lines, wrapped at `width`, and whether an ellipsis replaced the last ones."""
    lines: list[Line] = []
    parts = paragraphs(text)
    for number, part in enumerate(parts, 1):
        joined = rules.joined(part)
        spans = [(0, len(joined))] if width is None else list(_wrap(joined, rules, width))
        cut = max_lines is not None and len(lines) + len(spans) + (number < len(parts)) > max_lines
        if cut and max_lines is not None:
            *spans, (start, stop) = spans[: max_lines - len(lines)]
            while width and stop > start and len(encode(joined[start:stop])) >= width:
                stop -= 1
            joined = joined[:stop] + "…"
            spans.append((start, stop + 1))
        reading, ordered = rules.ordered(joined, spans, direction)
        lines += [Line(encode(t), reading, find_clusters(t), t, order) for t, order in ordered]
        if cut:
            return lines, True
    return lines, False


def _wrap(text: str, rules: CellFont, width: int) -> Iterator[tuple[int, int]]:
    """Yields each line's start and stop, without the spaces at which it was wrapped."""
    edges = [0, *accumulate(map(cell_width, text))]
    breaks = [*rules.breaks(text), len(text)]
    start = 0
    while True:
        # One character at the least, even if it is wider than the line.
        least = bisect_right(edges, edges[start])
        reach = max(bisect_right(edges, edges[start] + width) - 1, min(least, len(text)))
        while reach < len(text) and (text[reach] == " " or edges[reach + 1] == edges[reach]):
            reach += 1
        before = bisect_right(breaks, reach)
        stop = breaks[before - 1] if before and breaks[before - 1] > start else reach
        end = stop
        while end > start and (text[end - 1] == " " or edges[end] == edges[end - 1]):
            end -= 1
        while end < stop and edges[end + 1] == edges[end]:  # The last letter keeps its marks.
            end += 1
        yield start, end
        if (start := stop) >= len(text):
            return
