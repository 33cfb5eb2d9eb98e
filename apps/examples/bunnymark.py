"""Bunnymark: how many sprites can bounce at once, as Sprite nodes and as one Swarm.

Space adds 200 white nodes, each with its own `on_update`. Enter adds 2,000 coloured rows to the
swarm, which NumPy moves all at once. F1 shows where the time goes.
"""

import numpy as np

from tussock.draw import Band, Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, InputMap, Node2D, Random, Sprite, Swarm, View
from tussock.values import Color

WIDTH, HEIGHT = 800, 600
GRAVITY = 500


class Bunny(Sprite):
    def __init__(self, random: Random) -> None:
        super().__init__("bunny.png", x=random.uniform(0, WIDTH), y=random.uniform(50, 400))
        self.vx, self.vy = random.uniform(-200, 200), random.uniform(-200, 200)

    def on_update(self, dt: float) -> None:
        self.x += self.vx * dt
        self.y += self.vy * dt
        if not 0 < self.x < WIDTH:
            self.vx = abs(self.vx) if self.x <= 0 else -abs(self.vx)
        self.vy = -abs(self.vy) if self.y > HEIGHT else self.vy + GRAVITY * dt


class Herd(Swarm):
    def __init__(self) -> None:
        super().__init__("bunny.png")
        self.add_column("velocity", (2,))

    def breed(self, count: int) -> None:
        random = self.system(Random).numpy
        self.spawn(
            count,
            positions=random.uniform((0, 50), (WIDTH, 400), (count, 2)),
            velocity=random.uniform(-200, 200, (count, 2)),
            colors=random.integers((130, 130, 130, 255), 256, (count, 4)),
        )

    def on_update(self, dt: float) -> None:
        self.positions += self["velocity"] * dt
        (x, y), (vx, vy) = self.positions.T, self["velocity"].T
        np.copysign(vx, WIDTH / 2 - x, out=vx, where=(x <= 0) | (x >= WIDTH))
        vy[:] = np.where(y > HEIGHT, -abs(vy), vy + GRAVITY * dt)


class Bunnymark(Node2D):
    def on_add(self) -> None:
        self.nodes = 0
        self.herd = self.add_node(Herd())
        self.herd.breed(500)
        self.add_bunnies(200)

    def add_bunnies(self, count: int) -> None:
        random = self.system(Random)
        for _ in range(count):
            self.add_node(Bunny(random))
        self.nodes += count

    def on_control(self, actions: Actions) -> None:
        if actions.pressed("more_nodes"):
            self.add_bunnies(200)
        if actions.pressed("more_rows"):
            self.herd.breed(2000)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        with canvas.in_band(Band.HUD):
            canvas.rect(0, 0, WIDTH, 36, color=Color(12, 20, 34, 220))
            canvas.text(f"{self.nodes:,} nodes (Space)", 12, 9)
            canvas.text(f"{self.herd.count:,} in the swarm (Enter)", WIDTH / 2, 9, align="center")
            canvas.text(f"{self.system(Game).fps:.0f} fps", WIDTH - 12, 9, align="right")


def create() -> Game:
    return Game(
        Bunnymark(),
        width=WIDTH,
        height=HEIGHT,
        caption="Bunnymark",
        background=Color.parse("#27405e"),
        input_map=InputMap({"more_nodes": ["Space", "Pad.A"], "more_rows": ["Enter", "Pad.X"]}),
    )


if __name__ == "__main__":
    create().run()
