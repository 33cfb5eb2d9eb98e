"""Gamepads, through GLFW's own Linux code."""

import pytest

from tussock.values import (
    PAD_SLOTS,
    PadAxis,
    PadButton,
    PadConnected,
    PadDisconnected,
    PadMoved,
    PadPressed,
    PadReleased,
)

PAD_EVENTS = PadConnected, PadDisconnected, PadMoved, PadPressed, PadReleased
XBOX = "Xbox 360 Controller"
HOMEMADE = "f00d 0001 0001"
HOMEMADE_GUID = "030000000df000000100000001000000"


@pytest.fixture
def start(start_child, ports):
    return lambda **env: start_child(**ports.env, **env)


def heard(platform):
    """The kernel has a device's events once they are written, so one poll finds them all."""
    return [event for event in platform.poll() if isinstance(event, PAD_EVENTS)]


def test_every_control_arrives_under_its_name(start, ports):
    pad = ports.plug()
    platform = start().open()
    assert heard(platform) == [PadConnected(0, XBOX)]
    for button in PadButton:
        for down, kind in ((True, PadPressed), (False, PadReleased)):
            pad.button(button, down)
            assert heard(platform) == [kind(0, button)]
    for axis in PadAxis:
        least = 0.2 if "TRIGGER" in axis.name else -1.0
        for value in (1.0, least, 0.0):
            pad.axis(axis, value)
            assert heard(platform) == [PadMoved(0, axis, pytest.approx(value, abs=1 / 2048))]
    assert heard(platform) == []


def test_unplugging_lets_go_and_each_pad_gets_its_slot_back(start, ports):
    other = "045e 028e 0110"
    platform = start().open()
    first, second = ports.plug(), ports.plug(other)
    assert heard(platform) == [PadConnected(0, XBOX), PadConnected(1, XBOX)]
    first.announce_again()
    assert heard(platform) == []

    first.axis(PadAxis.LEFT_X, 1)
    first.button(PadButton.A, True)
    assert heard(platform) == [PadPressed(0, PadButton.A), PadMoved(0, PadAxis.LEFT_X, 1)]
    first.unplug()
    second.unplug()
    assert heard(platform) == [
        PadReleased(0, PadButton.A),
        PadMoved(0, PadAxis.LEFT_X, 0),
        PadDisconnected(0),
        PadDisconnected(1),
    ]

    second = ports.plug(other)
    assert heard(platform) == [PadConnected(1, XBOX)]
    ports.plug()
    second.button(PadButton.B, True)
    assert heard(platform) == [PadPressed(1, PadButton.B), PadConnected(0, XBOX)]


def test_a_pad_swapped_for_another_between_polls_is_noticed(start, ports):
    pad = ports.plug()
    platform = start().open()
    heard(platform)
    pad.unplug()
    ports.plug("045e 028e 0570")
    assert heard(platform) == [PadDisconnected(0), PadConnected(0, "Torid")]


def test_every_window_hears_of_every_pad(start, ports):
    pad = ports.plug()
    child = start()
    first = child.open()
    assert heard(first) == [PadConnected(0, XBOX)]
    second = child.open()
    pad.button(PadButton.X, True)
    assert heard(second) == [PadConnected(0, XBOX), PadPressed(0, PadButton.X)]
    assert heard(first) == [PadPressed(0, PadButton.X)]


def test_a_ninth_pad_waits_for_a_free_slot(start, ports):
    platform = start().open()
    pads = [ports.plug() for _ in range(PAD_SLOTS + 1)]
    assert heard(platform) == [PadConnected(slot, XBOX) for slot in range(PAD_SLOTS)]
    pads[2].unplug()
    assert heard(platform) == [PadDisconnected(2), PadConnected(2, XBOX)]


def test_an_unknown_revision_works_and_an_unknown_joystick_is_logged_once(start, ports):
    child = start()
    platform = child.open()
    stick = ports.plug(HOMEMADE)
    ports.plug("045e 028e 7777")
    assert [(type(event), event.slot) for event in heard(platform)] == [(PadConnected, 0)]
    stick.button(PadButton.A, True)
    assert heard(platform) == []
    (line,) = child.output().splitlines()
    assert all(part in line for part in ("Test stick", HOMEMADE_GUID, "SDL_GAMECONTROLLERCONFIG"))


def test_the_players_own_mappings_win_and_missing_triggers_stay_at_rest(start, ports, tmp_path):
    file = tmp_path / "mappings.txt"
    file.write_bytes(
        b"# A comment, a broken line and a name that is not UTF-8.\r\n0300,a:\r\n"
        b"030000005e0400008e02000014010000,Caf\xe9,a:b1,b:b0,platform:Linux,\r\n"
        + f"{HOMEMADE_GUID},Overridden,a:b0,\r\n".encode()
    )
    with_checksum = f"0300abcd{HOMEMADE_GUID[8:]}"
    platform = start(
        SDL_GAMECONTROLLERCONFIG_FILE=str(file),
        SDL_GAMECONTROLLERCONFIG=f"{with_checksum},Mine,start:b0\n"
        f"{HOMEMADE_GUID},Elsewhere,a:b0,platform:Windows,",
    ).open()
    pads = ports.plug(), ports.plug(HOMEMADE)
    assert heard(platform) == [PadConnected(0, "Caf\ufffd"), PadConnected(1, "Mine")]
    for pad in pads:
        pad.button(PadButton.A, True)
    assert heard(platform) == [PadPressed(0, PadButton.B), PadPressed(1, PadButton.START)]


def test_a_missing_mappings_file_is_logged(start, tmp_path):
    child = start(SDL_GAMECONTROLLERCONFIG_FILE=str(tmp_path / "absent.txt"))
    child.open()
    assert "absent.txt" in child.output()


def test_buttons_hats_and_half_axes_can_each_push_a_stick_one_way(start, ports):
    """A sideways Joy-Con's stick is a hat."""
    elements = "+leftx:h0.2,-leftx:h0.8,+lefty:b0,-lefty:b1,+rightx:+a1,-rightx:-a0,start:b7,"
    pad = ports.plug(HOMEMADE)
    platform = start(SDL_GAMECONTROLLERCONFIG=f"{HOMEMADE_GUID},+Con,{elements}").open()
    assert heard(platform) == [PadConnected(0, "+Con")]
    for button, axis, value in [
        (PadButton.RIGHT, PadAxis.LEFT_X, 1),
        (PadButton.LEFT, PadAxis.LEFT_X, -1),
        (PadButton.A, PadAxis.LEFT_Y, 1),
        (PadButton.B, PadAxis.LEFT_Y, -1),
    ]:
        for down in (True, False):
            pad.button(button, down)
            assert heard(platform) == [PadMoved(0, axis, value * down)]
    pad.axis(PadAxis.LEFT_X, 0.5)
    assert heard(platform) == []
    pad.axis(PadAxis.LEFT_X, -0.5)
    assert heard(platform) == [PadMoved(0, PadAxis.RIGHT_X, -0.5)]
    pad.axis(PadAxis.LEFT_Y, 0.75)
    pad.button(PadButton.START, True)
    assert heard(platform) == [PadPressed(0, PadButton.START), PadMoved(0, PadAxis.RIGHT_X, 0.25)]


def test_two_triggers_that_share_an_axis_both_rest_at_zero(start, ports):
    mapping = f"{HOMEMADE_GUID},Shared,lefttrigger:+a0,righttrigger:-a0,"
    pad = ports.plug(HOMEMADE)
    platform = start(SDL_GAMECONTROLLERCONFIG=mapping).open()
    assert heard(platform) == [PadConnected(0, "Shared")]
    for trigger, direction in ((PadAxis.LEFT_TRIGGER, 1), (PadAxis.RIGHT_TRIGGER, -1)):
        for value in (0.25, 1, 0):
            pad.axis(PadAxis.LEFT_X, value * direction)
            assert heard(platform) == [PadMoved(0, trigger, value)]
