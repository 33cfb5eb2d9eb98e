"""Converts between the world's coordinates and those of a terrain's upright node."""

from itertools import takewhile
from math import isfinite

from tussock.scenegraph import Convex, Node2D, ancestry
from tussock.values import Rect, Transform, TussockError, Vec2

from .outline import Edges

Point = tuple[float, float]

Placement = tuple[float, float, float, float]
"""Where a node's origin is in the world, then its scale there."""

IDENTITY: Placement = (0.0, 0.0, 1.0, 1.0)


def check_upright(terrain: Node2D) -> None:
    for node in takewhile(lambda each: not each.is_world_origin, ancestry(terrain)):
        across, down = node.scale
        if node.angle % 360 or not (across and down):
            raise TussockError(
                f"A TileWorld's cells must stay upright and have a size, but {node!r} has an "
                f"angle of {node.angle} and a scale of ({across}, {down}). "
                "Keep its angle at 0 and its scale away from 0."
            )


def finite(point: Point) -> Vec2:
    x, y = point
    if not (isfinite(x) and isfinite(y)):
        raise ValueError(f"({x}, {y}) is not a point in the world.")
    return Vec2(x, y)


def in_world(pieces: list[Convex], placement: Placement) -> list[Convex]:
    if placement == IDENTITY:
        return pieces
    x, y, across, down = placement
    to_world = Transform(x, y, across, 0.0, 0.0, down)
    return [each.transformed(to_world) for each in pieces]


def local_edges(edges: Edges, placement: Placement) -> Edges:
    if placement == IDENTITY:
        return edges
    (left, top, right, bottom), (x, y, across, down) = edges, placement
    left, right = sorted(((left - x) / across, (right - x) / across))
    top, bottom = sorted(((top - y) / down, (bottom - y) / down))
    return left, top, right, bottom


def local_box(box: Rect, placement: Placement) -> Rect:
    left, top, scale_x, scale_y = placement
    x, y, width, height = box
    return Rect(
        ((x if scale_x > 0 else x + width) - left) / scale_x,
        ((y if scale_y > 0 else y + height) - top) / scale_y,
        width / abs(scale_x),
        height / abs(scale_y),
    )
