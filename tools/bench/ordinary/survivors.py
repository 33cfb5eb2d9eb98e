"""A survivors-like: enemies that close in, half as many shots, and a number for each hit."""

import random
from typing import Any

from scene import DT, HEIGHT, WIDTH

from ordinary.comparison import Comparison, Frame, warmed
from ordinary.ours import IMAGE, SHEET, play
from ordinary.peers import BACKGROUND, default_font, open_pygame, surface
from tussock.draw import Canvas
from tussock.scenegraph import (
    AnimatedSprite,
    CharacterBody,
    CircleCollider,
    Collider,
    CollisionWorld,
    Node2D,
    Sprite,
    Velocity,
    View,
    WorldView,
    animate,
)
from tussock.values import Tween, Vec2

CENTER = Vec2(WIDTH / 2, HEIGHT / 2)
SHOT_LIFE = 60
"""In ticks."""


class Number(Node2D):
    def on_add(self) -> None:
        animate(self, "y", Tween(self.y, self.y - 20, 0.5))
        animate(self, "opacity", Tween(1, 0, 0.5)).finished.connect(self.queue_free)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.text(self.name, 0, 0, size=14)


class Enemy(AnimatedSprite):
    def __init__(self, at: Vec2) -> None:
        super().__init__(SHEET, "walk", x=at.x, y=at.y)
        self.add_component(CircleCollider(7, layer="enemy"))
        self.body = self.add_component(CharacterBody(10))

    def on_update(self, dt: float) -> None:
        self.body.intent = (CENTER - self.position).normalized()


class Shot(Sprite):
    def __init__(self, angle: float) -> None:
        super().__init__(IMAGE, x=CENTER.x, y=CENTER.y)
        self.add_component(CircleCollider(3, layer="shot")).hit.connect(self._struck)
        self.add_component(Velocity(*Vec2.from_angle(angle, 200)))
        self.life = SHOT_LIFE

    def on_update(self, dt: float) -> None:
        self.life -= 1
        if not self.life:
            self.queue_free()

    def _struck(self, other: Collider) -> None:
        world = self.parent
        assert isinstance(world, Survivors)
        self.queue_free()
        other.node.queue_free()
        world.add_node(Number(x=self.x, y=self.y, name=str(world.rng.randint(5, 99))))
        world.spawn()


class Survivors(WorldView):
    def __init__(self, count: int) -> None:
        super().__init__(y_sort=True)
        self.count, self.rng, self.shots_due = count, random.Random(1), 0.0
        self.add_component(CollisionWorld(pairs=[("shot", "enemy")]))
        for _ in range(count):
            self.spawn()

    def spawn(self) -> None:
        away = Vec2.from_angle(self.rng.uniform(0, 360), self.rng.uniform(190, 600))
        self.add_node(Enemy(CENTER + away))

    def on_update(self, dt: float) -> None:
        self.shots_due += self.count / 2 / SHOT_LIFE
        while self.shots_due >= 1:
            self.shots_due -= 1
            self.add_node(Shot(self.rng.uniform(0, 360)))


def pygame_survivors(count: int) -> Frame:
    pygame, screen = open_pygame()
    vector, rng, font = pygame.Vector2, random.Random(1), default_font(18)
    frames, center = [surface(shade) for shade in range(4)], vector(CENTER)

    class Thing:
        def __init__(self, pos: Any, vel: Any, size: int, image: Any) -> None:
            self.pos, self.vel, self.image, self.t = pos, vel, image, 0.0
            self.rect = pygame.Rect(0, 0, size, size)

    def enemy() -> Thing:
        away = vector(rng.uniform(190, 600), 0).rotate(rng.uniform(0, 360))
        return Thing(center + away, None, 12, frames[0])

    enemies, shots_due = [enemy() for _ in range(count)], 0.0
    shots: list[Thing] = []
    numbers: list[Thing] = []

    def frame() -> None:
        nonlocal shots_due
        shots_due += count / 2 / SHOT_LIFE
        while shots_due >= 1:
            shots_due -= 1
            velocity = vector(200, 0).rotate(rng.uniform(0, 360))
            shots.append(Thing(vector(center), velocity, 5, frames[0]))
        for each in enemies:
            each.t += DT
            each.pos += (center - each.pos).normalize() * (10 * DT)
            each.rect.center, each.image = each.pos, frames[int(each.t * 8) % 4]
        rects = [each.rect for each in enemies]
        for each in shots:
            each.t += 1
            each.pos += each.vel * DT
            each.rect.center = each.pos
            if (at := each.rect.collidelist(rects)) >= 0:
                each.t, enemies[at] = SHOT_LIFE, enemy()
                digits = font.render(str(rng.randint(5, 99)), True, "white")
                numbers.append(Thing(vector(each.pos), None, 1, digits))
        for each in numbers:
            each.t += DT
            each.pos.y -= 40 * DT
            each.image.set_alpha(int(255 * max(1 - 2 * each.t, 0)))
        shots[:] = [each for each in shots if each.t < SHOT_LIFE]
        numbers[:] = [each for each in numbers if each.t < 0.5]
        screen.fill(BACKGROUND)
        in_order = sorted(enemies + shots + numbers, key=lambda each: each.pos.y)
        screen.fblits([(each.image, each.pos) for each in in_order])

    return frame


def survivors(count: int) -> Frame:
    return play(Survivors(count))


CORE = [
    Comparison(
        "survivors",
        (200, 1000),
        warmed(survivors, 75),
        {"pygame-ce": warmed(pygame_survivors, 75)},
        1.5,
    )
]
