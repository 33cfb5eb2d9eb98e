"""The ships' shots."""

import numpy as np

from tussock.draw import Blend
from tussock.scenegraph import Swarm
from tussock.values import Color, Vec2

from ..art import PILOTS, SCALE, Art
from .drones import Drones
from .geometry import distances, from_angles

RANGE = 190
_SPEED = 720
_FAN_DEGREES = 8


class Bolts(Swarm):
    def __init__(self, art: Art) -> None:
        super().__init__(art.bolt, blend=Blend.ADD)
        self.add_column("velocity", (2,))
        self.add_column("seconds", fill=1.4 * RANGE / _SPEED)
        self.add_column("seat", dtype=np.int8)

    def fire(self, seat: int, at: Vec2, angle: float, guns: int) -> None:
        # The first gun always fires dead ahead, and the rest to either side in turn.
        angles = angle + _FAN_DEGREES * np.array([0, 1, -1, 2, -2][:guns])
        self.spawn(
            guns,
            positions=from_angles(angles, 14) + at,
            angles=angles,
            velocity=from_angles(angles, _SPEED),
            colors=PILOTS[seat].lerp(Color.WHITE, 0.3),
            scales=SCALE,
            seat=seat,
        )

    def strike(self, drones: Drones) -> None:
        """Spends each bolt that touches a drone, and hurts that drone."""
        touching = distances(self.positions, drones.positions) < drones["radius"] + 5
        spent = touching.any(axis=1)
        if spent.any():
            struck = touching[spent].argmax(axis=1)
            np.subtract.at(drones["health"], struck, 1)
            drones["attacker"][struck] = self["seat"][spent]
            drones.scales[struck] = 1.3 * SCALE
            self.keep(~spent)

    def on_update(self, dt: float) -> None:
        self["seconds"] -= dt
        self.keep(self["seconds"] > 0)
        self.positions += self["velocity"] * dt
