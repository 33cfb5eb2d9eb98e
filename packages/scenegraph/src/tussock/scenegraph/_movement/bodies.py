"""Movers that go by a wish or by a velocity."""

from __future__ import annotations

from typing import Unpack

from tussock.values import Vec2

from .mover import Mover, MoverOptions


class CharacterBody(Mover):
    """Goes the way of its `intent` at `speed`, with no inertia. A diagonal is no faster."""

    def __init__(self, speed: float, **mover: Unpack[MoverOptions]) -> None:
        super().__init__(**mover)
        self.speed = speed
        self.intent: tuple[float, float] = Vec2()
        """Set by a controller. Its length, up to 1, is the share of `speed`."""

    @property
    def heading(self) -> Vec2:
        return Vec2(*self.intent).limited(1)

    def on_update(self, dt: float) -> None:
        x, y = self.heading
        self.move(x * self.speed * dt, y * self.speed * dt)


class Velocity(Mover):
    """Drifts by `vx` and `vy`, and turns by `spin` degrees, a second.

    Being blocked changes none of them: to bounce or stop, listen to `blocked`.
    """

    def __init__(
        self, vx: float = 0.0, vy: float = 0.0, spin: float = 0.0, **mover: Unpack[MoverOptions]
    ) -> None:
        super().__init__(**mover)
        self.vx, self.vy, self.spin = vx, vy, spin

    @property
    def velocity(self) -> Vec2:
        return Vec2(self.vx, self.vy)

    @velocity.setter
    def velocity(self, velocity: tuple[float, float]) -> None:
        self.vx, self.vy = velocity

    def on_update(self, dt: float) -> None:
        if self.spin:
            self.node.angle += self.spin * dt
        self.move(self.vx * dt, self.vy * dt)
