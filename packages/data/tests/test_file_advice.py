"""A refusal names the cause and the fix."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.data import TomlError, TomlFile
from tussock.data.backend import explain_json


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("advice") / "file.toml"


def refusal(path, content):
    path.write_bytes(content)
    with pytest.raises(TomlError) as caught:
        TomlFile(path)
    assert caught.value.fix
    return caught.value


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("a = True", "True is not a value. Write true"),
        ("a = { b = FALSE }", "Write false"),
        ("a = yes", "Write true"),
        ("a = None", "no None. Leave the key out"),
        ("a = #fff", 'in quotes: "#fff"'),
        ("a = #7ad07a  # grass", 'in quotes: "#7ad07a"'),
        ('a = ["#fff", #000]', 'in quotes: "#000"'),
        ("a = { b = #ffffff, c = 1 }", 'in quotes: "#ffffff"'),
        ("a = \u201cred\u201d", "curly.*straight"),
        ('a = "red\u201d', "curly.*straight"),
        ("a = out_back", 'in quotes: "out_back"'),
        ("a = No Way Out", 'in quotes: "No Way Out"'),
        ("a = { ease = linear, b = 1 }", 'in quotes: "linear"'),
        (r"a = art\hero.png", 'in quotes: "art/hero.png"'),
        (r'a = "C:\Users\ada"', "backslash.*with /"),
        (r'a = "art\hero.png"', "backslash.*with /"),
        ("a = 16px", '16px is neither.*"16px"'),
        ("a = 7ad07a", '"7ad07a"'),
        ("a = .5", "Put a 0"),
        ("a = 5.", "Put a 0"),
        ("a = 007", "007 starts with a zero"),
        ("a = 0,5", "Write 1.5"),
        ("a = 1,", "comma"),
        ("a = (1, 2)", "square"),
        ("a =", "no value"),
        ("a: 1", "key = value"),
        ("a = 1 b = 2", "Two keys"),
        ("// a note", "starts with #"),
        ("dark red = 1", '"dark red"'),
        ("grün = 1", '"grün"'),
        ("[my colors]", '"my colors"'),
        ("[colors", r"\[name\]"),
        ("first = 2", "twice"),
        ('a = "red', "closing quote"),
        ('a = "say "hi""', r'written \\"'),
        ("a = { b = 1, }", "comma"),
        ("a = [1 2]", "comma|neither"),
        ("a =\u00a01", "no-break space"),
        ("<<<<<<< HEAD", "merge conflict"),
    ],
)
def test_a_mistake_in_toml_is_named(path, line, says, newline):
    text = f'first = "it\u2019s #fff"  # a = #fff\n{line}\nlast = 1\n'.replace("\n", newline)
    error = refusal(path, text.encode())
    assert error.line == 2
    assert re.search(says, str(error)), error


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("a = 1".encode("utf-16"), "UTF-16.*Save the file as UTF-8"),
        ("a = 1".encode("utf-16-le"), "UTF-16"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs pull"),
        (b"\x89PNG\r\n\x1a\n" + bytes(100_000), "a PNG image, not a TOML file"),
        (b"\x80\0\0\0\xe0\xa5" + bytes(122), "Aseprite"),
        (b"\7\0\xfe\1", "binary"),
        (b"{\\rtf1\\ansi a = 1}", "plain text"),
        (b"a = 1\rb = 2", "CR alone"),
        (b"```toml\na = 1\n```", "Markdown"),
        (b'{"a": 1}', "JSON, not TOML"),
        (b"<!DOCTYPE html>\n<html>", "web page"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_file_of_another_kind_is_named(path, content, says):
    assert re.search(says, str(refusal(path, content)))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('{"a": 1, // why\n"b": 2}', "no comments"),
        ('/* why */ {"a": 1}', "no comments"),
        ('{"a": 1,\n}', "comma comes before"),
        ('{"a": [1, 2,]}', "comma comes before"),
        ("{'a': 1}", "double"),
        ("{a: 1}", 'Write "a"'),
        ('{"a": True}', "Write true"),
        ('{"a": None}', "Write null"),
        ('{"a": hero.png}', '"hero.png"'),
        ('{"a": #fff}', '"#fff"'),
        ("{\u201ca\u201d: 1}", "curly"),
        (r'{"a": "art\hero.png"}', "backslash"),
        (r'{"a": "C:\users"}', "backslash"),
        ('{"a": 1\n"b": 2}', "comma.*missing"),
        ('{"a": "b,\n"c": 2}', "closing quote"),
        ('{"a": [1', "cut short"),
        ('{"a": "b', "cut short"),
        ('{"a": 1}}', "more after"),
        ('{"a" = 1}', "colon"),
        ("[colors]\na = 1", "TOML"),
        ("{\n<<<<<<< HEAD\n", "merge conflict"),
    ],
)
def test_a_mistake_in_json_is_named(text, says):
    with pytest.raises(json.JSONDecodeError) as caught:
        json.loads(text)
    problem, fix, _ = explain_json(caught.value)
    assert re.search(says, f"{problem} {fix}"), problem


@given(st.text("a1 =#[]{}\"',.:\\\n\r\0\x1b\u201c", max_size=14))
def test_any_refusal_is_printable_and_has_a_fix(path, text):
    path.write_bytes(text.encode())
    advice = []
    try:
        TomlFile(path)
    except TomlError as error:
        advice.append((error.problem, error.fix))
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        advice.append(explain_json(error)[:2])
    assert all(fix and (problem + fix).isprintable() for problem, fix in advice)
