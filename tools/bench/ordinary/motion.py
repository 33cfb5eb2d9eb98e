"""Sprites that move, turn and sort in their own hooks."""

from collections.abc import Iterable
from typing import Any

from ordinary.comparison import MANY, Comparison, Frame
from ordinary.ours import IMAGE, Drifter, Thing, crowd
from ordinary.peers import MOVING, arcade_crowd, open_pygame, pygame_crowd, pygame_move
from tussock.scenegraph import Node2D, Sprite
from tussock.values import Vec2

TARGET = Vec2(640, 360)


class VectorDrifter(Thing):
    def on_update(self, dt: float) -> None:
        self.position += self.velocity * dt


class Spinner(Thing):
    def on_update(self, dt: float) -> None:
        self.angle += 90 * dt


def arcade_spin(thing: Any, dt: float) -> None:
    thing.angle += 90 * dt


def blits_by_y(things: list[Any]) -> Iterable[object]:
    things.sort(key=lambda each: each.pos.y)
    return ((each.image, each.pos) for each in things)


class Tank(Sprite):
    """A turning tank with a turret, whose muzzle's place in the world is read each tick."""

    def __init__(self, x: float, y: float, vx: float, vy: float) -> None:
        super().__init__(IMAGE, x=x, y=y)
        self.muzzle = self.add_node(Sprite(IMAGE, x=4, angle=20)).add_node(Node2D(x=10))

    def on_update(self, dt: float) -> None:
        self.angle += 90 * dt
        self.aim = self.muzzle.world_position


def pygame_tanks(count: int) -> Frame:
    """It works out the same places, but draws its images unrotated."""
    vector = open_pygame()[0].Vector2
    turret, muzzle = vector(4, 0), vector(10, 0)

    def step(tank: Any, dt: float) -> None:
        tank.t += 90 * dt
        tank.turret = tank.pos + turret.rotate(tank.t)
        tank.aim = tank.turret + muzzle.rotate(tank.t + 20)

    def blits(tanks: list[Any]) -> Iterable[object]:
        return [(each.image, at) for each in tanks for at in (each.pos, each.turret)]

    return pygame_crowd(step, blits)(count)


class Layered(Drifter):
    """It stays on one of eight levels, so a peer need only keep its list in order."""

    def __init__(self, x: float, y: float, vx: float, vy: float) -> None:
        super().__init__(x, y, vx, vy)
        self.z = int(x) % 8


class Riser(Thing):
    def on_update(self, dt: float) -> None:
        self.t += dt
        self.z = int(self.t * 60) % 8


def pygame_rise(thing: Any, dt: float) -> None:
    thing.t += dt
    thing.z = int(thing.t * 60) % 8


def blits_by_z(things: list[Any]) -> Iterable[object]:
    return ((each.image, each.pos) for each in sorted(things, key=lambda each: each.z))


class Formation(Node2D):
    def on_update(self, dt: float) -> None:
        self.x += 9 * dt


class Chaser(Thing):
    def on_update(self, dt: float) -> None:
        self.position += (TARGET - self.position).normalized() * (9 * dt)


def pygame_chasers(count: int) -> Frame:
    target = open_pygame()[0].Vector2(TARGET)

    def step(thing: Any, dt: float) -> None:
        thing.pos += (target - thing.pos).normalize() * (9 * dt)

    return pygame_crowd(step)(count)


CORE = [
    Comparison("xy", MANY, crowd(Drifter), MOVING, 0.45),
    Comparison("readme_vec2", MANY, crowd(VectorDrifter), MOVING, 1.5),
    Comparison("angle", MANY, crowd(Spinner), {"arcade": arcade_crowd(arcade_spin)}, 0.45),
    Comparison(
        "y_sorted",
        MANY,
        crowd(Drifter, lambda: Node2D(y_sort=True)),
        {"pygame-ce": pygame_crowd(pygame_move, blits_by_y)},
        0.45,
    ),
    Comparison("nested", (300, 3000), crowd(Tank), {"pygame-ce, unrotated": pygame_tanks}, 1.5),
]
MORE = [
    Comparison("z_levels", MANY, crowd(Layered), MOVING),
    Comparison(
        "z_changes", MANY, crowd(Riser), {"pygame-ce": pygame_crowd(pygame_rise, blits_by_z)}
    ),
    Comparison("moving_parent", MANY, crowd(Thing, Formation), MOVING),
    Comparison("chasers", MANY, crowd(Chaser), {"pygame-ce": pygame_chasers}),
]
