"""Breaks into a game that has stopped ticking."""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Hung(BaseException):
    """Raised where the game is stuck. It is no Exception, which the game might catch."""


class Watchdog:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._due = 0.0

    def feed(self) -> None:
        self._due = time.monotonic() + self._seconds

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Raises Hung in the block whenever it goes unfed for too long. Ctrl+C still works."""
        done, barked = threading.Event(), threading.Event()

        def interrupt(*_: object) -> None:
            if not barked.is_set():
                raise KeyboardInterrupt
            barked.clear()
            if not done.is_set():
                raise Hung(f"it made no progress for {self._seconds:g} seconds")

        def watch() -> None:
            while not done.wait(self._due - time.monotonic()):
                if time.monotonic() >= self._due:
                    self.feed()
                    barked.set()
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
    """With a real signal, which also ends a sleep or a wait for a lock."""
    if hasattr(signal, "pthread_kill"):
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    else:
        signal.raise_signal(signal.SIGINT)
