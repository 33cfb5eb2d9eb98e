"""Routes against the optimal lengths of the Moving AI grid benchmarks."""

import math
import os
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from tussock.tiles import DistanceMap, RouteSearch, SolidGrid

CORPUS = os.environ.get("TUSSOCK_CORPUS")
pytestmark = pytest.mark.skipif(not CORPUS, reason="TUSSOCK_CORPUS is not set")


@pytest.fixture(scope="module")
def scenarios():
    """A grid, a start, a goal and the optimal length."""
    found = []
    for path in sorted(Path(CORPUS, "routes").glob("*.map.scen")):
        rows = path.with_suffix("").read_text().splitlines()[4:]
        grid = SolidGrid.from_array([[cell not in ".GS" for cell in row] for row in rows])
        for line in path.read_text().splitlines()[1:]:
            *_, x, y, goal_x, goal_y, length = line.split("\t")
            found.append((grid, (int(x), int(y)), (int(goal_x), int(goal_y)), float(length)))
    assert found
    return found


def check(search, start, goal, length):
    route, solid = search.find(start, goal), search.grid.array
    assert (route[0], route[-1]) == (start, goal)
    for (x, y), (to_x, to_y) in pairwise(route):
        assert max(abs(to_x - x), abs(to_y - y)) == 1
        assert not solid[[to_y, y, to_y], [to_x, to_x, x]].any()
    assert sum(math.dist(*step) for step in pairwise(route)) == pytest.approx(length, abs=1e-5)


def test_every_route_is_legal_and_of_the_optimal_length(scenarios):
    searches = {grid: RouteSearch(grid) for grid in {each[0] for each in scenarios}}
    for grid, *scenario in scenarios:
        check(searches[grid], *scenario)


def test_a_search_with_costs_and_a_distance_map_find_those_lengths_too(scenarios):
    for grid, start, goal, length in scenarios[::31]:
        check(RouteSearch(grid, costs=np.full(grid.array.shape, 3)), start, goal, length)
        assert DistanceMap(grid, goal).distance(*start) == pytest.approx(length, abs=1e-5)
