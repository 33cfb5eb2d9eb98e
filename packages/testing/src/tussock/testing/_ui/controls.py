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

from .._hands import Hands


class Controls:
    """It sends what that player's own device would, under their own bindings."""

    def __init__(self, hands: Hands, player: Player) -> None:
        self._hands, self._player = hands, player

    def bound_to(self, action: str) -> tuple[Control, ...]:
        player = self._player
        return player.input_map.controls_for(action, player.device or Device.KEYBOARD)

    def tap(self, control: Control) -> None:
        """One tick down and one tick up."""
        for down in (True, False):
            self.set(control, down)
            self._hands.step()

    def set(self, control: Control, value: float) -> None:
        slot = (self._player.device or Device.KEYBOARD).slot or 0
        if isinstance(control, PadAxis):
            self._hands.send(PadMoved(slot, control, float(value)))
        elif isinstance(control, PadButton):
            self._hands.send((PadPressed if value else PadReleased)(slot, control))
        else:
            (self._hands.press if value else self._hands.release)(control)

    def lean(self, way: Vec2) -> bool:
        """Leaves the stick of a radial menu pushed this way. False if they have no such stick."""
        bindings = self._player.input_map
        across, down = bindings["ui_radial_x"].stick, bindings["ui_radial_y"].stick
        if self._player.device is Device.KEYBOARD or across is None or down is None:
            return False
        self.set(across, way.x)
        self.set(down, way.y)
        return True
