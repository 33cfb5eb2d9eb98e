"""Sprites that the engine animates: sheets, timers, tweens and hops."""

from functools import partial
from typing import Any

from scene import WIDTH

from ordinary.comparison import FEW, MANY, Comparison, Frame, warmed
from ordinary.ours import IMAGE, SHEET, Thing, crowd
from ordinary.peers import open_pygame, pygame_crowd, surface
from ordinary.styles import pygame_flip_books
from tussock.scenegraph import AnimatedSprite, Hop, Sprite, Timer, animate
from tussock.values import Color, Ease, Tween, Vec2


def animated(x: float, y: float, vx: float, vy: float) -> Sprite:
    sprite = AnimatedSprite(SHEET, "walk", x=x, y=y)
    sprite.update(x / 100)
    return sprite


def timed(x: float, y: float, vx: float, vy: float) -> Sprite:
    sprite = Sprite(IMAGE, x=x, y=y)
    sprite.add_component(Timer(1 + x / WIDTH)).timeout.connect(int)
    return sprite


def pygame_count(thing: Any, dt: float) -> None:
    thing.t += dt
    if thing.t > 1.5:
        thing.t -= 1.5


def tweened(x: float, y: float, vx: float, vy: float) -> Sprite:
    sprite = Sprite(IMAGE, x=x, y=y)
    animate(sprite, "y", Tween(y, y + 20, 1.0, ease=Ease.OUT_QUAD, repeat="loop"))
    return sprite


def out_quad(t: float) -> float:
    return t * (2 - t)


def pygame_tween(thing: Any, dt: float) -> None:
    thing.t += dt
    thing.pos.y = thing.y + 20 * out_quad(thing.t % 1)


def flashing(x: float, y: float, vx: float, vy: float) -> Sprite:
    sprite = Sprite(IMAGE, x=x, y=y)
    animate(sprite, "color", Tween(Color.RED, Color.WHITE, 0.5, repeat="loop"))
    return sprite


def pygame_flashes(count: int) -> Frame:
    pygame = open_pygame()[0]
    red, base = pygame.Color("red"), surface()

    def step(thing: Any, dt: float) -> None:
        thing.t += dt
        thing.image = base.copy()
        thing.image.fill(red.lerp("white", thing.t * 2 % 1), special_flags=pygame.BLEND_RGB_MULT)

    return pygame_crowd(step)(count)


def sliding(x: float, y: float, vx: float, vy: float) -> Sprite:
    sprite = Sprite(IMAGE, x=x, y=y)
    slide = Tween(Vec2(x, y), Vec2(x + vx, y + vy), 1.0, ease=Ease.OUT_QUAD, repeat="loop")
    animate(sprite, "position", slide)
    return sprite


def pygame_slide(thing: Any, dt: float) -> None:
    thing.t += dt
    thing.pos = thing.vel * out_quad(thing.t % 1) + (thing.x, thing.y)


class Restarter(Thing):
    """It starts a new tween when the last one ends, which is about four times a second."""

    def on_add(self) -> None:
        rise = Tween(self.y, self.y + self.vy, 0.1 + self.t % 0.3, ease=Ease.OUT_QUAD)
        animate(self, "y", rise).finished.connect(self.on_add)


def pygame_restart(thing: Any, dt: float) -> None:
    thing.t += dt * 4
    if thing.t >= 1:
        thing.t %= 1
        thing.y += thing.vy
    thing.pos.y = thing.y + thing.vy * out_quad(thing.t)


class Hopper(Thing):
    def on_add(self) -> None:
        self.hop = self.add_component(Hop(16, 0.3 + self.t % 0.2))

    def on_update(self, dt: float) -> None:
        if not self.hop.in_air:
            self.hop.start()


def pygame_hop(thing: Any, dt: float) -> None:
    share = thing.t = (thing.t + dt / 0.4) % 1
    thing.pos.y = thing.y - 64 * share * (1 - share)


CORE = [
    Comparison(
        "animated", MANY, crowd(animated), {"pygame-ce": partial(pygame_flip_books, fps=8)}, 0.5
    ),
    Comparison("timers", MANY, crowd(timed), {"pygame-ce": pygame_crowd(pygame_count)}, 0.5),
    Comparison("tweens", MANY, crowd(tweened), {"pygame-ce": pygame_crowd(pygame_tween)}, 0.5),
    Comparison("colour_tweens", (100, 1000), crowd(flashing), {"pygame-ce": pygame_flashes}, 0.5),
]
MORE = [
    Comparison("vec2_tweens", MANY, crowd(sliding), {"pygame-ce": pygame_crowd(pygame_slide)}),
    Comparison(
        "short_tweens",
        FEW,
        warmed(crowd(Restarter), 24),
        {"pygame-ce": pygame_crowd(pygame_restart)},
    ),
    Comparison("hops", FEW, crowd(Hopper), {"pygame-ce": pygame_crowd(pygame_hop)}),
]
