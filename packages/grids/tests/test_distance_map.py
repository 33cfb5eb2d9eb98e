import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.grids import DistanceMap, SolidGrid

quick = settings(derandomize=True, deadline=None, max_examples=150)
seeds = st.integers(0, 2**32)


@quick
@given(seeds, st.booleans(), st.booleans(), st.sampled_from([math.inf, math.inf, 0, 2.001, 7.777]))
def test_distances_are_least_and_each_step_is_on_a_best_route(
    plain, seed, diagonals, costly, limit
):
    rng, grid = plain.scatter(seed, 26)
    costs = rng.choice([0.25, 1, 1, 1.7, 9], grid.array.shape) if costly else None
    goals = [plain.cell(rng, grid) for _ in range(rng.choice([1, 1, 3, 12]))]
    field = DistanceMap(grid, goals, costs=costs, diagonals=diagonals, limit=limit)
    least = plain.distances(grid.array, goals, costs, diagonals)
    least[least > limit] = math.inf
    np.testing.assert_allclose(field.distances, least)

    agents = rng.integers(-2, (grid.width + 2, grid.height + 2), (30, 2))
    for (x, y), moved in zip(agents.tolist(), field.next_steps(agents).tolist(), strict=True):
        here = least[y, x] if grid.contains(x, y) else math.inf
        step = field.next_step(x, y)
        assert field.distance(x, y) == pytest.approx(here)
        assert tuple(moved) == (step or (x, y))
        assert (step is not None) == (0 < here < math.inf)
        if step:
            cost = plain.cost(grid.array, [(x, y), step], costs, diagonals)
            assert cost + least[step[1], step[0]] == pytest.approx(here)


def test_corridors_and_halls_in_turn_are_measured_alike(plain):
    grid = SolidGrid(120, 40)
    for left in (20, 70):
        grid.fill(left, 1, 15, 39)
    np.testing.assert_allclose(
        DistanceMap(grid, (0, 39)).distances, plain.distances(grid.array, [(0, 39)])
    )


def test_a_cell_just_at_the_limit_is_in_reach():
    field = DistanceMap(SolidGrid(9, 1), (4, 0), limit=2)
    assert field.distances.tolist() == [[*[math.inf] * 2, 2, 1, 0, 1, 2, *[math.inf] * 2]]


def test_it_follows_its_goals_and_its_grid_and_searches_only_then():
    grid = SolidGrid(5, 1)
    field = DistanceMap(grid, (0, 0))
    before = field.distances
    field.goals = [(0, 0)]
    assert field.distances is before
    field.goals = np.array([4, 0])
    assert field.next_step(2, 0) == (3, 0)
    grid.set(3, 0)
    assert field.next_step(2, 0) is None
    assert before.tolist() == [[0, 1, 2, 3, 4]]


@pytest.mark.parametrize("goals", [[], (1, 0), (-1, 0), {(7, 7)}])
def test_with_no_open_goal_nothing_is_in_reach(plain, goals):
    field = DistanceMap(plain.grid(".#."), goals)
    assert np.isinf(field.distances).all()
    assert field.next_steps([(0, 0)]).tolist() == [[0, 0]]
    assert field.next_steps([]).shape == (0, 2)


def test_points_for_cells_and_negative_limits_are_refused():
    with pytest.raises(TypeError, match="cell_at"):
        DistanceMap(SolidGrid(2, 2), (0.5, 1.0))
    with pytest.raises(TypeError, match="cell_at"):
        DistanceMap(SolidGrid(2, 2), (0, 1)).next_steps(np.zeros((3, 2)))
    with pytest.raises(ValueError, match="limit"):
        DistanceMap(SolidGrid(2, 2), (0, 1), limit=-1)
