"""Collision: colliders signal when they meet and part, and a layer can block a mover.

Arrows, WASD or a pad fly the bee. Trees stop it, flowers are picked, and bunnies blush at a touch.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import (
    BoxCollider,
    CharacterBody,
    CircleCollider,
    Collider,
    CollisionWorld,
    Node2D,
    PlayerController,
    Sprite,
    View,
    WanderController,
    WorldBounds,
)
from tussock.values import Color, Vec2

TREES = [(460, 240), (120, 190), (100, 390), (540, 400)]
BLUSH = Color.parse("#ff8fb0")


class Bee(Sprite):
    def __init__(self) -> None:
        super().__init__("bee.png", x=320, y=240, scale=2)
        self.picked = 0
        self.add_component(CircleCollider(7, layer="bee")).hit.connect(self._on_hit)
        self.body = self.add_component(CharacterBody(180, blocked_by=("tree", "bounds")))
        self.add_component(PlayerController())

    def on_update(self, dt: float) -> None:
        if self.body.heading.x:
            self.flip_x = self.body.heading.x < 0

    def _on_hit(self, other: Collider) -> None:
        if other.layer == "flower":
            other.node.queue_free()
            self.picked += 1


class Bunny(Sprite):
    def __init__(self, x: float, y: float) -> None:
        super().__init__("bunny.png", x=x, y=y, scale=2)
        self.box = self.add_component(BoxCollider(14, 18, layer="bunny"))
        self.box.hit.connect(self._recolor)
        self.box.separated.connect(self._recolor)
        self.add_component(CharacterBody(40, blocked_by=("tree", "bounds")))
        self.add_component(WanderController())

    def _recolor(self, other: Collider) -> None:
        self.color = BLUSH if self.box.contacts else Color.WHITE


class Outlines(Node2D):
    def on_draw(self, canvas: Canvas, view: View) -> None:
        for collider in self.system(CollisionWorld).colliders:
            box = collider.bounds
            radius = box.width / 2 if isinstance(collider, CircleCollider) else 0
            canvas.rect(*box, color=Color(255, 255, 255, 130), outline=1, radius=radius)
        (bee,) = self.root.find_nodes(Bee)
        canvas.text(f"Picked {bee.picked}", 12, 10)


def create() -> Game:
    root = Node2D(y_sort=True)
    root.add_component(WorldBounds(640, 480))
    root.add_component(CollisionWorld(pairs=[("bee", "flower"), ("bee", "bunny")]))
    root.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
    for x, y in TREES:
        tree = root.add_node(Sprite("tree.png", x=x, y=y, scale=2))
        tree.add_component(BoxCollider(30, 42, layer="tree"))
    for n in range(8):
        flower = root.add_node(Sprite("flower.png", scale=2))
        flower.position = Vec2(320, 240) + Vec2.from_angle(45 * n, 70 + 110 * (n % 2))
        flower.add_component(CircleCollider(5, layer="flower"))
    for x in (100, 320, 540):
        root.add_node(Bunny(x, 70))
    root.add_node(Bee())
    root.add_node(Outlines(z=1))
    return Game(root, caption="Collision")


if __name__ == "__main__":
    create().run()
