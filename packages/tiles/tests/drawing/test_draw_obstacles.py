"""Objects that block."""

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tussock.scenegraph import Node2D
from tussock.tiles import FLIP_DIAGONAL, FLIP_X, MapNode
from tussock.values import Rect, Vec2


def node_of(maps, objects, spawn=None, **flags):
    layer = f'<objectgroup name="things">{maps.properties(**flags)}{objects}</objectgroup>'
    return MapNode(maps.load(layer, size=(4, 4)), spawn=spawn)


def blocked(node):
    """The left, top, right and bottom of all that is solid, and its area."""
    cells = node.terrain.solid.array
    size = 64 / len(cells)
    rows, columns = np.nonzero(cells)
    if not len(rows):
        return None
    edges = (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
    return (*(edge * size for edge in edges), len(rows) * size * size)


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ('gid="2" width="16" height="16"', (16, 16, 20, 20, 16)),
        (f'gid="{2 | FLIP_X}" width="16" height="16"', (28, 16, 32, 20, 16)),
        (f'gid="{2 | FLIP_DIAGONAL}" width="32" height="16"', (16, 0, 20, 8, 32)),
        ('gid="2" width="32" height="32"', (16, 0, 24, 8, 64)),
        ('gid="2" width="16" height="16" rotation="90"', (28, 32, 32, 36, 16)),
        ('gid="3" width="16" height="16"', (16, 16, 32, 32, 256)),
        ('gid="1" width="16" height="16"', None),
        ('width="16" height="16"', None),
    ],
)
def test_a_tile_object_blocks_by_its_tiles_shapes(maps, attributes, expected):
    assert blocked(node_of(maps, f'<object id="1" x="16" y="32" {attributes}/>')) == expected


def test_a_spawned_object_and_one_on_an_open_layer_leave_no_wall(maps):
    tree = '<object id="1" type="Tree" gid="2" x="16" y="32" width="16" height="16"/>'
    assert blocked(node_of(maps, tree))
    assert not blocked(node_of(maps, tree, spawn={"Tree": lambda obj: Node2D()}))
    assert not blocked(node_of(maps, tree, solid=False))


def test_rectangles_that_line_up_share_the_maps_own_grid(maps):
    node = node_of(maps, '<object id="1" x="16" y="-99" width="32" height="131"/>', solid=True)
    assert blocked(node) == (16, 0, 48, 32, 1024)
    node = node_of(maps, '<object id="1" x="16" y="0" width="32" height="32"/>', solid=True)
    assert node.terrain.solid is node.solid
    assert blocked(node) == (16, 0, 48, 32, 1024)


def test_a_flat_rectangle_is_a_line_and_a_marker_is_nothing(maps):
    markers = '<object id="2" x="5" y="5"><point/></object><object id="3" x="55" y="7"/>'
    node = node_of(maps, f'<object id="1" x="0" y="32" width="32"/>{markers}', solid=True)
    assert blocked(node) == (0, 32, 32, 48, 512)


def test_a_line_on_a_one_way_layer_is_a_platform(maps):
    line = '<object id="1" x="0" y="32"><polyline points="0,0 32,0"/></object>'
    node = node_of(maps, line, one_way=True)
    assert np.argwhere(node.terrain.one_way.array).tolist() == [[2, 0], [2, 1]]
    assert not blocked(node)


@pytest.mark.parametrize("made_of", ["tiles", "objects"])
def test_a_platform_holds_only_at_its_top_on_a_finer_terrain(maps, made_of):
    rock = '<object id="9" gid="2" x="49" y="63" width="16" height="16"/>'
    ledges = "".join(f'<object gid="4" x="0" y="{y}" width="16" height="16"/>' for y in (32, 48))
    layers = {
        "tiles": maps.tiles("a", [[0] * 4, [4, 0, 0, 0], [4, 0, 0, 0], [0] * 4]),
        "objects": f"<objectgroup>{ledges}</objectgroup>",
    }
    node = MapNode(maps.load(layers[made_of], f"<objectgroup>{rock}</objectgroup>", size=(4, 4)))
    assert node.terrain.cell_height == 4
    ends = [feet + node.terrain.sweep_y(Rect(2, feet - 8, 8, 8), 99) for feet in (10, 17, 33)]
    assert ends == [16, 32, 33 + 99]


def test_an_object_outlasts_a_change_to_the_cell_under_it(maps):
    things = (
        '<objectgroup><object id="1" gid="3" x="0" y="16" width="16" height="16"/></objectgroup>'
    )
    node = MapNode(maps.load(maps.tiles("a", [[3]]), things, size=(1, 1)))
    node.tile_layer("a").set_cell(0, 0, 1)
    assert node.is_solid(0, 0)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    corners=st.lists(
        st.tuples(*[st.integers(-40, 330).map(lambda n: n / 4.1)] * 2), min_size=3, max_size=3
    )
)
def test_a_triangle_blocks_all_of_itself_and_nothing_a_cell_away(maps, corners):
    points = " ".join(f"{x},{y}" for x, y in corners)
    node = node_of(
        maps, f'<object id="1" x="0" y="0"><polygon points="{points}"/></object>', solid=True
    )
    cells = node.terrain.solid.array
    size = 64 / len(cells)
    a, b, c = (Vec2(*corner) for corner in corners)
    if abs((b - a).cross(c - a)) < 1:
        return
    weights = np.array([(i, j, 120 - i - j) for i in range(121) for j in range(121 - i)]) / 120
    inside = (weights * 0.997 + 0.001) @ np.array(corners)
    on_map = inside[((inside > 0) & (inside < 64)).all(axis=1)]
    assert cells[tuple((on_map[:, ::-1] // size).astype(int).T)].all()
    for centre in (np.argwhere(cells)[:, ::-1] + 0.5) * size:
        assert abs(inside - centre).max(axis=1).min() < size / 2 + 1
