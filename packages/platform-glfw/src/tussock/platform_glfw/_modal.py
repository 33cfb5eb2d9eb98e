"""GLFW's event processing, which keeps a game's frames going while a window is dragged."""

import ctypes
import sys
from collections.abc import Callable

import glfw

from tussock.values.backend import BLOCKED_SECONDS, EventLoop

from ._listener import Handle

_TIMER_ID, _TIMER_SECONDS = 1, 0.01


class GlfwEventLoop(EventLoop):
    """The event loop of one window."""

    def __init__(self, window: Handle) -> None:
        super().__init__(self._process)
        self._timer = _Timer(window, self._on_timer)

    def _process(self, timeout: float) -> None:
        self._timer.start(timeout + BLOCKED_SECONDS)
        try:
            if timeout:
                glfw.wait_events_timeout(timeout)
            else:
                glfw.poll_events()
        finally:
            self._timer.stop()

    def _on_timer(self) -> None:
        self._timer.start(_TIMER_SECONDS)
        self.call_back()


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
