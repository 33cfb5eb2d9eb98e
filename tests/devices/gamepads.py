"""Gamepads that GLFW's own Linux code finds, through the library built from fake_evdev.c."""

import itertools
import os
import struct

from tussock.values import PadAxis, PadButton

XBOX_360 = "045e 028e 0114"
_EV_KEY, _EV_ABS = 1, 3
_KEY_CODES = {
    PadButton.A: 0x130,
    PadButton.B: 0x131,
    PadButton.X: 0x133,
    PadButton.Y: 0x134,
    PadButton.LEFT_SHOULDER: 0x136,
    PadButton.RIGHT_SHOULDER: 0x137,
    PadButton.BACK: 0x13A,
    PadButton.START: 0x13B,
    PadButton.GUIDE: 0x13C,
    PadButton.LEFT_STICK: 0x13D,
    PadButton.RIGHT_STICK: 0x13E,
}
_HAT_MOVES = {
    PadButton.LEFT: (0x10, -1),
    PadButton.RIGHT: (0x10, 1),
    PadButton.UP: (0x11, -1),
    PadButton.DOWN: (0x11, 1),
}
_STICK_CODES = {PadAxis.LEFT_X: 0, PadAxis.LEFT_Y: 1, PadAxis.RIGHT_X: 3, PadAxis.RIGHT_Y: 4}
_TRIGGER_CODES = {PadAxis.LEFT_TRIGGER: 2, PadAxis.RIGHT_TRIGGER: 5}


class Pad:
    def __init__(self, path):
        self.path = path

    def button(self, button, down):
        if button in _HAT_MOVES:
            code, direction = _HAT_MOVES[button]
            self._send(_EV_ABS, code, direction * down)
        else:
            self._send(_EV_KEY, _KEY_CODES[button], down)

    def axis(self, axis, value):
        if axis in _TRIGGER_CODES:
            self._send(_EV_ABS, _TRIGGER_CODES[axis], round(value * 255))
        else:
            self._send(_EV_ABS, _STICK_CODES[axis], min(round(value * 32768), 32767))

    def announce_again(self):
        """Changes the device's permissions, as udev does just after it appears."""
        self.path.chmod(0o660)

    def unplug(self):
        self.path.unlink()

    def _send(self, kind, code, value):
        fifo = os.open(self.path, os.O_WRONLY | os.O_NONBLOCK)
        os.write(fifo, struct.pack("llHHi", 0, 0, kind, code, value))
        os.close(fifo)


class Ports:
    """Where pads are plugged in. A program started with `env` sees these pads and no others."""

    def __init__(self, library, folder):
        self.env = {"LD_PRELOAD": str(library), "FAKE_INPUT": str(folder)}
        self._folder = folder
        self._numbers = itertools.count()

    def plug(self, identity=XBOX_360):
        path = self._folder / f"event{next(self._numbers)}"
        path.with_suffix(".id").write_text(identity)
        os.mkfifo(path)
        return Pad(path)
