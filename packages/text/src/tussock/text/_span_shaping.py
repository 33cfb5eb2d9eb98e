"""Shapes text in which spans change the font, or leave room for pictures."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from tussock.draw.backend import indices

from ._fallback import Fallbacks
from ._shaping import Glyph, Shaper

Style = Fallbacks | float | None
"""A character's second font, or the width in ems of the picture in its place."""


def character_styles(faces: tuple[tuple[range, Any], ...], length: int, em: float) -> list[Style]:
    """Returns the style of each character of a text, given its `Paint.faces`."""
    styles: list[Style] = [None] * length
    for span, face in faces:
        if hasattr(face, "glyphs") and not hasattr(face, "_shaper"):
            raise TypeError(f"A Span's font is a Typeface or a FontStack, not {face!r}.")
        style = face._shaper.fallbacks if hasattr(face, "glyphs") else float(em and face / em)
        for index in indices(span, length):
            styles[index] = style
    return styles


def shape_spans(
    shaper: Shaper,
    styles: list[Style],
    text: str,
    start: int,
    stop: int,
    script: str,
    rtl: bool,
    locale: str | None,
) -> list[Glyph]:
    """Shapes a run as `Shaper.shape` does, but in a piece for each style.

    HarfBuzz sees the text around each piece, so letters still join across a change of font.
    """
    pieces = []
    for style, same in groupby(styles[start:stop]):
        stop = start + len(list(same))
        if isinstance(style, float):
            face, space, *_ = shaper.shape(" ", 0, 1, "Zyyy", False, locale)[0]
            pieces += [[(face, space, at, style, 0.0, 0.0)] for at in range(start, stop)]
        else:
            pieces.append(shaper.shape(text, start, stop, script, rtl, locale, style))
        start = stop
    if len(pieces) == 1:
        return pieces[0]
    return [glyph for piece in (reversed(pieces) if rtl else pieces) for glyph in piece]
