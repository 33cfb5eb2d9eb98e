import pytest

from tussock.draw import Shader
from tussock.scenegraph import Node2D, Sprite, animate
from tussock.values import Color, Tween, TweenGroup, TweenSequence, UnknownNameError

SLIDE_THEN_FADE = TweenSequence({"x": Tween(0, 10, 1)}, {"opacity": Tween(1, 0, 1)})


def test_a_sequence_leaves_alone_an_attribute_whose_step_is_over():
    node, ended = Node2D(opacity=0.3), []
    animate(node, SLIDE_THEN_FADE).finished.connect(lambda: ended.append(node.opacity))
    node.update(0.25)
    assert (node.x, node.opacity) == (2.5, 0.3)
    node.update(1)
    assert (node.x, node.opacity) == (10, 0.75)
    node.x = 99
    node.update(5)
    assert (node.x, ended, node.components) == (99, [0], ())


def test_a_tween_and_a_group_replace_each_other_on_a_shared_attribute():
    node = Node2D()
    first, other = animate(node, "x", Tween(0, 1, 9)), animate(node, "y", Tween(0, 1, 9))
    group = animate(node, SLIDE_THEN_FADE)
    assert (first.has_node, other.has_node) == (False, True)
    animate(node, "opacity", Tween(0, 1, 9))
    assert not group.has_node


def test_a_group_takes_colours_uniforms_and_loops():
    sprite, shader = Sprite(), Shader("", gain=0.0)
    animate(sprite, "color", TweenSequence(Tween((0, 0, 0), (200, 0, 0), 1), 1, repeat="loop"))
    animate(sprite, TweenGroup(gain=Tween(0, 9, 9)), of=shader)
    sprite.update(4.5)
    assert (sprite.color, shader["gain"]) == (Color(100, 0, 0), 4.5)


def test_a_misspelt_attribute_of_a_later_step_is_an_error_at_once():
    node = Node2D()
    with pytest.raises(UnknownNameError, match="'opacity'"):
        animate(node, TweenSequence({"x": Tween(0, 1, 1)}, {"opactiy": Tween(1, 0, 1)}))
    assert not node.components
