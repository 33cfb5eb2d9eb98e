"""Corner correction and the wall jump, which forgive a PlatformerBody a near miss."""

from __future__ import annotations

import math
from typing import Any

from .stops import BOUNDS, PROBE, X_SIDES, Stops, normals_in, sides_of

WALL_REACH = 2.0
"""How far from a wall a body can be and still jump off it."""
MAX_CORNER_TRIES = 16


def correct_corner(body: Any, dy: float) -> None:
    """Steps a rising body aside, if that takes it past the corner of a ceiling."""
    if not _is_stopped(body, 0.0, dy):
        return
    node, limit = body.node, body.corner_correction
    x, tries = node.x, math.ceil(min(limit, MAX_CORNER_TRIES))
    for count in range(1, tries + 1):
        for way in (1.0, -1.0):
            aside = way * limit * count / tries
            if way * body.vx < 0:
                continue
            # It may end flush with a wall, as in a gap of its own width.
            aside, rise = body._slide(aside, 0.0, {})
            node.x = x + aside
            is_clear = aside and not rise and not _is_stopped(body, 0.0, dy)
            if is_clear:
                aside += _back_to_corner(body, -aside, dy)
            node.x = x
            if is_clear:
                body._shift(aside, 0.0)
                return


def wall_side(body: Any) -> float:
    """Returns 1 or -1 if a wall is within reach to the right or left, and else 0."""
    first = 1.0 if body.intent[0] >= 0 else -1.0
    for way in (first, -first):
        stops: Stops = {}
        _, dy = body._slide(way * WALL_REACH, 0.0, stops)
        stops.pop(BOUNDS, None)
        if sides_of(stops) & X_SIDES and dy < PROBE:
            normals = [n for each in stops.values() for n in normals_in(each)]
            if not normals or any(abs(ny) < -body._floor_y for _, ny in normals):
                return way
    return 0.0


def _back_to_corner(body: Any, dx: float, dy: float) -> float:
    """Returns how much of a step aside was more than the corner needed."""
    node, y = body.node, body.node.y
    node.y += dy
    back, _ = body._slide(dx, 0.0, {})
    node.y = y
    node.x += back
    return 0.0 if _is_stopped(body, 0.0, dy) else float(back)


def _is_stopped(body: Any, dx: float, dy: float) -> bool:
    stops: Stops = {}
    body._slide(dx, dy, stops)
    return bool(stops)
