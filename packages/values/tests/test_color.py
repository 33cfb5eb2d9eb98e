import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.data import from_data, to_data
from tussock.values import Color, UnknownNameError

channels = st.integers(0, 255)
colors = st.builds(Color, channels, channels, channels, channels)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#7ad07a", (122, 208, 122, 255)),
        (" #7AD07A80\n", (122, 208, 122, 128)),
        ("#f80", (255, 136, 0, 255)),
        ("#f804", (255, 136, 0, 68)),
        ("Teal", (0, 128, 128, 255)),
        ("transparent", (0, 0, 0, 0)),
    ],
)
def test_each_spelling_is_read(text, expected):
    assert Color.parse(text) == expected


@given(colors)
def test_a_colour_survives_hex_packing_pickling_and_copying(color):
    copies = [
        Color.parse(color.hex),
        Color.from_packed(color.packed),
        pickle.loads(pickle.dumps(color)),
        copy.deepcopy(color),
    ]
    assert copies == [color] * 4
    assert {type(each) for each in copies} == {Color}


def test_hex_leaves_out_a_full_alpha_and_packing_puts_red_first():
    assert Color(1, 2, 3).hex == "#010203"
    assert Color(1, 2, 3).with_alpha(4).hex == "#01020304"
    assert Color(1, 2, 3, 4).packed == 0x01020304


def test_every_declared_constant_is_the_colour_of_its_name():
    names = [name for name in Color.__annotations__ if name.isupper()]
    assert len(names) >= 16
    for name in names:
        assert getattr(Color, name) == Color.parse(name)


@given(st.text("0aFg٣_+", max_size=9) | st.text("0aF", max_size=9))
def test_after_a_hash_only_three_four_six_or_eight_hex_digits_are_a_colour(digits):
    if len(digits) in (3, 4, 6, 8) and set(digits) <= set("0aF"):
        assert set(Color.parse(f"#{digits}").hex) <= set("#0af")
    else:
        with pytest.raises(ValueError, match="#rrggbb"):
            Color.parse(f"#{digits}")


def test_a_misspelt_name_is_answered_with_the_nearest():
    with pytest.raises(UnknownNameError, match="Did you mean 'gray'"):
        Color.parse("grey")


@pytest.mark.parametrize("rgb", [(256, 0, 0), (0, -1, 0), (1.0, 0.5, 0.0), ("f", "f", "f")])
def test_a_bad_channel_is_refused_with_the_range(rgb):
    with pytest.raises((TypeError, ValueError), match="whole numbers from 0 to 255"):
        Color(*rgb)


@pytest.mark.parametrize("packed", [-1, 1 << 32])
def test_a_packed_colour_must_fit_four_bytes(packed):
    with pytest.raises(ValueError, match="0xRRGGBBAA"):
        Color.from_packed(packed)


@given(colors, colors, st.floats(-1, 2))
def test_lerp_rounds_to_nearest_and_stops_at_the_ends(a, b, amount):
    part = min(max(amount, 0), 1)
    exact = [x * (1 - part) + y * part for x, y in zip(a, b, strict=True)]
    assert list(a.lerp(b, amount)) == pytest.approx(exact, abs=0.5001)


def test_a_colours_bytes_follow_it_through_copies_and_cannot_be_set():
    color = Color(1, 2, 3)
    assert copy.deepcopy(color).rgba == color.rgba == b"\x01\x02\x03\xff"
    assert color._replace(a=4).rgba == b"\x01\x02\x03\x04"
    with pytest.raises(AttributeError, match="cannot change"):
        color.rgba = b"    "


def test_a_plain_tuple_is_a_colour():
    assert repr(Color.of((1, 2, 3))) == repr(Color(1, 2, 3))
    assert Color.of((1, 2, 3, 4)).a == 4
    assert Color.WHITE.tinted((255, 0, 0)) == Color.BLACK.lerp((255, 0, 0), 1) == Color.RED


@pytest.mark.parametrize("value", ["red", (1, 2), None, (1.0, 0.5, 0), (256, 0, 0)])
def test_anything_else_is_no_colour(value):
    with pytest.raises(TypeError, match=r"Color.parse.*0 to 255"):
        Color.of(value)


def test_a_colour_is_stored_as_text_and_a_subclass_as_its_channels():
    class Paint(Color):
        pass

    assert to_data(Color.RED, Color) == "#ff0000"
    assert to_data(Paint(1, 2, 3), Paint) == [1, 2, 3, 255]
    assert type(from_data([1, 2, 3, 255], Paint)) is Paint
