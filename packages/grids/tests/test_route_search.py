import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.grids import RouteSearch, SolidGrid

quick = settings(derandomize=True, deadline=None, max_examples=150)
seeds = st.integers(0, 2**32)


def check_routes(plain, rng, search, diagonals, count):
    grid, goal = search.grid, plain.cell(rng, search.grid)
    least = plain.distances(grid.array, [goal], search.costs, diagonals)
    for _ in range(count):
        x, y = start = plain.cell(rng, grid)
        route = search.find(start, goal)
        assert search.reachable(start, goal) == (least[y, x] < math.inf) == (route is not None)
        if route is not None:
            assert (route[0], route[-1]) == (start, goal)
            cost = plain.cost(grid.array, route, search.costs, diagonals)
            assert cost == pytest.approx(least[y, x])


@quick
@given(seeds, st.booleans(), st.booleans())
def test_routes_are_legal_and_optimal(plain, seed, diagonals, costly):
    rng, grid = plain.scatter(seed, 24)
    costs = rng.choice([0.25, 1, 1, 1.7, 9], grid.array.shape) if costly else None
    check_routes(plain, rng, RouteSearch(grid, costs=costs, diagonals=diagonals), diagonals, 15)


@quick
@given(seeds, st.booleans(), st.booleans())
def test_a_search_follows_its_grid_as_if_it_were_new(plain, seed, diagonals, costly):
    rng, grid = plain.scatter(seed)
    options = {"costs": rng.uniform(1, 3, grid.array.shape) if costly else None}
    search = RouteSearch(grid, diagonals=diagonals, **options)
    for _ in range(6):
        for _ in range(rng.choice([1, 1, 3, 80])):
            grid.set(*plain.cell(rng, grid), rng.random() < 0.3)
        fresh = RouteSearch(grid, diagonals=diagonals, **options)
        for _ in range(5):
            ends = plain.cell(rng, grid), plain.cell(rng, grid)
            assert search.find(*ends) == fresh.find(*ends)


@settings(quick, max_examples=12)
@given(seeds)
def test_regions_of_a_large_grid_split_and_join_as_cells_change(plain, seed):
    rng = np.random.default_rng(seed)
    grid = SolidGrid.from_array(rng.random((70, 80)) < 0.38)
    search = RouteSearch(grid)
    for _ in range(40):
        for _ in range(rng.integers(1, 4)):
            x, y = plain.cell(rng, grid)
            width, height = min(2, 80 - x), min(3, 70 - y)
            grid.write(x, y, rng.random((height, width)) < 0.38)
        fresh = RouteSearch(grid)
        near = [(x + dx, y + dy) for dx in range(-1, 3) for dy in range(-1, 4)]
        others = [*near[::3], *(plain.cell(rng, grid) for _ in range(4))]
        pairs = [(a, b) for a in near for b in others]
        assert [search.reachable(*each) for each in pairs] == [
            fresh.reachable(*each) for each in pairs
        ]


@settings(quick, max_examples=20)
@given(seeds, st.booleans())
def test_a_long_route_with_costs_is_optimal_and_the_one_that_a_star_picks(plain, seed, diagonals):
    rng = np.random.default_rng(seed)
    grid = SolidGrid.from_array(rng.random((40, 60)) < rng.choice([0, 0.1, 0.3]))
    costs = rng.choice([0.3, 1, 1, 1, 1.7], grid.array.shape)
    search = RouteSearch(grid, costs=costs, diagonals=diagonals)
    check_routes(plain, rng, search, diagonals, 3)
    ends = [(plain.cell(rng, grid), plain.cell(rng, grid)) for _ in range(3)]
    routes = [search.find(*each) for each in ends]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tussock.grids._a_star.FIRST_REVIEW", math.inf)
        assert routes == [search.find(*each) for each in ends]


def test_a_door_in_a_long_wall_joins_and_parts_two_halves():
    grid = SolidGrid(300, 300)
    grid.fill(150, 0, 1, 300)
    search = RouteSearch(grid)
    for closed in (True, False, True):
        grid.set(150, 200, closed)
        assert search.reachable((0, 0), (299, 0)) is not closed
        assert (search.find((0, 0), (299, 0)) is None) is closed


def test_no_corner_is_cut(plain):
    assert RouteSearch(plain.grid(".#", "..")).find((0, 0), (1, 1)) == [(0, 0), (0, 1), (1, 1)]
    assert RouteSearch(plain.grid(".#", "#.")).find((0, 0), (1, 1)) is None


def test_ends_that_are_solid_or_outside_have_no_route(plain):
    search = RouteSearch(plain.grid(".#."))
    assert search.find((0, 0), (0, 0)) == [(0, 0)]
    for cell in [(1, 0), (-1, 0), (3, 0), (0, 1)]:
        assert search.find((0, 0), cell) is search.find(cell, (0, 0)) is None
        assert search.find(cell, cell) is None
    assert RouteSearch(SolidGrid(0, 0)).find((0, 0), (0, 0)) is None


def test_new_costs_change_the_route():
    search = RouteSearch(SolidGrid(3, 2))
    assert search.find((0, 0), (2, 0)) == [(0, 0), (1, 0), (2, 0)]
    search.costs = [[1, 5, 1], [1, 1, 1]]
    assert search.find((0, 0), (2, 0)) == [(0, 0), (1, 1), (2, 0)]


@pytest.mark.parametrize("cost", [0, -1, math.inf, math.nan])
def test_a_cost_that_is_no_price_is_refused_with_its_cell(cost):
    with pytest.raises(ValueError, match=r"cell \(1, 0\) costs"):
        RouteSearch(SolidGrid(2, 1), costs=[[1, cost]])


def test_costs_of_another_shape_and_points_for_cells_are_refused():
    with pytest.raises(ValueError, match=r"shape is \(2, 3\), not \(3, 2\)"):
        RouteSearch(SolidGrid(3, 2), costs=np.ones((3, 2)))
    with pytest.raises(TypeError, match="cell_at"):
        RouteSearch(SolidGrid(3, 2)).find((0.5, 0), (1, 1))
