"""Nodes that come and go: whole levels, and a twentieth of a crowd in each tick."""

from collections import deque
from itertools import cycle

from scene import picture

from ordinary.comparison import FEW, MANY, Comparison, Frame
from ordinary.inputs import starts
from ordinary.ours import IMAGE, Drifter, play
from ordinary.peers import open_arcade, pygame_frame, pygame_move, pygame_things
from tussock.scenegraph import Node2D, Pool, SceneStack, Sprite

LIFE = 20
"""In ticks."""


def scene_switch(count: int) -> Frame:
    """Builds a level of sprites, swaps it in and draws it."""
    rows, stack = starts(count), SceneStack(Node2D())
    draw = play(stack)

    def frame() -> None:
        level = Node2D()
        for x, y, *_ in rows:
            level.add_node(Sprite(IMAGE, x=x, y=y))
        stack.replace(level)
        draw()

    return frame


def arcade_scene_switch(count: int) -> Frame:
    arcade, rows = open_arcade(), starts(count)
    texture = arcade.Texture(picture())

    def frame() -> None:
        level = arcade.SpriteList()
        for x, y, *_ in rows:
            level.append(arcade.Sprite(texture, center_x=x, center_y=y))

    return frame


class Bullet(Drifter):
    def reset(self, x: float, y: float, vx: float, vy: float) -> None:
        self.x, self.y, self.vx, self.vy = x, y, vx, vy


class Gun(Node2D):
    def __init__(self, count: int) -> None:
        super().__init__()
        self.count, self.rows = count, cycle(starts(count))

    def on_add(self) -> None:
        self.bullets = deque(self.fire() for _ in range(self.count))

    def fire(self) -> Bullet:
        return self.add_node(Bullet(*next(self.rows)))

    def on_update(self, dt: float) -> None:
        for _ in range(max(self.count // LIFE, 1)):
            self.bullets.popleft().queue_free()
            self.bullets.append(self.fire())


class PooledGun(Gun):
    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.pool = self.add_component(Pool(lambda: Bullet(0, 0, 0, 0)))

    def fire(self) -> Bullet:
        return self.pool.spawn(Bullet.reset, *next(self.rows))


def pygame_gun(count: int) -> Frame:
    """Its objects are cheap enough that it needs no pool."""
    things, rows = pygame_things(pygame_move, starts(count)), cycle(starts(count))
    kind, draw, turnover = type(things[0]), pygame_frame(things), max(count // LIFE, 1)

    def frame() -> None:
        del things[:turnover]
        things.extend(kind(*next(rows)) for _ in range(turnover))
        draw()

    return frame


CORE = [Comparison("scene_switch", MANY, scene_switch, {"arcade": arcade_scene_switch})]
MORE = [
    Comparison("spawn_and_free", FEW, lambda count: play(Gun(count)), {"pygame-ce": pygame_gun}),
    Comparison("pool", FEW, lambda count: play(PooledGun(count)), {"pygame-ce": pygame_gun}),
]
