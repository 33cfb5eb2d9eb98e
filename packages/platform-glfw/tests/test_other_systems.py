"""Windows and macOS, against stand-ins that behave as their documentation and GLFW's source say."""

import ctypes
import sys
import time
from types import SimpleNamespace
from unittest import mock

import pytest

from tussock.platform_glfw import GlfwPlatform
from tussock.values import (
    BackendUnavailableError,
    Presentation,
    WindowExposed,
    WindowFullscreen,
    WindowSettings,
)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0)
    for name in ("monotonic", "perf_counter"):
        monkeypatch.setattr(time, name, lambda: clock.now)
    return clock


def shown(**settings):
    platform = GlfwPlatform()
    platform.open(WindowSettings(640, 480, **settings), Presentation.SURFACE)
    platform.show()
    return platform


class AppKitWindow:
    """It takes half a second to change, and drops requests meanwhile or while its size is fixed."""

    def __init__(self, clock):
        self.fullscreen, self.resizable = False, True
        self._clock, self._busy_until = clock, 0

    def toggle(self):
        if self._clock.now >= self._busy_until and (self.resizable or self.fullscreen):
            self.fullscreen, self._busy_until = not self.fullscreen, self._clock.now + 0.5

    def send(self, window, selector, *arguments):
        if selector == b"styleMask":
            return 0b111 | self.fullscreen << 14
        assert (selector, arguments) == (b"toggleFullScreen:", (None,))
        return self.toggle()

    def play(self, platform, seconds):
        events = []
        for _ in range(round(seconds * 20)):
            events += platform.poll()
            self._clock.now += 0.05
        return events


@pytest.fixture
def mac(glfw, clock, monkeypatch):
    window = AppKitWindow(clock)
    objc = mock.Mock(objc_msgSend=window.send)
    objc.sel_registerName.side_effect = lambda name: name.value
    monkeypatch.setattr(ctypes, "CDLL", lambda path: objc)
    monkeypatch.setattr(ctypes, "cast", lambda function, signature: function)
    glfw.get_platform.return_value = glfw.PLATFORM_COCOA
    glfw.set_window_attrib = lambda _, name, value: setattr(window, "resizable", value)
    yield window
    glfw.set_window_monitor.assert_not_called()  # It is what changes the video mode.


@pytest.mark.parametrize("resizable", [True, False])
def test_fullscreen_on_macos_is_the_systems_own(mac, resizable):
    mac.resizable = resizable
    platform = shown(fullscreen=True, resizable=resizable)
    assert (mac.play(platform, 3), mac.fullscreen) == ([], True)
    platform.set_fullscreen(False)
    assert (mac.play(platform, 3), mac.fullscreen, mac.resizable) == ([], False, resizable)


def test_a_request_during_the_animation_is_carried_out_after_it(mac):
    platform = shown(fullscreen=True)
    mac.play(platform, 0.1)
    platform.set_fullscreen(False)
    assert (mac.play(platform, 3), mac.fullscreen) == ([], False)


def test_the_green_button_is_reported_and_the_game_can_undo_it(mac):
    platform = shown()
    mac.toggle()
    assert mac.play(platform, 0.1) == [WindowFullscreen(True)]
    platform.set_fullscreen(True)
    assert (mac.play(platform, 3), mac.fullscreen) == ([], True)
    platform.set_fullscreen(False)
    assert (mac.play(platform, 3), mac.fullscreen) == ([], False)


def test_a_request_that_macos_keeps_refusing_is_given_up_and_reported(mac):
    mac.toggle = lambda: None
    assert mac.play(shown(fullscreen=True), 9) == [WindowFullscreen(False)]


@pytest.fixture
def drag(glfw, clock):
    """Makes GLFW's poll and wait last for ten steps of the system's own loop."""

    def drag(step):
        def blocked(*timeout):
            assert glfw.poll_events.call_count + glfw.wait_events_timeout.call_count == 1
            for _ in range(10):
                clock.now += 0.016
                step()

        glfw.poll_events.side_effect = glfw.wait_events_timeout.side_effect = blocked

    return drag


def test_a_resize_that_holds_up_the_poll_calls_back_and_hands_its_events_over(glfw, drag):
    platform, heard = shown(), []
    platform.while_blocked(lambda: heard.append(platform.poll()))
    refresh = glfw.set_window_refresh_callback.call_args.args[1]
    drag(lambda: refresh(None))
    assert platform.poll() == []
    assert heard == [[WindowExposed()] * 3, *[[WindowExposed()]] * 7]


def test_an_error_in_the_callback_comes_out_of_the_poll_and_ends_the_calls(glfw, drag):
    platform, callback = shown(), mock.Mock(side_effect=KeyboardInterrupt)
    platform.while_blocked(callback)
    refresh = glfw.set_window_refresh_callback.call_args.args[1]
    drag(lambda: refresh(None))
    with pytest.raises(KeyboardInterrupt):
        platform.poll()
    assert callback.call_count == 1


@pytest.mark.parametrize(("timeout", "calls"), [(0, 9), (0.1, 3)])
def test_a_move_on_windows_calls_back_by_a_timer(glfw, drag, clock, monkeypatch, timeout, calls):
    timers = {}

    def set_timer(window, number, milliseconds, procedure):
        timers[window.value, number.value] = clock.now + milliseconds / 1000, procedure

    def run_timers():
        for due, procedure in list(timers.values()):
            if clock.now >= due:
                procedure(7, 0x113, 1, 0)

    user32 = SimpleNamespace(
        SetTimer=set_timer, KillTimer=lambda window, number: timers.pop((7, number.value))
    )
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "WinDLL", {"user32": user32}.get, raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", lambda *types: lambda call: call, raising=False)
    platform, callback = shown(), mock.Mock()
    platform.while_blocked(callback)
    drag(run_timers)
    platform.wait(timeout) if timeout else platform.poll()
    assert (callback.call_count, timers) == (calls, {})


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_advice_about_opengl_fits_the_system(glfw, monkeypatch, system):
    monkeypatch.setattr(sys, "platform", system)
    glfw.create_window.return_value = None
    glfw.get_error.return_value = 1, b"No driver"
    with pytest.raises(BackendUnavailableError, match="graphics driver") as caught:
        GlfwPlatform().open(WindowSettings(640, 480), Presentation.PIXELS)
    assert ("apt " in str(caught.value)) == (system == "linux")
