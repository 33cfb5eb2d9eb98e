"""Keeps fast bodies from passing through thin things, which Chipmunk does not do."""

from __future__ import annotations

import pymunk

from ._part import Part
from ._shapes import Shapes

_DEPTH = 0.3
"""How far into the surface a stopped body is left, so that the step finds the contact."""


def stop_short(part: Part, shapes: Shapes, dt: float) -> pymunk.Vec2d | None:
    """Returns how far back to put a body, so that its step ends at the first thing in its way."""
    body, radius = part.body, part.core_radius
    start, step = body.local_to_world(part.core), body.velocity * dt
    length = step.length
    own = next(each for each in part.shapes if not each.sensor)
    ray = step * (1 + 2 * radius / length)
    free = length
    for hit in shapes.space.segment_query(start, start + ray, 0, own.filter):
        other = hit.shape.body
        if other is None or hit.shape.sensor or not hit.alpha:
            continue
        if shapes.sources[hit.shape].one_way and hit.normal.y > -0.5:
            continue
        is_joined = part.joints and other.body_type == pymunk.Body.DYNAMIC
        facing, leaving = -hit.normal.dot(step) / length, -hit.normal.dot(other.velocity) * dt
        if is_joined or facing < 1e-3 or facing * length - leaving < radius / 2:
            continue
        gap = hit.alpha * ray.length * facing - radius + min(_DEPTH, radius / 2) + leaving
        free = min(free, max(gap / facing, 0.0))
    return step * (1 - free / length) if free < length else None
