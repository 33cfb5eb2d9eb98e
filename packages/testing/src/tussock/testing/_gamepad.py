"""A gamepad that a test holds."""

from __future__ import annotations

from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from ._harness import Harness


class VirtualGamepad:
    """It goes through hot-plug and joining as a real pad does. Names may leave out `Pad.`."""

    def __init__(self, harness: Harness, name: str, hardware_id: str) -> None:
        self.name, self.hardware_id = name, hardware_id
        self._harness = harness

    @property
    def slot(self) -> int | None:
        """None while it is unplugged."""
        return self._harness.platform.pad_slots.slot_of(self)

    @property
    def player(self) -> Player | None:
        """Who holds it, if it has a seat."""
        app, slot = self._harness.app, self.slot
        if slot is None or not isinstance(app, Game):
            return None
        return next((each for each in app.players if each.device is Device.pad(slot)), None)

    def plug(self) -> None:
        slot = self._harness.platform.pad_slots.connect(self, self.hardware_id)
        if slot is None:
            raise RuntimeError(f"All {PAD_SLOTS} gamepad slots are taken.")
        self._harness.send(PadConnected(slot, self.name))

    def unplug(self) -> None:
        """Twice is harmless."""
        slot = self._harness.platform.pad_slots.disconnect(self)
        if slot is not None:
            self._harness.send(PadDisconnected(slot))

    def press(self, button: PadButton | str) -> None:
        self._harness.send(PadPressed(self._plugged_slot(), _button(button)))

    def release(self, button: PadButton | str) -> None:
        self._harness.send(PadReleased(self._plugged_slot(), _button(button)))

    def hold(self, button: PadButton | str, ticks: int) -> None:
        self.press(button)
        self._harness.step(ticks)
        self.release(button)

    def tap(self, button: PadButton | str) -> None:
        """One tick down and one tick up."""
        self.hold(button, 1)
        self._harness.step()

    def move(self, axis: PadAxis | str, value: float) -> None:
        """Sets a stick (-1 to 1) or a trigger (0 to 1), which stays there."""
        control = _control(axis)
        if not isinstance(control, PadAxis):
            raise ValueError(f"{control_name(control)} is a button: press it.")
        lowest = 0 if control in PAD_TRIGGERS else -1
        if not lowest <= value <= 1:
            raise ValueError(f"{control_name(control)} runs from {lowest} to 1, not {value}.")
        self._harness.send(PadMoved(self._plugged_slot(), control, value))

    def stick(self, x: float, y: float) -> None:
        """Sets the left stick."""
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
