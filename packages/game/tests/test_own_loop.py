"""`start_loop`: a host that owns the `while`."""

import pytest

from tussock.game import App, DesyncError, Replay
from tussock.values import CloseRequested, Key, KeyPressed


@pytest.fixture(autouse=True)
def a_host_that_cannot_sleep(backends, monkeypatch, tmp_path):
    def refuse(platform, seconds):
        raise AssertionError("The host cannot block.")

    monkeypatch.setenv("TUSSOCK_HOME", str(tmp_path / "home"))
    backends.register("platform", "glfw", sleep=refuse, wait=refuse)
    backends.register("renderer", "soft")


class Counter(App):
    speed, x, stops = 1, 0, 0

    def __init__(self, **options):
        super().__init__(name="Counter", **options)
        self.watch_state(lambda: self.x)

    def on_update(self, dt):
        self.x += self.speed * self.is_down("Right")

    def on_stop(self):
        self.stops += 1
        self.settings["x"] = self.x


def frames(app, loop, count):
    for _ in range(count):
        app.platform.time += 1 / 60
        loop.frame()


@pytest.mark.parametrize("pacing", ["fixed", "variable", "turns"])
def test_a_host_calls_frames_and_closes_with_no_with_block(pacing):
    app = Counter(pacing=pacing)
    loop = app.start_loop()
    log = app.platform.log
    frames(app, loop, 5)
    loop.send(KeyPressed(Key.RIGHT))
    frames(app, loop, 10)
    app.platform.events.append(CloseRequested())
    frames(app, loop, 1)
    assert (app.x, app.stops, loop.running) == (10, 0, False)
    loop.close()
    loop.close()
    loop.frame()
    assert (app.stops, log[-2:]) == (1, ["close renderer", "close window"])
    assert '"x": 10' in app.settings.path.read_text()


def test_two_apps_play_at_once():
    one, two = Counter(), App()
    with one.start_loop() as first, two.start_loop() as second:
        first.send(KeyPressed(Key.RIGHT))
        for _ in range(3):
            frames(one, first, 1)
            frames(two, second, 2)
    assert (one.x, two.clock.ticks, two.is_down("Right")) == (3, 6, False)


def test_an_error_that_the_host_passes_on_leaves_a_replay():
    app = Counter()
    app.on.update(lambda dt: 1 / 0)
    loop = app.start_loop()
    with pytest.raises(ZeroDivisionError) as caught:
        frames(app, loop, 1)
    loop.close(caught.value)
    (file,) = (app.storage.data / "crashes").iterdir()
    assert Replay.load(file).crash == "ZeroDivisionError: division by zero"
    assert str(file) in caught.value.__notes__[0]


def test_a_replay_plays_through_the_same_frames(tmp_path):
    with (app := Counter()).start_loop(record=tmp_path / "run.replay") as loop:
        loop.send(KeyPressed(Key.RIGHT))
        frames(app, loop, 20)

    with (again := Counter()).start_loop(replay=tmp_path / "run.replay") as loop:
        frames(again, loop, 9)
        assert again.x == 10
        frames(again, loop, 12)
        assert (again.x, loop.running) == (20, False)

    (changed := Counter()).speed = 2
    with changed.start_loop(replay=tmp_path / "run.replay") as loop, pytest.raises(DesyncError):
        frames(changed, loop, 1)


def test_a_replay_repeats_and_checks_an_apps_random_numbers(monkeypatch):
    def roller(first_tick):
        app, rolls = App(), []
        app.on.update(
            lambda dt: app.clock.ticks >= first_tick and rolls.append(app.random.random())
        )
        return app, rolls

    monkeypatch.setenv("TUSSOCK_SEED", "")
    (app, rolls), (again, rolls_again), (late, _) = roller(3), roller(3), roller(4)
    with app.start_loop() as loop:
        frames(app, loop, 5)
    with again.start_loop(replay=app.recording()) as loop:
        frames(again, loop, 5)
    assert (len(rolls), rolls) == (3, rolls_again)
    with (
        late.start_loop(replay=app.recording()) as loop,
        pytest.raises(DesyncError, match="tick 3"),
    ):
        frames(late, loop, 5)


def test_an_unknown_option_is_refused_before_anything_opens():
    app = App()
    with pytest.raises(TypeError, match="Did you mean 'renderer'"):
        app.start_loop(render="soft")
    app.start_loop().close()
