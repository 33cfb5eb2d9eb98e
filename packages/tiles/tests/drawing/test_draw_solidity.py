import numpy as np
import pytest

from tussock.scenegraph import Node2D, Terrain
from tussock.tiles import FLIP_X, MapError, MapNode
from tussock.values import Rect

ROW = [[0, 1, 2 | FLIP_X, 3, 4]]


@pytest.mark.parametrize(
    ("extra", "flags", "solid", "one_way"),
    [
        ("", {}, [0, 0, 1, 1, 0], [0, 0, 0, 0, 1]),
        ('visible="0"', {}, [0, 0, 1, 1, 0], [0, 0, 0, 0, 1]),
        ('offsetx="-16"', {}, [0, 1, 1, 0, 0], [0, 0, 0, 1, 0]),
        ("", {"solid": True}, [0, 1, 1, 1, 0], [0, 0, 0, 0, 1]),
        ("", {"solid": False}, [0] * 5, [0] * 5),
        ("", {"one_way": True}, [0] * 5, [0, 1, 1, 1, 1]),
        ("", {"one_way": True, "solid": False}, [0] * 5, [0, 1, 1, 1, 1]),
    ],
)
def test_shapes_and_properties_say_what_blocks(maps, extra, flags, solid, one_way):
    node = MapNode(maps.load(maps.tiles("a", ROW, extra, **flags), size=(5, 1)))
    assert node.solid.array[0].tolist() == solid
    assert node.terrain.one_way.array[0].tolist() == one_way
    assert node.terrain.solid is node.solid


def test_a_tile_can_leave_a_one_way_layer_and_a_marker_does_not_block(maps):
    own = [maps.properties(solid=False), maps.properties(one_way=False, solid=True)]
    own.append('<objectgroup><object id="1" x="4" y="4"><point/></object></objectgroup>')
    listed = "".join(f'<tile id="{n}">{each}</tile>' for n, each in enumerate(own))
    tileset = (
        '<tileset firstgid="20" name="more" tilewidth="16" tileheight="16">'
        f'<image source="tiles.png"/>{listed}</tileset>'
    )
    layers = maps.tiles("a", [[20, 21, 0]], one_way=True), maps.tiles("b", [[0, 0, 22]])
    node = MapNode(maps.load(tileset, *layers, size=(3, 1)))
    assert node.solid.array[0].tolist() == [0, 1, 0]
    assert not node.terrain.one_way.array.any()


def test_a_cell_opens_only_when_no_layer_blocks_it(maps):
    node = MapNode(maps.load(maps.tiles("a", [[2]]), maps.tiles("b", [[0]]), size=(1, 1)))
    seen = []
    for name, gid in [("b", 3), ("a", 1), ("b", 0), ("a", 3)]:
        node.tile_layer(name).set_cell(0, 0, gid)
        seen.append(node.is_solid(0, 0))
    assert seen == [True, True, False, True]


def test_a_wall_stops_a_box_where_an_offset_draws_it(maps, stage):
    node = MapNode(maps.load(maps.tiles("a", [[0, 1, 3, 3, 4]], 'offsetx="4"'), size=(5, 1)), x=100)
    actor = node.actors.add_node(Node2D())
    stage(node)
    assert actor.system(Terrain).sweep_x(Rect(100, 2, 8, 8), 500) == 28


def test_an_infinite_map_keeps_tileds_cell_numbers(maps):
    chunk = f'<chunk x="-16" y="-32" width="16" height="16">{"0," * 254}1,3</chunk>'
    layers = [f'<layer name="{n}"><data encoding="csv">{c}</data></layer>' for n, c in ["a ", "b "]]
    layers[0] = layers[0].replace("> <", f">{chunk}<")
    node = MapNode(maps.load(*layers, extra='orientation="orthogonal" infinite="1"'))
    assert node.bounds == (-32, -272, 32, 16)
    assert node.is_solid(-1, -17)
    assert node.terrain.solid_at(-8, -264)
    node.tile_layer("b").set_cell(-2, -17, 3)
    assert node.solid.is_solid(-2 - node.origin[0], -17 - node.origin[1])
    assert node.solid.array.sum() == 2


@pytest.mark.parametrize(
    "grid",
    [
        'orientation="isometric"',
        'orientation="staggered" staggeraxis="x" staggerindex="even"',
        'orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="8"',
    ],
)
def test_the_terrain_has_the_true_shape_of_the_cells_as_they_change(maps, grid):
    rng = np.random.default_rng(1)
    gids = rng.choice([1, 3], (6, 7))
    node = MapNode(maps.load(maps.tiles("a", gids), size=(7, 6), extra=grid, cell=(32, 16)))
    for x, y in rng.integers(0, 6, (12, 2)):
        gids[y, x] = 4 - gids[y, x]
        node.tile_layer("a").set_cell(x, y, gids[y, x])
    assert (node.solid.array == (gids == 3)).all()
    terrain = node.terrain
    assert terrain.cell_width == 4
    for (y, x), solid in np.ndenumerate(terrain.solid.array):
        assert solid == node.is_solid(*node.geometry.cell_at(*terrain.cell_center(x, y)))


@pytest.mark.parametrize(
    "grid", ['orientation="orthogonal"', 'orientation="isometric"', 'orientation="staggered"']
)
def test_a_write_to_the_maps_own_grid_reaches_a_finer_terrain(maps, grid):
    solid = maps.properties(solid=True)
    post = f'<objectgroup><object x="1" y="1" width="2" height="2">{solid}</object></objectgroup>'
    node = MapNode(maps.load(maps.tiles("a", np.ones((5, 5), int)), post, size=(5, 5), extra=grid))
    terrain = node.terrain
    assert terrain.solid is not node.solid
    before = terrain.solid.array.copy()
    node.solid.set(2, 3)
    node.solid.fill(3, 1, 2, 1)
    for (y, x), blocks in np.ndenumerate(terrain.solid.array):
        cell = node.geometry.cell_at(*terrain.cell_center(x, y))
        assert blocks == (before[y, x] or cell in {(2, 3), (3, 1), (4, 1)})
    node.solid.write(0, 1, np.zeros((4, 5)))
    assert np.array_equal(terrain.solid.array, before)


def test_a_map_too_wide_to_hold_its_terrain_is_refused(maps):
    with pytest.raises(MapError, match="Split the map"):
        MapNode(maps.load(size=(500_000, 1), extra='orientation="isometric"'))


@pytest.mark.parametrize("offset", ["", 'offsetx="-16" offsety="32"', 'offsetx="4"'])
def test_cells_set_one_at_a_time_block_as_they_would_if_loaded(maps, offset):
    solid = maps.properties(solid=True)
    post = (
        f'<objectgroup><object x="16" y="0" width="16" height="32">{solid}</object></objectgroup>'
    )
    before, after, other = np.random.default_rng(2).choice([0, 1, 2 | FLIP_X, 4], (3, 5, 5))
    edited, loaded = (
        MapNode(maps.load(maps.tiles("a", gids, offset), maps.tiles("b", other), post, size=(5, 5)))
        for gids in (before, after)
    )
    assert (edited.solid.array != loaded.solid.array).any()
    for (y, x), gid in np.ndenumerate(after):
        edited.tile_layer("a").set_cell(x, y, gid)
    assert (edited.solid.array == loaded.solid.array).all()
    assert (edited.terrain.solid.array == loaded.terrain.solid.array).all()
    assert (edited.terrain.one_way.array == loaded.terrain.one_way.array).all()
