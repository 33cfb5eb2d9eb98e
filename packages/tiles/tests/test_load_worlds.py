"""load_world, and finding rooms by place."""

import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.tiles import MapError, Room, TiledWorld, WorldNode, extract_messages, load_world
from tussock.values import Rect, Vec2


def world_of(files, *maps, **fields):
    listed = [each if isinstance(each, dict) else {"fileName": each} for each in maps]
    return load_world(files.write("a.world", {"maps": listed, "type": "world"} | fields))


def test_a_room_has_its_maps_own_size_whatever_the_world_states(map_files):
    map_files.tmx(name="a.tmx", width=5)
    map_files.json(name="b.tmj", height=3)
    chunk = '<chunk x="-2" y="0" width="2" height="1">1,1</chunk>'
    map_files.tmx(map_files.layer(chunk), name="c.tmx", infinite=1)
    stale = {"fileName": "b.tmj", "x": -32, "y": 8, "width": 999, "height": 1}
    world = world_of(map_files, "a.tmx", stale, {"fileName": "c.tmx", "y": 100}, "a.tmx")
    assert [(room.name, room.bounds) for room in world.rooms] == [
        ("a", (0, 0, 80, 32)),
        ("b", (-32, 8, 32, 48)),
        ("c", (-32, 100, 32, 16)),
    ]
    assert [world.room_at(x, 10) for x in (-1, 0, 80)] == [world.room("b"), world.room("a"), None]


def test_patterns_place_the_maps_that_they_match(map_files):
    for name in "ow-1_2.tmx", "ow3_0.tmx", "other.tmx", "ow3_0.tmx.bak", "._ow4_4.tmx":
        map_files.tmx(name=name)
    pattern = {
        "regexp": r"ow(?<x>-?\d+)_(\d+)",
        "multiplierX": 32,
        "multiplierY": -32,
        "offsetX": 5,
    }
    world = world_of(map_files, patterns=[pattern])
    assert {r.name: r.position for r in world.rooms} == {"ow-1_2": (-27, -64), "ow3_0": (101, 0)}


def test_keys_differ_for_maps_of_one_name(map_files):
    body = '<objectgroup><object id="1" type="Coin"/></objectgroup>'
    paths = ["a/m.tmx", "b/m.tmx", "m.tmx", "m.xml"]
    for path in paths:
        map_files.tmx(body, "", path)
    keys = []
    node = WorldNode(world_of(map_files, *paths), spawn={"Coin": lambda obj: keys.append(obj.key)})
    for room in node.layout.rooms:
        node.load(room)
    assert keys == ["a/m#1", "b/m#1", "m.tmx#1", "m.xml#1"]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "lists no maps"),
        ({"maps": [{"fileName": "gone.tmx"}]}, r"maps\[0\].*does not exist"),
        ({"maps": [{"x": 1}]}, "no 'fileName'"),
        ({"maps": [{"fileName": "a.world"}]}, "Expected a Tiled map"),
        ({"maps": [{"fileName": "a", "x": "left"}]}, "'x' is 'left'"),
        ({"patterns": [{"regexp": "(a"}]}, r"patterns\[0\].*not valid"),
        ({"patterns": [{"regexp": "(a)"}]}, "two groups"),
        ({"patterns": [{"regexp": "(a)(a)"}]}, "whole numbers"),
        ({"patterns": [{"regexp": "(1)(2)", "multiplierX": 0}]}, "cannot be 0"),
        ({"patterns": [{"regexp": "((a{999}){999}){999}"}]}, "too complex"),
        ({"patterns": [{"regexp": r"(a|aa)+\1(\d|$)"}]}, "Simplify it"),
    ],
)
def test_a_bad_world_is_refused_with_its_cause(map_files, fields, words):
    map_files.tmx(name="a" * 90 + ".tmx")
    with pytest.raises(MapError, match=words):
        world_of(map_files, **fields)


def test_a_worlds_marked_text_is_extracted(map_files):
    map_files.tmx()
    properties = [{"name": "title", "type": "string", "value": "_(The Caves)"}]
    assert "title" in world_of(map_files, "map.tmx", properties=properties).properties
    file = io.BytesIO(json.dumps({"properties": properties}).encode())
    file.name = "a.world"
    assert [each[2] for each in extract_messages(file, (), (), {})] == [("The Caves",)]


BOXES = st.builds(Rect, *[st.integers(-500, 500)] * 2, *[st.integers(0, 700)] * 2)


@settings(max_examples=40)
@given(st.lists(BOXES, min_size=1, max_size=20), BOXES)
def test_rooms_in_finds_what_a_plain_search_does(boxes, area):
    rooms = tuple(Room(str(n), Path(), Vec2(), box) for n, box in enumerate(boxes))
    expected = [room for room in rooms if room.bounds.grown(0.5).overlaps(area.grown(0.25))]
    assert TiledWorld(path=Path(), rooms=rooms).rooms_in(area) == expected
