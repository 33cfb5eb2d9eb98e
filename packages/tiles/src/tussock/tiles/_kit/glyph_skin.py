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
    """One narrow character, and the palette's names for its colours.

    With no `bg`, a tile has the palette's background and a unit keeps its tile's.
    """

    char: str
    fg: str = "text"
    bg: str | None = None


GlyphPainter: TypeAlias = Callable[[GridUnit, "Easel"], Glyph | None]


@dataclass(frozen=True)
class GlyphSkin:
    """One console cell for each of the view's, from the column and row `at`.

    `units` is a table like `tiles`, or the game's own function `(unit, easel)`, which returns a
    Glyph or None. What is remembered is drawn in the colour `remembered`, on the background.
    """

    tiles: Mapping[str, Glyph]
    units: Mapping[str, Glyph] | GlyphPainter = field(default_factory=dict)
    _: KW_ONLY
    at: Cell = (0, 0)
    remembered: str = "text_dim"
    cursor: str = "focus"

    def __post_init__(self) -> None:
        for table in (self.tiles, self.units):
            for kind, glyph in () if callable(table) else table.items():
                if not _fits(glyph):
                    raise ValueError(
                        f"{kind!r} needs a Glyph one cell wide, such as Glyph('#', 'text'), "
                        f"not {glyph!r}."
                    )

    def __call__(self, view: GridView, easel: Easel) -> None:
        self.paint(view, easel)

    def layout(self, view: GridView, cell: Cell = (8, 16)) -> GridLayout:
        """Where `paint` puts the view, on a console whose cells are this many pixels."""
        return GridLayout(view, self.at[0] * cell[0], self.at[1] * cell[1], *cell)

    def paint(self, view: GridView, easel: Easel) -> GridLayout:
        """Overwrites the view's whole region of the console. What lies off it is clipped."""
        console, palette = easel.console, easel.palette
        paper, faded = palette["background"], palette[self.remembered]
        # An unseen cell's index of -1 picks the blank on the end.
        looks = [*of_kinds(self.tiles, view), Glyph(" ")]
        tiles, sight = view.tiles, view.sight
        glyphs = np.array([ord(each.char) for each in looks], np.uint32).take(tiles)
        fg = np.array([palette[each.fg] for each in looks], np.uint8).take(tiles, 0)
        bg = np.array([_paper(each, palette) for each in looks], np.uint8).take(tiles, 0)

        left, top = view.origin
        for unit in view.units:
            units = self.units
            glyph = units(unit, easel) if callable(units) else look_up(units, "unit", unit.kind)
            if glyph is not None:
                cell = unit.y - top, unit.x - left
                glyphs[cell], fg[cell] = ord(glyph.char), palette[glyph.fg]
                if glyph.bg is not None:
                    bg[cell] = palette[glyph.bg]
        remembered = sight == Sight.REMEMBERED
        fg[remembered], bg[remembered] = faded, paper
        if view.cursor is not None and view.shows(*view.cursor):
            cell = view.cursor[1] - top, view.cursor[0] - left
            fg[cell], bg[cell] = paper, palette[self.cursor]

        (x, y), (columns, rows) = self.at, view.size
        there = np.s_[max(y, 0) : max(y + rows, 0), max(x, 0) : max(x + columns, 0)]
        down, across = console.glyphs[there].shape
        here = np.s_[max(-y, 0) : max(-y, 0) + down, max(-x, 0) : max(-x, 0) + across]
        console.glyphs[there] = glyphs[here]
        console.fg[there], console.bg[there] = fg[here], bg[here]
        return self.layout(view, console.cell)


def _fits(glyph: object) -> bool:
    return isinstance(glyph, Glyph) and len(glyph.char) == 1 and cell_width(glyph.char) == 1


def _paper(glyph: Glyph, palette: Palette) -> Color:
    return palette[glyph.bg or "background"]
