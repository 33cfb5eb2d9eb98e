"""Chooses a PlatformerBody's velocity for a tick: running, jumping, climbing or being thrown."""

from __future__ import annotations

import math
from typing import Any

from tussock.values import Vec2

from .assists import wall_side
from .platformer_system import accelerate
from .stops import BOUNDS

WALL_JUMP_TIME = 0.15
"""The seconds after a wall jump in which a body cannot steer."""
ROUNDING = 1e-9
ZERO = Vec2()
_MAX_SINK_SHARE = 0.75
"""The limit of its speed that a jump loses to a sinking floor, so that it always goes up."""


def steer(body: Any, dt: float) -> tuple[bool, float, float]:
    """Sets a body's vx and vy. Returns whether it jumped, its mean vx, and how far it falls."""
    if body._dropped_from:
        # On its way downhill, it would come out above the slope and land on it again.
        start, normal = body._dropped_from
        body._through_platforms = (body.node.world_position - start).dot(normal) > -1
        if not body._through_platforms:
            body._dropped_from = None
    if body._through_platforms:
        # As fast as the platform sinks, or that would catch it again.
        body.vy = max(body.vy, body._floor_velocity.y)
        body._since_floor = math.inf
    if ladders := body._ladders:
        ladders.update(body, dt)
    jumped = _start_due_jump(body)
    if ladders and ladders.is_held:
        fall, body._through_platforms = body.vy * dt, True
    elif body._forced_time:
        return jumped, *_forced_move(body, dt)
    else:
        body.vx, body.vy, fall = accelerate(body, body.heading[0], dt, _least)
        if (limit := body.wall_slide_speed) is not None and body.vy > limit and _grips(body):
            body.vy, fall = limit, limit * dt
    return jumped, body.vx, fall


def _start_due_jump(body: Any) -> bool:
    asked = body._since_jump_request <= body.jump_buffer + ROUNDING
    asked = asked and not (body._forced_time and not body._is_dash)
    is_off_floor = body._since_floor > body.coyote_time + ROUNDING
    wall = wall_side(body) if asked and is_off_floor and body.wall_jump_speed else 0.0
    if asked and (wall or not is_off_floor):
        if body._forced_time or (body._ladders and body._ladders.is_held):
            body.vy = 0.0
            let_go(body)
        if wall:
            body._floor_velocity = ZERO
            force(body, -wall * body.wall_jump_speed, body.vy, WALL_JUMP_TIME, is_dash=False)
        body._since_jump_request = body._since_floor = math.inf
        body._drift, lift = body._floor_velocity
        speed = math.sqrt(2 * body.gravity * body.jump_height)
        speed -= min(lift, _MAX_SINK_SHARE * speed)
        # A jump never slows what a spring has thrown.
        body.vy, body._rising = min(body.vy, -speed), body.vy > -speed
        return True
    if body._cut and body._rising:
        body.vy, body._rising = (body.vy + body._floor_velocity.y) / 2, False
    return False


def force(body: Any, vx: float, vy: float, duration: float, *, is_dash: bool) -> None:
    if not (math.isfinite(vx + vy) and 0 <= duration < math.inf):
        raise ValueError(f"A body cannot go at ({vx}, {vy}) for {duration} seconds.")
    let_go(body)
    body.vx, body.vy, body._forced_time, body._is_dash = vx, vy, duration, is_dash
    body._drift, body._rising, body._crowd_key = 0.0, False, None
    if vy < 0:
        body._since_floor = math.inf


def _forced_move(body: Any, dt: float) -> tuple[float, float]:
    """Counts down a dash or a knock, and returns this tick's mean vx and fall.

    One that ends within a tick takes only its share, so that it goes as far at any tick rate.
    """
    left, vx = body._forced_time - dt, body.vx
    time = dt if left > -ROUNDING else body._forced_time if body._forced_time > ROUNDING else 0.0
    body.awake_timer.requested = True
    if body._is_dash:
        fall = body.vy * time
    else:
        _, body.vy, fall = accelerate(body, 0.0, time, _least)
    if time == dt:
        # A dash that ends with this tick is slowed in the next.
        body._forced_time = left if left > ROUNDING else ROUNDING if body._is_dash else 0.0
        return vx, fall
    body._forced_time = 0.0
    if body._is_dash:
        body.vx, body.vy = (min(max(v, -body.speed), body.speed) for v in (vx, body.vy))
    body.vx, body.vy, rest = accelerate(body, body.heading[0], dt - time, _least)
    return body.vx + (vx - body.vx) * time / dt, fall + rest


def _grips(body: Any) -> bool:
    """Whether it is pushing against a wall other than the world's edge."""
    across = body.intent[0]
    side = 2 if across > 0 else 1 if across < 0 else 0
    return any(sides & side for each, sides in body._stops.items() if each is not BOUNDS)


def let_go(body: Any) -> None:
    body._forced_time, body._is_dash, body._dropped_from = 0.0, False, None
    if body._ladders:
        body._ladders.is_held = False


def _least(a: float, b: float) -> float:
    """Is `min` for two numbers, in a third of the time."""
    return b if b < a else a
