"""Marked text: what Babel extracts from Tiled's files, and what a game makes of it."""

import io
import json

import pytest
from babel.messages.extract import extract
from babel.messages.frontend import CommandLineInterface

from tussock.i18n import _, pgettext
from tussock.tiles import MapError, load_map, map_text

TMX = """<?xml version="1.0" encoding="{}"?>
<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
 <properties><property name="title" value="_(Café &amp; (more))"/></properties>
 <objectgroup name="_(A layer)">
  <object id="1">
   <properties>
    <property name="note" value="Translators: A verb."/>
    <property name="sign" type="class">
     <properties><property name="says" value="_[door](Open)"/></properties>
    </property>
    <property name="plain" value="call_(3)"/>
    <property name="path" type="file" value="_(a file)"/>
   </properties>
  </object>
  <object id="2">
   <properties><property name="long">_(Two
lines)</property></properties>
   <text>_(Hello)</text>
  </object>
 </objectgroup>
</map>
"""
SAYS = [{"name": "says", "type": "string", "value": "_(Hi)"}]


def found(data):
    data = data.encode() if isinstance(data, str) else data
    return list(extract("tiled", io.BytesIO(data), comment_tags=["Translators:"]))


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "ISO-8859-1"])
def test_properties_members_and_text_objects_are_found_with_their_lines(encoding):
    assert found(TMX.format(encoding).encode(encoding)) == [
        (3, "Café & (more)", [], None),
        (9, "Open", ["Translators: A verb."], "door"),
        (16, "Two\nlines", [], None),
        (18, "Hello", [], None),
    ]


def test_what_is_extracted_is_what_a_game_looks_up(tmp_path):
    (tmp_path / "a.tmx").write_text(TMX.format("UTF-8"), "utf-8", newline="\r\n")
    level = load_map(tmp_path / "a.tmx")
    first, second = level.object(1), level.object(2)
    assert map_text(level.properties["title"]) == _("Café & (more)")
    assert map_text(first.properties["sign"]["says"]) == pgettext("door", "Open")
    assert map_text(second.properties["long"]) == _("Two\nlines")
    assert found((tmp_path / "a.tmx").read_bytes())[2][1] == "Two\nlines"


@pytest.mark.parametrize("text", ["", "Hi", "_()", "_(a) b", "a _(b)", "_[](a)", "_(\0)"])
def test_unmarked_text_stays_as_it_is(text):
    assert map_text(text) == text


@pytest.mark.parametrize(
    "document",
    [
        {"type": "map", "tilewidth": 8, "layers": [], "properties": SAYS},
        {"tilewidth": 8, "layers": [], "properties": {"says": "_(Hi)"}},
        {"tilewidth": 8, "tiles": [{"id": 0, "properties": SAYS}]},
        {"type": "template", "object": {"text": {"text": "_(Hi)"}}},
        {"type": "tileset", "properties": [{"type": "class", "value": {"a": {"b": "_(Hi)"}}}]},
        {"type": "tileset", "properties": [{"type": "list", "value": SAYS}]},
        {"propertyTypes": [{"name": "Sign", "type": "class", "members": SAYS}]},
    ],
)
def test_each_json_form_is_read_with_its_line(document):
    text = json.dumps(document, indent=1)
    assert found(text) == [(text[: text.index("_(Hi)")].count("\n") + 1, "Hi", [], None)]


@pytest.mark.parametrize(
    "text",
    [
        '<tileset><tile><properties><property value="_(Hi)"/></properties></tile></tileset>',
        '<!-- a > b --><template><tileset source="no.tsx"/><object><text>_(Hi)</text></object>'
        "</template>",
    ],
)
def test_tilesets_and_templates_are_read_alone(text):
    assert found(text) == [(1, "Hi", [], None)]


@pytest.mark.parametrize("data", [b"", b"\xff\x00\x80", '{"a": "_(b)"}', "<svg>_(a)", "f(_(a))"])
def test_other_files_have_no_messages(data):
    assert found(data) == []


def test_entities_are_refused_as_when_loading():
    with pytest.raises(MapError, match="line 1: The DOCTYPE"):
        found('<!DOCTYPE map [<!ENTITY a "_(b)">]><map><text>&a;</text></map>')


def test_a_stock_pybabel_finds_the_extractor_by_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.tmx").write_text(TMX.format("UTF-8"), "utf-8")
    (tmp_path / "babel.cfg").write_text("[tiled: **.tmx]\n")
    CommandLineInterface().run(["pybabel", "-q", "extract", "-F", "babel.cfg", "-o", "a.pot", "."])
    assert '#: a.tmx:9\nmsgctxt "door"\nmsgid "Open"' in (tmp_path / "a.pot").read_text("utf-8")
