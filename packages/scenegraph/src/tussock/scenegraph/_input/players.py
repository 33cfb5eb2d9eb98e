"""Players: a fixed row of seats, and the rules by which devices take them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias, get_args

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

from .._views.camera import Camera
from .actions import Actions
from .input_map import InputMap
from .reading import NOTHING, Reading
from .state import Input, Mouse

JoinPolicy: TypeAlias = Literal["join", "takeover", "ignore"]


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
        self._camera = Camera()
        self._actions = Actions()
        self._state = state
        self._key_label = key_label
        self._language_for = language_for
        self._language: Language | None = None
        self._device: Device | None = None
        self._unplugged: Device | None = None
        self._before = self._now = Reading()
        self._hidden = NOTHING
        """What `on_intercept` hooks keep out of the actions."""
        self._lent_map: InputMap | None = None
        self._seat_map: InputMap | None = None
        """The seat's own map, while one that came with the device is in force."""
        self.input_map = input_map
        self.map_lent: Signal[Player] = Signal()
        """The seat has been given a `lent_map`. A Game then restores their changes to it."""

    @property
    def actions(self) -> Actions:
        return self._actions

    @property
    def camera(self) -> Camera:
        return self._camera

    @property
    def device(self) -> Device | None:
        return self._device

    @property
    def active(self) -> bool:
        return self._device is not None

    @property
    def input_map(self) -> InputMap:
        """Setting it takes effect at once. A key that is already down is not pressed anew."""
        return self._input_map

    @input_map.setter
    def input_map(self, input_map: InputMap) -> None:
        if not isinstance(input_map, InputMap):
            raise TypeError(f"An input map is an InputMap({{...}}), not {input_map!r}.")
        self._input_map = input_map
        self._read(edges=False)

    @property
    def own_map(self) -> InputMap:
        """`input_map`, or while a map is lent, the one that the seat will have back."""
        return self._input_map if self._seat_map is None else self._seat_map

    @own_map.setter
    def own_map(self, input_map: InputMap) -> None:
        if self._seat_map is None:
            self.input_map = input_map
        else:
            self._seat_map = input_map

    @property
    def lent_map(self) -> InputMap | None:
        """The map that `seat` or `split_keyboard` gave it, while that arrangement lasts."""
        return None if self._seat_map is None else self._lent_map

    @property
    def locale(self) -> str | None:
        """The language of this player's view and PlayerLayer. None, at first, is the game's."""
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
        """What `locale` names, for `canvas.in_language`."""
        return self._language

    @property
    def unplugged(self) -> bool:
        """Whether the seat is empty because its pad was pulled out, and waits for that pad."""
        return self._unplugged is not None

    def key_label(self, key: Key) -> str:
        """What the keyboard's layout prints on a key, or else its `control_name`."""
        return self._key_label(key)

    def prompt(self, action: str, sign: int = 0) -> str:
        """What to tell this player to press: the key's label in their layout, or the button's.

        "" if nothing on their device is bound. `sign` is as in `InputMap.button_for`.
        """
        button = self._input_map.button_for(action, self._device or Device.KEYBOARD, sign)
        if isinstance(button, Key):
            return self._key_label(button)
        return "" if button is None else control_name(button).removeprefix("Pad.")

    def __repr__(self) -> str:
        return f"<Player {self.index} on {self._device.name if self._device else 'no device'}>"

    def _borrow(self, input_map: InputMap) -> None:
        own = self._seat_map or self._input_map
        self.input_map, self._lent_map, self._seat_map = input_map, input_map, own
        self.map_lent.emit(self)

    def _read(self, *, edges: bool) -> None:
        """Without `edges`, what is down counts as having been down before."""
        actions, state = self._actions, self._state
        now = Reading.of(state, self._device)
        if not edges:
            now = self._now = now._replace(dipped=NOTHING)
        self._before, self._now = self._now, now
        actions._read(self._input_map, now.without(self._hidden), actions._down if edges else None)
        has_keyboard = self._device is Device.KEYBOARD
        actions.mouse = state.mouse if has_keyboard else Mouse(actions.mouse.position)
        actions.text = state.text if has_keyboard else ""


class Players:
    """The system that seats devices. Plugging one in seats nobody: pressing `ui_confirm` does.

    By `policy`, the device then takes the first empty seat (`join`), replaces the first
    player's (`takeover`), or is left for the game to `seat` (`ignore`).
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
        self.accepting_joins = True
        """False stops joins and takeovers. An unplugged pad may still have its seat back."""
        self.joined: Signal[Player] = Signal()
        self.left: Signal[Player] = Signal()
        self.device_changed: Signal[Player] = Signal()
        """A takeover, or the fall back to the keyboard when that pad is unplugged."""
        self.active: tuple[Player, ...] = ()
        """The seats that have a device, in order."""
        self._state = state
        self._split = False
        bindings = InputMap.default() if input_map is None else input_map
        self._seats = tuple(
            Player(i, bindings, state, key_label, language_for) for i in range(seats)
        )
        if device:
            self._give(self.primary, device)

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
        """The first seated player who pressed this action in this tick: for a shared menu."""
        return next((player for player in self.active if player.actions.pressed(action)), None)

    @property
    def on_keyboard(self) -> tuple[Player, ...]:
        """The players who have the keyboard, in order."""
        return tuple(player for player in self.active if player.device is Device.KEYBOARD)

    def prompts(self, action: str) -> list[str]:
        """Each different `prompt` of the seated players, or the first seat's if there are none."""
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
        seated._borrow(seated.own_map.half("left") if first is None else first)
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
            player._borrow(input_map)
        self._join(player, device)
        return player

    def unseat(self, player: Player) -> None:
        """Empties a seat. Its view goes, its actions rest, and a map given to `seat` is dropped."""
        player._unplugged = None
        if player._seat_map is not None:
            player._input_map, player._seat_map = player._seat_map, None
        if player.active:
            self._give(player, None)
            if self._split and len(self.on_keyboard) == 1:
                self._split = False
                other = self.on_keyboard[0]
                other.input_map, other._seat_map = other._seat_map or other.input_map, None
            self.left.emit(player)

    def poll(self) -> None:
        """Starts a tick: advances the input, refreshes the actions, and seats and unseats."""
        state = self._state
        state.advance()
        for player in self._seats:
            player._read(edges=True)
        for event in state.events:
            if isinstance(event, PadDisconnected):
                self._unplug(Device.pad(event.slot))
        for device, button in state._fresh if self._policy != "ignore" else ():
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
                self._give(taker, device)
                taker._read(edges=True)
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
        self._give(player, device)
        player._unplugged = None
        player._read(edges=False)
        self.joined.emit(player)

    def _unplug(self, device: Device) -> None:
        for player in self.active:
            if player.device is not device:
                continue
            if self._policy == "takeover" and player is self.primary:
                self._give(player, Device.KEYBOARD)
                self.device_changed.emit(player)
            else:
                self._give(player, None)
                player._unplugged = device
                self.left.emit(player)

    def _give(self, player: Player, device: Device | None) -> None:
        player._device = device
        self.active = tuple(each for each in self._seats if each.active)
        self._state.stirred = True
