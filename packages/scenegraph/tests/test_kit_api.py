"""What a kit is told and can ask, and that the engine's own kits use nothing else."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock import scenegraph
from tussock.scenegraph import (
    Component,
    ComponentSystem,
    Node2D,
    SceneStack,
    WorldView,
    components_below,
    in_covered_scene,
    parent_axes,
    world_placement,
    world_placements,
    world_transforms,
)

KITS = "tussock.scenegraph._kits"


def core_imports(source, package):
    """The names that a kit's source takes from the scene graph outside the kits."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if "tussock.scenegraph" in each.name)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            if module.startswith("tussock.scenegraph") and not module.startswith(KITS):
                yield from (each.name for each in node.names)


def test_the_kits_import_from_the_core_only_what_a_game_can():
    paths = list((Path(scenegraph.__file__).parent / "_kits").glob("*/*.py"))
    used = {
        name
        for path in paths
        for name in core_imports(path.read_bytes(), f"{KITS}.{path.parent.name}")
    }
    assert {"Node2D", "Component", "ComponentSystem"} <= used
    assert used - set(scenegraph.__all__) == set()
    assert [*core_imports("from ..._tree.tree import Tree", f"{KITS}.movement")] == ["Tree"]


class Told(Component):
    def __init__(self, news, name=""):
        self.news, self.name = news, name

    def on_node_set(self):
        self.news.append(f"{self.name}set {self.has_node} {self.in_tree}")

    def on_attach(self):
        self.news.append(f"{self.name}attach {self.in_tree}")

    def on_detach(self):
        self.news.append(f"{self.name}detach {self.in_tree}")

    def on_store_previous(self):
        self.news.append(f"{self.name}previous")

    def on_teleported(self):
        self.news.append(f"{self.name}teleported")

    def on_child_removed(self, child):
        self.news.append(f"{self.name}lost {child.name}")

    def on_systems_changed(self):
        self.news.append(f"{self.name}systems")


def test_a_component_is_told_of_its_node_and_then_of_the_tree(stage):
    news = []
    told = stage.root.add_component(Told(news))
    stage.root.remove_node(stage.root.add_node(Node2D(name="coin")))
    stage.root.remove_component(told)
    assert news == ["set True False", "attach True", "lost coin", "detach False"]
    assert not told.has_node


def test_previous_values_are_stored_before_an_interpolated_tick_even_while_paused(stage):
    news, node = [], stage.root.add_node(Node2D())
    node.add_component(Told(news))
    news.clear()
    stage.tick(1)
    node.paused = True
    stage.tick(1, interpolate=True)
    stage.root.remove_node(node)
    stage.tick(1, interpolate=True)
    assert news == ["previous", "detach False"]


def test_a_teleport_is_told_to_the_subtree_and_to_no_other(stage):
    class Rider(Node2D):
        def on_teleported(self):
            news.append(self.world_position)

    news, cart = [], stage.root.add_node(Node2D())
    cart.add_node(Rider(x=1)).add_component(Told(news, "rider "))
    stage.root.add_component(Told(news, "root "))
    news.clear()
    serial = cart.teleport_serial
    cart.teleport(5, 6)
    assert news == ["rider teleported", (6, 6)]
    assert cart.teleport_serial != serial


def test_only_a_system_that_asks_to_notifies_its_subtree(stage):
    class Weather(Component):
        notifies_subtree = True

    news = []
    stage.root.add_node(Node2D()).add_component(Told(news))
    news.clear()
    stage.root.add_component(Component())
    stage.root.remove_component(stage.root.add_component(Weather()))
    assert news == ["systems", "systems"]


class Phases(Node2D):
    def on_update(self, dt):
        self.news.append(f"{self.name} update")
        self.call_deferred(lambda: self.news.append(f"{self.name} deferred"))

    def on_late_update(self, dt):
        self.news.append(f"{self.name} late")


def phases(*names):
    root, news = Node2D(), []
    for name in names:
        root.add_node(Phases(name=name)).news = news
    return root, news


def test_the_late_update_comes_between_every_update_and_the_sweep(start):
    root, news = phases("a", "b", "paused")
    root.children[2].paused = True
    start(root).tick(1)
    assert news == ["a update", "b update", "a late", "b late", "a deferred", "b deferred"]


def test_a_node_that_is_updated_by_hand_gets_its_late_update():
    root, news = phases("a", "b")
    root.update(1)
    assert [each for each in news if "deferred" not in each][2:] == ["a late", "b late"]


class Counting(ComponentSystem):
    def on_component_added(self, component):
        component.news.append("added")

    def on_component_removed(self, component):
        component.news.append("removed")

    def on_update(self, dt):
        for each in self.components:
            each.news.append(f"stepped with {len(self.components)}")


class Counted(Component):
    system_class = Counting

    def __init__(self):
        self.news = []

    def on_update(self, dt):
        self.news.append("own")


def test_a_system_steps_its_components_before_any_hook_and_only_in_its_own_tree(start):
    stage, other = start(), start()
    first, _ = (stage.root.add_node(Node2D()).add_component(Counted()) for _ in "ab")
    other.root.add_component(Counted())
    stage.tick(1)
    assert first.news == ["added", "stepped with 2", "own"]


def test_a_system_has_a_component_only_while_that_gets_updates(start):
    root, level = Node2D(), Node2D()
    counted, stack = level.add_component(Counted()), root.add_component(SceneStack(level))
    stage = start(root)
    root.paused = True
    root.paused = False
    stack.push(Node2D())
    stage.tick(1)
    assert in_covered_scene(level)
    assert not level.gets_updates
    stack.pop()
    stage.tick(1)
    stage.stop()
    wanted = ["added", "removed", "added", "stepped with 1", "own", "removed", "added", "removed"]
    assert counted.news == wanted


@pytest.mark.parametrize("in_tree", [False, True])
def test_an_update_by_hand_runs_the_system_for_that_subtree_alone(stage, in_tree):
    root = stage.root if in_tree else Node2D()
    first, second = (root.add_node(Node2D()).add_component(Counted()) for _ in "ab")
    first.node.update(1)
    assert "stepped with 1" in first.news
    assert "own" not in second.news
    assert first.news.count("added") - first.news.count("removed") == in_tree
    stage.tick(1)
    assert ("stepped with 2" in first.news) == in_tree


def test_a_system_that_skips_its_base_or_misspells_a_hook_is_refused(stage):
    class Forgetful(ComponentSystem):
        def __init__(self): ...

    with pytest.raises(TypeError, match=r"Forgetful.__init__ must call super"):
        stage.root.add_component(type("Part", (Component,), {"system_class": Forgetful})())
    with pytest.raises(TypeError, match="Did you mean on_update"):
        type("Typo", (ComponentSystem,), {"on_updat": lambda self, dt: None})


@pytest.mark.parametrize("who", ["node", "component"])
def test_staying_awake_lasts_the_seconds_asked_for_and_a_tick_at_least(stage, who):
    part = stage.root if who == "node" else stage.root.add_component(Component())
    stage.tick(0.1)
    for seconds, wanted in (0, 1), (0.3, 3):
        part.stay_awake(seconds)
        for _ in range(wanted):
            assert stage.busy
            stage.tick(0.1)
        assert not stage.busy
    with pytest.raises(ValueError, match="from 0 up"):
        part.stay_awake(-1)


POSES = st.fixed_dictionaries(
    {
        "x": st.sampled_from([0, 3.5, -40]),
        "y": st.sampled_from([0, 7]),
        "angle": st.sampled_from([0, 0, 30, -90]),
        "scale": st.sampled_from([1, 1, 2, (-1, 0.5)]),
    }
)


@settings(max_examples=50)
@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from([Node2D, WorldView]), POSES)))
def test_the_quick_ways_to_the_world_agree_with_composing_each_transform(rows):
    nodes = [Node2D(x=1)]
    for parent, kind, pose in rows:
        nodes.append(nodes[parent % len(nodes)].add_node(kind(**pose)))
    for node, row in zip(nodes, world_transforms(nodes), strict=True):
        wanted, above = node.transform, node.parent
        while above is not None and not isinstance(above, WorldView):
            wanted, above = above.transform @ wanted, above.parent
        assert np.allclose([row, node.world_transform], wanted)
        assert np.allclose(node.parent_to_world @ node.transform, wanted)
        assert np.allclose(world_placement(node)[:2], wanted[:2])
        assert parent_axes(node) == (0, 0, *node.parent_to_world[2:])
    assert np.allclose(world_placements(nodes).T, list(map(world_placement, nodes)))
    assert world_placements([]).shape == (4, 0)
    assert world_transforms([]).shape == (0, 6)


def test_components_below_are_in_tree_order():
    root = Node2D()
    inner = root.add_node(Node2D()).add_component(Counted())
    outer = root.add_component(Counted())
    root.add_component(Component())
    assert components_below(root, Counted) == [outer, inner]
