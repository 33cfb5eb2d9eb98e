"""The world of one round, and its rules."""

import numpy as np

from tussock.scenegraph import Player, Timer, WorldView
from tussock.values import Color, Signal, Speaker, Vec2

from ..art import CORE, Art
from .bolts import RANGE, Bolts
from .core import RADIUS, Core
from .drones import HULK, Drones
from .gems import Gems
from .geometry import distances, lengths
from .scenery import Floor, Sky
from .ship import FULL_SHIELDS, Ship
from .sparks import Sparks
from .waves import WAVE_SECONDS, WAVES, Waves

ROUND_SECONDS = WAVES * WAVE_SECONDS
_GEM_POINTS = 25
_GEM_PITCHES = (2 / 3, 0.8, 8 / 9, 1, 1.2, 4 / 3)
"""The pitches of successive gems, which climb the pentatonic scale of the music's key."""
_SHIP_RADIUS, _DASH_RADIUS = 9, 38


class Battle(WorldView):
    """The world of a round. Its children move themselves, and it resolves their collisions."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        self.decided: Signal[bool] = Signal()
        """Emits whether the players won."""
        self.over = False
        self.ships: list[Ship] = []
        self._art = art
        self.drones = Drones(art)
        self.add_node(Sky(art))
        self.floor = self.add_node(Floor(art))
        self.waves = self.add_node(Waves(art, self.drones))
        self.core = self.add_node(Core(art))
        self.gems = self.add_node(Gems(art))
        self.add_node(self.drones)
        self.sparks = self.add_node(Sparks(art))
        self.bolts = self.add_node(Bolts(art))
        self.timer = self.add_component(Timer(ROUND_SECONDS, one_shot=True))
        self.timer.timeout.connect(self._finish)

    def add_ship(self, player: Player) -> Ship:
        ship = self.add_node(Ship(self._art, player))
        self.ships.append(ship)
        return ship

    def ranking(self) -> list[Ship]:
        return sorted(self.ships, key=lambda ship: -ship.score)

    def blast(self, at: Vec2, color: Color, size: float) -> None:
        self.sparks.burst(at, color, size)
        self.floor.push(at, 110 * size**0.5)

    def on_update(self, dt: float) -> None:
        if self.over:
            return
        flying = [ship for ship in self.ships if ship.flying]
        self.drones.prey = places = [ship.position for ship in flying]
        collectors = self.gems.collect(places)
        for which in collectors:
            self._reward(flying[which])
        for which in sorted(set(collectors)):
            flying[which].sound("gem", _GEM_PITCHES[flying[which].gems % len(_GEM_PITCHES)])
        if self.drones.count:
            self.bolts.strike(self.drones)
            for ship, gaps in zip(flying, distances(places, self.drones.positions), strict=True):
                nearest = int(gaps.argmin())
                if ship.loaded and gaps[nearest] < RANGE:
                    self._shoot(ship, nearest)
                reach = _DASH_RADIUS if ship.dashing else _SHIP_RADIUS
                if (touching := gaps < self.drones["radius"] + reach).any():
                    self.drones["health"][touching] = 0
                    self.drones["attacker"][touching] = ship.player.index
                    self._collide(ship)
            self._clear_wrecks()
            self._besiege_core()

    def _shoot(self, ship: Ship, row: int) -> None:
        ahead = self.drones.positions[row] + 0.2 * self.drones["velocity"][row]
        aim = Vec2(*ahead.tolist()) - ship.position
        self.bolts.fire(ship.player.index, ship.position, aim.angle, ship.guns)
        ship.reload()

    def _reward(self, ship: Ship) -> None:
        guns = ship.guns
        ship.gems += 1
        ship.score += _GEM_POINTS
        if ship.guns > guns:
            ship.shields = FULL_SHIELDS
            ship.sound("gun")
            self.blast(ship.position, ship.tint, 2)

    def _collide(self, ship: Ship) -> None:
        if ship.dashing or ship.protected:
            ship.player.camera.shake(4)
            return
        ship.hit()
        ship.player.camera.shake(9 if ship.shields else 18, 0.4)
        if not ship.shields:
            self.blast(ship.position, ship.tint, 6)
            self.gems.scatter(ship.position, ship.gems // 3)
            ship.gems -= ship.gems // 3

    def _clear_wrecks(self) -> None:
        wrecked = self.drones["health"] <= 0
        rows = np.flatnonzero(wrecked).tolist()
        if rows:
            self._sound_wreck(max(rows, key=self.drones["radius"].__getitem__))
        for row in rows:
            kind, at = self.drones.kind_of(row), Vec2(*self.drones.positions[row].tolist())
            size = (kind.radius / 11) ** 2
            self.blast(at, kind.color, size)
            self.gems.scatter(at, kind.gems)
            for ship in self.ships:
                if ship.player.index == self.drones["attacker"][row]:
                    ship.score += kind.points
                    ship.kills += 1
                    self.sparks.shower(at, ship.tint, size)
        self.drones.keep(~wrecked)

    def _sound_wreck(self, row: int) -> None:
        """Plays at most one explosion a tick, as copies that start together only get louder."""
        hulk = self.drones.kind_of(row) is HULK
        self.system(Speaker).play(
            "sounds/boom.ogg" if hulk else "sounds/pop.ogg",
            at=Vec2(*self.drones.positions[row].tolist()),
            pitch=1.3 if hulk else 0.85 + 0.06 * (row % 6),
        )

    def _besiege_core(self) -> None:
        arrived = lengths(self.drones.positions) < RADIUS + self.drones["radius"]
        if arrived.any() and self.core.alarm < 0.5:
            self.system(Speaker).play("sounds/alarm.ogg")  # It has no place, so that all hear it.
        for row in np.flatnonzero(arrived).tolist():
            self.core.damage(self.drones.kind_of(row).damage)
            self.blast(Vec2(*self.drones.positions[row].tolist()), CORE, 1)
            for ship in self.ships:
                ship.player.camera.shake(3)
        self.drones.keep(~arrived)
        if not self.core.health:
            self.blast(Vec2(), CORE, 30)
            self.system(Speaker).play("sounds/boom.ogg", pitch=0.6)
            self._finish()

    def _finish(self) -> None:
        self.over = True
        self.timer.stop()
        self.waves.paused = True
        for row, at in enumerate(self.drones.positions.tolist()):
            self.sparks.burst(Vec2(*at), self.drones.kind_of(row).color, 0.5)
        self.drones.count = 0
        self.decided.emit(self.core.health > 0)
