"""What the peers' sides share. pygame-ce is timed for a whole frame, and arcade for its updates."""

import os
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from scene import DT, HEIGHT, WIDTH, picture

from ordinary.comparison import Frame, Side
from ordinary.inputs import starts
from ordinary.ours import WINDOW

BACKGROUND = 26, 26, 38

Step = Callable[[Any, float], None]
"""Updates one of a peer's things. It becomes a method of their class."""


@cache
def open_pygame() -> tuple[Any, Any]:
    """Returns the pygame module and its screen, which is not shown."""
    os.environ.update(
        SDL_VIDEODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1", PYGAME_HIDE_SUPPORT_PROMPT="1"
    )
    import pygame

    pygame.font.init()
    return pygame, pygame.display.set_mode((WIDTH, HEIGHT))


@cache
def open_arcade() -> Any:
    """Returns the arcade module, with a window open."""
    os.environ["ARCADE_SOUND_BACKENDS"] = "silent"
    from cases_gl import pyglet  # type: ignore[attr-defined]  # noqa: F401  It sets the options.

    # isort: split
    import arcade

    arcade.Window(*WINDOW, antialiasing=False, visible=False)
    return arcade


def surface(shade: int = 0) -> Any:
    """Returns the sprites' picture as a pygame Surface."""
    source = picture(shade=shade)
    return open_pygame()[0].image.frombytes(source.tobytes(), source.size, "RGBA").convert_alpha()


def default_font(size: int = 22) -> Any:
    return open_pygame()[0].font.Font(None, size)


def pygame_things(update: Step, rows: list[list[float]]) -> list[Any]:
    """Returns plain objects, which beat pygame's sprite groups. `step` updates one."""
    vector, image = open_pygame()[0].Vector2, surface()

    class Thing:
        step = update

        def __init__(self, x: float, y: float, vx: float, vy: float) -> None:
            self.x, self.y, self.vx, self.vy, self.t, self.image = x, y, vx, vy, x / 100, image
            self.pos, self.vel = vector(x, y), vector(vx, vy)

    return [Thing(*row) for row in rows]


def pygame_frame(
    things: list[Any], blits: Callable[[list[Any]], Iterable[object]] | None = None
) -> Frame:
    """Steps and draws each thing. `blits` replaces the pairs of image and place that are drawn."""
    screen = open_pygame()[1]

    def frame() -> None:
        for thing in things:
            thing.step(DT)
        screen.fill(BACKGROUND)
        screen.fblits(blits(things) if blits else ((each.image, each.pos) for each in things))

    return frame


def pygame_crowd(
    update: Step, blits: Callable[[list[Any]], Iterable[object]] | None = None
) -> Side:
    return lambda count: pygame_frame(pygame_things(update, starts(count)), blits)


def arcade_crowd(update: Step) -> Side:
    def build(count: int) -> Frame:
        arcade = open_arcade()

        class Thing(arcade.Sprite):  # type: ignore[misc, name-defined]
            step = update

        texture, things = arcade.Texture(picture()), arcade.SpriteList(capacity=count)
        for x, y, vx, vy in starts(count):
            thing = Thing(texture, center_x=x, center_y=y)
            thing.vx, thing.vy, thing.t = vx, vy, x / 100
            things.append(thing)

        def frame() -> None:
            for thing in things:
                thing.step(DT)

        return frame

    return build


def pygame_move(thing: Any, dt: float) -> None:
    thing.pos += thing.vel * dt


def arcade_move(thing: Any, dt: float) -> None:
    x, y = thing.position
    thing.position = x + thing.vx * dt, y + thing.vy * dt


def stand_still(thing: Any, dt: float) -> None:
    pass


MOVING = {"pygame-ce": pygame_crowd(pygame_move), "arcade": arcade_crowd(arcade_move)}
