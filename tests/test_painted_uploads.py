"""What painted pictures cost each renderer."""

import numpy as np

from tussock.draw import Painted
from tussock.game import Game
from tussock.scenegraph import Node2D, Sprite
from tussock.values import Color


def show(play, *pictures):
    root = Node2D()
    for picture in pictures:
        root.add_node(Sprite(picture, x=32, y=32))
    h = play(Game(root, width=64, height=64))
    h.render()
    return h


def uploaded(h):
    h.render()
    return h.app.renderer.stats.uploaded_bytes


def test_only_real_changes_are_uploaded(play):
    picture = Painted(64, 64, Color.RED)
    h = show(play, picture)
    assert h.app.renderer.stats.uploaded_bytes >= 64 * 64 * 4
    picture[:] = Color.RED
    assert uploaded(h) == 0
    picture[10:12, 20:23] = Color.BLUE
    assert uploaded(h) == 2 * 3 * 4
    assert h.screenshot().getpixel((21, 11)) == Color.BLUE


def test_a_picture_that_changes_every_frame_disturbs_nothing_else(play):
    picture = Painted(128, 128)
    h = show(play, picture, *(Painted(100, 100, Color.RED) for _ in range(3)))
    first = h.app.renderer.stats
    for level in range(1, 30):
        picture[:] = np.uint8(level)
        assert uploaded(h) == 128 * 128 * 4
        stats = h.app.renderer.stats
        assert (stats.draw_calls, stats.resources) == (first.draw_calls, first.resources)
