"""The protocols of a font and of the text layouts that it returns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from tussock.values import AnyText, Color, Direction, Language, Rect

from ._console.fonts import CellFont
from ._span import Spans
from ._texture import Texture

Align: TypeAlias = Literal["start", "end", "left", "center", "right"]
"""A horizontal alignment. "start" and "end" follow the direction of the text."""
VAlign: TypeAlias = Literal["top", "center", "bottom", "baseline"]
"""A vertical alignment: the part of a text that is at its y."""


class Paint(NamedTuple):
    """The decoration of a text: its spans, outline and shadow. Only `faces` alters its layout."""

    spans: tuple[tuple[range, Color], ...]
    outline: float
    outline_color: Color
    shadow: tuple[float, float] | None
    shadow_color: Color
    faces: tuple[tuple[range, Any], ...] = ()
    """Ranges with a second font, or with the width to leave blank for a picture."""
    motions: tuple[tuple[range, tuple[float, float]], ...] = ()
    """Ranges with the sizes of their wave and their shake."""
    time: float = 0.0
    """The game's time in seconds, if it has `motions`."""


class TextRun(NamedTuple):
    """The translated arguments of one `Canvas.text` call, without its position, colour and z."""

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
    """One line of a TextLayout."""

    start: int
    """The index of its first character."""
    stop: int
    """The index after its last character."""
    bounds: Rect
    """The rectangle around it, without the spaces at which it was wrapped."""
    baseline: float
    """The y of its baseline."""
    direction: Direction
    """The direction of its paragraph."""


class TextLayout(Protocol):
    """The measurements of a text that is drawn at (0, 0). An index lies between characters."""

    @property
    def text(self) -> str:
        """The translated string, in the order in which it is read."""

    @property
    def lines(self) -> tuple[TextLine, ...]:
        """The lines, from top to bottom. Even an empty string has one."""

    @property
    def bounds(self) -> Rect:
        """The rectangle around all its lines."""

    @property
    def width(self) -> float:
        """The width of `bounds`, in pixels."""

    @property
    def height(self) -> float:
        """The height of `bounds`, in pixels."""

    @property
    def truncated(self) -> bool:
        """Whether `max_lines` left anything out."""

    @property
    def stops(self) -> tuple[int, ...]:
        """The indices that a caret can be at, in order: between graphemes, and at both ends."""

    def caret(self, index: int) -> Rect:
        """Returns the caret at an index: a rectangle of no width, as high as its line."""

    def index_at(self, x: float, y: float) -> int:
        """Returns the index whose caret is nearest to a point, on the nearest line."""

    def selection(self, start: int, stop: int) -> list[Rect]:
        """Returns the rectangles that cover the characters between two indices."""


class Font(Protocol):
    """The protocol of a font, which lays out and rasterises text.

    A size is a line's height in pixels, from ascent to descent. Unless it is one of Tussock's own,
    a font is given only the colours of spans, and words in place of their pictures.
    """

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
        """Measures text as `Canvas.text` would draw it with the same arguments."""

    def cell_font(self, *, own: bool = False) -> CellFont:
        """Returns the font for consoles, which prefers Unifont's glyphs unless `own` is set.

        Each call with the same argument returns the same object.
        """

    def glyphs(
        self, labels: Sequence[tuple[Any, ...]], scales: Sequence[float]
    ) -> tuple[list[bytes], tuple[Texture, ...]]:
        """Returns each label's QUAD records, and the textures that they index.

        A label is a plain tuple of TextRun's fields, and its scale is pixels to a unit. The quads
        are in pixels from the label's (x, y), which is on a pixel's corner. One whose colour is all
        zeros takes the text's colour, and any other only its alpha.
        """
