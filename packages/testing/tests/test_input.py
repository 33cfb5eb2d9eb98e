"""The Harness's keyboard, mouse and gamepads, as a game's nodes see them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.game import Game
from tussock.scenegraph import InputMap, Node2D
from tussock.testing import Harness, parse_script
from tussock.values import (
    PAD_SLOTS,
    Device,
    FileDropped,
    Key,
    MouseButton,
    PadButton,
    UnknownNameError,
    control_name,
)

BUTTONS = {"up": "Up", "key": "Right", "fire": ["Space", "Pad.X"]}
BUTTONS |= {"click": "Mouse.Left", "menu": "Mouse.Right"}


class Listener(Node2D):
    def __init__(self):
        super().__init__()
        self.down, self.texts, self.mice = [], [], []

    def on_control(self, actions):
        self.down.append("+".join(name for name in BUTTONS if actions.down(name)))
        self.texts.append(actions.text)
        self.mice.append(actions.mouse)


@pytest.fixture
def h():
    with Harness(Game(Listener(), seats=3, input_map=InputMap.default().merge(BUTTONS))) as h:
        yield h


def test_a_script_holds_each_stroke_and_rests_a_tick_after_it(h):
    h.keys("Space up*2 wait*2 Up+Space")
    assert h.game.root.down == ["fire", "", "up", "up", "", "", "", "up+fire", ""]


def test_press_and_release_take_no_time_and_two_holds_are_two_presses(h):
    h.press("Up+Space")
    h.release(Key.SPACE)
    h.step(2)
    h.release("Up")
    presses = []
    for _ in range(2):
        h.hold("Space", 1)
        presses.append(h.game.players.primary.actions.pressed("fire"))
    assert h.game.root.down == ["up+fire", "up", "fire", "fire"]
    assert presses == [True, True]


@pytest.mark.parametrize(
    ("script", "error", "message"),
    [
        ("Up Rihgt", UnknownNameError, "Did you mean 'Right'"),
        ("Up +", UnknownNameError, "Unknown key"),
        ("Up Up*", ValueError, "not a stroke"),
        ("Up Up*-1", ValueError, "not a stroke"),
        ("Up *3", ValueError, "not a stroke"),
        ("Up Pad.LeftX", ValueError, "is an axis"),
    ],
)
def test_a_slip_in_a_script_is_refused_before_any_key_is_played(h, script, error, message):
    with pytest.raises(error, match=message):
        h.keys(script)
    h.step()
    assert h.game.root.down == [""]


chords = st.lists(st.sampled_from([*Key, *MouseButton, *PadButton]), max_size=3).map(tuple)


@given(st.lists(st.tuples(chords, st.integers(0, 9999)), max_size=4))
def test_any_strokes_can_be_written_and_read_back(strokes):
    words = [f"{'+'.join(map(control_name, chord)) or 'wait'}*{n}" for chord, n in strokes]
    assert parse_script("\n ".join(words)) == strokes


def test_text_the_wheel_and_any_event_arrive_in_one_tick(h):
    h.type_text("é日")
    h.send(FileDropped("map.tmx"))
    h.scroll(dx=-1, dy=2)
    assert FileDropped("map.tmx") in h.game.input.events
    h.step()
    assert h.game.root.texts == ["é日", "", ""]
    assert [mouse.wheel for mouse in h.game.root.mice] == [(0, 0), (-1, 2), (0, 0)]
    with pytest.raises(TypeError, match="takes an event"):
        h.send("Space")


@pytest.mark.parametrize("right", [MouseButton.RIGHT, "Mouse.Right", "right"])
def test_clicks_land_on_the_games_screen_whatever_the_window(h, right):
    h.resize(1920, 1080)
    h.click(100, 40)
    h.click(7, 9, right)
    assert h.game.root.down == ["click", "", "menu", ""]
    assert h.game.root.mice[0].position == pytest.approx((100, 40))
    assert h.game.root.mice[2].motion == pytest.approx((-93, -31))


def test_a_pad_has_no_seat_until_it_confirms_and_then_moves_only_its_player(h):
    idle, pad = h.gamepad("Idle"), h.join()
    assert (idle.player, pad.player.index, pad.slot) == (None, 1, 1)
    assert h.game.pads == {0: "Idle", 1: "Virtual Gamepad"}
    pad.stick(1, -1)
    pad.hold("X", 2)
    assert [each.actions.vector() for each in h.game.players] == [(0, 0), (1, -1), (0, 0)]
    assert [each.actions.down("fire") for each in h.game.players] == [False, True, False]


def test_join_fails_when_no_seat_is_left(h):
    h.join()
    h.join()
    with pytest.raises(AssertionError, match="no seat"):
        h.join()


def test_pads_plugged_back_in_reverse_order_get_their_own_seats(h):
    pads = [h.join(), h.join()]
    for pad in pads * 2:
        pad.unplug()
    h.step()
    assert (len(h.game.players.active), pads[0].slot, pads[0].player) == (1, None, None)
    with pytest.raises(RuntimeError, match=r"plug\(\)"):
        pads[0].press("A")
    for pad in reversed(pads):
        pad.plug()
        pad.tap("Pad.A")
    assert [pad.player.index for pad in pads] == [1, 2]


def test_a_script_plugs_in_one_pad_for_its_pad_buttons(h):
    h.keys("Pad.A Pad.A")
    assert [player.device for player in h.game.players] == [Device.KEYBOARD, Device.PAD_0, None]


def test_what_no_real_pad_could_do_is_refused(h):
    pad, *_ = [h.gamepad() for _ in range(PAD_SLOTS)]
    for axis, value in (("LeftX", 1.1), ("LeftTrigger", -0.1), ("RightY", float("nan"))):
        with pytest.raises(ValueError, match="runs from"):
            pad.move(axis, value)
    with pytest.raises(ValueError, match="press it"):
        pad.move("A", 1)
    with pytest.raises(ValueError, match="not a gamepad button"):
        pad.press(Key.A)
    with pytest.raises(RuntimeError, match="slots are taken"):
        h.gamepad()
