"""A game's subclasses of the engine's components: mixins, dataclasses and overrides."""

import pytest

from tussock.scenegraph import BoxCollider, Component, Timer, Tweener, Velocity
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
