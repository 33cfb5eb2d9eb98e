"""Damaged maps either load as usable data or raise MapError."""

import json
import re

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tussock.tiles import GID_MASK, MapError, TileLayer, load_map

TMX = """<?xml version="1.0" encoding="UTF-8"?>
<map orientation="hexagonal" width="2" height="1" tilewidth="16" tileheight="16" infinite="0">
<properties><property name="a" type="class" propertytype="A"><properties>
<property name="b" type="file" value="x"/></properties></property></properties>
<tileset firstgid="1" tilewidth="16" tileheight="16" margin="0" spacing="0" tilecount="8">
<image source="sheet.png" trans="ff00ff" width="64"/><tile id="1"><animation>
<frame tileid="2" duration="5"/></animation><objectgroup><object id="1"/></objectgroup></tile>
</tileset><tileset firstgid="9"><tile id="3" x="1" width="4"><image source="sheet.png"/></tile>
</tileset><group visible="1"><layer width="2" x="0"><data encoding="csv">1,12</data></layer></group>
<layer><data encoding="base64" compression="zlib">
<chunk x="-1" y="0" width="1" height="1">eJxjZGBgAAAACAAC</chunk></data></layer>
<layer><data><tile gid="1"/><tile/></data></layer>
<objectgroup><object id="1" gid="2"/><object template="t.tj"><polygon points="0,0 1,1"/></object>
<object><text pixelsize="9">a</text></object></objectgroup>
<imagelayer><image source="sheet.png"/></imagelayer></map>"""
SHEET = {"firstgid": 1, "image": "sheet.png", "tilewidth": 16, "tileheight": 16}
TEMPLATE = {"type": "template", "tileset": SHEET, "object": {"gid": 2, "type": "A"}}
MEMBERS = [{"name": "b", "type": "color", "value": "#ffffff", "propertyType": ""}]
PROJECT = {"propertyTypes": [{"type": "class", "name": "A", "members": MEMBERS}]}
TILE = {"id": 0, "image": "sheet.png", "animation": [{"tileid": 0, "duration": 1}]}
CHUNK = {"x": 0, "y": 0, "width": 1, "height": 1, "data": "AQAAAA=="}
JSON = {
    "type": "map",
    "width": 2,
    "height": 1,
    "tilewidth": 16,
    "tileheight": 16,
    "properties": [
        {"name": "a", "type": "class", "propertytype": "A", "value": {"b": "#000", "c": 1.5}},
        {"name": "l", "type": "list", "value": [{"type": "object", "value": 1}]},
    ],
    "tilesets": [
        SHEET | {"tiles": {"1": {"type": "A"}}, "tileproperties": {"1": {"a": "b"}}},
        {"firstgid": 9, "tiles": [TILE], "tileoffset": {"x": 1}},
    ],
    "layers": [
        {"type": "group", "layers": [{"type": "tilelayer", "data": [1, 9], "visible": True}]},
        {"type": "tilelayer", "encoding": "base64", "compression": "", "chunks": [CHUNK]},
        {"type": "imagelayer", "image": "sheet.png"},
        {
            "type": "objectgroup",
            "objects": [
                {"id": 1, "template": "t.tj"},
                {"polygon": [{"x": 0, "y": 0}], "point": False},
                {"text": {"text": "a", "color": "#000000"}},
            ],
        },
    ],
}
WORDS = [
    *["", " ", "0", "-1", "1.5", "nan", "1e400", "²", "٣", "268435455", "2147483648", "9" * 400],
    *["..", "/", "t.tj", "map", "sheet.png", "class", "list", "layer", "tile", "object", "data"],
    *["chunk", "group", "tileset", "image", "properties", "csv", "base64", "zstd", "A", "\0"],
]
VALUES = st.recursive(
    st.sampled_from([None, True, 0, -1, 2**28 - 1, 2**32, 10**400, "\ud800", *WORDS]) | st.floats(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=3,
)
fuzz = settings(
    max_examples=400,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


@pytest.fixture(autouse=True)
def companions(map_files):
    map_files.write("t.tj", TEMPLATE)
    map_files.write("p.tiled-project", PROJECT)


def loads(path):
    try:
        level = load_map(path)
    except MapError:
        return False
    gids = [each.gid for each in level.objects()]
    for layer in level.walk_layers():
        if isinstance(layer, TileLayer):
            gids += np.unique(layer.gids).tolist()
    assert all(level.tile(gid).id >= 0 for gid in gids if gid & GID_MASK)
    return True


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def test_the_undamaged_maps_load(map_files):
    assert loads(map_files.write("map", TMX))
    assert loads(map_files.write("map", JSON))


@fuzz
@given(st.data())
def test_any_words_in_a_tmx_map(map_files, data):
    pieces = re.split(r"([\w.]+)", TMX)
    for _ in range(data.draw(st.integers(1, 2))):
        index = data.draw(st.sampled_from(range(1, len(pieces), 2)))
        old, new = pieces[index], data.draw(st.sampled_from(WORDS))
        pieces[index] = new
        if pieces[index - 1].endswith("<"):
            pieces = [new if piece == old else piece for piece in pieces]
    loads(map_files.write("map", "".join(pieces)))


@fuzz
@given(st.data())
def test_any_values_in_a_json_map_its_template_or_its_project(map_files, data):
    files = json.loads(json.dumps({"map": JSON, "t.tj": TEMPLATE, "p.tiled-project": PROJECT}))
    places = [slot for content in files.values() for slot in slots(content)]
    for _ in range(data.draw(st.integers(1, 2))):
        holder, key = places[data.draw(st.sampled_from(range(len(places))))]
        holder[key] = data.draw(VALUES)
    for name, content in files.items():
        map_files.write(name, content)
    loads(map_files.folder / "map")


@fuzz
@given(st.sampled_from([TMX, json.dumps(JSON)]), st.integers(0, 1200), st.binary(max_size=4))
def test_any_bytes_in_a_map(map_files, text, at, noise):
    raw = text.encode()
    loads(map_files.write("map", raw[:at] + noise + raw[at + 1 :]))
