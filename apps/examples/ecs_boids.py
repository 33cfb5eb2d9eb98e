"""Entities: a flock that is NumPy columns, and hunters that have a plain object as well.

Each system is a function of the world. Space adds 500 boids, and Enter adds a hunter, which eats
the boids that it catches and leaves when it is full.
"""

from dataclasses import dataclass

import numpy as np

from tussock.draw import Band, Canvas, Image
from tussock.ecs import Column, World
from tussock.game import Game
from tussock.scenegraph import Actions, InputMap, Node2D, Random, Swarm, View
from tussock.values import Color

WIDTH, HEIGHT, CELL = 800, 600, 40

POSITION = Column("position", np.float32, (2,))
VELOCITY = Column("velocity", np.float32, (2,))
COLOR = Column("color", np.uint8, (4,))
SIZE = Column("size", np.float32)


@dataclass
class Hunter:
    appetite: int = 150


def flock(world: World, dt: float, jitter: float) -> None:
    """A boid's neighbours are those in its cell of a grid, which `jitter` shifts each tick."""
    with world.arrays(POSITION, VELOCITY, without=Hunter) as (_, position, velocity):
        cell = np.unique((position + jitter) // CELL @ (1, 1000), return_inverse=True)[1]
        crowd = np.bincount(cell)[cell, None]
        sums = [np.bincount(cell, each)[cell] for each in (*position.T, *velocity.T)]
        centre, heading = np.hsplit(np.column_stack(sums) / crowd, 2)
        pull = np.clip(7 - crowd, -20, 4)  # Together when few, apart when many.
        velocity += ((heading - velocity) * 4 + (centre - position) * pull) * dt


def hunt(world: World, dt: float) -> None:
    with world.arrays(POSITION, VELOCITY, without=Hunter) as (boids, position, velocity):
        for entity, hunter in world.view(Hunter):
            away = position - world.get(entity, POSITION)
            distance = np.hypot(*away.T)
            velocity[distance < 60] += away[distance < 60] * 15 * dt
            if len(boids):
                chase = away[distance.argmin()] * 12 * dt
                world.add(entity, VELOCITY(world.get(entity, VELOCITY) + chase))
            hunter.appetite -= world.destroy_many(boids[distance < 12])
            if hunter.appetite <= 0:
                world.destroy(entity)


def move(world: World, dt: float) -> None:
    with world.arrays(POSITION, VELOCITY, SIZE) as (_, position, velocity, size):
        velocity += (position.clip(70, (WIDTH - 70, HEIGHT - 70)) - position) * 20 * dt
        speed = np.hypot(*velocity.T) + 1e-6
        velocity *= (np.clip(speed, 70 + 30 * size, 110 + 30 * size) / speed)[:, None]
        position += velocity * dt


class Sky(Node2D):
    def on_add(self) -> None:
        self.world, self.random = World(), self.system(Random).numpy
        y, x = np.mgrid[-4:5, 0:14]
        dart = np.full((9, 14, 4), 255, np.uint8)
        dart[..., 3] = 255 * np.minimum((13 - x) / 3 - abs(y), x - 2.5 + abs(y) / 2).clip(0, 1)
        self.swarm = self.add_node(Swarm(Image.from_array(dart, filter="linear")))
        self.add_boids(1000)
        self.add_hunter()

    def add_boids(self, count: int) -> None:
        self.world.create_many(
            count,
            POSITION(self.random.uniform(60, (WIDTH - 60, HEIGHT - 60), (count, 2))),
            VELOCITY(self.random.normal(0, 80, (count, 2))),
            COLOR(self.random.integers((110, 190, 220, 255), (190, 256, 256, 256), (count, 4))),
            SIZE(self.random.uniform(0.6, 0.9, count)),
        )

    def add_hunter(self) -> None:
        start = POSITION((self.random.uniform(0, WIDTH), HEIGHT))
        self.world.create(Hunter(), start, VELOCITY((0, -100)), COLOR(Color.ORANGE), SIZE(2))

    def on_control(self, actions: Actions) -> None:
        if actions.pressed("boids"):
            self.add_boids(500)
        if actions.pressed("hunter"):
            self.add_hunter()

    def on_update(self, dt: float) -> None:
        flock(self.world, dt, self.random.uniform(0, CELL))
        hunt(self.world, dt)
        move(self.world, dt)
        entities, position, velocity, color, size = self.world.read(POSITION, VELOCITY, COLOR, SIZE)
        angles = np.degrees(np.arctan2(velocity[:, 1], velocity[:, 0]))
        self.swarm.show(entities, position, angles=angles, colors=color, scales=size)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        hunters = len(self.world.view(Hunter))
        with canvas.in_band(Band.HUD):
            canvas.text(f"Boids: {len(self.world) - hunters:,} (Space)", 12, 9)
            canvas.text(f"Hunters: {hunters} (Enter)", WIDTH - 12, 9, align="right")


def create() -> Game:
    return Game(
        Sky(),
        width=WIDTH,
        height=HEIGHT,
        caption="Boids",
        background=Color.parse("#16243a"),
        input_map=InputMap({"boids": ["Space", "Pad.A"], "hunter": ["Enter", "Pad.X"]}),
    )


if __name__ == "__main__":
    create().run()
