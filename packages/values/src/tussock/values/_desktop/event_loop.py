"""Keeps a game's frames going while the system blocks its thread.

While a window is dragged or resized on Windows, or resized on macOS, the system runs an event loop
of its own, and a library's poll does not return until the player lets go. Callbacks still come.
"""

import time
from collections.abc import Callable

BLOCKED_SECONDS = 0.02
"""An ordinary poll is over long before this."""


class EventLoop:
    """A library's event processing, which calls `while_blocked` if it takes long.

    `pump(timeout)` handles the waiting events, or waits up to that many seconds for some.
    """

    def __init__(self, pump: Callable[[float], None]) -> None:
        self.while_blocked: Callable[[], None] | None = None
        self._pump = pump
        self._dispatching = self._calling = False
        self._first_refresh: float | None = None
        self._error: BaseException | None = None

    def dispatch(self, timeout: float) -> None:
        """Runs the callbacks of waiting events, or waits up to `timeout` seconds for some."""
        if self._dispatching:  # It is forbidden within a callback.
            time.sleep(timeout)
            return
        self._dispatching, self._first_refresh = True, None
        try:
            self._pump(timeout)
        finally:
            self._dispatching = False
        error, self._error = self._error, None
        if error:
            raise error

    def on_refresh(self) -> None:
        """Handles the system's request to redraw, which keeps coming while it blocks."""
        now = time.perf_counter()
        if self._first_refresh is None:
            self._first_refresh = now
        elif now - self._first_refresh > BLOCKED_SECONDS:
            self.call_back()

    def call_back(self) -> None:
        """Calls `while_blocked`, if a dispatch is under way."""
        if self.while_blocked and self._dispatching and not (self._calling or self._error):
            self._calling = True
            try:
                self.while_blocked()
            except BaseException as error:  # It cannot pass through the system's own frames.
                self._error = error
            finally:
                self._calling = False
