"""A game that never stops making things leaves nothing for the collector, and holds no more."""

import gc
import weakref
from collections import Counter

import pytest

from tussock.draw import Image, RenderTarget
from tussock.game import Game
from tussock.scenegraph import Clock, Node2D, Sprite, Swarm, Timer, WorldView
from tussock.values import Color

PERIOD = 50


class Popup(Sprite):
    """An image, a label, a render target, a recording and a swarm, all its own, for six ticks."""

    def __init__(self, number):
        image = Image.solid(4 + number % 5, 4, Color(number % 256, 99, 99))
        super().__init__(image, x=number % PERIOD, y=20)
        self.label, self.target, self.recording = f"{number:04}", RenderTarget(4, 4), None
        self.add_component(Timer(0.1, one_shot=True)).timeout.connect(self.queue_free)
        self.add_node(Swarm(image, count=3))

    def on_update(self, dt):
        self.opacity *= 0.9

    def on_draw(self, canvas, view):
        if self.recording is None:
            with canvas.record() as self.recording:
                canvas.circle(0, 0, 2)
            with canvas.target(self.target):
                canvas.recording(self.recording)
        canvas.image(self.target, 0, 0)
        canvas.recording(self.recording)
        canvas.text(self.label, 0, 0, size=8)


class Fountain(Node2D):
    def __init__(self):
        super().__init__()
        self.made = weakref.WeakSet()
        self.flag = self.add_node(Sprite())

    def on_update(self, dt):
        ticks = self.system(Clock).ticks
        self.flag.image = Image.solid(3, 3, Color(0, ticks % 256, 0))
        if ticks % 5 == 0:
            self.made.add(self.add_node(Popup(ticks)))


def cycles():
    """What only the collector could free, counted by type."""
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    return Counter(type(each).__name__ for each in gc.garbage)


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()
    gc.set_debug(0)
    gc.garbage.clear()


def test_a_thousand_frames_leave_no_cycle_and_the_renderer_holds_no_more(play, no_collector):
    world = WorldView()
    fountain = world.add_node(Fountain())
    h = play(Game(world, width=64, height=32))

    def most_resources(frames):
        most = 0
        for _ in range(frames):
            h.frame()
            most = max(most, h.app.renderer.stats.resources)
        return most

    early = most_resources(2 * PERIOD)
    gc.collect()
    late = most_resources(1000)
    assert 0 < late <= early
    assert 0 < len(fountain.made) <= 2
    assert h.texts()
    assert cycles() == {}


def test_a_swarm_whose_count_keeps_changing_leaves_no_cycle(play, no_collector):
    swarm = Swarm(Image.solid(2, 2), count=1)
    h = play(Game(swarm, width=32, height=32))
    h.frame()
    gc.collect()
    for _ in range(30):
        swarm.spawn(7)
        h.frame()
    assert cycles() == {}
