"""The animals. Those that walk find their own routes, so none is ever stuck behind a tree."""

from tussock.draw import SpriteSheet
from tussock.scenegraph import AnimatedSprite, CollisionWorld, PathFollow, Random, Timer
from tussock.tiles import Navigator, PlacedObject
from tussock.values import Rect, Vec2

from ..art import Art
from .figure import Figure
from .hero import SPEED, Hero

_THINKING_SECONDS = 0.25


class Animal(Figure):
    """Strolls about its pasture: a rectangle of the world, which starts around the animal."""

    def __init__(self, art: Art, sheet: SpriteSheet, stroll_speed: float) -> None:
        super().__init__(art, sheet, "animal")
        self.pasture = Rect(0, 0, 0, 0)
        self.navigator = self.add_component(Navigator(stroll_speed, blocked_by="tiles"))
        self._stroll_speed = stroll_speed
        self.add_component(Timer(_THINKING_SECONDS)).timeout.connect(self.think)

    def on_add(self) -> None:
        if self.pasture.is_empty:
            self.pasture = Rect.from_center(*self.world_position, 80, 56)

    def on_update(self, dt: float) -> None:
        heading = self.navigator.heading
        self.sprite.play("walk" if heading else "stand")
        if abs(heading.x) > 0.2:
            self.sprite.flip_x = heading.x < 0

    def think(self) -> None:
        if not self.navigator.following and self.system(Random).random() < 0.12:
            self.go_to(self.somewhere_in(self.pasture), self._stroll_speed)

    def go_to(self, point: Vec2, speed: float) -> None:
        if self.navigator.go_to(*point):
            self.navigator.speed = speed

    def somewhere_in(self, area: Rect) -> Vec2:
        random = self.system(Random)
        return Vec2(random.uniform(area.x, area.right), random.uniform(area.y, area.bottom))

    def hero_within(self, reach: float) -> Hero | None:
        near = self.system(CollisionWorld).nearest(*self.world_position, "hero", within=reach)
        hero = near.node if near else None
        return hero if isinstance(hero, Hero) and hero.player.active else None


class Rabbit(Animal):
    """Bolts from a hero who comes close."""

    def __init__(self, art: Art) -> None:
        super().__init__(art, art.rabbit, stroll_speed=40)

    def think(self) -> None:
        if hero := self.hero_within(36):
            away = (self.world_position - hero.world_position).normalized()
            refuge = Rect.from_center(*self.world_position + away * 56, 48, 48)
            self.go_to(self.somewhere_in(refuge), 1.3 * SPEED)
        else:
            super().think()


class Duck(AnimatedSprite):
    """Swims round and round the line that is drawn for it in Tiled."""

    def __init__(self, art: Art, line: PlacedObject) -> None:
        super().__init__(art.duck, "walk", anchor=(0.5, 0.8))
        self._swim = self.add_component(PathFollow(line.outline, speed=9, loop=True))

    def on_update(self, dt: float) -> None:
        self.flip_x = self._swim.heading.x < 0
