"""What a split-screen game says in one line."""

import pytest

from tussock.game import Game
from tussock.scenegraph import CameraFollow, Node2D, PlayerLayer, WorldView
from tussock.testing import Harness
from tussock.ui import Dialog, Hud, Label, Menu, Panel
from tussock.values import Color


class Ground(Node2D):
    def on_draw(self, canvas, view):
        canvas.rect(-99, -99, 999, 999, color=Color.GREEN, z=5)


def test_a_divider_is_drawn_over_the_world_between_views_and_nowhere_else():
    world = WorldView(divider=Color.RED)
    world.add_node(Ground(z=3))
    with Harness(Game(world, seats=4, width=40, height=40)) as h:

        def red(points):
            picture = h.screenshot()
            return [at for at, point in enumerate(points) if picture.getpixel(point) == Color.RED]

        across, down = [(x, 5) for x in range(40)], [(5, y) for y in range(40)]
        assert (red(across), red(down)) == ([], [])
        h.join()
        assert (red(across), red(down)) == ([], [19, 20])
        h.join()
        assert (red(across), red(down)) == ([19, 20], [19, 20])


def test_a_keyboard_splits_into_its_halves_by_default_and_only_once():
    game = Game(Node2D(), seats=3)
    assert game.players.split_keyboard() is game.players[1]
    assert game.players.split_keyboard() is None
    with Harness(game) as h:
        h.hold("A+Right", ticks=1)
        assert [player.actions.axis("move_x") for player in game.players] == [-1, 1, 0]


def test_camera_follow_zooms_its_owners_camera_alone():
    game = Game(WorldView(), seats=2)
    game.root.add_node(Node2D(input_owner=game.players[1])).add_component(CameraFollow(zoom=3))
    with Harness(game):
        assert [player.camera.zoom for player in game.players] == [1, 3]


def test_the_games_theme_file_styles_its_menus(tmp_path):
    (tmp_path / "look.toml").write_text('version = 1\n[scheme]\ntext = "#ff0000"\n')
    label = Label("Score")
    with Harness(Game(Hud(label), theme="look.toml", media_root=tmp_path)):
        assert label.color == Color.RED


def test_a_pause_menu_and_a_dialog_cover_a_hud_that_was_added_later():
    for menu in (Menu(Panel(width=200, height=200), toggle="fire"), Dialog(Label(width=200))):
        game = Game(Node2D())
        game.root.add_node(menu).open()
        with Harness(game) as h:
            panel = h.screenshot().getpixel((320, 240))
            game.root.add_node(PlayerLayer(game.players.primary)).add_node(Ground())
            assert h.screenshot().getpixel((320, 240)) == pytest.approx(panel, abs=8)
