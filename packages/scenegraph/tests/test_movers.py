"""Movers slide along what blocks them, and never get through it."""

import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import (
    BoxCollider,
    CharacterBody,
    CircleCollider,
    CollisionWorld,
    DespawnOffscreen,
    Mover,
    Node2D,
    NotFoundError,
    PathFollow,
    Polyline,
    ScreenWrap,
    Velocity,
    WorldBounds,
)
from tussock.values import Vec2

DT = 1 / 60


@pytest.fixture
def stage(start):
    root = Node2D()
    root.add_component(CollisionWorld())
    root.add_component(WorldBounds(100, 100))
    return start(root)


def wall(parent, x, y, width=10, height=10):
    return parent.add_node(Node2D(x=x, y=y)).add_component(BoxCollider(width, height, layer="wall"))


def actor(parent, mover, x=0, y=0, shape=None):
    node = Node2D(x=x, y=y)
    node.add_component(shape or BoxCollider(10, 10))
    node.add_component(mover)
    return parent.add_node(node)


def listen(mover):
    heard = []
    mover.blocked.connect(lambda blocker, axis: heard.append(f"+{blocker.layer} {axis}"))
    mover.unblocked.connect(lambda blocker: heard.append(f"-{blocker.layer}"))
    return heard


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    seed=st.integers(0, 9999),
    angle=st.sampled_from([0, 0, 90, 33]),
    scale=st.sampled_from([1, 1, 0.5, (-2, 1.5)]),
    origin=st.sampled_from([0, 0.1, -1e7]),
)
def test_no_move_overlaps_a_blocker_or_leaves_a_thin_walled_room(start, seed, angle, scale, origin):
    rng, stage = random.Random(seed), start()
    stage.root.add_component(CollisionWorld())
    room = stage.root.add_node(Node2D(x=origin, y=origin))
    sides = [
        (-99, -99, 198, 0.01),
        (-99, 99, 198, 0.01),
        (-99, -99, 0.01, 198),
        (99, -99, 0.01, 198),
    ]
    walls = [wall(room, *side) for side in sides]
    parent = room.add_node(Node2D(angle=angle, scale=scale))
    shape = rng.choice([BoxCollider(7.3, 4.1), CircleCollider(4.7)])
    node = actor(parent, mover := Mover(blocked_by="wall"), shape=shape)
    for _ in range(30):
        rock = rng.choice([BoxCollider(13, 3, layer="wall"), CircleCollider(7, layer="wall")])
        room.add_node(Node2D(x=rng.uniform(-99, 99), y=rng.uniform(-99, 99))).add_component(rock)
        rock.node.queue_free() if rock.overlaps(shape) else walls.append(rock)
    hits = []
    shape.hit.connect(hits.append)
    for turn in range(25):
        angle = rng.choice([rng.uniform(0, 360), 45 * rng.randrange(8)])
        step = Vec2.from_angle(angle, rng.choice([1e-7, 0.3, 9, 70, 70, 1e6]))
        for _ in range(2):
            before = node.position
            assert mover.move(*step) == pytest.approx(node.position - before, abs=1e-6)
            assert not any(each.overlaps(shape) for each in walls)
            assert max(map(abs, shape.bounds.center - room.position)) < 99
        if turn % 8 == 0:
            stage.tick(DT)
    assert hits == []


def test_a_long_diagonal_does_not_go_round_what_is_on_its_line(stage):
    rock = wall(stage.root, 500, 500, 40, 40)
    actor(stage.root, mover := Mover(blocked_by="wall"))
    mover.move(1000, 1000)
    assert [(each.collider, each.node) for each in mover.blockers] == [(rock, rock.node)]


@pytest.mark.parametrize("speed", [70, 90_000])
def test_two_movers_head_on_end_flush_and_never_hit(stage, speed):
    a, b = (
        actor(stage.root, Velocity(v, blocked_by="default"), x)
        for v, x in [(speed, 0), (-speed, 99)]
    )
    for _ in range(60):
        stage.tick(DT)
        assert a.component(BoxCollider).contacts == ()
    assert b.x - a.x == pytest.approx(10)


@pytest.mark.parametrize("make", [lambda: BoxCollider(9.7, 9.7), lambda: CircleCollider(4.85)])
@pytest.mark.parametrize("way", [(1, 0), (0, 1), (-1, 0), (0, -1)])
def test_pushed_along_200_separate_boxes_it_keeps_its_speed(stage, make, way):
    along, into = Vec2(*way), Vec2(abs(way[1]), abs(way[0]))
    for i in range(-1, 200):
        wall(stage.root, *along * (i * 16.1) + into * 20.3, 16.1, 16.1)
    node = actor(stage.root, Velocity(*along * 431 + into * 300, blocked_by="wall"), shape=make())
    for tick in range(1, 440):
        stage.tick(DT)
        assert node.position.dot(along) == pytest.approx(431 * tick * DT)
    assert node.position.dot(into) < 16


def test_a_circle_turns_along_another_from_where_it_touches(stage):
    stage.root.add_node(Node2D(x=50, y=6)).add_component(CircleCollider(5, layer="wall"))
    actor(stage.root, mover := Mover(blocked_by="wall"), shape=CircleCollider(5))
    assert mover.move(52, 0) == pytest.approx((42 + 3.6, -4.8))


def test_it_gets_out_of_an_overlap_and_back_into_bounds(stage):
    wall(stage.root, -25, 0)
    node = actor(stage.root, mover := Mover(blocked_by=["wall", "bounds"]), -20)
    assert mover.move(-5, 0) == (0, 0)
    mover.move(500, 500)
    assert node.position == (90, 90)


def test_what_it_carries_does_not_block_it(stage):
    node = actor(stage.root, mover := Mover(blocked_by="wall"))
    wall(node, 12, 0)
    assert mover.move(30, 0) == (30, 0)


def test_signals_come_once_with_starts_first_and_standing_still_unblocks(stage):
    wall(stage.root, 20, 0)
    actor(stage.root, mover := Mover(blocked_by=["wall", "bounds"]))
    heard = listen(mover)
    for step in [(30, 0), (1, 0), (-99, -1), (0, 0)]:
        mover.move(*step)
    assert heard == ["+wall x", "+bounds both", "-wall", "-bounds"]


def test_a_ball_bounces_off_both_sides_of_a_corner_met_a_tick_apart(stage):
    actor(stage.root, ball := Velocity(10, 10, blocked_by="bounds"), 85, 75)
    ball.blocked.connect(lambda _, axis: setattr(ball, f"v{axis}", -10))
    for _ in range(3):
        stage.tick(1)
    assert (ball.velocity, ball.node.position) == ((-10, -10), (70, 80))


def test_a_mover_notices_a_new_collider_and_a_nearer_or_removed_world(stage):
    room = stage.root.add_node(Node2D(x=10))
    node = actor(room, mover := Mover(blocked_by="bounds"))
    node.remove_component(mover.collider)
    node.add_component(BoxCollider(20, 20))
    assert mover.move(999, 0).x == 70
    inner = room.add_component(WorldBounds(95, 95))
    assert mover.move(999, 0).x == 5
    room.remove_component(inner)
    assert mover.move(-999, 0).x == -85


def test_what_a_mover_lacks_is_named_on_attach(start):
    with pytest.raises(NotFoundError, match="has no Collider"):
        start().root.add_component(Mover(blocked_by="bounds"))
    for name, words in [("tiles", "Terrain"), ("bounds", "WorldBounds"), ("tile", "not 'tiles'")]:
        with pytest.raises(NotFoundError, match=words):
            actor(start().root, Mover(blocked_by=name))
    with pytest.raises(ValueError, match="cannot move"):
        actor(start().root, Mover()).component(Mover).move(math.nan, 0)


def test_walls_block_with_no_running_tree():
    scene = Node2D()
    scene.add_component(CollisionWorld())
    node = actor(scene, Velocity(100, spin=90, blocked_by="wall"))
    door = wall(scene, 50, 0)
    scene.update(1)
    assert (node.x, node.angle) == (40, 90)
    scene.remove_node(door.node)
    scene.update(1)
    assert node.x == 140


def test_a_character_is_no_faster_on_a_diagonal(stage):
    node = actor(stage.root, body := CharacterBody(10))
    body.intent = (1, 1)
    stage.tick(1)
    assert node.position.length == pytest.approx(10)


def test_wrapping_and_despawning_wait_for_the_margin(stage):
    ship, shot = (actor(stage.root, Velocity(10, -10), 94, 50) for _ in range(2))
    ship.add_component(ScreenWrap(5))
    shot.add_component(DespawnOffscreen(5))
    stage.tick(1)
    assert (ship.x, shot.in_tree) == (104, True)
    stage.tick(1)
    assert (ship.position, shot.in_tree) == ((4, 30), False)


@pytest.mark.parametrize("second", [DespawnOffscreen, lambda: Mover(blocked_by="bounds")])
def test_a_node_has_one_rule_for_the_edge(stage, second):
    node = actor(stage.root, ScreenWrap())
    with pytest.raises(ValueError, match="Keep one"):
        node.add_component(second())


def test_a_polyline_measures_and_refuses():
    line = Polyline([(0, 0), (3, 4), (3, 4), (3, 9)])
    assert (line.length, line.distance_to(5, 7)) == (10, 2)
    assert [line.point_at(d) for d in (-1, 5, 7, 11)] == [(0, 0), (3, 4), (3, 6), (3, 9)]
    for points in ([], [(0, 0)], [(0, 0), (math.nan, 0)]):
        with pytest.raises(ValueError, match="two or more"):
            Polyline(points)


def test_a_follower_crosses_corners_and_empty_sides_and_finishes_once_on_time(stage):
    follow = PathFollow([(5, 5), (5, 5), (6, 5), (6, 6), (6, 6), (64, 6)], 60)
    node, ends = actor(stage.root, follow), []
    follow.finished.connect(lambda: ends.append(stage.clock.ticks))
    assert node.position == (5, 5)
    stage.tick(3 * DT)
    assert (node.position, follow.heading) == ((7, 6), (1, 0))
    for _ in range(70):
        stage.tick(DT)
    assert (ends, node.position, follow.heading) == ([57], (64, 6), (0, 0))


def test_a_loop_goes_to_and_fro_at_any_speed_and_may_have_no_length(stage):
    node = actor(stage.root, PathFollow([(0, 0), (10, 0)], 1, loop=True))
    still = actor(stage.root, PathFollow([(3, 3), (3, 3)], loop=True))
    for seconds, x in [(13, 7), (9, 2), (2e9 + 1, 3)]:
        stage.tick(seconds)
        assert (node.x, still.position) == (x, (3, 3))


def test_a_blocked_follower_waits_without_sliding(stage):
    door = wall(stage.root, 22, -50, 10, 200)
    node = actor(stage.root, follow := PathFollow([(0, 0), (40, 30)], 5, blocked_by="wall"))
    heard = listen(follow)
    for _ in range(9):
        stage.tick(1)
    assert node.position == (12, 9)
    door.enabled = False
    stage.tick(1)
    assert (node.position, heard) == ((16, 12), ["+wall x", "-wall"])


@pytest.mark.parametrize("corner", [(30, 10), (10, 30)])
def test_a_follower_passes_a_corner_that_its_line_only_grazes(stage, corner):
    wall(stage.root, *corner)
    node = actor(stage.root, PathFollow([(0, 0), (50, 50)], 77, blocked_by="wall"))
    for _ in range(60):
        stage.tick(DT)
    assert node.position == (50, 50)


def test_a_follower_that_enters_again_starts_over_unless_stopped(stage):
    node = actor(stage.root, follow := PathFollow([(0, 0), (10, 0)], 4))
    for seconds in (1, 99):
        stage.tick(seconds)
        stage.root.add_node(stage.root.remove_node(node))
        assert (node.x, follow.following) == (0, True)
    stage.tick(1)
    follow.stop()
    stage.root.add_node(stage.root.remove_node(node))
    stage.tick(1)
    assert node.x == 4


def test_a_finished_listener_may_start_the_next_path(stage):
    node = actor(stage.root, follow := PathFollow([(0, 0), (4, 0)], 4))
    follow.finished.connect(lambda: follow.follow([node.position, (node.x, node.y + 4)]))
    for _ in range(3):
        stage.tick(1)
    assert node.position == (4, 8)
