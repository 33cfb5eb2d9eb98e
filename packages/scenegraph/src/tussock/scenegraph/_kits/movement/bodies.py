"""CharacterBody and Velocity, the movers that go by a direction and by a velocity."""

from __future__ import annotations

import math
from typing import Any, ClassVar, Unpack

import numpy as np

from tussock.values import Rect, Vec2
from tussock.values.backend import new_tuple

from ..._tree.queries import parent_axes
from ..._tree.system import ComponentSystem
from .crowd import Column, Crowd, MoverSystem, column
from .mover import Mover, MoverOptions
from .stops import TILES, Stops, normals_in
from .world import Terrain


class _Characters(MoverSystem):
    order = 20
    replaces = "on_update", "heading"

    def move_free(self, crowd: Crowd, dt: float) -> Column:
        intents = [each.intent for each in crowd.movers]
        xs, ys = [each[0] for each in intents], [each[1] for each in intents]
        share = 1 / np.maximum(column(list(map(math.hypot, xs, ys))), 1)
        speeds = column([each.speed for each in crowd.movers])
        dx, dy = column(xs) * share * speeds * dt, column(ys) * share * speeds * dt
        free = crowd.are_free(crowd.swept(dx, dy))
        crowd.shift(free, dx, dy)
        crowd.release(free, {})
        return free


class _Velocities(MoverSystem):
    order = 21
    replaces = "on_update", "move"

    def move_free(self, crowd: Crowd, dt: float) -> Column:
        dx = column([each.vx for each in crowd.movers]) * dt
        dy = column([each.vy for each in crowd.movers]) * dt
        free = crowd.are_free(crowd.swept(dx, dy))
        crowd.shift(free, dx, dy)
        crowd.release(free, {})
        return free

    def on_update(self, dt: float) -> None:
        self.move_all(_drift(self.due, dt, is_due=True), dt, "_move_checked")


def _drift(movers: list[Velocity], dt: float, is_due: bool) -> list[Velocity]:
    """Turns the Velocities whose `is_due` is as given, and moves those that nothing can block.

    It returns the others, which have yet to move.
    """
    rest = []
    for each in movers:
        if each.is_due is not is_due:
            continue
        if each.spin:
            each.awake_timer.requested = True
            each.node_ref().angle += each.spin * dt
        dx = each._heading_x = each.vx * dt
        dy = each._heading_y = each.vy * dt
        # Only a finite number gives 0 when it is multiplied by 0.
        if each._blocked_by or each._stops or each._overrides_move or (dx + dy) * 0.0:
            rest.append(each)
        elif each.moved_colliders:
            each._shift(dx, dy)
        elif dx or dy:
            node = each.node_ref()
            node.x += dx
            node.y += dy
            each.awake_timer.requested = True
    return rest


class CharacterBody(Mover):
    """A mover that goes the way of its `intent` at `speed`, with no inertia.

    A diagonal is no faster. Heading straight at a tile's corner that it would clear within `slip`
    units, it steps round it. That also takes it along the slanting walls of isometric and hexagonal
    maps.
    """

    system_class: ClassVar[type[ComponentSystem[Any]] | None] = _Characters

    def __init__(self, speed: float, *, slip: float = 8, **mover: Unpack[MoverOptions]) -> None:
        super().__init__(**mover)
        self.speed = speed
        """The top speed, in the parent's units a second."""
        self.slip = slip
        """The furthest that it steps aside to get round a tile's corner."""
        self.intent: tuple[float, float] = Vec2()
        """The direction that a controller asks for. Its length, up to 1, is the share of `speed`.
        """

    @property
    def heading(self) -> Vec2:
        """The `intent`, limited to a length of 1."""
        x, y = intent = self.intent
        return (intent if type(intent) is Vec2 else new_tuple(Vec2, (x, y))).limited(1)

    def on_update(self, dt: float) -> None:
        x, y = self.heading
        dx, dy = x * self.speed * dt, y * self.speed * dt
        stops: Stops = {}
        moved = moved_x, moved_y = self._slide(dx, dy, stops)
        self._shift(moved_x, moved_y)
        is_head_on = stops and TILES in stops and min(abs(dx), abs(dy)) < max(abs(dx), abs(dy)) / 4
        # A slanted surface has turned the move already.
        if is_head_on and not any(x * y for x, y in normals_in(stops[TILES])):
            self._slip_round_corner(Vec2(dx, dy) - moved, stops)
        self._crowd_key = self._surroundings
        if stops or self._stops:
            self._report(stops)

    def _attempt(self) -> tuple[float, float]:
        return self.heading * self.speed

    def _slip_round_corner(self, rest: Vec2, stops: Stops) -> None:
        """Spends the rest of a blocked move on stepping aside, and then on going ahead."""
        shape, terrain = self._shape(), self._terrain
        outer = parent_axes(self.node)
        if not (shape and terrain and rest and outer.determinant):
            return
        wanted = outer.apply(*rest)
        axis = int(abs(wanted.y) > abs(wanted.x))
        box = Rect(shape[0], shape[1], shape[2] - shape[0], shape[3] - shape[1])
        aside = _corner_offset(terrain, box, axis, wanted[axis] > 0, self.slip)
        if not aside:
            return
        share = min(abs(aside) / wanted.length, 1.0)
        step = math.copysign(wanted.length * share, aside)
        side_stops: Stops = {}
        self._shift(*self._slide(*outer.inverse().apply(*_along(1 - axis, step)), side_stops))
        if not side_stops:
            del stops[TILES]
            self._shift(*self._slide(*(rest * (1 - share)), {}))


class Velocity(Mover):
    """A mover that goes and turns at steady rates.

    Being blocked changes none of them: to bounce or stop, listen to `blocked`.
    """

    system_class = _Velocities

    def __init__(
        self, vx: float = 0.0, vy: float = 0.0, spin: float = 0.0, **mover: Unpack[MoverOptions]
    ) -> None:
        super().__init__(**mover)
        self.vx = vx
        """The speed to the right, in the parent's units a second."""
        self.vy = vy
        """The speed downward, in the parent's units a second."""
        self.spin = spin
        """The rate of turning, in degrees a second, clockwise."""
        self._last_dt = 1.0
        self._overrides_move = type(self).move is not Mover.move

    @property
    def velocity(self) -> Vec2:
        """The pair (vx, vy)."""
        return new_tuple(Vec2, (self.vx, self.vy))

    @velocity.setter
    def velocity(self, velocity: tuple[float, float]) -> None:
        self.vx, self.vy = velocity

    def on_update(self, dt: float) -> None:
        if _drift([self], dt, self.is_due):
            self._move_checked(dt)

    def _attempt(self) -> tuple[float, float]:
        # A listener to `blocked` may have changed the velocity since.
        return Vec2(self._heading_x, self._heading_y) / self._last_dt

    def _move_checked(self, dt: float) -> None:
        self._last_dt = dt or 1.0
        self.move(self.vx * dt, self.vy * dt)
        self._crowd_key = self._surroundings


def _along(axis: int, distance: float) -> Vec2:
    return Vec2(0.0, distance) if axis else Vec2(distance, 0.0)


def _corner_offset(terrain: Terrain, box: Rect, axis: int, forward: bool, limit: float) -> float:
    """Returns the shortest step to either side after which the box could go on, or else 0."""
    x, y, width, height = box
    reach = abs(limit) + 1
    ground = (
        terrain.ground_in(x - reach, y - reach, x + width + reach, y + height + reach) or terrain
    )
    ahead, across = (ground.sweep_y, ground.sweep_x) if axis else (ground.sweep_x, ground.sweep_y)
    sides = (abs(across(box, -limit)), -1.0), (abs(across(box, limit)), 1.0)
    step = 1.0 if forward else -1.0
    for distance in range(1, math.ceil(limit) + 1):
        for room, way in sides:
            if room > distance - 1:
                aside = way * (distance if distance < room else room)
                there = (x + aside, y, width, height) if axis else (x, y + aside, width, height)
                if abs(ahead(new_tuple(Rect, there), step)) > 0.25:
                    return aside
    return 0.0
