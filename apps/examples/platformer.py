"""Platformer: gravity, jumps of any height, one-way planks, and a moment's grace at a ledge.

Left and Right run, Space or A jumps, and Down with it drops through a plank. Gather the stars.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import (
    AnimatedSprite,
    BoxCollider,
    CameraFollow,
    Collider,
    CollisionWorld,
    Node2D,
    PlatformerBody,
    PlayerController,
    Sprite,
    View,
    WalkAnimation,
    WorldBounds,
    WorldView,
)
from tussock.tiles import MapNode, PlacedObject
from tussock.values import Color


class Hero(AnimatedSprite):
    def __init__(self) -> None:
        super().__init__("runner.json", anchor=(0.5, 1))
        self.stars = 0
        self.add_component(BoxCollider(10, 20)).hit.connect(self._gather)
        self.body = self.add_component(PlatformerBody(110, jump_height=56, acceleration=900))
        self.add_component(PlayerController())
        self.add_component(WalkAnimation())
        self.add_component(CameraFollow())

    def on_add(self) -> None:
        self.start = self.position

    def on_update(self, dt: float) -> None:
        if self.y > self.system(WorldBounds).bounds.bottom + 64:
            self.teleport(*self.start)

    def _gather(self, star: Collider) -> None:
        star.node.queue_free()
        self.stars += 1


class Score(Node2D):
    def on_draw(self, canvas: Canvas, view: View) -> None:
        (hero,) = self.root.find_nodes(Hero)
        canvas.text(f"Stars: {hero.stars}", 8, 6, size=12, color=Color.NAVY)


def star(obj: PlacedObject) -> Sprite:
    sprite = obj.sprite()
    sprite.add_component(BoxCollider())
    return sprite


def create() -> Game:
    root = Node2D()
    root.add_component(CollisionWorld())
    level = MapNode("platforms.tmx", spawn={"Spot": lambda start: Hero(), "Star": star})
    root.add_node(WorldView()).add_node(level)
    root.add_node(Score())
    return Game(root, width=320, height=240, window_size=(960, 720), caption="Platformer")


if __name__ == "__main__":
    create().run()
