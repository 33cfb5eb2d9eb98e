"""Lets a game close properly when the system shuts down or `kill` asks it to."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def closing_on_sigterm(close: Callable[[], None]) -> Iterator[None]:
    """Calls `close` on SIGTERM, and exits as a terminated process does once the block has ended.

    A second SIGTERM ends the process at once. A handler that the program set is left alone.
    """
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL:
        yield
        return
    terminated = False

    def handle(number: int, frame: object) -> None:
        nonlocal terminated
        terminated = True
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        close()

    signal.signal(signal.SIGTERM, handle)
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGTERM) is handle:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if terminated:
        raise SystemExit(128 + signal.SIGTERM)
