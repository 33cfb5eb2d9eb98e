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
"""Takes a label's UTF-8 to that of its pattern."""
LONGEST = 160
"""Learning longer labels would make a frame late."""


class Counter(NamedTuple):
    """For each stretch of quads, a table from the character that decides it to its records."""

    tables: list[dict[str, bytes]]
    pick: Callable[[str], tuple[str, ...]]
    pages: set[int]


def learn(shaper: Shaper, atlas: GlyphAtlas, label: TextRun, scale: float) -> Counter | None:
    """None if one of the label's digits can affect anything but itself."""
    places = [index for index, character in enumerate(label.text) if character in digits]
    texts = [label.text.translate(str.maketrans(digits, digit * 10)) for digit in digits]
    ties = shaper.ties = set()
    try:
        layouts = [Layout(shaper, label._replace(text=text)) for text in texts]
    finally:
        shaper.ties = None
    # The shaper counts from the start of a paragraph, and any paragraph may be the one it meant.
    starts = {row.start for row in layouts[0].rows}
    ties = {start + tie for start in starts for tie in ties}
    if any(ties.issuperset(range(a + 1, b + 1)) for a, b in pairwise(places)):
        return None
    shapes = [_shape_of(layout, set(places)) for layout in layouts]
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
    return Counter(tables, itemgetter(*indices), pages)


def _shape_of(layout: Layout, places: set[int]) -> object:
    """All of a layout but which glyphs its digits are."""
    return layout.lines, [
        (face, None if index in places and number else number, index, *metrics)
        for row in layout.rows
        for run in row.runs
        for face, number, index, *metrics in run.glyphs
    ]
