"""Plays the game through a Harness, with nothing but the keys and pads that a person has."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from tussock.values import Vec2

from .world.battle import Battle
from .world.geometry import distances, lengths
from .world.ship import Ship

if TYPE_CHECKING:
    from tussock.testing import Harness, VirtualGamepad

_REACTION_TICKS = 10
_STANDOFF = 90
_PATROL_RADIUS = 330
"""How far from the core a pilot goes to meet a drone."""


def autoplay(harness: Harness) -> None:
    """Seats four players, and plays into the thick of a round."""
    pilots = Autopilot(harness, players=4)
    pilots.fly(seconds=49)
    for _ in range(120):
        if _all_in_action(pilots.battle):
            break
        pilots.fly(seconds=1 / 6)


def _all_in_action(battle: Battle) -> bool:
    """Whether every ship has plenty of sparks and a few drones in its view."""
    places = [ship.position for ship in battle.ships]
    sparks = (distances(places, battle.sparks.streaks.positions) < 190).sum(axis=1)
    drones = (distances(places, battle.drones.positions) < 220).sum(axis=1)
    return bool(sparks.min() > 280 and drones.min() > 1)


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
        """Meets whichever drone on its side is nearest the core, or fetches a gem on the way."""
        drones, gems = self.battle.drones.positions, self.battle.gems.positions
        here, goal, gap = ship.position, ship.home * 2, math.inf
        if len(drones):
            posts = [each.position + each.home for each in self.battle.ships]
            theirs = distances(posts, drones).argmin(axis=0) != self.battle.ships.index(ship)
            to_ship, to_core = distances([here, (0, 0)], drones)
            target = Vec2(*drones[(to_core + 0.3 * to_ship + 500 * theirs).argmin()].tolist())
            goal, gap = (
                (target - target.normalized() * _STANDOFF).limited(_PATROL_RADIUS),
                to_ship.min(),
            )
        gems = gems[lengths(gems) < _PATROL_RADIUS + 100]
        if len(gems) and (to_gems := distances([here], gems)[0]).min() < min(gap, 200):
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
