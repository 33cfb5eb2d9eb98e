"""What drones leave behind."""

import numpy as np

from tussock.scenegraph import Random, Swarm
from tussock.values import Vec2

from ..art import SCALE, Art
from .geometry import distances, from_angles, lengths

_SECONDS = 9
_MAGNET = 95
_REACH = 22


class Gems(Swarm):
    def __init__(self, art: Art) -> None:
        super().__init__(art.gem)
        self.add_column("velocity", (2,))
        self.add_column("seconds", fill=_SECONDS)

    def on_add(self) -> None:
        self._random = self.system(Random).numpy

    def scatter(self, at: Vec2, count: int) -> None:
        turn, pace = self._random.random((2, count))
        velocity = from_angles(turn * 360, pace * 90 * count**0.5)
        self.spawn(count, positions=at, velocity=velocity, angles=turn * 90, scales=SCALE)

    def collect(self, ships: list[Vec2]) -> list[int]:
        """Pulls each gem to a ship close by. For each gem that arrives, says at which ship."""
        if not (ships and self.count):
            return []
        nearest = distances(ships, self.positions).argmin(axis=0)
        toward = np.array(ships, np.float32)[nearest] - self.positions
        gap = lengths(toward)
        pulled, arrived = gap < _MAGNET, gap < _REACH
        self["velocity"][pulled] = (toward * (420 / gap)[:, None])[pulled]
        self.keep(~arrived)
        return list(nearest[arrived])

    def on_update(self, dt: float) -> None:
        self["seconds"] -= dt
        self.keep(self["seconds"] > 0)
        self.positions += self["velocity"] * dt
        self["velocity"] *= 1 - 3 * dt
        self.angles += 120 * dt
        self.scales[:] = SCALE * np.minimum(self["seconds"], 1)
