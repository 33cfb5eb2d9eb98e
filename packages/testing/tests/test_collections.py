"""A running loop keeps collections short, and leaks nothing by it."""

import gc
import weakref
from collections import deque

import pytest

from tussock.game import Game
from tussock.scenegraph import Node2D, SceneStack
from tussock.testing import Harness


class Cycle(Node2D):
    def __init__(self):
        super().__init__()
        self.itself = self


def settings():
    return gc.isenabled(), gc.get_threshold(), gc.get_freeze_count() > 2000, list(gc.callbacks)


def is_frozen(thing):
    return not any(each is thing for each in gc.get_objects())


def running(root, frames=61):
    h = Harness(Game(root, width=8, height=8))
    play(h, frames)
    return h


def play(h, frames):
    for _ in range(frames):
        h.frame()


@pytest.fixture(autouse=True)
def no_other_loop():
    gc.collect()  # It ends the freeze of any loop that another test left open.


@pytest.fixture
def full_collections(monkeypatch):
    """A list that grows each time that a full collection is asked for."""
    asked, collect = [], gc.collect

    def counted(generation=2):
        if generation == 2:
            asked.append(generation)
        return collect(generation)

    monkeypatch.setattr(gc, "collect", counted)
    return asked


def test_what_was_loaded_is_frozen_until_the_close_restores_the_settings():
    before, root = settings(), Cycle()
    with running(root):
        assert is_frozen(root)
    assert settings() == before


def test_a_loop_that_is_never_closed_restores_the_settings_when_it_is_collected():
    before = settings()
    root = weakref.ref(running(Cycle()).game.root)
    gc.collect()
    assert (root(), settings()[:3]) == (None, before[:3])


def test_a_finished_scene_is_freed_at_once_and_the_next_is_frozen():
    with running(SceneStack(Cycle())) as h:
        title = weakref.ref(h.game.scenes.top)
        level = h.game.scenes.replace(Cycle())
        play(h, 2)
        assert title() is None
        play(h, 61)
        assert is_frozen(level)


def test_scenes_that_end_in_quick_succession_cost_one_collection(full_collections):
    with running(SceneStack(Cycle())) as h:
        for _ in range(5):
            h.game.scenes.replace(Cycle())
            play(h, 2)
        assert len(full_collections) == 1


def test_a_short_run_freezes_nothing_and_closes_with_no_collection(full_collections):
    root = Cycle()
    with running(root, frames=60):
        assert not is_frozen(root)
    assert not full_collections


def test_a_second_game_leaves_the_freeze_to_the_first():
    before, root = settings(), Cycle()
    with running(root):
        running(Cycle()).close()
        assert is_frozen(root)
    assert settings() == before


def test_a_collection_that_is_asked_for_frees_frozen_cycles():
    held = [Cycle()]
    with running(Node2D()):
        cycle = weakref.ref(held.pop())
        gc.collect()
        assert cycle() is None


def test_cycles_that_outlive_a_few_frames_do_not_pile_up():
    with running(Node2D()) as h:
        held, unfreed, peak = deque(maxlen=100), weakref.WeakSet(), 0
        for _ in range(800):
            held.extend(Cycle() for _ in range(10))
            unfreed.update(held)
            h.frame()
            peak = max(peak, len(unfreed))
        assert peak < 6000
        assert is_frozen(h.game.root)


@pytest.mark.parametrize(("begin", "end"), [(gc.disable, gc.enable), (gc.freeze, gc.unfreeze)])
def test_a_host_that_manages_the_collector_is_left_alone(begin, end):
    begin()
    try:
        before, root = settings(), Cycle()
        with running(root):
            assert not is_frozen(root)
            assert settings() == before
        assert settings() == before
    finally:
        end()
