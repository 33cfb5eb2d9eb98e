"""GlyphSkin: paints a GridView into the console."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from tussock.draw import cell_width
from tussock.values import Color, Palette

from .layout import GridLayout
from .tables import look_up, of_kinds
from .view import Cell, GridUnit, GridView, Sight

if TYPE_CHECKING:
    from tussock.scenegraph import Easel


class Glyph(NamedTuple):
    """How a tile or unit looks in a console: its characters and the names of their colours.

    With no `bg`, a tile has the palette's background and a unit keeps its tile's.
    """

    char: str
    """The characters, which must fit the skin's `columns`."""
    fg: str = "text"
    """The palette's name for the characters' colour."""
    bg: str | None = None
    """The palette's name for the background colour, or None."""


GlyphPainter: TypeAlias = Callable[[GridUnit, "Easel"], Glyph | None]


@dataclass(frozen=True)
class GlyphSkin:
    """A skin that paints a GridView into the console, with a Glyph for each tile and unit."""

    tiles: Mapping[str, Glyph]
    """The Glyph for each kind of tile."""
    units: Mapping[str, Glyph] | GlyphPainter = field(default_factory=dict)
    """The Glyph for each kind of unit, or a function `(unit, easel)` that returns one or None."""
    _: KW_ONLY
    at: Cell = (0, 0)
    """The console's column and row at which the view's top-left goes."""
    columns: int = 1
    """How many console cells wide each cell of the view is."""
    remembered: str = "text_dim"
    """The palette's name for the colour of remembered cells, which have no background."""
    cursor: str = "focus"
    """The palette's name for the background of the cursor's cell."""

    def __post_init__(self) -> None:
        if self.columns < 1:
            raise ValueError(f"columns is 1 or more, not {self.columns}.")
        for table in (self.tiles, self.units):
            for kind, glyph in () if callable(table) else table.items():
                self._codes(kind, glyph)

    def __call__(self, view: GridView, easel: Easel) -> None:
        self.paint(view, easel)

    def layout(self, view: GridView, cell: Cell = (8, 16)) -> GridLayout:
        """Returns where `paint` puts the view, on a console whose cells are this many pixels."""
        (x, y), (width, height) = self.at, cell
        return GridLayout(view, x * width, y * height, self.columns * width, height)

    def paint(self, view: GridView, easel: Easel) -> GridLayout:
        """Paints the view over its whole region of the console, clipped to the console."""
        console, palette = easel.console, easel.palette
        background, faded = palette["background"], palette[self.remembered]
        # An unseen cell's index of -1 picks the blank on the end.
        looks = [*of_kinds(self.tiles, view), Glyph(" ")]
        tiles, sight = view.tiles, view.sight
        codes = list(map(self._codes, [*view.kinds, "unseen"], looks))
        glyphs = np.array(codes, np.uint32).take(tiles, 0)
        fg = np.array([palette[each.fg] for each in looks], np.uint8).take(tiles, 0)
        bg = np.array([_background(each, palette) for each in looks], np.uint8).take(tiles, 0)

        left, top = view.origin
        for unit in view.units:
            units = self.units
            glyph = units(unit, easel) if callable(units) else look_up(units, "unit", unit.kind)
            if glyph is not None:
                cell = unit.y - top, unit.x - left
                glyphs[cell], fg[cell] = self._codes(unit.kind, glyph), palette[glyph.fg]
                if glyph.bg is not None:
                    bg[cell] = palette[glyph.bg]
        remembered = sight == Sight.REMEMBERED
        fg[remembered], bg[remembered] = faded, background
        if view.cursor is not None and view.shows(*view.cursor):
            cell = view.cursor[1] - top, view.cursor[0] - left
            fg[cell], bg[cell] = background, palette[self.cursor]

        (x, y), columns, rows = self.at, view.size[0] * self.columns, view.size[1]
        glyphs = glyphs.reshape(rows, columns)
        fg, bg = fg.repeat(self.columns, 1), bg.repeat(self.columns, 1)
        there = np.s_[max(y, 0) : max(y + rows, 0), max(x, 0) : max(x + columns, 0)]
        down, across = console.glyphs[there].shape
        here = np.s_[max(-y, 0) : max(-y, 0) + down, max(-x, 0) : max(-x, 0) + across]
        console.glyphs[there] = glyphs[here]
        console.fg[there], console.bg[there] = fg[here], bg[here]
        return self.layout(view, console.cell)

    def _codes(self, kind: str, glyph: Glyph) -> list[int]:
        """Returns a glyph's code points, one for each column, as a console holds them."""
        widths = list(map(cell_width, glyph.char)) if isinstance(glyph, Glyph) else []
        if not (widths and all(widths) and sum(widths) <= self.columns):
            room = "one cell" if self.columns == 1 else f"up to {self.columns} cells"
            raise ValueError(
                f"{kind!r} needs a Glyph {room} wide, such as Glyph('#', 'text'), not {glyph!r}."
            )
        text = "".join(each.ljust(cell_width(each), "\0") for each in glyph.char)
        return list(map(ord, text.ljust(self.columns)))


def _background(glyph: Glyph, palette: Palette) -> Color:
    return palette[glyph.bg or "background"]
