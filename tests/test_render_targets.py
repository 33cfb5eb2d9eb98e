"""Render targets in a whole game."""

from tussock.draw import RenderTarget
from tussock.game import Game
from tussock.scenegraph import Node2D, Sprite, WorldView
from tussock.testing import Harness
from tussock.values import Color


def test_a_sprite_shows_what_each_players_view_drew_into_its_target():
    target, colors = RenderTarget(8, 8), (Color.RED, Color.BLUE)

    class Painter(Node2D):
        def on_draw(self, canvas, view):
            with canvas.target(target, clear=colors[view.player.index]):
                pass

    world = WorldView()
    world.add_node(Sprite(target, width=4000, height=4000))
    world.add_node(Painter())
    with Harness(Game(world, width=64, height=64, seats=2)) as h:
        h.join()
        picture = h.screenshot()
    assert (picture.getpixel((8, 8)), picture.getpixel((56, 56))) == colors
