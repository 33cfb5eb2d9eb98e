"""Signals, lost backends, windows that refuse a frame and polls that do not return."""

import ctypes
import os
import signal
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from tussock.game import App
from tussock.values import BackendLostError, Key, KeyPressed, WindowFullscreen

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGHUP.")


@pytest.fixture
def run(backends, monkeypatch, tmp_path):
    """Runs an app on the fake backends, with these members in its platform."""
    monkeypatch.setenv("TUSSOCK_HOME", str(tmp_path / "home"))

    def run(app, **members):
        backends.register("platform", "glfw", **members)
        backends.register("renderer", "soft")
        return app.run()

    return run


@pytest.fixture
def default_signals():
    """A test run under nohup ignores SIGHUP."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


class Saver(App):
    stops = 0

    def __init__(self, on_frame=lambda: None, **options):
        super().__init__(name="Saver", **options)
        self.on.frame_begin(on_frame)

    def on_stop(self):
        self.stops += 1
        self.settings["stopped"] = self.fullscreen = True

    def assert_saved(self):
        assert self.stops == 1
        stored = Path(self.settings.path).read_text()
        assert '"stopped": true' in stored
        assert '"fullscreen": true' in stored
        assert list(Path(os.environ["TUSSOCK_HOME"]).rglob("*.replay")) == []


@posix_only
@pytest.mark.parametrize(
    "names", [["SIGTERM"], ["SIGHUP"], ["SIGHUP", "SIGHUP"], ["SIGTERM", "SIGHUP"]]
)
def test_a_signal_to_end_stops_the_app_in_order(run, default_signals, caplog, names):
    numbers = [getattr(signal, name) for name in names]
    app = Saver(lambda: list(map(signal.raise_signal, numbers)))
    with pytest.raises(SystemExit, match=str(128 + numbers[0])):
        run(app)
    app.assert_saved()
    assert ("SIGHUP" in caplog.text) == (names[0] == "SIGHUP")
    assert set(map(signal.getsignal, numbers)) == {signal.SIG_DFL}


@posix_only
def test_under_nohup_the_game_plays_on(run, default_signals):
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    app = Saver(lambda: signal.raise_signal(signal.SIGHUP) or (app.uptime > 1 and app.close()))
    run(app).assert_saved()


def test_a_closing_windows_console_is_held_open_until_the_game_has_saved(run, monkeypatch):
    handlers, stops_at_return = [], []

    def set_handler(handler, add):
        (handlers.append if add else handlers.remove)(handler)

    def close_console():
        assert handlers[0](0) is False  # Ctrl-C is Python's.
        handlers[0](2)
        stops_at_return.append(app.stops)

    system = threading.Thread(target=close_console)
    app = Saver(lambda: system.ident or system.start())
    app.open_storage()
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=set_handler)
    monkeypatch.setattr(ctypes, "WinDLL", {"kernel32": kernel32}.get, raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", lambda *types: lambda call: call, raising=False)
    monkeypatch.setattr("tussock.game._signals.sys", SimpleNamespace(platform="win32"))
    run(app)
    system.join()
    app.assert_saved()
    assert (stops_at_return, handlers) == ([1], [])


@pytest.mark.parametrize("pacing", ["fixed", "turns"])
def test_a_lost_window_stops_the_app_and_is_no_crash(run, pacing):
    def poll(platform):
        if platform.time > 102:
            raise BackendLostError("The window is gone.")
        return []

    app = Saver(pacing=pacing)
    app.on.close_requested(lambda: None)
    with pytest.raises(BackendLostError, match=r"^The window is gone\.$"):
        run(app, poll=poll)
    app.assert_saved()
    assert app.recording().crash is None


@pytest.mark.parametrize("kind", ["turns", "still", "waiting"])
def test_a_frame_that_the_window_refuses_is_offered_until_it_is_shown(start, kind):
    app = App(pacing="turns" if kind == "turns" else "fixed")
    app.needs_redraw = lambda: kind == "turns"
    rig, offers = start(app), []
    ready = rig.platform.time + 1
    rig.renderer.present = lambda: offers.append(rig.platform.time >= ready) or offers[-1]
    rig.frame()
    rig.frame()
    drawn = len(rig.renderer.frames)
    if kind == "waiting":
        app.wait(3)
    while rig.platform.time < ready + 2:
        rig.loop.frame()
        rig.loop.wait()
    assert (offers.count(True), offers[-1], len(rig.renderer.frames)) == (1, True, drawn)


def dragging(seconds):
    """A platform's members. Its next `poll` after a frame lasts this long, and calls back."""

    def poll(platform):
        if platform.__dict__.pop("drag", False):
            for _ in range(round(seconds * 64)):
                platform.time += 1 / 64
                platform.callback()
        events, platform.events = platform.events, []
        return events

    def while_blocked(platform, callback):
        platform.callback = callback

    return {"poll": poll, "while_blocked": while_blocked}


@pytest.mark.parametrize(("max_fps", "draws"), [(None, 128), (32, 64)])
def test_frames_go_on_while_a_drag_holds_up_the_poll(run, max_fps, draws):
    app, ticks, drawn = App(max_fps=max_fps), [], []
    app.on.start(lambda: setattr(app.platform, "drag", True))
    app.on.update(ticks.append)
    app.on.draw(drawn.append)
    app.on.frame_begin(lambda: app.uptime > 2.001 and app.close())
    run(app, **dragging(2))
    assert (len(ticks), len(drawn)) == (120, pytest.approx(draws, abs=2))


def test_no_frame_runs_inside_a_hook_that_waits_through_a_drag(run):
    app, calls = App(), []

    @app.on.update
    def wait(dt):
        calls.append(dt)
        app.platform.drag = True
        app.wait(1)
        app.close()

    run(app, **dragging(0.5))
    assert len(calls) == 1


def test_fullscreen_follows_the_systems_own_button(start):
    app = App()
    app.on.key_pressed(lambda key: setattr(app, "fullscreen", not app.fullscreen))
    rig = start(app)
    rig.frame(WindowFullscreen(True))
    assert app.fullscreen is True
    rig.frame(KeyPressed(Key.F11))
    assert rig.platform.fullscreen is False
