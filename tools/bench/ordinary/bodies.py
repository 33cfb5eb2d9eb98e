"""Bodies that walk, fall, jump and find their way among the tiles of a cave."""

import random
from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scene import DT

from ordinary.comparison import FEW, Comparison, Frame, warmed
from ordinary.ours import play, sprite_with
from ordinary.peers import BACKGROUND, open_pygame, pygame_frame, pygame_things, surface
from tussock.scenegraph import Blocker, BoxCollider, CharacterBody, Node2D, PlatformerBody
from tussock.tiles import Navigator, SolidGrid, TileWorld
from tussock.values import Vec2

JUMP_SPEED = (2 * 900 * 48) ** 0.5
"""The speed that reaches a PlatformerBody's default height under its default gravity."""
NEW_GOAL_EVERY = 50
"""Each navigator is sent to a new place once in this many ticks."""


def cave() -> NDArray[np.bool_]:
    solid = np.random.default_rng(2).random((45, 80)) < 0.1
    solid[[0, -1]] = solid[:, [0, -1]] = True
    return solid


def open_places(count: int) -> list[list[float]]:
    free = np.argwhere(~cave())
    cells = free[np.random.default_rng(3).integers(0, len(free), count)][:, ::-1]
    places: list[list[float]] = (cells * 16.0 + 8).tolist()
    return places


def _in_cave(level: Node2D) -> Node2D:
    level.add_component(TileWorld(SolidGrid.from_array(cave()), 16, 16))
    return level


def _turning_round(body: CharacterBody | PlatformerBody) -> Callable[[Blocker, str], None]:
    def turn(blocker: Blocker, axis: str) -> None:
        x, y = body.intent
        body.intent = (x if axis == "y" else -x, y if axis == "x" else -y)

    return turn


def characters(count: int) -> Frame:
    level, rng = _in_cave(Node2D()), random.Random(1)
    for x, y in open_places(count):
        body = CharacterBody(60, blocked_by="tiles")
        level.add_node(sprite_with(x, y, BoxCollider(12, 12), body))
        body.intent = Vec2.from_angle(rng.uniform(0, 360))
        body.blocked.connect(_turning_round(body))
    return play(level)


def platformers(count: int, jumping: bool = False) -> Frame:
    level, rng = _in_cave(Node2D()), random.Random(1)
    for x, y in open_places(count):
        body = PlatformerBody(60, blocked_by="tiles")
        level.add_node(sprite_with(x, y, BoxCollider(12, 12), body))
        body.intent = (rng.choice((-1, 1)), 0)
        body.blocked.connect(_turning_round(body))
        if jumping:
            body.landed.connect(lambda speed, body=body: body.jump())  # type: ignore[misc]
    return play(level)


def pygame_walkers(count: int, gravity: float = 0, jumping: bool = False) -> Frame:
    """The usual way: move along x and test the nearby tiles, and then the same along y."""
    pygame, screen = open_pygame()
    image, rng = surface(), random.Random(1)
    walls = {(x, y): pygame.FRect(x * 16, y * 16, 16, 16) for y, x in np.argwhere(cave()).tolist()}

    def hit(rect: Any) -> Any:
        for y in range(int(rect.top // 16), int(rect.bottom // 16) + 1):
            for x in range(int(rect.left // 16), int(rect.right // 16) + 1):
                if (wall := walls.get((x, y))) and rect.colliderect(wall):
                    return wall
        return None

    class Walker:
        def __init__(self, x: float, y: float) -> None:
            self.rect = pygame.FRect(x - 6, y - 6, 12, 12)
            if gravity:
                self.vx, self.vy = float(rng.choice((-60, 60))), 0.0
            else:
                self.vx, self.vy = Vec2.from_angle(rng.uniform(0, 360), 60)

        def update(self, dt: float) -> None:
            rect = self.rect
            rect.x += self.vx * dt
            if wall := hit(rect):
                rect.x = wall.left - 12 if self.vx > 0 else wall.right
                self.vx = -self.vx
            self.vy = min(self.vy + gravity * dt, 600)
            rect.y += self.vy * dt
            if wall := hit(rect):
                rect.y = wall.top - 12 if self.vy > 0 else wall.bottom
                if jumping and self.vy > 0:
                    self.vy = -JUMP_SPEED
                else:
                    self.vy = 0 if gravity else -self.vy

    walkers = [Walker(*at) for at in open_places(count)]

    def frame() -> None:
        for walker in walkers:
            walker.update(DT)
        screen.fill(BACKGROUND)
        screen.fblits((image, each.rect) for each in walkers)

    return frame


def navigators(count: int) -> Frame:
    class Level(Node2D):
        def on_update(self, dt: float) -> None:
            for _ in range(max(count // NEW_GOAL_EVERY, 1)):
                next(turns).go_to(*next(goals))

    level, goals = _in_cave(Level()), cycle(open_places(2 * count + 1)[count:])
    walkers = [Navigator(60, blocked_by="tiles") for _ in range(count)]
    for (x, y), walker in zip(open_places(count), walkers, strict=True):
        level.add_node(sprite_with(x, y, BoxCollider(12, 12), walker))
    turns = cycle(walkers)
    return play(level)


def tcod_navigators(count: int) -> Frame:
    """It walks from cell to cell of tcod's routes, which are not straightened or swept."""
    import tcod.path

    def step(thing: Any, dt: float) -> None:
        if thing.route:
            thing.pos.move_towards_ip(thing.route[-1], 60 * dt)
            if thing.pos == thing.route[-1]:
                thing.route.pop()

    search = tcod.path.AStar(np.ascontiguousarray(~cave().T, np.int8), 2**0.5)
    things = pygame_things(step, [[x, y, 0, 0] for x, y in open_places(count)])
    for thing in things:
        thing.route = []
    turns, goals = cycle(things), cycle(open_places(2 * count + 1)[count:])
    walk = pygame_frame(things)

    def frame() -> None:
        for _ in range(max(count // NEW_GOAL_EVERY, 1)):
            thing = next(turns)
            cells = search.get_path(*(int(each // 16) for each in (*thing.pos, *next(goals))))
            thing.route = [(x * 16 + 8, y * 16 + 8) for x, y in reversed(cells)]
        walk()

    return frame


CORE = [
    Comparison("characters", FEW, characters, {"pygame-ce": pygame_walkers}, 0.5),
    Comparison(
        "platformers",
        FEW,
        warmed(platformers, 20),
        {"pygame-ce": warmed(partial(pygame_walkers, gravity=900), 20)},
        0.5,
    ),
]
MORE = [
    Comparison(
        "jumpers",
        FEW,
        warmed(partial(platformers, jumping=True), 20),
        {"pygame-ce": warmed(partial(pygame_walkers, gravity=900, jumping=True), 20)},
    ),
    Comparison(
        "navigators",
        (50, 500),
        warmed(navigators, NEW_GOAL_EVERY),
        {"pygame-ce and tcod": warmed(tcod_navigators, NEW_GOAL_EVERY)},
    ),
]
