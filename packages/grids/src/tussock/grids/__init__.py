"""Grids of solid and open cells, with box sweeps, routes, distance maps and sight."""

from ._distance_map import DistanceMap
from ._routes import RouteSearch
from ._sight import field_of_view, line_of_sight
from ._solid_grid import Cell, SolidGrid
from ._sweep import TileSweep

__all__ = [
    "Cell",
    "DistanceMap",
    "RouteSearch",
    "SolidGrid",
    "TileSweep",
    "field_of_view",
    "line_of_sight",
]
