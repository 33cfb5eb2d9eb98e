"""A world of many turning colliders finds the contacts that `overlaps` does, pair by pair."""

import math
import random
from itertools import combinations

import pytest

from tussock.scenegraph import (
    BoxCollider,
    CapsuleCollider,
    CircleCollider,
    CollisionWorld,
    Node2D,
    PolygonCollider,
    SegmentCollider,
    Stage,
)

ELL = (0, 0), (20, 0), (20, 6), (6, 6), (6, 20), (0, 20)
ROUND = [(12 * math.cos(at / 3), 12 * math.sin(at / 3)) for at in range(18)]
KINDS = (
    lambda **options: BoxCollider(18, 7, **options),
    lambda **options: BoxCollider(**options),
    lambda **options: CircleCollider(7, **options),
    lambda **options: CapsuleCollider(8, 22, **options),
    lambda **options: PolygonCollider(ELL, **options),
    lambda **options: PolygonCollider(ROUND, **options),
    lambda **options: SegmentCollider((0, 0), (25, 0), **options),
    lambda **options: SegmentCollider((0, 0), (15, 9), 2, **options),
)


@pytest.mark.parametrize(("seed", "share"), [(0, 1), (1, 1), (2, 0.25)])
def test_contacts_follow_turns_scales_sizes_and_offsets(seed, share):
    rng, scene, colliders = random.Random(seed), Node2D(), []
    world = scene.add_component(CollisionWorld())
    parents = scene, scene.add_node(Node2D(angle=20)), scene.add_node(Node2D(scale=(1.2, 0.8)))
    for at in range(64):
        node = rng.choice(parents).add_node(Node2D(x=rng.uniform(0, 120), y=rng.uniform(0, 120)))
        node.width = node.height = 10
        collider = KINDS[at % len(KINDS)](turns=rng.random() < 0.7, offset=(2, -3))
        collider = collider if rng.random() < share else BoxCollider()
        colliders.append(node.add_component(collider))
    stage = Stage(scene)
    stage.start()
    for tick in range(10):
        for each in rng.sample(colliders, 30):
            if tick % 5 == 2:
                each.node.width = rng.uniform(4, 30)
            elif tick % 5 == 3:
                each.node.scale = rng.choice([(1, 1), (-1, 1), (2, 0.5)])
            elif tick % 5 == 4:
                each.offset = rng.uniform(-9, 9), 0
            else:
                each.node.angle = rng.choice([90, rng.uniform(-400, 400)])
        world.in_circle(60, 60, 20)  # A query measures some of them before the contacts do.
        stage.tick(1 / 60)
        expected = {
            frozenset(pair) for pair in combinations(colliders, 2) if pair[0].overlaps(pair[1])
        }
        assert {frozenset((a, b)) for a in colliders for b in a.contacts} == expected
        assert len(expected) > 20


@pytest.mark.parametrize(("boxes", "wedges"), [(0, 0), (60, 0), (30, 30)])
def test_a_turn_that_leaves_the_bounds_alone_is_noticed(boxes, wedges):
    scene, wedge = Node2D(), ((-10, -10), (10, -10), (-10, 10))
    scene.add_component(CollisionWorld())
    for at in range(boxes + wedges):
        far = scene.add_node(Node2D(x=100 * at, y=100))
        far.add_component(BoxCollider(4, 4) if at < boxes else PolygonCollider(wedge))
    turning = scene.add_node(Node2D()).add_component(PolygonCollider(wedge))
    corner = scene.add_node(Node2D(x=6, y=6)).add_component(BoxCollider(3, 3))
    stage = Stage(scene)
    stage.start()
    for angle, expected in (0, ()), (0, ()), (180, (corner,)), (0, ()):
        turning.node.angle = angle
        stage.tick(1 / 60)
        assert turning.contacts == expected
