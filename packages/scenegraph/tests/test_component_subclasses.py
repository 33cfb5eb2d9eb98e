"""A game's subclasses of the engine's components: mixins, dataclasses and overrides."""

from dataclasses import dataclass

import pytest

from tussock.scenegraph import (
    BoxCollider,
    CollisionWorld,
    Component,
    Node2D,
    Timer,
    Tweener,
    Velocity,
)
from tussock.values import Tween


class Health:
    def __init__(self, points):
        self.points = points


@pytest.mark.parametrize(
    ("base", "arguments"),
    [(Velocity, ()), (Timer, (1,)), (BoxCollider, (2, 2)), (Tweener, ("x", Tween(0, 1, 1)))],
)
def test_a_mixins_constructor_is_left_to_the_subclass(stage, base, arguments):
    class Mixed(base, Health):
        def __init__(self):
            base.__init__(self, *arguments)
            Health.__init__(self, 3)

    assert stage.root.add_component(Mixed()).points == 3


def test_a_component_that_resets_itself_with_init_stays_on_its_node(stage):
    class Counter(Component):
        def __init__(self):
            super().__init__()
            self.count = 0

    counter = stage.root.add_component(Counter())
    counter.__init__()
    assert counter.in_tree
    assert counter.node is stage.root


def test_a_dataclass_collider_is_found_where_its_mover_takes_it(stage):
    @dataclass
    class Hitbox(BoxCollider):
        damage: int

        def __post_init__(self):
            super().__init__(4, 4)

    world = stage.root.add_component(CollisionWorld())
    node = stage.root.add_node(Node2D())
    hitbox, velocity = node.add_component(Hitbox(1)), node.add_component(Velocity())
    stage.tick(0.1)
    velocity.move(500, 0)
    assert world.in_circle(502, 2, 1) == [hitbox]


def test_a_velocity_moves_through_an_override_of_move(stage):
    class Doubled(Velocity):
        def move(self, dx, dy):
            return super().move(2 * dx, 2 * dy)

    stage.root.add_component(Doubled(10, 0))
    stage.tick(1)
    assert stage.root.x == 20
