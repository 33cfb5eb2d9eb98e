"""GlfwPlatform passes the suite that the virtual platform does, driven by xdotool."""

import pytest

from tussock.testing.contracts.platform import PlatformContract
from tussock.values import Key, MouseButton

from .gamepads import Ports
from .remote import child_process

_KEYSYMS = {Key.LEFT_SHIFT: "Shift_L", Key.UP: "Up"}
_BUTTONS = dict(zip(MouseButton, (1, 3, 2, 8, 9), strict=True))
_WHEEL_BUTTONS = {(0, -1): 4, (0, 1): 5, (-1, 0): 6, (1, 0): 7}


class XdotoolDriver:
    def __init__(self, desktop, child, ports):
        self._desktop = desktop
        self._ports = ports
        self.create = child.platform

    def focus(self, platform, caption):
        self._window = self._desktop.focus(caption)

    def key(self, key, down):
        self._desktop.xdotool("keydown" if down else "keyup", _KEYSYMS.get(key, key.name.lower()))

    def type_text(self, text):
        self._desktop.xdotool("type", text)

    def move_mouse(self, x, y):
        self._desktop.point(self._window, x, y)

    def mouse_button(self, button, down):
        self._desktop.xdotool("mousedown" if down else "mouseup", _BUTTONS[button])

    def scroll(self, right, down):
        self._desktop.xdotool("click", "--delay", 1, _WHEEL_BUTTONS[right, down])

    def resize(self, width, height):
        self._desktop.xdotool("windowsize", self._window, width, height)

    def request_close(self):
        self._desktop.close(self._window)

    def plug_pad(self, plugged):
        self._pad = self._ports.plug() if plugged else self._pad.unplug()

    def pad_button(self, button, down):
        self._pad.button(button, down)

    def pad_axis(self, axis, value):
        self._pad.axis(axis, value)


@pytest.fixture(scope="module")
def driver(shared_desktop, evdev_library, tmp_path_factory):
    ports = Ports(evdev_library, tmp_path_factory.mktemp("input"))
    with child_process(shared_desktop.env | ports.env) as child:
        yield XdotoolDriver(shared_desktop, child, ports)


class TestGlfwOnX11(PlatformContract):
    pass
