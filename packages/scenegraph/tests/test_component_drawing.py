import numpy as np
import pytest

from tussock.draw import Canvas
from tussock.scenegraph import Component, Node2D, Stage, WorldBounds, drawn_transforms


class Wrapping(Component):
    def __init__(self, log, name):
        self.log, self.name = log, name

    def on_draw_children(self, canvas, view, draw):
        self.log.append(f"<{self.name}")
        draw(canvas, view)
        self.log.append(f"{self.name}>")

    def on_system_added_below(self, system):
        self.log.append(system)


def test_components_wrap_the_children_inside_the_nodes_own_hook():
    log = []

    class Outer(Node2D):
        def on_draw_children(self, canvas, view, draw):
            log.append("node")
            draw(canvas, view)

    class Child(Node2D):
        def on_draw(self, canvas, view):
            log.append("child")

    stage = Stage(root := Outer())
    middle = root.add_node(Node2D())
    middle.add_node(Child())
    stage.start()
    stage.draw(Canvas(8, 8))
    first = root.add_component(Wrapping(log, "a"), "a")
    root.add_component(Wrapping(log, "b"), "b")
    last = middle.add_component(Wrapping(log, "c"))
    stage.draw(Canvas(8, 8))
    root.remove_component(first)
    middle.remove_component(last)
    stage.draw(Canvas(8, 8))
    assert " ".join(log) == "node child node <a <b <c child c> b> a> node <b child b>"


def test_a_component_hears_of_systems_below_it():
    log, root = [], Node2D()
    root.add_component(Wrapping(log, "a"))
    Stage(root).start()
    bounds = root.add_node(Node2D()).add_component(WorldBounds(8, 8))
    assert log == [bounds]


def test_drawn_transforms_are_those_that_nodes_draw_with():
    seen = {}

    class Marker(Node2D):
        def on_draw(self, canvas, view):
            seen[self.name] = canvas.transform

    root = Node2D()
    arm = root.add_node(Marker(name="arm", angle=350, scale=(2, -1), opacity=0.5))
    hand = arm.add_node(Marker(name="hand", x=5, opacity=0.5))
    hidden = root.add_node(Node2D(visible=False)).add_node(Node2D())
    stage = Stage(root)
    stage.start()

    def move():
        arm.x, arm.angle, hand.y = 10, 30, 4

    root.call_deferred(move)
    stage.tick(0.1, interpolate=True)
    stage.draw(Canvas(8, 8), 0.25)
    transforms, opacities = drawn_transforms([hand, arm, hidden], root, 0.25)
    assert np.allclose(transforms[:2], [seen["hand"], seen["arm"]], atol=1e-4)
    assert (transforms[1, 0], opacities.tolist()) == (2.5, [0.25, 0.5, 0])
    with pytest.raises(ValueError, match="is not below"):
        drawn_transforms([hidden], arm)
