"""Typed values in and out of a save, and the values that are refused."""

from __future__ import annotations

import json
import math
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, Flag, IntEnum, auto
from pathlib import Path
from typing import Annotated, Any, Literal, NewType

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.game import DataError, SaveFile, from_data, to_data
from tussock.values import Color, Rect, Vec2

SAMPLE = Path(__file__).parent / "fixtures" / "save-format-1.json"

Coins = NewType("Coins", int)


class Season(Enum):
    SPRING = auto()
    WINTER = auto()


class Power(Flag):
    SWIM = auto()
    FLY = auto()


class Rank(IntEnum):
    LOW = 1


@dataclass(frozen=True)
class Sword:
    edge: int = 1


@dataclass(frozen=True)
class Axe(Sword):
    pass


@dataclass(slots=True)
class Potion:
    sips: int


@dataclass
class Hero:
    name: str = ""
    coins: Coins = 0
    position: Vec2 = field(default_factory=Vec2)
    area: Rect | None = None
    tint: Color = Color.WHITE
    season: Season = Season.SPRING
    powers: Power = Power.SWIM
    mode: Literal["easy", "hard"] = "easy"
    bag: list[Sword | Potion] = field(default_factory=list)
    pet: Potion | None = None
    seen: set[int] = field(default_factory=set)
    best: dict[int, float] = field(default_factory=dict)
    days: dict[Season, tuple[int, ...]] = field(default_factory=dict)
    dug: dict[tuple[int, int], bool] = field(default_factory=dict)
    notes: dict[str, Any] = field(default_factory=dict)


@dataclass
class Link:
    after: Link | Sword | None = None
    visits: int = field(default=0, init=False)


@dataclass
class Doubler:
    size: int

    def __post_init__(self):
        assert self.size >= 0, "a size is not negative"
        self.size *= 2


HERO = Hero(
    "Zoë 蜂",
    3,
    Vec2(12.5, -40),
    Rect(0, 0, 64, 32),
    Color.parse("#7ad07a80"),
    Season.WINTER,
    Power.SWIM | Power.FLY,
    "hard",
    [Sword(2), Potion(1)],
    Potion(4),
    {10, 2},
    {-1: 9.5},
    {Season.SPRING: (1, 2)},
    {(3, 4): True},
    {"any": [None, 1, "plain data"]},
)


def test_the_sample_of_format_1_opens():
    hero = SaveFile(SAMPLE, Hero).read()
    assert hero == HERO
    assert (type(hero.position), type(hero.area), type(hero.tint)) == (Vec2, Rect, Color)


def test_a_save_is_written_as_the_sample_is(tmp_path):
    SaveFile(tmp_path / "s.json", Hero).write(HERO)
    ours, sample = (json.loads(path.read_bytes()) for path in (tmp_path / "s.json", SAMPLE))
    assert ours | {"saved_at": ""} == sample | {"saved_at": ""}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_from_a_windows_editor_opens(tmp_path, encoding):
    path = tmp_path / "spël.json"
    path.write_text(SAMPLE.read_text("utf-8"), encoding, newline="\r\n")
    assert SaveFile(path, Hero).read() == HERO


def test_a_dataclass_with_no_defaults_needs_one_given_when_there_is_no_save(tmp_path):
    save = SaveFile(tmp_path / "s.json", Potion)
    assert save.read(Potion(1)) == Potion(1)
    with pytest.raises(TypeError, match="no save yet"):
        save.read()


def test_fields_added_later_take_their_defaults():
    assert from_data({"coins": 5}, Hero) == Hero(coins=5)


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (float | int, 2**60 + 1),
        (int | float, 1.0),
        (int | bool, True),
        (Season | str, "autumn"),
        (Season | str, Season.WINTER),
        (Sword | Axe, Axe()),
        (Vec2 | Rect, Rect(1.0, 2.0, 3.0, 4.0)),
        (Literal[1, True, Season.WINTER], True),
        (Literal[1, True, Season.WINTER], Season.WINTER),
        (frozenset[Sword], frozenset([Sword(2)])),
        (dict[int | str, int], {1: 1, "1": 2}),
        (dict[Rank, tuple[()]], {Rank.LOW: ()}),
        (Power, Power(0)),
        (int, 2**128),
    ],
    ids=str,
)
def test_a_value_comes_back_with_its_own_type(kind, value):
    assert repr(from_data(json.loads(json.dumps(to_data(value, kind))), kind)) == repr(value)


def test_numpy_numbers_suit_number_fields():
    data = to_data(Hero(coins=np.int32(4), position=Vec2(*np.float32([0.1, 2]))), Hero)
    assert from_data(json.loads(json.dumps(data)), Hero).position.x == np.float32(0.1)


def test_a_field_outside_the_constructor_is_kept():
    link = Link(Link(Sword()))
    link.after.visits = 7
    assert from_data(to_data(link, Link), Link) == link


def nested(depth, wrap=lambda inner: [inner], inner=None):
    for _ in range(depth):
        inner = wrap(inner)
    return inner


def cycle():
    data = {}
    data["me"] = data
    return data


REFUSED = {
    "NaN": (dict, {"a": [math.nan]}, "a[0]: nan"),
    "infinity": (Hero, Hero(position=Vec2(0, math.inf)), "position[1]: inf"),
    "an int key": (dict, {"a": {1: 2}}, "a: The key 1"),
    "a tuple": (dict, {"a": (1, 2)}, "a: A tuple"),
    "a set": (dict, {"a b": {1}}, "['a b']: A set"),
    "an IntEnum": (dict, {"a": Rank.LOW}, "a: A Rank"),
    "a defaultdict": (dict, {"a": defaultdict(int)}, "a: A defaultdict"),
    "a dataclass": (dict, Hero(), "not a Hero"),
    "a huge int": (dict, {"a": 10**5000}, "a: The number has more than"),
    "a surrogate": (dict, {"a": "\ud800"}, "lone surrogate"),
    "a surrogate key": (dict, {"\udc80": 1}, "lone surrogate"),
    "a cycle": (dict, cycle(), "contains itself"),
    "deep lists": (dict, {"a": nested(5000)}, "100 levels"),
    "deep records": (Link, nested(5000, Link), "100 levels"),
    "too much text": (dict, {"a": ["x" * 2**20] * 10_000}, "32 MB"),
    "too many bytes": (dict, {"a": ["蜂" * 2**20] * 11}, "32 MB"),
    "a float for an int": (Hero, Hero(coins=1.5), "coins: Expected a whole number"),
    "an inexact float": (Hero, Hero(best={1: 2**60 + 1}), "best['1']: A float cannot hold"),
    "a subclass": (Hero, Hero(bag=[Sword(), Axe()]), "bag[1]"),
    "a wrong literal": (Hero, Hero(mode="medium"), "mode: Expected 'easy' or 'hard'"),
    "an ambiguous union": (list[str | Season], [Season.WINTER], "[0]: It would read back as text"),
    "a changing __post_init__": (Doubler, Doubler(1), "__post_init__"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_would_not_read_back_is_refused_before_the_disk_is_touched(tmp_path, case):
    kind, value, message = REFUSED[case]
    path = tmp_path / "s.json"
    path.write_bytes(b"the old file")
    with pytest.raises(DataError) as caught:
        SaveFile(path, kind).write(value)
    assert message in str(caught.value)
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"the old file")]


def test_shared_lists_that_multiply_are_refused():
    with pytest.raises(DataError, match="2,000,000 values"):
        to_data(nested(60, lambda inner: [inner, inner], [None] * 1000), list)


@pytest.mark.parametrize(
    ("data", "keys", "message"),
    [
        ({"coin": 1}, ("coin",), "Did you mean 'coins'?"),
        ({"coins": True}, ("coins",), "a whole number, not true"),
        ({"pet": {}}, ("pet", "sips"), "missing"),
        ({"bag": [{"$type": "Potion", "sips": "x"}]}, ("bag", 0, "sips"), "bag[0].sips: Exp"),
        ({"bag": [{"$type": "Swrod"}]}, ("bag", 0), "Did you mean 'Sword'?"),
        ({"season": "winter"}, ("season",), "Did you mean 'WINTER'?"),
        ({"position": [1]}, ("position",), "a list of 2"),
        ({"tint": "#12"}, ("tint",), "a colour"),
        ({"best": {"01": 1}}, ("best", "01"), "a whole number"),
        ({"dug": [[[1, 2], 3]]}, ("dug", 0, 1), "true or false"),
    ],
)
def test_an_error_leads_to_the_field(data, keys, message):
    with pytest.raises(DataError) as caught:
        from_data(data, Hero)
    assert caught.value.keys == keys
    assert message in str(caught.value)


def test_a_dataclass_may_refuse_its_values():
    with pytest.raises(DataError, match=r"\[0\]: .*a size is not negative"):
        from_data([{"size": -1}], list[Doubler])


def test_a_type_that_cannot_be_stored_is_named():
    with pytest.raises(TypeError, match=r"bytes.*cannot be stored"):
        to_data([b""], list[bytes])


NUMBERS = st.floats(allow_nan=False, allow_infinity=False)
PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers() | NUMBERS | st.text(max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=8,
)


@settings(max_examples=50)
@given(PLAIN)
def test_plain_data_reads_back_the_same(tmp_path_factory, data):
    save = SaveFile(tmp_path_factory.getbasetemp() / "plain.json")
    save.write({"it": data})
    assert repr(save.read()) == repr({"it": data})


@settings(max_examples=100)
@given(st.sampled_from(list(vars(HERO))), PLAIN)
def test_any_data_gives_a_hero_or_an_error_at_its_field(name, data):
    try:
        outcome = from_data({name: data}, Hero)
    except DataError as error:
        outcome = error.keys[0]
    assert outcome == name or from_data(to_data(outcome, Hero), Hero) == outcome


@pytest.mark.parametrize(
    ("kind", "data", "value"),
    [
        (int, 16.0, 16),
        (int | None, -0.0, 0),
        (int | str, 16.0, 16),
        (int | float, 16.0, 16.0),
        (Literal[1, 2], 2.0, 2),
        (list[int] | list[float], [1.0], [1.0]),
        (list[int | str] | str, [1.0, "a"], [1, "a"]),
        (dict[tuple[int, int], int], [[[1.0, 2.0], 3.0]], {(1, 2): 3}),
    ],
)
def test_a_whole_float_is_a_whole_number_unless_a_float_is_allowed(kind, data, value):
    assert repr(from_data(data, kind)) == repr(value)


def test_a_whole_float_is_stored_as_a_whole_number():
    assert repr(to_data([32 / 2], list[int])) == "[16]"


@pytest.mark.parametrize("number", [16.5, 1e300, float("nan"), True])
def test_any_other_number_is_no_whole_number(number):
    with pytest.raises(DataError, match="Expected a whole number"):
        from_data(number, int | str)


def test_a_whole_float_of_numpys_is_stored_as_a_whole_number():
    assert repr(to_data([np.float32(16), np.float64(3)], list[int])) == "[16, 3]"


@dataclass
class Axe:
    edge: int


@dataclass
class Saw:
    edge: int


@dataclass
class Crate:
    items: list[Annotated[Axe | Saw | None, "loot"] | Crate]


def test_an_annotated_union_inside_another_adds_its_types_to_that_one():
    crate = Crate([Saw(1), None, Axe(2), Crate([])])
    data = to_data(crate, Crate)
    assert data["items"][:2] == [{"$type": "Saw", "edge": 1}, None]
    assert from_data(data, Crate) == crate
