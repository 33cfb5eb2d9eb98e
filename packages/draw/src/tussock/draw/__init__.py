"""Images, and the Canvas that records a Frame for any renderer."""

from ._canvas import Canvas
from ._compose import take_quads
from ._frame import (
    QUAD,
    Band,
    Blend,
    Clip,
    Draw,
    DrawnText,
    Frame,
    Kind,
    Particles,
    Pass,
    QuadArray,
    Quads,
    turns,
)
from ._image import Filter, Image, ImageSource, RenderTarget, kind_of
from ._layers import Layers
from ._nine_slice import NineSlice
from ._protocols import Font, Renderer, RenderStats
from ._recording import Recording
from ._sheet import Animation, SpriteSheet
from ._texture import MAX_TEXTURE_SIZE, ImageError, Texture

__all__ = [
    "MAX_TEXTURE_SIZE",
    "QUAD",
    "Animation",
    "Band",
    "Blend",
    "Canvas",
    "Clip",
    "Draw",
    "DrawnText",
    "Filter",
    "Font",
    "Frame",
    "Image",
    "ImageError",
    "ImageSource",
    "Kind",
    "Layers",
    "NineSlice",
    "Particles",
    "Pass",
    "QuadArray",
    "Quads",
    "Recording",
    "RenderStats",
    "RenderTarget",
    "Renderer",
    "SpriteSheet",
    "Texture",
    "kind_of",
    "take_quads",
    "turns",
]
