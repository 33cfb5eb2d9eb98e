"""The Platform itself: what needs no window, and the way to the window for the rest."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from tussock.values import Diagnosis, Event, Key, Presentation, WindowSettings, control_name
from tussock.values.backend import NativeSurface, system_locales

from ._library import start_glfw
from ._limits import check_size

if TYPE_CHECKING:
    from ._window import Window

# GLFW goes on waiting through a signal, and Python runs no handler until it has returned.
_LONGEST_WAIT = 0.25


class GlfwPlatform:
    """A desktop window on X11, Wayland, Windows or macOS. See `tussock.values.Platform`.

    Use every instance from the main thread. With no window open, or one that is lost, queries give
    neutral answers and setters do nothing.
    """

    def __init__(self) -> None:
        self._window: Window | None = None

    @staticmethod
    def diagnose() -> Iterator[Diagnosis]:
        """The display and the pads, for `tussock doctor`."""
        from ._diagnosis import diagnose

        return diagnose()

    def open(self, settings: WindowSettings, presentation: Presentation) -> None:
        if self._window is not None:
            raise RuntimeError("This platform already has a window. Close it before reopening.")
        check_size(settings.width, settings.height)
        start_glfw()
        from ._window import Window  # Imports glfw, which start_glfw has to be the first to do.

        self._window = Window(settings, presentation)

    def show(self) -> None:
        if window := self._usable_window():
            window.show()

    def close(self) -> None:
        window, self._window = self._window, None
        if window:
            window.destroy()

    def poll(self) -> Sequence[Event]:
        return self._window.poll() if self._window else ()

    def wait(self, timeout: float) -> None:
        timeout = min(timeout, _LONGEST_WAIT)
        if self._window:
            self._window.wait(timeout)
        else:
            self.sleep(timeout)

    def while_blocked(self, callback: Callable[[], None]) -> None:
        """Has `callback` run repeatedly while a drag of the window holds up `poll` or `wait`."""
        if self._window:
            self._window.event_loop.while_blocked = callback

    def now(self) -> float:
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        # A system may stretch a sleep by a share of its length, so the last one is kept short.
        start = self.now()
        while (left := seconds - (self.now() - start)) > 0:
            time.sleep(left * 0.8 if left > 0.001 else left)

    @property
    def size(self) -> tuple[int, int]:
        return self._window.size if self._window else (0, 0)

    @property
    def content_scale(self) -> float:
        return self._window.content_scale if self._window else 1.0

    @property
    def refresh_rate(self) -> float | None:
        return self._window.refresh_rate if self._window else None

    def set_caption(self, caption: str) -> None:
        if window := self._usable_window():
            window.set_caption(caption)

    def set_fullscreen(self, fullscreen: bool) -> None:
        if window := self._usable_window():
            window.set_fullscreen(fullscreen)

    def set_cursor_visible(self, visible: bool) -> None:
        if window := self._usable_window():
            window.set_cursor_visible(visible)

    def get_clipboard(self) -> str:
        window = self._usable_window()
        return window.get_clipboard() if window else ""

    def set_clipboard(self, text: str) -> None:
        if window := self._usable_window():
            window.set_clipboard(text)

    def key_label(self, key: Key) -> str:
        return (self._window and self._window.key_label(key)) or control_name(key)

    def preferred_locales(self) -> tuple[str, ...]:
        return system_locales()

    def surface(self) -> NativeSurface | None:
        return self._window.surface() if self._window else None

    def present_pixels(self, rgba: memoryview, width: int, height: int) -> None:
        """A picture whose size is not the window's is stretched over it."""
        if self._window is None:
            raise RuntimeError("There is no window. Open one for Presentation.PIXELS first.")
        self._window.present_pixels(rgba, width, height)

    def _usable_window(self) -> Window | None:
        return self._window if self._window and not self._window.loss else None
