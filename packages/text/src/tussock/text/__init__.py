"""Text shaping, and the font that ships with the engine."""

from ._typeface import FontError, Typeface
from ._unicode import (
    bidi_levels,
    grapheme_starts,
    line_breaks,
    line_levels,
    script_runs,
    visual_order,
)

__all__ = [
    "FontError",
    "Typeface",
    "bidi_levels",
    "grapheme_starts",
    "line_breaks",
    "line_levels",
    "script_runs",
    "visual_order",
]
