import gc
import weakref

import numpy as np
import PIL.Image
import pytest

from tussock.draw import Blend, Image
from tussock.scenegraph import Sprite
from tussock.tiles import FLIP_X, MapNode
from tussock.values import Color, TussockError

HERO = 99
ONE, TREE = [[1, 0], [0, 0]], [[7, 0], [2, 0]]


def hero(y):
    return Sprite(Image.solid(4, 4, Color(HERO, 0, 0)), x=8, y=y)


def reds(pictures):
    return [red for red, _, _ in pictures]


def test_a_frame_costs_the_same_however_large_the_map(maps, stage, draws):
    counts = []
    for side in (60, 300):
        game = stage(MapNode(maps.load(maps.tiles("a", [[1] * side] * side), size=(side, side))))
        game.players[0].camera.center_on(400, 400)
        counts.append([len(draw.batch) for draw in draws(game)])
    assert counts[0] == counts[1]
    assert len(counts[0]) == 1


def test_a_batch_is_kept_while_a_view_stays_near_and_for_other_views(maps, stage, draws):
    game = stage(MapNode(maps.load(maps.tiles("a", [[1] * 200] * 200), size=(200, 200))))
    batches = []
    for shift in (0, 9):
        for place in (300, 900, 1500, 2100):
            game.players[0].camera.center_on(place + shift, place)
            batches.append(draws(game)[0].batch)
    assert batches[:4] == batches[4:]
    assert len(set(batches)) == 4
    assert batches[0].retained


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "staggered"])
@pytest.mark.parametrize("y_sort", [False, True])
def test_a_roaming_camera_sees_every_tile_that_reaches_it(maps, stage, shown, orientation, y_sort):
    rng = np.random.default_rng(3)
    gids = rng.choice([0, 1, 9], (70, 70), p=[0.8, 0.19, 0.01])
    layer = maps.tiles("a", gids, 'offsetx="40" offsety="-24"', y_sort=y_sort)
    level = maps.load(layer, size=(70, 70), extra=f'orientation="{orientation}"')
    game, tiles = stage(MapNode(level)), []
    for y, x in np.argwhere(gids):
        box, size = level.geometry.cell_bounds(x, y), (128, 400) if gids[y, x] == 9 else (16, 16)
        tiles.append((gids[y, x], box.x + 40, box.bottom - 24 - size[1], *size))
    for left, top in (rng.integers(-90, 130, (25, 2)).cumsum(axis=0) - (0, 100)).tolist():
        game.players[0].camera.center_on(left + 80, top + 60)
        assert sorted(shown(game)) == sorted(
            (gid, x - left, y - top)
            for gid, x, y, width, height in tiles
            if -width < x - left < 160 and -height < y - top < 120
        )


def test_tiles_and_tile_objects_animate_by_game_time_and_pause(maps, stage, shown):
    thing = '<objectgroup><object id="1" gid="5" x="16" y="32"/></objectgroup>'
    node = MapNode(maps.load(maps.tiles("a", [[5, 0], [0, 0]]), thing))
    game, seen = stage(node), []
    for _ in range(25):
        seen.append(reds(shown(game)))
        game.tick(1 / 60)
    assert seen == [[5, 5]] * 6 + [[6, 6]] * 12 + [[5, 5]] * 6 + [[6, 6]]
    node.paused = True
    game.tick(0.2)
    assert reds(shown(game)) == [6, 6]


def test_a_written_cell_shows_at_once_and_only_in_its_own_node(maps, stage, shown):
    level = maps.load(maps.tiles("a", ONE))
    node, other = MapNode(level), MapNode(level)
    game, layer = stage(node), node.tile_layer("a")
    assert shown(game) == [(1, 0, 0)]
    layer.set_cells(0, 0, [[0, 9]])
    layer.set_cell(0, 1, 3 | FLIP_X)
    assert shown(game) == [(9, 16, -384), (3, 16, 16)]
    assert layer.cells(-1, 0, 3, 1).tolist() == [[0, 0, 9]]
    assert (layer.cell(0, 1), layer.cell(5, 5)) == (3 | FLIP_X, 0)
    assert other.tile_layer("a").cell(0, 0) == level.layer("a").gids[0, 0] == 1


def test_each_frame_shows_the_cells_written_since_the_last(maps, stage, shown):
    node, rng = MapNode(maps.load(maps.tiles("a", ONE))), np.random.default_rng(0)
    game, layer, gids = stage(node), node.tile_layer("a"), np.array(ONE)
    for _ in range(30):
        for x, y in rng.integers(2, size=(rng.integers(3), 2)):
            gids[y, x] = rng.choice([0, FLIP_X, 1, 2, 3, 8])
            layer.set_cell(x, y, gids[y, x])
        tiles = np.argwhere(gids & ~FLIP_X)
        assert shown(game) == [(gids[y, x], x * 16, y * 16) for y, x in tiles]


@pytest.mark.parametrize("gid", [-1, 1.5, True, 1 << 32])
def test_one_cell_takes_only_a_gid(maps, gid):
    with pytest.raises(ValueError, match="whole numbers"):
        MapNode(maps.load(maps.tiles("a", ONE))).tile_layer("a").set_cell(0, 0, gid)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ((2, 0, [[1]]), IndexError),
        ((0, 0, [[1, 1, 1]]), IndexError),
        ((0, 0, [[-1]]), ValueError),
        ((0, 0, [[1.5]]), ValueError),
        ((0, 0, [[2, 500]]), LookupError),
    ],
)
def test_a_bad_write_changes_nothing(maps, arguments, error):
    layer = MapNode(maps.load(maps.tiles("a", ONE))).tile_layer("a")
    with pytest.raises(error):
        layer.set_cells(*arguments)
    assert layer.cells(0, 0, 2, 2).tolist() == ONE


@pytest.mark.parametrize(("y", "order"), [(31, [HERO, 7, 2]), (33, [7, 2, HERO])])
def test_an_actor_sorts_with_a_whole_tree_across_groups(maps, stage, shown, y, order):
    trees = f'<group name="g">{maps.tiles("trees", TREE, y_sort=True)}</group>'
    node = MapNode(maps.load(maps.tiles("ground", ONE), trees, maps.tiles("roof", [[8, 0]] * 2)))
    node.actors.add_node(hero(y))
    assert reds(shown(stage(node))) == [1, *order, 8, 8]


def test_a_tile_written_to_a_sorted_layer_sorts_too(maps, stage, shown):
    node = MapNode(maps.load(maps.tiles("a", ONE)), y_sort_layers=["a"])
    node.actors.add_node(hero(20))
    game = stage(node)
    assert reds(shown(game)) == [1, HERO]
    node.tile_layer("a").set_cell(0, 1, 2)
    assert reds(shown(game)) == [1, HERO, 2]


@pytest.mark.parametrize(
    ("between", "above", "order"),
    [
        ("", False, [1, 8, HERO]),
        ("", True, [1, HERO, 8]),
        ('<objectgroup name="Actors" offsety="900"/>', False, [1, HERO, 8]),
        ('<objectgroup name="cast" class="actors"/>', False, [1, HERO, 8]),
    ],
)
def test_actors_stand_where_the_map_says(maps, stage, shown, between, above, order):
    top = maps.tiles("top", [[8, 0], [0, 0]], above=above)
    node = MapNode(maps.load(maps.tiles("ground", ONE), between, top))
    node.actors.add_node(hero(8))
    assert reds(shown(stage(node))) == order


def test_parallax_multiplies_through_groups_about_the_maps_origin(maps, stage, shown):
    inner = maps.tiles("far", ONE, 'parallaxx="0.5" parallaxy="0"')
    extra = 'orientation="orthogonal" parallaxoriginx="20" parallaxoriginy="10"'
    level = maps.load(f'<group parallaxx="0.5" offsetx="3">{inner}</group>', extra=extra)
    for parallax, expected in [(True, (1, 3 + 0.75 * 40 + 20, 50)), (False, (1, 23, 30))]:
        game = stage(MapNode(level, parallax=parallax))
        game.players[0].camera.center_on(60, 30)
        assert shown(game) == [expected]


def test_a_repeating_image_covers_a_view_far_from_the_map(maps, stage, shown):
    sky = '<imagelayer repeatx="1" offsetx="5"><image source="tiles.png"/></imagelayer>'
    game = stage(MapNode(maps.load(sky)))
    game.players[0].camera.center_on(-128_000 + 80, 60)
    assert shown(game) == [(1, -123, 0), (1, 5, 0), (1, 133, 0)]


def test_a_layer_takes_its_blend_mode_and_the_map_its_background(maps, stage, draws):
    extra = 'orientation="orthogonal" backgroundcolor="#102030"'
    level = maps.load(maps.tiles("a", ONE, 'mode="multiply"'), extra=extra)
    background, tiles = draws(stage(MapNode(level)))
    quad = background.batch.array[background.start]
    assert (quad["color"].tolist(), quad["u"], quad["v"]) == ([16, 32, 48, 255], 32, 32j)
    assert tiles.blend == Blend.MULTIPLY


@pytest.mark.parametrize(("fill", "quad"), [("stretch", 16), ("preserve-aspect-fit", 5.12)])
def test_a_tileset_can_be_drawn_at_the_size_of_the_grid(maps, stage, draws, fill, quad):
    fitted = (
        f'<tileset firstgid="20" tilewidth="128" tileheight="400" tilerendersize="grid" '
        f'fillmode="{fill}"><image source="tall.png"/></tileset>'
    )
    (draw,) = draws(stage(MapNode(maps.load(fitted, maps.tiles("a", [[20, 0], [0, 0]])))))
    origin, u, v = draw.batch.array[0].tolist()[:3]
    assert (u, v) == pytest.approx((quad, 16j))
    assert draw.transform.apply(origin.real, origin.imag) == pytest.approx((8 - quad / 2, 0))


def test_pixels_load_on_first_draw_and_are_shared(maps, stage, draws):
    level = maps.load(maps.tiles("a", ONE))
    game = stage(MapNode(level), MapNode("level.tmx"))
    assert not game.media.images
    first, second = draws(game)
    assert first.batch.textures == second.batch.textures
    assert list(game.media.images) == ["tiles.png"]


def test_a_map_given_by_path_has_actors_at_once_and_says_when_the_rest_comes(maps, stage, shown):
    maps.load('<objectgroup name="actors"/>', maps.tiles("a", ONE))
    node = MapNode("level.tmx")
    node.actors.add_node(hero(8))
    with pytest.raises(TussockError, match="on_add or later"):
        node.layer("a")
    assert reds(shown(stage(node))) == [HERO, 1]
    assert node.layer("actors") is node.actors


def test_cameras_are_confined_to_whichever_map_came_last(maps, stage):
    level = maps.load()
    first, second = (MapNode(level, x=x, scale=2, confine_cameras=True) for x in (0, 100))
    game = stage(first)
    camera = game.players[0].camera
    assert camera.bounds == (0, 0, 64, 64)
    game.root.add_node(second)
    game.root.remove_node(second)
    assert camera.bounds == (0, 0, 64, 64)
    game.root.add_node(second)
    game.root.remove_node(first)
    assert camera.bounds == (100, 0, 64, 64)
    game.root.remove_node(second)
    assert camera.bounds is None


def test_a_removed_map_goes_without_the_collector(maps, stage, shown):
    thing = '<objectgroup><object id="1" type="A" gid="5" y="16"/></objectgroup>'
    level = maps.load(maps.tiles("a", TREE, y_sort=True), maps.tiles("b", ONE), thing)
    game = stage(MapNode(level, spawn={"A": lambda obj: obj.sprite()}))
    shown(game)
    nodes = [weakref.ref(node) for node in game.root.children[0].walk()]
    gc.disable()
    try:
        game.root.remove_node(game.root.children[0])
        assert shown(game) == []
        assert not any(node() for node in nodes)
    finally:
        gc.enable()


def test_exif_data_does_not_turn_a_sheet(maps, stage, shown, tmp_path):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    with PIL.Image.open(tmp_path / "tiles.png") as sheet:
        sheet.copy().save(tmp_path / "tiles.png", exif=exif)
    assert shown(stage(MapNode(maps.load(maps.tiles("a", TREE))))) == [(7, 0, 0), (2, 0, 16)]


def test_tiles_of_an_odd_isometric_grid_stand_on_whole_pixels(maps, stage, shown):
    layer = maps.tiles("a", [[1, 2], [3, 4], [6, 7]])
    level = maps.load(layer, size=(2, 3), extra='orientation="isometric"', cell=(33, 17))
    places = {red: (x, y + 16) for red, x, y in shown(stage(MapNode(level)))}
    for (row, column), gid in np.ndenumerate(level.layer("a").gids):
        (x, y), cell = places[gid], level.geometry.cell_bounds(column, row)
        assert x % 1 == y % 1 == 0
        assert max(abs(x - cell.x), abs(y - cell.bottom)) <= 1.5
