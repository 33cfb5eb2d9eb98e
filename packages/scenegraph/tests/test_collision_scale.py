"""Contacts are right for any mix of sizes and layers, and cost what the job does."""

import itertools
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import (
    BoxCollider,
    CircleCollider,
    CollisionWorld,
    Mover,
    Node2D,
    SceneStack,
    Sprite,
)
from tussock.values import Rect


def scene(**options):
    root = Node2D()
    return root, root.add_component(CollisionWorld(**options))


def put(root, x, y, collider):
    return root.add_node(Node2D(x=x, y=y)).add_component(collider)


@settings(max_examples=20)
@given(random=st.randoms(use_true_random=True), cell_size=st.sampled_from([None, None, 1, 500]))
def test_contacts_and_queries_agree_with_trying_every_collider(start, random, cell_size):
    pairs = random.choice([None, [("a", "b"), ("b", "b")], [("c", "a"), ("b", "c")]])
    root, world = scene(pairs=pairs, cell_size=cell_size)
    for _ in range(150):
        width, height = (random.choice([0.01, 2, 9, 40, 200, 3000]) for _ in "xy")
        options = {"layer": random.choice("abc")}
        shape = random.choice(
            [BoxCollider(width, height, **options), CircleCollider(width, **options)]
        )
        put(root, random.uniform(-900, 900), random.uniform(-900, 900), shape)
        shape.enabled = random.random() < 0.9
    start(root).tick(1)
    enabled = [each for each in world.colliders if each.enabled]
    assert {frozenset((a, b)) for a in world.colliders for b in a.contacts} == {
        frozenset((a, b))
        for a, b in itertools.combinations(enabled, 2)
        if a.overlaps(b) and (not pairs or {a.layer, b.layer} in map(set, pairs))
    }
    probe = put(holder := Node2D(), -50, -50, BoxCollider(100, 70))
    assert holder.children
    for layer in None, "a":
        wanted = [each for each in enabled if layer in (None, each.layer) and each.overlaps(probe)]
        assert world.in_box(probe.bounds, layer) == wanted


@pytest.mark.parametrize("why", ["pairs", "disabled", "tiny among huge", "small units", "far"])
def test_colliders_that_cannot_touch_take_little_memory(start, why):
    root, _ = scene(pairs=[("shot", "hero")] if why == "pairs" else None)
    for at in range(3000):
        if why == "tiny among huge":
            size, x, y = (5000, at * 6000, 9000) if at % 5 > 1 else (2, at % 60 * 9, at // 60 * 9)
            put(root, x, y, BoxCollider(size, size))
        elif why == "small units":
            put(root, at % 60 / 5, at // 60 / 5, BoxCollider(0.1, 0.1))
        elif why == "far":
            put(root, 1e9 + at * 20, -1e12, BoxCollider(8, 8))
        else:
            put(root, 0, 0, BoxCollider(6, 6, layer="shot")).enabled = why != "disabled"
    stage = start(root)
    tracemalloc.start()
    stage.tick(1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4_000_000


@pytest.mark.parametrize("x", [0, 2**27, 2**28, -(2**27), 1e13])
def test_contacts_are_the_same_however_far_away(start, x):
    root, _ = scene()
    rows = [
        [put(root, left + at * 6 - 90, 0, BoxCollider(8, 8)) for at in range(30)]
        for left in (x, x + 2**28)
    ]
    start(root).tick(1)
    for row in rows:
        assert [each.contacts for each in row[1:-1]] == list(zip(row, row[2:], strict=False))


def test_a_query_sees_a_change_of_layer_at_once(start):
    root, world = scene()
    box = put(root, 0, 0, BoxCollider(5, 5, layer="a"))
    start(root).tick(1)
    assert world.in_box(Rect(0, 0, 9, 9), "b") == []
    box.layer = "b"
    assert [world.in_box(Rect(0, 0, 9, 9), layer) for layer in "ab"] == [[], [box]]


def test_a_covered_scene_neither_touches_the_one_over_it_nor_loses_its_own_contacts(start):
    (root, world), level, battle = scene(), Node2D(), Node2D()
    hero, lava = (put(level, 0, 0, BoxCollider(5, 5)) for _ in "ab")
    enemy, news = put(battle, 0, 0, BoxCollider(5, 5)), []
    stack = root.add_component(SceneStack(level))
    stage = start(root)
    stage.tick(1)
    hero.hit.connect(news.append)
    hero.separated.connect(news.append)
    stack.push(battle)
    stage.tick(1)
    stage.tick(1)
    assert world.in_box(Rect(0, 0, 9, 9)) == [enemy]
    stack.pop()
    stage.tick(1)
    stage.tick(1)
    assert (news, hero.contacts) == ([], (lava,))


def unused_twin(collider):
    """The same shape on the same node, with nothing remembered."""
    if isinstance(collider, CircleCollider):
        twin = CircleCollider(collider.radius, offset=collider.offset)
    else:
        size, anchor = (collider.width, collider.height), collider.anchor
        twin = BoxCollider(*size, anchor=anchor, offset=collider.offset)
    collider.node.add_component(twin, "twin")
    shape = twin.world_shape()
    collider.node.remove_component(twin)
    return shape


@settings(max_examples=25)
@given(random=st.randoms(use_true_random=True), count=st.sampled_from([12, 70]))
def test_a_world_at_rest_notices_any_one_change(start, random, count):
    root, world = scene()
    parents = [root, root.add_node(Node2D()), root.add_node(Node2D(x=30, angle=20))]
    for _ in range(count):
        node = random.choice([Node2D, Sprite])(width=30, height=20)
        node.position = random.uniform(0, 300), random.uniform(0, 300)
        shape = random.choice([BoxCollider(), BoxCollider(25, 25), CircleCollider(12)])
        random.choice(parents).add_node(node).add_component(shape)
    stage = start(root)
    for _ in range(12):
        stage.tick(1)
        collider = random.choice(world.colliders)
        node, number, pair = collider.node, random.uniform(40, 200), (random.uniform(-4, 4), 1.5)
        target, name, value = random.choice(
            [
                *[(node, name, number) for name in ("x", "y", "width")],
                *[(node, name, pair) for name in ("scale", "anchor")],
                *[(parents[1], "x", number), (parents[2], "angle", number)],
                (parents[1], "scale", pair),
                (collider, "offset", (number, 0)),
                (collider, "enabled", not collider.enabled),
                (collider, "radius" if isinstance(collider, CircleCollider) else "anchor", None),
            ]
        )
        setattr(target, name, value if value is not None else number if name == "radius" else pair)
        stage.tick(1)
        enabled = [each for each in world.colliders if each.enabled]
        assert {frozenset((a, b)) for a in world.colliders for b in a.contacts} == {
            frozenset(pair)
            for pair in itertools.combinations(enabled, 2)
            if pair[0].overlaps(pair[1])
        }
        assert collider.world_shape() == unused_twin(collider)


@settings(max_examples=20)
@given(random=st.randoms(use_true_random=True))
def test_rays_and_nearest_find_in_a_crowd_what_they_find_alone(start, random):
    root, world = scene()
    alone = []
    for _ in range(80):
        place, radius = (random.uniform(0, 900), random.uniform(0, 900)), random.choice([3, 9, 70])
        own, own_world = scene()
        put(own, *place, CircleCollider(radius))
        alone.append((put(root, *place, CircleCollider(radius)), own_world, own))
    start(root).tick(1)
    for _ in range(5):
        ends = [(random.uniform(-200, 1100), random.uniform(-200, 1100)) for _ in "ab"]
        hits = [(hit.distance, each) for each, own, _ in alone if (hit := own.raycast(*ends))]
        found = world.raycast(*ends)
        assert (found and found.collider) is min(hits, key=lambda h: h[0], default=(0, None))[1]
        closest = min(world.colliders, key=lambda each: each.node.position.distance_to(ends[0]))
        assert world.nearest(*ends[0]) is closest


def test_a_mover_reports_the_colliders_that_join_below_it_later(start):
    root, world = scene()
    ship = root.add_node(Node2D())
    mover = ship.add_component(Mover())
    stage = start(root)
    hull = put(ship.add_node(Node2D()), 0, 0, CircleCollider(4))
    stage.tick(1)
    mover.move(500, 0)
    assert world.in_circle(500, 0, 2) == [hull]


@pytest.mark.parametrize("count", [1, 200])
@pytest.mark.parametrize(("name", "value"), [("radius", 600), ("offset", (-500, 0))])
def test_a_query_sees_a_collider_grow_or_shift_at_once(start, count, name, value):
    root, world = scene()
    blast, *_ = [put(root, at * 20, 0, CircleCollider(4)) for at in range(count)]
    start(root).tick(1)
    assert world.in_circle(-500, 0, 2) == []
    setattr(blast, name, value)
    assert world.in_circle(-500, 0, 2) == [blast]


def test_a_layer_that_is_named_twice_gives_each_collider_once(start):
    root, world = scene()
    box = put(root, 0, 0, BoxCollider(5, 5, layer="a"))
    start(root).tick(1)
    assert world.in_box(Rect(0, 0, 9, 9), ["a", "a"]) == [box]
