"""Cuts convex pieces along upright edges, and sweeps boxes against them along an axis."""

from collections.abc import Sequence

from tussock.scenegraph import Convex

from .obstacles import EPSILON
from .outline import Edges

Point = tuple[float, float]


def clipped(piece: Convex, edges: Edges) -> Convex | None:
    """Returns the part of a polygon or a segment that is within these edges, if there is any."""
    points = points_within(piece, edges)
    if len(piece.points) > 2:
        return next(iter(Convex.split(points, piece.one_way)), None)
    ends = (min(points), max(points)) if points else None
    return piece._replace(points=ends) if ends and ends[0] != ends[1] else None


def points_within(piece: Convex, edges: Edges) -> Sequence[Point]:
    """Returns the outline of the part of a polygon or a segment that is within these edges."""
    return _between(_between(piece.points, 0, edges[0], edges[2]), 1, edges[1], edges[3])


def free_step(box: Edges, axis: int, step: float, piece: Convex) -> float:
    """Returns how much of a step along an axis a box can take, which is all if they overlap."""
    low, high = box[1 - axis], box[3 - axis]
    inset = min(EPSILON, (high - low) / 2)
    if not (inner := _between(piece.points, 1 - axis, low + inset, high - inset)):
        return step
    sign, front = (1.0, box[axis + 2]) if step > 0 else (-1.0, box[axis])
    if min((each[axis] - front) * sign for each in inner) < -EPSILON:
        return step
    room = min((each[axis] - front) * sign for each in _between(piece.points, 1 - axis, low, high))
    return step if abs(step) <= room + EPSILON / 2 else max(room, 0.0) * sign


def _between(points: Sequence[Point], axis: int, low: float, high: float) -> Sequence[Point]:
    """The part of a convex outline that lies from `low` to `high` along an axis."""
    for limit, sign in ((low, 1.0), (high, -1.0)):
        kept = []
        for at, b in enumerate(points):
            a = points[at - 1]
            before, after = (a[axis] - limit) * sign, (b[axis] - limit) * sign
            if before < 0 < after or after < 0 < before:
                other = a[1 - axis] + (b[1 - axis] - a[1 - axis]) * before / (before - after)
                kept.append((other, limit) if axis else (limit, other))
            if after >= 0:
                kept.append(b)
        points = kept
    return points
