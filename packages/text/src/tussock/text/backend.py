"""What Tussock's other packages need from this one. These names are not promised to games."""

from ._cell_metrics import CellMetrics
from ._font_file import FontFile
from ._typeface import replace_face
from ._unicode import line_levels, script_runs, visual_order

__all__ = ["CellMetrics", "FontFile", "line_levels", "replace_face", "script_runs", "visual_order"]
