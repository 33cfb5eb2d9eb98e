"""The geometry of colliders. Boxes and circles are both rounded boxes, so one test serves all."""

import math
from typing import TypeAlias

Shape: TypeAlias = tuple[float, float, float, float, float]
"""A shape's left, top, right and bottom, and the radius of its corners."""

SLACK = 1e-6
"""Shapes that overlap by less than this only touch, so rounding never makes a hit or a snag."""


def overlap(a: Shape, b: Shape) -> bool:
    # Conditions take the place of max here, which is slow for what it does.
    left, top, right, bottom, radius = a
    other_left, other_top, other_right, other_bottom, other_radius = b
    dx, back = left - other_right, other_left - right
    dy, up = top - other_bottom, other_top - bottom
    if not (dx < -SLACK and back < -SLACK and dy < -SLACK and up < -SLACK):
        return False
    dx, dy = back if back > dx else dx, up if up > dy else dy
    reach = radius + other_radius
    dx, dy = dx + reach, dy + reach
    return not reach or math.hypot(dx if dx > 0.0 else 0.0, dy if dy > 0.0 else 0.0) < reach - SLACK


def contains(shape: Shape, x: float, y: float) -> bool:
    """Whether a point is inside. A box has its top and left edges, so a seam is in exactly one."""
    left, top, right, bottom, radius = shape
    if radius:
        return math.hypot(x - left - radius, y - top - radius) < radius
    return left <= x < right and top <= y < bottom


def clearance(moving: Shape, fixed: Shape, axis: int, forward: bool) -> float:
    """How far one shape can go along x (0) or y (1) until it touches another.

    Infinite if it would pass by, and if they overlap already, so that it can get out.
    """
    across = 1 - axis
    aside = max(moving[across] - fixed[across + 2], fixed[across] - moving[across + 2])
    if not aside < -SLACK:
        return math.inf
    gap = fixed[axis] - moving[axis + 2] if forward else moving[axis] - fixed[axis + 2]
    reach = moving[4] + fixed[4]
    off_centre = aside + reach
    if off_centre > 0:
        half_chord = math.sqrt(reach * reach - off_centre * off_centre)
        gap += reach - half_chord
        # Near a tangent, a hair of overlap is a long way along the axis.
        if -half_chord < gap < 0 and not overlap(moving, fixed):
            return 0.0
    return max(gap, 0.0) if gap >= -SLACK else math.inf


def ray_hit(
    shape: Shape, x: float, y: float, dx: float, dy: float
) -> tuple[float, float, float] | None:
    """Where (x, y) + t * (dx, dy) enters, for t from 0 to 1: t and the normal there.

    From inside, that is at once, with no normal.
    """
    left, top, right, bottom, radius = shape
    if radius:
        ox, oy = x - left - radius, y - top - radius
        outside = ox * ox + oy * oy - radius * radius
        if outside < 0:
            return 0.0, 0.0, 0.0
        toward, length = -(ox * dx + oy * dy), dx * dx + dy * dy
        spread = toward * toward - length * outside
        if not (toward > 0 and spread > 0):
            return None
        t = (toward - math.sqrt(spread)) / length
        return (t, (ox + t * dx) / radius, (oy + t * dy) / radius) if t <= 1 else None
    enter, leave, normal = -math.inf, math.inf, (0.0, 0.0)
    for axis, (start, step, low, high) in enumerate(((x, dx, left, right), (y, dy, top, bottom))):
        if not step:
            # Half open, so that no ray slips along the seam between two boxes.
            if not low <= start < high:
                return None
            continue
        near, far = (low - start) / step, (high - start) / step
        if step < 0:
            near, far = far, near
        if near > enter:
            side = -math.copysign(1, step)
            enter, normal = near, (0.0, side) if axis else (side, 0.0)
        leave = far if far < leave else leave
    if not (enter < leave and enter <= 1 and leave > 0):
        return None
    return (enter, *normal) if enter >= 0 else (0.0, 0.0, 0.0)
