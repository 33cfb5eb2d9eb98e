"""Rumble, from a player's call to the motors of the virtual platform."""

import math

import pytest

from tussock.game import Game
from tussock.scenegraph import Node2D, Rumble, wait
from tussock.testing import Harness, VirtualPlatform
from tussock.values import Device, PadConnected, PadDisconnected, WindowFocused

STILL = (0, 0)


def start(platform=None, home=None, **options):
    h = Harness(Game(Node2D(), device=Device.pad(0), **options), platform=platform, home=home)
    h.send(PadConnected(0, "Pad"))
    h.step()
    return h


@pytest.fixture
def h():
    with start(seats=2) as h:
        yield h


def test_each_motor_runs_at_the_strongest_rumble_that_has_not_ended(h):
    player = h.app.players[0]
    player.rumble(0.25, 5)
    player.rumble(low=3, seconds=0.1)
    assert h.rumbles == [Rumble(0, 0.25, 0.25, 5), Rumble(0, 1, 0, 0.1)]
    assert (h.platform.motors(0), h.platform.motors(1)) == ((1, 0.25), STILL)
    h.step(6)
    for _ in range(293):
        h.step()
        assert h.platform.motors(0) == (0.25, 0.25)
    h.step()
    assert h.platform.motors(0) == STILL


def test_a_keyboard_players_rumble_is_recorded_and_moves_no_pad(h):
    h.app.players.seat(Device.KEYBOARD).rumble()
    assert (h.rumbles, h.platform.motors(0)) == ([Rumble(1, 1, 1, 0.2)], STILL)


@pytest.mark.parametrize(
    "end",
    [
        lambda h: h.send(WindowFocused(False)),
        lambda h: h.send(PadDisconnected(0)),
        lambda h: h.app.players.unseat(h.app.players[0]),
        lambda h: h.app.players[0].stop_rumble(),
        lambda h: setattr(h.app.players[0], "rumble_strength", 0),
        lambda h: h.close(),
    ],
)
def test_it_stops_early(h, end):
    h.app.players[0].rumble(1, 10)
    end(h)
    if h.running:
        h.step()
    assert h.platform.motors(0) == STILL


def test_none_starts_without_the_focus(h):
    for focused, motors in ((False, STILL), (True, (1, 1))):
        h.send(WindowFocused(focused))
        h.step()
        h.app.players[0].rumble()
        assert h.platform.motors(0) == motors


def test_ticks_that_are_run_again_neither_start_nor_stop_one(h):
    h.app.players[0].rumble(0.5, 1)
    with h.loop.resimulating():
        h.app.players[0].stop_rumble()
        h.app.players[0].rumble()
        h.send(WindowFocused(False))
        h.step()
    h.step()
    assert (len(h.rumbles), h.platform.motors(0)) == (1, (0.5, 0.5))


def test_the_players_strength_is_remembered(tmp_path):
    with start(name="Shaky", home=tmp_path) as h:
        h.app.players[0].rumble_strength = 0.5
    with start(name="Shaky", home=tmp_path) as h:
        h.app.players[0].rumble(0.5)
        assert h.platform.motors(0) == (0.25, 0.25)


def test_a_platform_need_not_rumble(monkeypatch):
    monkeypatch.delattr(VirtualPlatform, "rumble")
    with start() as h:
        h.app.players[0].rumble()
        h.step()
        assert (len(h.rumbles), h.platform.motors(0)) == (1, STILL)


@pytest.mark.parametrize("name", ["strength", "seconds", "low", "high"])
@pytest.mark.parametrize("value", [-1, math.nan, math.inf, "hard"])
def test_a_bad_amount_is_named(h, name, value):
    with pytest.raises((TypeError, ValueError), match=name):
        h.app.players[0].rumble(**{name: value})


def test_it_goes_on_while_the_game_is_held_still(h):
    h.app.players[0].rumble(0.5, 5)
    h.app.players[0].rumble(1, 0.1)
    h.app.wait(3)
    assert h.platform.motors(0) == (0.5, 0.5)


def test_a_skipped_script_starts_none_and_ends_no_other(h):
    player = h.app.players[0]

    async def cutscene():
        await wait(1)
        player.rumble(1, 5)

    player.rumble(0.25, 5)
    script = h.game.root.run_script(cutscene())
    script.skip()
    player.rumble(high=0.5)
    assert (script.done, h.platform.motors(0)) == (True, (0.25, 0.5))


class Shaky(Game):
    def __init__(self):
        super().__init__(Node2D(), device=Device.pad(0))

    def on_update(self, dt):
        self.players.primary.rumble(1, 10)


def test_a_replay_moves_no_pad():
    with Harness(Shaky(), record=True) as h:
        h.step(3)
        assert h.platform.motors(0) == (1, 1)
        replay = h.recording()
    seen = []
    with Harness.replay(Shaky, replay, watch=lambda h, _: seen.append(h.platform.motors(0))):
        assert seen == [STILL] * 3


def test_a_crash_stops_it_before_the_hooks_that_save():
    h, seen = Harness(Shaky()), []
    h.app.on.stop(lambda: seen.append(h.platform.motors(0)))
    h.step()
    h.app.on.update(lambda dt: 1 / 0)
    with pytest.raises(ZeroDivisionError), h:
        h.step()
    assert (seen, h.platform.motors(0)) == ([STILL], STILL)
