"""Bad input to a whole game is harmless or a clear error, on either renderer."""

import math

import numpy as np
import PIL.Image
import pytest

from tussock.draw import Image, ImageError, RenderTarget
from tussock.game import Game
from tussock.scenegraph import InputMap, Node2D, Sprite, Swarm, WorldView
from tussock.values import Color, FileError, MouseMoved, TussockError, UnknownNameError


class Painter(Node2D):
    def __init__(self, paint):
        super().__init__()
        self.paint = paint

    def on_draw(self, canvas, view):
        self.paint(canvas)


def create(**options):
    """A green square in a world."""
    world = WorldView()
    world.add_node(Sprite(Image.solid(8, 8, Color.LIME), x=16, y=16))
    return Game(world, width=32, height=32, background=Color.BLACK, **options)


def only_the_square(picture):
    return sorted(picture.getcolors()) == [(64, Color.LIME), (960, Color.BLACK)]


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf, 1e300])
def test_whatever_is_at_no_real_position_is_not_drawn_and_can_come_back(play, bad):
    def paint(canvas):
        canvas.rect(x, 0, 4, 4)
        canvas.rect(x, 0, 4, 4, radius=1)
        canvas.circle(x, 0, 4)
        canvas.line(x, 0, x, 9)
        canvas.triangle((x, 0), (x, 9), (x + 9, 9))
        canvas.image(red, x, 0)
        canvas.text("lost", x, 0)

    red, x = Image.solid(4, 4, Color.RED), bad
    h = play(game := create())
    world = game.root
    world.y_sort = True
    lost = world.add_node(Sprite(red, x=bad, y=bad))
    lost.add_node(Painter(lambda canvas: canvas.text("lost", 0, 0)))
    world.add_node(painter := Painter(paint))
    swarm = world.add_node(Swarm(red, count=2))
    with np.errstate(over="ignore"):
        swarm.positions = bad
    h.send(MouseMoved(bad, bad))
    for _ in range(2):
        h.frame(1.25 / 60)
        assert only_the_square(game.screenshot())
    assert only_the_square(h.screenshot())
    assert h.texts() == []
    painter.queue_free()
    lost.children[0].queue_free()
    lost.position, swarm.positions = (4, 4), (28, 28)
    h.frame(2 / 60)
    assert (32, Color.RED) in game.screenshot().getcolors()


def test_a_camera_stays_where_it_was_when_its_node_is_lost(play):
    h = play(game := create())
    game.players.primary.camera.follow(hero := game.root.add_node(Node2D(x=16, y=16)))
    h.frame()
    hero.x = math.nan
    h.frame(1.5 / 60)
    assert only_the_square(game.screenshot())


def test_an_image_that_is_missing_damaged_or_huge_is_named_and_the_game_goes_on(play, tmp_path):
    PIL.Image.effect_noise((64, 64), 99).save(tmp_path / "whole.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "whole.png").read_bytes()[:200])
    (tmp_path / "empty.png").touch()
    PIL.Image.new("1", (8193, 1)).save(tmp_path / "huge.png")
    h = play(game := create(media_root=tmp_path))
    for name, why in (
        ("hole.png", "no such file"),
        ("cut.png", "cannot be read"),
        ("empty.png", "cannot be read"),
        ("huge.png", "8192"),
    ):
        message = f"{name}.*{why}|{why}.*{name}"
        for node in (Sprite(name), Swarm(name)):
            with pytest.raises(FileError, match=message):
                game.root.add_node(node)
            game.root.remove_node(node)
        painter = game.root.add_node(Painter(lambda canvas, name=name: canvas.image(name, 0, 0)))
        with pytest.raises(FileError, match=message):
            h.frame()
        game.root.remove_node(painter)
        assert only_the_square(h.screenshot())


def test_the_largest_texture_is_drawn_and_a_larger_one_is_refused(play):
    h = play(game := create())
    for size in ((8192, 2), (2, 8192)):
        game.root.add_node(Sprite(Image.solid(*size, Color.RED), anchor=(1, 1), x=32, y=32))
    assert (124, Color.RED) in h.screenshot().getcolors()
    for make in (Image.solid, RenderTarget):
        with pytest.raises(ImageError, match="from 1 to 8192"):
            make(8193, 2)


def test_an_unknown_action_or_key_is_answered_with_the_nearest(play):
    class Typo(Node2D):
        def on_control(self, actions):
            actions.pressed("jmup")

    with pytest.raises(UnknownNameError, match="Did you mean 'Space'"):
        InputMap({"jump": "Spcae"})
    h = play(game := create(input_map=InputMap({"jump": "Space"})))
    typo = game.root.add_node(Typo())
    with pytest.raises(UnknownNameError, match="Did you mean 'jump'"):
        h.frame()
    game.root.remove_node(typo)
    h.frame()
    assert only_the_square(game.screenshot())


@pytest.mark.parametrize("mode", ["letterbox", "disabled"])
def test_a_window_of_no_size_or_an_impossible_one_is_survived(play, mode):
    h = play(game := create(scale_mode=mode, seats=2))
    pad = h.join()
    for size in ((0, 0), (0, 32), (1, 1), (3000, 1)):
        h.resize(*size)
        h.click(5, 5)
        h.frame()
        assert h.screenshot().size == size
    h.resize(100_000, 32)
    with pytest.raises(TussockError, match="100000x32"):
        h.frame()
    h.resize(32, 32)
    pad.unplug()
    h.frame()
    assert only_the_square(game.screenshot())
