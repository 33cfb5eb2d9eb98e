"""Actions: what one player wants in one tick."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NoReturn

from tussock.values import UnknownNameError, Vec2

from .input_map import InputMap
from .reading import Reading
from .state import Mouse


class Actions:
    """A player's is one object, refreshed each tick. Reading an undeclared action is an error.

    Build one by hand to test a node. It declares the names given and those of the default map;
    whatever is `pressed` is also down.
    """

    __slots__ = ("_axes", "_down", "_pressed", "_released", "mouse", "text")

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
        """At rest unless the player holds the keyboard."""
        self.text = text
        """What the player typed in this tick."""
        edges, ends = _names(pressed), _names(released)
        held = _names(down) | edges
        names = [*InputMap.default(), *sorted(held | ends), *(axes or ())]
        self._axes = {name: float(name in held) for name in names} | dict(axes or {})
        self._down = {name: abs(value) >= 0.5 or name in held for name, value in self._axes.items()}
        self._pressed = {name: name in edges for name in names}
        self._released = {name: name in ends for name in names}

    def axis(self, action: str) -> float:
        """From -1 to 1. A button gives 0 or 1."""
        try:
            return self._axes[action]
        except KeyError:
            self._unknown(action)

    def vector(self, x: str = "move_x", y: str = "move_y") -> Vec2:
        """Two axes as one vector. A diagonal is longer than 1: `.limited(1)` evens it out."""
        return Vec2(self.axis(x), self.axis(y))

    def down(self, action: str) -> bool:
        try:
            return self._down[action]
        except KeyError:
            self._unknown(action)

    def pressed(self, action: str) -> bool:
        """True in the one tick in which it went down."""
        try:
            return self._pressed[action]
        except KeyError:
            self._unknown(action)

    def released(self, action: str) -> bool:
        """True in the one tick in which it went up."""
        try:
            return self._released[action]
        except KeyError:
            self._unknown(action)

    def _unknown(self, action: str) -> NoReturn:
        raise UnknownNameError("action", action, self._axes) from None

    def _read(
        self,
        bindings: InputMap,
        now: Reading,
        was_down: Mapping[str, bool] | None,
        really_down: Mapping[str, bool] | None = None,
    ) -> None:
        """Moves on a tick. With no `was_down`, what is down counts as having been down before.

        `really_down` was down too, but may have been hidden: it comes back with no new press.
        """
        self._axes, self._down, self._pressed, self._released = {}, {}, {}, {}
        steady = now.without(now.dipped)
        for name, binding in bindings.items():
            value, down = binding._read(now, bindings.dead_zone)
            before = unbroken = down
            if was_down is not None:
                before = was_down.get(name, False)
                if down and now.dipped:
                    _, unbroken = binding._read(steady, bindings.dead_zone)
            old = before or (really_down is not None and really_down[name])
            self._axes[name], self._down[name] = value, down
            self._pressed[name] = down and not (old and unbroken)
            self._released[name] = before and not unbroken


def _names(names: Iterable[str]) -> set[str]:
    return {names} if isinstance(names, str) else set(names)
