"""Players, a fixed row of seats with the rules by which devices take them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias, get_args

from tussock.input import Input, InputMap
from tussock.values import (
    Device,
    Key,
    Language,
    MouseButton,
    PadDisconnected,
    Signal,
    UnknownNameError,
    control_name,
)

from .player import Player

JoinPolicy: TypeAlias = Literal["join", "takeover", "ignore"]
"""What happens when a device that has no seat presses `ui_confirm`."""


class Players:
    """The system that gives devices their seats. Pressing `ui_confirm` does it, not plugging in.

    By `policy`, the device then takes the first empty seat (`join`), replaces the first player's
    (`takeover`), or is left for the game to `seat` (`ignore`).
    """

    def __init__(
        self,
        state: Input,
        seats: int = 1,
        *,
        input_map: InputMap | None = None,
        device: Device | None = Device.KEYBOARD,
        policy: JoinPolicy | None = None,
        key_label: Callable[[Key], str] = control_name,
        language_for: Callable[[str], Language] | None = None,
    ) -> None:
        if not isinstance(state, Input):
            raise TypeError(f"Write Players(Input(), seats): {state!r} is not an Input.")
        if seats < 1:
            raise ValueError(f"A game needs at least one seat, not {seats}.")
        if not (device is None or isinstance(device, Device)):
            raise TypeError(f"device takes a Device, such as Device.pad(0), not {device!r}.")
        self.policy = policy or ("join" if seats > 1 else "takeover")
        """What a device with no seat does by pressing `ui_confirm`: join, take over, or nothing."""
        self.accepting_joins = True
        """Whether joins and takeovers are allowed. An unplugged pad may always have its seat back.
        """
        self.joined: Signal[Player] = Signal()
        """Emits a player when a device takes their seat."""
        self.left: Signal[Player] = Signal()
        """Emits a player when their seat empties."""
        self.device_changed: Signal[Player] = Signal()
        """Emits a player after a takeover, or a return to the keyboard from an unplugged pad."""
        self.active: tuple[Player, ...] = ()
        """The seats that have a device, in order."""
        self.input = state
        """The state of every device."""
        self._split = False
        bindings = InputMap.default() if input_map is None else input_map
        self._seats = tuple(
            Player(i, bindings, state, key_label, language_for) for i in range(seats)
        )
        if device:
            self._set_device(self.primary, device)

    @property
    def policy(self) -> JoinPolicy:
        return self._policy

    @policy.setter
    def policy(self, policy: JoinPolicy) -> None:
        if policy not in get_args(JoinPolicy):
            raise UnknownNameError("join policy", policy, get_args(JoinPolicy))
        self._policy = policy

    @property
    def primary(self) -> Player:
        """The first seat, whose actions go to nodes that have no `input_owner`."""
        return self._seats[0]

    def __getitem__(self, index: int) -> Player:
        return self._seats[index]

    def __iter__(self) -> Iterator[Player]:
        return iter(self._seats)

    def __len__(self) -> int:
        return len(self._seats)

    def who_pressed(self, action: str) -> Player | None:
        """Returns the first seated player who pressed this action in this tick, or None."""
        return next((player for player in self.active if player.actions.pressed(action)), None)

    @property
    def on_keyboard(self) -> tuple[Player, ...]:
        """The players who have the keyboard, in order."""
        return tuple(player for player in self.active if player.device is Device.KEYBOARD)

    def prompts(self, action: str) -> list[str]:
        """Returns each different `prompt` of the seated players, or else the first seat's."""
        labels = (player.prompt(action) for player in self.active or (self.primary,))
        return list(dict.fromkeys(filter(None, labels)))

    def split_keyboard(
        self, first: InputMap | None = None, second: InputMap | None = None
    ) -> Player | None:
        """Seats a second player on the keyboard, and gives the two these maps: see `InputMap.half`.

        By default they are the left and right halves of the two seats' own. An unused keyboard
        takes a seat first. Returns the newcomer, or None if there is no seat or it is split
        already. When either is unseated, the other has their own map back.
        """
        if not self.on_keyboard:
            self.seat(Device.KEYBOARD)
        if len(self.on_keyboard) != 1 or (free := self._seat_for(Device.KEYBOARD)) is None:
            return None
        (seated,) = self.on_keyboard
        seated._lend_map(seated.own_map.half("left") if first is None else first)
        self._split = True
        return self.seat(Device.KEYBOARD, free.own_map.half("right") if second is None else second)

    def seat(self, device: Device, input_map: InputMap | None = None) -> Player | None:
        """Gives a device an empty seat, or returns None if there is none or joins are closed.

        A device that has a seat gets a second only with an `input_map` for it: that is how two
        players share a keyboard.
        """
        if not isinstance(device, Device):
            raise TypeError(f"seat takes a Device, such as Device.pad(0), not {device!r}.")
        player = self._seat_for(device)
        if player is None or (input_map is None and self._is_seated(device)):
            return None
        if input_map is not None:
            player._lend_map(input_map)
        self._join(player, device)
        return player

    def unseat(self, player: Player) -> None:
        """Empties a seat. Its view goes, its actions rest, and a map given to `seat` is dropped."""
        player._unplugged = None
        if player._own_map is not None:
            player._reader.input_map, player._own_map = player._own_map, None
        if player.active:
            self._set_device(player, None)
            if self._split and len(self.on_keyboard) == 1:
                self._split = False
                other = self.on_keyboard[0]
                other.input_map, other._own_map = other._own_map or other.input_map, None
            self.left.emit(player)

    def poll(self) -> None:
        """Starts a tick: advances the input, updates the actions, and seats and unseats players."""
        state = self.input
        state.advance()
        for player in self._seats:
            player._reader.read(edges=True)
        for event in state.events:
            if isinstance(event, PadDisconnected):
                self._unplug(Device.pad(event.slot))
        for device, button in state.presses if self._policy != "ignore" else ():
            taker = self.primary if self._policy == "takeover" else self._seat_for(device)
            if not taker or self._is_seated(device):
                continue
            first_click = button is MouseButton.LEFT and not self.active
            if not (first_click or button in taker.input_map["ui_confirm"].buttons):
                continue
            if self._policy == "join" or (self.accepting_joins and not taker.active):
                self._join(taker, device)
            elif self.accepting_joins:
                # The press goes through, so that picking up a pad at a menu takes only one.
                self._set_device(taker, device)
                taker._reader.read(edges=True)
                self.device_changed.emit(taker)

    def _is_seated(self, device: Device) -> bool:
        return any(player.device is device for player in self._seats)

    def _seat_for(self, device: Device) -> Player | None:
        empty = [player for player in self._seats if not player.active]
        for player in empty:
            if player._unplugged is device:
                return player
        # A seat that waits for its pad goes to a newcomer only when no other is free.
        empty.sort(key=lambda player: player._unplugged is not None)
        return empty[0] if empty and self.accepting_joins else None

    def _join(self, player: Player, device: Device) -> None:
        self._set_device(player, device)
        player._unplugged = None
        player._reader.read(edges=False)
        self.joined.emit(player)

    def _unplug(self, device: Device) -> None:
        for player in self.active:
            if player.device is not device:
                continue
            if self._policy == "takeover" and player is self.primary:
                self._set_device(player, Device.KEYBOARD)
                self.device_changed.emit(player)
            else:
                self._set_device(player, None)
                player._unplugged = device
                self.left.emit(player)

    def _set_device(self, player: Player, device: Device | None) -> None:
        player._reader.device = device
        self.active = tuple(each for each in self._seats if each.active)
        self.input.needs_advance = True
