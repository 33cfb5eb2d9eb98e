"""Images, sprite sheets, consoles, and the Canvas that records a Frame for any renderer."""

from ._canvas import Canvas
from ._console.cells import Cells
from ._console.characters import cell_width
from ._console.console import Console, PictureLayer
from ._console.drawn import DrawnConsole
from ._console.fonts import CP437, CellFont, TileFont
from ._console.grid import BoxStyle
from ._font import Align, Font, Paint, TextLayout, TextLine, TextRun, VAlign
from ._frame import Band, Draw, DrawnText, Frame, Pass
from ._gradients import Gradient
from ._image import Filter, Image, ImageSource, RenderTarget
from ._memo import FrameMemo
from ._nine_slice import NineSlice
from ._painted import Painted, PaintedBits, PaintedIndexed
from ._protocols import Renderer, RenderStats
from ._quads import QUAD, Blend, Clip, Particles, QuadArray, QuadKind, Quads
from ._recording import Recording
from ._shaders.shader import Effect, Shader, Shading, Unlit, load_shader
from ._shaders.source import ShaderError, ShaderSource
from ._sheets.file import load_sheet
from ._sheets.loading import SheetError
from ._sheets.metadata import FrameInfo, Slice, UserData
from ._sheets.sheet import Animation, SpriteSheet
from ._sheets.ui_atlas import AtlasError, UIAtlas
from ._span import Span, Spans
from ._texture import MAX_TEXTURE_SIZE, ImageError, ImageFileError, Texture

__all__ = [
    "CP437",
    "MAX_TEXTURE_SIZE",
    "QUAD",
    "Align",
    "Animation",
    "AtlasError",
    "Band",
    "Blend",
    "BoxStyle",
    "Canvas",
    "CellFont",
    "Cells",
    "Clip",
    "Console",
    "Draw",
    "DrawnConsole",
    "DrawnText",
    "Effect",
    "Filter",
    "Font",
    "Frame",
    "FrameInfo",
    "FrameMemo",
    "Gradient",
    "Image",
    "ImageError",
    "ImageFileError",
    "ImageSource",
    "NineSlice",
    "Paint",
    "Painted",
    "PaintedBits",
    "PaintedIndexed",
    "Particles",
    "Pass",
    "PictureLayer",
    "QuadArray",
    "QuadKind",
    "Quads",
    "Recording",
    "RenderStats",
    "RenderTarget",
    "Renderer",
    "Shader",
    "ShaderError",
    "ShaderSource",
    "Shading",
    "SheetError",
    "Slice",
    "Span",
    "Spans",
    "SpriteSheet",
    "TextLayout",
    "TextLine",
    "TextRun",
    "Texture",
    "TileFont",
    "UIAtlas",
    "Unlit",
    "UserData",
    "VAlign",
    "cell_width",
    "load_shader",
    "load_sheet",
]
