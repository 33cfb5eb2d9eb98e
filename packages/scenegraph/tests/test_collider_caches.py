"""What colliders and their world remember must not change a result, or keep a node alive."""

import gc
import weakref

import numpy as np
import pytest

from tussock.scenegraph import BoxCollider, CircleCollider, CollisionWorld, Node2D


def test_a_float32_size_does_not_round_other_colliders():
    near, far = Node2D(), Node2D(x=100_000.123)
    near.add_component(CircleCollider(np.float32(7.25))).world_shape()
    assert float(far.add_component(CircleCollider(7.25)).bounds.x) == 100_000.123 - 7.25


def test_a_crowded_world_that_ran_with_no_tree_is_freed_without_the_collector():
    level = Node2D()
    level.add_component(CollisionWorld())
    level.add_component(BoxCollider(4, 4))
    for number in range(100):
        level.add_node(Node2D(x=9 * number)).add_component(BoxCollider(4, 4))
    gc.disable()
    try:
        level.update(0.1)
        level.update(0.1)
        link, level = weakref.ref(level), None
        assert link() is None
    finally:
        gc.enable()


def test_a_ray_too_long_to_measure_is_refused(stage):
    world = stage.root.add_component(CollisionWorld())
    stage.root.add_component(BoxCollider(4, 4))
    stage.tick(0.1)
    with pytest.raises(ValueError, match="finite"):
        world.raycast((50, 50), (1.5e308, -1.5e308))
