"""Ticks, the catch-up cap, the frame limiter and fps, on a clock that the test holds."""

import math

import pytest

from tussock.game import App
from tussock.values import (
    Key,
    KeyPressed,
    KeyReleased,
    UnknownNameError,
    WindowExposed,
    WindowVisible,
)


class Counter(App):
    ticks = draws = 0
    wants_draw = True

    def on_update(self, dt):
        self.ticks += 1

    def needs_redraw(self):
        return self.wants_draw

    def on_draw(self, canvas):
        self.draws += 1
        self.drawn_at = self.ticks + self.interpolation


def ticks_in(rig, app, seconds):
    before = app.ticks
    rig.frame(after=seconds)
    return app.ticks - before


def seconds_for(rig, frames, work=0.0):
    began = rig.platform.time
    for _ in range(frames):
        rig.frame(after=work)
        rig.loop.wait()
    return rig.platform.time - began


@pytest.mark.parametrize("rate", [30, 59.94, 60, 75, 144])
def test_game_time_keeps_up_with_real_time_at_any_frame_rate(start, rate):
    rig = start(app := Counter())
    for frame in range(1, 200):
        rig.frame(after=1 / rate)
        assert app.drawn_at == pytest.approx(frame * 60 / rate, abs=1e-5)
    assert app.interpolation == 1


@pytest.mark.parametrize("rate", [50, 60, 120])
def test_frames_one_tick_apart_each_run_one_tick(start, rate):
    rig = start(app := Counter(tick_rate=rate))
    assert {ticks_in(rig, app, 1 / rate) for _ in range(300)} == {1}
    assert app.dt == 1 / rate


def test_without_interpolation_the_last_tick_is_drawn(start):
    start(app := Counter(interpolate=False)).frame(after=1.25 / 60)
    assert app.drawn_at == 2


def test_a_stall_costs_five_ticks_and_the_rest_is_forgotten(start):
    rig = start(app := Counter())
    assert [ticks_in(rig, app, n / 60) for n in (300.9, 0.5, 0.5, 4.5, 0.5)] == [5, 0, 1, 4, 1]


def test_a_clock_that_goes_back_runs_no_tick_and_owes_none(start):
    rig = start(app := Counter())
    assert [ticks_in(rig, app, seconds) for seconds in (-3, 1 / 60)] == [0, 1]


def test_a_slow_start_owes_no_ticks(start):
    class Loads(Counter):
        def on_start(self):
            self.platform.sleep(3)

    rig = start(app := Loads())
    assert ticks_in(rig, app, 0) == 0
    assert app.uptime == 3


@pytest.mark.parametrize(
    ("options", "refresh_rate", "fps"),
    [
        ({"max_fps": 30}, 144, 30),
        ({"vsync": False}, 144, 144),
        ({}, 100, 105),
        ({}, None, 60),
        ({"max_fps": math.inf}, 60, 500),
    ],
)
def test_the_limiter_holds_the_rate_whatever_a_frame_costs(start, options, refresh_rate, fps):
    rig = start(app := Counter(**options), refresh_rate=refresh_rate)
    assert seconds_for(rig, fps + 5, work=0.002) == pytest.approx((fps + 5) / fps)
    assert app.fps == pytest.approx(fps, rel=0.04)


def test_where_vsync_blocks_the_limiter_never_sleeps(start):
    assert seconds_for(start(Counter()), 100, work=1 / 60) == pytest.approx(100 / 60)


def test_long_sleeps_are_made_up_for_but_a_slow_frame_brings_no_burst(start):
    rig = start(Counter(max_fps=50))
    exact = rig.platform.sleep
    rig.platform.sleep = lambda seconds: exact(seconds + 0.004)
    assert seconds_for(rig, 50) == pytest.approx(1.004)
    rig.platform.sleep = exact
    seconds_for(rig, 1, work=2)
    assert seconds_for(rig, 5) == pytest.approx(0.1)


def test_fps_refreshes_once_a_second_and_counts_skipped_draws(start):
    rig = start(app := Counter())
    app.wants_draw = False
    readings = []
    for rate in [40] * 40 + [80] * 80:
        rig.frame(after=1 / rate)
        readings.append(round(app.fps))
    assert readings == [0] * 39 + [40] * 80 + [80]
    assert app.draws == 1


def test_a_minimised_app_ticks_and_sleeps_but_does_not_draw(start):
    rig = start(app := Counter(max_fps=math.inf))
    rig.frame(WindowVisible(False), after=0)
    assert seconds_for(rig, 61) == pytest.approx(61 / 60)
    assert (app.ticks, app.draws) == (60, 0)
    app.wants_draw = False
    assert "present" in rig.frame(WindowVisible(True))


@pytest.mark.parametrize("size", [(0, 0), (0, 480), (640, 0)])
def test_a_window_with_no_size_ticks_and_sleeps_and_keeps_the_games_size(start, size):
    rig = start(app := Counter(max_fps=math.inf))
    rig.platform.resize(*size)
    assert seconds_for(rig, 4) == pytest.approx(4 / 60)
    assert (app.ticks, app.draws, app.width, app.height) == (3, 0, 640, 480)
    rig.platform.resize(300, 200)
    assert "present" in rig.frame()
    assert (app.width, app.height) == (300, 200)


@pytest.mark.parametrize("bad", [0, -1, math.nan])
def test_a_rate_that_is_not_positive_is_refused(bad):
    with pytest.raises(ValueError, match="tick_rate"):
        App(tick_rate=bad)
    with pytest.raises(ValueError, match=r"math\.inf"):
        App(max_fps=bad)
    with pytest.raises(ValueError, match=r"math\.inf"):
        App().max_fps = bad


def test_a_variable_step_is_the_real_time_but_not_a_whole_stall(start):
    app, steps = Counter(pacing="variable"), []
    app.on.update(steps.append)
    rig = start(app)
    for seconds in (0.004, 0.05, 0, 30, 0.01):
        rig.frame(after=seconds)
    assert steps == pytest.approx([0.004, 0.05, 1 / 12, 0.01])
    assert app.drawn_at == 5


@pytest.mark.parametrize(
    ("work", "max_fps", "draws"),
    [(0.01, 60, 10), (0.03, 60, 5), (0.2, 60, 10), (0.03, math.inf, 10)],
)
def test_a_late_frame_skips_its_draw_but_the_picture_never_starves(start, work, max_fps, draws):
    app = Counter(pacing="variable", max_fps=max_fps)
    app.on.update(lambda dt: app.platform.sleep(work))
    rig = start(app)
    for _ in range(10):
        rig.frame(after=0.001)
    assert (app.ticks, app.draws) == (10, draws)


def play(rig, seconds):
    until = rig.platform.time + seconds
    while rig.platform.time < until:
        rig.frame(after=0)
        rig.loop.wait()


def test_a_turn_based_app_sleeps_and_wakes_with_no_burst(start):
    rig = start(app := Counter(pacing="turns"))
    play(rig, 1)
    before = app.ticks, app.draws
    play(rig, 60)
    assert (app.ticks, app.draws) == before
    assert "present" in rig.frame(WindowExposed(), after=0.2)
    assert app.ticks == before[0] + 1


@pytest.mark.parametrize("refresh_rate", [60, 144])
def test_it_stays_awake_for_the_time_asked_and_then_shows_its_last_tick(start, refresh_rate):
    rig = start(app := Counter(pacing="turns"), refresh_rate=refresh_rate)
    app.stay_awake(0.5)
    app.stay_awake(0.1)
    play(rig, 5)
    assert (app.ticks, app.drawn_at) == (30, 31)


def test_a_draw_can_ask_to_stay_awake(start):
    app = Counter(pacing="turns")
    app.on.draw(lambda canvas: app.ticks < 20 and app.stay_awake())
    play(start(app), 5)
    assert app.ticks == 20


def test_every_queued_tap_is_played_before_it_sleeps(start):
    app, presses = Counter(pacing="turns"), []
    app.on.update(lambda dt: presses.append(app.is_pressed("A")))
    rig = start(app)
    play(rig, 1)
    rig.platform.events += [KeyPressed(Key.A), KeyReleased(Key.A)] * 3
    play(rig, 1)
    assert sum(presses) == 3
    assert app.ticks < 10


def test_keys_of_two_quick_frames_get_a_tick_each(start):
    rig = start(app := Counter(pacing="turns"))
    for key in (Key.A, Key.B):
        rig.frame(KeyPressed(key), after=0.001)
        assert app.is_pressed(key)
    assert app.ticks == 2


def test_an_unknown_pacing_is_refused_with_the_nearest():
    with pytest.raises(UnknownNameError, match="turns"):
        App(pacing="turn")
