"""What a canvas asks of a font, and the layouts that it gets back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from tussock.values import AnyColor, AnyText, Color, Direction, Language, Rect

from ._console.fonts import CellFont
from ._texture import Texture

Align: TypeAlias = Literal["start", "end", "left", "center", "right"]
VAlign: TypeAlias = Literal["top", "center", "bottom", "baseline"]
Spans: TypeAlias = (
    Mapping[str, AnyColor] | Mapping[range, AnyColor] | Mapping[str | range, AnyColor]
)


class Paint(NamedTuple):
    """What is drawn in a colour other than the text's own. None of it moves a glyph."""

    spans: tuple[tuple[range, Color], ...]
    outline: float
    outline_color: Color
    shadow: tuple[float, float] | None
    shadow_color: Color


class TextRun(NamedTuple):
    """One call of `Canvas.text`, translated, and less its place, colour and z."""

    text: str
    size: float
    align: Align | None = None
    valign: VAlign = "top"
    width: float | None = None
    max_lines: int | None = None
    line_spacing: float = 1
    locale: str | None = None
    direction: Direction | None = None
    paint: Paint | None = None


class TextLine(NamedTuple):
    """Characters `start` to `stop`. Its `bounds` leave out the spaces at which it was wrapped."""

    start: int
    stop: int
    bounds: Rect
    baseline: float
    direction: Direction


class TextLayout(Protocol):
    """Where text lies when it is drawn at (0, 0). An index is a place between characters."""

    @property
    def text(self) -> str:
        """The translated string, in the order in which it is read."""

    @property
    def lines(self) -> tuple[TextLine, ...]:
        """From top to bottom. Even an empty string has one."""

    @property
    def bounds(self) -> Rect:
        """The rectangle around all its lines."""

    @property
    def width(self) -> float: ...

    @property
    def height(self) -> float: ...

    @property
    def truncated(self) -> bool:
        """Whether `max_lines` left anything out."""

    @property
    def stops(self) -> tuple[int, ...]:
        """The indices that a caret can be at, in order: between graphemes, and at both ends."""

    def caret(self, index: int) -> Rect:
        """A rectangle of no width, as high as the line."""

    def index_at(self, x: float, y: float) -> int:
        """The stop whose caret is nearest to a point, on the line nearest to it."""

    def selection(self, start: int, stop: int) -> list[Rect]:
        """What covers the characters between two indices: one or more rectangles a line."""


class Font(Protocol):
    """Lays out and rasterises text. A size is a line's height, from ascent to descent."""

    def layout(
        self,
        text: AnyText,
        *,
        size: float = 18,
        align: Align | None = None,
        valign: VAlign = "top",
        width: float | None = None,
        max_lines: int | None = None,
        line_spacing: float = 1,
        spans: Spans | None = None,
        language: Language | None = None,
    ) -> TextLayout:
        """Where `Canvas.text` puts the text, given the same arguments."""

    def cell_font(self, *, own: bool = False) -> CellFont:
        """Glyphs and rules for consoles: Unifont's first, or its `own`. Always the same one."""

    def glyphs(
        self, labels: Sequence[tuple[Any, ...]], scales: Sequence[float]
    ) -> tuple[list[bytes], tuple[Texture, ...]]:
        """Each label's QUAD records, and the textures that they index.

        A label is a plain tuple of TextRun's fields, and its scale is pixels to a unit. The quads
        are in pixels from the label's (x, y), which is on a pixel's corner. One whose colour is
        all zeros takes the text's colour, and any other only its alpha.
        """
