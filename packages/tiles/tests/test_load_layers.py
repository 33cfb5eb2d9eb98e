import base64
import gzip
import logging
import zlib

import numpy as np
import pytest
import zstandard

from tussock.tiles import FLIP_DIAGONAL, FLIP_X, FLIP_Y, ROTATE_120, Geometry, load_map
from tussock.values import Color, UnknownNameError

GIDS = [[1, 0], [2 | FLIP_X | FLIP_Y, 8 | FLIP_DIAGONAL | ROTATE_120]]
FLAT = [*GIDS[0], *GIDS[1]]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def packed(gids, method):
    return base64.b64encode(PACKERS[method](np.array(gids, "<u4").tobytes())).decode()


def gids_of(path):
    return load_map(path).layers[0].gids


@pytest.mark.parametrize("method", PACKERS)
def test_base64_is_read_with_every_compression_and_flags_are_kept(map_files, method):
    text = packed(GIDS, method)
    data = f'<data encoding="base64" compression="{method}">\n {text[:8]}\n{text[8:]}\n</data>'
    layer = {"type": "tilelayer", "encoding": "base64", "compression": method, "data": text}
    assert gids_of(map_files.tmx(f"<layer>{data}</layer>")).tolist() == GIDS
    assert gids_of(map_files.json(layer)).tolist() == GIDS


def test_csv_tile_elements_and_json_arrays_give_the_same_read_only_array(map_files):
    elements = "\n".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in FLAT)
    for path in (
        map_files.tmx(map_files.layer("\r\n{}, {},\r\n{},{},\n".format(*FLAT)), name="csv.tmx"),
        map_files.tmx(f"<layer><data>\n{elements}\n</data></layer>"),
        map_files.json({"type": "tilelayer", "data": FLAT}),
        map_files.json({"type": "tilelayer", "data": [*map(float, FLAT)]}, name="floats.json"),
    ):
        gids = gids_of(path)
        assert (gids.tolist(), gids.dtype, gids.flags.writeable) == (GIDS, np.uint32, False)


@pytest.mark.parametrize("method", ["csv", "zlib", "zstd"])
def test_a_layer_too_large_to_decode_in_one_step_is_whole(map_files, method):
    gids = np.random.default_rng(1).integers(0, 9, (700, 1100), np.uint32)
    gids[::3] |= FLIP_X
    body = map_files.layer(",".join(map(str, gids.ravel().tolist())))
    if method != "csv":
        data = f'<data encoding="base64" compression="{method}">{packed(gids, method)}</data>'
        body = f"<layer>{data}</layer>"
    assert np.array_equal(gids_of(map_files.tmx(body, width=1100, height=700)), gids)


def test_a_map_of_4096_by_4096_with_several_layers_is_within_the_limits(map_files):
    text = packed(np.full(4096 * 4096, 3, np.uint32), "zstd")
    layer = f'<layer><data encoding="base64" compression="zstd">{text}</data></layer>'
    level = load_map(map_files.tmx(layer * 3, width=4096, height=4096))
    assert [each.gids[4095, 4095] for each in level.layers] == [3, 3, 3]


def test_an_infinite_map_keeps_its_negative_chunks_where_they_are(map_files):
    chunks = [(-4, -1, [1, 2]), (0, 1, [3, 4]), (9000, 9000, [0, 0])]
    xml = "".join(
        f'<chunk x="{x}" y="{y}" width="2" height="1">{a},{b}</chunk>' for x, y, (a, b) in chunks
    )
    listed = [{"x": x, "y": y, "width": 2, "height": 1, "data": data} for x, y, data in chunks]
    for path in (
        map_files.tmx(map_files.layer(xml) + map_files.layer("\n"), infinite=1),
        map_files.json(
            {"type": "tilelayer", "chunks": listed, "startx": -4, "starty": -1},
            {"type": "tilelayer", "chunks": []},
            infinite=True,
        ),
    ):
        full, empty = load_map(path).layers
        assert full.origin == (-4, -1)
        assert full.gids.tolist() == [[1, 2, 0, 0, 0, 0], [0] * 6, [0, 0, 0, 0, 3, 4]]
        assert empty.gids.size == 0


@pytest.mark.parametrize("index", ["odd", "even"])
@pytest.mark.parametrize("axis", ["x", "y"])
def test_stagger_is_read_on_either_axis(map_files, axis, index):
    fields = {"staggeraxis": axis, "staggerindex": index, "hexsidelength": 6}
    hexagonal = load_map(map_files.tmx(orientation="hexagonal", **fields))
    staggered = load_map(map_files.json(orientation="staggered", **fields))
    assert hexagonal.geometry == Geometry("hexagonal", 2, 2, 16, 16, axis, index, 6)
    assert staggered.geometry == Geometry("staggered", 2, 2, 16, 16, axis, index, 0)


def test_a_maps_own_settings_are_read(map_files):
    fields = {"renderorder": "left-up", "backgroundcolor": "#80102030", "parallaxoriginy": 5.5}
    level = load_map(map_files.tmx(**fields, **{"class": "Cave"}))
    assert (level.render_order, level.background) == ("left-up", Color(16, 32, 48, 128))
    assert (level.parallax_origin, level.class_name) == ((0, 5.5), "Cave")


def test_offsets_may_be_fractions_and_parallax_x_may_come_alone(map_files):
    attributes = 'offsetx="0.5" offsety="-2.25" parallaxx="0.3" tintcolor="#ff8000" mode="add"'
    level = load_map(map_files.tmx(map_files.layer(attributes=attributes)))
    layer = level.layers[0]
    assert (layer.offset, layer.parallax) == ((0.5, -2.25), (0.3, 1))
    assert (layer.tint, layer.blend_mode, level.warnings) == (Color(255, 128, 0), "add", ())


def test_a_group_has_its_own_offset_opacity_and_visibility(map_files):
    body = f'<group name="g" offsetx="3" opacity="0.5" visible="0">{map_files.layer()}</group>'
    group, inner = load_map(map_files.tmx(body)).walk_layers()
    assert (group.offset, group.opacity, group.visible) == ((3, 0), 0.5, False)
    assert (inner.offset, inner.opacity, inner.visible) == ((0, 0), 1, True)
    assert group.layers == (inner,)


def test_two_layers_with_one_name_are_both_kept_and_found_by_path_or_id(map_files):
    groups = [f'<group name="{name}">{map_files.layer()}</group>' for name in "ab"]
    level = load_map(map_files.tmx("".join(groups) + '<objectgroup id="7" name="things"/>'))
    second = level.layers[1].layers[0]
    assert level.layer("b/ground") is level.layer(second.id) is second
    assert [layer.id for layer in level.walk_layers()] == [8, 9, 10, 11, 7]
    with pytest.raises(LookupError, match=r"'a/ground' \(id 9\), 'b/ground' \(id 11\)"):
        level.layer("ground")
    with pytest.raises(UnknownNameError, match="Did you mean 'things'"):
        level.layer("thing")


def test_an_image_layer_repeats_has_a_key_and_in_old_files_is_moved_by_x_and_y(map_files):
    body = '<imagelayer x="3" y="4" repeatx="1"><image source="sheet.png" trans="ff00ff"/>'
    stated = {"type": "imagelayer", "image": "sheet.png", "transparentcolor": "#ff00ff"}
    for path in (
        map_files.tmx(body + "</imagelayer><imagelayer/>"),
        map_files.json(
            stated | {"offsetx": 3, "offsety": 4, "x": 0, "repeatx": True},
            {"type": "imagelayer", "image": ""},
        ),
    ):
        layer, blank = load_map(path).layers
        assert (layer.offset, layer.repeat_x, layer.repeat_y) == ((3, 4), True, False)
        assert (layer.image.width, layer.image.color_key, blank.image) == (64, Color.MAGENTA, None)


def test_what_is_not_drawn_is_listed_and_logged_once(map_files, caplog):
    text = '<object><text fontfamily="Papyrus">Hi</text></object>'
    body = (
        map_files.layer(attributes='mode="overlay"')
        + f"\n<fog/><fog/>\n<objectgroup>{text * 2}<object><star/></object></objectgroup>"
    )
    with caplog.at_level(logging.WARNING, "tussock.tiles"):
        level = load_map(map_files.tmx(body + "<editorsettings/>"))
    expected = [("line 4", "fog"), ("line 3", "overlay"), ("line 5", "Papyrus"), ("5", "star")]
    for warning, (place, feature) in zip(level.warnings, expected, strict=True):
        assert place in warning
        assert repr(feature) in warning
    assert caplog.record_tuples == [("tussock.tiles", logging.WARNING, w) for w in level.warnings]
    assert "layers[0]: 'fog'" in load_map(map_files.json({"type": "fog"})).warnings[0]


def test_an_oblique_map_is_refused_unless_it_has_no_skew(map_files):
    assert "Oblique" in map_files.refusal(map_files.tmx(orientation="oblique", skewx=4))
    assert load_map(map_files.tmx(orientation="oblique")).geometry.orientation == "orthogonal"
