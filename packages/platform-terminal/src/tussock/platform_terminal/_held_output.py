"""Keeps prints and log lines off the game's screen, and writes them out once it is gone."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import BinaryIO


@contextmanager
def holding_output(terminal: BinaryIO, encoding: str) -> Iterator[None]:
    """Buffers standard output and error until the end, unless redirected as by `2>log`."""
    with tempfile.TemporaryFile("a+", 1, encoding, errors="backslashreplace") as held:
        _flush()
        try:
            with ExitStack() as undo:
                streams = (sys.__stdout__, redirect_stdout), (sys.__stderr__, redirect_stderr)
                for stream, redirect in streams:
                    if stream is None or not stream.isatty():
                        continue
                    if sys.platform == "win32":
                        # There, a console's stream cannot write to anything but a console.
                        undo.enter_context(redirect(held))
                        continue
                    # The descriptor is moved, so log handlers, C libraries and children follow.
                    saved = os.dup(stream.fileno())
                    undo.callback(os.close, saved)
                    undo.callback(os.dup2, saved, stream.fileno())
                    os.dup2(held.fileno(), stream.fileno())
                undo.callback(_flush)
                yield
        finally:
            held.seek(0)
            with suppress(OSError), open(terminal.fileno(), "wb", closefd=False) as out:
                out.write(held.buffer.read())


def _flush() -> None:
    for stream in (sys.__stdout__, sys.__stderr__):
        # RuntimeError is for a signal that came in the middle of a print.
        with suppress(OSError, ValueError, RuntimeError):
            if stream:
                stream.flush()
