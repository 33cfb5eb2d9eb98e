"""SceneStack."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.scenegraph import Component, Node2D, SceneStack


@pytest.fixture
def stack(stage, log):
    stack = stage.root.add_component(SceneStack(log.node("level")))
    stage.tick(1)
    log.clear()
    return stack


def test_only_the_top_scene_runs_and_all_are_drawn_bottom_first(stage, stack, log, look):
    stack.push(log.node("menu"))
    stage.tick(1)
    assert log.take() == "level.control level.update menu.add"
    stack.pop()
    look(stage)
    stage.tick(1)
    assert log.take() == "level.draw menu.draw menu.control menu.update menu.remove"
    stage.tick(1)
    assert log.take() == "level.control level.update"


def test_the_last_switch_of_a_tick_wins(stage, stack, log):
    tops = []
    stack.changed.connect(tops.append)
    stack.push(log.node("shop"))
    ending = stack.replace(log.node("ending"))
    stage.tick(1)
    assert (log.take("add", "remove"), tops) == ("level.remove ending.add", [ending])


def test_uncovering_a_scene_leaves_its_own_pause_alone(stage, stack, log):
    stack.top.paused = True
    stack.push(Node2D())
    stage.tick(1)
    stack.pop()
    stage.tick(1)
    stage.tick(1)
    assert log == []


def test_a_scene_may_replace_itself_to_start_again(stage, stack, log):
    stack.replace(stack.top)
    stage.tick(1)
    assert log.take("add", "remove") == "level.remove level.add"


def test_a_scene_may_switch_again_from_on_add(stage, stack, log):
    stack.replace(log.node("loading", add=lambda n: n.system(SceneStack).replace(log.node("next"))))
    stage.tick(1)
    assert [scene.name for scene in stack.scenes] == ["next"]


def test_the_first_scene_is_there_at_the_start_and_finds_later_systems(start, log):
    class Score(Component): ...

    root, found = Node2D(), []
    root.add_component(SceneStack(log.node("title", add=lambda n: found.append(n.system(Score)))))
    score = root.add_component(Score())
    start(root)
    assert found == [score]


def test_a_stack_with_no_stage_runs_its_first_scene_and_switches_at_once(log):
    root = Node2D()
    stack = root.add_component(SceneStack(log.node("title")))
    root.update(1)
    stack.push(log.node("menu"))
    root.update(1)
    assert log.take() == "title.update menu.update"


def test_a_stack_may_be_filled_before_it_has_a_node(start, log):
    stack, root = SceneStack(log.node("title")), Node2D()
    stack.replace(log.node("level"))
    stack.push(log.node("menu"))
    root.add_component(stack)
    start(root).tick(1)
    assert log.take("add", "update") == "level.add menu.add menu.update"


def test_a_bad_scene_is_refused_where_it_is_asked_for(stack):
    with pytest.raises(TypeError, match="instance of Node2D"):
        stack.push(Node2D)
    with pytest.raises(ValueError, match="in a tree already"):
        stack.push(stack.top)


@given(verbs=st.lists(st.sampled_from(["push", "push", "pop", "replace", "reset", 0, -1])))
def test_a_stack_behaves_as_a_list_even_when_scenes_are_freed_or_removed(start, verbs):
    class Scene(Node2D):
        def on_update(self, dt):
            ran.append(self)

    stage, model = start(), []
    stack = stage.root.add_component(SceneStack())
    for verb in verbs:
        ran, top = [], model[-1:]
        if verb == "pop":
            stack.pop()
            del model[-1:]
        elif isinstance(verb, str):
            kept = {"push": model, "replace": model[:-1], "reset": []}[verb]
            model = [*kept, getattr(stack, verb)(Scene())]
        elif model and len(model) % 2:
            model.pop(verb).queue_free()
        elif model:
            stage.root.remove_node(model.pop(verb))
            top = model[-1:]
        stage.tick(1)
        assert ran == top
        assert stack.scenes == stage.root.children == tuple(model)


class Scene(Node2D):
    def __init__(self, name, log):
        super().__init__(name=name)
        self.log = log
        self.add_node(log.node(f"{name}_child"))

    def on_enter(self, value):
        self.log.append(f"{self.name}.enter")

    def on_cover(self):
        self.log.append(f"{self.name}.cover")


def test_scenes_stacked_before_the_start_are_entered_after_their_subtrees_are_added(start, log):
    root = Node2D()
    stack = root.add_component(SceneStack(Scene("gone", log)))
    stack.replace(Scene("a", log))
    stack.push(Scene("b", log))
    start(root)
    assert log.take() == "a_child.add b_child.add a.enter a.cover b.enter"


def test_a_stack_that_joins_a_running_tree_enters_its_scene_before_any_update(stage, log):
    holder = Node2D()
    holder.add_component(SceneStack(Scene("a", log)))
    stage.root.add_node(log.node("x", control=lambda x: x.add_node(holder)))
    stage.tick(1)
    assert log.take("enter", "update") == "a.enter x.update a_child.update"


def test_a_stack_with_no_stage_enters_its_scene_before_the_first_step(log):
    root = Node2D()
    root.add_component(SceneStack(Scene("a", log)))
    root.update(1)
    assert log.take() == "a.enter a_child.update"


@pytest.mark.parametrize("running", [False, True])
def test_drawing_a_node_by_hand_leaves_out_a_scene_under_an_opaque_one(start, log, look, running):
    root = Node2D()
    stack = root.add_component(SceneStack(log.node("level", log.node("hero"))))
    stack.push(log.node("menu"), overlay=False)
    if running:
        start(root)
    look(root)
    assert log.take("draw") == "menu.draw"
