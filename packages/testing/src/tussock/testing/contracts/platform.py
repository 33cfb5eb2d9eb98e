"""The test suite that every Platform must pass, real or fake.

Subclass `PlatformContract` under a name that starts with `Test`, and give it a `driver` fixture.
"""

import itertools
import time
from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

import pytest

from tussock.values import (
    CloseRequested,
    Event,
    Key,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MouseMoved,
    MousePressed,
    MouseReleased,
    PadAxis,
    PadButton,
    PadConnected,
    PadDisconnected,
    PadMoved,
    PadPressed,
    PadReleased,
    Platform,
    Presentation,
    TextEntered,
    WheelMoved,
    WindowResized,
    WindowSettings,
)

TIMEOUT_SECONDS = 30.0
_E = TypeVar("_E", bound=Event)


class PlatformDriver(Protocol):
    """Acts as the user of the platform under test.

    An action may take effect later. One that the platform cannot receive should skip the test.
    """

    def create(self) -> Platform:
        """Returns a platform with no window, on a 1x display with a US keyboard and no gamepad."""

    def focus(self, platform: Platform, caption: str) -> None:
        """Focuses the shown window with this caption, which then gets the actions below."""

    def key(self, key: Key, down: bool) -> None:
        """Presses or releases a key."""

    def type_text(self, text: str) -> None:
        """Types text on the keyboard."""

    def move_mouse(self, x: int, y: int) -> None:
        """Moves the pointer to a pixel of the window."""

    def mouse_button(self, button: MouseButton, down: bool) -> None:
        """Presses or releases a mouse button."""

    def scroll(self, right: int, down: int) -> None:
        """Turns the wheel one notch, along one axis, as if to move through a page that way."""

    def resize(self, width: int, height: int) -> None:
        """Resizes the window, in pixels."""

    def request_close(self) -> None:
        """Clicks the window's close button."""

    def plug_pad(self, plugged: bool) -> None:
        """Plugs in or pulls out the one gamepad."""

    def pad_button(self, button: PadButton, down: bool) -> None:
        """Presses or releases a gamepad button."""

    def pad_axis(self, axis: PadAxis, value: float) -> None:
        """Moves a stick's axis, from -1 to 1, or a trigger, from 0 to 1."""


class _Window:
    """A platform under test, with every event that it has given."""

    def __init__(self, driver: PlatformDriver, caption: str) -> None:
        self.platform = driver.create()
        self.events: list[Event] = []
        self._driver = driver
        self._caption = caption

    def open(self, presentation: Presentation) -> None:
        self.platform.open(WindowSettings(320, 200, self._caption), presentation)
        self.platform.show()
        self.focus()

    def focus(self) -> None:
        self._driver.focus(self.platform, self._caption)

    def seen(self, *kinds: type[_E]) -> list[_E]:
        return [event for event in self.events if isinstance(event, kinds)]

    def wait_until(self, done: Callable[[], object], what: object) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while True:
            self.events += self.platform.poll()
            if done():
                return
            assert time.monotonic() < deadline, f"Timed out waiting for {what}. Got {self.events}."
            time.sleep(0.005)

    def wait_for(self, event: Event) -> None:
        self.wait_until(lambda: event in self.events, event)


_Opener = Callable[[], _Window]


class PlatformContract:
    """The tests of a Platform. A subclass supplies a `PlatformDriver` as the fixture `driver`."""

    presentation = Presentation.PIXELS
    """What the windows are opened for. A second subclass can test the other kind of renderer."""

    @pytest.fixture
    def open_window(self, driver: PlatformDriver) -> Iterator[_Opener]:
        windows: list[_Window] = []

        def open_window() -> _Window:
            windows.append(_Window(driver, f"Contract {len(windows)}"))
            windows[-1].open(self.presentation)
            return windows[-1]

        yield open_window
        for window in windows:
            window.platform.close()

    @pytest.fixture
    def window(self, open_window: _Opener) -> _Window:
        return open_window()

    def test_the_window_has_the_size_asked_for(self, window: _Window) -> None:
        assert (window.platform.size, window.platform.content_scale) == ((320, 200), 1.0)

    def test_the_refresh_rate_is_positive_or_unknown(self, window: _Window) -> None:
        rate = window.platform.refresh_rate
        assert rate is None or rate > 0

    @pytest.mark.parametrize("seconds", [-1.0, 0.0, 0.0003, 1 / 60])
    def test_sleeping_moves_the_clock_on_far_enough(self, window: _Window, seconds: float) -> None:
        before = window.platform.now()
        window.platform.sleep(seconds)
        assert window.platform.now() - before >= max(seconds, 0) - 1e-9

    @pytest.mark.parametrize("seconds", [-1.0, 0.0, 0.1])
    def test_a_wait_with_no_event_ends_and_does_not_spin(
        self, window: _Window, seconds: float
    ) -> None:
        platform, waits = window.platform, 0
        until = platform.now() + seconds
        platform.wait(seconds)
        while (left := until - platform.now()) > 1e-9:
            platform.poll()
            platform.wait(left)
            waits += 1
        assert waits < 50

    def test_a_key_ends_a_wait_and_is_kept_for_the_next_poll(
        self, driver: PlatformDriver, window: _Window
    ) -> None:
        platform = window.platform
        until = platform.now() + TIMEOUT_SECONDS
        driver.key(Key.A, True)
        driver.key(Key.A, False)
        while KeyReleased(Key.A) not in window.events:
            platform.wait(TIMEOUT_SECONDS)
            window.events += platform.poll()
            assert platform.now() < until, f"The wait slept through a key. Got {window.events}."
        assert KeyPressed(Key.A) in window.events

    def test_locales_need_no_window(self, driver: PlatformDriver) -> None:
        locales = driver.create().preferred_locales()
        assert isinstance(locales, tuple)
        assert all(part.isalnum() for tag in locales for part in tag.split("-"))

    def test_taps_between_two_polls_arrive_in_order_and_once(
        self, driver: PlatformDriver, window: _Window
    ) -> None:
        keys = Key.W, Key.LEFT_SHIFT, Key.UP
        for key, down in itertools.product(keys, (True, False)):
            driver.key(key, down)
        window.wait_for(KeyReleased(Key.UP))
        window.events += window.platform.poll()
        repeats = [event for event in window.seen(KeyPressed) if event.repeat]
        taps = [event for event in window.seen(KeyPressed, KeyReleased) if event not in repeats]
        assert taps == [event for key in keys for event in (KeyPressed(key), KeyReleased(key))]

    def test_typed_text_arrives(self, driver: PlatformDriver, window: _Window) -> None:
        driver.type_text("Hi, 5!")
        window.wait_until(
            lambda: "".join(event.text for event in window.seen(TextEntered)) == "Hi, 5!", "text"
        )

    def test_keys_are_labelled_in_capitals_or_by_name(self, window: _Window) -> None:
        keys = Key.W, Key.DIGIT_7, Key.SPACE, Key.PAGE_UP, Key.NUMPAD_1
        labels = [window.platform.key_label(key) for key in keys]
        assert labels == ["W", "7", "Space", "PageUp", "Numpad1"]
        assert all(window.platform.key_label(key).strip() for key in Key)

    @pytest.mark.parametrize("button", MouseButton, ids=lambda button: button.name)
    def test_a_drag_says_where_it_began_and_ended(
        self, driver: PlatformDriver, window: _Window, button: MouseButton
    ) -> None:
        driver.move_mouse(10, 20)
        driver.mouse_button(button, True)
        driver.move_mouse(300, 150)
        driver.mouse_button(button, False)
        window.wait_until(lambda: window.seen(MouseReleased), "the release")
        assert window.seen(MouseMoved, MousePressed, MouseReleased)[-3:] == [
            MousePressed(button, 10, 20),
            MouseMoved(300, 150),
            MouseReleased(button, 300, 150),
        ]

    def test_the_wheel_counts_down_and_right_as_positive(
        self, driver: PlatformDriver, window: _Window
    ) -> None:
        turns = [(0, 1), (0, -1), (1, 0), (-1, 0)]
        driver.move_mouse(50, 50)
        for turn in turns:
            driver.scroll(*turn)
        window.wait_until(lambda: len(window.seen(WheelMoved)) >= 4, "four notches")
        assert window.seen(WheelMoved) == [WheelMoved(*turn) for turn in turns]

    def test_the_size_follows_a_resize(self, driver: PlatformDriver, window: _Window) -> None:
        driver.resize(401, 251)
        window.wait_for(WindowResized(401, 251))
        assert window.platform.size == (401, 251)

    def test_a_request_to_close_leaves_the_window_working(
        self, driver: PlatformDriver, window: _Window
    ) -> None:
        driver.request_close()
        window.wait_for(CloseRequested())
        self._expect_keys(driver, window, Key.A)

    def test_the_clipboard_gives_back_what_it_was_given(self, window: _Window) -> None:
        for text in ("Grüße, 日本 🌱", ""):
            window.platform.set_clipboard(text)
            assert window.platform.get_clipboard() == text

    def test_closing_is_harmless_at_any_time_and_allows_reopening(
        self, driver: PlatformDriver, window: _Window
    ) -> None:
        driver.create().close()
        for presentation, key in ((Presentation.SURFACE, Key.A), (Presentation.PIXELS, Key.B)):
            window.platform.close()
            window.platform.close()
            window.open(presentation)
            self._expect_keys(driver, window, key)
        window.platform.present_pixels(memoryview(bytes(320 * 200 * 4)), 320, 200)

    @pytest.mark.parametrize("closed_first", [0, 1])
    def test_two_windows_keep_their_own_events_and_close_in_any_order(
        self, driver: PlatformDriver, open_window: _Opener, closed_first: int
    ) -> None:
        windows = [open_window(), open_window()]
        for window, key in zip(windows, (Key.A, Key.B), strict=True):
            window.focus()
            self._expect_keys(driver, window, key)
        windows[0].events += windows[0].platform.poll()
        pressed = [{event.key for event in window.seen(KeyPressed)} for window in windows]
        assert pressed == [{Key.A}, {Key.B}]
        windows.pop(closed_first).platform.close()
        windows[0].focus()
        self._expect_keys(driver, windows[0], Key.C)

    def test_a_gamepad_is_heard_from_plugging_in_to_pulling_out(
        self, driver: PlatformDriver, window: _Window
    ) -> None:
        driver.plug_pad(True)
        window.wait_until(lambda: window.seen(PadConnected), "the pad")
        driver.pad_button(PadButton.A, True)
        window.wait_for(PadPressed(0, PadButton.A))
        driver.pad_button(PadButton.A, False)
        window.wait_for(PadReleased(0, PadButton.A))
        moves = [(PadAxis.LEFT_Y, -1.0), (PadAxis.LEFT_TRIGGER, 1.0), (PadAxis.LEFT_TRIGGER, 0.0)]
        for axis, value in moves:
            driver.pad_axis(axis, value)
            window.wait_for(PadMoved(0, axis, value))
        assert window.seen(PadMoved) == [PadMoved(0, *move) for move in moves]
        driver.plug_pad(False)
        window.wait_for(PadDisconnected(0))
        assert [event.slot for event in window.seen(PadConnected)] == [0]

    @staticmethod
    def _expect_keys(driver: PlatformDriver, window: _Window, key: Key) -> None:
        driver.key(key, True)
        driver.key(key, False)
        window.wait_for(KeyReleased(key))
