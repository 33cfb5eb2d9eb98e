"""Unicode's text algorithms, as pure functions whose time is linear in the text's length."""

from ._bidi import bidi_levels
from ._forms import join_arabic, mirror
from ._graphemes import grapheme_starts
from ._lines import line_breaks
from ._reorder import line_levels, visual_order
from ._scripts import script_runs

__all__ = [
    "bidi_levels",
    "grapheme_starts",
    "join_arabic",
    "line_breaks",
    "line_levels",
    "mirror",
    "script_runs",
    "visual_order",
]
