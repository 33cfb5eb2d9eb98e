"""A key that two players on one keyboard have both bound counts once in a menu that they share."""

from __future__ import annotations

from tussock.scenegraph import Offer, Player
from tussock.values import Device, Key


class SharedKeys:
    """Which player's press of each key a root has acted on, in this tick."""

    def __init__(self) -> None:
        self._tick = -1
        self._spent: dict[Key, Player] = {}

    def begin(self, tick: int) -> None:
        if tick != self._tick:
            self._tick = tick
            self._spent.clear()

    def pressed(self, offer: Offer, action: str) -> bool:
        """Whether it was pressed, other than by a key that has just served another player."""
        player = offer.player
        if not offer.actions.pressed(action):
            return False
        if player.device is not Device.KEYBOARD:
            return True
        bound = player.input_map.controls_for(action, Device.KEYBOARD)
        keys = [key for key in bound if isinstance(key, Key) and offer.pressed(key)]
        return not keys or player in [self._spent.setdefault(key, player) for key in keys]

    def hide(self, offer: Offer) -> None:
        """Keeps what another player has spent here from the menus behind, and from the game."""
        if self._spent:
            offer.take_control(*(k for k, by in self._spent.items() if by is not offer.player))
