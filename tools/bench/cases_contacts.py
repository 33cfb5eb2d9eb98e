"""Boxes that drift and wrap, each told of all that it overlaps. Their density is constant."""

from collections.abc import Callable
from math import sqrt
from typing import Any

from scene import DT, HEIGHT, SPRITE_SIZE, WIDTH, Case, starts

_ON_ONE_SCREEN = 2_000
_CHECKED_TICKS = 5

Pairs = set[tuple[int, int]]
Engine = tuple[Callable[[], object], Callable[[], Pairs]]
"""A function that runs a tick, and one that then lists its contacts in both orders."""


def tussock_contacts(count: int) -> Case:
    return Case(_tussock(count)[0])


def arcade_contacts(count: int) -> Case:
    """Refuses to be timed unless both engines find the same contacts."""
    (our_tick, ours), (their_tick, theirs) = _tussock(count), _arcade(count)
    for _ in range(_CHECKED_TICKS):
        our_tick()
        their_tick()
        if not ours() or ours() != theirs():
            raise RuntimeError(f"The engines disagree on the contacts {ours() ^ theirs()}.")
    return Case(their_tick, device=f"both find the same {len(ours()) // 2:,} contacts")


def _field(count: int) -> tuple[float, float, list[list[float]]]:
    stretch = sqrt(count / _ON_ONE_SCREEN)
    rows = starts(count) * (stretch, stretch, 1, 1)
    return WIDTH * stretch, HEIGHT * stretch, rows.tolist()


def _tussock(count: int) -> Engine:
    from tussock.scenegraph import BoxCollider, Collider, CollisionWorld, Node2D, Stage

    width, height, rows = _field(count)

    class Bee(Node2D):
        def __init__(self, x: float, y: float, vx: float, vy: float) -> None:
            super().__init__(x=x, y=y)
            self.vx, self.vy, self.hits = vx, vy, 0
            self.box = self.add_component(BoxCollider(SPRITE_SIZE, SPRITE_SIZE))
            self.box.hit.connect(self.count_hit)

        def count_hit(self, other: Collider) -> None:
            self.hits += 1

        def on_update(self, dt: float) -> None:
            self.x = (self.x + self.vx * dt) % width
            self.y = (self.y + self.vy * dt) % height

    stage = Stage(Node2D())
    stage.root.add_component(CollisionWorld())
    numbers: dict[Collider, int] = {
        stage.root.add_node(Bee(*row)).box: i for i, row in enumerate(rows)
    }
    stage.start()
    return (
        lambda: stage.tick(DT),
        lambda: {(i, numbers[other]) for box, i in numbers.items() for other in box.contacts},
    )


def _arcade(count: int) -> Engine:
    """The lightest sprite, one write of `position`, and the cell size that suits it best."""
    import cases_gl  # noqa: F401  It makes arcade headless.

    # isort: split
    import arcade

    width, height, rows = _field(count)
    texture = arcade.Texture.create_empty("box", (SPRITE_SIZE, SPRITE_SIZE))
    bees = arcade.SpriteList(use_spatial_hash=True, spatial_hash_cell_size=32, lazy=True)
    bees.extend([arcade.BasicSprite(texture, center_x=x, center_y=y) for x, y, _, _ in rows])
    moving = [(bee, vx, vy) for bee, (_, _, vx, vy) in zip(bees, rows, strict=True)]
    numbers = {bee: i for i, bee in enumerate(bees)}
    found: list[list[Any]] = []

    def tick() -> None:
        for bee, vx, vy in moving:
            x, y = bee.position
            bee.position = (x + vx * DT) % width, (y + vy * DT) % height
        found[:] = [arcade.check_for_collision_with_list(bee, bees) for bee in bees]

    return tick, lambda: {(i, numbers[other]) for i, hits in enumerate(found) for other in hits}
