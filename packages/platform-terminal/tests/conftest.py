import os
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress

import pyte
import pytest

from tussock.draw import Canvas
from tussock.platform_terminal import TerminalPlatform, TerminalRenderer
from tussock.values import Color, Presentation, WindowSettings

MARK = b"\0\0mark\0\0"


class Terminal:
    """A pseudo-terminal as this process's own, with an emulator at the player's end."""

    def __init__(self, undo, patch, columns, rows):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self._received, self._used = bytearray(), 0
        self.resize(columns, rows)
        reader = threading.Thread(target=self._read, daemon=True)
        reader.start()
        undo.callback(os.close, self.master)
        undo.callback(reader.join)
        undo.callback(os.close, self.slave)
        for name, mode in (("__stdin__", "r"), ("__stdout__", "w")):
            stream = os.fdopen(os.dup(self.slave), mode, encoding="utf-8")
            patch.setattr(sys, name, undo.enter_context(stream))
        patch.setattr(os, "device_encoding", lambda descriptor: "utf-8")
        self.platform = undo.enter_context(closing(TerminalPlatform()))
        self.platform.open(WindowSettings(160, 96, "Test"), Presentation.CELLS)
        self.renderer = TerminalRenderer(self.platform)
        self.platform.show()
        self.output()

    def _read(self):
        with suppress(OSError):
            while data := os.read(self.master, 65536):
                self._received += data

    def resize(self, columns, rows):
        import termios

        termios.tcsetwinsize(self.master, (rows, columns))
        self.screen.resize(rows, columns)

    def output(self):
        """What was sent since the last call. The emulator gets it too."""
        os.write(self.slave, MARK)
        while (end := self._received.find(MARK, self._used)) < 0:
            time.sleep(0.0005)
        data, self._used = bytes(self._received[self._used : end]), end + len(MARK)
        self._stream.feed(data)
        return data

    def draw(self, paint):
        """Shows a console, or what a function draws on a canvas of 20 by 6 cells."""
        canvas = Canvas(160, 96)
        if callable(paint):
            paint(canvas)
        else:
            canvas.console(paint, 0, 0)
        self.renderer.render(canvas.finish(Color.BLACK))
        self.renderer.present()
        return self.output()

    def send(self, *pieces):
        """The events for these bytes. The platform gets a look between the pieces."""
        events = []
        for piece in pieces:
            os.write(self.master, piece.encode() if isinstance(piece, str) else piece)
            self.platform.wait(1)
            events += self.platform.poll()
        while more := self.platform.poll():
            events += more
        return events

    def cell(self, x, y):
        return self.screen.buffer[y][x]

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]


@pytest.fixture
def open_terminal(monkeypatch):
    pytest.importorskip("termios")
    with ExitStack() as undo:

        def open_terminal(columns=20, rows=6, **environment):
            for name in ("NO_COLOR", "FORCE_COLOR", "CLICOLOR_FORCE", "COLORTERM"):
                monkeypatch.delenv(name, raising=False)
            default = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
            for name, value in (environment or default).items():
                monkeypatch.setenv(name, value)
            return Terminal(undo, monkeypatch, columns, rows)

        yield open_terminal


@pytest.fixture
def terminal(open_terminal):
    return open_terminal()
