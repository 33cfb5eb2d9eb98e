"""The base of all fonts, which caches layouts and the quads that a canvas draws."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from operator import getitem
from typing import Any

from tussock.draw import Align, CellFont, Spans, TextLayout, TextRun, Texture, VAlign
from tussock.draw.backend import DEFAULT_SIZE, layout_paint, make_text_run
from tussock.values import AnyText, Language

from ._atlas import GlyphAtlas
from ._batch import batch_records
from ._cache import Cache
from ._cell_font import UnicodeCells
from ._digit_patterns import MAX_PATTERN_LENGTH, ZEROED, DigitPattern, compile_pattern
from ._fallback import Fallbacks
from ._layout import Layout, rounded
from ._moving import MovingLabel, moved_records
from ._placing import pages_of, place
from ._shaping import Shaper, printable
from ._unicode import script_runs

_Fields = tuple[Any, ...]
_Style = tuple[_Fields, float]
"""The fields of a label after its text, and a scale."""
_ZERO = ord("0")
_KEY_BYTES = 400
"""About how many bytes a key takes."""
_GENERATION_BYTES = 1 << 20
"""About how many bytes a generation of each cache holds."""
MAX_NEW_PATTERNS = 4
"""The most digit patterns compiled in one batch, so that many new ones delay no frame."""


class Typesetter:
    """The base of Typeface and FontStack, which implements `tussock.draw.Font`."""

    lays_out_spans = True
    """Whether it takes the pictures, second fonts and motion of spans, and not only colours."""

    def __init__(self, fallbacks: Fallbacks) -> None:
        self._reset(fallbacks)

    def _reset(self, fallbacks: Fallbacks) -> None:
        """Starts with empty caches."""
        for name in ("is_bitmap", "default_size"):
            vars(self).pop(name, None)
        self._shaper = Shaper(fallbacks)
        self._atlas = GlyphAtlas()
        self._layouts: Cache[TextRun, Layout] = Cache(
            _GENERATION_BYTES, lambda x: 1500 + 200 * len(x.text)
        )
        self._records: Cache[tuple[str, _Style], bytes] = Cache(
            _GENERATION_BYTES, lambda x: _KEY_BYTES + len(x)
        )
        self._patterns: Cache[_Fields, DigitPattern | bool] = Cache(
            _GENERATION_BYTES, _pattern_bytes
        )
        """Digit patterns: True for one that was seen once, False for one that cannot compile."""
        self._drawn: Cache[TextRun, int] = Cache(_GENERATION_BYTES, int)
        """The texts that were laid out to be drawn, each with its weight."""
        self._moving: Cache[_Fields, MovingLabel] = Cache(
            _GENERATION_BYTES, lambda x: _KEY_BYTES + 2 * len(x.records)
        )
        self._new_patterns_left = 0
        self._cell_fonts = UnicodeCells(fallbacks, own=False), UnicodeCells(fallbacks, own=True)
        self._last: tuple[Sequence[_Fields], Sequence[float], list[bytes]] = [], [], []

    @property
    def pixel_size(self) -> int | None:
        """The `size` at which each pixel of a pixel font is one unit, or None for another font."""
        face = self._shaper.fallbacks.first
        return round(face.line[1] * face.grid) or None

    @cached_property
    def is_bitmap(self) -> bool:
        """Whether its first font is a BMFont or an image grid."""
        return self._shaper.fallbacks.first.is_bitmap

    @cached_property
    def default_size(self) -> float:
        """The size of text that is given none: a bitmap font's `pixel_size`, and otherwise 18."""
        return (self.is_bitmap and self.pixel_size) or DEFAULT_SIZE

    def crisp_size(self, size: float) -> float:
        """Returns a nearby size at which a bitmap font is pixel-exact, or else `size` itself.

        It rounds down more readily than up, and leaves a size that is far below the font's own.
        """
        times = int(size / self.default_size + 0.25) if self.is_bitmap else 0
        return times * self.default_size or size

    def size_for_em(self, em: float) -> float:
        """Returns the `size` for a font size in ems, which is how other programs give it."""
        return rounded(em * self._shaper.fallbacks.first.line[1])

    def missing(self, text: str, locale: str | None = None) -> set[str]:
        """Returns the characters of `text` that none of its fonts has, even the bundled ones."""
        return {c for c, script in _characters(text) if self._shaper.lacks(c, script, locale)}

    def gaps(self, text: str, locale: str | None = None) -> set[str]:
        """Returns the characters of `text` that would look wrong in a locale.

        Those are the `missing` ones, and those left to Unifont although the stack has a font for
        the locale or the script. With a bitmap font first, they are all that its own fonts lack.
        """
        gaps = {
            c
            for c, script in _characters(text)
            if self._shaper.needs_last_resort(c, script, locale)
        }
        return gaps | self.missing(text, locale)

    def layout(
        self,
        text: AnyText,
        *,
        size: float | None = None,
        align: Align | None = None,
        valign: VAlign = "top",
        width: float | None = None,
        max_lines: int | None = None,
        line_spacing: float = 1,
        spans: Spans | None = None,
        language: Language | None = None,
    ) -> TextLayout:
        """Lays text out as `Canvas.text` would with the same arguments, at (0, 0).

        It needs no window.
        """
        size = self.default_size if size is None else size
        if not 0 <= size < math.inf:
            raise ValueError(f"size is the height of a line, such as 18, not {size}.")
        return self._layout(
            make_text_run(
                text, size, align, valign, width, max_lines, line_spacing, spans, language, self
            )
        )

    def layout_of(self, label: TextRun) -> TextLayout:
        """Returns the layout of a label that a canvas has recorded."""
        return self._layout(_unpainted(label))

    def cell_font(self, *, own: bool = False) -> CellFont:
        """Returns the font that a console draws with.

        `own` puts the game's fonts before Unifont.
        """
        return self._cell_fonts[own]

    def glyphs(
        self, labels: Sequence[_Fields], scales: Sequence[float]
    ) -> tuple[list[bytes], tuple[Texture, ...]]:
        """Returns each label's packed quads and their textures.

        A canvas calls it for each frame.
        """
        self._records.age()
        self._patterns.age()
        self._drawn.age()
        self._moving.age()
        self._new_patterns_left = MAX_NEW_PATTERNS
        records = self._repeated(labels, scales)
        if None in records:
            self._fill(labels, scales, records)
        self._last = labels, scales, records
        textures = self._atlas.textures
        if self._atlas.needs_eviction and (freed := self._atlas.evict(pages_of(b"".join(records)))):
            self._records.discard(lambda each: bool(freed & pages_of(each)))
            self._moving.discard(lambda each: bool(freed & pages_of(each.records)))
            self._patterns.discard(lambda c: isinstance(c, DigitPattern) and bool(freed & c.pages))
        return records.copy(), textures

    def _repeated(self, labels: Sequence[_Fields], scales: Sequence[float]) -> list[Any]:
        """The records of each label that is as it was in the last batch, and None for the rest."""
        old_labels, old_scales, records = self._last
        if scales != old_scales:
            return [None] * len(labels)
        pairs = zip(labels, old_labels, records, strict=True)
        return [each if label == old else None for label, old, each in pairs]

    def _fill(self, labels: Sequence[_Fields], scales: Sequence[float], records: list[Any]) -> None:
        """Replaces each None in `records`, by the quickest method that suits its label."""
        waiting: dict[_Style, list[int]] = {}
        in_style: dict[bytes, DigitPattern] = {}
        style: _Style = ((), 0)
        moving: dict[float, list[int]] = {}
        for row, fields in enumerate(labels):
            if records[row] is not None:
                continue
            text = fields[0]
            if fields[1:] != style[0] or scales[row] != style[1]:
                if fields[-1] and fields[-1].motions:
                    moving.setdefault(fields[-1].time, []).append(row)
                    continue
                style, in_style = (fields[1:], scales[row]), {}
            pattern = text.encode("utf-8", "surrogatepass").translate(ZEROED)
            compiled = in_style.get(pattern)
            if compiled is None:
                records[row] = self._records.get((text, style))
                if records[row] is not None:
                    continue
                if (compiled := self._digit_pattern(pattern, style, fields)) is None:
                    waiting.setdefault(style, []).append(row)
                    continue
                in_style[pattern] = compiled
            tables, pick, _ = compiled
            records[row] = b"".join(map(getitem, tables, pick(text)))
        for style, rows in waiting.items():
            label, texts = TextRun("", *style[0]), [labels[row][0] for row in rows]
            plain = batch_records(self._shaper, self._atlas, texts, label, style[1])
            for row, text in zip(rows, texts, strict=True):
                records[row] = plain.get(text) or self._records_of(TextRun(*labels[row]), style[1])
                self._records.put((text, style), records[row])
        for time, rows in moving.items():
            resting = [self._moving_label(labels[row], scales[row]) for row in rows]
            for row, each in zip(rows, moved_records(resting, time), strict=True):
                records[row] = each

    def _moving_label(self, fields: _Fields, scale: float) -> MovingLabel:
        key = fields[:-1], fields[-1][:-1], scale  # All but the time.
        if (label := self._moving.get(key)) is None:
            quads = self._place(TextRun._make(fields), scale)
            self._moving.put(key, label := MovingLabel.of(fields[0], quads, fields[-1], scale))
        return label

    def _records_of(self, label: TextRun, scale: float) -> bytes:
        return b"".join([quad for _, quad in self._place(label, scale)])

    def _place(self, label: TextRun, scale: float) -> list[tuple[int, bytes]]:
        run = _unpainted(label) if label.paint else label
        # Changing text is seldom drawn twice, and to keep its layouts would slow it by a tenth.
        if self._drawn.get(run):
            layout = self._layout(run)
        else:
            layout = self._layouts.get(run) or Layout(self._shaper, run)
            self._drawn.put(run, _KEY_BYTES + len(run.text))
        return place(self._atlas, layout, label.paint, scale)

    def _digit_pattern(self, pattern: bytes, style: _Style, fields: _Fields) -> DigitPattern | None:
        if _ZERO not in pattern or len(fields[0]) > MAX_PATTERN_LENGTH:
            return None
        compiled = self._patterns.get((pattern, style))
        if compiled is None:
            self._patterns.put((pattern, style), True)
        elif compiled is True and self._new_patterns_left:
            self._new_patterns_left -= 1
            compiled = (
                compile_pattern(self._shaper, self._atlas, TextRun._make(fields), style[1]) or False
            )
            self._patterns.put((pattern, style), compiled)
        return compiled if isinstance(compiled, DigitPattern) else None

    def _layout(self, label: TextRun) -> Layout:
        layout = self._layouts.get(label)
        if layout is None:
            self._layouts.age()
            layout = Layout(self._shaper, label)
            self._layouts.put(label, layout)
        return layout


def _unpainted(label: TextRun) -> TextRun:
    return label._replace(paint=label.paint and layout_paint(label.paint.faces))


def _characters(text: str) -> set[tuple[str, str]]:
    """Returns each character that a font is asked for, with the script of its run."""
    shown = printable(text)
    return {(c, tag) for start, stop, tag in script_runs(shown) for c in shown[start:stop]}


def _pattern_bytes(compiled: DigitPattern | bool) -> int:
    if isinstance(compiled, bool):
        return _KEY_BYTES
    return sum(1000 + 10 * len(table["0"]) for table in compiled.tables) // 4
