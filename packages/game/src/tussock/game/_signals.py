"""Lets a game close in order when the system, `kill` or a closing terminal ends its process."""

import ctypes
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")
_CTRL_CLOSE_EVENT = 2

_log = logging.getLogger("tussock.game")


@contextmanager
def closing_on_signals(close: Callable[[], None]) -> Iterator[None]:
    """Calls `close` on a signal to end, and exits with that signal's status after the block.

    A second SIGTERM ends the process at once. A signal that the program handles or ignores is
    left alone.
    """
    received: list[signal.Signals] = []

    def handle(number: int, frame: object) -> None:
        received.append(signal.Signals(number))
        # One hang-up can come from both the kernel and the shell.
        if received[-1].name == "SIGHUP":
            _discard_output_to_closed_terminal()
        else:
            signal.signal(number, signal.SIG_DFL)
        close()

    def restore(number: int) -> None:
        if signal.getsignal(number) is handle:
            signal.signal(number, signal.SIG_DFL)

    with ExitStack() as undo:
        undo.enter_context(_closing_with_console(close))
        if threading.current_thread() is threading.main_thread():
            for number in signal.Signals:
                if number.name in _SIGNALS and signal.getsignal(number) is signal.SIG_DFL:
                    signal.signal(number, handle)
                    undo.callback(restore, number)
        yield
    if received:
        if received[0].name == "SIGHUP":
            _log.warning("The game was stopped by SIGHUP: its terminal or session has closed.")
        raise SystemExit(128 + received[0])


def _discard_output_to_closed_terminal() -> None:
    """Sends output to the null device, as a failing print would cut `on_stop` short."""
    for descriptor in (1, 2):
        try:
            os.write(descriptor, b"")
        except OSError:
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, descriptor)
            if nowhere != descriptor:
                os.close(nowhere)


@contextmanager
def _closing_with_console(close: Callable[[], None]) -> Iterator[None]:
    """Calls `close` when a Windows console is closed, and holds the process until the block ends.

    Windows reports that on a new thread, and ends the process when the thread returns or after five
    seconds. A signal handler would not run in time.
    """
    if sys.platform != "win32":
        yield
        return
    ended = threading.Event()

    def handle(event: int) -> bool:
        if event != _CTRL_CLOSE_EVENT:
            return False
        close()
        ended.wait()
        _log.warning("The game was stopped, as its console was closed.")
        return True

    handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
    register = ctypes.WinDLL("kernel32").SetConsoleCtrlHandler
    register(handler, True)
    try:
        yield
    finally:
        ended.set()
        register(handler, False)
