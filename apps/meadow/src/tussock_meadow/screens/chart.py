"""The quarter of the screen that three players leave free: a map, and a welcome to a fourth."""

import numpy as np

from tussock.draw import Canvas, Image
from tussock.game import Game
from tussock.scenegraph import Node2D, View, split_layout
from tussock.ui import Hud, Label, Panel, Picture
from tussock.values import Color

from .. import controls, strings
from ..art import CREAM, GOLD, HEROES, INK, VIEW
from ..world.countryside import Countryside
from ..world.place import Place
from ..world.things import Star

_CELL = 6
_GRASS, _WOOD = Color.parse("#8fcc62"), Color.parse("#3f8c4a")
_BY_CLASS = {"Water": "#58aede", "Path": "#ecd196", "Cliff": "#b3814f"}


class SpareCell(Hud):
    def __init__(self, world: Countryside) -> None:
        invitation = strings.DROP_IN.format(button=controls.PAD_CONFIRM)
        panel = Panel(Chart(world), Label(invitation), align="center")
        super().__init__(panel, design_size=VIEW, visible=False)

    def on_update(self, dt: float) -> None:
        game = self.system(Game)
        self.visible = len(game.players.active) == 3
        if self.visible:
            cell = split_layout(4, game.width, game.height)[-1]
            self.position, self.size = cell.position, (cell.width, cell.height)


class Chart(Picture):
    def __init__(self, world: Countryside) -> None:
        super().__init__(_chart_of(world.meadow), zoom=_CELL)
        self._world = world

    def on_draw(self, canvas: Canvas, view: View) -> None:
        """The marks move, so they are drawn in each frame, over the picture."""
        world, meadow = self._world, self._world.meadow
        marks: list[tuple[Node2D, Color, int]] = [(star, GOLD, 4) for star in meadow.here(Star)]
        marks += [(lamb, CREAM, 4) for lamb in world.lambs]
        marks += [(hero, HEROES[hero.player.index], 6) for hero in world.heroes]
        for node, color, radius in marks:
            at = node.position if node.parent is meadow.actors else meadow.position_of("door")
            x, y = at * (_CELL / meadow.geometry.tile_width)
            canvas.circle(x, y, radius + 1.5, color=INK)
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
