"""Every explosion and engine trail, in one Swarm."""

import numpy as np

from tussock.draw import Blend
from tussock.scenegraph import Random, Swarm
from tussock.values import Color, Vec2

from ..art import Art
from .geometry import from_angles

_STREAK, _GLOW, _RING = range(3)
_DRAG = 2.6


class Sparks(Swarm):
    """All the particles. Each one's `life` runs from 1 down to 0, at `decay` a second."""

    def __init__(self, art: Art) -> None:
        super().__init__([art.spark, art.glow, art.ring], blend=Blend.ADD)
        self.add_column("velocity", (2,))
        self.add_column("life", fill=1)
        self.add_column("decay")
        self.add_column("growth")

    def on_add(self) -> None:
        self._random = self.system(Random).numpy

    def burst(self, at: Vec2, color: Color, size: float) -> None:
        """A flash, a shock wave and a shower. A small drone has a `size` of 1."""
        self.shower(at, color, size)
        reach = size**0.5
        self.spawn(
            2,
            positions=at,
            frames=(_GLOW, _RING),
            colors=color,
            scales=(reach, 0.1),
            growth=(0, 1.6 * reach),
            decay=(6, 4.5),
        )

    def shower(self, at: Vec2, color: Color, size: float) -> None:
        count = int(32 * size)
        angles, speeds, decays, heat = self._random.random((4, count))
        self.spawn(
            count,
            positions=at,
            angles=angles * 360,
            velocity=from_angles(angles * 360, (50 + 420 * speeds) * size**0.3),
            colors=color + np.outer(heat**5, np.subtract(Color.WHITE, color)),
            scales=0.25 + 0.33 * speeds,
            decay=0.7 + decays,
            growth=-0.15,
        )

    def trail(self, at: Vec2, angle: float, color: Color, count: int = 2) -> None:
        """Exhaust, thrown out along `angle`."""
        spread, speeds = self._random.random((2, count))
        angles = angle + (spread - 0.5) * 14 * count**0.7
        self.spawn(
            count,
            positions=at,
            angles=angles,
            velocity=from_angles(angles, 30 + 120 * speeds),
            colors=color,
            scales=0.55,
            growth=-0.6,
            decay=1.8,
        )

    def on_update(self, dt: float) -> None:
        self["life"] -= self["decay"] * dt
        self.keep(self["life"] > 0)
        self.positions += self["velocity"] * dt
        self["velocity"] *= 1 - _DRAG * dt
        self.scales += self["growth"] * dt
        self.colors[:, 3] = 255 * np.minimum(self["life"] * 1.5, 1)
