import math
import tracemalloc
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.grids import SolidGrid, field_of_view, line_of_sight

quick = settings(derandomize=True, deadline=None, max_examples=150)
seeds = st.integers(0, 2**32)


def cells_of(grid):
    return list(product(range(grid.width), range(grid.height)))


def line_is_open(grid, a, b):
    """Whether the line between two centres, nudged to one side or the other, meets no wall."""
    steps = max(abs(b[0] - a[0]), abs(b[1] - a[1]))
    return any(
        not any(
            grid.is_solid(
                *(
                    round(start + Fraction((end - start) * step, steps) + nudge)
                    for start, end in zip(a, b, strict=True)
                )
            )
            for step in range(1, steps)
        )
        for nudge in (Fraction(1, 1000), Fraction(-1, 1000))
    )


@quick
@given(seeds)
def test_an_open_cell_is_seen_just_when_the_line_to_it_is_open(plain, seed):
    rng, grid = plain.scatter(seed, 12)
    origin = plain.cell(rng, grid)
    seen = field_of_view(grid, origin)
    for x, y in cells_of(grid):
        if line_is_open(grid, origin, (x, y)):
            assert seen[y, x]
        elif not grid.is_solid(x, y):
            assert not seen[y, x]


@settings(quick, max_examples=60)
@given(seeds)
def test_sight_is_symmetric_and_a_line_agrees_with_the_field(plain, seed):
    _, grid = plain.scatter(seed, 9)
    cells = cells_of(grid)
    lines = {(a, b): line_of_sight(grid, a, b) for a in cells for b in cells}
    assert all(seen == lines[b, a] for (a, b), seen in lines.items())
    for origin in cells:
        if not grid.is_solid(*origin):
            seen = field_of_view(grid, origin)
            assert [seen[y, x] for x, y in cells] == [lines[origin, cell] for cell in cells]


@quick
@given(seeds, st.sampled_from([0, 1, 1.5, 3, 5, 6.4, 1e300]))
def test_a_radius_cuts_a_disc_from_the_whole_field(plain, seed, radius):
    rng, grid = plain.scatter(seed)
    origin = plain.cell(rng, grid)
    y, x = np.indices(grid.array.shape)
    near = np.hypot(x - origin[0], y - origin[1]) <= radius
    assert (field_of_view(grid, origin, radius) == field_of_view(grid, origin) & near).all()


@pytest.mark.parametrize("share", [0, 0.002, 0.02])
def test_a_long_view_agrees_with_the_lines_of_sight(share):
    rng = np.random.default_rng(1)
    solid = rng.random((110, 230)) < share
    solid[100, 10] = False
    grid = SolidGrid.from_array(solid)
    seen = field_of_view(grid, (10, 100))
    cells = [*np.argwhere(solid)[:, ::-1].tolist(), *rng.integers((230, 110), size=(600, 2))]
    assert seen[:, 130:].any()
    assert [seen[y, x] for x, y in cells] == [line_of_sight(grid, (10, 100), c) for c in cells]


@settings(quick, max_examples=25)
@given(seeds, st.sampled_from([math.inf, 70, 111.5]))
def test_a_long_view_of_a_few_walls_is_the_same_turned_and_agrees_with_the_lines(seed, radius):
    rng, solid = np.random.default_rng(seed), np.zeros((150, 190), bool)
    for x, y, width, height in rng.integers((0, 0, 1, 1), (190, 150, 9, 9), size=(5, 4)):
        solid[y : y + height, x : x + width] = True
    x, y = eye = tuple(rng.integers((190, 150)).tolist())
    solid[y, x] = False
    grid = SolidGrid.from_array(solid)
    seen = field_of_view(grid, eye, radius)
    assert (seen == field_of_view(SolidGrid.from_array(solid.T), (y, x), radius).T).all()
    edges = np.argwhere((seen[1:] != seen[:-1]) | solid[1:])[:, ::-1]
    for x, y in rng.permutation(edges)[:150].tolist():
        is_seen = math.dist(eye, (x, y)) <= radius and line_of_sight(grid, eye, (x, y))
        assert seen[y, x] == is_seen


@pytest.mark.parametrize("size", [(3000, 9), (600, 600)])
def test_a_long_open_view_takes_little_memory(size):
    grid = SolidGrid(*size)
    field_of_view(grid, (1, 1))
    tracemalloc.start()
    try:
        seen = field_of_view(grid, (1, 1))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert seen.all()
    assert peak < 8 << 20


def test_every_wall_of_a_room_is_seen_from_anywhere_in_it_and_nothing_beyond():
    grid, room = SolidGrid(16, 7), np.zeros((7, 16), bool)
    grid.fill(1, 1, 14, 5)
    grid.fill(2, 2, 12, 3, False)
    room[1:6, 1:15] = True
    for origin in product(range(2, 14), range(2, 5)):
        assert (field_of_view(grid, origin) == room).all()


def test_nothing_is_seen_from_outside_or_out_there():
    grid = SolidGrid(3, 3)
    assert not field_of_view(grid, (-1, 1)).any()
    assert not line_of_sight(grid, (1, 1), (3, 1))


@pytest.mark.parametrize("radius", [-1, math.nan])
def test_a_radius_that_is_no_distance_is_refused(radius):
    with pytest.raises(ValueError, match="radius"):
        field_of_view(SolidGrid(3, 3), (1, 1), radius)
