import base64
import gc
import gzip
import os
import struct
import tracemalloc
import zlib

import pytest
import zstandard

from tussock.tiles import load_map

NAMED = '<map width="1" height="1" tilewidth="8" tileheight="8" class="森の道"/>'


def refusal_in_little_memory(map_files, path):
    tracemalloc.start()
    try:
        refusal = map_files.refusal(path)
        assert tracemalloc.get_traced_memory()[1] < 24_000_000
    finally:
        tracemalloc.stop()
    assert path.name in refusal
    return refusal


def compressed(method, data):
    text = base64.b64encode(data).decode()
    return f'<layer name="l"><data encoding="base64" compression="{method}">{text}</data></layer>'


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        ("UTF-8", "utf-8-sig"),
        ("UTF-16", "utf-16"),
        ("UTF-16", "utf-16-be"),
        ("utf-16", "utf-8"),
        ("Shift_JIS", "shift_jis"),
    ],
)
def test_xml_is_read_in_its_encoding_whatever_its_suffix(map_files, declared, encoding):
    text = f'<?xml version="1.0" encoding="{declared}"?>\r\n{NAMED}\r\n'
    assert load_map(map_files.write("map.json", text.encode(encoding))).class_name == "森の道"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_is_read_in_its_encoding_whatever_its_suffix(map_files, encoding):
    text = '\r\n{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "class": "森の道"}'
    assert load_map(map_files.write("map.tmx", text.encode(encoding))).class_name == "森の道"


def test_the_doctype_of_an_old_map_is_not_read(map_files):
    dtd = map_files.write("map.dtd", '<!ATTLIST map renderorder CDATA "left-up">')
    path = map_files.write("map.tmx", f'<!DOCTYPE map SYSTEM "{dtd.as_uri()}">\n{NAMED}')
    assert load_map(path).render_order == "right-down"


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "a PNG image, not a map"),
        ("plain words", "neither XML nor JSON"),
        ('{"__header__": {"app": "LDtk"}, "levels": []}', "LDtk's project settings"),
        ('{"iid": "a", "jsonVersion": "1.5.3", "levels": []}', "an LDtk file"),
        ('{"ogmoVersion": "3.4.0", "layers": []}', "Ogmo"),
        ('{"levels": []}', "not a Tiled map"),
        ('{"frames": [{"spriteSourceSize": {}}]}', "Load it as a sheet"),
        ("<!DOCTYPE html><html><br></html>", "a web page"),
        ("<map>\n<<<<<<< HEAD\n</map>", "merge conflict"),
        ('<map class="a & b"/>', "&amp;"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"[]", "not a JSON object"),
        (b"<tileset/>", "holds a 'tileset'"),
        (b'{"type": "world"}', "holds a 'world'"),
        (b'<map>\n<a b="\xe9"/></map>', "line 2: This is not utf-8"),
        (b'<?xml version="1.0" encoding="zlib"?><map/>', "'zlib' is unknown"),
        (b"<map>\n<<<<<<< HEAD\n</map>", "line 2: Not valid XML"),
        (b'{\n"a": 1,\n}', "comma comes before"),
        (b'{"width": ' + b"9" * 5000 + b"}", "digits"),
    ],
)
def test_a_file_that_is_no_map_says_why(map_files, content, problem):
    refusal = map_files.refusal(map_files.write("odd.tmx", content))
    assert "odd.tmx" in refusal
    assert problem in refusal


def test_a_map_cut_short_anywhere_names_the_file_and_the_line(map_files):
    for path in map_files.tmx(map_files.layer()), map_files.json():
        text = path.read_text().rstrip()
        for length in range(1, len(text)):
            assert f"{path}, line " in map_files.refusal(map_files.write(path, text[:length]))
        assert "cut short" in map_files.refusal(path)


def test_a_missing_map_or_tileset_is_named(map_files):
    assert "gone.tmx: The map does not exist" in map_files.refusal(map_files.folder / "gone.tmx")
    path = map_files.json(tilesets=[{"firstgid": 1, "source": "gone.tsx"}])
    assert "map.tmj, tilesets[0]: The tileset 'gone.tsx'" in map_files.refusal(path)


def test_an_error_lists_the_files_that_led_to_it(map_files):
    map_files.write("set.tsj", {"tiles": [{"id": 0}, {"id": "x"}]})
    map_files.write(
        "t.tx", '<template>\n<tileset firstgid="1" source="set.tsj"/><object/></template>'
    )
    path = map_files.json({"type": "objectgroup", "objects": [{}, {"template": "t.tx"}]})
    first, *rest = map_files.refusal(path).replace(f"{map_files.folder}{os.sep}", "").splitlines()
    assert first.startswith("set.tsj, tiles[1]: The tile's 'id' is 'x'.")
    assert rest == ["  named in t.tx, line 2", "  named in map.tmj, layers[0].objects[1]"]


def test_an_unknown_gid_names_its_layer_and_cell(map_files):
    refusal = map_files.refusal(map_files.tmx(map_files.layer("1,2,3,9", 'visible="0"')))
    assert "line 3: The layer 'ground' at cell (1, 1) has the gid 9" in refusal
    chunk = {"x": -16, "y": 4, "width": 2, "height": 1, "data": [0, 9]}
    path = map_files.json({"type": "tilelayer", "chunks": [chunk]}, infinite=True)
    assert "layers[0].chunks[0]: The layer '' at cell (-15, 4)" in map_files.refusal(path)
    path = map_files.tmx('<objectgroup><object id="4" gid="1"/></objectgroup>', tilesets="")
    assert "line 3: Object 4 has the gid 1" in map_files.refusal(path)


@pytest.mark.parametrize("cell", ["x", "", "-1", "1.5", "4294967297", "18446744073709551617"])
def test_a_cell_that_is_no_gid_is_named(map_files, cell):
    path = map_files.tmx(map_files.layer(f"1,2,{cell},4"))
    assert f"{cell!r} at cell (0, 1)" in map_files.refusal(path)
    path = map_files.json({"type": "tilelayer", "data": [1, 2, cell, 4]})
    assert f"{cell!r} at cell (0, 1)" in map_files.refusal(path)


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ('<layer><data encoding="csv">1,2,3</data></layer>', "3 cells, but its 2 x 2 need 4"),
        ('<layer><data encoding="base64">A*AA</data></layer>', "not valid base64"),
        ('<layer><data encoding="hex"/></layer>', "csv, base64"),
        (compressed("lzma", b"x"), "zlib, gzip, zstd"),
        (compressed("zlib", zlib.compress(bytes(16))[:-2]), "cut short"),
        (compressed("gzip", gzip.compress(bytes(12), mtime=0)), "3 cells"),
        (compressed("zstd", b"nothing like it"), "damaged zstd"),
        ('<group offsetx="nan"/>', "'offsetx' is 'nan'"),
        ('<group opacity="0,5"/>', "'opacity' is '0,5'"),
        ('<group tintcolor="#12345"/>', "a colour"),
        ('<objectgroup><object x="1e999"/></objectgroup>', "'x' is '1e999'"),
        ('<objectgroup><object><polygon points="0,inf"/></object></objectgroup>', "'0,inf'"),
        ('<properties><property name="p" type="float" value="nan"/></properties>', "valid float"),
    ],
)
def test_a_bad_value_is_named_with_its_line(map_files, body, problem):
    refusal = map_files.refusal(map_files.tmx(body))
    assert "map.tmx, line 3: " in refusal
    assert problem in refusal


def test_cycles_and_long_chains_of_files_are_refused(map_files):
    def template(name, named):
        map_files.write(name, f'<template><object template="{named}"/></template>')

    path = map_files.tmx('<objectgroup><object template="0.tx"/></objectgroup>')
    for number in range(20):
        template(f"{number}.tx", f"{number + 1}.tx")
    assert "limit of 16 files" in map_files.refusal(path)
    template("1.tx", "0.tx")
    assert "0.tx -> 1.tx -> 0.tx" in map_files.refusal(path)
    map_files.write("1.tx", '<template><tileset source="a.tsx"/><object/></template>')
    shapes = '<objectgroup><object template="1.tx"/></objectgroup>'
    map_files.write("a.tsx", f'<tileset><tile id="0">{shapes}</tile></tileset>')
    assert "1.tx -> a.tsx -> 1.tx" in map_files.refusal(path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_pipes_folders_and_huge_files_are_never_opened(map_files):
    os.mkfifo(map_files.folder / "pipe")
    os.truncate(map_files.write("huge", b"<"), 1 << 30)
    for name, problem in ("pipe", "regular file"), (".", "regular file"), ("huge", "512 MiB"):
        assert problem in map_files.refusal(map_files.folder / name)
        assert problem in map_files.refusal(map_files.tmx(tilesets=f'<tileset source="{name}"/>'))
        body = f'<imagelayer><image source="{name}"/></imagelayer>'
        assert problem in map_files.refusal(map_files.tmx(body))


@pytest.mark.parametrize("method", ["zlib", "gzip", "zstd"])
def test_a_decompression_bomb_is_refused(map_files, method):
    pack = {"zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}[method]
    body = compressed(method, pack(bytes(40_000_000), 1))
    for side, problem in (2, "more cells"), (3000, "more cells"), (8192, "need 67,108,864"):
        path = map_files.tmx(body, width=side, height=side)
        assert problem in refusal_in_little_memory(map_files, path)


def test_a_path_spelt_as_a_network_share_is_refused(map_files):
    source = f"//{map_files.folder.as_posix().lstrip('/')}/sheet.png"
    path = map_files.tmx(f'<imagelayer><image source="{source}"/></imagelayer>')
    assert "network path" in map_files.refusal(path)


def test_entities_are_refused(map_files):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    text = f'<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]><map class="&e10;"/>'
    assert "DOCTYPE" in refusal_in_little_memory(map_files, map_files.write("map.tmx", text))


def test_sizes_past_a_limit_are_refused(map_files):
    def refusal(*body, **attributes):
        return refusal_in_little_memory(map_files, map_files.tmx(*body, **attributes))

    assert "limit of 67,108,864" in refusal(width=10**6, height=10**6)
    assert "limit of 67,108,864" in refusal('<layer width="99999" height="99999"/>')
    assert "limit of 134,217,728" in refusal("<layer/>" * 9, width=4096, height=4096)
    far = "".join(f'<chunk x="{n}" y="{n}" width="1" height="1">1</chunk>' for n in (0, 10**6))
    assert "first chunk to its last" in refusal(map_files.layer(far), infinite=1)
    assert "limit of 1,000,000" in refusal("<a/>" * 1_000_001)
    assert "limit of 1,000,000" in refusal(tilesets=f"<tileset>{'<tile/>' * 1_000_001}</tileset>")
    tiles = "".join(f'<tile id="{2 * number}"/>' for number in range(1100))
    map_files.write("a.tsx", f"<tileset>{tiles}</tileset>")
    assert "collections" in refusal(tilesets='<tileset firstgid="1" source="a.tsx"/>' * 1000)
    assert "limit of 65,536" in map_files.refusal(map_files.json(properties={"a": [0] * 70_000}))
    map_files.image("sheet.png", 2048, 2048)
    assert "limit of 1,048,576" in refusal("", map_files.SHEET.replace("16", "1"))
    png = (map_files.folder / "sheet.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + png[24:29]
    map_files.write(
        "sheet.png", png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    )
    assert "pixels" in refusal(map_files.layer())


def test_many_objects_that_each_override_a_huge_template_are_refused(map_files):
    many = {f"p{number}": "" for number in range(5000)}
    map_files.write("t.tj", {"object": {"properties": many}})
    items = [{"template": "t.tj", "properties": {"a": ""}}] * 5000
    path = map_files.json({"type": "objectgroup", "objects": items})
    assert "limit of 2,000,000" in map_files.refusal(path)


@pytest.mark.parametrize("depth", [120, 50_000])
@pytest.mark.parametrize(
    ("start", "opening", "closing", "end"),
    [
        ("<map>", "<group>", "</group>", "</map>"),
        ('{"layers":[', '{"type":"group","layers":[', "]}", "]}"),
        ('{"properties":[{"value":', "[", "]", "}]}"),
        ('{"properties":[{"value":[', '{"a":[', "]}", "]}]}"),
    ],
)
def test_deep_nesting_is_refused(map_files, start, opening, closing, end, depth):
    path = map_files.write("deep.tmx", start + opening * depth + closing * depth + end)
    assert "deeper than the limit of 100" in refusal_in_little_memory(map_files, path)


def test_nesting_within_the_limit_loads(map_files):
    level = load_map(map_files.tmx("<group>" * 98 + "</group>" * 98))
    assert len(list(level.walk_layers())) == 98


def test_a_load_leaves_nothing_for_the_collector(map_files):
    path = map_files.tmx(map_files.layer())
    load_map(path)
    gc.collect()
    gc.disable()
    try:
        load_map(path)
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_whole_floats_are_whole_numbers(map_files):
    layer = map_files.layer("1.0,2.00,3.,4", 'visible="1.0"')
    listed = {"type": "tilelayer", "name": "ground", "data": [1.0, 2.0, 3.0, 4.0], "width": 2.0}
    for path in (map_files.tmx(layer, tilewidth="16.0"), map_files.json(listed, tilewidth=16.0)):
        assert load_map(path).layer("ground").gids.tolist() == [[1, 2], [3, 4]]
    assert "'1.5' at cell (0, 0)" in map_files.refusal(map_files.tmx(map_files.layer("1.5,2,3,4")))


def test_an_image_that_was_never_fetched_is_named(map_files):
    map_files.write("sheet.png", "version https://git-lfs.github.com/spec/v1\n")
    assert "git lfs pull" in map_files.refusal(map_files.tmx(map_files.layer()))
