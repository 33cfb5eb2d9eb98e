"""A long collection is converted a field at a time, with the results and errors of short ones."""

import math
import sys
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, NotRequired, TypedDict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.data import DataError, Named, Range, from_data, to_data


class Point(NamedTuple):
    x: float
    y: float = 0.0


class Loot(TypedDict):
    count: Annotated[int, Range(0, 9), Named("n")]
    share: NotRequired[Annotated[float, Range(0, 9)]]


@dataclass
class Item:
    name: str
    at: Point
    count: int = 1
    worn: bool = False

    def __post_init__(self):
        if self.name == "cursed":
            raise ValueError("It is cursed.")


@dataclass(kw_only=True)
class Chest:
    loot: Loot
    pair: tuple[int, str | None]
    notes: object


@dataclass
class Door:
    key: int
    uses: int = field(init=False, default=0)


ITEM = {"name": "axe", "at": [1.0, 2.5], "count": 3, "worn": True}
SAMPLES = [
    (Item, ITEM),
    (Item, {"name": "axe", "at": [1], "worn": True}),
    (Item, {"$type": "Item", "name": "axe", "at": [1, 2]}),
    (Chest, {"loot": {"n": 2, "share": 0.5}, "pair": [1, "a"], "notes": [1]}),
    (Door, {"key": 1, "uses": 2}),
    (Any, ITEM),
]
ODD = [0, 7, 10, -1, 2.0, 2**53 + 1, 2**1100, 2**3000, math.nan, math.inf, True, None, "", "é"]
ODD += ["\ud800", "cursed", [], [1], [1, 2, 3], (1, 2), {}, {"n": 1}, {1: 2}]


def with_odd_part(draw, value):
    """A copy in which one part is replaced, or one key is added, removed or moved."""
    if isinstance(value, dict | list | tuple | Item | Chest | Door) and draw(st.integers(0, 5)):
        if isinstance(value, list | tuple):
            at = draw(st.integers(0, len(value) - 1))
            parts = [*value[:at], with_odd_part(draw, value[at]), *value[at + 1 :]]
            return Point(*parts) if isinstance(value, Point) else type(value)(parts)
        copy = {} if isinstance(value, dict) else object.__new__(type(value))
        table = copy if isinstance(value, dict) else vars(copy)
        table |= value if isinstance(value, dict) else vars(value)
        key = draw(st.sampled_from(list(table)))
        change = draw(st.sampled_from("rrrram-")) if copy is table else "r"
        if change == "r":
            table[key] = with_odd_part(draw, table[key])
        elif change == "a":
            table["other"] = 1
        else:
            part = table.pop(key)
            table |= {key: part} if change == "m" else {}
        return copy
    return draw(st.sampled_from(ODD))


@settings(max_examples=600)
@given(st.data(), st.sampled_from(SAMPLES), st.sampled_from([from_data, to_data]))
def test_each_item_is_treated_as_it_would_be_alone(data, sample, convert):
    kind, usual = sample
    if convert is to_data:
        usual = from_data(usual, kind)
    odd, at = with_odd_part(data.draw, usual), data.draw(st.sampled_from([0, 1, 2, 9, 19]))
    values = [odd if index == at else usual for index in range(20)]
    try:
        expected = [convert(each, kind) for each in values]
    except DataError as error:
        alone = (at, *error.keys), error.problem
    else:
        assert repr(convert(values, list[kind])) == repr(expected)
        return
    with pytest.raises(DataError) as caught:
        convert(values, list[kind])
    assert (caught.value.keys, caught.value.problem) == alone


def test_an_error_in_a_long_table_has_its_key():
    table = {str(n): ITEM for n in range(20)} | {"7": ITEM | {"count": "x"}}
    with pytest.raises(DataError, match=r"^\['7'\]\.count: Expected a whole number"):
        from_data(table, dict[int, Item])


def test_an_error_deep_in_long_lists_is_found_without_doubling_the_work_at_each_level():
    data = [math.nan] * 20
    for _ in range(95):
        data = [*[0] * 19, data]
    with pytest.raises(DataError, match="nan cannot be stored") as caught:
        to_data(data, Any)
    assert caught.value.keys == (*[19] * 95, 0)


def test_a_long_list_that_contains_itself_is_refused():
    data = [0] * 20
    data.append(data)
    with pytest.raises(DataError, match="contains itself"):
        to_data(data, Any)


def test_of_several_errors_the_first_in_the_data_is_raised():
    data = [ITEM] * 20
    data[3:6] = ITEM | {"name": "cursed"}, ITEM | {"worn": 1}, ITEM | {"at": [0, "x"]}
    with pytest.raises(DataError, match=r"^\[3\]: These values make no Item: It is cursed"):
        from_data(data, list[Item])
    with pytest.raises(DataError, match=r"^\[4\]\.worn"):
        from_data([*[ITEM] * 4, *data[4:]], list[Item])


made = []


@dataclass
class Leaf:
    number: int

    def __post_init__(self):
        if self.number < 0:
            raise ValueError("It is negative.")
        made.append(self.number)


@dataclass
class Twig:
    left: Leaf
    right: Leaf
    buds: list[Leaf] | list[dict[str, int]]


def test_objects_are_made_once_each_and_in_the_order_of_the_data():
    leaves = [{"number": n} for n in range(40)]
    data = [{"left": leaves[n], "right": leaves[n + 1], "buds": []} for n in range(0, 40, 2)]
    data[9]["buds"] = [{"number": 99}, *[{"number": -1}] * 15]
    made.clear()
    assert from_data(data, list[Twig])[9].buds == data[9]["buds"]
    assert made == [*range(20), 99, *range(20, 40)]

    data[5]["right"] = {"number": -1}
    made.clear()
    with pytest.raises(DataError, match=r"^\[5\]\.right: These values make no Leaf"):
        from_data(data, list[Twig])
    assert made == [*range(11)]


def test_the_rules_are_not_applied_to_each_item_in_turn():
    calls, data = [], [ITEM] * 2000
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
    try:
        to_data(from_data(data, list[Item]), list[Item])
    finally:
        sys.setprofile(None)
    assert calls.count("visit") < 100


def test_a_named_tuples_own_constructor_runs_for_each_item():
    class Above(Point):
        def __new__(cls, x, y):
            return super().__new__(cls, x, abs(y))

    assert from_data([[1.0, -2.0]] * 50, list[Above]) == [(1, 2)] * 50
