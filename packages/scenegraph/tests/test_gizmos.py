import pytest

from tussock.scenegraph import BoxCollider, CircleCollider, Gizmo, Gizmos, Node2D, PathFollow
from tussock.values import UnknownNameError


def pushed(component, channel, **node):
    owner, gizmos = Node2D(**node), Gizmos([channel])
    owner.add_component(component).on_debug_draw(gizmos)
    return owner, gizmos.drawn


def test_asking_or_pushing_offers_a_channel_and_only_those_that_are_on_keep_shapes_in_order():
    gizmos = Gizmos(["b"])
    assert not gizmos.on("a")
    gizmos.cross("b", "note", 1, 2)
    gizmos.circle("c", "bone", 0, 0, 5)
    gizmos.label("b", "path", "hi", 3, 4)
    assert gizmos.offered == ("a", "b", "c")
    assert gizmos.drawn == [
        Gizmo("b", "note", "cross", (1, 2, 3)),
        Gizmo("b", "path", "label", (3, 4), "hi"),
    ]


def test_a_misspelt_role_and_a_name_that_the_command_line_could_not_give_are_refused():
    with pytest.raises(UnknownNameError, match="Did you mean 'solid'"):
        Gizmos().rect("a", "soild", 0, 0, 1, 1)
    for name in ("all", "a,b", ""):
        with pytest.raises(ValueError, match="cannot name a channel"):
            Gizmos().on(name)


def test_colliders_are_given_in_their_nodes_coordinates():
    _, (box,) = pushed(BoxCollider(4, 6, offset=(1, 0)), "colliders", x=50, scale=2)
    _, (circle,) = pushed(CircleCollider(5), "colliders", y=9, scale=3)
    assert (box.shape, box.numbers) == ("rect", (1, 0, 4, 6))
    assert (circle.shape, circle.numbers) == ("circle", pytest.approx((0, 0, 5)))


def test_a_turned_nodes_box_is_shown_upright_as_it_collides():
    node, lines = pushed(BoxCollider(4, 6), "colliders", x=10, angle=30)
    corners = {tuple(map(round, node.to_world(*line.numbers[:2]))) for line in lines}
    assert corners == {(10, 0), (14, 0), (14, 6), (10, 6)}


def test_a_route_is_given_in_the_parents_coordinates():
    _, drawn = pushed(PathFollow([(5, 5), (9, 5)]), "routes")
    assert drawn[0] == Gizmo("routes", "path", "line", (5, 5, 9, 5), in_parent=True)
