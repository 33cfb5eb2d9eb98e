"""Building trees, finding things in them, where nodes are, and the mistakes that are refused."""

import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.scenegraph import (
    Clock,
    Component,
    Node2D,
    NotFoundError,
    PlayerLayer,
    Sprite,
    Stage,
    WorldView,
)


class Loud: ...


class Health(Component): ...


class Armour(Loud, Health): ...


def test_a_tree_is_walked_and_searched_parents_first(log):
    root = log.node("r", log.node("a", log.node("b")), log.node("b"))
    sprite = root.add_node(Sprite(name="s"))
    assert [node.name for node in root.walk()] == list("rabbs")
    assert [node.parent.name for node in root.find_nodes("b")] == ["a", "r"]
    assert root.find_nodes(Sprite) == [sprite]
    assert sprite.root is root


def test_a_node_cannot_have_two_parents_or_be_its_own_ancestor():
    root = Node2D()
    child = root.add_node(Node2D())
    with pytest.raises(ValueError, match="Remove it from there first"):
        Node2D().add_node(child)
    for node in (root, child):
        with pytest.raises(ValueError, match="own descendant"):
            node.add_node(root)
    with pytest.raises(ValueError, match="not a child"):
        child.remove_node(root)


@pytest.mark.parametrize("thing", [Node2D, Sprite, Health(), None, "hero"])
def test_only_an_instance_of_a_node_can_be_added(thing):
    with pytest.raises(TypeError, match="instance of Node2D"):
        Node2D().add_node(thing)


@pytest.mark.parametrize(
    "use",
    [Node2D().add_node, Stage, lambda n: n.add_node(Node2D()), lambda n: n.add_component(Health())],
)
def test_a_forgotten_super_init_is_named(use):
    class Hasty(Node2D):
        def __init__(self): ...

    with pytest.raises(TypeError, match=r"Hasty.__init__ must call super"):
        use(Hasty())


@pytest.mark.parametrize(
    ("base", "name", "member", "advice"),
    [
        (Node2D, "on_updat", lambda self, dt: None, "Did you mean on_update"),
        (Node2D, "onUpdate", lambda self, dt: None, "Did you mean on_update"),
        (Node2D, "on_update", lambda self: None, r"def on_update\(self, dt\)"),
        (Sprite, "on_draw", lambda self, canvas: None, r"def on_draw\(self, canvas, view\)"),
        (Node2D, "on_draw_children", lambda self, c, v: None, "view, draw"),
        (Node2D, "on_update", lambda self, dt: (yield), "would never run"),
        (Node2D, "update", lambda self, dt: None, "Override on_update"),
        (Node2D, "control", lambda self, actions: None, "Override on_control"),
        (Node2D, "draw", lambda self, canvas: None, "Override on_draw"),
        (Node2D, "queue_free", lambda self: None, "another name"),
        (Node2D, "on_attach", lambda self: None, "not a hook"),
        (Component, "on_add", lambda self: None, "not a hook"),
        (Node2D, "z", 5, r"Set self.z in __init__"),
        (Node2D, "width", 16, r"Set self.width in __init__"),
        (Sprite, "image", "hero.png", r"Set self.image in __init__"),
        (Node2D, "scale", lambda self: None, "another name"),
    ],
)
def test_a_mistake_in_a_class_fails_at_its_definition(base, name, member, advice):
    with pytest.raises(TypeError, match=advice):
        type("Hero", (base,), {name: member})


def test_a_subclass_may_define_equality_length_and_private_names(start, look, image):
    class Bag(Sprite):
        speed = 3

        def __eq__(self, other):
            return True

        def __len__(self):
            return 0

        def on_update(self, dt):
            self._tree = self._parent = self._children = self._row = None
            self.x += self.speed

    stage = start(Bag())
    first, second = stage.root.add_node(Bag(image)), stage.root.add_node(Bag(image, y=9))
    stage.tick(1)
    first.queue_free()
    stage.tick(1)
    assert look(stage).centres == [(12, 9)]
    assert second.world_position == (12, 9)


def test_components_are_found_by_class_base_mixin_or_name():
    node = Node2D()
    armour = node.add_component(Armour(), "plate")
    assert all(node.component(what) is armour for what in (Armour, Health, Loud, "plate"))
    assert armour.node is node
    assert node.find_component("mail") is node.find_component(Clock) is None
    with pytest.raises(NotFoundError, match="add_component"):
        node.component("mail")
    node.add_component(Health())
    with pytest.raises(NotFoundError, match="2 Health components"):
        node.find_component(Health)


def test_a_component_has_one_slot_on_one_node():
    node, other = Node2D(), Node2D()
    health = node.add_component(Health())
    with pytest.raises(ValueError, match="name of its own"):
        node.add_component(Health())
    with pytest.raises(ValueError, match="on a node already"):
        other.add_component(health)
    with pytest.raises(ValueError, match="does not have"):
        other.remove_component(health)
    with pytest.raises(TypeError, match="instance of Component"):
        node.add_component(Health)
    node.remove_component(health)
    with pytest.raises(RuntimeError, match="on no node"):
        _ = health.node
    assert other.add_component(health).node is other


def test_the_nearest_system_wins_and_the_games_own_come_last(start):
    own = Health()
    stage = start(systems=[own])
    scene = stage.root.add_node(Node2D())
    leaf = scene.add_node(Node2D())
    assert leaf.system(Health) is own
    for holder in (stage.root, scene, leaf):
        assert holder.add_component(Armour()) is leaf.system(Health)
    assert leaf.system(Clock) is stage.clock


def test_a_missing_system_says_what_to_do(stage):
    assert stage.root.find_system(Health) is None
    with pytest.raises(NotFoundError, match="Add one to its scene"):
        stage.root.system(Health)
    with pytest.raises(NotFoundError, match=r"ask in on_add.*own on_remove"):
        Node2D().system(Clock)


def test_a_parentless_nodes_world_position_is_its_own():
    node = Node2D(x=3, y=4, angle=30)
    node.world_x = 7
    assert node.world_position == node.position == (7, 4)


def test_world_transforms_are_clockwise_and_never_stale():
    parent, other = Node2D(x=10, y=20, angle=90, scale=2), Node2D(x=-1)
    child = parent.add_node(Node2D(x=5, angle=10, width=2, height=3))
    assert (*child.world_position, child.world_angle) == pytest.approx((10, 30, 100))
    parent.x, child.angle = 0, 0
    assert child.world_bounds == pytest.approx((-6, 30, 6, 4))
    other.add_node(parent.remove_node(child))
    assert (child.world_x, child.world_y) == (4, 0)


places = st.floats(-1000, 1000)
scales = st.sampled_from([1, 0.25, -2, (3, -0.5)])


@given(st.lists(st.tuples(places, places, places, scales), min_size=1, max_size=4), places, places)
def test_setting_the_world_position_is_exact_under_any_ancestors(chain, x, y):
    node = root = Node2D()
    for nx, ny, angle, scale in chain:
        node = node.add_node(Node2D(x=nx, y=ny, angle=angle, scale=scale))
    node.world_x, node.world_y = x, y
    assert node.root is root
    assert node.world_position == pytest.approx((x, y), abs=1e-5)
    assert node.to_local(*node.to_world(y, x)) == pytest.approx((y, x), abs=1e-5)


def test_world_coordinates_stop_at_a_world_view_or_player_layer(stage):
    stage.root.position = 100, 100
    for layer in (WorldView(), PlayerLayer(stage.players[0])):
        node = stage.root.add_node(layer).add_node(Node2D(x=1, y=2))
        assert node.world_position == node.to_world(0, 0) == (1, 2)


@pytest.mark.parametrize(("asked", "kept"), [(2, 1), (-1, 0), (float("nan"), 0), (0.5, 0.5)])
def test_opacity_stays_between_0_and_1(asked, kept):
    assert Node2D(opacity=asked).opacity == kept


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, pickle.dumps])
def test_a_node_refuses_to_be_copied(clone):
    with pytest.raises(TypeError, match="Build another"):
        clone(Sprite())
