"""PressMemory, which keeps presses for the input buffer and through hit-stop."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from tussock.values import Vec2

from ._actions import Actions
from ._state import Held, Input

MAX_KEPT_EDGES = 8
"""The most presses and releases of one action that are kept, so that mashing soon plays out."""

Edge: TypeAlias = float | None
"""A press, as the action's value, or a release."""


class PressMemory:
    """Notes when each player's actions were pressed, and plays out those of frozen ticks.

    In each tick, call `restore` if it is `busy`, then read and filter the input, then `advance`.
    """

    def __init__(self, state: Input, actions: Iterable[Actions]) -> None:
        self.busy = False
        """Whether anything is kept, or is being played out."""
        self._input = state
        self._players = [_KeptActions(each) for each in actions]
        self._now = [0.0]
        self._presses: set[Held] = set()
        self._releases: set[Held] = set()

    def restore(self) -> None:
        """Takes what the last tick played out away again."""
        self._input._kept_presses = self._input._kept_releases = frozenset()
        for each in self._players:
            each.restore()

    def advance(self, dt: float, frozen: bool, was_read: bool) -> None:
        """Keeps the input of a `frozen` tick, or else adds what was kept to this tick's."""
        state = self._input
        if frozen:
            self.busy = True
            self._presses.update(state.presses)
            self._releases |= state._released
            for each in self._players:
                each.keep()
            return
        self._now[0] += dt
        if self.busy:
            state._kept_presses, self._presses = frozenset(self._presses), set()
            state._kept_releases, self._releases = frozenset(self._releases), set()
            played = [each.play() for each in self._players]
            self.busy = any(played) or bool(state._kept_presses or state._kept_releases)
        elif not was_read:
            return
        for each in self._players:
            actions = each.actions
            if any(actions._pressed.values()):
                times = {name: self._now[0] for name, is_on in actions._pressed.items() if is_on}
                actions._pressed_at, actions._now = actions._pressed_at | times, self._now

    def live(self, actions: Actions | None) -> Actions | None:
        """Returns a player's actions without what is being played out."""
        found = (each.live for each in self._players if each.actions is actions)
        return next(found, None) or actions


class _KeptActions:
    """What one player did in frozen ticks. Each action plays one edge a tick, in order."""

    def __init__(self, actions: Actions) -> None:
        self.actions = actions
        self.live: Actions | None = None
        """The actions as they really are, in a tick in which something is played out."""
        self._edges: dict[str, list[Edge]] = {}
        self._text, self._wheel = "", Vec2()
        self._played_down: dict[str, bool] | None = None

    def keep(self) -> None:
        for name in self.actions._down:
            self._keep_edges(name)
        self._text += self.actions.text
        self._wheel += self.actions.mouse.wheel

    def play(self) -> bool:
        """Adds the next of what was kept to the actions, and returns whether there was any."""
        actions = self.actions
        # An action may have gone with a change of map.
        self._edges = {name: each for name, each in self._edges.items() if name in actions._down}
        if not (self._edges or self._text or self._wheel != Vec2()):
            return False
        self.live = Actions()
        self.live.copy_from(actions)
        for name in list(self._edges):
            self._keep_edges(name)
        actions._axes, actions._down = dict(actions._axes), dict(actions._down)
        actions._pressed, actions._released = dict(actions._pressed), dict(actions._released)
        for name, edges in list(self._edges.items()):
            value = edges.pop(0)
            actions._axes[name] = value or 0.0
            actions._down[name] = actions._pressed[name] = value is not None
            actions._released[name] = value is None
            if not edges:
                del self._edges[name]
        actions.text = self._text + actions.text
        actions.mouse = actions.mouse._replace(wheel=actions.mouse.wheel + self._wheel)
        self._text, self._wheel, self._played_down = "", Vec2(), actions._down
        return True

    def restore(self) -> None:
        actions, live, self.live = self.actions, self.live, None
        # A new map or device has had the actions read afresh, if they are not as they were left.
        if live and actions._down is self._played_down:
            buffer = actions._pressed_at, actions._now
            actions.copy_from(live)
            actions._pressed_at, actions._now = buffer

    def _keep_edges(self, name: str) -> None:
        actions = self.actions
        new: list[Edge] = [None] if actions._released[name] else []
        if actions._pressed[name]:
            new.append(actions._axes[name])
        if new:
            edges = self._edges.setdefault(name, [])
            edges += new
            if len(edges) > MAX_KEPT_EDGES:
                del edges[:2]
