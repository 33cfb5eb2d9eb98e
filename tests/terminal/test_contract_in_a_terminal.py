"""The platform contract, in a pseudo-terminal that stands in for this process's own."""

import os
import sys

import pytest

from tussock.platform_terminal import TerminalPlatform
from tussock.testing.contracts.platform import PlatformContract
from tussock.values import Key, MouseButton, Presentation

pytest.importorskip("termios")

BUTTONS = {
    MouseButton.LEFT: 0,
    MouseButton.MIDDLE: 1,
    MouseButton.RIGHT: 2,
    MouseButton.BACK: 128,
    MouseButton.FORWARD: 129,
}
WHEEL = {(0, -1): 64, (0, 1): 65, (-1, 0): 66, (1, 0): 67}


class AlwaysCells(TerminalPlatform):
    """The contract opens its windows for pixels. Until a console is shown, a cell is one."""

    def open(self, settings, presentation):
        super().open(settings, Presentation.CELLS)

    def present_pixels(self, rgba, width, height):
        with pytest.raises(RuntimeError, match="only characters"):
            super().present_pixels(rgba, width, height)


class Driver:
    def __init__(self, master):
        self.master, self.place = master, "1;1"

    def create(self):
        return AlwaysCells()

    def focus(self, platform, caption):
        pass

    def key(self, key, down):
        if key is Key.LEFT_SHIFT:
            pytest.skip("A terminal does not report a modifier alone.")
        if down:
            self.type_text(key.name.lower())

    def type_text(self, text):
        os.write(self.master, text.encode())

    def move_mouse(self, x, y):
        self.place = f"{x + 1};{y + 1}"
        self.type_text(f"\x1b[<35;{self.place}M")

    def mouse_button(self, button, down):
        self.type_text(f"\x1b[<{BUTTONS[button]};{self.place}{'M' if down else 'm'}")

    def scroll(self, right, down):
        self.type_text(f"\x1b[<{WHEEL[right, down]};{self.place}M")

    def resize(self, width, height):
        pytest.skip("A game keeps its size in a terminal.")

    def request_close(self):
        pytest.skip("A terminal closes without asking.")

    def plug_pad(self, plugged):
        pytest.skip("A terminal has no gamepads.")


class TestTerminalPlatform(PlatformContract):
    # A process has one terminal.
    test_two_windows_keep_their_own_events_and_close_in_any_order = None

    @pytest.fixture
    def driver(self, monkeypatch):
        master, slave = os.openpty()
        with os.fdopen(os.dup(slave)) as stdin, os.fdopen(slave, "w") as stdout:
            monkeypatch.setattr(sys, "__stdin__", stdin)
            monkeypatch.setattr(sys, "__stdout__", stdout)
            monkeypatch.setenv("TERM", "xterm")
            for name in ("FORCE_COLOR", "CLICOLOR_FORCE"):
                monkeypatch.delenv(name, raising=False)
            yield Driver(master)
        os.close(master)
