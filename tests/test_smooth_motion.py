"""A 60 Hz game on other displays: the followed sprite is still, and scenery moves evenly."""

import numpy as np
import pytest

from tussock.draw import Image
from tussock.game import Game
from tussock.scenegraph import Node2D, Sprite, Swarm, WorldView
from tussock.testing import Harness
from tussock.values import Color

SPEED = 420
each_rate = pytest.mark.parametrize("rate", [59.94, 75, 144])


class Runner(Sprite):
    def on_update(self, dt):
        self.x += SPEED * dt


class Escort(Swarm):
    def on_update(self, dt):
        self.positions += (SPEED * dt, 0)


class Marker(Node2D):
    """Its text tells a test, through the frame, exactly where the node was drawn."""

    def on_draw(self, canvas, view):
        canvas.text(self.name, 0, 0, size=4)


def create():
    """The camera follows a red runner past a green post, while a blue particle keeps pace."""
    world = WorldView()
    runner = world.add_node(Runner(Image.solid(4, 4, Color.RED), name="runner"))
    world.add_node(Sprite(Image.solid(4, 4, Color.LIME), x=150, y=10, name="post"))
    world.add_node(Escort(Image.solid(4, 4, Color.BLUE), count=1, y=-10))
    game = Game(world, width=400, height=32, background=Color.BLACK)
    game.players.primary.camera.follow(runner)
    return game


def marked(h):
    """Marks the runner and the post. Gives the list of each frame's places on the screen."""
    for name in ("runner", "post"):
        h.find(name).add_node(Marker(name=f"at {name}"))
    places = []
    h.app.renderer.render = lambda frame: places.append([each.transform.x for each in frame.texts])
    return places


def run(h, rate, frames):
    for _ in range(frames):
        h.frame(1 / rate)


def centres(h):
    """On the screen, the x of the red, the green and the blue square."""
    pixels = np.asarray(h.app.screenshot())
    columns = [np.flatnonzero(pixels[..., channel].any(axis=0)) for channel in range(3)]
    assert [len(each) for each in columns] == [4, 4, 4]
    return [each.mean() + 0.5 for each in columns]


@each_rate
@pytest.mark.parametrize("late", [0, 0.99])
def test_in_the_frames_data_the_runner_is_still_and_the_post_moves_evenly(rate, late):
    with Harness(create()) as h:
        places = marked(h)
        # Starting late in a tick brings on the frame of two ticks that 59.94 Hz has now and then.
        h.frame((1 + late) / 60)
        run(h, rate, 100)
    runner, post = np.transpose(places)
    assert runner == pytest.approx(200, abs=0.01)
    assert np.diff(post) == pytest.approx(-SPEED / rate, abs=0.01)


@each_rate
def test_on_the_screen_the_runner_is_still_and_the_post_is_within_a_pixel(play, rate):
    h = play(create())
    h.frame(1.99 / 60)
    for frame in range(1, 25):
        h.frame(1 / rate)
        runner, post, particle = centres(h)
        assert runner == particle == 200
        assert post == pytest.approx(350 - SPEED * (0.99 / 60 + frame / rate), abs=0.51)


def test_without_interpolation_the_same_measure_shows_the_judder():
    game = create()
    game.interpolate = False
    with Harness(game) as h:
        posts = []
        for _ in range(12):
            h.frame(1 / 144)
            posts.append(centres(h)[1])
    assert set(np.diff(posts)) == {0, -7}


@each_rate
@pytest.mark.parametrize("smoothing", [0, 0.2])
def test_a_teleport_is_never_drawn_on_the_way(rate, smoothing):
    class Portal(Node2D):
        def on_update(self, dt):
            if 50 < runner.x < 1000:
                runner.teleport(5000, 0)

    with Harness(game := create()) as h:
        runner, places = h.find("runner"), marked(h)
        game.players.primary.camera.smoothing = smoothing
        game.root.add_node(Portal())
        run(h, rate, 30)
    runner, post = np.transpose(places)
    assert ((runner > 199.99) & (runner < 290)).all()
    assert set(post < -4600) == {False, True}
    assert ((post > 290) | (post < -4600)).all()
