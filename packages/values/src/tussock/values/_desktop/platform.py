"""DesktopPlatform, which passes most calls on to its window, if it has one."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from .._controls import control_name
from .._events import Event
from .._keys import Key
from .._platform import NativeSurface, Presentation, WindowSettings
from .._system_locales import system_locales
from .event_loop import EventLoop
from .limits import check_size

# A library goes on waiting through a signal, and Python runs no handler until it has returned.
MAX_WAIT_SECONDS = 0.25


class DesktopWindow(Protocol):
    """One library's open window. Its members are as in `Platform`, but for those described."""

    @property
    def event_loop(self) -> EventLoop:
        """What runs the library's event processing."""

    @property
    def loss(self) -> str:
        """Why the window cannot be used any more, or ""."""

    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def content_scale(self) -> float: ...
    @property
    def refresh_rate(self) -> float | None: ...
    def show(self) -> None: ...
    def destroy(self) -> None: ...
    def poll(self) -> Sequence[Event]: ...
    def wait(self, timeout: float) -> None: ...
    def set_caption(self, caption: str) -> None: ...
    def set_fullscreen(self, fullscreen: bool) -> None: ...
    def set_cursor_visible(self, visible: bool) -> None: ...
    def get_clipboard(self) -> str: ...
    def set_clipboard(self, text: str) -> None: ...
    def key_label(self, key: Key) -> str | None: ...
    def surface(self) -> NativeSurface | None: ...
    def present_pixels(self, rgba: memoryview, width: int, height: int) -> None: ...


_W = TypeVar("_W", bound=DesktopWindow)


class DesktopPlatform(ABC, Generic[_W]):
    """The base of a Platform whose window comes from a library such as GLFW.

    Use every instance from the main thread. With no window open, or one that is lost, queries give
    neutral answers and setters do nothing.
    """

    def __init__(self) -> None:
        self._window: _W | None = None

    @abstractmethod
    def create_window(self, settings: WindowSettings, presentation: Presentation) -> _W:
        """Starts the library and makes a hidden window, for `open`."""

    def open(self, settings: WindowSettings, presentation: Presentation) -> None:
        """Creates the window, still hidden. Raises BackendUnavailableError if it cannot."""
        if self._window is not None:
            raise RuntimeError("This platform already has a window. Close it before reopening.")
        check_size(settings.width, settings.height)
        self._window = self.create_window(settings, presentation)

    def show(self) -> None:
        """Shows the window."""
        if window := self._usable_window():
            window.show()

    def close(self) -> None:
        """Destroys the window, if there is one. Close its renderer first."""
        window, self._window = self._window, None
        if window:
            window.destroy()

    def poll(self) -> Sequence[Event]:
        """Returns the events since the last call, oldest first, without waiting."""
        return self._window.poll() if self._window else ()

    def wait(self, timeout: float) -> None:
        """Sleeps until there is an event, for at most `timeout` seconds. It may return early."""
        timeout = min(timeout, MAX_WAIT_SECONDS)
        if self._window:
            self._window.wait(timeout)
        else:
            self.sleep(timeout)

    def while_blocked(self, callback: Callable[[], None]) -> None:
        """Registers a callback to run repeatedly while a window drag blocks `poll` or `wait`."""
        if self._window:
            self._window.event_loop.while_blocked = callback

    def now(self) -> float:
        """Returns the time in seconds, on a clock that never goes back."""
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        """Sleeps until `now()` has advanced by at least `seconds`."""
        # A system may stretch a sleep by a share of its length, so the last one is kept short.
        start = self.now()
        while (left := seconds - (self.now() - start)) > 0:
            time.sleep(left * 0.8 if left > 0.001 else left)

    @property
    def size(self) -> tuple[int, int]:
        """The framebuffer's width and height in pixels, or (0, 0) with no window."""
        return self._window.size if self._window else (0, 0)

    @property
    def content_scale(self) -> float:
        """The display's pixels per point, such as 2.0 on a high-density one."""
        return self._window.content_scale if self._window else 1.0

    @property
    def refresh_rate(self) -> float | None:
        """The monitor's refresh rate in hertz, or None if it is unknown."""
        return self._window.refresh_rate if self._window else None

    def set_caption(self, caption: str) -> None:
        """Sets the window's title."""
        if window := self._usable_window():
            window.set_caption(caption)

    def set_fullscreen(self, fullscreen: bool) -> None:
        """Covers the monitor with no change of video mode, or restores the window."""
        if window := self._usable_window():
            window.set_fullscreen(fullscreen)

    def set_cursor_visible(self, visible: bool) -> None:
        """Shows or hides the mouse pointer over the window."""
        if window := self._usable_window():
            window.set_cursor_visible(visible)

    def get_clipboard(self) -> str:
        """Returns the clipboard's text, or "" if it holds none."""
        window = self._usable_window()
        return window.get_clipboard() if window else ""

    def set_clipboard(self, text: str) -> None:
        """Puts text on the clipboard."""
        if window := self._usable_window():
            window.set_clipboard(text)

    def key_label(self, key: Key) -> str:
        """Returns what the current keyboard layout prints on a key, or else the key's name."""
        return (self._window and self._window.key_label(key)) or control_name(key)

    def preferred_locales(self) -> tuple[str, ...]:
        """Returns the user's languages as BCP 47 tags, best first."""
        return system_locales()

    def surface(self) -> NativeSurface | None:
        """Returns the native handles of a window opened for SURFACE, or None."""
        return self._window.surface() if self._window else None

    def present_pixels(self, rgba: memoryview, width: int, height: int) -> None:
        """Shows a picture of RGBA bytes, stretched to the window if its size differs."""
        if self._window is None:
            raise RuntimeError("There is no window. Open one for Presentation.PIXELS first.")
        self._window.present_pixels(rgba, width, height)

    def _usable_window(self) -> _W | None:
        return self._window if self._window and not self._window.loss else None
