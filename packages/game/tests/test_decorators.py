"""Plain functions on an App: attaching, mistakes, polling and waiting."""

import inspect
import re
from dataclasses import astuple
from importlib import metadata

import pytest

from tussock import values as v
from tussock.game import App, Game
from tussock.scenegraph import Node2D

EVENTS = [
    v.KeyReleased(v.Key.A),
    v.MouseMoved(1, 2),
    v.MousePressed(v.MouseButton.RIGHT, 3, 4),
    v.MouseReleased(v.MouseButton.LEFT, 5, 6),
    v.WheelMoved(0, -1),
    v.PadConnected(1, "Other"),
    v.PadDisconnected(0),
    v.PadPressed(0, v.PadButton.B),
    v.PadReleased(0, v.PadButton.A),
    v.PadMoved(0, v.PadAxis.LEFT_X, 0.5),
    v.TextEntered("é"),
    v.TextEdited("にほ", 1, 0),
    v.FileDropped("a.png"),
    v.TextDropped("words"),
    v.WindowFocused(True),
    v.MouseFocused(False),
    v.WindowExposed(),
    v.WindowMoved(7, 8),
    v.WindowResized(640, 480),
    v.WindowVisible(False),
    v.WindowFullscreen(True),
    v.CloseRequested(),
]
BEFORE = [
    v.KeyPressed(v.Key.A),
    v.MousePressed(v.MouseButton.LEFT, 0, 0),
    v.PadConnected(0, "Pad"),
    v.PadPressed(0, v.PadButton.A),
]


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: type(event).__name__)
def test_an_events_fields_reach_the_method_and_then_the_function(start, event):
    name, heard = re.sub(r"\B([A-Z])", r"_\1", type(event).__name__).lower(), []
    app = type("Own", (App,), {f"on_{name}": lambda _, *got: heard.append(("method", got))})()
    getattr(app.on, name)(lambda *got: heard.append(("function", got)))
    rig = start(app)
    rig.frame(*BEFORE)
    heard.clear()
    rig.frame(event)
    assert heard == [("method", astuple(event)), ("function", astuple(event))]


def test_the_decorators_are_the_hooks_with_the_same_types():
    declared = {}
    for name in filter(lambda name: name.startswith("on_"), dir(App)):
        types = [*inspect.signature(getattr(App, name)).parameters.values()][1:]
        listed = ", ".join(each.annotation.__name__ for each in types)
        declared[name[3:]] = f"Decorator[{listed or '()'}]"
    assert type(App().on).__annotations__ == declared


@pytest.mark.parametrize("make", [App, lambda: Game(Node2D())], ids=["App", "Game"])
def test_functions_run_in_the_order_of_a_frame_and_then_as_attached(start, make):
    app, heard = make(), []
    names = ["start", "event", "key_pressed", "frame_begin", "update", "draw", "frame_end", "stop"]
    for number in (1, 2):
        for name in names:
            getattr(app.on, name)(lambda *_, mark=(name, number): heard.append(mark))
    rig = start(app)
    rig.frame(v.KeyPressed(v.Key.A))
    rig.loop.__exit__()
    assert heard == [(name, number) for name in names for number in (1, 2)]


def test_a_function_attaches_once_and_can_remove_itself(start):
    app, heard = App(), []

    @app.on.update
    @app.on.update
    def once(dt):
        heard.append("once")
        app.on.update.remove(once)

    app.on.update(lambda dt: heard.append("always"))
    start(app).frame(after=2 / 60)
    assert heard == ["once", "always", "always"]


def test_a_function_on_close_requested_has_the_last_word(start):
    rig = start(app := App())
    ask = app.on.close_requested(lambda: None)
    rig.frame(v.CloseRequested())
    assert rig.loop.running
    app.on.close_requested.remove(ask)
    rig.frame(v.CloseRequested())
    assert not rig.loop.running


async def later(dt):
    pass


@pytest.mark.parametrize(
    ("mistake", "fix"),
    [
        (lambda app: app.on.updat, "Did you mean app.on.update?"),
        (lambda app: app.on.on_draw, "Did you mean app.on.draw?"),
        (lambda app: app.on_update(print), "write @app.on.update"),
        (lambda app: app.on_start(print), "write @app.on.start"),
        (lambda app: app.on("update"), "@app.on.update"),
        (lambda app: setattr(app.on, "draw", print), "app.on.draw(function)"),
        (lambda app: app.on.draw(lambda: None), "Write `def draw(canvas)`"),
        (lambda app: app.on.update(lambda self, dt: None), "Write `def update(dt)`"),
        (lambda app: app.on.mouse_pressed(lambda x, y, button: None), "(button, x, y)"),
        (lambda app: app.on.update(later), "`def later(dt)`, no async"),
        (lambda app: app.on.key_pressed("Space"), "takes a function"),
    ],
)
def test_a_mistake_fails_at_once_with_its_fix(mistake, fix):
    with pytest.raises((TypeError, AttributeError), match=re.escape(fix)):
        mistake(App())


@pytest.mark.parametrize("name", ["A", "Mouse.Left", "Pad.A"])
def test_a_press_is_polled_in_one_tick_and_a_held_button_in_all(start, name):
    app, seen = App(), []
    app.on.update(lambda dt: seen.append((app.is_pressed(name), app.is_down(name))))
    rig = start(app)
    rig.frame(*BEFORE, after=2 / 60)
    assert seen == [(True, True), (False, True)]
    rig.frame(v.WindowFocused(False), v.PadReleased(0, v.PadButton.A))
    assert app.is_released(name)
    assert not app.is_pressed("Pad.A", slot=9)


def test_a_wait_keeps_events_repairs_the_window_and_owes_no_ticks(start):
    app, heard = App(), []
    app.on.key_pressed(heard.append)
    app.on.update(lambda dt: heard.append("tick"))
    rig = start(app)
    rig.frame()
    rig.platform.events += [v.KeyPressed(v.Key.A), v.WindowExposed()]
    rig.log.clear()
    app.wait(3)
    assert (heard, rig.log) == (["tick"], ["render", "present"])
    assert app.uptime == pytest.approx(3 + 1 / 60)
    rig.frame()
    assert heard == ["tick", v.Key.A, "tick"]


def test_a_request_to_close_ends_a_wait(start):
    rig = start(app := App())
    rig.platform.events.append(v.CloseRequested())
    app.wait(60)
    rig.frame(after=0)
    assert (app.uptime, rig.loop.running) == (0, False)


def test_delta_is_the_time_since_the_frame_began(start):
    app, seen = App(), []
    app.on.update(lambda dt: app.platform.sleep(0.004))
    app.on.draw(lambda canvas: seen.append(app.delta))
    start(app).frame()
    assert seen == [pytest.approx(0.004)]


def test_a_run_looks_through_the_installed_distributions_once(backends, monkeypatch):
    backends.register("platform", "glfw")
    backends.register("renderer", "soft")
    looks, real = [], metadata.distributions
    monkeypatch.setattr(metadata, "distributions", lambda: looks.append(1) or real())
    app = App(platform="glfw", renderer="soft")
    app.on.start(app.close)
    app.run()
    assert looks == [1]
