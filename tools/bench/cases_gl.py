"""arcade's and pyglet's cases. On an emulated GPU, their drawing is left out."""

import os
import sys
from collections.abc import Callable
from typing import Any

from scene import DT, HEIGHT, WIDTH, Case, is_emulated, picture, starts

if sys.platform == "linux":
    os.environ |= {"ARCADE_HEADLESS": "True", "PYGLET_HEADLESS": "True"}

import pyglet

pyglet.options.debug_gl = False


def timed(window: Any, update: Callable[[], None], draw: Callable[[], object]) -> Case:
    device = str(pyglet.gl.gl_info.get_renderer())

    def frame() -> None:
        update()
        window.clear()
        draw()
        window.flip()

    frame()
    if is_emulated(device):
        return Case(update, device=f"updates only, as {device} is emulated")
    return Case(frame, pyglet.gl.glFinish, device)


def arcade_sprites(count: int) -> Case:
    """BasicSprite is arcade's lightest, and one write of `position` beats two of x and y."""
    import arcade

    class Bee(arcade.BasicSprite):  # type: ignore[misc]
        __slots__ = ("vx", "vy")
        position: tuple[float, float]

        def __init__(self, x: float, y: float, vx: float, vy: float) -> None:
            super().__init__(texture, center_x=x, center_y=y)
            self.vx, self.vy = vx, vy

        def move(self, dt: float) -> None:
            x, y = self.position
            self.position = (  # type: ignore[misc]
                (x + self.vx * dt) % WIDTH,
                (y + self.vy * dt) % HEIGHT,
            )

    window = arcade.Window(WIDTH, HEIGHT, antialiasing=False, visible=False)
    texture = arcade.Texture(picture())
    bees = [Bee(*start) for start in starts(count).tolist()]
    sprites = arcade.SpriteList(capacity=count)
    sprites.extend(bees)

    def update() -> None:
        for bee in bees:
            bee.move(DT)

    return timed(window, update, sprites.draw)


def pyglet_sprites(count: int) -> Case:
    """One batch, and one write of `position` for each sprite."""
    window = pyglet.window.Window(WIDTH, HEIGHT, vsync=False, visible=False)
    source, batch = picture(), pyglet.graphics.Batch()
    image = pyglet.image.ImageData(*source.size, "RGBA", source.tobytes())

    class Bee:
        __slots__ = ("sprite", "vx", "vy", "x", "y")

        def __init__(self, x: float, y: float, vx: float, vy: float) -> None:
            self.x, self.y, self.vx, self.vy = x, y, vx, vy
            self.sprite = pyglet.sprite.Sprite(image, x, y, batch=batch)

        def move(self, dt: float) -> None:
            x = self.x = (self.x + self.vx * dt) % WIDTH
            y = self.y = (self.y + self.vy * dt) % HEIGHT
            self.sprite.position = x, y, 0

    bees = [Bee(*start) for start in starts(count).tolist()]

    def update() -> None:
        for bee in bees:
            bee.move(DT)

    return timed(window, update, batch.draw)
