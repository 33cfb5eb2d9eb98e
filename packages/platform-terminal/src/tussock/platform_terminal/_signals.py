"""Restores the terminal before a signal stops or ends the process."""

import signal
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any

_WATCHED = ("SIGINT", "SIGTERM", "SIGQUIT", "SIGHUP", "SIGTSTP", "SIGCONT")


class SignalGuard:
    """Calls `leave` before a signal's default action. Existing handlers and SIG_IGN are kept."""

    def __init__(self, leave: Callable[[], None]) -> None:
        self.continued = False
        """Set when the process runs again after a stop. The shell has had the terminal."""
        self._leave = leave
        self._before: dict[int, Any] = {}
        if threading.current_thread() is threading.main_thread():
            for name in _WATCHED:
                if hasattr(signal, name):
                    self._watch(getattr(signal, name))

    def close(self) -> None:
        for number, handler in self._before.items():
            if signal.getsignal(number) == self._handle:
                signal.signal(number, handler)

    def _watch(self, number: int) -> None:
        handler = signal.getsignal(number)
        if handler not in (signal.SIG_IGN, None, self._handle):
            self._before[number] = handler
            signal.signal(number, self._handle)

    def _handle(self, number: int, frame: FrameType | None) -> None:
        before, name = self._before[number], signal.Signals(number).name
        self.continued |= name == "SIGCONT"
        if callable(before):
            before(number, frame)
        elif name != "SIGCONT":
            # A repeated signal must not cut the restoring short.
            signal.signal(number, signal.SIG_IGN)
            self._leave()
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        # The handler may have made way for the default, so that a second signal kills.
        self._watch(number)
