"""VirtualPlatform passes the suite that the real platform does."""

import pytest

from tussock.testing import VirtualPlatform
from tussock.testing.contracts.platform import PlatformContract
from tussock.values import (
    CloseRequested,
    KeyPressed,
    KeyReleased,
    MouseMoved,
    MousePressed,
    MouseReleased,
    PadConnected,
    PadDisconnected,
    PadMoved,
    PadPressed,
    PadReleased,
    TextEntered,
    WheelMoved,
    WindowResized,
)


class SendingDriver:
    create = VirtualPlatform

    def focus(self, platform, caption):
        assert (platform.shown, platform.caption) == (True, caption)
        self._send = platform.send
        self._slots = platform.pad_slots

    def key(self, key, down):
        self._send((KeyPressed if down else KeyReleased)(key))

    def type_text(self, text):
        self._send(TextEntered(text))

    def move_mouse(self, x, y):
        self._pointer = x, y
        self._send(MouseMoved(x, y))

    def mouse_button(self, button, down):
        self._send((MousePressed if down else MouseReleased)(button, *self._pointer))

    def scroll(self, right, down):
        self._send(WheelMoved(right, down))

    def resize(self, width, height):
        self._send(WindowResized(width, height))

    def request_close(self):
        self._send(CloseRequested())

    def plug_pad(self, plugged):
        if plugged:
            self._send(PadConnected(self._slots.connect("pad", "pad"), "Pad"))
        else:
            self._send(PadDisconnected(self._slots.disconnect("pad")))

    def pad_button(self, button, down):
        self._send((PadPressed if down else PadReleased)(self._slots.slot_of("pad"), button))

    def pad_axis(self, axis, value):
        self._send(PadMoved(self._slots.slot_of("pad"), axis, value))


class TestVirtualPlatform(PlatformContract):
    @pytest.fixture
    def driver(self):
        return SendingDriver()
