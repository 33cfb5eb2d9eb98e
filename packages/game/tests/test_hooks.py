"""An App's hooks: their order, closing from inside them, and errors that leave them."""

import pytest

from tussock.game import App
from tussock.values import (
    CloseRequested,
    Color,
    FileDropped,
    Key,
    KeyPressed,
    KeyReleased,
    PadConnected,
    PadDisconnected,
    WindowExposed,
    WindowFocused,
    WindowResized,
)

EVENTS = (
    KeyPressed(Key.A),
    KeyReleased(Key.A),
    WindowResized(640, 480),
    PadConnected(0, "Pad"),
    PadDisconnected(0),
)
EVENT_HOOKS = ["key_down", "key_up", "resize", "gamepad_connected", "gamepad_disconnected"]
HOOKS = ["start", "event", *EVENT_HOOKS, "frame_begin", "update", "needs_redraw", "draw"]
HOOKS += ["frame_end"]
SHUTDOWN = ["stop", "close renderer", "close window"]


class Logger(App):
    """Logs each hook, and calls whatever `acts` has for it."""

    def __init__(self, **acts):
        super().__init__()
        self.log, self.acts, self.arguments, self.wants_draw = [], acts, {}, True

    def note(self, hook, *arguments):
        self.log.append(hook)
        self.arguments[hook] = arguments
        if hook in self.acts:
            self.acts[hook](self)

    def on_start(self):
        self.note("start")

    def on_stop(self):
        self.note("stop")

    def on_event(self, event):
        self.note("event", event)

    def on_key_pressed(self, key):
        self.note("key_down", key)

    def on_key_released(self, key):
        self.note("key_up", key)

    def on_window_resized(self, width, height):
        self.note("resize", width, height)

    def on_pad_connected(self, slot, name):
        self.note("gamepad_connected", slot)

    def on_pad_disconnected(self, slot):
        self.note("gamepad_disconnected", slot)

    def on_frame_begin(self):
        self.note("frame_begin")

    def on_update(self, dt):
        self.note("update", dt)

    def needs_redraw(self):
        self.note("needs_redraw")
        return self.wants_draw

    def on_draw(self, canvas):
        self.note("draw")

    def on_frame_end(self):
        self.note("frame_end")


@pytest.fixture
def run(backends):
    """Runs an app whose every frame has all of EVENTS and two ticks."""

    def run(app):
        def poll(platform):
            platform.time += 2 / 60
            assert platform.time < 101, "The loop did not end."
            return EVENTS

        def init(platform):
            platform.log, platform.time = app.log, 100.0

        backends.register("platform", "glfw", poll=poll, __init__=init)
        backends.register("renderer", "soft")
        return app.run()

    return run


def raiser(error):
    def act(app):
        raise error

    return act


def test_a_frame_is_events_then_ticks_then_the_draw(start):
    app = Logger()
    rig = start(app)
    assert rig.log == ["open for pixels", "show", "start"]
    assert rig.frame(*EVENTS, after=2 / 60) == [
        *(each for hook in EVENT_HOOKS for each in ("event", hook)),
        *("frame_begin", "update", "update", "needs_redraw", "draw"),
        *("render", "frame_end", "present"),
    ]
    given = [app.arguments[hook] for hook in (*EVENT_HOOKS, "update")]
    assert given == [(Key.A,), (Key.A,), (640, 480), (0,), (0,), (1 / 60,)]


def test_repeats_and_other_events_reach_only_on_event(start):
    rig = start(Logger())
    rig.frame(KeyPressed(Key.A))
    log = rig.frame(KeyPressed(Key.A, repeat=True), FileDropped("a.png"))
    assert log[:3] == ["event", "event", "frame_begin"]


def test_losing_focus_lets_go_of_each_key_once(start):
    rig = start(Logger())
    rig.frame(KeyPressed(Key.A), KeyPressed(Key.B))
    assert rig.frame(WindowFocused(False), KeyReleased(Key.A)).count("key_up") == 2


def test_a_skipped_draw_skips_frame_end_but_a_lost_picture_is_drawn(start):
    app = Logger()
    app.wants_draw = False
    rig = start(app)
    assert "present" in rig.frame()
    assert rig.frame() == ["frame_begin", "update", "needs_redraw"]
    assert "present" in rig.frame(WindowExposed())
    assert "present" in rig.frame(WindowResized(640, 480))
    app.scale_mode = "stretch"
    assert "present" not in rig.frame()


def test_the_picture_can_be_read_in_frame_end(start):
    seen = []
    app = Logger(frame_end=lambda app: seen.append(app.screenshot()))
    app.background = Color.TEAL
    start(app).frame()
    assert (seen[0].size, seen[0].getpixel((0, 0))) == ((640, 480), Color.TEAL)


def test_the_close_button_closes_unless_its_hook_is_overridden(start):
    class Asks(App):
        def on_close_requested(self):
            self.asked = True

    plain, asks = start(App()), start(app := Asks())
    plain.frame(KeyPressed(Key.ESCAPE), KeyPressed(Key.F2))
    assert plain.loop.running
    plain.frame(CloseRequested())
    asks.frame(CloseRequested())
    assert (plain.loop.running, asks.loop.running, app.asked) == (False, True, True)


@pytest.mark.parametrize("hook", HOOKS)
def test_after_close_in_any_hook_no_other_hook_starts(run, hook):
    app = Logger(**{hook: App.close})
    assert run(app) is app
    finishing = {"draw": ["render", "frame_end", "present"], "frame_end": ["present"]}
    assert app.log[app.log.index(hook) + 1 :] == finishing.get(hook, []) + SHUTDOWN


@pytest.mark.parametrize("hook", HOOKS)
@pytest.mark.parametrize("kind", [ValueError, KeyboardInterrupt])
def test_an_error_in_any_hook_comes_out_unchanged_after_the_shutdown(run, hook, kind):
    error = kind("mine")
    app = Logger(**{hook: raiser(error)})
    with pytest.raises(kind) as caught:
        run(app)
    assert caught.value is error
    assert caught.traceback[-1].name == "act"
    assert app.log[app.log.index(hook) + 1 :] == SHUTDOWN


def test_an_error_in_on_stop_comes_out_after_the_backends_close(run):
    app = Logger(update=App.close, stop=raiser(OSError("disk full")))
    with pytest.raises(OSError, match="disk full"):
        run(app)
    assert app.log[-3:] == SHUTDOWN


def test_a_second_error_while_closing_is_logged_and_the_first_comes_out(run, caplog):
    app = Logger(update=raiser(KeyError("first")), stop=raiser(OSError("second")))
    with pytest.raises(KeyError, match="first"):
        run(app)
    assert "OSError: second" in caplog.text
    assert app.log[-3:] == SHUTDOWN


def test_an_app_runs_once_and_opens_nothing_for_a_second_try(run):
    app = run(Logger(start=App.close))
    app.log.clear()
    with pytest.raises(RuntimeError, match="Make a new one"):
        app.run()
    assert app.log == []


def test_a_missing_super_init_is_named():
    class Forgetful(App):
        def __init__(self):
            pass

    with pytest.raises(TypeError, match=r"Forgetful.__init__ must call super"):
        Forgetful().run()


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("on_updat", "Did you mean on_update"),
        ("on_draw", r"def on_draw\(self, canvas\)"),
        ("update", "Name it on_update"),
        ("run", "Choose another name"),
    ],
)
def test_a_wrong_hook_fails_when_its_class_is_defined(name, advice):
    with pytest.raises(TypeError, match=advice):
        type("Mine", (App,), {name: lambda self: None})
