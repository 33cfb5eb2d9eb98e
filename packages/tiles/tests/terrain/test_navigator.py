import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import BoxCollider, Node2D, NotFoundError, Stage, walk_to
from tussock.tiles import DistanceMap, Navigator, SolidGrid, TileWorld
from tussock.values import Rect

quick = settings(derandomize=True, deadline=None, max_examples=150)
seeds = st.integers(0, 2**32)


class Walk:
    """A walker in a running world, and what its navigator has emitted."""

    def __init__(self, grid, start, size=(8, 8), *, cell=(10, 10), speed=60, corner=(0, 0)):
        self.root = Node2D(x=corner[0], y=corner[1])
        self.tiles = self.root.add_component(TileWorld(grid, *cell))
        self.node = self.root.add_node(Node2D(x=start[0], y=start[1]))
        self.collider = self.node.add_component(BoxCollider(*size, anchor=(0.5, 0.5)))
        self.navigator = self.node.add_component(Navigator(speed, blocked_by=("tiles", "bounds")))
        self.events = []
        self.navigator.finished.connect(lambda: self.events.append("finished"))
        self.navigator.stranded.connect(lambda: self.events.append("stranded"))
        self.navigator.blocked.connect(lambda blocker, _: self.events.append(blocker.layer))
        self.stage = Stage(self.root)
        self.stage.start()

    def run(self, ticks=3000, each=lambda: None):
        for _ in range(ticks):
            if self.navigator.goal is None:
                break
            each()
            self.stage.tick(1 / 60)


def places_for(solid, columns, rows):
    """Solid wherever a block of this size does not fit with its top-left there."""
    padded = np.pad(solid, ((0, rows), (0, columns)), constant_values=True)
    return np.array(
        [
            [padded[y : y + rows, x : x + columns].any() for x in range(solid.shape[1])]
            for y in range(solid.shape[0])
        ]
    )


@settings(quick, max_examples=250)
@given(
    seeds,
    st.sampled_from([(0.3, 0.3), (0.8, 0.5), (1, 1), (1, 1), (1.2, 0.9), (2, 2), (2.5, 1.5)]),
    st.sampled_from([(16, 16), (3.3, 2.1)]),
    st.sampled_from([7, 23, 1e5]),
    st.booleans(),
)
def test_it_arrives_unblocked_just_when_its_box_can(grids, seed, span, cell, pace, chasing):
    rng, grid = grids.scatter(seed, 16)
    block = np.ceil(span).astype(int)
    barred = places_for(grid.array, *block)
    if barred.all():
        return
    row, column = rng.choice(np.argwhere(~barred)).tolist()
    flush = rng.choice([0, 1, rng.random()], 2)
    start = ((column, row) + (block - span) * flush + np.divide(span, 2)) * cell
    size, corner = np.multiply(span, cell).tolist(), (1000.1, -77.7)
    walk = Walk(grid, start.tolist(), size, cell=cell, speed=pace * cell[0], corner=corner)
    reach = DistanceMap(SolidGrid.from_array(barred), (column, row)).distances
    x, y = grids.cell(rng, grid)
    least = reach[max(y - block[1] + 1, 0) : y + 1, max(x - block[0] + 1, 0) : x + 1]
    target = walk.tiles.cell_center(x, y)

    assert walk.navigator.go_to(*target) == (least.min() < math.inf)
    if walk.navigator.following:
        longest = least[least < math.inf].max() + 2 * math.hypot(*block)
        assert walk.navigator.path.length <= longest * max(cell)
        walk.run(each=lambda: chasing and walk.navigator.go_to(*target))
        assert walk.events == ["finished"]
        assert walk.collider.bounds.contains(*target)
        if max(span) <= 1:
            assert walk.collider.bounds.center == pytest.approx(target)


def test_open_ground_is_crossed_in_a_straight_line_at_its_speed():
    walk = Walk(SolidGrid(20, 20), (15, 15))
    assert walk.navigator.go_to(131, 69)
    assert walk.navigator.path.points == ((15, 15), (135, 65))
    walk.navigator.speed = 600
    walk.run(6)
    assert math.dist(walk.node.position, (15, 15)) == pytest.approx(60)


def test_a_route_round_a_wall_is_pulled_straight():
    grid = SolidGrid(40, 30)
    grid.fill(20, 0, 1, 12)
    walk = Walk(grid, (5, 5))
    assert walk.navigator.go_to(395, 5)
    assert len(walk.navigator.path.points) <= 4
    assert walk.navigator.path.length < 1.02 * 2 * math.hypot(195, 120)


def test_with_no_route_nothing_changes(grids):
    walk = Walk(grids.grid("...#."), (5, 5))
    assert walk.navigator.go_to(25, 5)
    path = walk.navigator.path
    assert not any(walk.navigator.go_to(x, 5) for x in (35, 45, -5, 1e9))
    assert (walk.navigator.path, walk.navigator.goal) == (path, (25, 5))
    walk.run()
    assert walk.node.position == (25, 5)


def test_it_never_finishes_inside_go_to():
    walk = Walk(SolidGrid(1, 1), (5, 5))
    assert walk.navigator.go_to(5, 5)
    assert walk.events == []
    walk.run(1)
    assert walk.events == ["finished"]


def test_a_large_collider_takes_the_wide_gap_and_a_small_one_the_near_one(grids):
    rows = ["...#...", ".......", "...#...", "...#...", ".......", "......."]
    for size, lowest in [((8, 8), 15), ((18, 18), 50)]:
        walk = Walk(grids.grid(*rows), (15, 15), size)
        assert walk.navigator.go_to(55, 15)
        assert max(y for _, y in walk.navigator.path.points) == lowest
        walk.run()
        assert (walk.events, walk.node.position) == (["finished"], (55, 15))


@pytest.mark.parametrize("size", [(8, 8), (18, 18)])
def test_only_a_change_in_its_way_makes_it_find_a_new_route(size):
    grid = SolidGrid(12, 7)
    walk = Walk(grid, (15, 15), size)
    walk.navigator.go_to(105, 15)
    path = walk.navigator.path
    walk.run(20)
    grid.set(6, 6)
    grid.set(0, 1)
    walk.run(1)
    assert walk.navigator.path is path
    grid.fill(7, 0, 1, 4)
    walk.run()
    assert (walk.events, walk.node.position) == (["finished"], (105, 15))


def test_it_waits_at_a_closed_door_and_goes_on_when_it_opens():
    grid = SolidGrid(9, 2)
    walk = Walk(grid, (5, 5))
    walk.navigator.go_to(85, 5)
    walk.run(10)
    grid.fill(5, 0, 1, 2)
    walk.run(10)
    grid.set(0, 1)
    walk.run(10)
    assert (walk.events, walk.node.x) == (["stranded"], pytest.approx(15))
    grid.set(5, 1, False)
    walk.run()
    assert (walk.events, walk.node.position) == (["stranded", "finished"], (85, 5))


@pytest.mark.parametrize("goal", [5, 45])
def test_it_walks_out_of_a_door_that_closed_on_it_to_either_side(grids, goal):
    walk = Walk(grids.grid("..#..", "..#.."), (24, 7))
    assert walk.navigator.go_to(goal, 15)
    walk.run()
    assert (walk.events, walk.node.position) == (["finished"], (goal, 15))


def test_it_walks_in_from_outside_the_grid():
    walk = Walk(SolidGrid(4, 4), (-30, 12))
    assert walk.navigator.go_to(35, 35)
    walk.run()
    assert (walk.events, walk.node.position) == (["finished"], (35, 35))


def test_moved_by_something_else_it_goes_on_from_there(grids):
    walk = Walk(grids.grid("....", "###.", "...."), (5, 5))
    walk.navigator.go_to(35, 5)
    walk.run(5)
    walk.node.teleport(5, 25)
    walk.run(1)
    assert walk.node.position == pytest.approx((6, 25))
    walk.run()
    assert (walk.events, walk.node.position) == (["finished"], (35, 5))


def test_put_back_in_the_tree_it_goes_on_from_where_it_is():
    walk = Walk(SolidGrid(9, 1), (5, 5))
    walk.navigator.go_to(85, 5)
    walk.run(30)
    walk.root.remove_node(walk.node)
    walk.root.add_node(walk.node)
    walk.run(1)
    assert walk.node.x == pytest.approx(36)


def test_a_patrol_can_set_its_next_goal_on_finishing():
    walk = Walk(SolidGrid(5, 1), (5, 5), speed=600)
    walk.navigator.finished.connect(lambda: walk.navigator.go_to(50 - walk.node.x, 5))
    walk.navigator.go_to(45, 5)
    walk.run(12)
    assert (walk.events, walk.node.x) == (["finished"] * 3, 45)


def test_stopping_forgets_the_goal():
    walk = Walk(grid := SolidGrid(9, 2), (5, 5))
    walk.navigator.go_to(85, 5)
    walk.navigator.stop()
    grid.set(4, 0)
    walk.stage.tick(1)
    assert (walk.navigator.goal, walk.node.position, walk.events) == (None, (5, 5), [])


def test_an_offset_collider_under_scaled_parents_ends_centred_on_the_cell(grids):
    root = Node2D(x=30)
    root.scale = 2
    tiles = root.add_component(TileWorld(grids.grid("..#..", "..#..", "....."), 10, 10))
    group = root.add_node(Node2D(x=3, y=-2))
    group.scale = 0.5
    node = group.add_node(Node2D())
    collider = node.add_component(BoxCollider(12, 12, offset=(0, 9)))
    navigator = node.add_component(Navigator(500, blocked_by="tiles"))
    stage = Stage(root)
    stage.start()
    assert navigator.go_to(*tiles.cell_center(4, 0))
    stage.tick(1)
    assert collider.bounds == pytest.approx(Rect.from_center(*tiles.cell_center(4, 0), 12, 12))


def test_with_no_collider_it_is_a_point_and_with_no_tiles_an_error(grids):
    root = Node2D()
    node = root.add_node(Node2D(x=1, y=1))
    navigator = node.add_component(Navigator())
    with pytest.raises(NotFoundError, match="TileWorld"):
        navigator.go_to(25, 5)
    root.add_component(TileWorld(grids.grid(".#.", "..."), 10, 10))
    assert navigator.go_to(25, 5)
    node.update(5)
    assert node.position == (25, 5)


@settings(quick, max_examples=60)
@given(seeds, st.sampled_from([(4, 4), (10, 10), (17, 12)]))
def test_it_arrives_however_cells_come_and_go_around_it(grids, seed, size):
    rng, grid = np.random.default_rng(seed), SolidGrid(14, 9)
    walk = Walk(grid, (15, 15), size, speed=150)
    walk.navigator.go_to(125, 75)

    def change():
        cell, box = grids.cell(rng, grid), walk.collider.bounds
        if not walk.tiles.cell_bounds(*cell).overlaps(box):
            grid.set(*cell, rng.random() < 0.4)

    walk.run(60, change)
    grid.fill(0, 0, 14, 9, False)
    walk.run()
    assert [event for event in walk.events if event != "stranded"] == ["finished"]
    assert walk.collider.bounds.contains(125, 75)


def test_it_walks_in_the_coordinates_of_a_game_s_own_world_origin():
    class Minimap(Node2D):
        is_world_origin = True

    minimap = Minimap(x=300, y=200)
    level = minimap.add_node(Node2D())
    tiles = level.add_component(TileWorld(SolidGrid(5, 5), 10, 10))
    walker = level.add_node(Node2D(x=5, y=5))
    navigator = walker.add_component(Navigator(100))
    stage = Stage(minimap)
    stage.start()
    assert tiles.cell_at(*walker.world_position) == (0, 0)
    assert navigator.go_to(35, 25)
    stage.tick(1)
    assert walker.world_position == pytest.approx((35, 25))


@pytest.mark.parametrize("skips", [False, True])
def test_a_script_walks_round_a_wall_and_is_told_when_there_is_no_route(skips):
    solid = np.array([[0, 1, 0, 1, 0], [0, 1, 0, 1, 0], [0, 0, 0, 1, 0]], bool)
    walk = Walk(SolidGrid.from_array(solid), (5, 5))

    async def stroll():
        return await walk_to(walk.node, 25, 5), await walk_to(walk.node, 45, 5)

    script = walk.root.run_script(stroll())
    if skips:
        script.skip()
    for _ in range(0 if skips else 70):
        walk.stage.tick(1 / 60)
    assert (script.result, walk.node.position) == ((True, False), (25, 5))
