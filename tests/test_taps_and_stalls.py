"""Input and time through the whole loop, when frames and ticks do not line up."""

import pytest

from tussock.game import Game
from tussock.scenegraph import Node2D
from tussock.testing import Harness
from tussock.values import Key, KeyPressed, WindowFocused, WindowVisible

WALL = range(100, 108)


class Walker(Node2D):
    """Walks five units a tick, and stops if a step ends inside the wall."""

    def __init__(self):
        super().__init__()
        self.presses, self.releases, self.steps, self.vx = [], [], set(), 0

    def on_control(self, actions):
        self.presses.append(actions.pressed("fire"))
        self.releases.append(actions.released("fire"))
        self.vx = actions.axis("move_x") * 300

    def on_update(self, dt):
        self.steps.add(dt)
        if round(self.x + self.vx * dt) not in WALL:
            self.x += self.vx * dt


@pytest.fixture
def h():
    with Harness(Game(Walker(), width=16, height=16)) as h:
        yield h


@pytest.mark.parametrize("button", ["Space", "Pad.A"])
@pytest.mark.parametrize("frames", [[0, 0, 1, 1], [1, 1], [3], [0, 3, 0, 1]], ids=str)
def test_a_tap_between_ticks_is_pressed_in_exactly_one(h, button, frames):
    h.keys(button)
    walker = h.game.root
    walker.presses, walker.releases = [], []
    h.press(button)
    h.release(button)
    for ticks in frames:
        h.frame(ticks / 60 + 1e-4)
    rest = [False] * (sum(frames) - 2)
    assert (walker.presses, walker.releases) == ([True, False, *rest], [False, True, *rest])


def test_two_taps_in_frames_with_no_tick_are_two_presses(h):
    for act in (h.press, h.release) * 2:
        act("Space")
        h.frame(0.001)
    h.frame(4 / 60)
    assert h.game.root.presses.count(True) == 2


def test_five_second_stalls_cost_five_ticks_each_and_nothing_tunnels(h):
    h.press("Right")
    for stalls in range(1, 9):
        h.frame(5)
        assert h.game.clock.ticks == 5 * stalls
    h.frame()
    assert (h.game.clock.ticks, h.game.root.steps) == (41, {1 / 60})
    assert h.game.root.x == pytest.approx(95)


def test_a_key_held_when_focus_is_lost_does_not_stick(h):
    walker = h.game.root
    h.press("Right+Space+Mouse.Left")
    h.frame(2 / 60)
    h.send(WindowFocused(False))
    h.send(WindowVisible(False))
    h.frame(5)
    h.send(WindowVisible(True))
    h.send(WindowFocused(True))
    h.send(KeyPressed(Key.RIGHT, repeat=True))
    h.frame(3 / 60)
    assert (walker.x, walker.releases.count(True)) == (pytest.approx(10), 1)
    assert not any(map(h.game.is_down, ("Right", "Space", "Mouse.Left")))
    h.hold("Right", 1)
    assert walker.x == pytest.approx(15)


def test_keys_mashed_during_a_stall_are_not_played_out_long_after(h):
    for act in (h.press, h.release) * 40:
        act("Space")
    h.frame(5)
    h.step(60)
    presses = h.game.root.presses
    assert presses[0]
    assert not any(presses[33:])
    assert not h.game.is_down("Space")
