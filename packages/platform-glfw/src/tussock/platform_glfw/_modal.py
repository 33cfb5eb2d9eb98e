"""Keeps a game's frames going while the system blocks its thread.

While a window is dragged or resized on Windows, or resized on macOS, the system runs an event loop
of its own, and GLFW's poll does not return until the player lets go. Callbacks still come.
"""

import ctypes
import sys
import time
from collections.abc import Callable

import glfw

from ._listener import Handle

# An ordinary poll is over long before this.
_BLOCKED_SECONDS = 0.02
_TIMER_ID, _TIMER_SECONDS = 1, 0.01


class EventLoop:
    """GLFW's event processing for one window, which calls `while_blocked` if it takes long."""

    def __init__(self, window: Handle) -> None:
        self.while_blocked: Callable[[], None] | None = None
        self._timer = _Timer(window, self._on_timer)
        self._dispatching = self._calling = False
        self._first_refresh: float | None = None
        self._error: BaseException | None = None

    def dispatch(self, timeout: float) -> None:
        """Runs the callbacks of waiting events, or waits up to `timeout` seconds for some."""
        if self._dispatching:  # GLFW forbids it within a callback.
            time.sleep(timeout)
            return
        self._dispatching, self._first_refresh = True, None
        self._timer.start(timeout + _BLOCKED_SECONDS)
        try:
            if timeout:
                glfw.wait_events_timeout(timeout)
            else:
                glfw.poll_events()
        finally:
            self._dispatching = False
            self._timer.stop()
        error, self._error = self._error, None
        if error:
            raise error

    def on_refresh(self) -> None:
        """Handles the system's request to redraw, which keeps coming while it blocks."""
        now = time.perf_counter()
        if self._first_refresh is None:
            self._first_refresh = now
        elif now - self._first_refresh > _BLOCKED_SECONDS:
            self._call()

    def _on_timer(self) -> None:
        self._timer.start(_TIMER_SECONDS)
        self._call()

    def _call(self) -> None:
        if self.while_blocked and self._dispatching and not (self._calling or self._error):
            self._calling = True
            try:
                self.while_blocked()
            except BaseException as error:  # It cannot pass through the system's own frames.
                self._error = error
            finally:
                self._calling = False


class _Timer:
    """A Win32 timer. While a window is moved or held, timers run but no redraw is asked for."""

    def __init__(self, window: Handle, callback: Callable[[], None]) -> None:
        if sys.platform == "win32":
            pointer, number, size = ctypes.c_void_p, ctypes.c_uint, ctypes.c_size_t
            procedure = ctypes.WINFUNCTYPE(None, pointer, number, size, number)
            self._procedure = procedure(lambda *_: callback())
            self._name = pointer(glfw.get_win32_window(window)), size(_TIMER_ID)
            self._user32 = ctypes.WinDLL("user32")

    def start(self, seconds: float) -> None:
        """Starts or restarts the timer, which repeats until it is stopped."""
        if sys.platform == "win32":
            self._user32.SetTimer(*self._name, round(seconds * 1000), self._procedure)

    def stop(self) -> None:
        if sys.platform == "win32":
            self._user32.KillTimer(*self._name)
