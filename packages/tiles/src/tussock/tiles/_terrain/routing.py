"""TerrainRouter, which finds routes for boxes through a TileWorld, in world coordinates."""

from collections.abc import Iterable
from itertools import pairwise
from math import dist, inf
from typing import Any

from tussock.grids.backend import BoxRouter
from tussock.values import Vec2

from .placing import Point, finite


class TerrainRouter:
    """Takes points to and from a terrain's grid, and keeps the BoxRouter that searches that."""

    def __init__(self) -> None:
        self._router: BoxRouter | None = None

    def route(self, terrain: Any, start: Point, goal: Point, size: Point) -> list[Vec2] | None:
        """Returns the waypoints that `TileWorld.route` describes."""
        (first,), size = _on_grid(terrain, [start], size)
        router, cell = self._router_for(terrain), terrain.cell_at(*finite(goal))
        points = router.route(first, cell, size)
        if points is None and terrain._solid.is_solid(*cell) and not terrain.solid_at(*goal):
            # The goal is beside a shape in its cell, so the route ends in a cell next to that.
            around = [(cell[0] + a, cell[1] + b) for a in (-1, 0, 1) for b in (-1, 0, 1)]
            around.sort(key=lambda each: dist(terrain.cell_center(*each), goal))
            seen = (at for at in around if terrain.line_of_sight(terrain.cell_center(*at), goal))
            points = next(filter(None, (router.route(first, each, size) for each in seen)), None)
        if points is None:
            return None
        (x, y, _, _), (_, _, scale_x, scale_y) = terrain._world_cell(), terrain._placement()
        return [Vec2(*start), *(Vec2(x + a * scale_x, y + b * scale_y) for a, b in points[1:])]

    def is_walkable(self, terrain: Any, points: Iterable[Point], size: Point) -> bool:
        """Returns whether a box has room all along some points."""
        points, size = _on_grid(terrain, points, size)
        router = self._router_for(terrain)
        return all(router.is_clear(a, b, size) for a, b in pairwise(points))

    def _router_for(self, terrain: Any) -> BoxRouter:
        left, top, width, height = terrain._first_cell
        area = terrain.area.moved(-left, -top)
        if self._router is None or self._router.area != area:
            self._router = BoxRouter(terrain._solid, terrain._one_way, width, height, area)
            self._router.can_slide = terrain._shaped.can_slide if terrain._shaped else None
        return self._router


def _on_grid(terrain: Any, points: Iterable[Point], size: Point) -> tuple[list[Point], Point]:
    """Returns points and a size, unscaled and measured from the corner of cell (0, 0)."""
    if not (0 <= size[0] < inf and 0 <= size[1] < inf):
        raise ValueError(f"A box cannot be {size[0]} by {size[1]}.")
    x, y, scale_x, scale_y = terrain._placement()
    left, top, _, _ = terrain._first_cell
    local = [((a - x) / scale_x - left, (b - y) / scale_y - top) for a, b in map(finite, points)]
    return local, (size[0] / abs(scale_x), size[1] / abs(scale_y))
