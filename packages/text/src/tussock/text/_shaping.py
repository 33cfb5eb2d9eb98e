"""Shapes one run of one script and direction, falling back from font to font by cluster."""

from __future__ import annotations

import logging
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import chain, groupby, tee
from operator import itemgetter
from typing import TypeAlias
from unicodedata import is_normalized

import uharfbuzz as hb

from ._face import Face
from ._fallback import Fallbacks
from ._unicode import grapheme_starts

_log = logging.getLogger("tussock.text")

Glyph: TypeAlias = tuple[Face, int, int, float, float, float]
"""A glyph's face, its number there, the index of its cluster's first character, and in ems its
advance and its offsets rightward and upward."""

_NUMBER, _INDEX = itemgetter(1), itemgetter(2)
_CONTEXT = 5
"""How many characters HarfBuzz looks at on each side of a run, to join letters across it."""
MAX_LOGGED_CHARACTERS = 1024
_ACCENTED = ("Latn", "Cyrl", "Grek")
# HarfBuzz hides the other default-ignorable characters itself.
_INVISIBLE = re.compile(
    "[\0-\x08\n-\x1f\x7f-\x9f\u115f\u1160\u180f\u2028\u2029\u3164\uffa0\U0001bca0-\U0001bca3]"
)
_CJK = re.compile("[\u3000-\u30ff\uff00-\uffef]")
"""Kana and punctuation that go with a font of Han, whatever letters are beside them."""
_SURROGATE = re.compile("[\ud800-\udfff]")


class _OneFace(list[Glyph]):
    """Glyphs that were shaped in one call, with what HarfBuzz says about each."""

    __slots__ = ("infos",)

    infos: list[hb.GlyphInfo]


def cut_glyphs(glyphs: list[Glyph], start: int, stop: int, end: int) -> list[Glyph] | None:
    """Returns the glyphs for part of a left-to-right run that finishes at the index `end`.

    They are what shaping that part alone would give. It returns None if that is not certain.
    """
    if not isinstance(glyphs, _OneFace):
        return None
    first, last = bisect_left(glyphs, start, key=_INDEX), bisect_left(glyphs, stop, key=_INDEX)
    for at, index in ((first, start), (last, stop)):
        if index < end and (at == len(glyphs) or glyphs[at][2] != index or glyphs.infos[at].flags):
            return None
    return glyphs[first:last]


def printable(text: str) -> str:
    """Returns text of the same length, with stand-ins for control and invalid characters."""
    if text.isascii() and text.isprintable():
        return text
    return _SURROGATE.sub("\ufffd", _INVISIBLE.sub("\u2060", text)).replace("\t", " ")


def new_buffer(script: str, rtl: bool, locale: str | None) -> hb.Buffer:
    """Returns an empty HarfBuzz buffer for one script, direction and language."""
    buffer = hb.Buffer()
    buffer.direction, buffer.script = "rtl" if rtl else "ltr", script
    buffer.language = locale or "und"
    return buffer


def _is_unplaced_accent(glyph: Glyph, character: str) -> bool:
    """Whether it is the accent of a letter that the font lacks, and the font does not place it."""
    return not (
        any(glyph[3:])
        or is_normalized("NFD", character)
        or glyph[0].font.get_nominal_glyph(ord(character))
    )


class Shaper:
    """Turns text into positioned glyphs, and logs each character that no font has."""

    def __init__(self, fallbacks: Fallbacks) -> None:
        self.fallbacks = fallbacks
        self.unsafe_breaks: set[int] | None = None
        """While it is a set, it collects each index that a font's rules may have looked across.
        """
        self._logged: set[str] = set()

    def shape(
        self,
        text: str,
        start: int,
        stop: int,
        script: str,
        rtl: bool,
        locale: str | None,
        first: Fallbacks | None = None,
    ) -> list[Glyph]:
        """Returns the glyphs of `text[start:stop]` from left to right. It must be `printable`.

        `first` has the fonts of a span, which come before its own.
        """
        faces = self.fallbacks.faces(locale, script)
        if first:
            base = self.fallbacks.first
            faces = chain((face.beside(base) for face in first.preferred(locale)), faces)
        glyphs = self._shape_with_fallback(faces, text, start, stop, script, rtl, locale)
        # Glyphs that still have their infos needed no fallback, so none of them is missing.
        if not isinstance(glyphs, _OneFace):
            for _, number, index, _, _, _ in glyphs:
                if not number:
                    self._report(text, index, script, locale)
        return glyphs

    def lacks(self, character: str, script: str, locale: str | None) -> bool:
        """Returns whether no font can draw a character."""
        faces = self.fallbacks.faces(locale, script)
        glyphs = self._shape_with_fallback(faces, character, 0, 1, script, False, locale)
        return not all(map(_NUMBER, glyphs))

    def needs_last_resort(self, character: str, script: str, locale: str | None) -> bool:
        """Returns whether only Unifont can draw it, though the game has a font for its script.

        Beside a bitmap font, every bundled font is a last resort.
        """
        is_bitmap = self.fallbacks.first.is_bitmap
        faces = self.fallbacks.given() if is_bitmap else self.fallbacks.before_last(locale, script)
        if all(
            map(_NUMBER, self._shape_with_fallback(faces, character, 0, 1, script, False, locale))
        ):
            return False
        return is_bitmap or self.fallbacks.supplies(
            locale, "Hani" if _CJK.match(character) else script
        )

    def _shape_with_fallback(
        self,
        faces: Iterator[Face],
        text: str,
        start: int,
        stop: int,
        script: str,
        rtl: bool,
        locale: str | None,
    ) -> list[Glyph]:
        face = next(faces, None)
        glyphs = self._shape_with_face(
            face or self.fallbacks.first, text, start, stop, script, rtl, locale
        )
        if face is not None and script in _ACCENTED and not text[start:stop].isascii():
            for at, glyph in enumerate(glyphs):
                if not glyph[3] and _is_unplaced_accent(glyph, text[glyph[2]]):
                    glyphs[at] = (face, 0, *glyph[2:])
        if face is None or all(map(_NUMBER, glyphs)):
            return glyphs
        # A cluster may hold several graphemes, or a grapheme several clusters. Neither is split.
        clusters = {glyph[2] for glyph in glyphs}
        edges = {start + n for n in grapheme_starts(text[start:stop])} & clusters
        starts = sorted({start, *edges})
        units = [bisect_right(starts, glyph[2]) - 1 for glyph in glyphs]
        lacking = {unit for unit, glyph in zip(units, glyphs, strict=True) if not glyph[1]}
        starts.append(stop)
        result: list[Glyph] = []
        for lacks, group in groupby(zip(units, glyphs, strict=True), lambda x: x[0] in lacking):
            members, own = zip(*group, strict=True)
            if not lacks:
                result += own
                continue
            faces, later = tee(faces)
            first, last = starts[min(members)], starts[max(members) + 1]
            result += self._shape_with_fallback(later, text, first, last, script, rtl, locale)
        return result

    def _shape_with_face(
        self,
        face: Face,
        text: str,
        start: int,
        stop: int,
        script: str,
        rtl: bool,
        locale: str | None,
    ) -> list[Glyph]:
        offset = max(start - _CONTEXT, 0)
        buffer = new_buffer(script, rtl, locale)
        buffer.add_str(text[offset : stop + _CONTEXT], start - offset, stop - start)
        if self.unsafe_breaks is not None:
            buffer.flags = hb.BufferFlags.PRODUCE_UNSAFE_TO_CONCAT
        hb.shape(face.font, buffer)
        infos, unit = buffer.glyph_infos, face.unit
        if self.unsafe_breaks is not None:
            free = {offset + info.cluster for info in infos if not info.flags}
            self.unsafe_breaks |= set(range(start + 1, stop)) - free
        glyphs = _OneFace(
            [
                (
                    face,
                    n.codepoint,
                    offset + n.cluster,
                    unit * p.x_advance,
                    unit * right if (right := p.x_offset) else 0.0,
                    unit * up if (up := p.y_offset) else 0.0,
                )
                for n, p in zip(infos, buffer.glyph_positions or (), strict=True)
            ]
        )
        glyphs.infos = infos
        return glyphs

    def _report(self, text: str, index: int, script: str, locale: str | None) -> None:
        rest = text[index : index + 32]
        cluster = rest[: [*grapheme_starts(rest), len(rest)][1]]
        if cluster in self._logged or len(self._logged) >= MAX_LOGGED_CHARACTERS:
            return
        # Where each character is in some font, but no font has them all, the first is named.
        absent = next(chain((c for c in cluster if self.lacks(c, script, locale)), cluster))
        if absent not in self._logged:
            _log.warning(
                "No font has %a (U+%04X), so it is drawn as a box. Add one to the FontStack.",
                absent,
                ord(absent),
            )
        self._logged |= {cluster, absent}
