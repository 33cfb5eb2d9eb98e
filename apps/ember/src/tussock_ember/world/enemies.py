"""The beetles and the bats."""

from tussock.fx import PointLight
from tussock.scenegraph import (
    AnimatedSprite,
    BoxCollider,
    CircleCollider,
    PlatformerBody,
    Targeting,
    Velocity,
    until,
    wait,
)
from tussock.tiles import TileWorld
from tussock.values import Vec2

from .target import Target


class Beetle(Target):
    """Walks to and fro, and turns at walls and edges."""

    health = 2

    def __init__(self) -> None:
        super().__init__()
        self.sprite = self.add_node(AnimatedSprite("beetle.aseprite", "walk", y=-2))
        self.add_component(BoxCollider(16, 12, anchor=(0.5, 0.5), layer="enemy"))
        self.body = self.add_component(PlatformerBody(24, blocked_by=["tiles", "crate"]))
        self.body.intent = Vec2(-1, 0)

    def on_update(self, dt: float) -> None:
        ahead = self.world_position + Vec2(10 * self.body.heading.x, 0)
        is_at_edge = not self.system(TileWorld).raycast(ahead, ahead + Vec2(0, 24))
        if self.body.is_on_floor and (self.body.is_on_wall or is_at_edge):
            self.body.intent = -self.body.heading
        self.sprite.flip_x = self.body.heading.x < 0

    def recoil(self, direction: int) -> None:
        self.body.knock_back(80 * direction, -110, 0.25)


class Bat(Target):
    """Hovers until a hero is near, and then swoops at them again and again."""

    def __init__(self) -> None:
        super().__init__()
        self.sprite = self.add_node(AnimatedSprite("bat.aseprite", "fly"))
        self.add_node(PointLight(radius=26, color=(255, 170, 190)))
        self.add_component(CircleCollider(5, layer="enemy"))
        self._flight = self.add_component(Velocity(blocked_by="tiles"))
        self._eyes = self.add_component(Targeting(105, "hero"))
        self.run_script(self._hunt())

    async def _hunt(self) -> None:
        while True:
            hero = await until(lambda: self._eyes.target)
            gap = hero.world_position + Vec2(0, -14) - self.world_position
            self._flight.velocity = gap.normalized() * 62
            await wait(1.1)
            self._flight.velocity = Vec2(0, -26)
            await wait(0.6)
            self._flight.velocity = Vec2()
