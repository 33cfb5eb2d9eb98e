"""Sprites that change how they look in every tick."""

from collections.abc import Iterable
from typing import Any

from scene import picture

from ordinary.comparison import MANY, Comparison, Frame
from ordinary.ours import SHEET, Thing, crowd
from ordinary.peers import arcade_crowd, open_arcade, pygame_crowd, surface
from tussock.values import Color


class Pulser(Thing):
    def on_update(self, dt: float) -> None:
        self.t += dt
        self.scale = 1 + self.t % 1


def arcade_pulse(thing: Any, dt: float) -> None:
    thing.t += dt
    thing.scale = 1 + thing.t % 1


class Fader(Thing):
    def on_update(self, dt: float) -> None:
        self.t += dt
        self.opacity = self.t % 1


def arcade_fade(thing: Any, dt: float) -> None:
    thing.t += dt
    thing.alpha = int(thing.t % 1 * 255)


class Tinter(Thing):
    def on_update(self, dt: float) -> None:
        self.t += dt
        self.color = Color(255, int(self.t * 60) % 256, 0)


def arcade_tint(thing: Any, dt: float) -> None:
    thing.t += dt
    thing.color = (255, int(thing.t * 60) % 256, 0)


def flip_books(count: int) -> Frame:
    frames = SHEET.frames

    class FlipBook(Thing):
        def on_update(self, dt: float) -> None:
            self.t += dt
            self.image = frames[int(self.t * 60) % 4]

    return crowd(FlipBook)(count)


def pygame_flip_books(count: int, fps: int = 60) -> Frame:
    surfaces = [surface(shade) for shade in range(4)]

    def step(thing: Any, dt: float) -> None:
        thing.t += dt
        thing.image = surfaces[int(thing.t * fps) % 4]

    return pygame_crowd(step)(count)


def arcade_flip_books(count: int) -> Frame:
    textures = [open_arcade().Texture(picture(shade=shade)) for shade in range(4)]

    def step(thing: Any, dt: float) -> None:
        thing.t += dt
        thing.texture = textures[int(thing.t * 60) % 4]

    return arcade_crowd(step)(count)


class Blinker(Thing):
    def on_update(self, dt: float) -> None:
        self.t += dt
        self.visible = self.t % 0.2 < 0.1


def peer_blink(thing: Any, dt: float) -> None:
    thing.t += dt
    thing.visible = thing.t % 0.2 < 0.1


def visible_blits(things: list[Any]) -> Iterable[object]:
    return ((each.image, each.pos) for each in things if each.visible)


class Flipper(Thing):
    def on_update(self, dt: float) -> None:
        self.t += dt
        self.flip_x = self.t % 0.2 < 0.1


def pygame_flippers(count: int) -> Frame:
    """It keeps a surface for each way."""
    surfaces = surface(), surface(1)

    def step(thing: Any, dt: float) -> None:
        thing.t += dt
        thing.image = surfaces[thing.t % 0.2 < 0.1]

    return pygame_crowd(step)(count)


class Stretcher(Thing):
    def on_update(self, dt: float) -> None:
        self.t += dt
        self.width = 8 + self.t % 1 * 16


def arcade_stretch(thing: Any, dt: float) -> None:
    thing.t += dt
    thing.width = 8 + thing.t % 1 * 16


CORE = [
    Comparison("scale", MANY, crowd(Pulser), {"arcade": arcade_crowd(arcade_pulse)}, 0.7),
    Comparison("opacity", MANY, crowd(Fader), {"arcade": arcade_crowd(arcade_fade)}, 0.7),
    Comparison("tint", MANY, crowd(Tinter), {"arcade": arcade_crowd(arcade_tint)}, 0.7),
    Comparison(
        "frame_each_tick",
        MANY,
        flip_books,
        {"pygame-ce": pygame_flip_books, "arcade": arcade_flip_books},
        0.7,
    ),
]
MORE = [
    Comparison(
        "blinking",
        MANY,
        crowd(Blinker),
        {"pygame-ce": pygame_crowd(peer_blink, visible_blits), "arcade": arcade_crowd(peer_blink)},
    ),
    Comparison("flipping", MANY, crowd(Flipper), {"pygame-ce": pygame_flippers}),
    Comparison("stretching", MANY, crowd(Stretcher), {"arcade": arcade_crowd(arcade_stretch)}),
]
