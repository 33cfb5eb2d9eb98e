"""Editing, storing and halving input maps."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.input import ActionReader, Binding, BindingsError, Input, InputMap
from tussock.values import Device, Key, MouseButton, PadAxis, PadButton, PadConnected, PadMoved

KEYS, PAD = Device.KEYBOARD, Device.pad(0)
DEFAULT = InputMap.default()
TRIGGERS = [PadAxis.LEFT_TRIGGER, PadAxis.RIGHT_TRIGGER]

buttons = st.sampled_from([*Key, *MouseButton, *PadButton, *TRIGGERS])
bindings = st.builds(
    lambda some, pairs, stick: Binding(*some, pairs=pairs, stick=stick),
    st.lists(buttons, min_size=1, max_size=3),
    st.lists(st.tuples(buttons | st.none(), buttons | st.none()), max_size=2),
    st.none() | st.sampled_from(PadAxis),
)


@settings(max_examples=40)
@given(st.dictionaries(st.sampled_from(list(DEFAULT)), bindings, max_size=3), st.floats(0, 0.9))
def test_a_map_survives_json_whole_or_as_changes(changes, dead_zone):
    mine = InputMap({**DEFAULT, **changes}, dead_zone=dead_zone)
    for data in (mine.to_data(), mine.to_data(DEFAULT)):
        loaded = DEFAULT.with_data(json.loads(json.dumps(data)))
        assert (loaded, loaded.dead_zone) == (mine, dead_zone)


def test_stored_changes_survive_a_version_with_other_actions():
    old = InputMap({"jump": "Z", "run": "X", "dig": "C"})
    data = old.rebind("jump", "J").rebind("dig", "K").to_data(old)
    loaded = InputMap({"jump": "Z", "run": "Shift", "swim": "V"}).with_data(data)
    assert loaded == InputMap({"jump": "J", "run": "Shift", "swim": "V"})


def fire(binding):
    return {"version": 1, "actions": {"fire": binding}}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "table with a version"),
        ({"version": True}, "table with a version"),
        ({"version": 2}, "reads version 1, not 2"),
        ({"version": 1, "actions": []}, "actions: Expected a table"),
        ({"version": 1, "actions": {}, "dead_zone": float("nan")}, "dead_zone: .*below 1"),
        (fire("Space"), "actions.fire: Expected a table"),
        (fire({}), "fire.*at least one"),
        (fire({"button": ["A"]}), "Did you mean 'buttons'"),
        (fire({"buttons": "AB"}), "buttons: Expected a list"),
        (fire({"buttons": ["A"] * 1000}), "at most 256"),
        (fire({"buttons": ["Spcae"]}), "fire.*Did you mean 'Space'"),
        (fire({"buttons": [[None]]}), "Unknown key"),
        (fire({"pairs": [["A"]]}), "pairs.0.: Expected a list of 2"),
        (fire({"stick": "A"}), "takes an axis"),
    ],
)
def test_bad_data_is_refused_with_its_place(data, message):
    with pytest.raises(BindingsError, match=message):
        DEFAULT.with_data(data)


def test_rebinding_replaces_the_first_control_of_that_device_in_a_copy():
    edited = DEFAULT.rebind("fire", "Mouse.Left").rebind("fire", "Pad.RightTrigger")
    assert edited["fire"] == Binding("Mouse.Left", "Pad.RightTrigger")
    assert InputMap.default() == DEFAULT
    moved = DEFAULT.rebind("move_x", "J", -1).rebind("move_x", "Pad.RightX", 1)
    assert moved.controls_for("move_x", KEYS, -1) == (Key.J, Key.A)
    assert moved.controls_for("move_x", PAD, -1) == (PadButton.LEFT, PadAxis.RIGHT_X)


def test_rebinding_to_a_second_choice_makes_it_the_first():
    assert DEFAULT.rebind("move_x", "A", -1).controls_for("move_x", KEYS, -1) == (Key.A, Key.LEFT)


def test_an_axis_gains_and_loses_its_ends_one_at_a_time():
    turn = InputMap({"turn": Binding(stick="Pad.LeftX")})
    turn = turn.rebind("turn", "Q", -1).rebind("turn", "Pad.B", 1).rebind("turn", "E", 1)
    assert turn["turn"].pairs == ((Key.Q, Key.E), (None, PadButton.B))
    turn = turn.unbind("turn", "Pad.B", 1).unbind("turn", "Q", -1).unbind("turn", "Pad.LeftX", 1)
    assert turn["turn"] == Binding(pairs=[(None, "E")])
    with pytest.raises(ValueError, match="at least one"):
        turn.unbind("turn", "E", 1)
    with pytest.raises(ValueError, match="E is not bound to 'turn' with sign -1"):
        turn.unbind("turn", "E", -1)


def test_two_triggers_make_an_analog_axis():
    state = Input()
    gas = InputMap({"gas": Binding(pairs=[TRIGGERS])}, dead_zone=0)
    reader = ActionReader(state, gas, PAD)
    for event in PadConnected(0, ""), PadMoved(0, TRIGGERS[0], 1), PadMoved(0, TRIGGERS[1], 0.25):
        state.feed(event)
    state.advance()
    assert reader.read().axis("gas") == -0.75


def test_the_halves_have_every_action_and_share_no_key():
    def keys(side):
        half = DEFAULT.half(side)
        each = [{c for c in binding.controls if isinstance(c, Key)} for binding in half.values()]
        assert all(each)
        assert half.controls_for("move_x", PAD, 1) == DEFAULT.controls_for("move_x", PAD, 1)
        return set().union(*each)

    assert not keys("left") & keys("right")
    assert "fire" not in InputMap().half("left")
