"""The Font that a canvas draws with: layouts and quads, each worked out once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from operator import getitem
from typing import Any

from tussock.draw import Align, CellFont, Spans, TextLayout, TextRun, Texture, VAlign
from tussock.draw.backend import make_text_run
from tussock.values import AnyText, Language

from ._atlas import GlyphAtlas
from ._cache import Cache
from ._cell_font import UnicodeCells
from ._counters import LONGEST, ZEROED, Counter, learn
from ._fallback import Fallbacks
from ._layout import Layout
from ._placing import pages_of, place
from ._plain import set_plain
from ._shaping import Shaper, printable
from ._unicode import script_runs

_Fields = tuple[Any, ...]
_Style = tuple[_Fields, float]
"""A style: the fields of a label after its text, and a scale."""
_ZERO = ord("0")
_OVERHEAD = 400
"""About how many bytes a key takes."""
_BUDGET = 1 << 20
"""About how many bytes a generation of each cache holds."""
_LESSONS = 4
"""The most counters learnt in one batch, so that a screen of new ones makes no frame late."""


class Typesetter:
    """What a Typeface and a FontStack have in common: both are a `tussock.draw.Font`."""

    def __init__(self, fallbacks: Fallbacks) -> None:
        self._shaper = Shaper(fallbacks)
        self._atlas = GlyphAtlas()
        self._layouts: Cache[TextRun, Layout] = Cache(_BUDGET, lambda x: 1500 + 200 * len(x.text))
        self._records: Cache[tuple[str, _Style], bytes] = Cache(
            _BUDGET, lambda x: _OVERHEAD + len(x)
        )
        self._counters: Cache[_Fields, Counter | bool] = Cache(_BUDGET, _counter_weight)
        """True for a pattern that was seen once, and False for one that cannot be a counter."""
        self._lessons = 0
        self._cell_fonts = UnicodeCells(fallbacks, own=False), UnicodeCells(fallbacks, own=True)
        self._last: tuple[Sequence[_Fields], Sequence[float], list[bytes]] = [], [], []

    @property
    def pixel_size(self) -> int | None:
        """For a pixel font, the `size` at which one of its pixels is one unit. Otherwise None."""
        face = self._shaper.fallbacks.first
        return round(face.line[1] * face.grid) or None

    def size_for_em(self, em: float) -> float:
        """The `size` that other programs, which measure a font by its em, would call `em`."""
        return em * self._shaper.fallbacks.first.line[1]

    def missing(self, text: str, locale: str | None = None) -> set[str]:
        """The characters that none of its fonts has, the bundled ones included."""
        return {c for c, script in _characters(text) if self._shaper.lacks(c, script, locale)}

    def gaps(self, text: str, locale: str | None = None) -> set[str]:
        """`missing`, and those left to Unifont although it has a font for the locale or script."""
        gaps = {c for c, script in _characters(text) if self._shaper.leaves_gap(c, script, locale)}
        return gaps | self.missing(text, locale)

    def layout(
        self,
        text: AnyText,
        *,
        size: float = 18,
        align: Align | None = None,
        valign: VAlign = "top",
        width: float | None = None,
        max_lines: int | None = None,
        line_spacing: float = 1,
        spans: Spans | None = None,
        language: Language | None = None,
    ) -> TextLayout:
        """Where `Canvas.text` puts the same arguments, from its (x, y). It needs no window."""
        if not 0 <= size < math.inf:
            raise ValueError(f"size is the height of a line, such as 18, not {size}.")
        return self._layout(
            make_text_run(
                text, size, align, valign, width, max_lines, line_spacing, spans, language
            )
        )

    def cell_font(self, *, own: bool = False) -> CellFont:
        """For a console: see `tussock.draw.Font.cell_font`."""
        return self._cell_fonts[own]

    def glyphs(
        self, labels: Sequence[_Fields], scales: Sequence[float]
    ) -> tuple[list[bytes], tuple[Texture, ...]]:
        """For a canvas: see `tussock.draw.Font.glyphs`."""
        self._records.age()
        self._counters.age()
        self._lessons = _LESSONS
        records = self._repeated(labels, scales)
        if None in records:
            self._fill(labels, scales, records)
        self._last = labels, scales, records
        textures = self._atlas.textures
        if self._atlas.crowded and (freed := self._atlas.sweep(pages_of(b"".join(records)))):
            self._records.discard(lambda each: bool(freed & pages_of(each)))
            self._counters.discard(lambda c: isinstance(c, Counter) and bool(freed & c.pages))
        return records.copy(), textures

    def _repeated(self, labels: Sequence[_Fields], scales: Sequence[float]) -> list[Any]:
        """The records of each label that is as it was in the last batch, and None for the rest."""
        old_labels, old_scales, records = self._last
        if scales != old_scales:
            return [None] * len(labels)
        pairs = zip(labels, old_labels, records, strict=True)
        return [each if label == old else None for label, old, each in pairs]

    def _fill(self, labels: Sequence[_Fields], scales: Sequence[float], records: list[Any]) -> None:
        """Replaces each None, by the quickest way that serves its label."""
        waiting: dict[_Style, list[int]] = {}
        counters: dict[bytes, Counter] = {}
        style: _Style = ((), 0)
        for row, fields in enumerate(labels):
            if records[row] is not None:
                continue
            text = fields[0]
            if fields[1:] != style[0] or scales[row] != style[1]:
                style, counters = (fields[1:], scales[row]), {}
            pattern = text.encode("utf-8", "surrogatepass").translate(ZEROED)
            counter = counters.get(pattern)
            if counter is None:
                records[row] = self._records.get((text, style))
                if records[row] is not None:
                    continue
                if (counter := self._counter(pattern, style, fields)) is None:
                    waiting.setdefault(style, []).append(row)
                    continue
                counters[pattern] = counter
            tables, pick, _ = counter
            records[row] = b"".join(map(getitem, tables, pick(text)))
        for style, rows in waiting.items():
            label, texts = TextRun("", *style[0]), [labels[row][0] for row in rows]
            plain = set_plain(self._shaper, self._atlas, texts, label, style[1])
            for row, text in zip(rows, texts, strict=True):
                records[row] = plain.get(text) or self._full(label._replace(text=text), style[1])
                self._records.put((text, style), records[row])

    def _full(self, label: TextRun, scale: float) -> bytes:
        layout = self._layout(label._replace(paint=None) if label.paint else label)
        return b"".join([quad for _, quad in place(self._atlas, layout, label.paint, scale)])

    def _counter(self, pattern: bytes, style: _Style, fields: _Fields) -> Counter | None:
        if _ZERO not in pattern or len(fields[0]) > LONGEST:
            return None
        counter = self._counters.get((pattern, style))
        if counter is None:
            self._counters.put((pattern, style), True)
        elif counter is True and self._lessons:
            self._lessons -= 1
            counter = learn(self._shaper, self._atlas, TextRun._make(fields), style[1]) or False
            self._counters.put((pattern, style), counter)
        return counter if isinstance(counter, Counter) else None

    def _layout(self, label: TextRun) -> Layout:
        layout = self._layouts.get(label)
        if layout is None:
            self._layouts.age()
            layout = Layout(self._shaper, label)
            self._layouts.put(label, layout)
        return layout


def _characters(text: str) -> set[tuple[str, str]]:
    """Each that a font is asked for, with the script of its run."""
    shown = printable(text)
    return {(c, tag) for start, stop, tag in script_runs(shown) for c in shown[start:stop]}


def _counter_weight(counter: Counter | bool) -> int:
    if isinstance(counter, bool):
        return _OVERHEAD
    return sum(1000 + 10 * len(table["0"]) for table in counter.tables) // 4
