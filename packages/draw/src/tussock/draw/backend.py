"""What other packages and backends need from this one. These names are not promised to games."""

from ._arrays import take_quads
from ._console.atlas import stretch_glyph
from ._decoding import to_rgba
from ._dither import Dither
from ._image import kind_of
from ._layers import LayerShaders, NodeLayers
from ._one_bit import OneBit
from ._quads import turns
from ._shaders.shader import effects_of
from ._shaders.uniforms import Uniform
from ._spans import read_spans
from ._text import make_text_run
from ._texture import Silhouette

__all__ = [
    "Dither",
    "LayerShaders",
    "NodeLayers",
    "OneBit",
    "Silhouette",
    "Uniform",
    "effects_of",
    "kind_of",
    "make_text_run",
    "read_spans",
    "stretch_glyph",
    "take_quads",
    "to_rgba",
    "turns",
]
