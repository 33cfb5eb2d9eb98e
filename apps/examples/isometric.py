"""Isometric: the same nodes on a map of diamonds. Its geometry turns pixels into cells and back.

Arrows, WASD or a pad walk, and the water stops the bunny. A click digs a pond or fills one in.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import (
    Actions,
    BoxCollider,
    CharacterBody,
    InputMap,
    Node2D,
    PlayerController,
    Sprite,
    View,
)
from tussock.tiles import MapNode
from tussock.values import Color

GRASS, WATER = 1, 3
"""The tiles' gids."""


class Bunny(Sprite):
    def __init__(self) -> None:
        super().__init__("bunny.png", anchor=(0.5, 1))
        self.add_component(BoxCollider(8, 4))
        self.add_component(CharacterBody(60, blocked_by=("tiles", "bounds")))
        self.add_component(PlayerController())


class Spade(Node2D):
    """Outlines the cell under the mouse."""

    def __init__(self, island: MapNode) -> None:
        super().__init__()
        self.island, self.cell = island, (0, 0)

    def on_control(self, actions: Actions) -> None:
        self.cell = self.island.geometry.cell_at(*self.island.to_local(*actions.mouse.position))
        ground = self.island.tile_layer("ground")
        swap = {GRASS: WATER, WATER: GRASS}.get(ground.cell(*self.cell))
        if swap and actions.pressed("dig"):
            ground.set_cell(*self.cell, swap)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        box = self.island.geometry.cell_bounds(*self.cell).moved(*self.island.position)
        x, y = box.center
        canvas.polygon([(x, box.y), (box.right, y), (x, box.bottom), (box.x, y)], outline=1)
        canvas.text("Cell {}, {}".format(*self.cell), 8, 6, size=12)


def create() -> Game:
    root = Node2D()
    island = root.add_node(MapNode("island.tmx", spawn={"Spot": lambda start: Bunny()}, x=16, y=30))
    root.add_node(Spade(island))
    return Game(
        root,
        width=480,
        height=270,
        window_size=(960, 540),
        caption="Isometric",
        background=Color.parse("#3f8fcb"),
        input_map=InputMap.default().merge({"dig": "Mouse.Left"}),
    )


if __name__ == "__main__":
    create().run()
