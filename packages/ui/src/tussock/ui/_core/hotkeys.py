"""Hotkeys, and presses of a key that two players on one keyboard have both bound."""

from __future__ import annotations

from collections.abc import Iterable

from tussock.scenegraph import Offer, Player
from tussock.values import Device, Key, PadAxis

from .feedback import Feedback
from .widget import Widget


class SharedKeys:
    """Makes a key count once in a shared menu, however many players have bound it."""

    def __init__(self) -> None:
        self._current_tick = -1
        self._used_by: dict[Key, Player] = {}

    def begin(self, tick: int) -> None:
        if tick != self._current_tick:
            self._current_tick = tick
            self._used_by.clear()

    def pressed(self, offer: Offer, action: str) -> bool:
        """Returns whether an action was pressed, other than by a key used for another player."""
        player = offer.player
        if not offer.actions.pressed(action):
            return False
        if player.device is not Device.KEYBOARD:
            return True
        bound = player.input_map.controls_for(action, Device.KEYBOARD)
        keys = [key for key in bound if isinstance(key, Key) and offer.pressed(key)]
        return not keys or player in [self._used_by.setdefault(key, player) for key in keys]

    def take_used(self, offer: Offer) -> None:
        """Takes the keys that were used for another player from the menus behind, and the game."""
        if self._used_by:
            offer.take_control(*(k for k, by in self._used_by.items() if by is not offer.player))


def read_hotkeys(
    listeners: Iterable[Widget], offer: Offer, keys: SharedKeys, feedback: Feedback
) -> set[str]:
    """Gives the input to hotkeys and to `on_listen`. Returns the actions that they consumed."""
    consumed: set[str] = set()
    for widget in listeners:
        if widget.hotkey and widget.hotkey not in consumed and keys.pressed(offer, widget.hotkey):
            consumed.add(widget.hotkey)
            offer.take(widget.hotkey)
            # While confirm or the mouse holds it down, their release will activate it.
            if widget.state != "pressed" or widget in feedback.flashes:
                widget.activate(flash=True)
        elif not consumed and widget.on_listen(offer):
            return set(offer.player.input_map)
    return consumed


def replaces_confirm(offer: Offer, consumed: set[str], focus: Widget | None) -> bool:
    """Returns whether a consumed action has used confirm's button, or has activated the focus."""
    if focus and focus.hotkey in consumed:
        return True
    bindings = offer.player.input_map
    used = {control for action in consumed for control in bindings[action].controls}
    own = bindings["ui_confirm"].buttons
    fresh = [each for each in own if not isinstance(each, PadAxis) and offer.pressed(each)]
    return bool(used.intersection(fresh or own))
