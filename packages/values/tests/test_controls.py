import dataclasses
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.values import (
    PAD_SLOTS,
    Device,
    Key,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MouseFocused,
    PadAxis,
    PadButton,
    PadSlots,
    UnknownNameError,
    WindowFocused,
    control_name,
    parse_button,
    parse_control,
)

CONTROLS = [*Key, *MouseButton, *PadButton, *PadAxis]


@pytest.mark.parametrize("spell", [str, str.lower, str.upper])
def test_every_control_is_read_back_from_its_name(spell):
    for control in CONTROLS:
        assert parse_control(spell(control_name(control))) is control


def test_no_two_controls_are_equal_so_they_can_share_a_dictionary():
    assert len(set(CONTROLS)) == len(CONTROLS)


def test_names_are_as_a_player_would_write_them():
    controls = [Key.PAGE_UP, Key.DIGIT_7, MouseButton.LEFT, PadButton.A, PadAxis.LEFT_X]
    assert list(map(control_name, controls)) == ["PageUp", "7", "Mouse.Left", "Pad.A", "Pad.LeftX"]
    assert list(map(parse_control, ["page_up", "Esc", "Return", Key.A])) == [
        Key.PAGE_UP,
        Key.ESCAPE,
        Key.ENTER,
        Key.A,
    ]


@given(st.text(min_size=2).map("?".__add__) | st.integers() | st.none())
def test_anything_else_is_an_unknown_name(name):
    with pytest.raises(UnknownNameError, match="Unknown key or button"):
        parse_control(name)


def test_a_misspelt_key_gets_the_nearest_and_a_short_list_even_across_processes():
    with pytest.raises(UnknownNameError, match=r"Did you mean 'Space'\?.* more\.") as caught:
        parse_control("Spcae")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_an_axis_is_not_a_button():
    assert parse_button("Pad.A") is PadButton.A
    with pytest.raises(ValueError, match="is an axis"):
        parse_button("Pad.LeftX")


def test_each_slot_has_a_device_and_the_keyboard_is_true_but_has_no_slot():
    assert [Device.pad(slot).slot for slot in range(PAD_SLOTS)] == list(range(PAD_SLOTS))
    assert Device.KEYBOARD
    assert Device.KEYBOARD.slot is None


@pytest.mark.parametrize("slot", [-1, PAD_SLOTS])
def test_a_slot_out_of_range_is_refused(slot):
    with pytest.raises(ValueError, match="slots run from 0"):
        Device.pad(slot)


def test_events_are_values_that_differ_by_kind():
    assert len({KeyPressed(Key.A), KeyPressed(Key.A), KeyReleased(Key.A)}) == 2
    assert WindowFocused(True) != MouseFocused(True)
    with pytest.raises(dataclasses.FrozenInstanceError):
        KeyPressed(Key.A).key = Key.B


def test_a_pad_announced_twice_keeps_its_one_slot():
    slots = PadSlots()
    assert [slots.connect(1, "x"), slots.connect(1, "x"), slots.connect(2, "x")] == [0, 0, 1]


def test_pads_replugged_in_reverse_order_get_their_own_slots_back():
    slots = PadSlots()
    slots.connect(1, "xbox")
    slots.connect(2, "switch")
    assert [slots.disconnect(1), slots.disconnect(2), slots.disconnect(2)] == [0, 1, None]
    assert [slots.connect(3, "switch"), slots.connect(4, "xbox")] == [1, 0]


def test_a_pad_too_many_gets_no_slot_until_one_is_freed():
    slots = PadSlots()
    assert [slots.connect(n, "twin") for n in range(PAD_SLOTS + 1)] == [*range(PAD_SLOTS), None]
    slots.disconnect(3)
    assert slots.connect(PAD_SLOTS, "twin") == 3


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 10), st.sampled_from("abc")), max_size=60))
def test_no_two_pads_share_a_slot_and_none_moves_while_plugged_in(steps):
    slots, held = PadSlots(), {}
    for plugged, pad, hardware in steps:
        if not plugged:
            assert slots.disconnect(pad) == held.pop(pad, None)
        elif (slot := slots.connect(pad, hardware)) is not None:
            held.setdefault(pad, slot)
        assert len(set(held.values())) == len(held)
        assert [slots.slot_of(n) for n in range(11)] == [held.get(n) for n in range(11)]
