"""The movers and controllers that need no tiles."""

import random
from collections.abc import Iterable
from typing import Any

from scene import HEIGHT, WIDTH, picture

from ordinary.comparison import FEW, MANY, Comparison, Frame
from ordinary.inputs import starts
from ordinary.motion import TARGET
from ordinary.ours import Thing, crowd, sprite_with
from ordinary.peers import MOVING, open_pygame, pygame_crowd, pygame_frame, pygame_things, surface
from tussock.draw import Animation, Image, SpriteSheet
from tussock.scenegraph import (
    AnimatedSprite,
    Blocker,
    BoxCollider,
    CharacterBody,
    CollisionWorld,
    DespawnOffscreen,
    Node2D,
    PathFollow,
    ScreenWrap,
    Sprite,
    Velocity,
    WalkAnimation,
    WanderController,
    WorldBounds,
)

WALKS = {
    f"walk_{way}": Animation(range(4 * row, 4 * row + 4), fps=8)
    for row, way in enumerate(("left", "right", "up", "down"))
}
WALKER = SpriteSheet(Image.from_pil(picture(64)), 16, 16, WALKS)


def bounded() -> Node2D:
    world = Node2D()
    world.add_component(WorldBounds(WIDTH, HEIGHT))
    return world


def pygame_wrap(thing: Any, dt: float) -> None:
    pos = thing.pos
    pos += thing.vel * dt
    pos.x %= WIDTH
    pos.y %= HEIGHT


def pygame_leave(thing: Any, dt: float) -> None:
    pos = thing.pos
    pos += thing.vel * dt
    thing.gone = not (-32 <= pos.x <= WIDTH + 32 and -32 <= pos.y <= HEIGHT + 32)


def remaining_blits(things: list[Any]) -> Iterable[object]:
    things[:] = [each for each in things if not each.gone]
    return ((each.image, each.pos) for each in things)


class Ball(Thing):
    def on_add(self) -> None:
        self.add_component(BoxCollider(12, 12))
        self.body = self.add_component(Velocity(self.vx * 20, self.vy * 20, blocked_by="bounds"))
        self.body.blocked.connect(self._bounce)

    def _bounce(self, blocker: Blocker, axis: str) -> None:
        if axis != "y":
            self.body.vx *= -1
        if axis != "x":
            self.body.vy *= -1


def pygame_bounce(thing: Any, dt: float) -> None:
    pos, vel = thing.pos, thing.vel
    pos += vel * (20 * dt)
    if not 6 <= pos.x <= WIDTH - 6:
        pos.x, vel.x = min(max(pos.x, 6), WIDTH - 6), -vel.x
    if not 6 <= pos.y <= HEIGHT - 6:
        pos.y, vel.y = min(max(pos.y, 6), HEIGHT - 6), -vel.y


def _square(x: float, y: float) -> list[tuple[float, float]]:
    return [(x, y), (x + 30, y), (x + 30, y + 30), (x, y + 30)]


def patrol(x: float, y: float, vx: float, vy: float) -> Sprite:
    return sprite_with(x, y, PathFollow(_square(x, y), 60 + vx, loop=True))


def pygame_patrols(count: int) -> Frame:
    def step(thing: Any, dt: float) -> None:
        corner = thing.path[thing.leg]
        thing.pos.move_towards_ip(corner, (60 + thing.vx) * dt)
        if thing.pos == corner:
            thing.leg = (thing.leg + 1) % 4

    things = pygame_things(step, starts(count))
    for thing in things:
        thing.path, thing.leg = _square(thing.x, thing.y), 1
    return pygame_frame(things)


def wanderer(x: float, y: float, vx: float, vy: float) -> Sprite:
    sprite = AnimatedSprite(WALKER, "walk_down", x=x, y=y)
    for component in (CharacterBody(20), WanderController(), WalkAnimation()):
        sprite.add_component(component)
    return sprite


def pygame_wanderers(count: int) -> Frame:
    vector, rng = open_pygame()[0].Vector2, random.Random(1)
    walks = [[surface(4 * row + frame) for frame in range(4)] for row in range(4)]

    def step(thing: Any, dt: float) -> None:
        thing.t -= dt
        if thing.t <= 0:
            way, speed = rng.randrange(8), 0 if rng.random() < 0.25 else 20
            thing.t, thing.vel = rng.uniform(1, 3), vector(speed, 0).rotate(45 * way)
            thing.walk = walks[way // 2]
        thing.pos += thing.vel * dt
        thing.image = thing.walk[int(thing.t * 8) % 4 if thing.vel else 0]

    things = pygame_things(step, starts(count))
    for thing in things:
        thing.t = 0
    return pygame_frame(things)


class Jostler(Thing):
    """It steers towards the centre, and every other one blocks it."""

    def on_add(self) -> None:
        self.add_component(BoxCollider(12, 12, layer="crowd"))
        self.body = self.add_component(CharacterBody(30, blocked_by="crowd"))

    def on_update(self, dt: float) -> None:
        self.body.intent = (TARGET - self.position).normalized()


def colliding() -> Node2D:
    world = Node2D()
    world.add_component(CollisionWorld())
    return world


def pygame_jostlers(count: int) -> Frame:
    """It tests each step against every rectangle, and takes it back if it adds an overlap."""
    pygame = open_pygame()[0]
    target = pygame.Vector2(TARGET)

    def step(thing: Any, dt: float) -> None:
        rect, (dx, dy) = thing.rect, (target - thing.pos).normalize() * (30 * dt)
        overlaps = len(rect.collidelistall(rects))
        for x, y in ((dx, 0), (0, dy)):
            rect.move_ip(x, y)
            if len(rect.collidelistall(rects)) > overlaps:
                rect.move_ip(-x, -y)
        thing.pos.update(rect.center)

    things = pygame_things(step, starts(count))
    for thing in things:
        thing.rect = pygame.FRect(thing.x - 6, thing.y - 6, 12, 12)
    rects = [thing.rect for thing in things]
    return pygame_frame(things)


CORE = [
    Comparison(
        "velocity",
        MANY,
        crowd(lambda x, y, vx, vy: sprite_with(x, y, Velocity(vx, vy))),
        MOVING,
        0.7,
    )
]
MORE = [
    Comparison(
        "screen_wrap",
        FEW,
        crowd(lambda x, y, vx, vy: sprite_with(x, y, Velocity(vx, vy), ScreenWrap()), bounded),
        {"pygame-ce": pygame_crowd(pygame_wrap)},
    ),
    Comparison(
        "despawn_offscreen",
        FEW,
        crowd(
            lambda x, y, vx, vy: sprite_with(x, y, Velocity(vx, vy), DespawnOffscreen(32)), bounded
        ),
        {"pygame-ce": pygame_crowd(pygame_leave, remaining_blits)},
    ),
    Comparison("bouncing", FEW, crowd(Ball, bounded), {"pygame-ce": pygame_crowd(pygame_bounce)}),
    Comparison("path_follow", FEW, crowd(patrol), {"pygame-ce": pygame_patrols}),
    Comparison("walk_animation", FEW, crowd(wanderer), {"pygame-ce": pygame_wanderers}),
    Comparison("jostling", (50, 500), crowd(Jostler, colliding), {"pygame-ce": pygame_jostlers}),
]
