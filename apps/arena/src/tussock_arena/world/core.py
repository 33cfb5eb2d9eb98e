"""The core, which the players defend."""

import math

import numpy as np

from tussock.draw import Blend
from tussock.scenegraph import Node2D, Random, Sprite, Swarm
from tussock.values import Color

from ..art import CORE, DANGER, SCALE, Art
from .geometry import from_angles

RADIUS = 46
FULL_HEALTH = 100
_MOTES = 480
_INNER, _OUTER = Color(90, 190, 255, 220), Color(180, 80, 255, 90)


class Core(Node2D):
    def __init__(self, art: Art, scale: float = 1) -> None:
        super().__init__(scale=scale)
        self.health = FULL_HEALTH
        self.alarm = 0.0
        """The strength of its hit flash: 1 when it has just been hit, fading to 0."""
        self.add_node(Halo(art))
        self._shield = self.add_node(Sprite(art.shield, scale=SCALE))
        self._body = self.add_node(Sprite(art.core, scale=SCALE))
        self._heart = self.add_node(Sprite(art.glow, blend=Blend.ADD))

    @property
    def color(self) -> Color:
        return CORE.lerp(DANGER, max(self.alarm, 1.5 - 3 * self.health / FULL_HEALTH))

    def damage(self, amount: int) -> None:
        self.health = max(self.health - amount, 0)
        self.alarm = 1.0
        self.visible = self.health > 0

    def on_update(self, dt: float) -> None:
        self.alarm = max(self.alarm - 2 * dt, 0)
        self._shield.angle -= 50 * dt
        self._body.angle += 20 * dt
        self._heart.scale = 1 + 0.15 * math.sin(self._body.angle / 5)
        self._body.color = self._shield.color = Color.WHITE.lerp(DANGER, self.alarm)


class Halo(Swarm):
    """Three spiral arms of motes. The node turns, so no row has to move."""

    def __init__(self, art: Art) -> None:
        super().__init__(art.spark, _MOTES, blend=Blend.ADD)

    def on_add(self) -> None:
        random = self.system(Random).numpy
        out = random.random(_MOTES) ** 1.4
        angles = 120 * random.integers(3, size=_MOTES) - 200 * out + random.normal(0, 13, _MOTES)
        self.positions[:] = from_angles(angles, RADIUS + 6 + 110 * out)
        self.angles[:] = angles + 100
        self.scales[:] = random.uniform(0.15, 0.4, _MOTES)
        self.colors[:] = _INNER + np.outer(out, np.subtract(_OUTER, _INNER))

    def on_update(self, dt: float) -> None:
        self.angle += 24 * dt
