"""Plays the game through a Harness, with nothing but the keys and pads that a person has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from tussock.values import Vec2

from .menus.name import NameMenu
from .world.countryside import Countryside
from .world.hero import Hero
from .world.lamb import Lamb
from .world.things import Door

if TYPE_CHECKING:
    from tussock.testing import Harness

Stop: TypeAlias = Vec2 | Lamb | Door
"""A point of the world to reach, a lamb to befriend or a door to go through."""

_REACTION_TICKS = 4


def autoplay(harness: Harness) -> None:
    """Seats four players, and sends each to a different corner of the world."""
    pilots = Autopilot(harness, players=4)
    meadow, cave = pilots.world.places.values()
    west, north, _, south = meadow.here(Lamb)
    pilots.tour(
        [west, north, Vec2(296, 216), Vec2(280, 280), Vec2(232, 264)],
        [south, Vec2(600, 328), Vec2(504, 328)],
        [*meadow.here(Door), cave.position + Vec2(392, 216), cave.position + Vec2(344, 264)],
        [Vec2(344, 360), Vec2(264, 424)],
    )
    harness.wait(1)


class Autopilot:
    """Starts from the title, with one player at the keyboard and the rest on pads.

    The heroes keep their own names.
    """

    def __init__(self, harness: Harness, players: int) -> None:
        self._harness = harness
        harness.keys("Enter")
        self.pads = [harness.join() for _ in range(players - 1)]
        harness.keys("Enter")
        if harness.find_all(NameMenu):
            harness.keys("Escape")
            for pad in self.pads:
                pad.tap("B")
        self.world = harness.find(Countryside)

    def finish(self, seconds: float = 300) -> None:
        """Has everyone follow their arrow until all is home, or for this long."""
        for _ in range(self._turns(seconds)):
            if self.world.is_all_home:
                break
            self._steer([self.world.errand_for(hero) for hero in self.world.heroes])
        self._steer([None] * len(self.world.heroes))

    def tour(self, *tours: Sequence[Stop], seconds: float = 60) -> None:
        """Takes each hero, in seat order, to each of their stops."""
        left = [list(stops) for stops in tours]
        for _ in range(self._turns(seconds)):
            self._steer(list(map(self._next_stop, self.world.heroes, left)))
            if not any(left):
                break

    def _turns(self, seconds: float) -> int:
        return round(seconds / self._harness.app.dt / _REACTION_TICKS)

    def _next_stop(self, hero: Hero, stops: list[Stop]) -> Vec2 | None:
        while stops:
            match stop := stops[0]:
                case Lamb() if stop.is_astray:
                    return stop.feet.bounds.center
                case Door() if stop.parent is hero.parent:
                    return stop.collider.bounds.center
                case Vec2() if stop.distance_to(hero.feet.bounds.center) > 8:
                    return stop
            del stops[0]
        return None

    def _steer(self, goals: Sequence[Vec2 | None]) -> None:
        for hero, pad, goal in zip(self.world.heroes, [None, *self.pads], goals, strict=False):
            x, y = Vec2() if goal is None else self._heading(hero, goal)
            if pad:
                pad.stick(0.99 * x, 0.99 * y)
                continue
            keys = {"Left": x < -0.2, "Right": x > 0.2, "Up": y < -0.2, "Down": y > 0.2}
            for key, down in keys.items():
                (self._harness.press if down else self._harness.release)(key)
        self._harness.step(_REACTION_TICKS)

    def _heading(self, hero: Hero, goal: Vec2) -> Vec2:
        """Towards the next cell of the route, and in the last cell, towards the goal itself."""
        terrain, at = self.world.place_of(hero).terrain, hero.feet.bounds.center
        cells = terrain.routes.find(terrain.cell_at(*at), terrain.cell_at(*goal)) or []
        return ((terrain.cell_center(*cells[1]) if len(cells) > 1 else goal) - at).normalized()
