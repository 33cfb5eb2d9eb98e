"""The map, in glyphs and in sprites."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from tussock.scenegraph import Easel
from tussock.tiles import Glyph, GlyphSkin, GridMotion, PlacedUnit, Sight, SpriteSkin
from tussock.values import Color

from ..rules import Happening
from ..views import FloorView
from .brush import GLYPHS, Brush
from .hud import paint_hud

SIZE = 16
_FLASH_MS = 260
_ON_GROUND = ("spring", "dry_spring")
_LANDMARKS = ("down", "up", "spring")
_MOODS = {"asleep": "z", "frozen": "*"}


def _glyph(kind: str) -> Glyph:
    if kind == "rock":
        return Glyph(" ")
    return (
        Glyph("▒▒", "wall", "lit") if kind.startswith("wall") else Glyph(GLYPHS[kind], kind, "lit")
    )


def paint_glyphs(view: FloorView, easel: Easel) -> None:
    """Two columns to a cell, which makes it square and leaves room to say that a foe sleeps."""
    brush, grid = Brush(easel, "glyphs"), view.map
    tiles = {kind: _glyph(kind) for kind in grid.kinds}
    GlyphSkin(tiles, columns=2, remembered="remembered").paint(replace(grid, units=()), easel)
    for y, x in np.argwhere(grid.sight == Sight.REMEMBERED).tolist():
        if (kind := grid.kind_at(x, y)) in _LANDMARKS:
            brush.icon(2 * x, y, str(kind))
    for x, y in view.danger:
        easel.console.fill(2 * x, y, 2, 1, None, bg=brush.colour("danger"))
    for unit in grid.units:
        brush.icon(2 * unit.x, unit.y, unit.kind)
        brush.text(2 * unit.x + 1, unit.y, _MOODS.get(str(unit.state), " "), "frost")
    for x, y in view.danger:
        brush.text(2 * x + 1, y, "!", "focus")
    paint_hud(view, brush)


class Sprites:
    """Slides the figures, and shows each wound for a moment."""

    look = "sprites"

    def __init__(self) -> None:
        self._motion = GridMotion(80)
        self._turn: int | None = None
        self._turn_began: int | None = None

    def paint(self, view: FloorView, easel: Easel) -> None:
        brush, grid = Brush(easel, self.look), view.map
        brush.backdrop()
        tiles = {kind: None if kind == "rock" else brush.image(kind) for kind in grid.kinds}
        tiles |= dict.fromkeys(_ON_GROUND, tiles["ground"])

        def stamp(name: str, x: float, y: float, tint: Color = Color.WHITE) -> None:
            easel.canvas.image(brush.image(name), x, y, anchor=(0, 0), color=tint)

        def paint_unit(placed: PlacedUnit, easel: Easel) -> None:
            (x, y, *_size), state = placed.rect, placed.unit.state
            stamp(
                placed.unit.kind, x, y, brush.colour("frost") if state == "frozen" else Color.WHITE
            )
            if state in _MOODS:
                stamp(str(state), x, y)

        SpriteSkin(tiles, remembered=Color.WHITE).paint(replace(grid, units=()), easel)
        for y, x in np.argwhere(grid.sight).tolist():
            kind = grid.kind_at(x, y)
            if grid.sight_at(x, y) is Sight.REMEMBERED and kind not in ("rock", "down", "up"):
                stamp("shade", x * SIZE, y * SIZE)
            if kind in _ON_GROUND:
                stamp(str(kind), x * SIZE, y * SIZE)
        for x, y in view.danger:
            stamp("danger", x * SIZE, y * SIZE)
        SpriteSkin(dict.fromkeys(tiles), paint_unit).paint(grid, easel, self._motion)
        for x, y in view.danger:
            stamp("target", x * SIZE, y * SIZE)
        self._paint_wounds(view, brush)
        paint_hud(view, brush)

    def _paint_wounds(self, view: FloorView, brush: Brush) -> None:
        if view.turn != self._turn:
            self._turn_began = None if self._turn is None else brush.easel.mark()
            self._turn = view.turn
        news = [each for each in view.log if each.turn == view.turn - 1 and each.at]
        if not news or self._turn_began is None:
            return
        if brush.easel.since(self._turn_began, _FLASH_MS) < _FLASH_MS:
            for event in news:
                x, y = event.at or (0, 0)
                image = brush.image("mend" if event.what is Happening.HEALED else "slash")
                brush.easel.canvas.image(image, x * SIZE, y * SIZE, anchor=(0, 0))


class OneBit(Sprites):
    look = "one-bit"


SKINS: Mapping[str, Callable[[FloorView, Easel], None] | type] = {
    "glyphs": paint_glyphs,
    "sprites": Sprites,
    "one-bit": OneBit,
}
