"""Movers and the platformer on a TileWorld."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import (
    BoxCollider,
    CharacterBody,
    CircleCollider,
    CollisionWorld,
    Mover,
    Node2D,
    PlatformerBody,
    Stage,
    Velocity,
)
from tussock.tiles import SolidGrid, TileWorld
from tussock.values import Vec2

DT = 1 / 60
near = pytest.approx


def level(*rows, cell=16, **place):
    """`#` is solid and `-` is one way."""
    cells = np.array([list(row) for row in rows])
    solid, one_way = (SolidGrid.from_array(cells == mark) for mark in "#-")
    stage = Stage(Node2D(**place))
    stage.root.add_component(TileWorld(solid, cell, cell, one_way=one_way))
    stage.root.add_component(CollisionWorld())
    stage.start()
    return stage


def put(stage, mover, x, y, shape=None):
    """By default 10 by 10, with its position at its bottom-left corner."""
    node = stage.root.add_node(Node2D(x=x, y=y))
    node.add_component(shape or BoxCollider(10, 10, anchor=(0, 1)))
    return node.add_component(mover)


def run(stage, ticks):
    for _ in range(ticks):
        stage.tick(DT)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 9999), st.sampled_from([1, 0.7, (-2, 3)]), st.sampled_from([0, 1e6 + 0.1]))
def test_no_move_ends_in_a_tile_or_outside_the_walls(seed, scale, x):
    rng = random.Random(seed)
    inside = ["#" + "".join(rng.choices(".#", [4, 1], k=10)) + "#" for _ in range(9)]
    rows = ["#" * 12, "#" + "." * 10 + "#", *inside, "#" * 12]
    stage = level(*rows, scale=scale, x=x)
    tiles, shape = stage.root.component(TileWorld), rng.choice([None, CircleCollider(3.3)])
    mover = put(stage, Mover(blocked_by="tiles"), 40, 27, shape)
    for _ in range(40):
        mover.move(*Vec2.from_angle(rng.uniform(0, 360), rng.choice([0.4, 11, 90, 1e7])))
        box = mover.collider.bounds.grown(-1e-4)
        for corner in ((x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)):
            column, row = tiles.cell_at(*corner)
            assert 0 < column < 11
            assert 0 < row < 11
            assert rows[row][column] == "."


def test_a_box_pushed_along_200_floor_tiles_and_then_up_a_wall_keeps_its_speed():
    stage = level(*["." * 200 + "#"] * 200, "#" * 201, cell=16.1)
    body = put(stage, Velocity(431, 300, blocked_by="tiles"), 0, 200 * 16.1)
    for tick in range(1, 446):
        stage.tick(DT)
        assert body.node.position == near((431 * tick * DT, 200 * 16.1))
    run(stage, 5)
    body.vy = -431
    for tick in range(1, 440):
        stage.tick(DT)
        assert body.node.position == near((200 * 16.1 - 10, 200 * 16.1 - 431 * tick * DT))


def test_the_tighter_of_a_tile_and_a_collider_stops_it():
    stage = level("....#")
    mover = put(stage, Mover(blocked_by=["tiles", "crate"]), 0, 12)
    crate = stage.root.add_node(Node2D(x=60)).add_component(BoxCollider(9, 9, layer="crate"))
    assert (mover.move(999, 0).x, mover.blockers) == (50, (("crate", crate),))
    crate.node.x = 65
    assert (mover.move(999, 0).x, mover.blockers) == (4, (("tiles", None),))


def test_a_walker_on_a_floor_hears_of_walls_and_can_turn():
    stage = level("#...#", "#####")
    body, turns = put(stage, PlatformerBody(60), 20, 16), []

    def turn(blocker, axis):
        if axis != "y":
            turns.append(body.node.x)
            body.intent = (-body.intent[0], 0)

    body.intent = (1, 0)
    body.blocked.connect(turn)
    run(stage, 120)
    assert (turns, body.is_on_floor) == (near([54, 16, 54]), True)


def test_it_jumps_up_through_one_way_tiles_and_drops_through_one_row_at_a_time():
    stage = level(".", ".", "-", "-", "#")
    body = put(stage, PlatformerBody(60, jump_height=40), 3, 64)
    body.jump()
    for y, drops in [(32, True), (48, True), (64, False)]:
        run(stage, 60)
        assert (body.node.y, body.is_on_floor, body.drop()) == (near(y), True, drops)


def test_a_jump_ends_at_a_ceiling_and_slides_up_a_wall():
    stage = level("##", ".#", ".#", "##")
    body = put(stage, PlatformerBody(60), 6, 48)
    run(stage, 1)
    body.intent = (1, 0)
    body.jump()
    run(stage, 6)
    assert (body.is_on_ceiling, body.is_on_wall, body.node.position) == (True, True, near((6, 26)))


def test_a_platform_cannot_carry_it_into_a_tile():
    stage = level("...#", "....")
    platform = put(stage, Velocity(60), -99, 16, BoxCollider(200, 4, layer="lift"))
    body = put(stage, PlatformerBody(60, blocked_by=["tiles", "lift"]), 0, 16)
    run(stage, 60)
    assert (body.node.position, platform.node.x) == (near((38, 16)), near(-39))


def test_put_a_little_into_the_ground_it_stands_on_it():
    stage = level(".", "#")
    body = put(stage, PlatformerBody(60), 3, 16.3)
    run(stage, 9)
    assert body.node.y == near(16)


def test_it_falls_when_the_tile_under_it_goes():
    stage = level(".", "#", ".", "#")
    body = put(stage, PlatformerBody(60), 3, 16)
    run(stage, 5)
    stage.root.component(TileWorld).solid.set(0, 1, False)
    run(stage, 30)
    assert body.node.y == near(48)


@pytest.mark.parametrize(("y", "slip", "passes"), [(19, 8, True), (19, 0, False), (11, 8, False)])
def test_a_character_edges_round_a_corner_that_it_nearly_clears(y, slip, passes):
    stage = level("..#..", "..#..", ".....", ".....")
    body = put(stage, CharacterBody(60, slip=slip, blocked_by="tiles"), 2, 20 + y)
    body.intent = (1, 0)
    for _ in range(60):
        before = body.node.position
        stage.tick(DT)
        assert body.node.position.distance_to(before) <= 1 + 1e-9
    assert body.node.position == (near((59, 42)) if passes else near((22, 20 + y)))


def test_a_character_goes_along_a_staircase_and_stays_put_at_a_flat_wall():
    rows = ["#" * (30 - row) + "." * row for row in range(30)]
    stage = level(*rows, cell=4)
    body = put(stage, CharacterBody(60, blocked_by="tiles"), 40, 110)
    body.intent = (0, -1)
    run(stage, 90)
    assert body.node.x > 70
    assert body.node.y < 70
    stage = level("#####", ".....", ".....")
    body = put(stage, CharacterBody(60, blocked_by="tiles"), 35, 40)
    body.intent = (0, -1)
    run(stage, 60)
    assert body.node.position == near((35, 26))
    assert body.blockers
