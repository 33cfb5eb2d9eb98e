"""Offer, through which an `on_intercept` hook reads and takes a player's input."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tussock.input import Actions, Mouse
from tussock.input.backend import ALL_CONTROLS, ALL_KEYS, ALL_MOUSE_BUTTONS
from tussock.values import (
    AnyButton,
    Control,
    Device,
    Event,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MouseFocused,
    MouseMoved,
    MousePressed,
    MouseReleased,
    PadAxis,
    PadMoved,
    PadPressed,
    PadReleased,
    TextDropped,
    TextEdited,
    TextEntered,
    Vec2,
    WheelMoved,
    parse_button,
    parse_control,
)

from .player import Player


class Offer:
    """One player's input in one `on_intercept` call, less what earlier hooks have taken.

    What it takes reaches no later hook and no `on_control` in this tick. A button or trigger that
    goes down while taken stays out of the player's actions until it is released.
    """

    __slots__ = (
        "_actions",
        "_filter",
        "_has_mouse",
        "_has_text",
        "_hidden",
        "_input",
        "_owns_mouse",
        "dt",
        "player",
    )

    def __init__(self, player: Player, owns_mouse: bool, dt: float) -> None:
        self.player = player
        """The player whose input this is."""
        self.dt = dt
        """The tick's length in seconds."""
        self._input, self._filter = player._reader.input, player._filter
        self._owns_mouse = owns_mouse
        self._hidden = self._filter.taken
        self._has_mouse = owns_mouse and not self._filter.mouse_taken
        self._has_text = player.device is Device.KEYBOARD and not self._filter.text_taken
        self._actions: Actions | None = None

    @property
    def actions(self) -> Actions:
        """The player's actions, in which a button taken in an earlier tick is still down."""
        if self._actions is None:
            actions = self._actions = self._filter.actions_without(self._hidden)
            state = self._input
            actions.mouse = state.mouse if self._has_mouse else Mouse(state.mouse.position, Vec2())
            actions.text = state.text if self._has_text else ""
        return self._actions

    @property
    def events(self) -> tuple[Event, ...]:
        """This tick's events from the player's device, and from the mouse if it is on offer."""
        return tuple(filter(self._shows, self._input.events))

    @property
    def mouse(self) -> Mouse | None:
        """The mouse, or None if it is taken or is another player's.

        It is offered to the first player on the keyboard, or else to the first who is seated.
        """
        return self._input.mouse if self._has_mouse else None

    @property
    def has_text(self) -> bool:
        """Whether the player is on the keyboard, and what they type has not been taken."""
        return self._has_text

    def down(self, button: AnyButton | str) -> bool:
        """Returns whether a key or button is down and not taken."""
        return self._query(self._input.down, button)

    def pressed(self, button: AnyButton | str) -> bool:
        """Returns whether a key or button went down in this tick and is not taken."""
        return self._query(self._input.pressed, button)

    def released(self, button: AnyButton | str) -> bool:
        """Returns whether a key or button went up in this tick and is not taken."""
        return self._query(self._input.released, button)

    def axis(self, axis: PadAxis | str) -> float:
        """Returns an axis of the player's pad with no dead zone, or 0 if it is taken."""
        control = parse_control(axis)
        return 0.0 if control in self._hidden else self._filter.axis(control)

    def was_taken(self, action: str) -> bool:
        """Returns whether any hook took all of an action's controls in the last tick."""
        return self._filter.controls_of([action]) <= self._filter.hidden

    def take(self, *actions: str) -> None:
        """Takes every control of these actions, also from any other action that shares one."""
        self._filter.taken |= self._filter.controls_of(actions)

    def take_control(self, *controls: Control | str) -> None:
        """Takes these keys, buttons or axes."""
        self._filter.taken |= frozenset(map(parse_control, controls))

    def take_mouse(self) -> None:
        """Takes the mouse's buttons and its wheel."""
        self._filter.taken |= ALL_MOUSE_BUTTONS
        self._filter.mouse_taken = True

    def take_all(self, but: Iterable[str] = ()) -> None:
        """Takes everything, text and mouse included, except the controls of these actions."""
        spared = self._filter.controls_of([but] if isinstance(but, str) else but)
        self._filter.taken |= ALL_CONTROLS - spared if spared else ALL_CONTROLS
        self._filter.mouse_taken = self._filter.text_taken = True

    def take_keyboard(self) -> None:
        """Takes keys and text from everyone on the keyboard, for a player who is typing.

        The others' offers have none in the next tick either. If two players ask, the keyboard stays
        with the one who had it first.
        """
        self._filter.taken |= ALL_KEYS
        self._filter.text_taken = self.player._is_typing = True

    def await_release(self) -> None:
        """Holds back, for one tick, any input that follows a release in the next tick.

        A hook that acts on a release calls it in each tick while the button is down. Later input
        then reaches whatever the release has opened, as it would at a high frame rate.
        """
        devices = self.player.device, Device.KEYBOARD if self._owns_mouse else None
        for device in devices:
            if device is not None:
                self._input.await_release(device)

    def _query(self, query: Callable[[AnyButton, Device], bool], button: AnyButton | str) -> bool:
        button, device = parse_button(button), self.player.device
        if isinstance(button, MouseButton):
            device = Device.KEYBOARD if self._owns_mouse else None
        return device is not None and button not in self._hidden and query(button, device)

    def _shows(self, event: Event) -> bool:
        device = self.player.device
        match event:
            case KeyPressed(key) | KeyReleased(key):
                return device is Device.KEYBOARD and key not in self._hidden
            case TextEntered() | TextEdited() | TextDropped():
                return self._has_text
            case MousePressed(button) | MouseReleased(button):
                return self._owns_mouse and button not in self._hidden
            case MouseMoved() | WheelMoved() | MouseFocused():
                return self._has_mouse
            case PadPressed(slot, control) | PadReleased(slot, control) | PadMoved(slot, control):
                return device is Device.pad(slot) and control not in self._hidden
        return False
