import os
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tussock.draw import CellFont, Console
from tussock.values import (
    Key,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MouseMoved,
    MousePressed,
    MouseReleased,
    TextEntered,
    WindowFocused,
)


def pressed(events):
    return " ".join(event.key.name for event in events if isinstance(event, KeyPressed))


def typed(events):
    return "".join(event.text for event in events if isinstance(event, TextEntered))


@pytest.fixture
def clock(terminal, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(terminal.platform, "now", lambda: clock[0])
    return clock


KEYS = {
    "a": ("A", "a"),
    "0": ("DIGIT_0", "0"),
    " ": ("SPACE", " "),
    "?": ("LEFT_SHIFT SLASH", "?"),
    ">": ("LEFT_SHIFT PERIOD", ">"),
    ";": ("SEMICOLON", ";"),
    "\\": ("BACKSLASH", "\\"),
    "é": ("", "é"),
    "\r": ("ENTER", ""),
    "\t": ("TAB", ""),
    "\x7f": ("BACKSPACE", ""),
    "\x00": ("LEFT_CTRL SPACE", ""),
    "\x01": ("LEFT_CTRL A", ""),
    "\x13": ("LEFT_CTRL S", ""),
    "\x16": ("LEFT_CTRL V", ""),
    "\x1bx": ("LEFT_ALT X", ""),
    "\x1b[A": ("UP", ""),
    "\x1bOD": ("LEFT", ""),
    "\x1b[1;6C": ("LEFT_CTRL LEFT_SHIFT RIGHT", ""),
    "\x1b[b": ("LEFT_SHIFT DOWN", ""),
    "\x1b[Z": ("LEFT_SHIFT TAB", ""),
    "\x1b[3~": ("DELETE", ""),
    "\x1b[6;5~": ("LEFT_CTRL PAGE_DOWN", ""),
    "\x1b[7$": ("LEFT_SHIFT HOME", ""),
    "\x1bOP": ("F1", ""),
    "\x1b[[C": ("F3", ""),
    "\x1b[15~": ("F5", ""),
    "\x1b[17~": ("F6", ""),
    "\x1b[24~": ("F12", ""),
    "\x1bOw": ("NUMPAD_7", "7"),
    "\x1bOM": ("NUMPAD_ENTER", ""),
    "\x1b[E": ("NUMPAD_5", ""),
    "\x1b[99~": ("", ""),
    "\x1b[?62;4c": ("", ""),
    "\x1b[M !!": ("", ""),
    "\x9b": ("", ""),
}


def test_each_key_is_known_by_what_it_sends(terminal):
    events = {sent: terminal.send(sent) for sent in KEYS}
    assert {sent: (pressed(got), typed(got)) for sent, got in events.items()} == KEYS


def test_a_key_is_a_tap_inside_its_modifiers(terminal):
    assert terminal.send("A") == [
        KeyPressed(Key.LEFT_SHIFT),
        KeyPressed(Key.A),
        TextEntered("A"),
        KeyReleased(Key.A),
        KeyReleased(Key.LEFT_SHIFT),
    ]


def test_keys_sent_together_come_one_a_poll_and_repeats_are_taps(terminal):
    os.write(terminal.master, b"\x1b[C\x1b[Cj")
    terminal.platform.wait(1)
    polls = [terminal.platform.poll() for _ in range(4)]
    assert [pressed(events) for events in polls] == ["RIGHT", "RIGHT", "J", ""]
    assert polls[1] == [KeyPressed(Key.RIGHT, repeat=False), KeyReleased(Key.RIGHT)]


def test_a_lone_escape_is_a_key_after_a_short_silence(terminal, clock):
    assert terminal.send("\x1b") == []
    clock[0] += 0.031
    assert pressed(terminal.platform.poll()) == "ESCAPE"


def test_an_escape_just_before_an_arrow_is_not_lost(terminal):
    assert pressed(terminal.send("\x1b\x1b[A")) == "ESCAPE UP"


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(sorted(KEYS)), min_size=1, max_size=6), st.data())
def test_input_means_the_same_however_it_is_cut_up(terminal, clock, keys, data):
    sent = "".join(keys).encode()
    cuts = sorted({0, len(sent), *data.draw(st.sets(st.integers(0, len(sent))))})
    events = terminal.send(*(sent[a:b] for a, b in pairwise(cuts)))
    assert pressed(events).split() == " ".join(KEYS[key][0] for key in keys).split()
    assert typed(events) == "".join(KEYS[key][1] for key in keys)


def test_broken_bytes_and_an_abandoned_sequence_do_not_stop_later_keys(terminal, clock):
    assert typed(terminal.send(b"\xff\xc3a\x1b[1;")) == "a"
    clock[0] += 2
    assert terminal.platform.poll() == []
    assert pressed(terminal.send("b")) == "B"


def test_a_paste_is_one_text_with_no_keys_or_controls(terminal):
    events = terminal.send("\x1b[200~q 日本\r", "two\x1b\x07\x1b[20", "1~")
    assert events == [TextEntered("q 日本\ntwo")]


def test_a_paste_that_never_ends_is_still_delivered(terminal, clock):
    assert terminal.send("\x1b[200~half") == []
    clock[0] += 2
    assert terminal.platform.poll() == [TextEntered("half")]


def test_the_mouse_is_at_the_middle_of_its_cell_of_the_centred_console(open_terminal):
    terminal = open_terminal(30, 10)
    terminal.draw(Console(20, 6, font=CellFont()))
    assert terminal.send("\x1b[<0;8;4M\x1b[<32;9;4M\x1b[<16;9;4m") == [
        MouseMoved(20, 24),
        MousePressed(MouseButton.LEFT, 20, 24),
        MouseMoved(28, 24),
        MouseReleased(MouseButton.LEFT, 28, 24),
    ]


def test_focus_is_reported(terminal):
    assert terminal.send("\x1b[O\x1b[I") == [WindowFocused(False), WindowFocused(True)]
