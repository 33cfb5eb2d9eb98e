"""Offer: a player's input on its way to their actions, from which a menu takes what it uses."""

from __future__ import annotations

from collections.abc import Iterable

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

from .actions import Actions
from .gate import EVERYTHING, KEYS, MOUSE_BUTTONS, Gate
from .players import Player
from .state import Mouse


class Offer:
    """What `on_intercept` gets. It shows what earlier hooks left, and is good for one call.

    What it takes reaches no later hook and no `on_control` in this tick. A button or trigger that
    goes down while taken stays out of the player's actions until it is released.
    """

    __slots__ = ("_actions", "_gate", "_has_mouse", "_has_text", "_hidden", "dt", "player")

    def __init__(self, player: Player, gate: Gate, dt: float) -> None:
        self.player = player
        self.dt = dt
        """The tick's length in seconds."""
        self._gate = gate
        self._hidden = gate.taken
        self._has_mouse = gate.has_mouse and not gate.mouse_taken
        self._has_text = player.device is Device.KEYBOARD and not gate.text_taken
        self._actions: Actions | None = None

    @property
    def actions(self) -> Actions:
        """What the player is really doing, so a button taken in an earlier tick is still down."""
        if self._actions is None:
            actions = self._actions = self._gate.actions_without(self._hidden)
            state = self.player._state
            actions.mouse = state.mouse if self._has_mouse else Mouse(state.mouse.position, Vec2())
            actions.text = state.text if self._has_text else ""
        return self._actions

    @property
    def events(self) -> tuple[Event, ...]:
        """This tick's events from the player's device, and from the mouse if it is on offer."""
        return tuple(filter(self._shows, self.player._state.events))

    @property
    def mouse(self) -> Mouse | None:
        """None if it is taken, or is another player's.

        It is offered to the first player on the keyboard, or else to the first who is seated.
        """
        return self.player._state.mouse if self._has_mouse else None

    @property
    def has_text(self) -> bool:
        """Whether the player is on the keyboard, and what they type has not been taken."""
        return self._has_text

    def down(self, button: AnyButton | str) -> bool:
        return self._source(button) in self.player._state._held

    def pressed(self, button: AnyButton | str) -> bool:
        return self._source(button) in self.player._state._fresh

    def released(self, button: AnyButton | str) -> bool:
        return self._source(button) in self.player._state._lifted

    def axis(self, axis: PadAxis | str) -> float:
        """With no dead zone."""
        control = parse_control(axis)
        return 0.0 if control in self._hidden else self.player._now.axes.get(control, 0.0)

    def was_taken(self, action: str) -> bool:
        """Whether all its controls were taken in the last tick, perhaps by a hook yet to run."""
        return self._behind([action]) <= self.player._hidden

    def take(self, *actions: str) -> None:
        """Takes every control behind these actions, and so from any action that shares one."""
        self._gate.taken |= self._behind(actions)

    def take_control(self, *controls: Control | str) -> None:
        self._gate.taken |= frozenset(map(parse_control, controls))

    def take_mouse(self) -> None:
        """Takes its buttons and its wheel."""
        self._gate.taken |= MOUSE_BUTTONS
        self._gate.mouse_taken = True

    def take_all(self, but: Iterable[str] = ()) -> None:
        """Takes everything, text and mouse included, except the controls of these actions."""
        spared = self._behind([but] if isinstance(but, str) else but)
        self._gate.taken |= EVERYTHING - spared if spared else EVERYTHING
        self._gate.mouse_taken = self._gate.text_taken = True

    def take_keyboard(self) -> None:
        """For typing: takes keys and text from everyone on the keyboard.

        The others' offers have none in the next tick either. If two players ask, the keyboard
        stays with the one who had it first.
        """
        self._gate.taken |= KEYS
        self._gate.text_taken = self._gate.typing = True

    def await_release(self) -> None:
        """For what acts on a release: in the next tick, input that follows one waits a tick more.

        That input then reaches whatever the release has opened, as it would at a high frame rate.
        """
        devices = self.player.device, Device.KEYBOARD if self._gate.has_mouse else None
        self.player._state._awaiting_release.update(each for each in devices if each is not None)

    def _behind(self, actions: Iterable[str]) -> frozenset[Control]:
        bindings = self.player.input_map
        return frozenset(each for name in actions for each in bindings._binding(name).controls)

    def _source(self, button: AnyButton | str) -> tuple[Device | None, AnyButton] | None:
        button = parse_button(button)
        if button in self._hidden:
            return None
        if isinstance(button, MouseButton):
            return (Device.KEYBOARD, button) if self._gate.has_mouse else None
        return self.player.device, button

    def _shows(self, event: Event) -> bool:
        device = self.player.device
        match event:
            case KeyPressed(key) | KeyReleased(key):
                return device is Device.KEYBOARD and key not in self._hidden
            case TextEntered() | TextEdited() | TextDropped():
                return self._has_text
            case MousePressed(button) | MouseReleased(button):
                return self._gate.has_mouse and button not in self._hidden
            case MouseMoved() | WheelMoved() | MouseFocused():
                return self._has_mouse
            case PadPressed(slot, control) | PadReleased(slot, control) | PadMoved(slot, control):
                return device is Device.pad(slot) and control not in self._hidden
        return False
