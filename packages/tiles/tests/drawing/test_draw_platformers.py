"""PlatformerBodies on a map's slopes and ladders."""

import random

import pytest

from tussock.scenegraph import BoxCollider, CapsuleCollider, Node2D, PlatformerBody
from tussock.tiles import FLIP_X, FLIP_Y, MapNode

LADDER_PROPERTY = '<properties><property name="ladder" type="bool" value="true"/></properties>'
SHAPES = [
    '<object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object>',
    '<object x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object>',
    '<object x="0" y="0" width="16" height="16"/>',
]
RAMP, LOW, FULL, LADDER = range(20, 24)
TILESET = (
    '<tileset firstgid="20" name="s" tilewidth="16" tileheight="16"><image source="tiles.png"/>'
    + "".join(f'<tile id="{n}"><objectgroup>{s}</objectgroup></tile>' for n, s in enumerate(SHAPES))
    + f'<tile id="3">{LADDER_PROPERTY}</tile></tileset>'
)
any_shape = pytest.mark.parametrize("shape", [BoxCollider, CapsuleCollider])


def level_of(maps, rows, *more):
    return MapNode(maps.load(TILESET, maps.tiles("a", rows), *more, size=(len(rows[0]), len(rows))))


def hero(level, shape, x, y, speed=60, **options):
    node = level.actors.add_node(Node2D(x=x, y=y))
    node.add_component(shape(10, 14, anchor=(0.5, 1)))
    return node.add_component(PlatformerBody(speed, blocked_by=["tiles", "bounds"], **options))


def run(level, ticks):
    for _ in range(ticks):
        level.update(1 / 60)


@any_shape
def test_a_body_crosses_a_hill_of_tiles_and_falls_when_it_is_dug_away(maps, shape):
    down = RAMP | FLIP_X
    rows = [
        [0] * 8,
        [0, 0, 0, RAMP, down, 0, 0, 0],
        [0, 0, RAMP, FULL, FULL, down, 0, 0],
        [FULL] * 8,
    ]
    level = level_of(maps, rows)
    body = hero(level, shape, 8, 48)
    body.intent = (1, 0)
    while body.node.x < 120:
        run(level, 1)
        assert (body.is_on_floor, body.is_on_wall) == (True, False)
    body.intent = (0, 0)
    level.tile_layer("a").set_cell(7, 3, 0)
    run(level, 20)
    assert body.node.y == pytest.approx(64)


@any_shape
@pytest.mark.parametrize("seed", range(4))
def test_a_body_never_ends_inside_random_tiles(maps, shape, seed):
    rng = random.Random(seed)
    tiles = [t | x | y for t in (RAMP, LOW, FULL) for x in (0, FLIP_X) for y in (0, 0, FLIP_Y)]
    rows = [[rng.choice(tiles) * (rng.random() < y / 14) for _ in range(10)] for y in range(8)]
    level = level_of(maps, rows)
    body = hero(level, shape, 80, 15, 40 * 3**seed, corner_correction=4, wall_jump_speed=90)
    for _ in range(240):
        if rng.random() < 0.06:
            body.intent = rng.choice([-1, 1]), 0
        if rng.random() < 0.04:
            body.jump()
        run(level, 1)
        (own,) = body.collider.world_pieces()
        assert not any(map(own.overlaps, level.terrain.pieces_in(*own.edges)))


@any_shape
@pytest.mark.parametrize("kind", ["tiles", "object"])
def test_a_ladder_is_climbed_through_a_hole_in_a_floor(maps, shape, kind):
    rung = LADDER * (kind == "tiles")
    rows = [[0, 0, 0], [FULL, rung, FULL], [0, rung, 0], [0, rung, 0], [FULL] * 3]
    box = f'<object id="1" x="16" y="16" width="16" height="48">{LADDER_PROPERTY}</object>'
    level = level_of(maps, rows, *[f'<objectgroup name="b">{box}</objectgroup>'] * (not rung))
    body = hero(level, shape, 18, 64, ladders="tiles")
    for way, y in (-1, 16), (1, 64):
        body.intent = (0, way)
        run(level, 70)
        assert body.node.position == pytest.approx((24, y))
        assert (body.is_on_floor, body.is_on_ladder) == (True, False)
