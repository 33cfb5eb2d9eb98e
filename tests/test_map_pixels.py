"""Maps through a real camera, on each renderer."""

import numpy as np
import PIL.Image
import pytest

from tussock.game import Game
from tussock.scenegraph import WorldView
from tussock.tiles import MapNode, load_map
from tussock.values import Color

GREEN, RED, BLUE = (0, 200, 0), (255, 0, 0), (0, 0, 255)


def write_map(folder, contents, side=1):
    (folder / "level.tmx").write_text(
        f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" '
        f'tileheight="16">{contents}</map>'
    )
    return load_map(folder / "level.tmx")


def tiles(gids, sheet="sheet.png"):
    return (
        f'<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="{sheet}"/></tileset>'
        f'<layer name="ground" width="{len(gids)}" height="{len(gids)}">'
        f'<data encoding="csv">{",".join(map(str, np.ravel(gids)))}</data></layer>'
    )


def start(play, node, size=(96, 72), **options):
    world = WorldView()
    world.add_node(node)
    harness = play(Game(world, width=size[0], height=size[1], background=Color.MAGENTA, **options))
    return harness, harness.game.players[0].camera


def pixels(harness):
    return np.asarray(harness.screenshot().convert("RGB"))


@pytest.mark.parametrize("filter", ["nearest", "linear"])
@pytest.mark.parametrize("sorted_layers", [[], ["ground"]])
def test_no_seam_shows_between_tiles_at_any_zoom_or_pan(play, tmp_path, filter, sorted_layers):
    sheet = PIL.Image.new("RGB", (48, 48), RED)
    sheet.paste(GREEN, (16, 16, 32, 32))
    sheet.save(tmp_path / "sheet.png")
    rng = np.random.default_rng(1)
    level = write_map(tmp_path, tiles(5 | rng.integers(0, 8, (300, 300)) << 29), 300)
    harness, camera = start(play, MapNode(level, filter=filter, y_sort_layers=sorted_layers))
    for camera.zoom in (0.3, 0.5, 0.77, 1, 1.25, 1.5, 1.9392626, 2, 2.6, 3):
        for x, y in [(400.5, 400.5), (4500.25, 4500 + 1 / 3), *rng.uniform(200, 4600, (3, 2))]:
            camera.center_on(x, y)
            assert (pixels(harness) == GREEN).all(), (camera.zoom, x, y)


def test_an_asset_path_is_found_in_the_games_media_folder(play, tmp_path):
    PIL.Image.new("RGB", (16, 16), GREEN).save(tmp_path / "sheet.png")
    write_map(tmp_path, tiles([[1]]))
    harness, _ = start(play, MapNode("level.tmx"), media_root=tmp_path)
    assert (pixels(harness)[:16, :16] == GREEN).all()


def test_pictures_too_large_for_a_texture_are_drawn_whole(play, tmp_path):
    wide = np.random.default_rng(1).integers(0, 256, (16, 9600, 3), np.uint8)
    PIL.Image.fromarray(wide).save(tmp_path / "sheet.png")
    sky = '<imagelayer offsetx="-8150" offsety="32"><image source="sheet.png"/></imagelayer>'
    harness, _ = start(play, MapNode(write_map(tmp_path, tiles([[600, 129], [1, 0]]) + sky, 2)))
    seen = pixels(harness)
    assert (seen[:16, :32] == np.hstack([wide[:, -16:], wide[:, 2048:2064]])).all()
    assert (seen[32:48] == wide[:, 8150:8246]).all()


def test_each_view_of_a_split_screen_has_its_own_parallax(play, tmp_path):
    PIL.Image.new("RGB", (4, 4), BLUE).save(tmp_path / "sun.png")
    sun = '<imagelayer parallaxx="0" parallaxy="0"><image source="sun.png"/></imagelayer>'
    harness, camera = start(play, MapNode(write_map(tmp_path, sun)), seats=2)
    harness.join()
    camera.center_on(5000, -300)
    blue = (pixels(harness) == BLUE).all(axis=2)
    assert blue[18:22, 48:52].all()
    assert blue[54:58, 48:52].all()
    assert blue.sum() == 32


def test_text_wraps_and_aligns_in_its_box(play, tmp_path):
    sign = (
        '<objectgroup><object id="1" x="10" y="5" width="80" height="60"><text wrap="1" '
        'halign="right" valign="bottom" pixelsize="12">Mind the old well\nnow</text></object>'
        "</objectgroup>"
    )
    harness, _ = start(play, MapNode(write_map(tmp_path, sign)))
    (text,) = harness.render().texts
    assert text.text == "Mind the old well\nnow"
    assert text.height == pytest.approx(3 * 12 * 1.164)
    assert (text.bounds.right, text.bounds.bottom) == pytest.approx((90, 65))
