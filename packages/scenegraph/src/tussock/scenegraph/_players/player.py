"""Player, which is one seat in a game."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tussock.input import ActionReader, Actions, Input, InputMap
from tussock.input.backend import InputFilter
from tussock.values import (
    Control,
    Device,
    Key,
    Language,
    PadAxis,
    Signal,
    control_name,
    parse_control,
)

from .._camera import Camera
from .rumble import Rumble, checked_amount


class Player:
    """One seat, with its own input map, actions and camera. It is active while it has a device."""

    def __init__(
        self,
        index: int,
        input_map: InputMap,
        state: Input,
        key_label: Callable[[Key], str],
        language_for: Callable[[str], Language] | None,
    ) -> None:
        self.index = index
        """The seat's number, from 0."""
        self.map_lent: Signal[Player] = Signal()
        """Emits the player when they are given a `lent_map`."""
        self.rumbled: Signal[Rumble] = Signal()
        """Emits each call of `rumble` and `stop_rumble`, whatever the device and the settings."""
        self._rumble_strength, self._may_rumble = 1.0, True
        self._camera = Camera()
        self._reader = ActionReader(state, _checked(input_map), device=None)
        self._filter = InputFilter(self._reader)
        self._is_typing = False
        """Whether a hook has called `Offer.take_keyboard` for this player in this tick."""
        self._key_label = key_label
        self._language_for = language_for
        self._language: Language | None = None
        self._unplugged: Device | None = None
        self._lent_map: InputMap | None = None
        self._own_map: InputMap | None = None
        """The seat's own map while a lent one is in force, and otherwise None."""

    @property
    def actions(self) -> Actions:
        """The player's actions in this tick. It is always the same object."""
        return self._reader.actions

    @property
    def camera(self) -> Camera:
        """The camera of the player's view."""
        return self._camera

    @property
    def device(self) -> Device | None:
        """The keyboard or gamepad that has this seat, or None while the seat is empty."""
        return self._reader.device

    @property
    def active(self) -> bool:
        """Whether a device has this seat."""
        return self._reader.device is not None

    @property
    def input_map(self) -> InputMap:
        """The bindings in force. A new map applies at once, and a held key is not pressed anew."""
        return self._reader.input_map

    @input_map.setter
    def input_map(self, input_map: InputMap) -> None:
        self._reader.input_map = _checked(input_map)
        self._reader.read(edges=False)

    @property
    def own_map(self) -> InputMap:
        """The seat's own bindings, which are `input_map` unless a map is lent."""
        return self.input_map if self._own_map is None else self._own_map

    @own_map.setter
    def own_map(self, input_map: InputMap) -> None:
        if self._own_map is None:
            self.input_map = input_map
        else:
            self._own_map = input_map

    @property
    def lent_map(self) -> InputMap | None:
        """The map that `seat` or `split_keyboard` gave the player, while that arrangement lasts."""
        return None if self._own_map is None else self._lent_map

    @property
    def locale(self) -> str | None:
        """The locale of this player's view and PlayerLayer, or None for the game's."""
        return self._language.locale if self._language else None

    @locale.setter
    def locale(self, locale: str | None) -> None:
        if locale is None:
            self._language = None
        elif self._language_for:
            self._language = self._language_for(locale)
        else:
            raise ValueError("These Players know no languages. Use a Game's, or give language_for.")

    @property
    def language(self) -> Language | None:
        """The Language that `locale` names, for `canvas.in_language`."""
        return self._language

    @property
    def unplugged(self) -> bool:
        """Whether the seat is empty because its pad was pulled out, and waits for that pad."""
        return self._unplugged is not None

    def is_taken(self, control: Control | str) -> bool:
        """Returns whether an `on_intercept` hook is keeping a control out of the actions."""
        return parse_control(control) in self._filter.hidden

    def axis(self, axis: PadAxis | str) -> float:
        """Returns an axis of the player's pad in this tick, with no dead zone. It is 0 if taken."""
        control = parse_control(axis)
        return 0.0 if control in self._filter.hidden else self._filter.axis(control)

    def key_label(self, key: Key) -> str:
        """Returns what the keyboard's layout prints on a key, or else its `control_name`."""
        return self._key_label(key)

    def prompt(self, action: str, sign: int = 0) -> str:
        """Returns the label of the key or button that this player presses for an action.

        It is "" if nothing on their device is bound. `sign` is as in `InputMap.button_for`.
        """
        button = self.input_map.button_for(action, self.device or Device.KEYBOARD, sign)
        if isinstance(button, Key):
            return self._key_label(button)
        return "" if button is None else control_name(button).removeprefix("Pad.")

    def rumble(
        self,
        strength: float | None = None,
        seconds: float = 0.2,
        *,
        low: float | None = None,
        high: float | None = None,
    ) -> None:
        """Shakes the player's pad, if they have one and the platform can, for some real seconds.

        `strength`, from 0 to 1, is for both motors. `low` and `high` set the heavy and the light
        one apart. With none of the three it is full. Where calls overlap, the strongest counts.
        """
        default = float(low is None and high is None)
        both = default if strength is None else checked_amount("strength", strength)
        low = both if low is None else checked_amount("low", low)
        high = both if high is None else checked_amount("high", high)
        seconds = checked_amount("seconds", seconds, math.inf)
        if seconds and (low or high) and self._may_rumble:
            self.rumbled.emit(Rumble(self.index, low, high, seconds))

    def stop_rumble(self) -> None:
        """Ends all of the player's rumbles now."""
        self.rumbled.emit(Rumble(self.index, 0.0, 0.0, 0.0))

    @property
    def rumble_strength(self) -> float:
        """The player's own setting, from 0 for off to 1, which scales each rumble. It is stored."""
        return self._rumble_strength

    @rumble_strength.setter
    def rumble_strength(self, strength: float) -> None:
        self._rumble_strength = checked_amount("strength", strength)

    def __repr__(self) -> str:
        return f"<Player {self.index} on {self.device.name if self.device else 'no device'}>"

    def _lend_map(self, input_map: InputMap) -> None:
        own = self.own_map
        self.input_map, self._lent_map, self._own_map = input_map, input_map, own
        self.map_lent.emit(self)


@contextmanager
def without_rumble(players: Iterable[Player]) -> Iterator[None]:
    """Drops the rumbles that are asked for meanwhile. `stop_rumble` still works."""
    muted = [player for player in players if player._may_rumble]
    for player in muted:
        player._may_rumble = False
    try:
        yield
    finally:
        for player in muted:
            player._may_rumble = True


def _checked(input_map: InputMap) -> InputMap:
    if not isinstance(input_map, InputMap):
        raise TypeError(f"An input map is an InputMap({{...}}), not {input_map!r}.")
    return input_map
