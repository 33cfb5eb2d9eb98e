"""ScreenActions, which are a player's actions with what a game of cells adds."""

from __future__ import annotations

from tussock.input import Actions, Input
from tussock.values import Device, Key, KeyPressed, MouseButton, Vec2, parse_button

from ..._players.player import Player
from ..._players.repeat import Repeat, Stepper

_DELAY = 0.25
"""Shorter than a menu's, since a held direction is how one walks."""

Cell = tuple[int, int]


class ScreenActions(Actions):
    """Actions with steps, repeats, raw keys and the mouse in cells, for one `on_input` call."""

    __slots__ = ("_repeated", "_source", "cell", "clicked", "keys", "point", "step")

    def __init__(self, actions: Actions) -> None:
        self.copy_from(actions)
        self._source = actions
        self._repeated: set[str] = set()
        self.step: Cell | None = None
        """The step (dx, dy) when a `ui_*` direction or the stick is pushed or repeats, or None."""
        self.keys: tuple[Key, ...] = ()
        """The keys that went down, whatever they are bound to, and the system's repeats."""
        self.cell: Cell | None = None
        """The column and row under the mouse, or None off the console."""
        self.point: Vec2 | None = None
        """The mouse in the Screen's own pixels, or None while it is in another player's view."""
        self.clicked: MouseButton | None = None
        """The mouse button that went down in this tick, or None."""

    def consume(self, action: str, seconds: float = 0.1) -> bool:
        """Uses up a buffered press, both here and in the player's own actions."""
        self._source.consume(action, seconds)
        return super().consume(action, seconds)

    def repeated(self, action: str) -> bool:
        """Returns whether an action was pressed in this tick, or repeats in it while held."""
        return self.pressed(action) or action in self._repeated

    def key(self, key: Key | str) -> bool:
        """Returns whether `keys` has this key."""
        return parse_button(key) in self.keys


class ScreenInput:
    """Follows one screen's input from tick to tick."""

    def __init__(self) -> None:
        self._stepper = Stepper(Repeat(_DELAY))
        self._repeats: dict[str, Repeat] = {}

    @property
    def holding(self) -> bool:
        return self._stepper.repeat.held or bool(self._repeats)

    def read(
        self, actions: Actions, player: Player | None, state: Input | None, dt: float
    ) -> ScreenActions | None:
        """Returns this tick's input, or None if the player did nothing in it."""
        found = ScreenActions(actions)
        found.step = self._stepper.advance(actions, _stick(player) if player else (0.0, 0.0), dt)
        earlier, self._repeats = self._repeats, {}
        for name in actions.all_down():
            pressed = actions.pressed(name)
            if repeat := Repeat(_DELAY) if pressed else earlier.get(name):
                self._repeats[name] = repeat
                if repeat.fires(pressed, True, dt):
                    found._repeated.add(name)
        if player and state and player.device is Device.KEYBOARD:
            again = [e.key for e in state.events if isinstance(e, KeyPressed) and e.repeat]
            fresh = [button for device, button in state.presses if device is Device.KEYBOARD]
            buttons = [each for each in (*fresh, *again) if not player.is_taken(each)]
            found.keys = tuple(each for each in buttons if isinstance(each, Key))
            found.clicked = next((b for b in buttons if isinstance(b, MouseButton)), None)
        pointing = any(found.mouse.motion) and not (player and player.is_taken(MouseButton.LEFT))
        if not (
            (found.step or found.keys or found.text or found.clicked is not None)
            or (pointing or any(found.mouse.wheel))
            or found._repeated
            or actions.all_released()
        ):
            return None
        return found


def _stick(player: Player) -> tuple[float, float]:
    x, y = (player.input_map[name].stick for name in ("ui_radial_x", "ui_radial_y"))
    return 0.0 if x is None else player.axis(x), 0.0 if y is None else player.axis(y)
