"""Labels that differ only in their digits share one layout, where the font allows it.

The label is laid out in full ten times, once with each digit in every digit's place. If nothing
but the digits' own glyphs changes, and HarfBuzz says that no rule of the font can see two of the
places at once, any mix of digits is a mix of those ten labels' quads.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby, pairwise
from operator import itemgetter
from string import digits
from typing import NamedTuple

from tussock.draw import TextRun

from ._atlas import GlyphAtlas
from ._layout import Layout
from ._placing import pages_of, place
from ._shaping import Shaper

ZEROED = bytes.maketrans(digits.encode(), b"0" * 10)
"""Translates a label's UTF-8 to that of its pattern, in which every digit is 0."""
MAX_PATTERN_LENGTH = 160
"""The longest label that gets a pattern, in characters. A longer one would delay a frame."""


class DigitPattern(NamedTuple):
    """The quads of a label for any digits.

    `tables` has, for each stretch of quads, its records by the digit that decides it. `pick` takes
    those digits from a label's text.
    """

    tables: list[dict[str, bytes]]
    pick: Callable[[str], tuple[str, ...]]
    pages: set[int]


def compile_pattern(
    shaper: Shaper, atlas: GlyphAtlas, label: TextRun, scale: float
) -> DigitPattern | None:
    """Returns a label's pattern, or None if one of its digits can affect anything but itself."""
    places = [index for index, character in enumerate(label.text) if character in digits]
    texts = [label.text.translate(str.maketrans(digits, digit * 10)) for digit in digits]
    unsafe_breaks = shaper.unsafe_breaks = set()
    try:
        layouts = [Layout(shaper, label._replace(text=text)) for text in texts]
    finally:
        shaper.unsafe_breaks = None
    # The shaper counts from the start of a paragraph, and any paragraph may be the one it meant.
    starts = {row.start for row in layouts[0].rows}
    unsafe_breaks = {start + index for start in starts for index in unsafe_breaks}
    if any(unsafe_breaks.issuperset(range(a + 1, b + 1)) for a, b in pairwise(places)):
        return None
    shapes = [_without_digit_glyphs(layout, set(places)) for layout in layouts]
    if any(layout.truncated for layout in layouts) or shapes.count(shapes[0]) < len(shapes):
        return None
    versions = [place(atlas, layout, label.paint, scale) for layout in layouts]
    if len({tuple(index for index, _ in quads) for quads in versions}) > 1:
        return None

    # A stretch that never changes is in a table too, under every digit, so one join does it all.
    indices, tables = [places[0]] * 2, [dict.fromkeys(digits, b"")] * 2
    columns = zip(*versions, strict=True)
    for index, group in groupby(columns, lambda c: c[0][0] if c[0][0] in places else None):
        stretch = [b"".join(quad for _, quad in quads) for quads in zip(*group, strict=True)]
        indices.append(places[0] if index is None else index)
        tables.append(dict(zip(digits, stretch, strict=True)))
    if len(indices) > 3:
        # itemgetter gives a tuple only for two or more.
        del indices[:2], tables[:2]
    pages = pages_of(b"".join(records for table in tables for records in table.values()))
    return DigitPattern(tables, itemgetter(*indices), pages)


def _without_digit_glyphs(layout: Layout, places: set[int]) -> object:
    """Returns all of a layout except which glyphs its digits are, for comparing."""
    return layout.lines, [
        (face, None if index in places and number else number, index, *metrics)
        for row in layout.rows
        for run in row.runs
        for face, number, index, *metrics in run.glyphs
    ]
