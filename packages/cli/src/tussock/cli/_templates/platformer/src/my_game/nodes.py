"""The nodes that the map's objects become."""

from tussock.scenegraph import (
    AnimatedSprite,
    BoxCollider,
    CameraFollow,
    Collider,
    PlatformerBody,
    PlayerController,
    WalkAnimation,
)
from tussock.tiles import PlacedObject
from tussock.values import Speaker, Vec2


class Hero(AnimatedSprite):
    def __init__(self, placed: PlacedObject) -> None:
        super().__init__("hero.json", anchor=(0.5, 1))
        self.start = placed.position
        self.add_component(BoxCollider(10, 18)).hit.connect(self.touch)
        self.body = PlatformerBody(
            100, jump_height=44, acceleration=900, ladders="tiles", blocked_by=("tiles", "bounds")
        )
        self.add_component(self.body)
        self.add_component(PlayerController())
        self.add_component(WalkAnimation())
        self.add_component(CameraFollow(smoothing=0.1))

    def touch(self, other: Collider) -> None:
        if other.layer == "coin":
            self.system(Speaker).play("coin.ogg")
            other.node.queue_free()
        elif other.layer == "enemy" and self.body.vy > 0:
            self.body.vy = -220
            other.node.queue_free()
        elif other.layer == "enemy":
            self.teleport(*self.start)


class Slime(AnimatedSprite):
    """An enemy that walks to and fro, as far each way as its `reach` in the map."""

    def __init__(self, placed: PlacedObject) -> None:
        super().__init__("slime.json", "walk", anchor=(0.5, 1))
        self.home, self.reach = placed.position.x, placed.properties.get("reach", 20)
        self.add_component(BoxCollider(12, 10, layer="enemy"))
        self.body = self.add_component(PlatformerBody(24))

    def on_update(self, dt: float) -> None:
        if abs(self.x - self.home) > self.reach or self.body.is_on_wall:
            self.flip_x = self.x > self.home
        self.body.intent = Vec2(-1 if self.flip_x else 1, 0)


class Coin(AnimatedSprite):
    def __init__(self, placed: PlacedObject) -> None:
        super().__init__("coin.json", "spin")
        self.add_component(BoxCollider(layer="coin"))
