"""The nodes on the map. Each node's position is at its feet, by which the map sorts it."""

import math

from tussock.scenegraph import (
    AnimatedSprite,
    CameraFollow,
    CharacterBody,
    CircleCollider,
    Collider,
    FeetCollider,
    Node2D,
    PlayerController,
    Sprite,
    WalkAnimation,
)
from tussock.values import Signal, Speaker

SPEED = 84
ZOOM = 3


class Hero(AnimatedSprite):
    def __init__(self) -> None:
        super().__init__("hero.json", anchor=(0.5, 1))
        self.add_component(FeetCollider(10, 6, layer="hero"))
        self.add_component(CharacterBody(SPEED, blocked_by=("tiles", "bounds")))
        self.add_component(PlayerController())
        self.add_component(WalkAnimation())
        self.add_component(CameraFollow(zoom=ZOOM))


class Star(Node2D):
    def __init__(self) -> None:
        super().__init__()
        self.collected: Signal[()] = Signal()
        self.seconds = 0.0
        self.add_node(Sprite("shadow.png", y=-1))
        self.sprite = self.add_node(Sprite("tiles/props/star.png", y=-10))
        self.add_component(CircleCollider(8, layer="pickup")).hit.connect(self.touch)

    def on_update(self, dt: float) -> None:
        self.seconds += dt
        self.sprite.elevation = 2 * math.sin(3 * self.seconds + self.x)

    def touch(self, other: Collider) -> None:
        if other.layer == "hero":
            self.system(Speaker).play("star.ogg")
            self.collected.emit()
            self.queue_free()
