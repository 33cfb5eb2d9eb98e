"""Entities that move by their velocity. Nothing is drawn.

`churn` of them, from all over the world, are destroyed and made anew each tick. With `mixed`,
every fourth is followed by one that has a position and no velocity.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np
from scene import DT, Case, starts


@dataclass(slots=True)
class Position:
    x: float
    y: float


@dataclass(slots=True)
class Velocity:
    x: float
    y: float


def columns(count: int, churn: int = 0, mixed: bool = False) -> Case:
    from tussock.ecs import Column, World

    position, velocity = Column("position", np.float32, (2,)), Column("velocity", np.float32, (2,))
    world, rows, turns = World(), starts(count), _turns(count, churn)
    made = []
    for some in np.split(rows, count // 4 if mixed else 1):
        made.append(world.create_many(len(some), position(some[:, :2]), velocity(some[:, 2:])))
        if mixed:
            world.create(position())
    movers = np.concatenate(made)

    def tick() -> None:
        if churn:
            which = next(turns)
            world.destroy_many(movers[which])
            new = rows[which]
            movers[which] = world.create_many(churn, position(new[:, :2]), velocity(new[:, 2:]))
        with world.arrays(position, velocity) as (_, positions, velocities):
            positions += velocities * DT

    return Case(tick)


def objects(count: int, churn: int = 0, mixed: bool = False) -> Case:
    from tussock.ecs import World

    world = World()
    replace = _populate(world.create, world.destroy, count, churn, mixed)

    def tick(dt: float = DT) -> None:
        replace()
        for _, position, velocity in world.view(Position, Velocity):
            position.x += velocity.x * dt
            position.y += velocity.y * dt

    return Case(tick)


def esper_objects(count: int, churn: int = 0, mixed: bool = False) -> Case:
    """Its cached list, looped over directly with no Processor. Deletions are made in one batch."""
    import esper

    replace = _populate(esper.create_entity, esper.delete_entity, count, churn, mixed)

    def tick(dt: float = DT) -> None:
        replace()
        esper.clear_dead_entities()
        for _, (position, velocity) in esper.get_components(Position, Velocity):
            position.x += velocity.x * dt
            position.y += velocity.y * dt

    return Case(tick)


def _turns(count: int, churn: int) -> Iterator[Any]:
    """Which movers to replace, tick after tick."""
    order = np.random.default_rng(0).permutation(count)
    return cycle(np.split(order, count // churn) if churn else [order[:0]])


def _populate(
    create: Callable[..., Any],
    destroy: Callable[[Any], object],
    count: int,
    churn: int,
    mixed: bool,
) -> Callable[[], None]:
    rows, turns, movers = starts(count).tolist(), _turns(count, churn), []
    for i, (x, y, vx, vy) in enumerate(rows):
        movers.append(create(Position(x, y), Velocity(vx, vy)))
        if mixed and i % 4 == 3:
            create(Position(x, y))

    def replace() -> None:
        for i in next(turns).tolist():
            x, y, vx, vy = rows[i]
            destroy(movers[i])
            movers[i] = create(Position(x, y), Velocity(vx, vy))

    return replace
