"""Fonts, and the layout of text in any script."""

from ._face import FontError
from ._typeface import FontStack, Typeface, pixel_font
from ._unicode import bidi_levels, grapheme_starts, line_breaks

__all__ = [
    "FontError",
    "FontStack",
    "Typeface",
    "bidi_levels",
    "grapheme_starts",
    "line_breaks",
    "pixel_font",
]
