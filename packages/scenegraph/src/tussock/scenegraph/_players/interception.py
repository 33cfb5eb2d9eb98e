"""The intercept phase, in which hooks may take a player's input before it becomes actions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from tussock.input.backend import ALL_KEYS
from tussock.values import Device

from .offer import Offer
from .player import Player
from .players import Players

InterceptHook: TypeAlias = tuple[Callable[[Offer], object], Player | None]
"""An `on_intercept` hook and its node's owner. With None, it is offered every player's input."""


class Interception:
    """Runs the intercept phase for one set of players."""

    def __init__(self, players: Players) -> None:
        self.busy = False
        """Whether something is still hidden, so that the phase must run even with no hooks."""
        self._players = players
        self._typist: Player | None = None
        """The player who has taken the keyboard from the others."""
        self._mouse_owner: Player | None = None
        self._polled = False

    def poll(self) -> None:
        """Takes the place of `Players.poll` in a tick that has the phase."""
        players = self._players
        for player in players:
            player._filter.begin()
            player._is_typing = False
        self._polled = players.input.needs_advance
        if self._polled:
            players.poll()
        self._mouse_owner = next(iter(players.on_keyboard or players.active), None)
        self._reserve_keyboard()

    def run(self, hooks: Sequence[InterceptHook | None], dt: float) -> None:
        """Calls the hooks from last to first. One that becomes None meanwhile is skipped."""
        typist, players = self._typist, self._players
        try:
            for at in reversed(range(len(hooks))):
                if (entry := hooks[at]) is None:
                    continue
                hook, owner = entry
                for player in (owner,) if owner else players.active:
                    if player.active and hooks[at] is entry:
                        hook(Offer(player, player is self._mouse_owner, dt))
                        if player._is_typing and self._typist is None:
                            self._typist = player
                            self._reserve_keyboard()
        finally:
            if typist and not typist._is_typing:
                self._typist = next((each for each in players if each._is_typing), None)
            for player in players:
                player._filter.apply(self._polled)
            self.busy = bool(self._typist) or any(each._filter.busy for each in players)

    def _reserve_keyboard(self) -> None:
        for player in self._players if self._typist else ():
            if player is not self._typist and player.device is Device.KEYBOARD:
                player._filter.taken |= ALL_KEYS
                player._filter.text_taken = True
