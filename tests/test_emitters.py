"""Emitters in a whole game: their files, split screen and replays."""

import numpy as np
import PIL.Image
import pytest

from tussock.draw import Image
from tussock.fx import Emitter
from tussock.game import Assets, Game
from tussock.scenegraph import Node2D, SceneStack, WorldView
from tussock.testing import Harness
from tussock.values import Color, FileError

FIRE = """version = 1

[emitter]
image = "dot.png"
rate = 60
lifetime = 5
speed = [10, 20]
color_curve = ["#ff0000", "#ff000000"]
size_curve = { from = 1, to = 0, ease = "out_quad" }
"""


@pytest.fixture
def media(tmp_path):
    (tmp_path / "fx").mkdir()
    PIL.Image.new("RGBA", (4, 4), "white").save(tmp_path / "fx" / "dot.png")
    (tmp_path / "fx" / "fire.toml").write_text(FIRE)
    return tmp_path


def test_a_file_reloads_under_the_keywords_and_a_broken_one_changes_nothing(media):
    emitter, assets = Emitter("fx/fire.toml", speed=0, x=20, y=20), Assets(media)
    assets.hot_reload = True
    with Harness(Game(emitter, width=40, height=40, assets=assets)) as h:
        h.step(10)
        assert emitter.count == 10
        assert h.screenshot().getpixel((20, 20))[:3] == (255, 0, 0)
        (media / "fx" / "fire.toml").write_text(FIRE.replace("#ff0000", "#00ff00") + "drag = 2\n")
        h.wait(1)
        assert (emitter.count, emitter.drag, emitter.speed) == (70, 2, 0)
        assert h.screenshot().getpixel((20, 20))[:3] == (0, 255, 0)
        (media / "fx" / "fire.toml").write_text(FIRE + "drag = -2\n")
        h.wait(1)
        assert emitter.drag == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "fire.toml:1: .*reads version 1"),
        ("[emitter]", "[emiter]", "fire.toml:3: .*emitter"),
        ("rate =", "rat =", "fire.toml:5: .*Did you mean 'rate'"),
        ("lifetime = 5", 'lifetime = "5"', "fire.toml:6: emitter.lifetime: Expected a number"),
        ("out_quad", "out_qad", "fire.toml:9: .*out_quad"),
        ("dot.png", "dots.png", "fire.toml:4: .*dots.png"),
        ("rate = 60", 'animation = "burn"', "fire.toml:5: .*needs a sheet"),
    ],
)
def test_a_mistake_in_a_file_gives_its_line(media, old, new, message):
    (media / "fx" / "fire.toml").write_text(FIRE.replace(old, new))
    with pytest.raises(FileError, match=message):
        Assets(media).emitter("fx/fire.toml")


@pytest.mark.parametrize("count", [1, 500])
def test_each_view_of_a_split_screen_shows_the_particles_through_its_camera(count):
    world = WorldView()
    holder = world.add_node(Node2D(x=500, y=300))
    holder.add_node(Emitter(burst=count, speed=0, lifetime=9, image=Image.solid(4, 4)))
    game = Game(world, width=200, height=100, background=Color.BLACK, seats=2)
    with Harness(game) as h:
        h.join()
        h.step()
        holder.x += 200
        game.players[0].camera.center_on(500, 300)
        game.players[1].camera.center_on(520, 300)
        h.step()
        upper, lower = np.asarray(h.screenshot())[[25, 75], :, 0]
        assert upper.nonzero()[0].tolist() == [98, 99, 100, 101]
        assert lower.nonzero()[0].tolist() == [78, 79, 80, 81]


def test_a_replay_has_the_same_particles(tmp_path):
    def create():
        return Game(Emitter(rate=300, radius=9, drag=1), width=40, height=40)

    with Harness(create(), seed=7, record=True) as h:
        h.step(30)
        replay, positions = h.game.recording(), h.game.root.positions.tolist()
    with Harness.replay(create, replay.save(tmp_path / "run.replay")) as h:
        assert h.game.root.positions.tolist() == positions


def test_lingering_particles_do_not_outlive_their_scene():
    level, scenes = Node2D(), SceneStack()
    level.add_node(Emitter(burst=9, lifetime=9, linger=True))
    root = Node2D()
    root.add_component(scenes)
    scenes.reset(level)
    with Harness(Game(root)) as h:
        h.step(2)
        scenes.reset(Node2D())
        h.step(2)
        assert not root.find_nodes(Emitter)
