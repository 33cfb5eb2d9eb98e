"""Timer, Pool and Random."""

import copy
import math
import pickle

import pytest

from tussock.scenegraph import Node2D, Pool, Random, Timer


def timed(stage, timer):
    """The tick, from 1, of each timeout."""
    ticks = []
    timer.timeout.connect(lambda: ticks.append(stage.clock.ticks + 1))
    stage.root.add_node(Node2D()).add_component(timer)
    return ticks


def run(stage, ticks, dt=1):
    for _ in range(ticks):
        stage.tick(dt)


@pytest.mark.parametrize(
    ("interval", "dt", "ticks", "fired"),
    [(1, 1 / 60, 600, list(range(60, 601, 60))), (1.5, 1, 6, [2, 3, 5, 6]), (0.4, 1, 1, [1, 1])],
)
def test_a_timer_fires_once_for_each_interval_and_does_not_drift(stage, interval, dt, ticks, fired):
    seen = timed(stage, Timer(interval))
    run(stage, ticks, dt)
    assert seen == fired


def test_a_one_shot_timer_fires_once_however_long_the_tick(stage):
    timer = Timer(1, one_shot=True)
    seen = timed(stage, timer)
    run(stage, 2, dt=5)
    assert (seen, timer.running, timer.time_left) == ([1], False, 0)


def test_a_timer_waits_to_be_started_and_can_be_stopped_by_its_listener(stage):
    timer = Timer(9, autostart=False)
    seen = timed(stage, timer)
    timer.timeout.connect(timer.stop)
    run(stage, 20)
    timer.start(0.1)
    run(stage, 3)
    assert seen == [21]


def test_a_timer_pauses_with_its_node_and_restarts_when_it_enters(stage):
    timer = Timer(5)
    timed(stage, timer)
    run(stage, 2)
    timer.node.paused = True
    run(stage, 9)
    assert timer.time_left == 3
    stage.root.add_node(stage.root.remove_node(timer.node))
    assert timer.time_left == 5


@pytest.mark.parametrize("interval", [0, -1, math.nan, math.inf])
def test_a_timer_needs_a_positive_interval(interval):
    with pytest.raises(ValueError, match="positive number of seconds"):
        Timer(interval)


def test_a_pool_resets_a_node_before_it_enters_and_uses_it_again(stage, log):
    pool = stage.root.add_component(Pool(lambda: log.node("a")))
    first = pool.spawn(lambda node, text: log.append(text), "a.reset")
    assert log.take() == "a.reset a.add"
    first.queue_free()
    assert pool.idle == 0
    run(stage, 1)
    assert pool.idle == 1
    assert pool.spawn(Node2D.teleport, 3, y=4) is first
    run(stage, 1)
    assert (first.in_tree, first.position, pool.created, pool.idle) == (True, (3, 4), 1, 0)


def test_a_pool_makes_no_more_than_were_ever_alive_at_once(stage):
    pool = stage.root.add_component(Pool(Node2D))
    for _ in range(20):
        for _ in range(3):
            pool.spawn(Node2D.teleport, 0, 0).queue_free()
        run(stage, 1)
    assert pool.created == pool.idle == 3


def test_a_pool_does_not_hand_out_a_node_that_was_put_to_use_elsewhere(stage):
    pool = stage.root.add_component(Pool(Node2D))
    node = pool.spawn(Node2D.teleport, 0, 0)
    node.queue_free()
    run(stage, 1)
    stage.root.add_node(node)
    assert pool.spawn(Node2D.teleport, 0, 0) is not node


def sample(random):
    return random.random(), random.gauss(), random.numpy.random()


def test_a_seed_fixes_both_generators(start):
    random = start(seed=7).root.system(Random)
    first = sample(random)
    random.seed(7)
    assert first == sample(random) == sample(Random(7))
    assert set(first).isdisjoint(sample(Random(8)))


def test_an_unseeded_game_can_be_repeated_from_its_initial_seed():
    random = Random()
    assert sample(random) == sample(Random(random.initial_seed))


@pytest.mark.parametrize("used", [False, True])
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda r: pickle.loads(pickle.dumps(r))]
)
def test_a_copy_goes_on_from_the_same_place_by_itself(clone, used):
    random = Random(7)
    if used:
        sample(random)
    twin = clone(random)
    assert (twin.initial_seed, sample(twin)) == (7, sample(random))
