"""What an App has without a tree, and the names that it leaves to its subclasses."""

import random
import runpy

import pytest

from tussock.game import App, Game
from tussock.scenegraph import InputMap, Node2D
from tussock.values import Key, KeyPressed, KeyReleased

F1, F3 = ((KeyPressed(key), KeyReleased(key)) for key in (Key.F1, Key.F3))


def test_its_random_numbers_follow_the_seed_or_the_environment(monkeypatch):
    monkeypatch.setenv("TUSSOCK_SEED", "7")
    assert App().random.random() == App(seed=7).random.random() == random.Random(7).random()
    assert App(seed=8).random.random() == random.Random(8).random()


def test_it_has_a_clock_and_actions(start):
    app, seen = App(input_map=InputMap({"jump": "Space"})), []
    app.on.update(lambda dt: seen.append((app.clock.ticks, app.actions.pressed("jump"))))
    rig = start(app)
    rig.frame()
    rig.frame(KeyPressed(Key.SPACE), after=2 / 60)
    assert seen == [(1, False), (2, True), (3, False)]
    assert (app.clock.ms, app.actions.down("jump")) == (50, True)


def test_f1_shows_its_statistics_unless_the_key_is_taken_away(start):
    shown, plain = start(app := App()), start(App(stats_key=None))
    shown.frame(*F1)
    plain.frame(*F1)
    assert (app.show_stats, shown.texts()[2]) == (True, "1,234 quads, 3 draw calls")
    assert plain.texts() == []


def test_its_statistics_and_their_key_can_be_set(start):
    app = App()
    app.show_stats, app.stats_key = True, "F3"
    rig = start(app)
    rig.frame(*F1)
    assert "1,234 quads, 3 draw calls" in rig.texts()
    rig.frame(*F3)
    assert (app.show_stats, rig.texts()) == (False, [])


def test_its_debug_hook_is_called_only_while_a_channel_is_on(start):
    app, calls = App(), []

    @app.on.debug_draw
    def label(gizmos):
        calls.append(None)
        gizmos.label("notes", "note", "here", 5, 5)

    rig = start(app)
    rig.frame()
    assert (calls, rig.texts()) == ([], [])
    app.debug.show("notes")
    rig.frame()
    assert (rig.texts(), app.debug.offered) == (["here"], ("notes",))
    assert App(debug=False).debug is None


def test_f3_stays_its_own_key_while_it_has_no_debug_hook(start):
    app, keys = App(), []
    app.on.key_pressed(keys.append)
    start(app).frame(*F3)
    assert (keys, app.debug.menu_open) == ([Key.F3], False)


def test_a_subclass_keeps_those_names_for_its_own(start):
    class Timed:
        clock = 0.0

    class Mine(App, Timed):
        def __init__(self):
            self.actions = []
            super().__init__(seed=1)
            self.debug = True
            self.seed = "acorn"

        def random(self):
            return 4

        def on_update(self, dt):
            self.clock += 1
            self.actions.append(self.random())

    rig = start(app := Mine())
    rig.frame(KeyPressed(Key.A), after=2 / 60)
    assert (app.clock, app.actions, app.debug, rig.texts()) == (2, [4, 4], True, [])
    assert app.recording().seed == 1


@pytest.mark.parametrize(
    ("guess", "ours"),
    [
        ("update", "on_update"),
        ("draw", "on_draw"),
        ("setup", "on_start"),
        ("quit", "close"),
        ("screen", "canvas"),
        ("start", "start_loop"),
        ("add_child", "add_node"),
    ],
)
def test_another_engines_name_gets_an_error_that_names_ours(guess, ours):
    for app in App(), Game(Node2D()):
        with pytest.raises(AttributeError, match=ours):
            getattr(app, guess)
        assert not hasattr(type(app), "__getattr__")


@pytest.mark.parametrize(
    ("guess", "ours"),
    [
        ("on_key_press", "on_key_pressed"),
        ("on_mouse_press", "on_mouse_pressed"),
        ("on_mouse_motion", "on_mouse_moved"),
        ("on_mouse_scroll", "on_wheel_moved"),
        ("on_resize", "on_window_resized"),
        ("on_close", "on_close_requested"),
    ],
)
def test_arcades_hooks_are_refused_with_ours(guess, ours):
    with pytest.raises(TypeError, match=rf"(mean|Name it) {ours}\b"):
        type("Mine", (App,), {guess: lambda self: None})


def test_a_godot_callback_that_nothing_calls_is_refused(tmp_path):
    script = tmp_path / "idle.py"  # The check reads the game's source files.
    script.write_text("class Idle(App):\n    def _physics_process(self, delta): ...\nIdle()")
    with pytest.raises(TypeError, match="Override on_update"):
        runpy.run_path(str(script), {"App": App}, "idle")


def test_a_programs_own_members_of_such_names_work(start):
    class Quitter:
        def quit(self):
            self.close()

    class Mine(App, Quitter):
        def setup(self):
            self._ready()

        def _ready(self):
            self.screen = "title"

        def start(self):
            self.setup()

        def on_start(self):
            self.start()
            self.quit()

    rig = start(app := Mine())
    assert (app.screen, rig.loop.running) == ("title", False)
