"""Plays the game through a Harness, with nothing but the keys and pads that a person has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussock.values import Vec2

from .world.battle import Battle
from .world.geometry import distances
from .world.ship import Ship

if TYPE_CHECKING:
    from tussock.testing import Harness, VirtualGamepad

_REACTION_TICKS = 10
_STANDOFF = 90


def autoplay(harness: Harness) -> None:
    """Seats four players, and plays into the thick of a round."""
    pilots = Autopilot(harness, players=4)
    pilots.fly(seconds=51)


class Autopilot:
    """Starts a round from the title, with one player at the keyboard and the rest on pads."""

    def __init__(self, harness: Harness, players: int) -> None:
        self._harness = harness
        harness.keys("Enter")
        self.pads = [harness.join() for _ in range(players - 1)]
        harness.keys("Enter")
        self.battle = harness.find(Battle)

    def fly(self, seconds: float) -> None:
        """Plays for this long, or until the round is decided."""
        for _ in range(round(seconds / self._harness.app.dt / _REACTION_TICKS)):
            if not self.battle.over:
                self.steer()
                self._harness.step(_REACTION_TICKS)

    def steer(self) -> None:
        """Sets every player's controls for what they see now. No time passes."""
        for ship, pad in zip(self.battle.ships, [None, *self.pads], strict=False):
            heading, dash = self._decide(ship)
            if pad is None:
                self._type(heading, dash)
            else:
                self._push(pad, heading, dash)

    def _decide(self, ship: Ship) -> tuple[Vec2, bool]:
        """Heads off a drone that is near both the ship and the core, unless a gem is at hand."""
        drones, gems = self.battle.drones.positions, self.battle.gems.positions
        here, goal, gap = ship.position, ship.home * 2, float("inf")
        if len(drones):
            to_ship, to_core = distances([here, (0, 0)], drones)
            target = Vec2(*drones[(to_ship + 1.2 * to_core).argmin()].tolist())
            goal, gap = target - target.normalized() * _STANDOFF, here.distance_to(target)
        if len(gems) and (to_gems := distances([here], gems)[0]).min() < min(gap, 260):
            goal = Vec2(*gems[to_gems.argmin()].tolist())
        return ((goal - here) / 40).limited(1), gap < _STANDOFF and ship.can_dash

    def _type(self, heading: Vec2, dash: bool) -> None:
        x, y = heading
        keys = {"Left": x < -0.4, "Right": x > 0.4, "Up": y < -0.4, "Down": y > 0.4, "Space": dash}
        for key, down in keys.items():
            (self._harness.press if down else self._harness.release)(key)

    def _push(self, pad: VirtualGamepad, heading: Vec2, dash: bool) -> None:
        pad.stick(*heading * 0.99)
        (pad.press if dash else pad.release)("A")
