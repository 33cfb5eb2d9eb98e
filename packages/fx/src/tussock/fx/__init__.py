"""Lights, particle emitters and stock shaders."""

from tussock.draw import Unlit

from ._lights.lighting import Lighting
from ._lights.nodes import Occluder, PointLight
from ._particles.emitter import Emitter
from ._shaders.blur import Bloom, Blur
from ._shaders.color_grade import ColorGrade
from ._shaders.crt import Crt
from ._shaders.dissolve import Dissolve
from ._shaders.distortion import Shockwave, Wave
from ._shaders.outline import Outline
from ._shaders.palette_swap import PaletteSwap
from ._shaders.vignette import Vignette

__all__ = [
    "Bloom",
    "Blur",
    "ColorGrade",
    "Crt",
    "Dissolve",
    "Emitter",
    "Lighting",
    "Occluder",
    "Outline",
    "PaletteSwap",
    "PointLight",
    "Shockwave",
    "Unlit",
    "Vignette",
    "Wave",
]
