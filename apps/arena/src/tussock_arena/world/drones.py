"""The enemy: every drone is a row of one Swarm."""

from typing import NamedTuple

import numpy as np

from tussock.scenegraph import Random, Swarm
from tussock.values import Color, Vec2

from ..art import DANGER, SCALE, Art
from .geometry import angles_of, distances, from_angles


class Kind(NamedTuple):
    color: Color
    speed: float
    radius: float
    health: int
    damage: int
    """The damage that it does to the core."""
    gems: int
    points: int


MITE = Kind(DANGER, speed=72, radius=11, health=1, damage=2, gems=1, points=10)
HUNTER = Kind(Color(255, 122, 46), speed=165, radius=11, health=2, damage=1, gems=1, points=20)
HULK = Kind(Color(255, 61, 240), speed=46, radius=23, health=14, damage=12, gems=6, points=100)
KINDS = (MITE, HUNTER, HULK)
"""The kinds of drone, in the order of the swarm's images, so a drone's frame is its kind."""


class Drones(Swarm):
    """All the drones. Hunters chase the nearest of `prey`, and the rest weave toward the core."""

    def __init__(self, art: Art) -> None:
        super().__init__([art.mite, art.hunter, art.hulk])
        self.prey: list[Vec2] = []
        self.add_column("velocity", (2,))
        self.add_column("attacker", dtype=np.int8, fill=-1)
        for name in ("speed", "radius", "health", "phase"):
            self.add_column(name)

    def on_add(self) -> None:
        self._random = self.system(Random).numpy

    def launch(self, kind: Kind, count: int, at: Vec2) -> None:
        turn, pace, phase = self._random.random((3, count))
        self.spawn(
            count,
            positions=at,
            frames=KINDS.index(kind),
            scales=0,
            velocity=from_angles(turn * 360, 200),
            speed=kind.speed * (0.85 + 0.3 * pace),
            radius=kind.radius,
            health=kind.health,
            phase=phase * 2 * np.pi,
        )

    def kind_of(self, row: int) -> Kind:
        return KINDS[int(self.frames[row])]

    def on_update(self, dt: float) -> None:
        goals = np.zeros_like(self.positions)
        if self.prey:
            hunters = self.frames == KINDS.index(HUNTER)
            nearest = distances(self.prey, self.positions[hunters]).argmin(axis=0)
            goals[hunters] = np.array(self.prey)[nearest]
        self["phase"] += 1.6 * dt
        headings = angles_of(goals - self.positions) + 38 * np.sin(self["phase"])
        self["velocity"] += (from_angles(headings, self["speed"]) - self["velocity"]) * 2.5 * dt
        self.positions += self["velocity"] * dt
        self.angles = angles_of(self["velocity"])
        # They grow out of the gate, and shrink back after the jolt of a hit.
        self.scales += (SCALE - self.scales) * 8 * dt
