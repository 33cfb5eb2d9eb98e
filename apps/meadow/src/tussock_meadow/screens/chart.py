"""The quarter of the screen that three players leave free: a map, and a welcome to a fourth."""

import numpy as np

from tussock.draw import Band, Canvas, Image
from tussock.game import Game
from tussock.scenegraph import Node2D, View, split_layout
from tussock.values import Color, Vec2

from .. import controls, strings
from ..art import CREAM, GOLD, HEROES, INK, Art
from ..world.countryside import Countryside
from ..world.place import Place
from ..world.things import Star
from .layout import label, panel, pixel_size

_CELL = 3
_GRASS, _WOOD = Color.parse("#8fcc62"), Color.parse("#3f8c4a")
_BY_CLASS = {"Water": "#58aede", "Path": "#ecd196", "Cliff": "#b3814f"}


class SpareCell(Node2D):
    def __init__(self, art: Art, world: Countryside) -> None:
        super().__init__(band=Band.HUD)
        self._art, self._world, self._chart = art, world, _chart_of(world.meadow)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        game = self.system(Game)
        if len(game.players.active) != 3:
            return
        cell = split_layout(4, game.width, game.height)[-1]
        scale = pixel_size(game, *cell.size)
        size = Vec2(self._chart.width, self._chart.height) * _CELL
        with canvas.clipped(*cell), canvas.translated(*cell.center), canvas.scaled(scale):
            box = panel(canvas, self._art, 0, 0, size.x + 16, size.y + 32)
            invitation = strings.DROP_IN.format(button=controls.PAD_CONFIRM)
            label(canvas, invitation, 0, box.bottom - 13, size.x, 11)
            with canvas.translated(box.x + 8, box.y + 8):
                canvas.image(self._chart, 0, 0, anchor=(0, 0), scale=_CELL)
                self._draw_marks(canvas)

    def _draw_marks(self, canvas: Canvas) -> None:
        world, meadow = self._world, self._world.meadow
        marks: list[tuple[Node2D, Color, int]] = [(star, GOLD, 2) for star in meadow.here(Star)]
        marks += [(lamb, CREAM, 2) for lamb in world.lambs]
        marks += [(hero, HEROES[hero.player.index], 3) for hero in world.heroes]
        for node, color, radius in marks:
            at = node.position if node.parent is meadow.actors else meadow.position_of("door")
            x, y = at * (_CELL / meadow.geometry.tile_width)
            canvas.circle(x, y, radius + 0.8, color=INK)
            canvas.circle(x, y, radius, color=color)


def _chart_of(place: Place) -> Image:
    """A pixel for each cell, coloured by its tile's class in Tiled."""
    level, (height, width) = place.level, place.solid.array.shape
    gids = place.tile_layer("ground").cells(0, 0, width, height)
    pixels = np.where(place.solid.array[..., None], _WOOD, _GRASS).astype(np.uint8)
    for gid in np.unique(gids[gids > 0]).tolist():
        if color := _BY_CLASS.get(level.tile(gid).class_name):
            pixels[gids == gid] = Color.parse(color)
    return Image.from_array(pixels)
