"""Rigid bodies: a heap of boxes in a bin, awake unless a case says otherwise, and rope bridges.

pymunk's side is its bare step, which moves no sprite and draws nothing. arcade's is its physics
engine's step, which also moves its sprites, on the pymunk 6.9 that it requires.
"""

import importlib.util
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from scene import DT, picture

from ordinary.comparison import Comparison, Frame, warmed
from ordinary.ours import play, sprite_with
from ordinary.peers import open_arcade
from tussock.physics import Chain, PhysicsWorld, RigidBody
from tussock.scenegraph import BoxCollider, CollisionWorld, Node2D

SIZES = 100, 1000
WALLS = (-40, 700, 1360, 40), (-40, -2000, 40, 2700), (1280, -2000, 40, 2700)


def _places(count: int) -> list[tuple[int, int]]:
    """Returns places that are laid like bricks, so that each box rests on two."""
    return [(12 + i % 70 * 18 + i // 70 % 2 * 9, 691 - i // 70 * 17) for i in range(count)]


def heap(
    count: int,
    can_sleep: bool = False,
    prepare: Callable[[Node2D, list[RigidBody]], Frame | None] | None = None,
) -> Frame:
    root, bodies = Node2D(), [RigidBody() for _ in range(count)]
    root.add_component(PhysicsWorld(can_sleep=can_sleep))
    for x, y, width, height in WALLS:
        root.add_node(Node2D(x=x, y=y)).add_component(BoxCollider(width, height))
    for (x, y), body in zip(_places(count), bodies, strict=True):
        root.add_node(sprite_with(x, y, BoxCollider(16, 16), body))
    work, frame = prepare and prepare(root, bodies), play(root)
    return (lambda: (work(), frame())) if work else frame


def _with_queries(root: Node2D, bodies: list[RigidBody]) -> None:
    root.add_component(CollisionWorld())


def _with_listeners(root: Node2D, bodies: list[RigidBody]) -> None:
    for body in bodies:
        body.collided.connect(lambda contact: None)


def _with_forces(root: Node2D, bodies: list[RigidBody]) -> Frame:
    def blow() -> None:
        for body in bodies:
            body.apply_force((20, 0))

    return blow


def _with_spawns(root: Node2D, bodies: list[RigidBody]) -> Frame:
    def replace_one() -> None:
        old = bodies.pop(0).node
        bodies.append(RigidBody())
        root.add_node(sprite_with(old.x, old.y, BoxCollider(16, 16), bodies[-1]))
        root.remove_node(old)

    return replace_one


def bridges(count: int) -> Frame:
    root = Node2D()
    root.add_component(PhysicsWorld(can_sleep=False))
    for at in range(max(count // 20, 1)):
        x, y = at % 5 * 250, at // 5 * 60
        root.add_node(Chain((x, y), (x + 240, y), 20, sag=12))
    return play(root)


def pymunk_heap(count: int) -> Frame:
    import pymunk

    space = pymunk.Space()
    space.gravity = 0, 900
    for x, y, width, height in WALLS:
        edges = pymunk.BB(x, y, x + width, y + height)
        space.add(pymunk.Poly.create_box_bb(space.static_body, edges))
    for place in _places(count):
        body = pymunk.Body(1, pymunk.moment_for_box(1, (16, 16)))
        body.position = place
        space.add(body, pymunk.Poly.create_box(body, (16, 16)))
    for shape in space.shapes:
        shape.friction = 0.6**0.5
    return partial(space.step, DT)


@cache
def _arcade_engine() -> Any:
    """Returns arcade's physics engine, bound to the pymunk 6.9 that `nox -s bench` installs."""
    folder = Path(sys.prefix, "arcade-pymunk")
    if not folder.is_dir():
        raise ImportError(f'Run: pip install --no-deps --target {folder} "pymunk~=6.9.0"')
    open_arcade()
    spec = importlib.util.find_spec("arcade.pymunk_physics_engine")
    assert spec is not None
    assert spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    with patch.dict(sys.modules), patch.object(sys, "path", [str(folder), *sys.path]):
        for name in [name for name in sys.modules if name.partition(".")[0] == "pymunk"]:
            del sys.modules[name]
        spec.loader.exec_module(module)
    assert module.pymunk.version.startswith("6.9")
    return module.PymunkPhysicsEngine


def arcade_heap(count: int) -> Frame:
    arcade, engine = open_arcade(), _arcade_engine()(gravity=(0, 900))
    texture = arcade.Texture(picture(), hit_box_algorithm=arcade.hitbox.algo_bounding_box)
    for x, y, width, height in WALLS:
        wall = arcade.SpriteSolidColor(width, height, x + width / 2, y + height / 2)
        engine.add_sprite(wall, friction=0.6**0.5, body_type=engine.STATIC)
    sprites = arcade.SpriteList(capacity=count)
    for x, y in _places(count):
        sprites.append(sprite := arcade.Sprite(texture, center_x=x, center_y=y))
        engine.add_sprite(sprite, friction=0.6**0.5)
    return lambda: (engine.step(DT), sprites)


def _settled(side: Callable[[int], Frame]) -> Callable[[int], Frame]:
    return lambda count: warmed(side, min(count, 90))(count)


def _case(name: str, ours: Callable[[int], Frame], goal: float = 5) -> Comparison:
    peers = {"pymunk's step": _settled(pymunk_heap)}
    return Comparison(name, SIZES, _settled(ours), peers, goal)


MORE = [
    _case("rigid_bodies", heap, 1.4),
    Comparison(
        "rigid_bodies_arcade",
        SIZES,
        _settled(heap),
        {"arcade": _settled(arcade_heap)},
        0.5,
    ),
    _case("rigid_asleep", warmed(partial(heap, can_sleep=True), 180)),
    _case("rigid_queried", partial(heap, prepare=_with_queries)),
    _case("rigid_heard", partial(heap, prepare=_with_listeners)),
    _case("rigid_blown", partial(heap, prepare=_with_forces)),
    _case("rigid_spawning", partial(heap, prepare=_with_spawns)),
    Comparison("chain_links", SIZES, warmed(bridges, 10), {}),
]
