"""Box, circle, ray and nearest queries, against brute force."""

import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import BoxCollider, CircleCollider, CollisionWorld, Mover, Node2D
from tussock.values import Rect, Vec2

seeded = settings(derandomize=True, deadline=None, max_examples=40)


@pytest.fixture
def world(stage):
    return stage.root.add_component(CollisionWorld())


def put(parent, x, y, collider):
    return parent.add_node(Node2D(x=x, y=y)).add_component(collider)


def scatter(rng, parent):
    size, layer = rng.choice([3, 9, 30, 200]), rng.choice("ab")
    shape = BoxCollider(size, 12, layer=layer) if rng.random() < 0.5 else None
    shape = shape or CircleCollider(size / 4, layer=layer)
    put(parent, rng.uniform(-300, 300), rng.uniform(-300, 300), shape).node.add_component(Mover())
    return shape


def depth(collider, x, y):
    """How far a point is outside: negative inside."""
    box = collider.bounds
    if isinstance(collider, CircleCollider):
        return box.center.distance_to((x, y)) - box.width / 2
    dx, dy = max(box.x - x, x - box.right), max(box.y - y, y - box.bottom)
    return math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0)


def meets_box(collider, area):
    box = collider.bounds
    x, y = min(max(box.center.x, area.x), area.right), min(max(box.center.y, area.y), area.bottom)
    return depth(collider, x, y) < 0


@seeded
@given(st.integers(0, 9999), st.sampled_from([3, 80]), st.sampled_from([1, 9]), st.booleans())
def test_queries_see_every_change_within_a_tick(start, seed, count, scale, running):
    rng, root = random.Random(seed), Node2D()
    world, parent = root.add_component(CollisionWorld()), root.add_node(Node2D(scale=scale))
    live = [scatter(rng, parent) for _ in range(count)]
    tick = start(root).tick if running else root.update
    for _ in range(40):
        deed, subject = rng.randrange(8), rng.choice(live)
        node = subject.node
        if deed == 0:
            tick(0)
        elif deed == 1:
            live.append(scatter(rng, parent))
        elif deed in (2, 3) and len(live) > 1:
            live.remove(subject)
            node.queue_free() if deed == 2 else parent.remove_node(node)
        elif deed == 4:
            node.teleport(rng.uniform(-300, 300), rng.uniform(-300, 300))
        else:
            node.component(Mover).move(rng.choice([-20, 11, 400]), rng.uniform(-9, 9))
        x, y = node.world_position + Vec2(rng.uniform(-9, 9), rng.uniform(-9, 9))
        reach, layer = rng.choice([1, 50, 5000]), rng.choice([None, "a", ["a", "b"]])
        wanted = [each for each in live if layer is None or each.layer in layer]
        area = Rect(x, y, reach, reach)
        assert world.in_box(area, layer) == [c for c in wanted if meets_box(c, area)]
        assert world.in_circle(x, y, reach, layer) == [c for c in wanted if depth(c, x, y) < reach]
        away = {c: c.bounds.center.distance_to((x, y)) for c in wanted}
        close = [c for c in wanted if away[c] <= reach]
        assert world.nearest(x, y, layer, within=reach) is min(close, key=away.get, default=None)


@seeded
@given(st.integers(0, 9999))
def test_a_ray_stops_on_the_first_surface(start, seed):
    rng, stage = random.Random(seed), start()
    world = stage.root.add_component(CollisionWorld())
    colliders = [scatter(rng, stage.root) for _ in range(30)]
    stage.tick(0)
    begin, end = (Vec2(rng.uniform(-300, 300), rng.uniform(-300, 300)) for _ in range(2))
    end = rng.choice([end, Vec2(begin.x, end.y), Vec2(end.x, begin.y)])
    hit = world.raycast(begin, end)
    if hit and not hit.normal:
        assert (hit.point, hit.distance) == (begin, 0)
        assert depth(hit.collider, *begin) < 0
        return
    if hit:
        assert depth(hit.collider, *hit.point) == pytest.approx(0, abs=1e-6)
        assert depth(hit.collider, *hit.point + hit.normal) == pytest.approx(1)
        assert hit.distance == pytest.approx(begin.distance_to(hit.point))
    way = [begin.lerp(hit.point if hit else end, i / 60) for i in range(61)]
    assert min(depth(each, *point) for each in colliders for point in way) > -1e-6


def test_nothing_slips_along_the_seam_between_two_boxes(stage, world):
    _, lower = (put(stage.root, 50, y, BoxCollider(16, 16)) for y in (0, 16))
    assert world.raycast((0, 16), (99, 16)) == (lower, (50, 16), (-1, 0), 50)
    assert world.in_circle(55, 16, 0) == [lower]
    assert world.in_box(Rect(40, 0, 10, 99)) == []


def test_ignore_leaves_out_a_node_and_what_it_carries(stage, world):
    hero = put(stage.root, 0, 0, CircleCollider(5)).node
    put(hero, 10, 0, CircleCollider(5))
    rock = put(stage.root, 5000, 0, CircleCollider(5))
    assert world.raycast((0, 0), (6000, 0), ignore=hero).collider is rock
    assert world.nearest(0, 0, ignore=hero) is rock
    assert world.in_circle(0, 0, math.inf, ignore=hero) == [rock]


def test_what_is_not_finite_is_never_found(stage, world):
    put(stage.root, math.nan, 0, BoxCollider(10, 10))
    put(stage.root, math.inf, 0, BoxCollider(10, 10))
    for _ in range(2):
        assert world.raycast((0, -5), (1, 50)) is world.nearest(0, 0) is None
        assert world.in_circle(math.nan, 0, 5) == []
        stage.tick(0)
    with pytest.raises(ValueError, match="finite"):
        world.raycast((0, 0), (math.inf, 0))


def test_a_node_moved_by_hand_is_found_nearby_at_once_and_anywhere_after_the_tick(stage, world):
    ball = put(stage.root, 0, 0, CircleCollider(1))
    stage.tick(0)
    ball.node.x = 20
    assert (world.in_circle(0, 0, 1), world.in_circle(20, 0, 1)) == ([], [ball])
    ball.node.x = 900
    stage.tick(0)
    assert world.in_circle(900, 0, 1) == [ball]
