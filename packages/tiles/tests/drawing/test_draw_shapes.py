"""A map's collision shapes block as they are drawn."""

import os
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
import PIL.Image
import PIL.ImageDraw
import pytest

from tussock.draw import Canvas
from tussock.scenegraph import BoxCollider, CircleCollider, Convex, Gizmos, Mover, PlatformerBody
from tussock.scenegraph import Node2D as Node
from tussock.tiles import FLIP_DIAGONAL, FLIP_X, FLIP_Y, MapNode, Navigator, load_map
from tussock.values import Rect

ONE_WAY = '<properties><property name="one_way" type="bool" value="true"/></properties>'
SHAPES = [
    '<object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object>',
    '<object x="0" y="0" width="16" height="16"/>',
    '<object x="2" y="2" width="12" height="6"><ellipse/></object>',
    '<object x="8" y="0" width="8" height="4" rotation="90"/>',
    '<object x="8" y="0"><polyline points="0,0 0,16"/></object>',
    f'<object x="0" y="16">{ONE_WAY}<polygon points="0,0 16,-16 16,0"/></object>',
    '<object x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object>',
]
RAMP, FULL, EGG, TURNED, WALL, STAIRS, LOW = range(20, 27)
TILESET = (
    '<tileset firstgid="20" name="s" tilewidth="16" tileheight="16"><image source="tiles.png"/>'
    + "".join(f'<tile id="{n}"><objectgroup>{s}</objectgroup></tile>' for n, s in enumerate(SHAPES))
    + "</tileset>"
)
EVERYWHERE = -np.inf, -np.inf, np.inf, np.inf


def level_of(maps, rows, *more, **node):
    size = len(rows[0]), len(rows)
    return MapNode(maps.load(TILESET, maps.tiles("a", rows), *more, size=size), **node)


def drop(level, x, **options):
    """Where the bottom of a thin box that falls at this x stops."""
    return level.terrain.sweep_y(Rect(x, -1, 1e-3, 1), 100, **options)


@pytest.mark.parametrize(
    "grid",
    [
        'orientation="orthogonal"',
        'orientation="isometric"',
        'orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="8"',
    ],
)
def test_a_large_shifted_tile_blocks_where_it_is_drawn_however_it_is_flipped(
    maps, stage, tmp_path, grid
):
    outline = [(1, 2), (22, 1), (20, 12), (10, 14), (12, 38), (2, 30)]
    mask = PIL.Image.new("1", (240, 400))
    PIL.ImageDraw.Draw(mask).polygon([(10 * x, 10 * y) for x, y in outline], 1)
    PIL.Image.new("RGBA", (24, 40), "red").save(tmp_path / "big.png")
    points = " ".join(f"{x},{y}" for x, y in outline)
    tileset = (
        '<tileset firstgid="20" name="big" tilewidth="24" tileheight="40">'
        '<tileoffset x="3" y="-5"/><image source="big.png"/><tile id="0">'
        '<animation><frame tileid="0" duration="50"/></animation>'
        f'<objectgroup><object><polygon points="{points}"/></object></objectgroup></tile></tileset>'
    )
    layer = maps.tiles("a", np.zeros((7, 7), int), 'offsetx="4"')
    level = MapNode(maps.load(tileset, layer, size=(7, 7), extra=grid))
    started, inside = stage(level), np.array(mask)
    for flags in range(8):
        level.tile_layer("a").set_cell(3, 4, 20 | flags << 29)
        started.draw(canvas := Canvas(160, 120))
        (draw,) = canvas.finish().passes[-1].draws
        (quad,) = draw.batch.array[draw.start : draw.stop]
        for row, column in np.random.default_rng(flags).integers(3, (397, 237), (60, 2)):
            if len(np.unique(inside[row - 3 : row + 4, column - 3 : column + 4])) == 1:
                at = complex(quad["origin"] + quad["u"] * column / 240 + quad["v"] * row / 400)
                point = draw.transform.apply(at.real, at.imag)
                assert level.terrain.solid_at(*point) == inside[row, column]
                assert (
                    level.terrain.solid.is_solid(*level.terrain.cell_at(*point))
                    >= inside[row, column]
                )


def test_each_kind_of_shape_stops_a_box_at_its_surface(maps):
    level = level_of(
        maps, [[RAMP, RAMP | FLIP_X, RAMP | FLIP_Y, EGG, TURNED, WALL, LOW | FLIP_DIAGONAL]]
    )
    stops = [drop(level, x) for x in (4, 20, 40, 56, 70, 73, 84, 108)]
    assert stops == pytest.approx([12, 4, 0, 2, 0, 100, 100, 8], abs=0.01)
    assert level.terrain.sweep_x(Rect(80, 4, 2, 2), 50) == 6
    assert level.terrain.sweep_x(Rect(92, 4, 2, 2), -50) == -4
    assert level.solid.array.all()


def test_a_one_way_shape_stops_only_what_comes_down(maps):
    level = level_of(maps, [[STAIRS]])
    assert drop(level, 4) == pytest.approx(12, abs=0.01)
    assert drop(level, 4, one_way=False) == 100
    assert level.terrain.sweep_y(Rect(4, 20, 2, 2), -50) == -50
    assert level.terrain.raycast((8, -5), (8, 30)) is None
    assert [each.one_way for each in level.terrain.pieces_in(*EVERYWHERE)] == [True]
    assert not level.is_solid(0, 0)


def test_rays_follow_the_shapes_of_a_moved_and_mirrored_map(maps):
    level = level_of(maps, [[0] * 20 + [RAMP, FULL]], x=1000, scale=(-2, 1))
    hit = level.terrain.raycast((1000, 8), (0, 8))
    assert (hit.cell, hit.point) == ((20, 0), pytest.approx((344, 8)))
    assert hit.normal == pytest.approx(np.array([1, -2]) / 5**0.5)
    assert level.terrain.line_of_sight((1000, 8), (345, 8))
    assert level.terrain.raycast((0, 8), (1000, 8)).point == (296, 8)
    assert level.terrain.raycast((340, 14), (1000, 14)).normal == (0, 0)


def test_squares_keep_the_grid_where_no_shape_is_near(maps):
    plain = level_of(maps, [[FULL, FULL | FLIP_X | FLIP_DIAGONAL]]).terrain
    assert plain.squares is plain.solid
    assert not plain.has_shapes_in(*EVERYWHERE)
    level = level_of(maps, [[0] * 5, [0, 0, 0, 0, RAMP], [FULL] * 5])
    terrain = level.terrain
    areas = [(2, 2, 10, 30), (2, 20, 10, 40), (76, 28, 78, 30)]
    assert [terrain.has_shapes_in(*each) for each in areas] == [False, False, True]
    assert terrain.are_open(np.array(areas, float).T).tolist() == [True, False, False]
    assert terrain.ground_in(*areas[0]) is None
    assert [each.edges for each in terrain.pieces_in(*EVERYWHERE)] == [
        (0, 32, 80, 48),
        (64, 16, 80, 32),
    ]


def test_shapes_follow_edits_of_cells_and_of_the_grid(maps):
    level = level_of(maps, [[0, 0]])
    layer, stops, revisions = level.tile_layer("a"), [], []
    for edit in (
        lambda: layer.set_cell(0, 0, RAMP),
        lambda: layer.set_cell(0, 0, LOW),
        lambda: level.solid.set(0, 0, False),
        lambda: level.solid.set(0, 0),
        lambda: layer.set_cell(0, 0, FULL),
        lambda: layer.set_cell(0, 0, 0),
        lambda: level.solid.set(0, 0),
    ):
        edit()
        stops.append(round(drop(level, 4)))
        revisions.append(level.terrain.revision)
    assert stops == [12, 14, 100, 14, 0, 100, 0]
    assert revisions == sorted(set(revisions))


def test_shapes_follow_a_reload(maps, stage):
    level = level_of(maps, [[RAMP, 0]])
    started, terrain = stage(level), level.terrain
    level.tile_layer("a").set_cell(1, 0, LOW)
    for gid, height in ((FULL, 0), (RAMP | FLIP_X, 4)):
        revision, new = terrain.revision, level_of(maps, [[gid, 0]]).level
        started.media.current = lambda asset, new=new: new
        parent = level.parent
        parent.remove_node(level)
        parent.add_node(level)
        assert level.terrain is terrain
        assert terrain.revision > revision
        assert [round(drop(level, x)) for x in (4, 20)] == [height, 14]
    level.solid.set(0, 0, False)
    assert drop(level, 4) == 100


def test_a_concave_object_blocks_exactly_and_an_opened_cell_cuts_it(maps):
    valley = '<object><polygon points="-9,-4 31,36 63,4 63,47 -9,47"/></object>'
    things = f"<objectgroup>{maps.properties(solid=True)}{valley}</objectgroup>"
    level = level_of(maps, [[0] * 4] * 3, things)
    assert [drop(level, x) for x in (3.5, 20, 50)] == pytest.approx([8.5, 25, 17], abs=0.01)
    assert drop(level, -5) == 100
    level.solid.set(0, 1, False)
    assert [level.terrain.solid_at(4, y) for y in (12, 24, 40)] == [True, False, True]


def test_the_debug_view_outlines_a_slope_and_not_its_cell(maps, stage):
    stage(level_of(maps, [[RAMP]])).debug_draw(gizmos := Gizmos(["colliders"]))
    lines = {frozenset([each.numbers[:2], each.numbers[2:]]) for each in gizmos.drawn}
    assert lines == set(map(frozenset, combinations([(0, 16), (16, 0), (16, 16)], 2)))


def test_a_mover_enters_the_open_part_of_a_slopes_cell(maps, stage):
    level = level_of(maps, [[0], [RAMP]])
    node = level.actors.add_node(Node(x=2))
    node.add_component(BoxCollider(2, 2))
    mover = node.add_component(Mover(blocked_by="tiles"))
    stage(level)
    mover.move(0, 50)
    assert node.y >= 26 - 1e-3


def test_routes_start_and_end_beside_a_thin_wall(maps, stage):
    level = level_of(maps, [[0, WALL, 0], [0, WALL, 0], [0, 0, 0]])
    node = level.actors.add_node(Node(x=25, y=6))
    node.add_component(BoxCollider(4, 4))
    navigator = node.add_component(Navigator(200, blocked_by="tiles"))
    started = stage(level)
    assert navigator.go_to(22, 8)
    for _ in range(60):
        started.tick(1 / 60)
    assert node.position == pytest.approx((6, 6))


def test_the_shapes_of_real_maps_agree_with_their_cells_and_rays():
    if not (corpus := os.environ.get("TUSSOCK_CORPUS")):
        pytest.skip("TUSSOCK_CORPUS is not set")
    checked = 0
    for path in sorted(Path(corpus, "tiled/bevy_ecs_tiled").rglob("*.tmx")):
        level = MapNode(load_map(path))
        terrain = level.terrain
        shapes = [each for each in terrain.shapes_in(*EVERYWHERE) if len(each.points) > 2]
        for piece in shapes[:: len(shapes) // 5 + 1]:
            x, y = np.mean(piece.points, axis=0).tolist()
            assert terrain.solid_at(x, y), path
            assert terrain.solid.is_solid(*terrain.cell_at(x, y)), path
            assert terrain.raycast((x - 900, y - 700), (x, y)), path
            checked += 1
    assert checked > 20


def test_areas_that_pass_over_a_slope_are_open_and_those_that_meet_a_shape_are_not(maps):
    rng = np.random.default_rng(1)
    gids = rng.choice([0, 0, RAMP, EGG, TURNED, WALL, STAIRS, LOW], (8, 8))
    line = '<object x="64" y="0"><polyline points="0,0 0,128"/></object>'
    solid = ONE_WAY.replace("one_way", "solid")
    gids[:, 3:5] = 0, RAMP
    gids |= (gids > 0) * rng.integers(8, size=(8, 8)) << 29
    level = level_of(maps, gids, f"<objectgroup>{solid}{line}</objectgroup>")
    for gid in RAMP, RAMP | FLIP_X:
        level.tile_layer("a").set_cell(0, 0, gid)
        corners = np.array([[1.0, 1, 6, 6], [10, 1, 15, 6]]).T
        assert level.terrain.are_open(corners).tolist() == [gid == RAMP, gid != RAMP]
    starts = rng.uniform(-10, 130, (2, 3000))
    areas = np.concatenate([starts, starts + rng.uniform(0.1, 14, (2, 3000))])
    for area in areas.T[level.terrain.are_open(areas)].tolist():
        assert not any(Convex.box(*area).overlaps(each) for each in level.terrain.pieces_in(*area))


@pytest.mark.parametrize("collider", [partial(BoxCollider, 10, 12), partial(CircleCollider, 5)])
def test_jumpers_on_sloped_tiles_move_in_a_crowd_as_each_would_alone(maps, stage, collider):
    hill = [FULL, 0, RAMP, RAMP | FLIP_X, LOW, FULL, STAIRS | FLIP_X, 0, EGG, FULL]
    ends = []
    for count in 4, 60:
        level = level_of(maps, [[FULL, *[0] * 8, FULL]] * 3 + [hill, [FULL] * 10])
        bodies = [PlatformerBody(50, jump_height=14) for _ in range(count)]
        for at, body in enumerate(bodies):
            node = level.add_node(Node(x=24 + at * 29 % 100, y=20))
            node.add_component(collider())
            node.add_component(body).intent = (at % 2 * 2 - 1, 0)
            body.landed.connect(lambda speed, body=body: body.jump())
        started = stage(level)
        for _ in range(90):
            started.tick(1 / 60)
        ends.append([each.node.position for each in bodies[:4]])
    assert ends[0] == ends[1]
