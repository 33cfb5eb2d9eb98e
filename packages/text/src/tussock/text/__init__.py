"""Fonts, and the layout of text in any script."""

from ._cell_metrics import CellMetrics
from ._face import FontError
from ._typeface import FontStack, Typeface
from ._unicode import (
    bidi_levels,
    grapheme_starts,
    line_breaks,
    line_levels,
    script_runs,
    visual_order,
)

__all__ = [
    "CellMetrics",
    "FontError",
    "FontStack",
    "Typeface",
    "bidi_levels",
    "grapheme_starts",
    "line_breaks",
    "line_levels",
    "script_runs",
    "visual_order",
]
