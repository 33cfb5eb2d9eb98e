import pytest

from tussock.tiles import FLIP_DIAGONAL, FLIP_X, ObjectRef, ObjectText, load_map
from tussock.values import Color

PROPS = """<tileset name="props" tilewidth="16" tileheight="16"><image source="../sheet.png"/>
  <tile id="2" type="Chest"><properties><property name="a" value="tile"/>
  <property name="b" value="tile"/><property name="c" value="tile"/></properties></tile>
</tileset>"""
TEMPLATE = """<template><tileset firstgid="100" source="props.tsx"/>
  <object name="chest" gid="2147483750" width="24" height="20" rotation="15"><properties>
  <property name="b" value="template"/><property name="c" value="template"/>
  <property name="sound" type="file" value="creak.wav"/></properties></object></template>"""


def objects(*items):
    return {"type": "objectgroup", "objects": items}


def classes(**members):
    return {
        "propertyTypes": [
            {"type": "class", "name": name, "members": each} for name, each in members.items()
        ]
    }


def member(name, kind, value, class_name=""):
    return {"name": name, "type": kind, "value": value, "propertyType": class_name}


@pytest.fixture
def template(map_files):
    map_files.write("kit/props.tsx", PROPS)
    map_files.write("kit/chest.tx", TEMPLATE)
    return "kit/chest.tx"


def test_every_shape_is_the_same_in_both_syntaxes(map_files):
    xml = """<objectgroup draworder="index">
      <object x="1.5" y="-2" width="3" height="4" rotation="90" opacity="0.5" visible="0"/>
      <object class="A"><ellipse/></object><object type="B"><capsule/></object>
      <object><point/></object><object><polygon points="0,0 1.5,-2 1e1,3"/></object>
      <object><polyline points="0,0 4,4"/></object><object gid="2"/>
      <object><text wrap="1" color="#ff0000" halign="right" bold="1">a &amp;\nb</text></object>
    </objectgroup>"""
    style = {"wrap": True, "color": "#ff0000", "halign": "right", "bold": True}
    layer = objects(
        {"x": 1.5, "y": -2, "width": 3, "height": 4, "rotation": 90, "opacity": 0.5, "visible": 0},
        {"class": "A", "ellipse": True},
        {"type": "B", "capsule": True},
        {"point": True, "ellipse": False},
        {"polygon": [{"x": 0, "y": 0}, {"x": 1.5, "y": -2}, {"x": 10, "y": 3}]},
        {"polyline": [{"x": 0, "y": 0}, {"x": 4, "y": 4}]},
        {"gid": 2, "width": 0},
        {"text": {"text": "a &\nb", **style}},
    )
    level = load_map(map_files.tmx(xml))
    found = level.objects()
    assert found == load_map(map_files.json(layer)).objects()
    shapes = "rectangle ellipse capsule point polygon polyline tile text"
    assert " ".join(each.shape for each in found) == shapes
    box = found[0]
    assert (box.x, box.y, box.rotation, box.opacity, box.visible) == (1.5, -2, 90, 0.5, False)
    assert (level.objects("A"), level.objects("B")) == (found[1:2], found[2:3])
    assert found[4].points == ((0, 0), (1.5, -2), (10, 3))
    assert (found[6].width, found[6].height) == (16, 16)
    assert found[7].text == ObjectText("a &\nb", **style | {"color": Color.RED})
    assert level.layers[0].draw_order == "index"


def test_a_tile_objects_hexagonal_turn_is_named_in_a_warning(map_files):
    layer = objects({"gid": 1 | FLIP_X}, {"gid": 1 | FLIP_DIAGONAL})
    assert not load_map(map_files.json(layer)).warnings
    level = load_map(map_files.json(layer, orientation="hexagonal", hexsidelength=4))
    (warning,) = level.warnings
    assert "objects[1]" in warning
    assert "hexagonal turn" in warning


def test_missing_and_repeated_ids_are_replaced_by_unused_ones(map_files):
    items = {"name": "a"}, {"id": 5, "name": "b"}, {"id": 5, "name": "b"}
    level = load_map(map_files.json(objects(*items), nextobjectid=9))
    assert [each.id for each in level.objects()] == [9, 5, 10]
    assert "layers[0].objects[2]" in level.warnings[0]
    assert level.object("a") is level.object(9) is level.object(ObjectRef(9))
    with pytest.raises(LookupError, match=r"\[5, 10\]"):
        level.object("b")
    with pytest.raises(LookupError, match="id 6"):
        level.object(6)


def test_an_xml_template_in_a_json_map_gives_name_size_and_a_renumbered_gid(map_files, template):
    tilesets = [{"firstgid": 20, "source": "kit/../kit/props.tsx"}]
    level = load_map(map_files.json(objects({"template": template, "x": 7}), tilesets=tilesets))
    chest = level.object("chest")
    assert (chest.x, chest.width, chest.height, chest.rotation) == (7, 24, 20, 15)
    assert (chest.gid, len(level.tilesets)) == (22 | FLIP_X, 1)


def test_a_templates_tileset_is_added_once_and_layers_cannot_use_it(map_files, template):
    body = f'<objectgroup><object template="{template}"/><object template="{template}"/>'
    level = load_map(map_files.tmx(body + "</objectgroup>"))
    assert [(each.name, each.first_gid) for each in level.tilesets] == [("land", 1), ("props", 9)]
    assert [each.gid for each in level.objects()] == [11 | FLIP_X] * 2
    path = map_files.tmx(body + "</objectgroup>" + map_files.layer("9,0,0,0"))
    assert "gid 9" in map_files.refusal(path)


def test_an_object_overrides_its_template_and_that_its_tile(map_files, template):
    own = {"properties": [{"name": "c", "value": "own"}], "name": "big", "rotation": 0}
    items = {"template": template, **own}, {"template": template, "gid": 4, "width": 5}
    big, other = load_map(map_files.json(objects(*items))).objects()
    assert (big.name, big.class_name, big.rotation) == ("big", "Chest", 0)
    sound = map_files.folder / "kit/creak.wav"
    assert big.properties == {"a": "tile", "b": "template", "c": "own", "sound": sound}
    assert (other.gid, other.class_name, other.width, other.height) == (4, "", 5, 20)


def test_a_json_template_gives_its_shape_to_a_tmx_object(map_files):
    map_files.write("t.tj", {"type": "template", "object": {"polyline": [{"x": 1, "y": 2}]}})
    path = map_files.tmx('<objectgroup><object id="3" template="t.tj"/></objectgroup>')
    line = load_map(path).object(3)
    assert (line.shape, line.points) == ("polyline", ((1, 2),))


@pytest.mark.parametrize(
    ("kind", "text", "stated", "expected"),
    [
        ("string", "007", "007", "007"),
        ("int", "-3", -3, -3),
        ("float", "2", 2, 2.0),
        ("bool", "false", False, False),
        ("color", "#80ff0000", "#80ff0000", Color(255, 0, 0, 128)),
        ("color", "", "", None),
        ("file", "", "", None),
        ("object", "12", 12, ObjectRef(12)),
        ("object", "0", 0, None),
    ],
)
def test_a_property_has_its_type(map_files, kind, text, stated, expected):
    xml = f'<properties><property name="p" type="{kind}" value="{text}"/></properties>'
    for path in map_files.tmx(xml), map_files.json(properties=[member("p", kind, stated)]):
        value = load_map(path).properties["p"]
        assert (value, type(value)) == (expected, type(expected))


def test_properties_hold_lines_classes_and_lists(map_files):
    xml = """<properties><property name="note">one\n two</property>
      <property name="door" type="class" propertytype="Door"><properties>
        <property name="cost" type="int" value="3"/></properties></property>
      <property name="loot" type="list"><item type="object" value="4"/>
        <item type="list"><item value="x"/></item></property></properties>"""
    loot = [{"type": "object", "value": 4}, {"type": "list", "value": [{"value": "x"}]}]
    listed = [
        {"name": "note", "value": "one\n two"},
        {"name": "door", "type": "class", "propertytype": "Door", "value": {"cost": 3}},
        {"name": "loot", "type": "list", "value": loot},
    ]
    for path in map_files.tmx(xml), map_files.json(properties=listed):
        found = load_map(path).properties
        assert found == {"note": "one\n two", "door": {"cost": 3}, "loot": (ObjectRef(4), ("x",))}
        assert found["door"].class_name == "Door"


def test_a_project_above_the_map_supplies_defaults_and_the_types_json_omits(map_files):
    lock = [member("pins", "int", 1), member("key", "object", 0), member("odds", "float", 0)]
    door = [
        member("glow", "color", ""),
        member("sound", "file", "door.wav"),
        member("lock", "class", {"pins": 5}, "Lock"),
    ]
    map_files.write("game.tiled-project", classes(Lock=lock, Door=door))
    value = {"glow": "#ff00ff00", "lock": {"key": 2}}
    stated = [{"name": "exit", "type": "class", "propertytype": "Door", "value": value}]
    layer = objects({"type": "Lock", "properties": [member("pins", "int", 9)]})
    level = load_map(map_files.json(layer, name="a/b/map.tmj", tilesets=[], properties=stated))
    assert level.properties["exit"] == {
        "glow": Color.LIME,
        "sound": map_files.folder / "door.wav",
        "lock": {"pins": 5, "key": ObjectRef(2), "odds": 0.0},
    }
    assert level.objects()[0].properties == {"pins": 9, "key": None, "odds": 0.0}


def test_a_custom_type_that_is_neither_class_nor_enum_is_refused(map_files):
    map_files.write("game.tiled-project", {"propertyTypes": [{"type": "Class", "name": "A"}]})
    assert "one of enum, class" in map_files.refusal(map_files.json(objects({"type": "A"})))


def test_classes_that_hold_one_another_are_refused(map_files):
    project = classes(A=[member("b", "class", {}, "B")], B=[member("a", "class", {}, "A")])
    map_files.write("game.tiled-project", project)
    refusal = map_files.refusal(map_files.json(objects({"type": "A"})))
    assert "game.tiled-project, propertyTypes[1].members[0]" in refusal
    assert "A -> B -> A" in refusal


def test_classes_that_double_at_each_level_are_shared_and_too_many_levels_refused(map_files):
    def load_with(levels):
        chain = {
            f"C{n}": [member(name, "class", {}, f"C{n + 1}") for name in "xy"]
            for n in range(levels)
        }
        map_files.write("game.tiled-project", classes(**chain))
        return map_files.json(objects({"type": "C0"}))

    assert load_map(load_with(60)).objects()[0].properties["x"]["y"].class_name == "C2"
    assert "limit of 100" in map_files.refusal(load_with(2000))
