"""Painted pictures: an indexed plasma whose colours cycle while its pixels stay as they are.

Space pauses it, and the revision stops rising: nothing more is uploaded.
Try it with --target one-bit.
"""

import numpy as np

from tussock.draw import Canvas, PaintedIndexed
from tussock.game import Game
from tussock.scenegraph import Actions, Node2D, View
from tussock.values import Color

WIDTH, HEIGHT, ZOOM = 200, 120, 4


def wave(v: np.ndarray) -> np.ndarray:
    """A triangle wave that falls from 248 to 0 and rises again, every 64 steps."""
    return np.asarray(abs(v % 64 - 32) * 31 // 4)


steps = np.arange(64)
COLORS = [Color(*rgb) for rgb in zip(wave(steps), wave(steps + 12), wave(steps + 24), strict=True)]


class Plasma(Node2D):
    def __init__(self) -> None:
        super().__init__()
        self.picture = PaintedIndexed(WIDTH, HEIGHT, COLORS)
        y, x = np.ogrid[:HEIGHT, :WIDTH]
        rings = np.hypot(x - 70, y - 50)
        heights = np.sin(x / 17) + np.sin(y / 11) + np.sin((x + y) / 23) + np.sin(rings / 9)
        self.picture[:] = (heights * 16).astype(int) % len(COLORS)
        self.turn, self.paused = 0.0, False

    def on_control(self, actions: Actions) -> None:
        self.paused ^= actions.pressed("ui_confirm")

    def on_update(self, dt: float) -> None:
        self.turn += 0 if self.paused else 30 * dt
        first = int(self.turn) % len(COLORS)
        self.picture.colors = COLORS[first:] + COLORS[:first]

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.image(self.picture, 0, 0, anchor=(0, 0), scale=ZOOM)
        canvas.text(f"Revision {self.picture.revision}", 16, 12, size=36, outline=2)


def create() -> Game:
    return Game(Plasma(), width=WIDTH * ZOOM, height=HEIGHT * ZOOM, caption="Plasma")


if __name__ == "__main__":
    create().run()
