"""One player's controls, worked by action."""

from __future__ import annotations

from tussock.scenegraph import Player
from tussock.values import (
    Control,
    Device,
    PadAxis,
    PadButton,
    PadMoved,
    PadPressed,
    PadReleased,
    Vec2,
)

from .._devices import Devices


class Controls:
    """Sends what one player's own device would, under their own bindings."""

    def __init__(self, devices: Devices, player: Player) -> None:
        self._devices, self._session, self._player = devices, devices.session, player

    def bound_to(self, action: str) -> tuple[Control, ...]:
        player = self._player
        return player.input_map.controls_for(action, player.device or Device.KEYBOARD)

    def tap(self, control: Control) -> None:
        """Holds a control down for one tick, and leaves it up for one."""
        for down in (True, False):
            self.set(control, down)
            self._session.step()

    def set(self, control: Control, value: float) -> None:
        slot = (self._player.device or Device.KEYBOARD).slot or 0
        if isinstance(control, PadAxis):
            self._session.send(PadMoved(slot, control, float(value)))
        elif isinstance(control, PadButton):
            self._session.send((PadPressed if value else PadReleased)(slot, control))
        else:
            self._devices.set_down((control,), bool(value))

    def push_stick(self, way: Vec2) -> bool:
        """Leaves a radial menu's stick pushed this way. Returns False if the player has none."""
        bindings = self._player.input_map
        across, down = bindings["ui_radial_x"].stick, bindings["ui_radial_y"].stick
        if self._player.device is Device.KEYBOARD or across is None or down is None:
            return False
        self.set(across, way.x)
        self.set(down, way.y)
        return True
