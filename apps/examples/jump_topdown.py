"""Jump, seen from above: a Hop lifts the picture, while the node and its shadow stay on the ground.

Arrows, WASD or a pad walk, and Space or A hops. The hedge blocks only feet that are on the ground.
"""

from tussock.game import Game
from tussock.scenegraph import (
    AnimatedSprite,
    BoxCollider,
    CharacterBody,
    CollisionWorld,
    Hop,
    Node2D,
    PlayerController,
    Sprite,
    WalkAnimation,
    WorldBounds,
)

HEDGE_X = 168


class Hero(Node2D):
    def __init__(self) -> None:
        super().__init__(x=100, y=128)
        self.add_node(Sprite("shadow.png", y=-2))
        self.sprite = self.add_node(AnimatedSprite("hero.json", anchor=(0.5, 1)))
        self.add_component(BoxCollider(10, 6, anchor=(0.5, 1)))
        self.body = self.add_component(CharacterBody(80))
        self.hop = self.add_component(Hop(22, 0.55, action="fire", sprite=self.sprite))
        self.add_component(PlayerController())
        self.add_component(WalkAnimation())
        self.hop.started.connect(self._take_off)
        self.hop.landed.connect(self._land)
        self._land()

    def _take_off(self) -> None:
        self.body.blocked_by = "bounds"

    def _land(self) -> None:
        self.body.blocked_by = ("bounds", "hedge")


def create() -> Game:
    root = Node2D(y_sort=True)
    root.add_component(WorldBounds(320, 240))
    root.add_component(CollisionWorld())
    root.add_node(Sprite("meadow.png", anchor=(0, 0)))
    for y in range(12, 253, 12):
        bush = Sprite(f"tiles/props/{'bush' if y % 36 else 'berries'}.png", anchor=(0.5, 1))
        bush.position = HEDGE_X, y
        root.add_node(bush).add_component(BoxCollider(14, 12, layer="hedge"))
    root.add_node(Hero())
    return Game(root, width=320, height=240, window_size=(960, 720), caption="Jump")


if __name__ == "__main__":
    create().run()
