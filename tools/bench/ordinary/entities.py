"""Crowds that are not nodes: entities, swarms, and a one-file App's own lists."""

from collections.abc import Callable
from typing import Any

import numpy as np
from cases_ecs import Position, Velocity
from scene import DT

from ordinary.animation import pygame_tween
from ordinary.comparison import MANY, Comparison, Frame, warmed
from ordinary.inputs import starts
from ordinary.ours import IMAGE, new_app, play
from ordinary.peers import BACKGROUND, MOVING, open_pygame, pygame_crowd, surface
from ordinary.spawning import LIFE, pygame_gun
from tussock.draw import Canvas
from tussock.ecs import Column, World
from tussock.scenegraph import Swarm
from tussock.values import Ease, Tween, Vec2

POSITION = Column("position", np.float32, (2,))
VELOCITY = Column("velocity", np.float32, (2,))


def _app(update: Callable[[float], None], draw: Callable[[Canvas], None]) -> Frame:
    app = new_app()
    app.on.update(update)
    app.on.draw(draw)
    return play(app)


def ecs_objects(count: int) -> Frame:
    world = World()
    for x, y, vx, vy in starts(count):
        world.create(Position(x, y), Velocity(vx, vy))

    def update(dt: float) -> None:
        for _, position, velocity in world.view(Position, Velocity):
            position.x += velocity.x * dt
            position.y += velocity.y * dt

    def draw(canvas: Canvas) -> None:
        for _, position in world.view(Position):
            canvas.image(IMAGE, position.x, position.y)

    return _app(update, draw)


def esper_objects(count: int) -> Frame:
    import esper

    screen, image = open_pygame()[1], surface()
    esper.clear_database()
    for x, y, vx, vy in starts(count):
        esper.create_entity(Position(x, y), Velocity(vx, vy))

    def frame() -> None:
        for _, (position, velocity) in esper.get_components(Position, Velocity):
            position.x += velocity.x * DT
            position.y += velocity.y * DT
        screen.fill(BACKGROUND)
        screen.fblits((image, (at.x, at.y)) for _, at in esper.get_component(Position))

    return frame


def ecs_columns(count: int, turnover: int = 0) -> Frame:
    """A Swarm shows the columns. The oldest `turnover` entities are replaced in each tick."""
    world, rows = World(), np.array(starts(count), np.float32)
    world.create_many(count, POSITION(rows[:, :2]), VELOCITY(rows[:, 2:]))

    class Shown(Swarm):
        def on_update(self, dt: float) -> None:
            with world.arrays(POSITION, VELOCITY) as (entities, position, velocity):
                position += velocity * dt
                if turnover:
                    world.destroy_many(entities[:turnover])
            if turnover:
                new = rows[:turnover]
                world.create_many(turnover, POSITION(new[:, :2]), VELOCITY(new[:, 2:]))
            self.show(*world.read(POSITION))

    return play(Shown(IMAGE))


def particles(count: int) -> Frame:
    """A Swarm gains a twentieth of its rows in each tick, and drops those that have run out."""
    new = np.array(starts(max(count // LIFE, 1)), np.float32)

    class Sparks(Swarm):
        def on_update(self, dt: float) -> None:
            self.spawn(len(new), positions=new[:, :2], velocity=new[:, 2:], life=LIFE + 1)
            self.positions += self["velocity"] * dt
            self["life"] -= 1
            self.keep(self["life"] > 0)

    sparks = Sparks(IMAGE)
    sparks.add_column("velocity", (2,))
    sparks.add_column("life")
    return play(sparks)


def app_vectors(count: int) -> Frame:
    things = [[Vec2(x, y), Vec2(vx, vy)] for x, y, vx, vy in starts(count)]

    def update(dt: float) -> None:
        for thing in things:
            thing[0] += thing[1] * dt

    def draw(canvas: Canvas) -> None:
        for (x, y), _ in things:
            canvas.image(IMAGE, x, y)

    return _app(update, draw)


def app_tweens(count: int) -> Frame:
    time = 0.0
    things: list[tuple[float, Tween[Any]]] = [
        (x, Tween(y, y + 20, 1.0, ease=Ease.OUT_QUAD, repeat="loop")) for x, y, *_ in starts(count)
    ]

    def update(dt: float) -> None:
        nonlocal time
        time += dt

    def draw(canvas: Canvas) -> None:
        for x, tween in things:
            canvas.image(IMAGE, x, tween.value_at(time))

    return _app(update, draw)


MORE = [
    Comparison("ecs_objects", MANY, ecs_objects, {"esper and pygame-ce": esper_objects}),
    Comparison("ecs_columns", MANY, ecs_columns, MOVING),
    Comparison(
        "ecs_turnover",
        MANY,
        lambda count: ecs_columns(count, max(count // LIFE, 1)),
        {"pygame-ce": pygame_gun},
    ),
    Comparison("particles", MANY, warmed(particles, LIFE), {"pygame-ce": pygame_gun}),
    Comparison("app_vectors", MANY, app_vectors, MOVING),
    Comparison("app_tweens", MANY, app_tweens, {"pygame-ce": pygame_crowd(pygame_tween)}),
]
