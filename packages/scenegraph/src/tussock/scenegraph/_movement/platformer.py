"""PlatformerBody: runs, falls and jumps."""

from __future__ import annotations

import math
from collections.abc import Iterable

from tussock.values import Signal, Transform, Vec2

from .._collision.colliders import Collider
from .._collision.shapes import Shape, room
from .bodies import CharacterBody
from .stops import X_SIDES, Y_SIDES, Stops

# Far enough that rounding cannot hide a floor, and too little to be seen.
_PROBE = 1e-3
_ROUNDING = 1e-9
_REACH = 24.0
"""A collider that comes at it from further than this in one tick passes into it."""


class PlatformerBody(CharacterBody):
    """Runs by the x of its `intent`, and is carried and pushed by colliders that move.

    A jump still works for `coyote_time` seconds after leaving a ledge, and waits `jump_buffer`
    seconds for a landing. With no `acceleration`, it starts and stops at once.
    """

    _floor: Collider | None
    _near: list[tuple[Collider, Shape, int]]
    """The blockers around it when it last moved, each with its shape and its node's teleports."""
    _frame: Transform
    """Its parent's at that time."""
    _sunk: float
    """How far its floor has carried it down since its last update."""
    _since_floor: float
    _just_placed: bool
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
        """Set `vy` for a spring. A knock to `vx` lasts only with a finite `acceleration`."""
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
        return any(sides & X_SIDES for sides in self._stops.values())

    @property
    def is_on_ceiling(self) -> bool:
        return self._on_ceiling

    def jump(self) -> None:
        """Jumps in this tick's update if it can, or else on landing within `jump_buffer`."""
        self._since_asked, self._cut = 0.0, False

    def cut_jump(self) -> None:
        """Ends the rise early. Call it when the button is let go, for jumps of any height."""
        self._cut = True

    def drop(self) -> bool:
        """Falls through the one-way platform that it stands on. False if it stands on none."""
        if not self._on_floor:
            return False
        self._through_platforms = True
        self._through_platforms = not self._floors()
        return self._through_platforms

    def on_update(self, dt: float) -> None:
        if self._just_placed:
            self._step_out()
        self._ride()
        wanted = self.heading.x * self.speed
        most = self.acceleration * dt if dt else 0.0
        self.vx += min(max(wanted - self.vx, -most), most)
        if self._through_platforms:
            # As fast as the platform sinks, or that would catch it again.
            self.vy = max(self.vy, self._sunk / dt if dt else 0.0)
            self._since_floor = math.inf
        self._sunk = 0.0
        jumped = self._take_off()

        # The mean of the speeds before and after, so that a jump is as high at any tick rate.
        before, self.vy = self.vy, min(self.vy + self.gravity * dt, self.max_fall_speed)
        fall = (min(before, self.max_fall_speed) + self.vy) / 2 * dt
        stops: Stops = {}
        self._shift(*self._slide(self.vx * dt, fall, stops))
        self._through_platforms = False

        floors = self._floors() if fall >= 0 else {}
        was_on_floor, impact = self._on_floor, self.vy
        self._on_floor = bool(floors)
        self._on_ceiling = fall < 0 and any(sides & Y_SIDES for sides in stops.values())
        self._floor = next((each.collider for each in floors), None)
        self._look_around()
        if self._on_floor or self._on_ceiling:
            self.vy = 0.0
        if any(sides & X_SIDES for sides in stops.values()):
            self.vx = 0.0
        self._rising &= self.vy < 0
        self._since_floor = 0.0 if self._on_floor else self._since_floor + dt
        self._since_asked += dt
        if not self._on_floor:
            self._component_stay_awake()
        if self._near and (tree := self.node._node_tree):
            # Platforms that update later must move it before contacts are found and it is drawn.
            tree.deferred.insert(0, self._ride)
        if jumped:
            self.jumped.emit()
        self._report(stops)
        if self._on_floor and not was_on_floor:
            self.landed.emit(impact)

    def _component_teleported(self) -> None:
        self._floor, self._near, self._just_placed = None, [], True
        self._on_floor, self._since_floor = False, math.inf

    def _component_left(self) -> None:
        super()._component_left()
        self._settle()
        self.vx = self.vy = 0.0

    def _settle(self) -> None:
        self._floor, self._near, self._sunk = None, [], 0.0
        self._since_floor = self._since_asked = math.inf
        self._on_floor = self._on_ceiling = self._rising = self._cut = False
        self._through_platforms, self._just_placed = False, True

    def _step_out(self) -> None:
        """Stands it on a floor that it was put up to half way into, and would fall through."""
        self._just_placed = False
        node, shape = self.node, self._shape()
        stretch = abs(node._node_outer_transform().vy)
        if shape is None or not (stretch and math.isfinite(shape[3] - shape[1])):
            return
        y = node.y
        floors: Stops = {}
        _, up = self._slide(0.0, (shape[1] - shape[3]) / 2 / stretch, {})
        node.y += up
        _, down = self._slide(0.0, -up, floors)
        node.y = y
        if floors:
            self._shift(0.0, up + down)

    def _floors(self) -> Stops:
        floors: Stops = {}
        self._slide(0.0, _PROBE, floors)
        return floors

    def _take_off(self) -> bool:
        asked = self._since_asked <= self.jump_buffer + _ROUNDING
        if asked and self._since_floor <= self.coyote_time + _ROUNDING:
            self._since_asked = self._since_floor = math.inf
            speed = math.sqrt(2 * self.gravity * self.jump_height)
            # A jump never slows what a spring has thrown.
            self.vy, self._rising = min(self.vy, -speed), self.vy > -speed
            return True
        if self._cut and self._rising:
            self.vy, self._rising = self.vy / 2, False
        return False

    def _look_around(self) -> None:
        self._near = []
        if self._others and (shape := self._shape()):
            left, top, right, bottom, _ = shape
            area = (left - _REACH, top - _REACH, right + _REACH, bottom + _REACH, 0.0)
            found = self._others._around(area, self._layers, self.node)
            self._near = [(each, where, each.node._node_jumps) for each, where in found]
            if found:
                self._frame = self.node._node_outer_transform()

    def _ride(self) -> None:
        """Goes with the floor, and gives way to other blockers, as they moved since it looked."""
        moved = [
            (each, before, now)
            for each, before, jumps in self._near
            if each._present() and (now := each._shape()) != before
            if each.node._node_jumps == jumps
        ]
        if not moved:
            return
        node = self.node
        outer = node._node_outer_transform()
        # What moved with its parent has not moved for it.
        shared = outer.apply(node.x, node.y) - self._frame.apply(node.x, node.y)
        outer = outer._replace(x=0.0, y=0.0)
        for each, before, now in sorted(moved, key=lambda entry: entry[0] is not self._floor):
            dx, dy = now[0] - before[0] - shared.x, now[1] - before[1] - shared.y
            shape = self._shape()
            if shape is None or not (outer.determinant and math.isfinite(dx + dy)):
                continue
            if each is self._floor:
                self._sunk += dy
            else:
                x, y = shared
                start = (before[0] + x, before[1] + y, before[2] + x, before[3] + y, before[4])
                dx, dy = _push(start, dx, dy, shape, each.one_way)
            self._rider_of = each
            try:
                self._shift(*self._slide(*outer.inverse().apply(dx, dy), {}))
            finally:
                self._rider_of = None
        self._look_around()


def _push(start: Shape, dx: float, dy: float, body: Shape, one_way: bool) -> tuple[float, float]:
    """How far a shape that moves shoves a body. A one-way platform only lifts."""
    left, top, right, bottom, radius = start
    if dx and not one_way and (free := room(start, body, 0, dx > 0)) < abs(dx):
        return math.copysign(abs(dx) - free, dx), 0.0
    start = (left + dx, top, right + dx, bottom, radius)
    if dy and not (one_way and dy > 0) and (free := room(start, body, 1, dy > 0)) < abs(dy):
        return 0.0, math.copysign(abs(dy) - free, dy)
    return 0.0, 0.0
