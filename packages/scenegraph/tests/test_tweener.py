import pytest

from tussock.scenegraph import Node2D, Stage, animate
from tussock.values import Tween, UnknownNameError, Vec2


def run(node, ticks):
    for _ in range(ticks):
        node.update(1 / 60)


def test_it_plays_smoothly_finishes_once_and_removes_itself():
    node, ends = Node2D(), []
    animate(node, "opacity", Tween(0, 1, 1)).finished.connect(lambda: ends.append(node.opacity))
    assert node.opacity == 0
    run(node, 15)
    assert node.opacity == pytest.approx(0.25)
    run(node, 45)
    assert (ends, node.components) == ([1], ())


def test_a_new_tween_replaces_only_the_one_on_its_attribute():
    node, ends = Node2D(), []
    animate(node, "position", Tween(Vec2(0, 0), Vec2(9, 9), 1)).finished.connect(ends.clear)
    animate(node, "angle", Tween(0, 90, 0.5))
    animate(node, "position", Tween((0, 0), (-4, 2), 0.5))
    ends.append("never cleared")
    run(node, 90)
    assert (node.position, node.angle, ends) == ((-4, 2), 90, ["never cleared"])


def test_one_can_start_the_next_and_a_pause_holds_it():
    stage = Stage(node := Node2D())
    stage.start()
    first = animate(node, "x", Tween(0, 10, 0.1), whole=True)
    first.finished.connect(lambda: animate(node, "x", Tween(10, 20, 1), whole=True))
    for tick in range(100):
        node.paused = tick >= 36
        stage.tick(1 / 60)
    assert repr(node.x) == "15"


def test_a_misspelt_attribute_is_refused():
    with pytest.raises(UnknownNameError, match="'opacity'"):
        animate(Node2D(), "opacty", Tween(0, 1, 1))
