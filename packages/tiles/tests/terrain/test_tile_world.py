import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import Node2D, WorldView
from tussock.tiles import SolidGrid, TileWorld
from tussock.values import Rect, TussockError

quick = settings(derandomize=True, deadline=None, max_examples=150)
seeds = st.integers(0, 2**32)


@pytest.mark.parametrize("scale", [(1, 1), (2, 0.5), (-3, 2), (1, -1)])
def test_cells_and_sweeps_are_where_the_node_puts_them(grids, scale):
    outer = Node2D(x=100, y=-40)
    node = outer.add_node(Node2D(x=7, y=3))
    outer.scale, node.scale = 1.5, scale
    tiles = node.add_component(TileWorld(grids.grid("...", "..#"), 16, 8, x=-32, y=4))
    wall = node.world_transform.bounds(Rect(0, 12, 16, 8))
    assert tiles.cell_bounds(2, 1) == pytest.approx(wall)
    assert tiles.cell_center(2, 1) == pytest.approx(wall.center)
    assert tiles.cell_at(*node.to_world(-33, 3)) == (-1, -1)
    assert tiles.solid_at(*wall.center)
    assert tiles.bounds == pytest.approx(node.world_transform.bounds(Rect(-32, 4, 48, 16)))

    box = Rect.from_center(*wall.center, 2, 2)
    assert tiles.sweep_x(box.moved(-200, 0), 1e6) == pytest.approx(199 - wall.width / 2)
    assert tiles.sweep_y(box.moved(0, 200), -1e6) == pytest.approx(wall.height / 2 - 199)
    assert tiles.sweep_x(box.moved(-200, 0), 0.1) == 0.1
    hit = tiles.raycast(wall.center - (200, 0), wall.center)
    assert (hit.cell, hit.normal) == ((2, 1), (-1, 0))
    assert (hit.point.x, hit.distance) == pytest.approx((wall.x, 200 - wall.width / 2))


def test_where_a_world_view_is_on_the_screen_does_not_move_the_cells():
    view = WorldView()
    view.x = 500
    node = view.add_node(Node2D(x=10))
    assert node.add_component(TileWorld(SolidGrid(2, 2), 8, 8)).cell_center(0, 0) == (14, 4)
    assert view.add_component(TileWorld(SolidGrid(2, 2), 8, 8)).cell_center(0, 0) == (4, 4)


def test_a_turned_or_flattened_node_is_an_error():
    node = Node2D(angle=30)
    tiles = node.add_component(TileWorld(SolidGrid(2, 2), 8, 8))
    with pytest.raises(TussockError, match="angle of 30"):
        tiles.solid_at(0, 0)
    node.angle, node.scale = 0, 0
    with pytest.raises(TussockError, match=r"scale of \(0, 0\)"):
        tiles.sweep_x(Rect(0, 0, 1, 1), 1)


def test_a_changed_cell_counts_at_once_for_everything():
    node = Node2D()
    tiles = node.add_component(TileWorld(SolidGrid(3, 1), 10, 10))
    for closed in (False, True, False):
        tiles.solid.set(1, 0, closed)
        assert tiles.solid_at(15, 5) == closed
        assert tiles.sweep_x(Rect(0, 0, 5, 5), 20) == (5 if closed else 20)
        assert tiles.line_of_sight((5, 5), (25, 5)) != closed
        assert tiles.routes.reachable((0, 0), (2, 0)) != closed
        assert tiles.route((4, 4), (21, 1)) == (None if closed else [(4, 4), (25, 5)])
    assert tiles.revision == 2


def entry(start, end, x, y):
    """When a segment enters the unit square at (x, y)."""
    enter, leave = 0.0, 1.0
    for a, b, low in zip(start, end, (x, y), strict=True):
        first, last = sorted(((low - a) / (b - a), (low + 1 - a) / (b - a)))
        enter, leave = max(enter, first), min(leave, last)
    return enter if enter < leave else math.inf


@quick
@given(seeds)
def test_a_ray_stops_at_the_first_square_that_it_enters(grids, seed):
    rng, grid = grids.scatter(seed, 10)
    node = Node2D()
    tiles = node.add_component(TileWorld(grid, 1, 1))
    for start, end in rng.uniform(-6, 16, (15, 2, 2)).tolist():
        entries = [(entry(start, end, x, y), (x, y)) for y, x in np.argwhere(grid.array).tolist()]
        t, cell = min(entries, default=(math.inf, None))
        hit = tiles.raycast(start, end)
        assert (hit is None) == (t == math.inf) == tiles.line_of_sight(start, end)
        if hit:
            assert (hit.cell, hit.distance) == (cell, pytest.approx(t * math.dist(start, end)))


def test_a_ray_may_touch_a_wall_but_not_slip_between_two(grids):
    node = Node2D()
    tiles = node.add_component(TileWorld(grids.grid(".#", ".."), 10, 10))
    assert tiles.raycast((10, 5), (0, 5)) is tiles.raycast((0, 5), (10, 5)) is None
    assert tiles.raycast((5, 5), (15, 15)) is None
    assert tiles.raycast((15, 5), (15, 5)) == ((1, 0), (15, 5), (0, 0), 0)
    assert tiles.raycast((-1e12, 5), (1e12, 5)).cell == (1, 0)
    tiles.solid.set(0, 1)
    assert tiles.raycast((5, 5), (15, 15)).point == (10, 10)
    assert tiles.raycast((15, 15), (5, 5)).point == (10, 10)


def test_routes_keep_off_one_way_cells_and_inside_the_bounds(grids):
    node = Node2D()
    tiles = node.add_component(TileWorld(SolidGrid(3, 2), 10, 10, one_way=grids.grid(".#.", "...")))
    assert max(y for _, y in tiles.route((5, 5), (25, 5), (8, 8))) == 15
    tiles.area = Rect(0, 0, 30, 17)
    assert tiles.route((5, 5), (25, 5), (8, 8)) is None
    tiles.one_way.set(1, 0, False)
    assert tiles.route((5, 5), (25, 5), (8, 8)) == [(5, 5), (25, 5)]


def test_points_and_sizes_that_are_not_finite_are_refused():
    node = Node2D()
    tiles = node.add_component(TileWorld(SolidGrid(2, 2), 8, 8))
    with pytest.raises(ValueError, match="not a point"):
        tiles.raycast((0, 0), (math.inf, 0))
    with pytest.raises(ValueError, match="not a point"):
        tiles.route((1, 1), (math.nan, 0))
    with pytest.raises(ValueError, match="cannot be -1 by 1"):
        tiles.route((1, 1), (2, 2), (-1, 1))
