"""PlatformerBody: runs, falls and jumps."""

from __future__ import annotations

import math
from collections.abc import Iterable

from tussock.values import Signal, Vec2

from .._collision.colliders import Collider
from .._collision.shapes import Shape
from .bodies import CharacterBody
from .mover import Stops

# Far enough that rounding cannot hide a floor, and too little to be seen.
_PROBE = 1e-3
_ROUNDING = 1e-9


class PlatformerBody(CharacterBody):
    """Runs by the x of its `intent`, and is carried by a collider that it stands on.

    A jump still works for `coyote_time` seconds after leaving a ledge, and waits `jump_buffer`
    seconds for a landing. With no `acceleration`, it starts and stops at once.
    """

    _carrier: tuple[Collider, Shape] | None
    _since_floor: float
    _on_floor: bool
    _rising: bool

    def __init__(
        self,
        speed: float,
        *,
        jump_height: float = 48.0,
        gravity: float = 900.0,
        max_fall_speed: float = 600.0,
        acceleration: float = math.inf,
        coyote_time: float = 0.1,
        jump_buffer: float = 0.1,
        blocked_by: str | Iterable[str] = "tiles",
        collider: Collider | None = None,
    ) -> None:
        if not (gravity >= 0 and jump_height >= 0 and max_fall_speed > 0 and acceleration > 0):
            raise ValueError("Gravity, jump height, fall speed and acceleration are positive.")
        super().__init__(speed, blocked_by=blocked_by, collider=collider)
        self.jump_height, self.gravity, self.max_fall_speed = jump_height, gravity, max_fall_speed
        self.acceleration = acceleration
        self.coyote_time, self.jump_buffer = coyote_time, jump_buffer
        self.vx = self.vy = 0.0
        """Set them for a spring or a knock."""
        self.jumped: Signal[()] = Signal()
        self.landed: Signal[float] = Signal()
        """Emits the speed at which it came down."""
        self._settle()

    @property
    def heading(self) -> Vec2:
        return Vec2(min(max(self.intent[0], -1), 1), 0)

    @property
    def is_on_floor(self) -> bool:
        return self._on_floor

    @property
    def is_on_wall(self) -> bool:
        """Whether it is pushing against one."""
        return any(axis != "y" for axis in self._stops.values())

    @property
    def is_on_ceiling(self) -> bool:
        return self._on_ceiling

    def jump(self) -> None:
        """Jumps in this tick's update if it can, or else on landing within `jump_buffer`."""
        self._since_asked, self._cut = 0.0, False

    def cut_jump(self) -> None:
        """Ends the rise early. Call it when the button is let go, for jumps of any height."""
        self._cut = True

    def drop(self) -> None:
        """Falls through the one-way platform that it stands on."""
        self._through_platforms = self._on_floor

    def on_attach(self) -> None:
        super().on_attach()
        self._settle()

    def on_update(self, dt: float) -> None:
        self._ride()
        wanted = self.heading.x * self.speed
        most = self.acceleration * dt if dt else 0.0
        self.vx += min(max(wanted - self.vx, -most), most)
        self._take_off()

        # The mean of the speeds before and after, so that a jump is as high at any tick rate.
        before, self.vy = self.vy, min(self.vy + self.gravity * dt, self.max_fall_speed)
        fall = (min(before, self.max_fall_speed) + self.vy) / 2 * dt
        stops: Stops = {}
        dx, dy = self._slide(self.vx * dt, fall, stops)
        self._shift(dx, dy)
        self._through_platforms = False

        floors: Stops = {}
        if fall >= 0:
            self._slide(0.0, _PROBE, floors)
        was_on_floor, impact = self._on_floor, self.vy
        self._on_floor = bool(floors)
        self._on_ceiling = fall < 0 and any(axis != "x" for axis in stops.values())
        floor = next((each.collider for each in floors), None)
        self._carrier = (floor, floor._shape()) if floor else None
        if self._on_floor or self._on_ceiling:
            self.vy = 0.0
        if any(axis != "y" for axis in stops.values()):
            self.vx = 0.0
        self._rising &= self.vy < 0
        self._since_floor = 0.0 if self._on_floor else self._since_floor + dt
        self._since_asked += dt
        self._report(stops)
        if self._on_floor and not was_on_floor:
            self.landed.emit(impact)

    def _component_teleported(self) -> None:
        self._carrier, self._on_floor, self._since_floor = None, False, math.inf

    def _settle(self) -> None:
        self._carrier = None
        self._since_floor = self._since_asked = math.inf
        self._on_floor = self._on_ceiling = self._rising = self._cut = False

    def _take_off(self) -> None:
        asked = self._since_asked <= self.jump_buffer + _ROUNDING
        if asked and self._since_floor <= self.coyote_time + _ROUNDING:
            self._since_asked = self._since_floor = math.inf
            self.vy, self._rising = -math.sqrt(2 * self.gravity * self.jump_height), True
            self.jumped.emit()
        elif self._cut and self._rising:
            self.vy, self._rising = self.vy / 2, False

    def _ride(self) -> None:
        """Moves as far as the platform under it has since the last tick."""
        if self._carrier and self._carrier[0]._present():
            platform, before = self._carrier
            now = platform._shape()
            dx, dy = now[0] - before[0], now[1] - before[1]
            outer = self.node._node_outer_transform()._replace(x=0.0, y=0.0)
            if (dx or dy) and outer.determinant and math.isfinite(dx + dy):
                platform.enabled = False
                try:
                    self._shift(*self._slide(*outer.inverse().apply(dx, dy), {}))
                finally:
                    platform.enabled = True
