"""PlatformerBody, the mover that runs, falls and jumps."""

from __future__ import annotations

import math
from collections.abc import Iterable
from contextlib import suppress

from tussock.input import Actions
from tussock.values import Signal, Transform, Vec2
from tussock.values.backend import new_tuple

from ..._tree.node import Node2D
from ..._tree.queries import UPRIGHT, parent_axes
from ..collision.collider import Collider
from ..collision.shapes import Shape
from .bodies import CharacterBody
from .nearby import REACH, Movement, Nearby, Survey, grown
from .platformer_system import PROBE, STANDING, PlatformerSystem, accelerate
from .stops import BOTTOM_SIDE, TILES, X_SIDES, Y_SIDES, Stops, sides_of

_ROUNDING = 1e-9
_ZERO = Vec2()
_MAX_SINK_SHARE = 0.75
"""The limit of its speed that a jump loses to a sinking floor, so that it always goes up."""


class PlatformerBody(CharacterBody):
    """A mover that runs by the x of its `intent`, falls and jumps.

    Colliders that move carry and push it, and a jump adds the velocity of the floor that it leaves.
    """

    system_class = PlatformerSystem

    __slots__ = (
        "_carried", "_cut", "_drift", "_due_to_ride", "_earlier", "_floor", "_floor_velocity",
        "_just_placed", "_last_dt", "_last_floor", "_near", "_on_ceiling", "_on_floor",
        "_ridden", "_rising", "_since_floor", "_since_jump_request", "_survey",
    )  # fmt: skip

    _due_to_ride: list[PlatformerBody] | None
    """Its system's list of the bodies that have a blocker near them in this tick."""
    _floor: Collider | None
    _near: Nearby | None
    """The blockers around it when it last looked."""
    _carried: Vec2
    """How far its floor has moved since its last update, in its parent's coordinates."""
    _floor_velocity: Vec2
    """Of the floor that it last stood on."""
    _drift: float
    """The sideways speed that a jump took from its floor, until it lands or meets a wall."""
    _last_floor: Collider | None
    _ridden: Collider | None
    """The last floor that carried it."""
    _last_dt: float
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
        self.jump_height = jump_height
        """The height of a full jump, in the parent's units."""
        self.gravity = gravity
        """The downward acceleration, in units a second, each second."""
        self.max_fall_speed = max_fall_speed
        """The fastest that it falls, in units a second."""
        self.acceleration = acceleration
        """How fast `vx` goes to the wanted speed, in units a second, each second."""
        self.coyote_time = coyote_time
        """The seconds after leaving a ledge in which a jump still works."""
        self.jump_buffer = jump_buffer
        """The seconds for which a jump waits for a landing."""
        self.vx = 0.0
        """The speed to the right. A knock to it lasts only with a finite `acceleration`."""
        self.vy = 0.0
        """The speed downward. Set it for a spring."""
        self.jumped: Signal[()] = Signal()
        """Emits when a jump leaves the ground."""
        self.landed: Signal[float] = Signal()
        """Emits the speed at which it came down, on landing."""
        self._earlier: dict[Collider, Shape] = {}
        """While it makes its own move: where the blockers that have moved since it looked were."""
        self._survey: Survey | None = None
        """The blockers around it, during a step in which nothing else can move."""
        self._due_to_ride = None
        self._reset_body_state()

    @property
    def heading(self) -> Vec2:
        """The x of `intent`, limited to 1 either way, with a y of 0."""
        across = self.intent[0]
        return new_tuple(Vec2, (-1 if across < -1 else 1 if across > 1 else across, 0))

    @property
    def is_on_floor(self) -> bool:
        """Whether its last update left it standing on something."""
        return self._on_floor

    @property
    def is_on_wall(self) -> bool:
        """Whether its last update pushed it against a wall."""
        return bool(sides_of(self._stops) & X_SIDES)

    @property
    def is_on_ceiling(self) -> bool:
        """Whether its last update bumped it on a ceiling."""
        return self._on_ceiling

    @property
    def moving_platform(self) -> Node2D | None:
        """The node that it stands on or last left, if that has carried it."""
        floor = self._ridden
        return floor.node if floor and floor is self._last_floor and floor.in_tree else None

    def jump(self) -> None:
        """Jumps in this tick's update if it can, or else on landing within `jump_buffer`."""
        self._since_jump_request, self._cut, self._crowd_key = 0.0, False, None

    def cut_jump(self) -> None:
        """Ends the rise early. Call it when the button is let go, for jumps of any height."""
        self._cut, self._crowd_key = True, None

    def drop(self) -> bool:
        """Falls through the one-way platform that it stands on, or returns False if on none."""
        if not self._on_floor:
            return False
        self._through_platforms, self._crowd_key = True, None
        self._through_platforms = not self._floors()
        return self._through_platforms

    def on_attach(self) -> None:
        super().on_attach()
        self._note_new_place()

    def on_control(self, actions: Actions) -> None:
        # No platform has moved yet in this tick.
        if self._just_placed:
            self._note_nearby()

    def on_update(self, dt: float) -> None:
        if not dt:  # Time stands still, so a jump that was asked for must wait.
            return
        if self._floor is not None or self._on_floor:
            was_carried = self._last_dt and self._carried is not _ZERO
            self._floor_velocity = self._carried / self._last_dt if was_carried else _ZERO
        self._carried, self._last_dt = _ZERO, dt
        if self._through_platforms:
            # As fast as the platform sinks, or that would catch it again.
            self.vy = max(self.vy, self._floor_velocity.y)
            self._since_floor = math.inf
        jumped = self._start_due_jump()

        self.vx, self.vy, fall = accelerate(self, self.heading[0], dt, _least)
        stops: Stops = {}
        y, was_on_floor, impact = self.node_ref().y, self._on_floor, self.vy
        try:
            self._step((self.vx + self._drift) * dt, fall, dt, stops)
        finally:
            self._survey = None
        is_steady = not jumped and self._is_steady(stops, y)
        self._crowd_key = self._surroundings if is_steady else None
        if jumped:
            self._emit(self.jumped)
        self._report(STANDING if stops == STANDING else stops)
        if self._on_floor and not was_on_floor:
            self._emit(self.landed, impact)

    def on_teleported(self) -> None:
        self._crowd_key = None
        self._floor, self._near, self._just_placed = None, None, True
        self._on_floor, self._since_floor = False, math.inf
        self._drift, self._floor_velocity = 0.0, _ZERO
        self._note_new_place()

    def on_detach(self) -> None:
        super().on_detach()
        self._reset_body_state()
        self.vx = self.vy = 0.0

    def _step(self, dx: float, dy: float, dt: float, stops: Stops) -> None:
        """Makes its own move and then rides. It emits nothing, so no blocker moves meanwhile."""
        if self._blocking_world and (shape := self._shape()):
            self._survey = Survey(shape, abs(dx) + abs(dy), super()._blockers_in)
        floors = self._move_among_earlier(dx, dy, stops)
        self._on_floor = bool(floors)
        sides = sides_of(stops)
        self._on_ceiling = dy < 0 and bool(sides & Y_SIDES)
        self._floor = next(iter(floors)).collider if floors else None
        if self._on_floor or self._on_ceiling:
            self.vy = 0.0
        if sides & X_SIDES:
            self.vx = self._drift = 0.0
        if self._on_floor:
            if self._drift and self._floor is self._last_floor:
                # That floor is about to carry it for this tick too.
                self._shift(*self._slide(-self._drift * dt, 0.0, {}))
            self._last_floor = self._floor
            self._drift, self._rising, self._since_floor = 0.0, False, 0.0
        else:
            self._rising &= self.vy < self._floor_velocity.y
            self._since_floor += dt
            self.awake_timer.requested = True
        self._since_jump_request += dt
        if self._since_jump_request > self.jump_buffer + _ROUNDING:
            self._since_jump_request = math.inf
        if self._near:
            self._ride()
            self._ride_later()

    def _is_steady(self, stops: Stops, last_y: float) -> bool:
        """Whether it is only falling or walking on tiles, with no jump or platform to see to."""
        if self._since_jump_request < math.inf or self._drift or self._floor_velocity is not _ZERO:
            return False
        if self._on_floor:
            stands_on_tiles = self._floor is None and stops.get(TILES, 0) & Y_SIDES == BOTTOM_SIDE
            return stands_on_tiles and len(stops) == 1 and self.node_ref().y == last_y
        return not (stops and sides_of(stops) & Y_SIDES)

    def _reset_body_state(self) -> None:
        self._floor = self._last_floor = self._ridden = self._near = None
        self._carried = self._floor_velocity = _ZERO
        self._drift = self._last_dt = 0.0
        self._since_floor = self._since_jump_request = math.inf
        self._on_floor = self._on_ceiling = self._rising = self._cut = False
        self._through_platforms, self._just_placed = False, True

    def _step_onto_floor(self) -> None:
        """Stands it on a floor that it was put up to half way into, and would fall through."""
        node, shape = self.node, self._shape()
        stretch = abs(node.parent_to_world.vy)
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
        self._slide(0.0, PROBE, floors)
        return floors

    def _start_due_jump(self) -> bool:
        asked = self._since_jump_request <= self.jump_buffer + _ROUNDING
        if asked and self._since_floor <= self.coyote_time + _ROUNDING:
            self._since_jump_request = self._since_floor = math.inf
            self._drift, lift = self._floor_velocity
            speed = math.sqrt(2 * self.gravity * self.jump_height)
            speed -= min(lift, _MAX_SINK_SHARE * speed)
            # A jump never slows what a spring has thrown.
            self.vy, self._rising = min(self.vy, -speed), self.vy > -speed
            return True
        if self._cut and self._rising:
            self.vy, self._rising = (self.vy + self._floor_velocity.y) / 2, False
        return False

    def _move_among_earlier(self, dx: float, dy: float, stops: Stops) -> Stops:
        """Moves as if before any blocker did, so that update order changes nothing.

        Returns the floors under it. `_ride` then follows what the blockers have done.
        """
        if self._near:
            self._earlier = {
                each.collider: each.before
                for each in self._near.movements(self.node, self._survey)
                if each.collider is self._floor or max(map(abs, each.offset)) <= REACH + _ROUNDING
            }
        try:
            if self._just_placed:
                self._just_placed = False
                self._step_onto_floor()
            moved_x, moved_y = self._slide(dx, dy, stops)
            self._shift(moved_x, moved_y)
            self._through_platforms = False
            self._note_nearby()
            if dy < 0:
                return {}
            if not (moved_y or self._near) and stops.get(TILES, 0) & BOTTOM_SIDE:
                return STANDING  # The move has found the floor, so there is no probe.
            return self._floors()
        finally:
            self._earlier.clear()

    def _blockers_in(self, area: Shape) -> list[tuple[Collider, Shape]]:
        found = self._survey.blockers_in(area) if self._survey else super()._blockers_in(area)
        return list((dict(found) | self._earlier).items()) if self._earlier else found

    def _note_nearby(self) -> None:
        self._near = None
        shape = (self._blocking_world or not self._is_bound) and self._shape()
        if shape and (found := self._blockers_in(grown(shape, REACH))):
            self._near = Nearby(self.node, found)

    def _note_new_place(self) -> None:
        # A node may be given its size later. If it is not, the first update says so.
        with suppress(ValueError):
            self._note_nearby()
        self._ride_later()

    def _ride_later(self) -> None:
        if self._near and self._due_to_ride is not None:
            self._due_to_ride.append(self)

    def _ride(self) -> None:
        """Goes with the floor, and gives way to other blockers, as they moved since it looked."""
        if self._near and (movements := self._near.movements(self.node, self._survey)):
            movements.sort(key=lambda each: each.collider is not self._floor)
            outer, shape = parent_axes(self.node), self._shape()
            for each in movements if outer.determinant else ():
                if shape and math.isfinite(sum(each.offset)) and self._follow(each, shape, outer):
                    shape = self._shape()
            self._note_nearby()

    def _follow(self, movement: Movement, shape: Shape, outer: Transform) -> bool:
        """Moves as one blocker's movement carries or pushes it, and returns False if it did not."""
        collider, _, step = movement
        if collider is not self._floor:
            if not any(step := movement.push(shape)):
                return False
            if step[1] < 0:
                # A lift has caught up with it from below, which is a landing.
                self._floor, self._carried, self.vy = collider, _ZERO, max(self.vy, 0.0)
        to_parent = outer if outer is UPRIGHT else outer.inverse()
        if collider is self._floor:
            self._ridden = collider
            self._carried += to_parent.apply(*movement.offset)
        self._carrying_collider = collider
        try:
            self._shift(*self._slide(*to_parent.apply(*step), {}))
        finally:
            self._carrying_collider = None
        return True


def _least(a: float, b: float) -> float:
    """Is `min` for two numbers, in a third of the time."""
    return b if b < a else a
