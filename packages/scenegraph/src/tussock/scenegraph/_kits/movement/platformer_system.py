"""The system of the PlatformerBodies, and the arithmetic of running and falling."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ..collision.shapes import SLACK
from .crowd import TOUCH, Column, Crowd, MoverSystem, column
from .riding import ride
from .spans import FloorSpans, Span
from .stops import PROBE, STANDING

_NO_SPAN = np.full(Span.FIELDS, np.nan).tobytes()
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
    """Moves the bodies that stay in the air or on one floor, and those that platforms carry."""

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
            ride(self._riders.pop())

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
        walking = free & on_floor & (fall > PROBE) & is_short
        terrain = bodies[0]._terrain
        if terrain and terrain.has_shapes:
            walking[:] = False
        else:
            walking &= crowd.have_ground(soles)
        if terrain and terrain._floor_spans:
            has_span, stays, dx, dy = _walk_spans(
                crowd, dx, dy, on_floor & (before.vy == 0) & (fall >= 0)
            )
            walking = np.where(has_span, stays, walking)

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


def _walk_spans(crowd: Crowd, dx: Column, dy: Column, walks: Column) -> tuple[Column, ...]:
    """Returns which bodies have a span, which of those stay on spans, and every body's move."""
    bodies = crowd.movers
    terrain, bounds = bodies[0]._terrain, bodies[0]._world_bounds
    spans, (left, top, right, bottom) = FloorSpans.of(terrain), crowd.boxes
    packed = b"".join([each._span.packed if each._span else _NO_SPAN for each in bodies])
    start, end, y, slope, cos, width, height, serial = (
        np.frombuffer(packed).reshape(-1, Span.FIELDS).T.copy()
    )
    holds = walks & (serial == spans.serial) & (start - SLACK <= left) & (left <= end + SLACK)
    holds &= abs(y + (left - start) * slope - top) < SLACK
    holds &= abs(right - left - width) + abs(bottom - top - height) < SLACK / 8
    goal = left + dx * cos
    level = y + (goal - start) * slope
    stays = holds & np.where(dx > 0, goal <= end, (goal >= start) | (dx == 0))
    crossings = []
    for at in (holds & ~stays & np.isfinite(dx)).nonzero()[0].tolist():
        if found := spans.walk(terrain, bodies[at]._span, left.item(at), dx.item(at)):
            span, x = found
            stays[at], goal[at], level[at] = True, x, span.y_at(x)
            crossings.append((at, span))
    across, down = np.where(dx == 0, 0, goal - left), np.where(dx == 0, 0, level - top)
    if bounds:
        x, y, width, height = bounds.bounds
        is_within = (x <= left + across) & (right + across <= x + width)
        stays &= (dx == 0) | (is_within & (y <= top + down) & (bottom + down <= y + height))
    for at, span in crossings:
        if stays[at]:
            bodies[at]._span, bodies[at]._floor_normal = span, span.normal
    return start == start, stays, np.where(stays, across, dx), np.where(stays, down, dy)
