"""Devices, input maps and actions."""

import math
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.input import ActionReader, Actions, Binding, Input, InputMap
from tussock.values import (
    Device,
    Key,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MouseMoved,
    MousePressed,
    PadAxis,
    PadButton,
    PadConnected,
    PadMoved,
    PadPressed,
    TextEntered,
    UnknownNameError,
    WheelMoved,
    WindowFocused,
)

PAD = Device.pad(0)
DOWN, UP = KeyPressed(Key.SPACE), KeyReleased(Key.SPACE)


@pytest.fixture
def reader():
    return ActionReader(Input())


def tick(reader, *events):
    for event in events:
        reader.input.feed(event)
    reader.input.advance()
    return reader.read()


def fire(actions):
    return actions.pressed("fire"), actions.down("fire"), actions.released("fire")


def test_pressed_and_released_last_one_tick(reader):
    frames = [[DOWN], [KeyPressed(Key.SPACE, repeat=True)], [], [UP], []]
    assert [fire(tick(reader, *events)) for events in frames] == [
        (True, True, False),
        (False, True, False),
        (False, True, False),
        (False, False, True),
        (False, False, False),
    ]


def test_a_tap_between_two_ticks_is_down_for_exactly_one(reader):
    assert fire(tick(reader, DOWN, UP)) == (True, True, False)
    assert fire(tick(reader)) == (False, False, True)


@given(frames=st.lists(st.tuples(st.integers(0, 2), st.integers(1, 3)), max_size=20))
def test_every_press_and_release_is_seen_once(frames):
    reader, changes, seen = ActionReader(Input()), 0, []
    for count, ticks in [*frames, (0, 4)]:
        for _ in range(count):
            reader.input.feed(UP if changes % 2 else DOWN)
            changes += 1
        seen += [fire(tick(reader)) for _ in range(ticks)]
    pressed, down, released = zip(*seen, strict=True)
    assert (sum(pressed), down[-1], sum(released)) == (
        (changes + 1) // 2,
        changes % 2,
        changes // 2,
    )


@pytest.mark.parametrize("held", [False, True])
def test_taps_made_during_a_stall_are_soon_over_and_end_right(reader, held):
    tick(reader, *[DOWN, UP] * 100, *[DOWN] * held)
    for _ in range(33):
        tick(reader)
    assert fire(tick(reader)) == (False, held, False)


def test_every_tap_of_one_button_in_a_slow_frame_is_a_press(reader):
    presses = [fire(tick(reader, *[DOWN, UP] * 12))[0]]
    presses += [fire(tick(reader))[0] for _ in range(20)]
    assert sum(presses) == 12


def test_losing_focus_lets_go_of_keys_and_mouse_buttons(reader):
    tick(reader, DOWN, MousePressed(MouseButton.LEFT, 1, 2))
    assert reader.input.down(MouseButton.LEFT)
    assert fire(tick(reader, WindowFocused(False))) == (False, False, True)
    assert not reader.input.down(MouseButton.LEFT)
    assert reader.input.feed(UP) == []


def test_raw_input_answers_by_id_or_name_and_only_for_its_own_device(reader):
    state = reader.input
    state.feed(DOWN)
    assert (state.down_now("Space"), state.down("Space")) == (True, False)
    tick(reader, PadConnected(0, "Pad"), PadMoved(0, PadAxis.LEFT_X, 0.1))
    assert state.down(Key.SPACE) is state.down("Space") is state.pressed("Space") is True
    assert not state.down(Key.SPACE, PAD)
    assert (state.axis("Pad.LeftX", PAD), state.axis(PadAxis.LEFT_X, Device.KEYBOARD)) == (0.1, 0)
    with pytest.raises(UnknownNameError, match="Did you mean 'Space'"):
        state.down("Spcae")


def test_a_pad_that_was_never_announced_is_not_heard():
    state = Input()
    for event in (PadPressed(0, PadButton.A), PadMoved(9, PadAxis.LEFT_X, 1), PadConnected(99, "")):
        assert state.feed(event) == []


def test_the_mouse_and_text_add_up_over_a_tick_and_then_rest(reader):
    moves = MouseMoved(10, 10), MouseMoved(12, 15), MouseMoved(13, 15)
    actions = tick(reader, *moves, *[WheelMoved(0, 1), TextEntered("é")] * 2)
    assert (actions.mouse, actions.text) == (((13, 15), (3, 5), (0, 2)), "éé")
    tick(reader)
    assert (actions.mouse, actions.text) == (((13, 15), (0, 0), (0, 0)), "")
    assert reader.input.events == ()


@pytest.mark.parametrize(
    ("keys", "value"), [("LEFT", -1), ("D", 1), ("LEFT RIGHT", 0), ("LEFT D", -1), ("A D RIGHT", 1)]
)
def test_opposite_keys_cancel_and_the_earlier_pair_wins(reader, keys, value):
    assert tick(reader, *(KeyPressed(Key[key]) for key in keys.split())).axis("move_x") == value


@pytest.mark.parametrize(
    ("raw", "value"), [(0.15, 0), (-0.1, 0), (0.575, 0.5), (-1, -1), (7, 1), (math.nan, 0)]
)
def test_a_stick_has_a_rescaled_dead_zone(raw, value):
    state = Input()
    reader = ActionReader(state, device=PAD)
    state.feed(PadConnected(0, "Pad"))
    state.feed(PadMoved(0, PadAxis.LEFT_X, raw))
    assert tick(reader).vector() == pytest.approx((value, 0))
    state.feed(PadPressed(0, PadButton.LEFT))
    assert tick(reader).axis("move_x") == -1


def test_a_second_button_of_a_held_action_is_no_new_press(reader):
    tick(reader, DOWN)
    assert not tick(reader, KeyPressed(Key.ENTER)).pressed("ui_confirm")
    assert not tick(reader, UP).released("ui_confirm")


@pytest.mark.parametrize("query", ["axis", "down", "pressed", "released"])
def test_an_undeclared_action_lists_the_declared_ones(reader, query):
    for actions in (Actions(), tick(reader)):
        with pytest.raises(UnknownNameError, match=r"Did you mean 'fire'.*move_x"):
            getattr(actions, query)("fier")


def test_actions_built_by_hand_are_consistent():
    actions = Actions(axes={"turn": -0.75}, pressed="jump", down=["fire"], released=["duck"])
    assert fire(actions) == (False, True, False)
    assert (actions.down("jump"), actions.axis("jump"), actions.down("turn")) == (True, 1, True)
    assert (actions.released("duck"), actions.down("duck")) == (True, False)


def test_a_custom_map_has_the_ui_actions_and_merging_copies():
    custom = InputMap({"jump": "Space", "ui_cancel": ["Q"]}, dead_zone=0.3)
    merged = custom.merge({"jump": Key.W})
    assert "ui_confirm" in custom
    assert "fire" not in custom
    assert (custom["jump"], custom["ui_cancel"]) == (Binding(Key.SPACE), Binding(Key.Q))
    assert (merged["jump"], merged.dead_zone) == (Binding("W"), 0.3)


@pytest.mark.parametrize(
    ("build", "error"),
    [
        (lambda: Binding(), "at least one"),
        (lambda: InputMap({"a": []}), "at least one"),
        (lambda: Binding("Spcae"), "Did you mean 'Space'"),
        (lambda: Binding(pairs=("Left", "Right")), "list such as"),
        (lambda: Binding(stick="Space"), "takes an axis"),
        (lambda: Binding("Pad.LeftX"), "is an axis"),
        (lambda: InputMap(dead_zone=1), "dead zone"),
        (lambda: InputMap(dead_zone=math.nan), "dead zone"),
    ],
)
def test_a_bad_binding_is_refused_when_it_is_made(build, error):
    with pytest.raises((ValueError, UnknownNameError), match=error):
        build()


def test_a_raw_button_is_released_in_one_tick():
    state, seen = Input(), []
    for event in (DOWN, UP):
        state.feed(event)
    for _ in range(3):
        state.advance()
        seen.append((state.pressed("Space"), state.released("Space")))
    assert seen == [(True, False), (False, True), (False, False)]


def test_a_copy_of_actions_outlasts_its_tick(reader):
    kept = Actions()
    kept.copy_from(tick(reader, DOWN, TextEntered(" ")))
    assert fire(tick(reader, UP)) == (False, False, True)
    assert (
        fire(kept),
        kept.text,
    ) == ((True, True, False), " ")
    assert kept.all_down() == reader.actions.all_released() == ["ui_confirm", "fire"]


def test_importing_it_loads_neither_numpy_nor_pillow():
    code = "import sys, tussock.input; sys.exit('numpy' in sys.modules or 'PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
