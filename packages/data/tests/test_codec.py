"""Typed values to and from plain data. Saves test the rest, with colours and vectors."""

import copy
import json
import pickle
from dataclasses import dataclass, field
from enum import Enum
from pathlib import PurePosixPath
from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.data import (
    DataError,
    Length,
    Named,
    Range,
    StoredAs,
    check_version,
    from_data,
    to_data,
)


class Side(Enum):
    LEFT = 1
    RIGHT = 2


class Cell(NamedTuple):
    x: int
    y: int


class Loot(TypedDict):
    kind: Literal["coin", "key"]
    count: "NotRequired[Annotated[int, Range(1, 9), Named('n')]]"


class Celsius:
    def __init__(self, text):
        self.degrees = float(text.removesuffix("C"))

    @classmethod
    def __stored_as__(cls, *notes):
        return str, cls, lambda self: f"{self.degrees}C", "a temperature such as '20C'"


@dataclass
class Room:
    start: Annotated[Cell, Named("from")]
    light: Annotated[int | float, Range(above=0, high=1)] | None = None
    door: Side = Side.LEFT
    loot: Annotated[list[Loot], Length(0, 3)] = field(default_factory=list)
    music: Annotated[PurePosixPath, StoredAs(str, PurePosixPath, str)] | None = None
    notes: dict[str, bool] = field(default_factory=dict)


ROOM = Room(Cell(1, 2), 0.5, Side.RIGHT, [{"kind": "key", "count": 2}], PurePosixPath("a/b"))
DATA = {
    "from": [1, 2],
    "light": 0.5,
    "door": "RIGHT",
    "loot": [{"kind": "key", "n": 2}],
    "music": "a/b",
    "notes": {},
}


def test_rules_apply_in_both_directions():
    assert (to_data(ROOM, Room), from_data(DATA, Room)) == (DATA, ROOM)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"light": 0}, "light: Expected a number above 0 and up to 1, not 0."),
        ({"light": "1"}, "light: Expected a number above 0 and up to 1, not '1'. Remove the"),
        ({"from": [1]}, "from: Expected a list of 2 (x, y), not [1]."),
        ({"door": "RIHGT"}, "door: Unknown Side 'RIHGT'. Did you mean 'RIGHT'?"),
        ({"loot": [{}] * 4}, "loot: It must have at most 3 items, not 4."),
        ({"loot": [{}]}, "loot[0].kind: This key is missing. Add it, as 'coin' or 'key'."),
        ({"loot": [{"kind": "kye"}]}, "not 'kye'. Did you mean 'key'?"),
        ({"loot": [None]}, "loot[0]: Expected a table in braces, not null. Its keys are kind, n."),
        ({"music": 7}, "music: Expected text, not 7. Put it in quotes."),
        ({"lihgt": 1}, "lihgt: Unknown key 'lihgt'. Did you mean 'light'?"),
    ],
)
def test_an_error_gives_the_place_what_was_expected_and_a_fix(change, message):
    with pytest.raises(DataError) as caught:
        from_data(DATA | change, Room)
    assert message in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    "changes",
    [
        {"light": 2},
        {"loot": [{"kind": "key"}] * 4},
        {"loot": [{}]},
        {"loot": [{"kind": "key", "n": 1}]},
    ],
)
def test_a_value_that_breaks_a_rule_is_not_written(changes):
    with pytest.raises(DataError, match=next(iter(changes))):
        to_data(Room(Cell(0, 0), **changes), Room)


def test_rules_with_the_same_numbers_stay_apart():
    assert from_data([7], Annotated[list[int], Length(1, 2)]) == [7]
    assert from_data(2, Annotated[int, Range(1, 2)]) == 2


def test_a_class_can_give_its_own_stored_form():
    assert to_data(from_data("20C", Celsius), Celsius) == "20.0C"
    with pytest.raises(DataError, match="Expected a temperature such as '20C', not 20"):
        from_data(20, Celsius)


def test_a_union_reports_the_type_that_came_nearest():
    with pytest.raises(DataError, match="Did you mean 'LEFT'"):
        from_data("LEFTT", int | Side)


def test_with_on_error_each_bad_value_costs_only_itself():
    loot = [{"kind": "coin", "n": 0}, {"kind": "cion"}, {"kind": "key"}]
    data = {"from": [1, 2], "light": 5, "zzz": 1, "loot": loot, "notes": {"a": 1, "b": True}}
    faults = []
    room = from_data(data, Room, on_error=faults.append)
    assert room == Room(Cell(1, 2), loot=[{"kind": "coin"}, {"kind": "key"}], notes={"b": True})
    places = ["zzz", "light", "loot[0].n", "loot[1].kind", "notes.a"]
    assert [fault.place for fault in faults] == places


def test_with_on_error_a_bad_required_field_of_the_whole_is_raised():
    with pytest.raises(DataError, match=r"from\[1\]"):
        from_data({"from": [1, None]}, Room, on_error=pytest.fail)


def test_unknown_keys_can_be_ignored_and_an_object_is_not_looked_at():
    assert from_data(DATA | {"zzz": 1}, Room, ignore_unknown=True) == ROOM
    assert from_data([odd := {1: float("inf")}], list[object])[0] is odd


@pytest.mark.parametrize(("version", "fix"), [(3, "Update"), ("2", "Set it to 2")])
def test_another_version_is_refused(version, fix):
    check_version({}, 2)
    check_version({"version": 2.0}, 2)
    with pytest.raises(DataError, match=f"version: This reads version 2, not .*{fix}"):
        check_version({"version": version}, 2)


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.sampled_from(["key", "LEFT"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["kind", "n"]), inner)
    ),
    max_leaves=5,
)


@given(st.sampled_from(list(DATA)[1:]), ANYTHING)
def test_on_error_reports_something_exactly_when_a_plain_read_fails(key, value):
    data, faults = DATA | {key: value}, []
    room = from_data(copy.deepcopy(data), Room, on_error=faults.append)
    assert from_data(json.loads(json.dumps(to_data(room, Room))), Room) == room
    if faults:
        with pytest.raises(DataError) as caught:
            from_data(data, Room)
        assert str(caught.value) == str(faults[0])
    else:
        assert from_data(data, Room) == room
