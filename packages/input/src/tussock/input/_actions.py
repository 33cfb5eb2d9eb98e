"""Actions, which are one player's input in one tick, by name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import compress
from typing import NoReturn

from tussock.values import UnknownNameError, Vec2
from tussock.values.backend import new_tuple

from ._input_map import InputMap
from ._snapshot import Snapshot
from ._state import Mouse

# Six ticks of 1/60 s may add up to a hair over 0.1, and must still be within it.
_ROUNDING = 1e-9


class Actions:
    """One player's input in one tick, by action name. Reading an undeclared action is an error.

    Build one by hand to test a node. It declares the names given and those of the default map, and
    whatever is `pressed` is also down.
    """

    __slots__ = ("_axes", "_down", "_now", "_pressed", "_pressed_at", "_released", "mouse", "text")

    def __init__(
        self,
        *,
        axes: Mapping[str, float] | None = None,
        down: Iterable[str] = (),
        pressed: Iterable[str] = (),
        released: Iterable[str] = (),
        mouse: Mouse | None = None,
        text: str = "",
    ) -> None:
        self.mouse = mouse or Mouse()
        """The mouse, which is at rest unless the player has the keyboard."""
        self.text = text
        """The text that the player typed in this tick."""
        edges, ends = _names(pressed), _names(released)
        held = _names(down) | edges
        names = [*InputMap.default(), *sorted(held | ends), *(axes or ())]
        self._axes = {name: float(name in held) for name in names} | dict(axes or {})
        self._down = {name: abs(value) >= 0.5 or name in held for name, value in self._axes.items()}
        self._pressed = {name: name in edges for name in names}
        self._released = {name: name in ends for name in names}
        self._pressed_at: dict[str, float] = {}
        self._now = [0.0]
        """The time, in a list that a PressMemory shares between the players."""

    def copy_from(self, other: Actions) -> None:
        """Makes these actions the same as others are now. Later ticks do not change the copy."""
        self._axes, self._down = other._axes, other._down
        self._pressed, self._released = other._pressed, other._released
        self.mouse, self.text = other.mouse, other.text
        self._pressed_at, self._now = other._pressed_at, other._now.copy()

    def axis(self, action: str) -> float:
        """Returns an action's value, from -1 to 1. A button gives 0 or 1."""
        try:
            return self._axes[action]
        except KeyError:
            self._unknown(action)

    def vector(self, x: str = "move_x", y: str = "move_y") -> Vec2:
        """Returns two axes as one vector. A diagonal is longer than 1, until `.limited(1)`."""
        return new_tuple(Vec2, (self.axis(x), self.axis(y)))

    def down(self, action: str) -> bool:
        """Returns whether an action is held. A stick or trigger counts from half way."""
        try:
            return self._down[action]
        except KeyError:
            self._unknown(action)

    def pressed(self, action: str) -> bool:
        """Returns whether an action went down in this tick."""
        try:
            return self._pressed[action]
        except KeyError:
            self._unknown(action)

    def released(self, action: str) -> bool:
        """Returns whether an action went up in this tick."""
        try:
            return self._released[action]
        except KeyError:
            self._unknown(action)

    def buffered(self, action: str, seconds: float = 0.1) -> bool:
        """Returns whether an action went down in this tick, or up to `seconds` before it.

        The seconds are real ones, apart from hit-stop. A press that was consumed does not count.
        """
        if not seconds >= 0:
            raise ValueError(f"An input buffer is a number of seconds from 0 up, not {seconds}.")
        if self.pressed(action):
            return True
        at = self._pressed_at.get(action)
        return at is not None and self._now[0] - at <= seconds + _ROUNDING

    def consume(self, action: str, seconds: float = 0.1) -> bool:
        """Returns what `buffered` does, and uses the press up, so that it acts only once.

        From then on it is neither `buffered` nor `pressed`, for any node.
        """
        if not self.buffered(action, seconds):
            return False
        self._pressed = self._pressed | {action: False}
        self._pressed_at = {name: at for name, at in self._pressed_at.items() if name != action}
        return True

    def all_down(self) -> list[str]:
        """Returns the names of the actions that are held."""
        return list(compress(self._down, self._down.values()))

    def all_released(self) -> list[str]:
        """Returns the names of the actions that went up in this tick."""
        return list(compress(self._released, self._released.values()))

    def _unknown(self, action: str) -> NoReturn:
        raise UnknownNameError("action", action, self._axes) from None

    def _read(
        self,
        bindings: InputMap,
        now: Snapshot,
        was_down: Mapping[str, bool] | None,
        really_down: Mapping[str, bool] | None = None,
    ) -> None:
        """Updates every action from a snapshot. With no `was_down`, none is pressed or released.

        The actions in `really_down` were down too, but may have been hidden. They come back with no
        new press. The dicts are replaced and never changed, so copies may share them.
        """
        self._axes, self._down, self._pressed, self._released = {}, {}, {}, {}
        steady = now.without(now.pressed_again)
        for name, binding in bindings.items():
            value, down = binding._read(now, bindings.dead_zone)
            before = unbroken = down
            if was_down is not None:
                before = was_down.get(name, False)
                if down and now.pressed_again:
                    _, unbroken = binding._read(steady, bindings.dead_zone)
            old = before or (really_down is not None and really_down[name])
            self._axes[name], self._down[name] = value, down
            self._pressed[name] = down and not (old and unbroken)
            self._released[name] = before and not unbroken


def _names(names: Iterable[str]) -> set[str]:
    return {names} if isinstance(names, str) else set(names)
