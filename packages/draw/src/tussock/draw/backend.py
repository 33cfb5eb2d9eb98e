"""What other packages and backends need from this one. These names are not promised to games."""

from ._arrays import take_quads
from ._console.atlas import stretch_glyph
from ._console.fonts import cut_tiles
from ._decoding import to_rgba
from ._dither import Dither
from ._image import check_image, kind_of, particle_shapes
from ._layers import LayerShaders, NodeLayers
from ._motion import motion_offsets, motion_table
from ._one_bit import OneBit
from ._quads import multiply_colors, turns
from ._shaders.shader import effects_of, trial_shading
from ._shaders.uniforms import Uniform
from ._sheets.file import sheet_format
from ._span import Inline, InlineSource
from ._spans import Marked, indices, read_spans
from ._text import DEFAULT_SIZE, layout_paint, make_text_run
from ._texture import Silhouette

__all__ = [
    "DEFAULT_SIZE",
    "Dither",
    "Inline",
    "InlineSource",
    "LayerShaders",
    "Marked",
    "NodeLayers",
    "OneBit",
    "Silhouette",
    "Uniform",
    "check_image",
    "cut_tiles",
    "effects_of",
    "indices",
    "kind_of",
    "layout_paint",
    "make_text_run",
    "motion_offsets",
    "motion_table",
    "multiply_colors",
    "particle_shapes",
    "read_spans",
    "sheet_format",
    "stretch_glyph",
    "take_quads",
    "to_rgba",
    "trial_shading",
    "turns",
]
