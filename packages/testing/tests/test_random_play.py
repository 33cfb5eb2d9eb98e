import logging

import pytest

from tussock import values
from tussock.game import App, Game, Replay
from tussock.i18n import Catalogs
from tussock.scenegraph import InputMap, Node2D, Random
from tussock.testing import Harness
from tussock.ui import Button, Hud, Menu, Panel

TINY = {"width": 64, "height": 48}


class Diver(Node2D):
    """It goes wrong only far from the start, on a chord of the game's own, and then by chance."""

    def on_control(self, actions):
        self.x = max(0, self.x + actions.axis("move_x"))
        if self.x > 150 and actions.down("crouch") and actions.pressed("dive"):
            depth = self.system(Random).randrange(1000)
            if depth > 500:
                raise KeyError(f"no floor at {self.x}, {depth}")


def diving():
    controls = InputMap.default().merge({"crouch": "Insert", "dive": ["F7", "Pad.Y"]})
    return Game(Diver(), input_map=controls, **TINY)


def listening(**options):
    app, heard = App(**TINY, **options), []
    app.on.event(heard.append)
    return app, heard


def test_a_planted_crash_is_found_and_its_replay_crashes_in_the_same_way(tmp_path):
    crash = Harness.find_crash(diving, 20_000)
    assert isinstance(crash.error, KeyError)
    assert "in on_control" in str(crash)
    assert f"After {crash.replay.ticks} ticks" in str(crash)
    path = crash.replay.save(tmp_path / "dive.replay")
    assert Replay.load(path).crash.startswith("KeyError")
    with pytest.raises(KeyError) as again:
        Harness.replay(diving, path)
    assert again.value.args == crash.error.args


def test_a_sound_game_gives_no_crash_and_replays_to_the_same_place(harness):
    class Walker(Node2D):
        def on_control(self, actions):
            self.x += actions.axis("move_x")

    h = harness(Game(Walker(), **TINY), record=True)
    assert h.play_randomly(600) is None
    assert h.running
    assert h.recording().ticks == 600
    with Harness.replay(Game(Walker(), **TINY), h.recording()) as again:
        assert again.game.root.x == h.game.root.x != 0


def test_a_seed_always_plays_the_same_and_another_plays_otherwise(harness):
    def played(seed):
        app, heard = listening()
        harness(app, record=True).play_randomly(200, seed=seed)
        return heard

    assert played(1) == played(1) != played(2)


def test_it_uses_every_device_and_the_window_and_lets_go_at_the_end(harness):
    app, heard = listening()
    h = harness(app, record=True)
    assert h.play_randomly(6000) is None
    h.step(8)
    sent = {type(event).__name__ for event in heard}
    assert sent >= {"KeyPressed", "MousePressed", "WheelMoved", "TextEntered", "TextEdited"}
    assert sent >= {"PadConnected", "PadPressed", "PadMoved", "PadDisconnected"}
    assert sent >= {"WindowFocused", "WindowResized"}
    assert any(getattr(event, "repeat", False) for event in heard)
    assert any(isinstance(e, values.WindowResized) and e.width < 20 for e in heard)
    assert not any(map(app.is_down, [*values.Key, *values.MouseButton, *values.PadButton]))
    assert h.platform.size == (64, 48)


@pytest.fixture
def catalogs(tmp_path):
    (folder := tmp_path / "de" / "LC_MESSAGES").mkdir(parents=True)
    (folder / "messages.po").write_text('msgid "Bee"\nmsgstr "Biene"\n', encoding="utf-8")
    return Catalogs.load(tmp_path)


def test_its_looking_at_a_menu_does_nothing_that_the_replay_does_not(harness, catalogs):
    def create(log):
        class Noted(Button):
            def on_measure(self, width, height):
                log.append("measured")
                return super().on_measure(width, height)

        game = Game(Menu(Noted("Bee")), catalogs=catalogs, **TINY)
        game.on.frame_begin(lambda: log.append("frame"))
        return game

    played, replayed = [], []
    h = harness(create(played), record=True)
    for seed, locale in enumerate(["de", "en"] * 20):
        h.app.locale = locale
        assert h.play_randomly(2, seed=seed) is None
    Harness.replay(create(replayed), h.recording()).close()
    assert played.count("measured") >= 40
    assert replayed == played


def test_it_changes_language_and_the_replay_does_too(catalogs):
    def create():
        app = App(catalogs=catalogs, **TINY)
        app.on.update(lambda dt: {"en": 1}[app.locale])
        return app

    crash = Harness.find_crash(create, 20_000)
    with pytest.raises(KeyError, match="de"):
        Harness.replay(create, crash.replay)


def test_it_aims_at_a_widget_too_small_to_hit_by_chance():
    def create():
        return Game(Hud(Button("x", lambda: 1 / 0)), width=1000, height=1000)

    assert isinstance(Harness.find_crash(create, 1500).error, ZeroDivisionError)


def test_a_crash_in_a_draw_hook_is_found_and_replayed():
    class Smudge(Node2D):
        def on_update(self, dt):
            self.x += 1

        def on_draw(self, canvas, view):
            if 100 < self.x < 200:
                raise ValueError(self.x)

    crash = Harness.find_crash(lambda: Game(Smudge(), **TINY), 600)
    with pytest.raises(ValueError, match=str(crash.error)):
        Harness.replay(Game(Smudge(), **TINY), crash.replay)


@pytest.mark.parametrize("hook", ["start", "stop"])
def test_a_crash_at_either_end_is_a_crash(hook):
    def create():
        app = App(**TINY)
        getattr(app.on, hook)(lambda: 1 / 0)
        return app

    crash = Harness.find_crash(create, 5)
    assert isinstance(crash.error, ZeroDivisionError)
    with pytest.raises(ZeroDivisionError):
        Harness.replay(create, crash.replay).close()


def test_a_logged_error_counts_and_a_warning_does_not(harness, caplog):
    class Grumbler(Node2D):
        def on_update(self, dt):
            self.x += 1
            logging.getLogger("mine").log(30 if self.x < 40 else 40, "Step %d", self.x)

    handlers = list(logging.getLogger().handlers)
    crash = harness(Game(Grumbler(), **TINY), record=True).play_randomly(100)
    assert (str(crash.error), crash.replay.ticks) == ("mine logged an error: Step 40", 40)
    assert logging.getLogger().handlers == handlers
    caplog.clear()
    Harness.replay(Game(Grumbler(), **TINY), crash.replay).close()
    assert caplog.messages[-1] == "Step 40"


def test_a_game_that_quits_starts_again_with_its_saves_and_is_seldom_quit_again():
    games, visits = [], []

    def create():
        def arrive():
            visits.append((game.storage.data / "visited").exists())
            game.storage.data.mkdir(parents=True, exist_ok=True)
            (game.storage.data / "visited").touch()

        menu = Menu(Panel(Button("Stay"), Button("Quit", lambda: game.close())))
        games.append(game := Game(menu, name="Quitter", width=200, height=150))
        game.on.start(arrive)
        return game

    assert Harness.find_crash(create, 1500) is None
    assert visits == [False] + [True] * (len(games) - 1)
    assert 1 < len(visits) < 20
    assert sum(game.recording().ticks for game in games) >= 1500 - len(games)
    assert len({game.random.initial_seed for game in games}) == len(games)


def test_a_game_that_never_lasts_a_tick_still_comes_to_an_end():
    def create():
        app = App(**TINY)
        app.on.start(app.close)
        return app

    assert Harness.find_crash(create, 3) is None


def test_a_mistake_in_the_call_is_raised_and_not_taken_for_a_crash():
    with pytest.raises(TypeError, match=r"create, not create\(\)"):
        Harness.find_crash(diving())
    with pytest.raises(TypeError, match="App or a Game"):
        Harness.find_crash(Diver)
    with pytest.raises(TypeError, match="colour"):
        Harness.find_crash(diving, colour="red")
    with pytest.raises(ValueError, match="at least 1 tick"):
        Harness.find_crash(diving, 0)
