"""The Font that a canvas draws with: layouts and quads, each worked out once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from tussock.draw import Align, Label, Spans, TextLayout, Texture, VAlign, make_label
from tussock.values import AnyText, Language

from ._atlas import GlyphAtlas
from ._cache import Cache
from ._counters import LONGEST, ZEROED, Counter, learn
from ._fallback import Fallbacks
from ._layout import Layout
from ._placing import pages_of, place
from ._shaping import Shaper, printable
from ._unicode import script_runs

_Fields = tuple[Any, ...]
_BUDGET = 1 << 20
"""About how many bytes a generation of each cache holds."""
_LESSONS = 4
"""The most counters learnt in one batch, so that a screen of new ones makes no frame late."""


class Typesetter:
    """What a Typeface and a FontStack have in common: both are a `tussock.draw.Font`."""

    def __init__(self, fallbacks: Fallbacks) -> None:
        self._shaper = Shaper(fallbacks)
        self._atlas = GlyphAtlas()
        self._layouts: Cache[Label, Layout] = Cache(_BUDGET, lambda x: 1500 + 200 * len(x.text))
        self._records: Cache[tuple[_Fields, float], bytes] = Cache(_BUDGET, lambda x: 400 + len(x))
        self._counters: Cache[_Fields, Counter | bool] = Cache(_BUDGET, _counter_weight)
        """True for a pattern that was seen once, and False for one that cannot be a counter."""
        self._lessons = 0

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
        shown = printable(text)
        asked = {(c, tag) for start, stop, tag in script_runs(shown) for c in shown[start:stop]}
        return {c for c, script in asked if self._shaper.lacks(c, script, locale)}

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
            make_label(text, size, align, valign, width, max_lines, line_spacing, spans, language)
        )

    def glyphs(
        self, labels: Sequence[_Fields], scales: Sequence[float]
    ) -> tuple[list[bytes], tuple[Texture, ...]]:
        """For a canvas: see `tussock.draw.Font.glyphs`."""
        self._records.age()
        self._counters.age()
        self._lessons = _LESSONS
        known, make = self._records.young.get, self._make
        records = [known(key) or make(key) for key in zip(labels, scales, strict=True)]
        textures = self._atlas.textures
        if self._atlas.crowded and (freed := self._atlas.sweep(pages_of(b"".join(records)))):
            self._records.discard(lambda each: bool(freed & pages_of(each)))
            self._counters.discard(
                lambda each: isinstance(each, Counter) and bool(freed & each.pages)
            )
        return records, textures

    def _make(self, key: tuple[_Fields, float]) -> bytes:
        fields, scale = key
        records = self._records.get(key)
        if records is None:
            counter = self._counter(fields, scale)
            if counter is None:
                label = Label._make(fields)
                layout = self._layout(label._replace(paint=None) if label.paint else label)
                records = b"".join([q for _, q in place(self._atlas, layout, label.paint, scale)])
            else:
                records = counter.records(fields[0])
            self._records.put(key, records)
        return records

    def _counter(self, fields: _Fields, scale: float) -> Counter | None:
        text = fields[0]
        pattern = text.encode("utf-8", "surrogatepass").translate(ZEROED)
        key = (pattern, scale, fields[1:])
        counter = self._counters.get(key)
        if isinstance(counter, Counter):
            return counter
        if counter is None and b"0" in pattern and len(text) <= LONGEST:
            self._counters.put(key, True)
        elif counter and self._lessons:
            self._lessons -= 1
            learnt = learn(self._shaper, self._atlas, Label._make(fields), scale)
            self._counters.put(key, learnt or False)
            return learnt
        return None

    def _layout(self, label: Label) -> Layout:
        layout = self._layouts.get(label)
        if layout is None:
            self._layouts.age()
            layout = Layout(self._shaper, label)
            self._layouts.put(label, layout)
        return layout


def _counter_weight(counter: Counter | bool) -> int:
    if isinstance(counter, bool):
        return 400
    return sum(1000 + 10 * len(table["0"]) for table in counter.tables) // 4
