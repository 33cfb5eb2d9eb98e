"""A virtual gamepad for tests."""

from __future__ import annotations

from tussock.game import Game
from tussock.scenegraph import Player
from tussock.values import (
    PAD_SLOTS,
    PAD_TRIGGERS,
    Control,
    Device,
    PadAxis,
    PadButton,
    PadConnected,
    PadDisconnected,
    PadMoved,
    PadPressed,
    PadReleased,
    control_name,
    parse_control,
)

from ._session import Session


class VirtualGamepad:
    """A gamepad that a test controls. `Harness.gamepad` and `Harness.join` make one.

    It is plugged in and takes a seat as a real pad does. Names of controls may leave out `Pad.`.
    """

    def __init__(self, session: Session, name: str, hardware_id: str) -> None:
        self.name = name
        """The name that the pad reports."""
        self.hardware_id = hardware_id
        """The identity by which the pad gets its slot back when it is plugged in again."""
        self._session = session

    @property
    def slot(self) -> int | None:
        """The pad's slot, or None while it is unplugged."""
        return self._session.platform.pad_slots.slot_of(self)

    @property
    def player(self) -> Player | None:
        """The player who has the pad, or None if it has no seat."""
        app, slot = self._session.app, self.slot
        if slot is None or not isinstance(app, Game):
            return None
        return next((each for each in app.players if each.device is Device.pad(slot)), None)

    def plug(self) -> None:
        """Plugs the pad in."""
        slot = self._session.platform.pad_slots.connect(self, self.hardware_id)
        if slot is None:
            raise RuntimeError(f"All {PAD_SLOTS} gamepad slots are taken.")
        self._session.send(PadConnected(slot, self.name))

    def unplug(self) -> None:
        """Unplugs the pad, if it is plugged in."""
        slot = self._session.platform.pad_slots.disconnect(self)
        if slot is not None:
            self._session.send(PadDisconnected(slot))

    def press(self, button: PadButton | str) -> None:
        """Puts a button down. No time passes."""
        self._session.send(PadPressed(self._plugged_slot(), _button(button)))

    def release(self, button: PadButton | str) -> None:
        """Lets a button go up. No time passes."""
        self._session.send(PadReleased(self._plugged_slot(), _button(button)))

    def hold(self, button: PadButton | str, ticks: int) -> None:
        """Presses a button, steps this many ticks, and releases it."""
        self.press(button)
        self._session.step(ticks)
        self.release(button)

    def tap(self, button: PadButton | str) -> None:
        """Holds a button down for one tick, and leaves it up for one."""
        self.hold(button, 1)
        self._session.step()

    def move(self, axis: PadAxis | str, value: float) -> None:
        """Sets a stick (-1 to 1) or a trigger (0 to 1), which stays there."""
        control = _control(axis)
        if not isinstance(control, PadAxis):
            raise ValueError(f"{control_name(control)} is a button: press it.")
        lowest = 0 if control in PAD_TRIGGERS else -1
        if not lowest <= value <= 1:
            raise ValueError(f"{control_name(control)} runs from {lowest} to 1, not {value}.")
        self._session.send(PadMoved(self._plugged_slot(), control, value))

    def stick(self, x: float, y: float) -> None:
        """Sets both axes of the left stick, each from -1 to 1."""
        self.move(PadAxis.LEFT_X, x)
        self.move(PadAxis.LEFT_Y, y)

    def _plugged_slot(self) -> int:
        if (slot := self.slot) is None:
            raise RuntimeError("This gamepad is unplugged. Call plug() first.")
        return slot


def _control(name: Control | str) -> Control:
    if isinstance(name, str) and not name.lower().startswith("pad."):
        name = f"Pad.{name}"
    return parse_control(name)


def _button(name: PadButton | str) -> PadButton:
    control = _control(name)
    if not isinstance(control, PadButton):
        raise ValueError(f"{control_name(control)} is not a gamepad button.")
    return control
