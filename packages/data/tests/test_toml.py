import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.data import TomlError, TomlFile

AWKWARD = '''\
# [window] width = 1
story = """
[window]
width = "2" \\"""
"""
list = [  # ]
  1, "]",
]
a.'b.c' = { d = 1 }
  [window]  # it's here
"width" = 3
[[wave]]
size = 1
[[wave]]
size = 2
[wave.boss]
name = \'\'\'it's\'\'\'\'
hp = 4'''


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("żółw") / "file.toml"

    def load(text, encoding="utf-8", newline="\n"):
        path.write_text(text, encoding, newline=newline)
        return TomlFile(path)

    return load


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_key_is_found_past_strings_and_comments_that_look_like_it(load, encoding, newline):
    file = load(AWKWARD, encoding, newline)
    lines = {
        ("list", 1): 6,
        ("a", "b.c", "d"): 9,
        ("window",): 10,
        ("window", "width"): 11,
        ("window", "absent"): 10,
        ("wave", 0, "size"): 13,
        ("wave", 1, "size"): 15,
        ("wave", 1, "boss", "hp"): 18,
        ("absent",): None,
    }
    assert {key: file.line_of(*key) for key in lines} == lines


@given(st.lists(st.text("\"'[]{}#\\\n =a", max_size=8), max_size=5), st.booleans())
def test_no_string_moves_the_line_of_a_later_key(load, texts, literal):
    def quoted(text):
        return f"'''{text}'''" if literal and "'''" not in text else json.dumps(text)

    head = "".join(f"k{i} = [{quoted(text)}]\n" for i, text in enumerate(texts))
    assert load(head + "last = 1").line_of("last") == head.count("\n") + 1


def test_an_error_carries_its_place_as_data(load):
    file = load(AWKWARD)
    with pytest.raises(TomlError) as caught, file.at("wave"), file.at("wave", 1, "size"):
        raise ValueError("Too many.")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.path, error.line, error.place) == (file.path, 15, "wave[1].size")
    assert str(error) == f"{file.path}:15: wave[1].size: Too many."


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        ("a = 1\nb = \n", "utf-8", ":2: The key has no value"),
        ("a = 1\nb = [", "utf-8", ":2: The file ends inside a list"),
        ("a = 1\nb = 'é'", "cp1252", ":2: .*Save the file as UTF-8"),
        ("a." * 40 + "a = 1", "utf-8", ": .*nested too deeply"),
    ],
)
def test_a_file_that_cannot_be_read_says_where(load, text, encoding, message):
    with pytest.raises(TomlError, match=f"file.toml{message}"):
        load(text, encoding)
