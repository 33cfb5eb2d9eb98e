"""What has left the tree hears no signal, whether or not the collector has run."""

import pytest

from tussock.scenegraph import Component, Fresh, Node2D, Pool, SceneStack, Tweener
from tussock.values import Signal, Tween


class Hears:
    heard = 0

    def hear(self, *_):
        self.heard += 1


class Ear(Hears, Node2D):
    pass


class Part(Hears, Component):
    pass


@pytest.fixture
def beat():
    return Signal()


@pytest.fixture
def family(beat):
    top = Ear()
    everyone = top, top.add_node(Ear()), top.add_component(Part())
    for each in everyone:
        beat.connect(each.hear)
    return everyone


def counts(beat, everyone):
    beat.emit()
    return [each.heard for each in everyone]


@pytest.mark.parametrize("how", ["free", "remove"])
def test_a_subtree_hears_nothing_until_it_is_added_again(stage, beat, family, how):
    assert counts(beat, family) == [1, 1, 1]
    top = stage.root.add_node(family[0])
    top.queue_free() if how == "free" else stage.root.remove_node(top)
    stage.tick(1)
    assert (counts(beat, family), beat.listener_count) == ([1, 1, 1], 0)
    stage.root.add_node(top)
    assert counts(beat, family) == [2, 2, 2]


def test_the_same_holds_with_no_running_tree(beat, family):
    root = Node2D()
    root.add_node(family[0]).queue_free()
    root.sweep()
    assert counts(beat, family) == [0, 0, 0]


def test_a_removed_component_hears_nothing_until_it_is_added_again(beat, family):
    top, child, part = family
    top.remove_component(part)
    assert counts(beat, family) == [1, 1, 0]
    child.add_component(part)
    assert counts(beat, family) == [2, 2, 1]


def test_a_game_that_has_stopped_hears_nothing(start, beat, family):
    stage = start(family[0])
    stage.stop()
    assert counts(beat, family) == [0, 0, 0]
    stage.start()
    assert counts(beat, family) == [1, 1, 1]


def test_a_node_hears_of_its_own_freeing_and_a_tweener_of_its_own_end(stage, family):
    class Fade(Hears, Tweener):
        pass

    top = stage.root.add_node(family[0])
    fade = stage.root.add_component(Fade("x", Tween(0, 1, 1)))
    fade.finished.connect(fade.hear)
    top.freed.connect(top.hear)
    top.queue_free()
    stage.tick(1)
    assert (top.heard, fade.heard) == (1, 1)


def test_a_pooled_node_hears_in_reset_and_connects_once_in_on_add(stage, beat):
    class Bullet(Ear):
        def on_add(self):
            beat.connect(self.hear)

    pool = stage.root.add_component(Pool(Bullet))
    pool.spawn(lambda node: None).queue_free()
    stage.tick(1)
    bullet = pool.spawn(lambda node: beat.emit())
    assert counts(beat, [bullet]) == [2]


def test_of_the_scenes_that_are_left_only_those_that_are_kept_hear(start, beat):
    root, ears = Node2D(), [Ear(), Ear(), Ear()]
    for each in ears:
        beat.connect(each.hear)
    unnamed, kept, fresh = ears
    scenes = {"kept": kept, "fresh": Fresh(lambda: fresh)}
    stack = root.add_component(SceneStack(unnamed, scenes=scenes))
    stage = start(root)
    for scene in "kept", "fresh", Node2D():
        stack.replace(scene)
        stage.tick(1)
    assert counts(beat, ears) == [0, 1, 0]
    stack.remove("kept")
    assert counts(beat, ears) == [0, 1, 0]


def test_what_is_added_to_a_removed_node_waits_with_it(stage, beat):
    top = stage.root.remove_node(stage.root.add_node(Node2D()))
    late = top.add_node(Ear()), top.add_component(Part())
    for each in late:
        beat.connect(each.hear)
    assert counts(beat, late) == [0, 0]
    stage.root.add_node(top)
    assert counts(beat, late) == [1, 1]


def test_a_node_that_is_freed_before_it_is_added_hears_nothing(beat, family):
    family[0].queue_free()
    assert counts(beat, family) == [0, 0, 0]


def test_the_scene_of_a_move_that_loses_to_a_later_one_hears_nothing(stage, beat):
    scenes = lost, kept, won = Ear(), Ear(), Ear()
    stack = stage.root.add_component(SceneStack())
    stack.add("kept", kept)
    for each in scenes:
        beat.connect(each.hear)
        stack.replace(each)
    stage.tick(1)
    assert (stack.top, lost.in_tree, counts(beat, scenes)) == (won, False, [0, 1, 1])


def test_a_camera_ignores_a_node_that_is_freed_in_the_tick_that_it_is_followed(stage):
    camera, node = stage.players.primary.camera, stage.root.add_node(Node2D(x=900))
    camera.center_on(5, 5)
    camera.follow(node)
    node.queue_free()
    stage.tick(1)
    assert camera.center == (5, 5)
