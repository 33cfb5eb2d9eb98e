"""A running loop keeps collections short, and leaks nothing by it."""

import gc
import weakref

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


def running(root, frames=12):
    h = Harness(Game(root, width=8, height=8))
    play(h, frames)
    return h


def play(h, frames):
    for _ in range(frames):
        h.frame()


@pytest.fixture(autouse=True)
def no_other_loop():
    gc.collect()  # It ends the freeze of any loop that another test left open.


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
        assert is_frozen(level)


def test_scenes_that_end_in_quick_succession_are_left_to_python():
    with running(SceneStack(Cycle())) as h:
        for _ in range(2):
            h.game.scenes.replace(Cycle())
            play(h, 2)
        assert not is_frozen(h.game.root)
        gc.collect()
        play(h, 1)
        assert is_frozen(h.game.root)


def test_a_collection_that_is_asked_for_frees_frozen_cycles():
    held = [Cycle()]
    with running(Node2D()):
        cycle = weakref.ref(held.pop())
        gc.collect()
        assert cycle() is None


def test_cycles_that_grew_old_are_freed_as_the_heap_grows():
    with running(Node2D()) as h:
        held = [Cycle()]
        play(h, 8)
        cycle, kept = weakref.ref(held.pop()), []
        while cycle() is not None and len(kept) < 5000:
            kept.append([[] for _ in range(1000)])
        assert cycle() is None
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
