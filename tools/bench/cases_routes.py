"""Every route of a Moving AI scenario file, which TUSSOCK_CORPUS must hold under routes/.

Each frame starts from the bare array, so whatever a search works out ahead or remembers is timed.
"""

import os
from math import sqrt
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scene import Case

from tussock.tiles import RouteSearch, SolidGrid

Trip = tuple[tuple[int, int], tuple[int, int]]


def berlin() -> tuple[NDArray[np.bool_], list[Trip]]:
    path = Path(os.environ["TUSSOCK_CORPUS"], "routes", "Berlin_0_256.map")
    rows = path.read_text().splitlines()[4:]
    trips = []
    for line in path.with_suffix(".map.scen").read_text().splitlines()[1:]:
        x, y, goal_x, goal_y = map(int, line.split("\t")[4:8])
        trips.append(((x, y), (goal_x, goal_y)))
    return np.array([[cell not in ".GS" for cell in row] for row in rows]), trips


def tussock_routes(shared: bool) -> Case:
    """Finds every route. Unless `shared`, each gets a new search, as if the map kept changing."""
    solid, trips = berlin()

    def frame() -> None:
        grid = SolidGrid.from_array(solid)
        search = RouteSearch(grid)
        for start, goal in trips:
            (search if shared else RouteSearch(grid)).find(start, goal)

    return Case(frame)


def tcod_routes() -> Case:
    """Its A* cuts corners, so its routes are at times shorter than the scenarios allow."""
    import tcod.path

    solid, trips = berlin()

    def frame() -> None:
        search = tcod.path.AStar(np.ascontiguousarray(~solid.T, np.int8), diagonal=sqrt(2))
        for start, goal in trips:
            search.get_path(*start, *goal)

    return Case(frame)
