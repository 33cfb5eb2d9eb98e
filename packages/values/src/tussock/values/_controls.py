"""Devices, their buttons and axes, and the names that stand for them in text."""

from __future__ import annotations

from enum import IntEnum
from typing import TypeAlias

from tussock.data import UnknownNameError

from ._keys import Key

PAD_SLOTS = 8
"""The number of gamepads that can be in use at once."""


class Device(IntEnum):
    """An input device: the keyboard with the mouse, or the gamepad in one slot."""

    KEYBOARD = 0
    PAD_0 = 1
    PAD_1 = 2
    PAD_2 = 3
    PAD_3 = 4
    PAD_4 = 5
    PAD_5 = 6
    PAD_6 = 7
    PAD_7 = 8

    @staticmethod
    def pad(slot: int) -> Device:
        """Returns the device of the gamepad in a slot, from 0 to 7."""
        if not 0 <= slot < PAD_SLOTS:
            raise ValueError(f"Gamepad slots run from 0 to {PAD_SLOTS - 1}, not {slot}.")
        return Device(slot + 1)

    @property
    def slot(self) -> int | None:
        """The gamepad slot, or None for the keyboard."""
        return None if self is Device.KEYBOARD else self - 1

    def __bool__(self) -> bool:
        """Always true, so that `if player.device:` holds for the keyboard too."""
        return True


class MouseButton(IntEnum):
    """A button of the mouse. Its name in a binding is `"Mouse.Left"` and so on."""

    LEFT = 0x800
    RIGHT = 0x801
    MIDDLE = 0x802
    BACK = 0x803
    FORWARD = 0x804


class PadButton(IntEnum):
    """A gamepad button by its position on an Xbox pad: A is the bottom one of the four."""

    A = 0x1000
    B = 0x1001
    X = 0x1002
    Y = 0x1003
    BACK = 0x1004
    GUIDE = 0x1005
    START = 0x1006
    LEFT_STICK = 0x1007
    RIGHT_STICK = 0x1008
    LEFT_SHOULDER = 0x1009
    RIGHT_SHOULDER = 0x100A
    UP = 0x100B
    DOWN = 0x100C
    LEFT = 0x100D
    RIGHT = 0x100E


class PadAxis(IntEnum):
    """A gamepad's axis. Sticks run from -1 to 1, with y down, and triggers from 0 to 1."""

    LEFT_X = 0x2000
    LEFT_Y = 0x2001
    RIGHT_X = 0x2002
    RIGHT_Y = 0x2003
    LEFT_TRIGGER = 0x2004
    RIGHT_TRIGGER = 0x2005


AnyButton: TypeAlias = Key | MouseButton | PadButton
"""A key, a mouse button or a gamepad button."""
Control: TypeAlias = AnyButton | PadAxis
"""A key, a button or a gamepad's axis."""

PAD_TRIGGERS = (PadAxis.LEFT_TRIGGER, PadAxis.RIGHT_TRIGGER)
"""The two axes that are triggers."""


def is_stick(control: Control | None) -> bool:
    """Whether a control is an axis of a stick, and so not a trigger or a button."""
    return isinstance(control, PadAxis) and control not in PAD_TRIGGERS


def control_name(control: Control) -> str:
    """Returns a control's name, such as `PageUp`, `7`, `Mouse.Left`, `Pad.A` or `Pad.LeftX`."""
    name = control.name.removeprefix("DIGIT_").title().replace("_", "")
    if isinstance(control, Key):
        return name
    return f"Mouse.{name}" if isinstance(control, MouseButton) else f"Pad.{name}"


def _plain(name: str) -> str:
    return name.replace("_", "").casefold()


_CONTROLS: tuple[Control, ...] = (*Key, *MouseButton, *PadButton, *PadAxis)
_BY_NAME: dict[str, Control] = {_plain(control_name(each)): each for each in _CONTROLS} | {
    "return": Key.ENTER,
    "esc": Key.ESCAPE,
    "shift": Key.LEFT_SHIFT,
    "ctrl": Key.LEFT_CTRL,
    "alt": Key.LEFT_ALT,
}


def parse_control(name: str | Control) -> Control:
    """Returns the key, button or axis of a name, in any letter case. A control passes through."""
    if isinstance(name, Key | MouseButton | PadButton | PadAxis):
        return name
    control = _BY_NAME.get(_plain(name)) if isinstance(name, str) else None
    if control is None:
        names = sorted(map(control_name, _CONTROLS), key=lambda each: len(each) == 1)
        raise UnknownNameError("key or button", name, names)
    return control


def parse_button(name: str | AnyButton) -> AnyButton:
    """Returns the key or button of a name, in any letter case. An axis raises ValueError."""
    control = parse_control(name)
    if isinstance(control, PadAxis):
        raise ValueError(f"{control_name(control)} is an axis, and a key or button is needed here.")
    return control
