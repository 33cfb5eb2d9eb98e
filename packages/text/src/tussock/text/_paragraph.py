"""One paragraph: its direction, its runs, and where its lines break."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import accumulate, groupby
from operator import itemgetter
from typing import NamedTuple
from unicodedata import bidirectional

from tussock.values import Direction

from ._shaping import Glyph, Shaper, cut_glyphs, printable
from ._span_shaping import Style, shape_spans
from ._unicode import (
    bidi_levels,
    grapheme_starts,
    line_breaks,
    line_levels,
    script_runs,
    visual_order,
)

_SPACES = " \t\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u205f\u3000"
"""The spaces that may hang beyond the end of a wrapped line."""
MAX_LIGATURE_LENGTH = 32
_FIRST, _SECOND, _ADVANCE = itemgetter(0), itemgetter(1), itemgetter(3)
_TOLERANCE = 1e-6
"""In ems. It lets text fit the exact width that it was measured to have."""


class Run(NamedTuple):
    """Characters of one direction. An added hyphen or ellipsis is a run of no characters."""

    start: int
    stop: int
    rtl: bool
    glyphs: list[Glyph]
    width: float


class Row(NamedTuple):
    """A line in ems: its runs from left to right, which end at `stop`, then spaces up to `end`."""

    start: int
    stop: int
    end: int
    runs: list[Run]
    width: float
    rtl: bool


class Paragraph:
    """The paragraph `text[start:stop]`, with no newline. Indices are into the whole of `text`."""

    def __init__(
        self,
        shaper: Shaper,
        text: str,
        start: int,
        stop: int,
        locale: str | None,
        direction: Direction | None,
        styles: list[Style] | None = None,
    ) -> None:
        self._shape: Callable[..., list[Glyph]] = (
            partial(shape_spans, shaper, styles[start:stop]) if styles else shaper.shape
        )
        self._shaper, self._locale = shaper, locale
        self._start, self._text = start, text[start:stop]
        own = self._text
        self._printable = printable(own)
        self._levels: list[int] | None = None
        self._unwrapped: list[Run] = []
        """Once it wraps, its runs as one line, from which most lines can be cut with no shaping."""
        if own.isascii():
            self._level, has_letters = 0, own.lower() != own.upper()
            self._scripts = [(0, len(own), "Latn" if has_letters else "Zyyy")]
        else:
            kinds = set(map(bidirectional, own))
            has_rtl = "R" in kinds or "AL" in kinds
            has_letters = has_rtl or "L" in kinds
            # Arabic often opens with a Latin name. English that opens with an Arabic one has it
            # between isolate marks, which the search for a first letter skips.
            wanted = direction if direction == "rtl" and has_rtl else None
            self._level, levels = bidi_levels(own, wanted)
            self._levels = levels if self._level or any(levels) else None
            self._scripts = script_runs(own)
        self.rtl = bool(self._level)
        self.starts_right = self.rtl if has_letters else direction == "rtl"
        """Whether it starts at the right. Text with no letters takes the language's side."""

    def rows(self, width: float | None) -> Iterator[Row]:
        """Yields its lines, wrapped at `width` ems. A wider word is broken between graphemes."""
        size = len(self._text)
        if width is None or self._whole.width <= width + _TOLERANCE:
            yield self._whole
            return
        self._unwrapped = [] if self._levels else self._whole.runs
        breaks = [*line_breaks(self._text), size]
        if len(self._stops) <= size:
            breaks = sorted({*breaks} & {*self._stops})
        start = 0
        while start < size:
            row = self._longest(start, breaks, width) or self._longest(start, self._stops, width)
            if row is None:
                end = self._stops[bisect_right(self._stops, start)]
                end = size - len(self._text[end:].lstrip(_SPACES))
                row = self._wrapped(start, end)
            yield row
            start = row.end - self._start

    def truncate(self, row: Row, width: float | None) -> Row:
        """Returns as much from the start of `row` as fits before an ellipsis."""
        start = row.start - self._start
        if width is None:
            return self._wrapped(start, len(self._text), "…")
        found = self._longest(start, self._stops, width, "…")
        return found or self._row(start, start, start, "…")

    @cached_property
    def _whole(self) -> Row:
        return self._row(0, len(self._text), len(self._text))

    @cached_property
    def _stops(self) -> list[int]:
        return [*grapheme_starts(self._text), len(self._text)]

    @cached_property
    def _pens(self) -> list[float]:
        """How wide the text before each index is, when it is all on one line."""
        advances, shift = [0.0] * (len(self._text) + 1), 1 - self._start
        for run in self._whole.runs:
            for glyph in run.glyphs:
                advances[glyph[2] + shift] += glyph[3]
        return list(accumulate(advances))

    def _longest(self, start: int, ends: list[int], width: float, mark: str = "") -> Row | None:
        """The longest line that fits and finishes at one of `ends`."""
        pens, low = self._pens, bisect_right(ends, start)
        high = bisect_right(ends, pens[start] + width, low, key=pens.__getitem__)
        # A few more may fit once their trailing spaces are dropped.
        while high < len(ends):
            if pens[self._trim(start, ends[high])] - pens[start] > width + _TOLERANCE:
                break
            high += 1
        # Letters at the end of a line may kern or join differently, so the estimate is checked.
        for end in reversed(ends[low:high]):
            later = end + MAX_LIGATURE_LENGTH
            if mark and later <= ends[high - 1] and pens[end] == pens[later]:
                continue  # Only characters of no width were dropped, so it still does not fit.
            row = self._wrapped(start, end, mark)
            if row.width <= width + _TOLERANCE:
                return row
        return None

    def _trim(self, start: int, end: int) -> int:
        return start + len(self._text[start:end].rstrip(_SPACES))

    def _wrapped(self, start: int, end: int, mark: str = "") -> Row:
        stop = self._trim(start, end)
        if not mark and end < len(self._text) and self._text[end - 1] == "\N{SOFT HYPHEN}":
            mark = "-"
        return self._row(start, stop, stop if mark == "…" else end, mark)

    def _row(self, start: int, stop: int, end: int, mark: str = "") -> Row:
        pieces = []
        levels = self._levels and line_levels(self._text, self._levels, self._level, start, stop)
        low = bisect_right(self._scripts, start, key=_SECOND)
        high = bisect_right(self._scripts, stop, key=_SECOND)
        for first, last, script in self._scripts[low : high + 1]:
            first, last = first if first > start else start, last if last < stop else stop
            if first < last and not levels:
                pieces.append((first, last, script, 0))
            elif first < last and levels:
                for level, same in groupby(levels[first - start : last - start]):
                    pieces.append((first, first + len(list(same)), script, level))
                    first = pieces[-1][1]
        if levels:
            pieces = [pieces[n] for n in visual_order([piece[3] for piece in pieces])]
        runs = [self._run(*piece) for piece in pieces]
        offset = self._start
        if mark:
            glyphs = self._shaper.shape(mark, 0, 1, "Zyyy", self.rtl, self._locale)
            last = offset + max(stop - 1, start)
            glyphs = [(face, n, last, a, x, y) for face, n, _, a, x, y in glyphs]
            run = Run(offset + stop, offset + stop, self.rtl, glyphs, sum(g[3] for g in glyphs))
            runs.insert(0 if self.rtl else len(runs), run)
        width = sum([run.width for run in runs])
        return Row(offset + start, offset + stop, offset + end, runs, width, self.rtl)

    def _run(self, start: int, stop: int, script: str, level: int) -> Run:
        rtl, offset = bool(level & 1), self._start
        glyphs = None
        if runs := self._unwrapped:
            run = runs[bisect_right(runs, offset + start, key=_FIRST) - 1]
            glyphs = cut_glyphs(run.glyphs, offset + start, offset + stop, run.stop)
        if glyphs is None:
            glyphs = self._shape(self._printable, start, stop, script, rtl, self._locale)
            if offset:
                glyphs[:] = [(face, n, at + offset, a, x, y) for face, n, at, a, x, y in glyphs]
        return Run(offset + start, offset + stop, rtl, glyphs, sum(map(_ADVANCE, glyphs)))
