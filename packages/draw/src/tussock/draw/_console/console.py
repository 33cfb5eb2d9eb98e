"""The Console."""

from __future__ import annotations

from operator import index
from os import PathLike
from typing import Literal, NamedTuple, TypeAlias, get_args

from tussock.values import AnyColor, AnyText, Color, Language, Rect, Translatable, UnknownNameError

from .._font import Align, Font
from .._image import Image
from .._span import Spans
from .._spans import read_spans
from .characters import SPACE
from .fonts import CellFont
from .grid import Grid
from .lines import Line, layout_lines
from .printed import Printed, Request, Run
from .snapshot import snapshot
from .span_colors import colored_cells, letter_colors

PictureLayer: TypeAlias = Literal["under", "over"]
"""The side of a console's glyphs on which a picture is drawn."""
_Area: TypeAlias = tuple[float, float, float, float]


class Picture(NamedTuple):
    """One call of `Console.picture`."""

    image: Image | str | PathLike[str]
    destination: tuple[float, ...]
    source: Rect | None
    layer: PictureLayer
    color: Color


class Console(Grid):
    """A grid of coloured glyphs, as in a terminal, with pictures under and over it.

    Coordinates are in cells, from the top-left, and may be off the grid. `canvas.console` draws it.
    Glyphs are Unifont's, unless `font` is a Typeface, a FontStack or a TileFont.
    """

    def __init__(
        self,
        columns: int = 48,
        rows: int = 24,
        cell: tuple[int, int] = (8, 16),
        *,
        font: Font | CellFont | None = None,
    ) -> None:
        super().__init__(columns, rows, cell)
        if not (font is None or isinstance(font, CellFont) or hasattr(font, "cell_font")):
            raise TypeError(f"font takes a Typeface, a FontStack or a TileFont, not {font!r}.")
        self.font = font
        """The font of its glyphs, or None for Unifont."""
        self.pictures: list[Picture] = []
        """The pictures that it shows, in the order in which they were added."""
        self._printed: dict[tuple[int, int, int, Align], Printed] = {}
        self._rules = CellFont()
        self._language: Language | None = None
        self._locale: str | None = None

    @property
    def printed(self) -> tuple[Printed, ...]:
        """The texts that were printed since it was cleared, oldest first."""
        return tuple(self._printed.values())

    def snapshot(self) -> str:
        """Returns the rows of glyphs and then the colours, as text for a test to compare."""
        return snapshot(self._glyphs, self.clusters, self._fg, self._bg)

    def clear(self, fg: AnyColor = Color.WHITE, bg: AnyColor = Color.TRANSPARENT) -> None:
        """Blanks every cell in these colours, and removes the pictures."""
        self.fill(0, 0, self._columns, self._rows, " ", fg, bg)
        self.pictures.clear()
        self._printed.clear()

    def print(
        self,
        x: int,
        y: int,
        text: AnyText,
        fg: AnyColor | None = None,
        bg: AnyColor | None = None,
        *,
        align: Align = "left",
        spans: Spans | None = None,
    ) -> int:
        """Prints text at the cell (x, y), which `align` makes its first, middle or last.

        A colour that is None stays as it is. `spans` is the canvas's, with words for pictures.

        Returns the cells that the widest line takes, whether or not they are on the grid.
        """
        lines = self._print(Request(text, index(x), index(y), 1, False, None, align, fg, bg, spans))
        return max([len(line.codes) for line in lines])

    def print_centered(
        self,
        y: int,
        text: AnyText,
        fg: AnyColor | None = None,
        bg: AnyColor | None = None,
        *,
        spans: Spans | None = None,
    ) -> int:
        """Prints text in the middle of a row, and returns the cells that its widest line takes."""
        request = Request(text, 0, index(y), self._columns, False, None, "center", fg, bg, spans)
        lines = self._print(request)
        return max([len(line.codes) for line in lines])

    def print_wrapped(
        self,
        x: int,
        y: int,
        width: int,
        text: AnyText,
        fg: AnyColor | None = None,
        bg: AnyColor | None = None,
        *,
        height: int | None = None,
        align: Align = "start",
        spans: Spans | None = None,
    ) -> int:
        """Prints text in lines of at most `width` cells, and returns the number of lines.

        Text that does not fit in `height` rows is replaced by an ellipsis.
        """
        if index(width) < 1 or (height is not None and index(height) < 1):
            raise ValueError(f"Text needs at least one cell to wrap in, not {width}x{height}.")
        request = Request(text, index(x), index(y), width, True, height, align, fg, bg, spans)
        return len(self._print(request))

    def measure(
        self, text: AnyText, width: int | None = None, *, spans: Spans | None = None
    ) -> tuple[int, int]:
        """Returns the columns and rows that text takes, when it is wrapped at `width`."""
        words = read_spans(text, spans, self._language).text if spans else self._translated(text)
        lines, _ = layout_lines(words, self._rules, None, width, None)
        return max([len(line.codes) for line in lines]), len(lines)

    def picture(
        self,
        image: Image | str | PathLike[str],
        destination: _Area | tuple[float, float] | None = None,
        *,
        source: _Area | None = None,
        layer: PictureLayer = "under",
        color: AnyColor = Color.WHITE,
    ) -> None:
        """Shows an image, or its `source` pixels, unsmoothed until the console is cleared.

        `destination` is in the console's pixels, which `rect` gives for cells: a rectangle, a
        top-left corner, or by default all of them. Later pictures cover earlier ones.
        """
        if layer not in ("under", "over"):
            raise UnknownNameError("layer", layer, get_args(PictureLayer))
        place = (0, 0, *self.size) if destination is None else tuple(destination)
        if len(place) not in (2, 4):
            raise ValueError(f"destination is (x, y) or (x, y, width, height), not {place}.")
        part = None if source is None else Rect(*source)
        self.pictures.append(Picture(image, place, part, layer, Color.of(color)))

    def follow(self, font: Font | None, language: Language | None) -> None:
        """Adopts a canvas's language and its font's rules for text, as drawing the console does.

        If either has changed, the text that depends on it is printed again, unless it was written
        over.
        """
        rules = self._rules if font is None else font.cell_font()
        locale = language.locale if language else None
        self._language = language
        if rules is self._rules and locale == self._locale:
            return
        self._rules, self._locale = rules, locale
        again = []
        for key, each in reversed(list(self._printed.items())):
            if not _is_language_independent(each.request) and each.is_intact(self._glyphs):
                again.append(self._printed.pop(key).request)
                for run in each.runs:
                    assert run.under is not None
                    self._glyphs[run.cells], self._fg[run.cells], self._bg[run.cells] = run.under
        for request in reversed(again):
            self._print(request)

    def _translated(self, text: AnyText) -> str:
        if isinstance(text, Translatable):
            return text.in_language(self._language)
        if not isinstance(text, str):
            raise TypeError(f"A console prints a string, not {text!r}. Write str(value).")
        return text

    def _print(self, request: Request) -> list[Line]:
        text, x, y, width, wrap, height, align, fg, bg, spans = request
        if align not in ("left", "center", "right", "start", "end"):
            raise UnknownNameError("alignment", align, get_args(Align))
        translated, colors = self._translated(text), None
        if spans:
            marked = read_spans(text, spans, self._language)
            translated, colors = marked.text, letter_colors(marked)
        direction = self._language.direction if self._language else None
        lines, cut = layout_lines(
            translated, self._rules, direction, width if wrap else None, height
        )
        runs, is_fixed = [], _is_language_independent(request)
        for row, line in enumerate(lines, y):
            codes, reading, clusters, _, _ = line
            start = x + _indent(len(codes), width, align, reading == "rtl")
            left, right = max(start, 0), min(start + len(codes), self._columns)
            shown = left < right and 0 <= row < self._rows
            if not shown or right - left < len(codes):
                kept = codes[left - start : right - start] if shown else codes[:0]
                cut = cut or (codes > SPACE).sum() > (kept > SPACE).sum()
            cells, under = (row, slice(left, right)), None
            if shown and not is_fixed:
                under = self._glyphs[cells].copy(), self._fg[cells].copy(), self._bg[cells].copy()
            self._put(start, row, len(codes), 1, codes, fg, bg)
            if colors:
                for at, color in colored_cells(line, colors):
                    if shown and left <= start + at < right:
                        self._fg[row, start + at] = color
            for at, cluster in clusters.items():
                self._mark(start + at, row, 1, 1, cluster)
            if shown:
                runs.append(Run(left, row, self._glyphs[cells].tobytes(), under))
        key = x, y, width, align
        self._printed.pop(key, None)
        self._printed[key] = Printed(request, translated, tuple(runs), bool(cut))
        if len(self._printed) > self._glyphs.size:
            del self._printed[next(iter(self._printed))]
        return lines


def _is_language_independent(request: Request) -> bool:
    """Whether a text prints the same in every language and with any font's rules."""
    plain = isinstance(request.text, str) and request.text.isascii() and not request.spans
    return plain and request.align not in ("start", "end") and not request.wrap


def _indent(length: int, width: int, align: Align, backward: bool) -> int:
    room = width - length
    if align == "center":
        return room // 2
    return room if align in ("right", "start" if backward else "end") else 0
