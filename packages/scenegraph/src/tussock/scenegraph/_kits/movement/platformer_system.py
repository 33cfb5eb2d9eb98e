"""The system of the PlatformerBodies, and the arithmetic of running and falling."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from .crowd import TOUCH, Column, Crowd, MoverSystem, column
from .stops import BOTTOM_SIDE, TILES

PROBE = 1e-3
"""How far below a body its floor may be: more than rounding, and too little to be seen."""
STANDING = {TILES: BOTTOM_SIDE}
"""The stops of a body that only stands on tiles. All such bodies share this object."""
_FOOTHOLD = 1e-4
"""Well over the overlap that counts as touching."""


def accelerate(body: Any, across: Any, dt: float, least: Callable[[Any, Any], Any]) -> Any:
    """Returns a body's next vx and vy, and how far it falls. It takes numbers or arrays.

    The fall is by the mean of the speeds before and after, so that a jump is as high at any tick
    rate.
    """
    limit = body.acceleration * dt if dt else 0.0
    vx = body.vx - least(-least(across * body.speed - body.vx, limit), limit)
    vy = least(body.vy + body.gravity * dt, body.max_fall_speed)
    return vx, vy, (least(body.vy, body.max_fall_speed) + vy) / 2 * dt


class _Columns:
    """The numbers of many bodies that `accelerate` reads."""

    def __init__(self, bodies: list[Any]) -> None:
        self.speed = column([each.speed for each in bodies])
        self.acceleration = column([each.acceleration for each in bodies])
        self.gravity = column([each.gravity for each in bodies])
        self.max_fall_speed = column([each.max_fall_speed for each in bodies])
        self.vx = column([each.vx for each in bodies])
        self.vy = column([each.vy for each in bodies])


class PlatformerSystem(MoverSystem):
    """Moves the bodies that stay in the air or on level ground, and those that platforms carry."""

    order = 22
    replaces = "on_update", "heading"

    def __init__(self) -> None:
        super().__init__()
        self._riders: list[Any] = []

    def on_component_added(self, component: Any) -> None:
        component._due_to_ride = self._riders

    def on_component_removed(self, component: Any) -> None:
        component._due_to_ride = None

    def on_update(self, dt: float) -> None:
        self._riders.clear()  # A body that was placed before now is listed by its own update.
        super().on_update(dt)

    def on_late_update(self, dt: float) -> None:
        """Moves bodies with the platforms that updated after them, before contacts are found."""
        while self._riders:
            self._riders.pop()._ride()

    def move_free(self, crowd: Crowd, dt: float) -> Column:
        bodies, before = crowd.movers, _Columns(crowd.movers)
        across = column([each.intent[0] for each in bodies]).clip(-1, 1)
        vx, vy, fall = accelerate(before, across, dt, np.minimum)
        on_floor = np.frombuffer(bytes([each._on_floor for each in bodies]), np.bool_)
        rising = np.frombuffer(bytes([each._rising for each in bodies]), np.bool_)
        dx, dy = vx * dt, np.where(on_floor, 0, fall)
        areas = crowd.swept(dx, dy)
        areas[3] += np.where(on_floor, 0, PROBE + TOUCH)
        free = crowd.are_free(areas)
        flying = free & ~on_floor & ~(rising & (vy >= 0))

        left, top, right, bottom = crowd.boxes
        ground = bottom + TOUCH
        soles = np.array([left + dx + _FOOTHOLD, ground, right + dx - _FOOTHOLD, ground])
        is_short = np.maximum(abs(dx), 2 * _FOOTHOLD) < np.minimum(right - left, bottom - top)
        walking = free & on_floor & (fall > PROBE) & is_short & crowd.have_ground(soles)

        for each, x, y in zip(
            crowd.where(flying), vx[flying].tolist(), vy[flying].tolist(), strict=True
        ):
            each.vx, each.vy = x, y
            each._since_floor += dt
            each.awake_timer.requested = True
        walking &= before.vy == 0
        changed = walking & (vx != before.vx)
        for each, x in zip(crowd.where(changed), vx[changed].tolist(), strict=True):
            each.vx = x
        moved: Column = flying | walking
        crowd.shift(moved, dx, dy)
        crowd.release(flying, {})
        crowd.release(walking, STANDING)
        return moved
