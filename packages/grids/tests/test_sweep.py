import math
from collections import namedtuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.grids import SolidGrid, TileSweep

quick = settings(derandomize=True, deadline=None, max_examples=150)
seeds = st.integers(0, 2**32)


class Box(namedtuple("Box", "x y width height")):
    right = property(lambda box: box.x + box.width)
    bottom = property(lambda box: box.y + box.height)

    def moved(self, dx, dy):
        return self._replace(x=self.x + dx, y=self.y + dy)

    def overlaps(self, other):
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom


def crawl(cells, box, dx, dy):
    """Whole units at a time, until the box would overlap a cell that it does not yet."""
    ahead = [cell for cell in cells if not cell.overlaps(box)]
    for gone in range(abs(dx + dy)):
        there = box.moved((gone + 1) * np.sign(dx), (gone + 1) * np.sign(dy))
        if any(cell.overlaps(there) for cell in ahead):
            return gone * np.sign(dx + dy)
    return dx + dy


@quick
@given(seeds)
def test_a_sweep_goes_as_far_as_a_crawl(plain, seed):
    rng, grid = plain.scatter(seed, 8)
    sweep = TileSweep(grid, 4, 3, x=-7, y=5)
    cells = [Box(x * 4 - 7, y * 3 + 5, 4, 3) for y, x in np.argwhere(grid.array).tolist()]
    for _ in range(8):
        box = Box(*rng.integers((-15, -3, 1, 1), (30, 33, 10, 10)).tolist())
        step = int(rng.integers(-40, 41))
        assert sweep.sweep_x(box, step) == crawl(cells, box, step, 0)
        assert sweep.sweep_y(box, step) == crawl(cells, box, 0, step)


@pytest.mark.parametrize("step", [100, 1e9, 1e300, math.inf])
def test_no_step_is_long_enough_to_tunnel(plain, step):
    sweep = TileSweep(plain.grid("...", ".#.", "..."), 10, 10)
    assert sweep.sweep_x(Box(-50, 12, 2, 2), step) == 58
    assert sweep.sweep_x(Box(50, 12, 2, 2), -step) == -30
    assert sweep.sweep_y(Box(12, -50, 2, 2), step) == 58
    assert sweep.sweep_y(Box(12, 50, 2, 2), -step) == -30
    assert sweep.sweep_x(Box(-50, 0, 2, 10), step) == step


def test_a_point_does_not_slip_between_two_cells(plain):
    assert TileSweep(plain.grid(".#", ".#"), 10, 10).sweep_x(Box(0, 10, 0, 0), 50) == 10


def test_tiny_steps_do_not_creep_through_a_wall(plain):
    sweep, box = TileSweep(plain.grid(".#"), 10, 10), Box(5, 0, 5, 5)
    for _ in range(1000):
        box = box.moved(sweep.sweep_x(box, 1e-7), 0)
    assert box.right < 10 + 1e-6
    assert sweep.sweep_x(box, 5) == 0


def test_a_step_that_ends_flush_but_for_rounding_is_whole(plain):
    assert TileSweep(plain.grid("...#"), 0.7, 1).sweep_x(Box(0.1, 0, 0.1, 1), 1.9 + 1e-12) > 1.9


@pytest.mark.parametrize("origin", [0.0, 0.1, -12345.678, 1e7 + 1 / 3])
@pytest.mark.parametrize(("cell", "size"), [(16, 16), (16, 11.3), (0.7, 0.7), (10.1, 25.9)])
def test_a_box_pushed_along_a_floor_and_then_a_wall_keeps_its_speed(origin, cell, size):
    grid = SolidGrid(204, 204)
    grid.fill(0, 203, 204, 1)
    grid.fill(203, 0, 1, 204)
    sweep, far, speed = TileSweep(grid, cell, cell, x=origin, y=origin), 203 * cell, cell * 0.37
    box = Box(origin + 0.123, origin + far - size - cell / 3, size, size)

    def push(dx, dy):
        nonlocal box
        box = box.moved(dx := sweep.sweep_x(box, dx), 0)
        box = box.moved(0, dy := sweep.sweep_y(box, dy))
        return dx, dy

    steps = int((far - size - cell) / speed)
    assert {push(speed, cell / 7)[0] for _ in range(steps)} == {speed}
    assert box.bottom - origin == pytest.approx(far, abs=1e-6, rel=0)
    push(far, 0)
    assert {push(cell / 7, -speed)[1] for _ in range(steps)} == {-speed}
    assert box.right - origin == pytest.approx(far, abs=1e-6, rel=0)


def test_a_one_way_cell_stops_only_a_box_that_comes_down_on_it(plain):
    sweep = TileSweep(
        plain.grid("...", "...", "...", "###"),
        10,
        10,
        one_way=plain.grid("...", ".#.", "...", "..."),
    )
    assert sweep.sweep_y(Box(12, 0, 4, 4), 1e6) == 6
    assert sweep.sweep_y(Box(12, 6 + 1e-9, 4, 4), 3) == 0
    assert sweep.sweep_y(Box(12, 6.5, 4, 4), 100) == 19.5
    assert sweep.sweep_y(Box(12, 6, 4, 4), 100, one_way=False) == 20
    assert sweep.sweep_y(Box(12, 25, 4, 4), -25) == -25
    assert sweep.sweep_x(Box(0, 12, 4, 4), 25) == 25


def test_bad_sizes_are_refused():
    with pytest.raises(ValueError, match="cannot be 0 by 8"):
        TileSweep(SolidGrid(2, 2), 0, 8)
    with pytest.raises(ValueError, match="same size"):
        TileSweep(SolidGrid(2, 2), 8, 8, one_way=SolidGrid(2, 3))


@quick
@given(seeds)
def test_an_open_area_blocks_no_move_within_it(seed):
    rng = np.random.default_rng(seed)
    solid, one_way = (SolidGrid.from_array(rng.random((9, 12)) < 0.04) for _ in range(2))
    sweep, open_count = TileSweep(solid, 16, 10, x=-8, y=5, one_way=one_way), 0
    for x, y, dx, dy in rng.integers((-20, -5, -20, -20), (190, 100, 20, 20), (80, 4)).tolist():
        area = x + min(dx, 0), y + min(dy, 0), x + 12 + max(dx, 0), y + 8 + max(dy, 0)
        if sweep.is_open(*area):
            open_count += 1
            assert sweep.sweep_x((x, y, 12, 8), dx) == dx
            assert sweep.sweep_y((x + dx, y, 12, 8), dy) == dy
    assert open_count
