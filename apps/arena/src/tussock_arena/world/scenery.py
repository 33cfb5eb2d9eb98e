"""What lies behind the fight: the sky, and a floor that ripples."""

import numpy as np

from tussock.draw import Canvas
from tussock.scenegraph import DrawChildren, Node2D, Random, Sprite, Swarm, View
from tussock.values import Color, Vec2

from ..art import CORE, SCALE, Art
from .geometry import BOUNDS, lengths

_STARS = 600
_SPACING = 48
_LINE = Color(70, 100, 230, 46)


class Sky(Node2D):
    """The background, which slides along with each view's camera and so looks far away."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        self.add_node(Sprite(art.nebula, width=BOUNDS.width, height=BOUNDS.height))
        self._stars = self.add_node(Swarm(art.dot, _STARS))

    def on_add(self) -> None:
        random = self.system(Random).numpy
        self._stars.positions[:] = random.uniform(-0.5, 0.5, (_STARS, 2)) * BOUNDS.size
        self._stars.scales[:] = 0.25 + 0.35 * random.random(_STARS) ** 4
        self._stars.colors[:, 3] = random.integers(40, 200, _STARS)

    def on_draw_children(self, canvas: Canvas, view: View, draw: DrawChildren) -> None:
        with canvas.translated(*view.world_rect.center * 0.6):
            draw(canvas, view)


class Floor(Swarm):
    """Dots on springs, which light up as blasts push them about."""

    def __init__(self, art: Art) -> None:
        xs = np.arange(BOUNDS.x + _SPACING, BOUNDS.right, _SPACING)
        ys = np.arange(BOUNDS.y + _SPACING, BOUNDS.bottom, _SPACING)
        super().__init__(art.dot, len(xs) * len(ys))
        self.add_column("rest", (2,))
        self.add_column("velocity", (2,))
        self["rest"] = self["positions"] = np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)
        self.colors[:] = 90, 130, 255, 0

    def push(self, at: Vec2, radius: float) -> None:
        away = self["rest"] - np.array(at, np.float32)
        near = np.flatnonzero(np.maximum(abs(away[:, 0]), abs(away[:, 1])) < radius)
        far = lengths(away[near])
        self["velocity"][near] += away[near] * (1.6 * (radius - far).clip(0) / far)[:, None]

    def on_update(self, dt: float) -> None:
        velocity, stretch = self["velocity"], self.positions - self["rest"]
        velocity -= (60 * stretch + 4 * velocity) * dt
        self.positions += velocity * dt
        strain = np.minimum((abs(stretch[:, 0]) + abs(stretch[:, 1])) / 12, 1)
        self.colors[:, 3] = 120 + 135 * strain
        self.scales[:] = SCALE + 0.4 * strain

    def on_draw(self, canvas: Canvas, view: View) -> None:
        pixel = 1 / view.zoom
        for x in range(int(BOUNDS.x), int(BOUNDS.right), 5 * _SPACING):
            canvas.line(x, BOUNDS.y, x, BOUNDS.bottom, color=_LINE, thickness=pixel)
        for y in range(int(BOUNDS.y), int(BOUNDS.bottom), 5 * _SPACING):
            canvas.line(BOUNDS.x, y, BOUNDS.right, y, color=_LINE, thickness=pixel)
        for width, alpha in ((18, 24), (9, 60), (3, 255)):
            canvas.rect(*BOUNDS.grown(width / 2), color=CORE.with_alpha(alpha), outline=width)
