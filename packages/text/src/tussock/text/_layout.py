"""Lines placed in a box, and the carets and selections that follow from them."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, islice, pairwise
from operator import itemgetter
from typing import NamedTuple

from tussock.draw import TextLine, TextRun
from tussock.values import Rect

from ._paragraph import Paragraph, Row
from ._shaping import Shaper
from ._span_shaping import Style, character_styles
from ._unicode import grapheme_starts

_NEWLINE = re.compile("\r\n|[\n\v\f\r\x85\u2028\u2029]")
_ROUNDER = float(1 << 24)


def rounded(length: float) -> float:
    """Rounds to a few billionths of a pixel, so that a bitmap font's lengths come out whole."""
    return length + _ROUNDER - _ROUNDER


class _Cell(NamedTuple):
    """A grapheme on its line, with the x of its leading and trailing edges."""

    start: int
    stop: int
    leading: float
    trailing: float


class Layout:
    """The lines of one label, implementing `tussock.draw.TextLayout`.

    `em` and all its results are in the units of the label's size.
    """

    def __init__(self, shaper: Shaper, label: TextRun) -> None:
        self.text, size = label.text, label.size
        ascent, height = shaper.fallbacks.first.line
        self.em = size / height
        limit = None if label.width is None or not self.em else label.width / self.em
        faces = label.paint and label.paint.faces
        self._styles = character_styles(faces, len(self.text), self.em) if faces else None
        found = _rows(shaper, label, limit, self._styles)
        kept = list(islice(found, label.max_lines))
        self.truncated = next(found, None) is not None
        if self.truncated:
            paragraph, row = kept[-1]
            kept[-1] = paragraph, paragraph.truncate(row, limit)
        self.rows = [row for _, row in kept]

        step = size * label.line_spacing
        self.height = size + step * (len(kept) - 1)
        down = {"top": 0, "center": self.height / 2, "bottom": self.height}
        top = -down.get(label.valign, rounded(ascent * self.em))
        room = label.width or 0
        if label.width is None and label.align is None:
            room = rounded(max(row.width for row in self.rows) * self.em)
        self.alignments = [_alignment(label, paragraph) for paragraph, _ in kept]
        lines = []
        for number, row in enumerate(self.rows):
            width, y = rounded(row.width * self.em), top + number * step
            x = (room - width) * self.alignments[number]
            box, baseline = Rect(x, y, width, size), y + rounded(ascent * self.em)
            lines.append(TextLine(row.start, row.end, box, baseline, "rtl" if row.rtl else "ltr"))
        self.lines = tuple(lines)

    @cached_property
    def bounds(self) -> Rect:
        """The rectangle around all the lines."""
        boxes = [line.bounds for line in self.lines]
        return Rect(min(box.x for box in boxes), boxes[0].y, self.width, self.height)

    @cached_property
    def width(self) -> float:
        """The distance from the left edge of any line to the right edge of any."""
        boxes = [line.bounds for line in self.lines]
        left = min(box.x for box in boxes)
        return max(box.x - left + box.width for box in boxes)

    @cached_property
    def stops(self) -> tuple[int, ...]:
        """The indices at which a caret can stand."""
        return (*grapheme_starts(self.text), len(self.text))

    @cached_property
    def boxes(self) -> dict[int, Rect]:
        """The room that is left for each picture, by its index. One that was cut off has none."""
        boxes, styles = {}, self._styles
        for row, line in zip(self.rows, self.lines, strict=True):
            x, y, _, height = line.bounds
            for run in row.runs:
                for _, _, index, advance, _, _ in run.glyphs:
                    width = advance * self.em
                    if styles and run.start < run.stop and isinstance(styles[index], float):
                        boxes[index] = Rect(x, y, width, height)
                    x += width
        return boxes

    def caret(self, index: int) -> Rect:
        """Returns the caret before a character, as a rectangle of no width."""
        index = self.stops[max(bisect_right(self.stops, index) - 1, 0)]
        number = bisect_right(self.rows, index, key=itemgetter(0)) - 1
        carets, box = self._carets(number), self.lines[number].bounds
        x = carets[index] if index in carets else carets[max(carets)]
        return Rect(x, box.y, 0, box.height)

    def index_at(self, x: float, y: float) -> int:
        """Returns the index of the caret that is nearest to a point."""
        middles = [line.bounds.y + line.bounds.height / 2 for line in self.lines]
        number = min(range(len(middles)), key=lambda n: abs(middles[n] - y))
        carets = self._carets(number)
        if number + 1 < len(self.rows):
            # Where a line wraps, the caret is on the next one.
            carets.pop(self.rows[number + 1].start, None)
        return min(carets, key=lambda index: abs(carets[index] - x))

    def selection(self, start: int, stop: int) -> list[Rect]:
        """Returns the rectangles that cover a range of the text."""
        start, stop = sorted((start, stop))
        rects = []
        for line, cells in zip(self.lines, self._cells, strict=True):
            for chosen, group in groupby(cells, lambda c: max(c.start, start) < min(c.stop, stop)):
                xs = [x for cell in group for x in (cell.leading, cell.trailing)]
                if chosen and max(xs) > min(xs):
                    rects.append(
                        Rect(min(xs), line.bounds.y, max(xs) - min(xs), line.bounds.height)
                    )
        return rects

    def _carets(self, number: int) -> dict[int, float]:
        """Returns the x of each caret on a line, by index.

        A caret is at the grapheme after it, unless only the one before has the line's direction.
        """
        row, box, cells = self.rows[number], self.lines[number].bounds, self._cells[number]
        carets = {cell.stop: cell.trailing for cell in cells}
        carets |= {cell.start: cell.leading for cell in cells}
        for cell in cells:
            if (cell.trailing < cell.leading) == row.rtl:
                carets[cell.stop] = cell.trailing
        carets.setdefault(row.start, box.right if row.rtl else box.x)
        for index in self._stops_in(row.stop + 1, row.end + 1):
            carets[index] = box.x if row.rtl else box.right
        return dict(sorted(carets.items()))

    def _stops_in(self, start: int, stop: int) -> tuple[int, ...]:
        return self.stops[bisect_left(self.stops, start) : bisect_left(self.stops, stop)]

    @cached_property
    def _cells(self) -> list[list[_Cell]]:
        """Each line's graphemes from left to right. Those of a ligature share it equally."""
        result = []
        for row, line in zip(self.rows, self.lines, strict=True):
            cells: list[_Cell] = []
            x = line.bounds.x
            for run in row.runs:
                widths: dict[int, float] = {}
                for _, _, index, advance, _, _ in run.glyphs:
                    widths[index] = widths.get(index, 0) + advance * self.em
                ends = dict(pairwise([*sorted(widths), run.stop]))
                for index, width in widths.items():
                    if run.start < run.stop:
                        edges = [index, *self._stops_in(index + 1, ends[index]), ends[index]]
                        self._add_cells(cells, edges, x, width, run.rtl)
                    x += width
            result.append(cells)
        return result

    def _add_cells(
        self, cells: list[_Cell], edges: list[int], x: float, width: float, rtl: bool
    ) -> None:
        parts = list(pairwise(edges))
        for start, stop in reversed(parts) if rtl else parts:
            left, x = x, x + width / len(parts)
            after = bisect_right(self.stops, start)
            start, stop = self.stops[after - 1], self.stops[after]
            if cells and cells[-1].start == start:
                # A grapheme of several clusters is still one cell.
                left = min(cells.pop()[2:])
            cells.append(_Cell(start, stop, x, left) if rtl else _Cell(start, stop, left, x))


def _rows(
    shaper: Shaper, label: TextRun, limit: float | None, styles: list[Style] | None
) -> Iterator[tuple[Paragraph, Row]]:
    text, start = label.text, 0
    for stop, after in [*(m.span() for m in _NEWLINE.finditer(text)), (len(text), 0)]:
        paragraph = Paragraph(shaper, text, start, stop, label.locale, label.direction, styles)
        for row in paragraph.rows(limit):
            yield paragraph, row
        start = after


def _alignment(label: TextRun, paragraph: Paragraph) -> float:
    """Returns the fraction of a line's spare width that is on its left."""
    if label.align in ("left", "center", "right"):
        return {"left": 0, "center": 0.5, "right": 1}[label.align]
    right = paragraph.starts_right
    if label.width is None and label.align and label.direction:
        # With no box to stay in, an untranslated name must not cross to the far side of x.
        right = label.direction == "rtl"
    return float(right != (label.align == "end"))
