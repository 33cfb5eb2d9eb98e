"""Casts a ray at a TileWorld's squares and shapes, in world coordinates."""

from math import hypot
from typing import Any, NamedTuple

from tussock.grids import Cell
from tussock.grids.backend import cast
from tussock.values import Vec2

from .placing import Point, finite


class TileHit(NamedTuple):
    """Where a ray from `TileWorld.raycast` met solid ground."""

    cell: Cell
    """The cell in which it did, as (x, y)."""
    point: Vec2
    """Where the ray entered the ground, in world coordinates."""
    normal: Vec2
    """The unit vector out of the side that it entered, or zero if the ray began inside."""
    distance: float
    """The distance from the ray's start to `point`, in world units."""


def raycast(terrain: Any, start: Point, end: Point) -> TileHit | None:
    """Returns the nearer of where a ray meets a square cell and where it meets a shape."""
    left, top, width, height = terrain._world_cell()
    (x, y), way = start, finite(end) - finite(start)
    hit = cast(
        terrain.squares, (x - left) / width, (y - top) / height, way.x / width, way.y / height
    )
    if terrain._shaped:
        left, top, across, down = terrain._placement()
        ray = (x - left) / across, (y - top) / down, way.x / across, way.y / down
        if found := terrain._shaped.raycast(*ray, hit[0] if hit else 1.0):
            t, normal = found[0], Vec2(found[1] / across, found[2] / down).normalized()
            point = Vec2(x + t * way.x, y + t * way.y)
            return TileHit(terrain.cell_at(*point - normal * 1e-6), point, normal, t * hypot(*way))
    if hit is None:
        return None
    t, cell, (across, down) = hit
    normal = Vec2(across if width > 0 else -across, down if height > 0 else -down)
    return TileHit(cell, Vec2(x + t * way.x, y + t * way.y), normal, t * hypot(*way))
