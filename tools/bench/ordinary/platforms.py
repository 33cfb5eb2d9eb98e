"""Colliders that move: lifts that carry a body each, and boxes that report what they hit."""

import math
from typing import Any

from scene import DT

from ordinary.comparison import FEW, Comparison, Frame, warmed
from ordinary.inputs import starts
from ordinary.movers import colliding
from ordinary.ours import Drifter, Thing, crowd, play, sprite_with
from ordinary.peers import BACKGROUND, open_pygame, surface
from tussock.scenegraph import BoxCollider, Collider, PlatformerBody


class Lift(Thing):
    def on_update(self, dt: float) -> None:
        self.t += dt
        self.x += math.cos(self.t * 4) * 10 * dt
        self.y += math.sin(self.t * 4) * 10 * dt


def _lift_places(count: int) -> list[tuple[int, int]]:
    return [(20 + i % 31 * 40, 40 + i // 31 * 40) for i in range(count)]


def lifts(count: int) -> Frame:
    world = colliding()
    for x, y in _lift_places(count):
        world.add_node(Lift(x, y, 0, 0)).add_component(BoxCollider(16, 16, layer="lift"))
        rider = sprite_with(x, y - 14, BoxCollider(12, 12), PlatformerBody(60, blocked_by="lift"))
        world.add_node(rider)
    return play(world)


def pygame_lifts(count: int) -> Frame:
    """A rider falls, looks for a lift among them all, and moves with the one that it is on."""
    (pygame, screen), image = open_pygame(), surface()
    floors = [pygame.FRect(x - 8, y - 8, 16, 16) for x, y in _lift_places(count)]
    riders = [pygame.FRect(x - 6, y - 20, 12, 12) for x, y in _lift_places(count)]
    times, speeds = [floor.x / 100 for floor in floors], [0.0] * count

    def frame() -> None:
        shifts = []
        for i, floor in enumerate(floors):
            t = times[i] = times[i] + DT
            shifts.append(math.cos(t * 4) * 10 * DT)
            floor.move_ip(shifts[i], math.sin(t * 4) * 10 * DT)
        for i, rider in enumerate(riders):
            speeds[i] += 900 * DT
            rider.y += speeds[i] * DT
            if (on := rider.collidelist(floors)) >= 0:
                rider.x, rider.bottom, speeds[i] = rider.x + shifts[on], floors[on].top, 0
        screen.fill(BACKGROUND)
        screen.fblits((image, rect) for rect in floors + riders)

    return frame


class Bumper(Drifter):
    hits = 0

    def on_add(self) -> None:
        self.add_component(BoxCollider(16, 16)).hit.connect(self._count)

    def _count(self, other: Collider) -> None:
        self.hits += 1


def pymunk_bumpers(count: int) -> Frame:
    """Its boxes are sensors, which pass through each other. pygame-ce draws them."""
    import pymunk

    screen, image, space, bodies = open_pygame()[1], surface(), pymunk.Space(), []
    for x, y, vx, vy in starts(count):
        body = pymunk.Body(1, math.inf)
        body.position, body.velocity, body.hits = (x, y), (vx, vy), 0
        box = pymunk.Poly.create_box(body, (16, 16))
        box.sensor = True
        space.add(body, box)
        bodies.append(body)

    def begin(arbiter: Any, space: Any, data: Any) -> None:
        for shape in arbiter.shapes:
            shape.body.hits += 1

    space.on_collision(0, 0, begin=begin)

    def frame() -> None:
        space.step(DT)
        screen.fill(BACKGROUND)
        screen.fblits((image, body.position) for body in bodies)

    return frame


MORE = [
    Comparison("lifts", (20, 500), warmed(lifts, 5), {"pygame-ce": warmed(pygame_lifts, 5)}),
    Comparison("hits", FEW, crowd(Bumper, colliding), {"pymunk and pygame-ce": pymunk_bumpers}),
]
