"""A hook that raises stops no other, and a tree of any allowed depth works."""

import pytest

from tussock.scenegraph import Node2D, SceneStack, Stage


def fail(*_):
    raise KeyError("broken")


def test_the_rest_of_a_sweep_runs_and_the_first_error_names_the_others(stage):
    ran, doomed = [], stage.root.add_node(Node2D())
    stage.root.call_deferred(fail)
    stage.root.call_deferred(lambda: 1 / 0)
    stage.root.call_deferred(lambda: stage.root.call_deferred(lambda: ran.append("nested")))
    doomed.queue_free()
    with pytest.raises(KeyError) as caught:
        stage.tick(1)
    assert (ran, doomed.parent) == (["nested"], None)
    assert "ZeroDivisionError" in caught.value.__notes__[0]


def test_an_interrupt_ends_a_sweep_that_never_would(stage):
    def again():
        stage.root.call_deferred(again)
        raise KeyboardInterrupt

    stage.root.call_deferred(again)
    with pytest.raises(KeyboardInterrupt):
        stage.tick(1)


def test_a_subtree_leaves_whole_though_its_hooks_raise(stage, log):
    parts = log.part("p", detach=fail), log.part("q")
    top = stage.root.add_node(log.node("a", *parts, log.node("x", remove=fail), log.node("y")))
    freed = []
    top.freed.connect(freed.append)
    top.queue_free()
    with pytest.raises(KeyError):
        stage.tick(1)
    assert log.take("remove", "detach") == "x.remove y.remove a.remove p.detach q.detach"
    assert (top.parent, freed, stage.node_count) == (None, [top], 1)


def test_a_subtree_enters_whole_though_a_hook_raises(stage, log):
    with pytest.raises(KeyError):
        stage.root.add_node(log.node("a", log.node("x", add=fail), log.node("y"), add=fail))
    stage.tick(1)
    assert log.take("add", "update") == "a.add x.add y.add a.update x.update y.update"


def test_a_scene_switch_lands_though_the_old_scene_raises_as_it_leaves(start, log):
    class Sulky(Node2D):
        def on_leave(self):
            fail()

    root = Node2D()
    stack = root.add_component(SceneStack(Sulky()))
    stage = start(root)
    new = stack.replace(log.node("new"))
    with pytest.raises(KeyError):
        stage.tick(1)
    assert (stack.scenes, root.children) == ((new,), (new,))


def chain(length):
    root = tip = Node2D()
    for _ in range(length - 1):
        tip = tip.add_node(Node2D(x=1))
    return root, tip


def test_a_tree_as_deep_as_the_limit_starts_pauses_draws_and_stops(start, look, log):
    root, tip = chain(1999)
    tip.add_node(log.node("tip"))
    root.update(1)
    stage = start(root)
    root.paused = True
    root.paused = False
    stage.tick(1)
    look(stage)
    stage.stop()
    assert log.take("add", "update", "draw", "remove").split() == [
        f"tip.{hook}" for hook in ("update", "add", "update", "draw", "remove")
    ]


def test_a_deeper_tree_is_refused_with_nothing_changed(start):
    root, tip = chain(1999)
    stage, (pair, _) = start(root), chain(2)
    with pytest.raises(ValueError, match="2,001 nodes deep, and the limit is 2,000"):
        tip.add_node(pair)
    assert (pair.parent, stage.node_count) == (None, 1999)
    with pytest.raises(ValueError, match="limit is 2,000"):
        Stage(chain(2001)[0]).start()
