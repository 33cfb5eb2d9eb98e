"""What a Screen is told of a player's input: their actions, and what a game of cells adds."""

from __future__ import annotations

from tussock.values import Device, Key, KeyPressed, MouseButton, Vec2, parse_button

from .._input.actions import Actions
from .._input.players import Player
from .._input.repeat import Repeat, Stepper

_DELAY = 0.25
"""Shorter than a menu's, since a held direction is how one walks."""

Cell = tuple[int, int]


class ScreenActions(Actions):
    """Actions, with steps, repeats, raw keys and the mouse in cells. Good for one `on_input`."""

    __slots__ = ("_repeated", "cell", "clicked", "keys", "point", "step")

    def __init__(self, actions: Actions) -> None:
        self._axes, self._down = actions._axes, actions._down
        self._pressed, self._released = actions._pressed, actions._released
        self.mouse, self.text = actions.mouse, actions.text
        self._repeated = dict(self._pressed)
        self.step: Cell | None = None
        """(dx, dy) when a `ui_*` direction or the stick is pushed, and again while it is held."""
        self.keys: tuple[Key, ...] = ()
        """The keys that went down, whatever they are bound to, and the system's repeats."""
        self.cell: Cell | None = None
        """The column and row under the mouse, or None off the console."""
        self.point: Vec2 | None = None
        """The mouse in the Screen's own pixels, or None while it is in another player's view."""
        self.clicked: MouseButton | None = None

    def repeated(self, action: str) -> bool:
        """As `pressed`, and again and again while it is held."""
        return self.pressed(action) or self._repeated[action]

    def key(self, key: Key | str) -> bool:
        """Whether `keys` has this one."""
        return parse_button(key) in self.keys


class Hands:
    """Follows one screen's input from tick to tick."""

    def __init__(self) -> None:
        self._stepper = Stepper(Repeat(_DELAY))
        self._repeats: dict[str, Repeat] = {}

    @property
    def holding(self) -> bool:
        return self._stepper.repeat.held or bool(self._repeats)

    def read(self, actions: Actions, player: Player | None, dt: float) -> ScreenActions | None:
        """None in a tick in which the player did nothing."""
        found = ScreenActions(actions)
        stick = _stick(player) if player else (0.0, 0.0)
        found.step = self._stepper.advance(actions, stick, dt)
        for name, down in actions._down.items():
            if actions._pressed[name]:
                self._repeats[name] = Repeat(_DELAY)
            if repeat := self._repeats.get(name):
                found._repeated[name] = repeat.fires(actions._pressed[name], down, dt)
        self._repeats = {
            name: self._repeats[name] for name in self._repeats if actions._down.get(name)
        }
        if player and player.device is Device.KEYBOARD:
            state = player._state
            again = [e.key for e in state.events if isinstance(e, KeyPressed) and e.repeat]
            fresh = [button for device, button in state._fresh if device is Device.KEYBOARD]
            buttons = [each for each in (*fresh, *again) if each not in player._hidden]
            found.keys = tuple(each for each in buttons if isinstance(each, Key))
            found.clicked = next((b for b in buttons if isinstance(b, MouseButton)), None)
        pointing = any(found.mouse.motion) and not (player and MouseButton.LEFT in player._hidden)
        if not (
            (found.step or found.keys or found.text or found.clicked is not None)
            or (pointing or any(found.mouse.wheel))
            or any(found._repeated.values())
            or any(actions._released.values())
        ):
            return None
        return found


def _stick(player: Player) -> tuple[float, float]:
    axes = player._now.without(player._hidden).axes
    x, y = (player.input_map[name].stick for name in ("ui_radial_x", "ui_radial_y"))
    return 0.0 if x is None else axes.get(x, 0.0), 0.0 if y is None else axes.get(y, 0.0)
