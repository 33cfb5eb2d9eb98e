"""Phases, entering and leaving, freeing and pausing, and edits made while hooks run."""

import pytest

from tussock.scenegraph import Actions, Clock, Component, Node2D, Sprite, Stage


@pytest.fixture
def family(log):
    return log.node("r", log.part("p"), log.part("q"), log.node("a", log.node("x")), log.node("b"))


def test_entering_goes_components_then_node_then_children(start, log, family):
    assert log.take() == ""
    start(family)
    assert log.take() == "p.attach q.attach r.add a.add x.add b.add"


def test_leaving_goes_children_then_node_then_components(start, log, family):
    stage = start(family)
    log.clear()
    stage.stop()
    stage.stop()
    stage.tick(1)
    assert log.take() == "x.remove a.remove b.remove r.remove p.detach q.detach"
    assert stage.node_count == 0


def test_each_phase_ends_before_the_next_and_goes_in_tree_order(start, look, log, family):
    stage = start(family)
    log.clear()
    stage.tick(1)
    look(stage)
    assert log == [f"{n}.{hook}" for hook in ("control", "update", "draw") for n in "pqraxb"]


def test_a_stopped_stage_starts_again(start, log, family):
    stage = start(family)
    stage.stop()
    stage.start()
    stage.tick(1)
    assert log.take("update") == "p.update q.update r.update a.update x.update b.update"


def test_tree_order_holds_past_256_children_and_ignores_z(stage, log):
    for number in range(300):
        stage.root.add_node(log.node(str(number))).z = -number
    stage.root.children[0].add_node(log.node("late"))
    stage.tick(1)
    assert log.take("update").replace(".update", "").split() == [
        *("0", "late"),
        *map(str, range(1, 300)),
    ]


def test_the_clock_counts_finished_ticks(stage, log):
    seen = []
    stage.root.add_node(log.node("a", update=lambda a: seen.append(a.system(Clock).ticks)))
    stage.tick(0.25)
    stage.tick(0.5)
    assert (seen, stage.clock.ticks, stage.clock.seconds) == ([0], 2, 0.75)


def test_a_node_added_in_a_phase_enters_at_once_and_runs_from_the_next(start, log):
    root = log.node(
        "r",
        control=lambda r: r.add_node(log.node("a")),
        update=lambda r: r.add_node(log.node("b")),
    )
    start(root).tick(1)
    assert log.take() == "r.add r.control a.add r.update b.add a.update"


def test_a_queued_node_runs_to_the_end_of_the_tick(start, log):
    root = log.node("r", log.node("a", log.node("x"), control=Node2D.queue_free), log.node("b"))
    stage, doomed, freed = start(root), root.children[0], []
    doomed.freed.connect(freed.append)
    stage.tick(1)
    assert log.take("update", "remove") == "r.update a.update x.update b.update x.remove a.remove"
    assert (freed, doomed.parent, doomed.in_tree, stage.node_count) == ([doomed], None, False, 2)


def test_queueing_twice_or_under_a_queued_parent_frees_once(start, log):
    root = Node2D()
    parent = root.add_node(log.node("a", log.node("x")))
    stage = start(root)
    for node in (parent, parent, parent.children[0]):
        node.queue_free()
    stage.tick(1)
    assert log.take("remove") == "x.remove a.remove"


def test_what_on_remove_queues_goes_in_the_same_sweep(stage, log):
    other = stage.root.add_node(Node2D())
    stage.root.add_node(log.node("a", remove=lambda a: other.queue_free())).queue_free()
    stage.tick(1)
    assert stage.root.children == ()


def test_a_child_that_is_queued_before_it_enters_is_freed(start, log):
    root = log.node("r", log.node("a"), log.node("b"), add=lambda r: r.children[0].queue_free())
    start(root).tick(1)
    assert [child.name for child in root.children] == ["b"]


def test_a_queued_node_is_freed_though_its_parent_moves(stage):
    carrier, shelf = stage.root.add_node(Node2D()), stage.root.add_node(Node2D())
    carrier.add_node(Node2D()).queue_free()
    shelf.add_node(stage.root.remove_node(carrier))
    stage.tick(1)
    assert carrier.children == ()


def test_adding_a_node_again_clears_its_mark(stage):
    node = stage.root.add_node(Node2D())
    node.queue_free()
    assert node.is_queued
    stage.root.add_node(stage.root.remove_node(node))
    stage.tick(1)
    assert node.in_tree
    assert not node.is_queued


def test_a_paused_subtree_is_drawn_but_not_run(start, look, log, family):
    stage, (a, _) = start(family), family.children
    a.paused = True
    a.add_node(log.node("y"))
    log.clear()
    stage.tick(1)
    look(stage)
    assert [each for each in log if each[0] in "axy"] == ["a.draw", "x.draw", "y.draw"]
    a.children[0].paused, a.paused = True, False
    log.clear()
    stage.tick(1)
    assert log.take("update") == "p.update q.update r.update a.update y.update b.update"


def test_a_paused_node_can_be_freed(stage):
    node = stage.root.add_node(Node2D())
    node.paused = True
    node.queue_free()
    stage.tick(1)
    assert not node.in_tree


@pytest.mark.parametrize("alone", [False, True], ids=["in a tree", "alone"])
@pytest.mark.parametrize(
    ("edit", "ran"),
    [
        (lambda b: b.parent.remove_node(b), "a c"),
        (lambda b: setattr(b, "paused", True), "a c"),
        (lambda b: b.remove_component(b.components[0]), "a b x c"),
        (lambda b: setattr(b.parent, "paused", True), "a"),
    ],
    ids=["remove", "pause", "remove component", "pause all"],
)
def test_what_a_hook_removes_or_pauses_stops_at_once(start, log, alone, edit, ran):
    root = Node2D()
    root.add_node(log.node("a", update=lambda a: edit(b)))
    b = root.add_node(log.node("b", log.part("p"), log.node("x")))
    root.add_node(log.node("c"))
    root.update(1) if alone else start(root).tick(1)
    assert log.take("update").replace(".update", "") == ran


def test_on_remove_cannot_leave_a_hook_running_under_a_later_sibling(stage, log):
    later = log.node("later")
    first = log.node("first", remove=lambda _: later.add_node(log.node("debris")))
    stage.root.remove_node(stage.root.add_node(log.node("a", first, later)))
    log.clear()
    stage.tick(1)
    assert log == []


def test_a_node_taken_out_by_its_component_gets_neither_hook(stage, log):
    part = log.part("p", attach=lambda p: stage.root.remove_node(p.node))
    stage.root.add_node(log.node("a", part, log.part("q"), log.node("x")))
    assert log.take() == "p.attach p.detach"


def test_a_node_moved_by_its_component_is_added_once(stage, log):
    home = stage.root.add_node(Node2D())
    part = log.part("p", attach=lambda p: home.add_node(stage.root.remove_node(p.node)))
    stage.root.add_node(log.node("a", part))
    assert log.take("add", "remove") == "a.add"


def test_a_component_may_remove_itself_while_it_is_being_removed(stage, log):
    part = stage.root.add_component(log.part("p", detach=lambda p: p.node.remove_component(p)))
    stage.root.remove_component(part)
    assert (log.take(), stage.root.components) == ("p.attach p.detach", ())


def test_a_node_that_failed_to_enter_gets_no_on_remove(stage):
    class Broken(Component):
        def on_attach(self):
            raise KeyError("broken")

    class Tidy(Sprite):
        def on_remove(self):
            pytest.fail("on_add never ran")

    first, second = Tidy(), Tidy("nowhere.png")
    first.add_component(Broken())
    for node in (first, second):
        with pytest.raises(LookupError):
            stage.root.add_node(node)
    stage.stop()
    assert stage.node_count == 0


@pytest.mark.parametrize("phase", ["control", "update"])
def test_the_tree_runs_on_after_a_hook_raises(stage, log, phase):
    def fail(a):
        a.add_node(log.node("x"))
        raise KeyError("broken")

    stage.root.add_node(log.node("a", **{phase: fail}))
    with pytest.raises(KeyError):
        stage.tick(1)
    log.clear()
    stage.tick(1)
    assert log.take() == "a.control x.control a.update x.update"


def test_a_node_alone_runs_every_phase_but_enters_nothing(log, look, family):
    actions = Actions()
    family.control(actions)
    family.update(1)
    look(family)
    assert log == [f"{n}.{hook}" for hook in ("control", "update", "draw") for n in "pqraxb"]
    assert family.children[1].actions is actions


def test_a_node_alone_sweeps(family):
    a, b = family.children
    a.queue_free()
    assert family.children == (a, b)
    family.sweep()
    assert family.children == (b,)


def test_a_hero_alone_walks():
    class Hero(Node2D):
        def on_control(self, actions):
            self.vx = actions.axis("move_x") * 200

        def on_update(self, dt):
            self.x += self.vx * dt

    hero = Hero(x=400)
    for _ in range(60):
        hero.control(Actions(axes={"move_x": 1.0, "move_y": 0.0}))
        hero.update(1 / 60)
    assert hero.x == pytest.approx(600)


def test_two_stages_share_nothing_and_a_node_can_pass_between_them(start, log):
    first, second = start(), start()
    node = first.root.add_node(log.node("a"))
    second.tick(1)
    assert log.take("update") == ""
    second.root.add_node(first.root.remove_node(node))
    first.tick(1)
    second.tick(1)
    assert log.take("update") == "a.update"
    assert node.system(Clock) is second.clock


def test_a_root_must_be_a_node_that_is_in_no_other_tree(stage):
    with pytest.raises(TypeError, match="instance of Node2D"):
        Stage(Node2D)
    with pytest.raises(ValueError, match="another tree"):
        Stage(stage.root).start()


def test_a_stage_lists_its_nodes_a_depth_at_a_time():
    root = Node2D()
    first = root.add_node(Node2D())
    grandchild, second = first.add_node(Node2D()), root.add_node(Node2D())
    assert Stage(root).nodes == [root, first, second, grandchild]
