"""The intercept phase: each player's input is offered to the hooks before it becomes actions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from tussock.values import Device

from .gate import KEYS, Gate
from .offer import Offer
from .players import Player, Players

Interceptor: TypeAlias = tuple[Callable[[Offer], object], Player | None]


class Interception:
    def __init__(self, players: Players) -> None:
        self.busy = False
        """Whether something is still hidden, so that the phase must run even with no hooks."""
        self._players = players
        self._gates = {player: Gate(player) for player in players}
        self._typist: Gate | None = None
        self._polled = False

    def poll(self) -> None:
        """Stands in for `Players.poll` in a tick that has the phase."""
        players = self._players
        for gate in self._gates.values():
            gate.open()
        self._polled = players._state.stirred
        if self._polled:
            players.poll()
        pointer = next(iter(players.on_keyboard or players.active), None)
        for player, gate in self._gates.items():
            gate.has_mouse = player is pointer
        self._take_keyboard()

    def run(self, hooks: Sequence[Interceptor | None], dt: float) -> None:
        """Last to first. A hook that is blanked meanwhile is not called again."""
        typist = self._typist
        try:
            for at in reversed(range(len(hooks))):
                if (entry := hooks[at]) is None:
                    continue
                hook, owner = entry
                for player in (owner,) if owner else self._players.active:
                    if player.active and hooks[at] is entry:
                        gate = self._gates[player]
                        hook(Offer(player, gate, dt))
                        if gate.typing and self._typist is None:
                            self._typist = gate
                            self._take_keyboard()
        finally:
            if typist and not typist.typing:
                self._typist = next((gate for gate in self._gates.values() if gate.typing), None)
            for gate in self._gates.values():
                gate.close(self._polled)
            self.busy = bool(self._typist) or any(gate.busy for gate in self._gates.values())

    def _take_keyboard(self) -> None:
        for player, gate in self._gates.items() if self._typist else ():
            if gate is not self._typist and player.device is Device.KEYBOARD:
                gate.taken |= KEYS
                gate.text_taken = True
