import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import Component, ComponentSystem, Node2D, Stage, Timer
from tussock.values import UnknownNameError


class Aging(ComponentSystem):
    calls = 0

    def on_update(self, dt):
        Aging.calls += 1
        for each in self.components:
            each.age += dt


class Age(Component):
    system_class, age = Aging, 0.0


class Walker(Node2D):
    def __init__(self):
        super().__init__()
        self.aging = self.add_component(Age())

    def on_update(self, dt):
        self.x += dt

    def on_late_update(self, dt):
        self.y += dt

    @property
    def times(self):
        return self.x, self.y, self.aging.age


def running(root):
    stage = Stage(root)
    stage.start()
    return stage


def test_scales_multiply_down_the_tree():
    root = Walker()
    child = root.add_node(Walker())
    leaf = child.add_node(Walker())
    stage = running(root)
    stage.clock.time_scale, child.time_scale, leaf.time_scale = 0.25, 2, 3
    stage.tick(1)
    assert [each.times for each in (root, child, leaf)] == [(0.25,) * 3, (0.5,) * 3, (1.5,) * 3]
    assert (stage.clock.seconds, stage.clock.real_seconds) == (0.25, 1)


def rate(node, game, frozen):
    """The rule, stated on its own."""
    if node is None:
        return 0 if frozen else game
    if node.time_mode == "scaled":
        return node.time_scale * rate(node.parent, game, frozen)
    return 0 if frozen and node.time_mode == "unscaled" else node.time_scale


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=False))
def test_every_hook_and_system_gets_its_own_dt_through_any_changes(random):
    nodes = [Walker()]
    for _ in range(8):
        nodes.append(random.choice(nodes).add_node(Walker()))
    for _ in range(random.choice([0, 40])):
        nodes[1].add_node(Node2D())
    stage = running(nodes[0])
    for _ in range(12):
        frozen = False
        for node in random.choices(nodes, k=3):
            match random.randrange(7):
                case 0:
                    node.time_mode = random.choice(["scaled", "unscaled", "real"])
                case 1:
                    node.paused = random.random() < 0.3
                case 2 if node.parent:
                    node.parent.remove_node(node)
                    random.choice([each for each in nodes if each.in_tree]).add_node(node)
                case 3:
                    stage.clock.time_scale = random.choice([0, 0.5, 1])
                case 4:
                    stage.clock.freeze(1)
                    frozen = True
                case _:
                    node.time_scale = random.choice([0, 0.5, 1, 2])
        for node in nodes:
            node.x = node.y = node.aging.age = 0
        stage.tick(1)
        for node in nodes:
            expected = rate(node, stage.clock.time_scale, frozen) * node.gets_updates
            assert node.times == (expected,) * 3


def test_nodes_with_one_scale_are_one_crowd_and_leave_no_system_behind():
    stage = running(Node2D())
    crowd = [stage.root.add_node(Walker()) for _ in range(50)]
    calls = []
    for scale in (0.5, 0.25, 1):
        for each in crowd:
            each.time_scale = scale
        Aging.calls = 0
        stage.tick(1)
        calls.append(Aging.calls)
    assert calls == [2, 2, 1]


def test_a_change_in_an_update_loses_no_tick():
    class Slower(Node2D):
        def on_update(self, dt):
            walker.time_scale = 0.5

    root = Node2D()
    root.add_node(Slower())
    walker = root.add_node(Walker())
    stage = running(root)
    stage.tick(1)
    stage.tick(1)
    assert walker.times == (1.5,) * 3


def test_a_component_can_keep_real_time():
    stage = running(Node2D())
    timer = stage.root.add_component(Timer(10))
    stage.clock.time_scale, timer.time_mode = 0, "unscaled"
    stage.tick(1)
    assert timer.time_left == 9


def test_update_by_hand_obeys_the_scales():
    root = Walker()
    child = root.add_node(Walker())
    child.time_scale = 0.5
    root.update(1)
    assert (root.x, child.x) == (1, 0.5)


@pytest.mark.parametrize("bad", [-1, math.nan, math.inf])
def test_a_bad_scale_or_freeze_is_refused(bad):
    stage = running(Node2D())
    for thing in (stage.clock, stage.root):
        with pytest.raises(ValueError, match="from 0 up"):
            thing.time_scale = bad
    with pytest.raises(ValueError, match="from 0 up"):
        stage.clock.freeze(bad)
    with pytest.raises(UnknownNameError, match="unscaled"):
        stage.root.time_mode = "unscale"


def test_a_time_scale_in_a_classs_body_is_where_its_nodes_start():
    class Slow(Walker):
        time_scale = 0.5

    class Slower(Slow):
        time_scale = 0.25

    stage = running(Node2D())
    nodes = [stage.root.add_node(kind()) for kind in (Slow, Slow, Slower)]
    nodes[1].time_scale = 3
    stage.tick(1)
    assert [each.x for each in nodes] == [each.time_scale for each in nodes] == [0.5, 3, 0.25]
    assert Slow.time_scale == 0.5


def test_a_class_keeps_a_time_scale_that_is_no_number():
    class Own(Walker):
        def time_scale(self):
            return 0.5

    stage = running(Own())
    stage.tick(1)
    assert (stage.root.x, stage.root.time_scale()) == (1, 0.5)
