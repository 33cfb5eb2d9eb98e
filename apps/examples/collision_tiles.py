"""Collision with tiles: a tile that has a collision shape in Tiled blocks its cell.

Arrows, WASD or a pad walk, sliding along fences and shores. Space shows which cells are solid.
"""

import numpy as np

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import (
    Actions,
    AnimatedSprite,
    CameraFollow,
    CharacterBody,
    FeetCollider,
    Node2D,
    PlayerController,
    View,
    WalkAnimation,
    WorldView,
)
from tussock.tiles import MapNode, TileWorld
from tussock.values import Color


class Hero(AnimatedSprite):
    def __init__(self) -> None:
        super().__init__("hero.json", anchor=(0.5, 1))
        self.add_component(FeetCollider(10, 6))
        self.add_component(CharacterBody(80, blocked_by=("tiles", "bounds")))
        self.add_component(PlayerController())
        self.add_component(WalkAnimation())
        self.add_component(CameraFollow())


class SolidCells(Node2D):
    def on_control(self, actions: Actions) -> None:
        if actions.pressed("fire"):
            self.visible = not self.visible

    def on_draw(self, canvas: Canvas, view: View) -> None:
        terrain = self.system(TileWorld)
        for y, x in np.argwhere(terrain.solid.array).tolist():
            canvas.rect(*terrain.cell_bounds(x, y).grown(-1), color=Color(255, 40, 90, 110))


def create() -> Game:
    level = MapNode("level.tmx", spawn={"Spot": lambda start: Hero()})
    level.add_node(SolidCells(visible=False))
    root = WorldView()
    root.add_node(level)
    return Game(root, width=320, height=240, window_size=(960, 720), caption="Collision with tiles")


if __name__ == "__main__":
    create().run()
