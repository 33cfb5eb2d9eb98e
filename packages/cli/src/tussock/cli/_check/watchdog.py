"""Interrupts a game that has stopped ticking."""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class HangError(BaseException):
    """Raised where the game is stuck. It is no Exception, which the game might catch."""


class Watchdog:
    """A timer that raises HangError in the main thread unless it is fed in time."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._due = 0.0

    def feed(self) -> None:
        self._due = time.monotonic() + self._seconds

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Raises HangError in the block whenever `feed` is overdue. Ctrl+C still works."""
        done, expired = threading.Event(), threading.Event()

        def interrupt(*_: object) -> None:
            if not expired.is_set():
                raise KeyboardInterrupt
            expired.clear()
            if not done.is_set():
                raise HangError(f"it made no progress for {self._seconds:g} seconds")

        def watch() -> None:
            while not done.wait(self._due - time.monotonic()):
                if time.monotonic() >= self._due:
                    self.feed()
                    expired.set()
                    _interrupt_main_thread()

        self.feed()
        before = signal.signal(signal.SIGINT, interrupt)
        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()
            signal.signal(signal.SIGINT, before)


def _interrupt_main_thread() -> None:
    """Sends a real signal to the main thread, which also ends a sleep or a wait for a lock."""
    if hasattr(signal, "pthread_kill"):
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    else:
        signal.raise_signal(signal.SIGINT)
