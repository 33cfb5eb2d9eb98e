"""Moves a box or a circle along x and then y, where it can meet only level and upright sides."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from tussock.values import Rect
from tussock.values.backend import new_tuple

from ..collision.collider import Collider
from ..collision.shapes import SLACK, Shape, clearance
from .stops import BOUNDS, MAX_STEPS, TILES, Blocker, Stops, side
from .world import Ground


def meets_curve(shape: Shape, fixed: Shape, dx: float, dy: float) -> bool:
    """Whether a move may touch a circle, or take one against a corner, and not only flat sides."""
    reach = shape[4] + fixed[4]
    return bool(reach) and not any(
        shape[axis] + max(step, 0.0) + reach <= fixed[axis + 2]
        and shape[axis + 2] + min(step, 0.0) - reach >= fixed[axis]
        for axis, step in enumerate((dx, dy))
    )


def sweep_axes(
    mover: Any,
    shape: Shape,
    dx: float,
    dy: float,
    ground: Ground | None,
    others: Iterable[tuple[Collider, Shape]],
    stops: Stops,
    axes: tuple[int, int],
) -> tuple[float, float]:
    """Returns as much of a move in the world as there is room for, and notes the blockers."""
    left, top, right, bottom, radius = shape
    steps, width, height = 1, right - left, bottom - top
    if abs(dx) > width or abs(dx) > height:
        size, shorter = min(width, height), min(abs(dx), abs(dy))
        steps = math.ceil(min(shorter / size, MAX_STEPS)) if shorter > size > 0 else 1
    x = y = 0.0
    for _ in range(steps):
        before = x, y
        for axis in axes:
            if step := (dy if axis else dx) / steps:
                here = (left + x, top + y, right + x, bottom + y, radius)
                step = _free_step(mover, here, axis, step, ground, others, stops)
                x, y = (x, y + step) if axis else (x + step, y)
        if (x, y) == before:
            break
    return (x, y) if stops else (dx, dy)


def _free_step(
    mover: Any,
    shape: Shape,
    axis: int,
    step: float,
    ground: Ground | None,
    others: Iterable[tuple[Collider, Shape]],
    stops: Stops,
) -> float:
    """Returns as much of a step along one axis as there is room for, and notes the blocker."""
    forward, free, blocker = step > 0.0, abs(step), None
    if ground:
        left, top, right, bottom, _ = shape
        box = new_tuple(Rect, (left, top, right - left, bottom - top))
        if axis:
            allowed = abs(ground.sweep_y(box, step, not mover._through_platforms))
        else:
            allowed = abs(ground.sweep_x(box, step))
        if allowed < free:
            free, blocker = allowed, TILES
    if mover._world_bounds:
        bounds = mover._world_bounds.bounds
        low = bounds[axis]
        allowed = low + bounds[axis + 2] - shape[axis + 2] if forward else shape[axis] - low
        if allowed < free - SLACK / 2:
            free, blocker = max(allowed, 0.0), BOUNDS
    for collider, fixed in others:
        if collider.one_way and (mover._through_platforms or not (axis and forward)):
            continue
        if (allowed := clearance(shape, fixed, axis, forward)) < free and (
            collider is not mover._carrying_collider
        ):
            free, blocker = allowed, Blocker(collider.layer, collider)
    if blocker:
        stops[blocker] = stops.get(blocker, 0) | side(axis, forward)
    return free if forward else -free
