"""A console's cells, and the drawing that needs no text."""

from __future__ import annotations

import unicodedata
from itertools import product
from operator import index
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tussock.values import AnyColor, Color, Rect, UnknownNameError

from .characters import SPACE, WIDE_TAIL, Clusters, encode, find_clusters, width_of_code

BoxStyle: TypeAlias = Literal["single", "double", "heavy", "rounded", "ascii", "block"]
"""The characters with which `Console.box` draws a frame."""

MAX_CELLS = 4096
_BOXES = {
    "single": "┌┐└┘─│",
    "double": "╔╗╚╝═║",
    "heavy": "┏┓┗┛━┃",
    "rounded": "╭╮╰╯─│",
    "ascii": "++++-|",
    "block": "██████",
}


class Grid:
    """The base of Console that holds the cells. Whatever falls off the grid is clipped."""

    def __init__(self, columns: int, rows: int, cell: tuple[int, int]) -> None:
        self._columns, self._rows = columns, rows = index(columns), index(rows)
        self._cell = index(cell[0]), index(cell[1])
        if not (0 < columns <= MAX_CELLS and 0 < rows <= MAX_CELLS):
            raise ValueError(
                f"A console has from 1 to {MAX_CELLS} columns and rows, not {columns}x{rows}."
            )
        if min(self._cell) < 1:
            raise ValueError(f"cell is a width and height in pixels, such as (8, 16), not {cell}.")
        self._glyphs = np.full((rows, columns), SPACE, np.uint32)
        self._fg = np.full((rows, columns, 4), 255, np.uint8)
        self._bg = np.zeros((rows, columns, 4), np.uint8)
        self._clusters: dict[tuple[int, int], str] = {}

    @property
    def columns(self) -> int:
        """The number of cells in a row."""
        return self._columns

    @property
    def rows(self) -> int:
        """The number of rows."""
        return self._rows

    @property
    def cell(self) -> tuple[int, int]:
        """A cell's width and height in pixels."""
        return self._cell

    @property
    def size(self) -> tuple[int, int]:
        """The whole grid's width and height in pixels."""
        return self._columns * self._cell[0], self._rows * self._cell[1]

    @property
    def glyphs(self) -> NDArray[np.uint32]:
        """The cells' code points, indexed [y, x]. A wide character has a 0 to its right."""
        return self._glyphs

    @glyphs.setter
    def glyphs(self, codes: ArrayLike) -> None:
        self._glyphs[...] = codes

    @property
    def clusters(self) -> Clusters:
        """The text of each cell that has combining marks, by (y, x). `glyphs` has only the base."""
        glyphs = self._glyphs
        return {at: text for at, text in self._clusters.items() if glyphs[at] == ord(text[0])}

    @property
    def fg(self) -> NDArray[np.uint8]:
        """The glyphs' colours, as straight RGBA indexed [y, x]."""
        return self._fg

    @fg.setter
    def fg(self, colors: ArrayLike) -> None:
        self._fg[...] = _with_alpha(colors)

    @property
    def bg(self) -> NDArray[np.uint8]:
        """The colours behind the glyphs. They start transparent."""
        return self._bg

    @bg.setter
    def bg(self, colors: ArrayLike) -> None:
        self._bg[...] = _with_alpha(colors)

    def rect(self, x: float, y: float, width: float = 1, height: float = 1) -> Rect:
        """Returns the rectangle of pixels that a rectangle of cells covers."""
        across, down = self._cell
        return Rect(x * across, y * down, width * across, height * down)

    def set(
        self,
        x: int,
        y: int,
        glyph: str | int | None = None,
        fg: AnyColor | None = None,
        bg: AnyColor | None = None,
    ) -> None:
        """Changes one cell, or two for a wide glyph. An argument of None changes nothing."""
        codes = _codes(glyph)
        self._put(index(x), index(y), 1 if codes is None else len(codes), 1, codes, fg, bg)
        if isinstance(glyph, str) and len(glyph) > 1:
            self._mark(x, y, 1, 1, glyph)

    def fill(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        glyph: str | int | None = " ",
        fg: AnyColor | None = None,
        bg: AnyColor | None = None,
    ) -> None:
        """Changes a rectangle of cells. An argument of None changes nothing."""
        self._put(index(x), index(y), index(width), index(height), _codes(glyph), fg, bg)
        if isinstance(glyph, str) and len(glyph) > 1:
            self._mark(x, y, width, height, glyph)

    def box(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        fg: AnyColor | None = None,
        bg: AnyColor | None = None,
        *,
        style: BoxStyle = "single",
        clear: bool = True,
    ) -> None:
        """Draws a frame in a rectangle's outer cells. `clear` blanks those inside, in `bg`."""
        if style not in _BOXES:
            raise UnknownNameError("box style", style, _BOXES)
        if width < 1 or height < 1:
            return
        *corners, across, down = list(_BOXES[style])
        if width == 1 or height == 1:
            self.fill(x, y, width, height, across if height == 1 else down, fg, bg)
            return
        if clear:
            self.fill(x, y, width, height, " ", fg, bg)
        right, bottom = x + width - 1, y + height - 1
        for row, column in ((y, x), (bottom, right)):
            self.fill(x, row, width, 1, across, fg, bg)
            self.fill(column, y, 1, height, down, fg, bg)
        places = (x, y), (right, y), (x, bottom), (right, bottom)
        for place, corner in zip(places, corners, strict=True):
            self.set(*place, corner, fg, bg)

    def _put(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        codes: NDArray[np.uint32] | None,
        fg: AnyColor | None,
        bg: AnyColor | None,
    ) -> None:
        """Repeats `codes` along each row of a rectangle, and leaves no half of a wide glyph."""
        paints = [(p, _packed(c)) for p, c in ((self._fg, fg), (self._bg, bg)) if c is not None]
        left, right = max(x, 0), min(x + width, self._columns)
        top, bottom = max(y, 0), min(y + height, self._rows)
        if left >= right or top >= bottom:
            return
        for plane, color in paints:
            plane.view("<u4")[top:bottom, left:right] = color
        if codes is None:
            return
        if self._clusters:
            for at in product(range(top, bottom), range(left, right)):
                self._clusters.pop(at, None)
        rows, first = self._glyphs[top:bottom], (left - x) % len(codes)
        if left and WIDE_TAIL in (edge := rows[:, left].tolist()):
            for row, code in zip(rows, edge, strict=True):
                if code == WIDE_TAIL and width_of_code(int(row[left - 1])) == 2:
                    row[left - 1] = SPACE
        if right < self._columns and WIDE_TAIL in rows[:, right].tolist():
            rows[rows[:, right] == WIDE_TAIL, right] = SPACE
        stop = first + right - left
        if len(codes) == 1 or stop <= len(codes):
            rows[:, left:right] = codes[first:stop]
        else:
            rows[:, left:right] = np.resize(codes, stop)[first:]
        if codes[first] == WIDE_TAIL:
            rows[:, left] = SPACE
        if codes[stop % len(codes)] == WIDE_TAIL:
            rows[:, right - 1] = SPACE

    def _mark(self, x: int, y: int, width: int, height: int, glyph: str) -> None:
        """Gives a rectangle that `_put` has filled with a glyph that glyph's marks."""
        if cluster := find_clusters(unicodedata.normalize("NFC", glyph)).get(0):
            rows = range(max(y, 0), min(y + height, self._rows))
            columns = range(max(x, 0), min(x + width, self._columns))
            self._clusters.update(dict.fromkeys(product(rows, columns), cluster))


def _with_alpha(colors: Any) -> Any:
    return Color.of(colors) if isinstance(colors, tuple) and np.shape(colors) == (3,) else colors


def _packed(color: AnyColor) -> int:
    return int.from_bytes((color if type(color) is Color else Color.of(color)).rgba, "little")


def _codes(glyph: str | int | None) -> NDArray[np.uint32] | None:
    if glyph is None:
        return None
    codes = encode(unicodedata.normalize("NFC", glyph if isinstance(glyph, str) else chr(glyph)))
    if len(codes) > 1 and np.count_nonzero(codes) > 1:
        raise ValueError(f"A glyph is one character, not {glyph!r}. Use print for more.")
    return codes if len(codes) else encode(" ")
