"""A plain (r, g, b) draws as the Color with those channels does, wherever a colour is taken."""

from fractions import Fraction

import numpy as np
import pytest

from tussock.draw import Image, Quads
from tussock.game import Game
from tussock.scenegraph import Node2D, Sprite, Swarm, animate
from tussock.ui import (
    Button,
    Hud,
    Label,
    Look,
    Picture,
    ProgressBar,
    Scheme,
    Shape,
    default_theme,
)
from tussock.values import Color, Ease, Palette, Tween

BLOCK = Image.solid(16, 16)


class Drawing(Node2D):
    def __init__(self, draw):
        super().__init__()
        self._draw = draw

    def on_draw(self, canvas, view):
        self._draw(canvas)


def game(*nodes, **options):
    root = Node2D()
    for node in nodes:
        root.add_node(node)
    return Game(root, width=96, height=64, **options)


def recolored(node, attribute, color):
    setattr(node, attribute, color)
    return node


def spawned(color):
    swarm = Swarm(BLOCK)
    swarm.spawn(3, colors=color)
    return swarm


def recorded(canvas, color):
    with canvas.record() as recording:
        canvas.rect(0, 0, 9, 9)
    canvas.recording(recording, color=color)
    batch = recording.draws[0].batch
    canvas.batch(Quads(batch.array, batch.textures), 20, color=color)


def styled(look):
    theme = default_theme()
    return Hud(Button("Go"), theme=theme.merge({"button": theme["button"].but(idle=look)}))


GAMES = {
    "background": lambda c: game(background=c),
    "palette": lambda c: game(palette=Palette({"background": c})),
    "image": lambda c: game(Sprite(Image.solid(9, 9, c))),
    "sprite": lambda c: game(Sprite(BLOCK, color=c)),
    "sprite, later": lambda c: game(recolored(Sprite(BLOCK), "color", c)),
    "swarm": lambda c: game(spawned(c)),
    "swarm, later": lambda c: game(recolored(Swarm(BLOCK, 3), "colors", c)),
    "recording and batch": lambda c: game(Drawing(lambda canvas: recorded(canvas, c))),
    "outline": lambda c: game(Drawing(lambda on: on.text("a", 9, 9, outline=2, outline_color=c))),
    "span": lambda c: game(Drawing(lambda on: on.text("<b>a</b>", 9, 9, spans={"b": c}))),
    "label": lambda c: game(Hud(Label("Hi", text_color=c))),
    "picture": lambda c: game(Hud(Picture(BLOCK, tint=c))),
    "progress": lambda c: game(Hud(ProgressBar(1, fill=c))),
    "scheme": lambda c: game(Hud(Button("Go"), theme=default_theme(Scheme(control=c)))),
    "shape": lambda c: game(styled(Look(Shape(c, c, shadow=c)))),
    "look": lambda c: game(styled(Look(color=c))),
}


@pytest.mark.parametrize("case", GAMES)
def test_a_triple_draws_as_its_colour_does(harness, case):
    def picture(color):
        return np.asarray(harness(GAMES[case](color)).screenshot())

    plain = picture((200, 40, 90))
    assert np.array_equal(plain, picture(Color(200, 40, 90)))
    assert not np.array_equal(plain, picture(Color(40, 200, 90)))


def test_a_colour_can_be_animated_between_triples_past_their_ends():
    sprite = Sprite(BLOCK)
    animate(sprite, "color", Tween((255, 0, 0), (0, 0, 255), 1, ease=Ease.OUT_BACK))
    sprite.update(0.7)
    assert repr(sprite.color) == repr(Color.BLUE)


def test_an_animated_attribute_keeps_its_own_type_of_number():
    node = recolored(Node2D(), "share", Fraction(0))
    animate(node, "share", Tween(Fraction(0), Fraction(1, 3), 1))
    node.update(0.5)
    assert node.share == Fraction(1, 6)


def test_numpys_numbers_tween_without_wrapping_around():
    assert Tween(np.uint8(200), np.uint8(100), np.int64(4)).value_at(np.float32(1)) == 175
    assert Tween(np.float32(1), np.float32(3), 4).value_at(2) == 2
    assert Tween(np.uint8([200, 0]), np.uint8([100, 8]), 4).value_at(1).tolist() == [175, 2]
