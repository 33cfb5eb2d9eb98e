"""TOML and JSON files read as types, with the line of each error."""

import json
from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.data import FileError, JsonFile, TomlError, TomlFile


@dataclass
class Wave:
    size: int = 1


@dataclass
class Level:
    boss: Wave = field(default_factory=Wave)
    waves: list[Wave] = field(default_factory=list)


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("żółw")

    def load(text, encoding="utf-8", **options):
        is_json = text.lstrip().startswith(("{", "[1"))
        path = folder / ("level.json" if is_json else "level.toml")
        path.write_text(text, encoding, newline="\r\n")
        return (JsonFile if is_json else TomlFile)(path, **options)

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_error_in_json_has_its_line(load, encoding):
    file = load('{"boss": {"size": 2},\n"waves": [{},\n{\n"size": "x"}]}', encoding)
    assert file.read(Wave, "boss") == Wave(2)
    with pytest.raises(FileError) as caught:
        file.read(Level)
    assert (caught.value.line, caught.value.place) == (4, "waves[1].size")


def test_errors_can_be_collected(load):
    file, faults = load("boss = 3\n[[waves]]\nsize = 2\n[[waves]]\nsise = 2"), []
    assert file.read(Level, on_error=faults.append) == Level(waves=[Wave(2), Wave()])
    with file.at("waves", 0, "size", on_error=faults.append):
        raise ValueError("Too few.")
    assert [(type(each), each.line) for each in faults] == [(TomlError, n) for n in (1, 5, 3)]
    assert faults[0].fix.startswith("Write [boss]")


def test_an_absent_key_is_an_empty_table(load):
    assert load("").read(Wave, "boss") == Wave()


def test_a_repeated_key_is_refused_unless_its_values_agree(load):
    assert load('{"boss": {"size": 2, "size": 2}}').read(dict) == {"boss": {"size": 2}}
    with pytest.raises(FileError, match=r"line 2: boss\.size: 'size' is given twice"):
        load('{"boss": {"size": 2,\n"size": 3}}').read(Level)


@pytest.mark.parametrize(
    ("text", "options", "says"),
    [
        ("[1]", {}, "Expected a table"),
        ('{"a": 1,\n}', {}, "line .: .*comma"),
        ('{"a": 1}', {"max_bytes": 4}, "at most 4 bytes"),
        ('{"tilewidth": 8}', {"expected": "a level", "keys": ["waves"]}, "Tiled file, not a level"),
    ],
)
def test_json_that_cannot_be_used_says_why(load, text, options, says):
    with pytest.raises(FileError, match=says):
        load(text, **options)


@given(st.dictionaries(st.text('"{}[],:\\\n a', max_size=4), st.lists(st.text('"}],', max_size=3))))
def test_no_text_moves_the_line_of_a_later_json_key(load, table):
    text = json.dumps({"first": table, "last": 1}, indent=1)
    assert load(text).line_of("last", "absent") == text.count("\n")
