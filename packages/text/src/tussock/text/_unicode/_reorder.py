"""The bidirectional algorithm (UAX #9): from a paragraph's levels to the order of one line."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import TypeAlias

from ._bidi import bidi_classes

# A level, and in logical order the indices at that level and the deeper stretches among them.
_Stretch: TypeAlias = tuple[int, list["range | _Stretch"]]


def line_levels(
    text: str, levels: Sequence[int], paragraph_level: int, start: int, stop: int
) -> list[int]:
    """Returns the levels of the line `text[start:stop]`, given its paragraph's `bidi_levels`.

    Tabs, and white space before one or at the line's end, return to the paragraph's level (L1).
    """
    line = list(levels[start:stop])
    if line.count(paragraph_level) == len(line):
        return line
    classes = bidi_classes(text[start:stop])
    if classes[-1] in " beEoOpiIFP" or "S" in classes or "B" in classes:
        # Matched backwards, so that no run of spaces is scanned twice.
        for run in re.finditer("[SB][SB beEoOpiIFP]*|^[SB beEoOpiIFP]+", classes[::-1]):
            line[len(line) - run.end() : len(line) - run.start()] = [paragraph_level] * len(run[0])
    return line


def visual_order(levels: Sequence[int]) -> list[int]:
    """Returns the indices of a line's levels from left to right (L2). One may stand for a run."""
    if not any(levels):
        return list(range(len(levels)))
    stack: list[_Stretch] = [(0, [])]
    start = 0
    for level, run in groupby(levels):
        closed = None
        while stack[-1][0] > level:
            closed = stack.pop()
        if stack[-1][0] < level:
            # The stretch that just closed belongs inside the new one, which takes its place.
            stretch: _Stretch = (level, [stack[-1][1].pop()] if closed else [])
            stack[-1][1].append(stretch)
            stack.append(stretch)
        stop = start + len(list(run))
        stack[-1][1].append(range(start, stop))
        start = stop
    order: list[int] = []
    _flatten(stack[0], order)
    return order


def _flatten(stretch: _Stretch, order: list[int]) -> None:
    level, parts = stretch
    step = -1 if level & 1 else 1
    for part in parts[::step]:
        if isinstance(part, range):
            order += part[::step]
        else:
            _flatten(part, order)
