"""Keyboard, pointer, clipboard and dropped files in a real X11 window."""

import os
import sys
from pathlib import Path

import pytest

from tussock.values import (
    FileDropped,
    Key,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MouseFocused,
    MousePressed,
    TextEntered,
    WindowFocused,
)

from .processes import running, wait_until

# X11 key codes, row by row along a full-size keyboard.
KEYS_FROM_CODE = {
    9: "ESCAPE DIGIT_1 DIGIT_2 DIGIT_3 DIGIT_4 DIGIT_5 DIGIT_6 DIGIT_7 DIGIT_8 DIGIT_9 DIGIT_0",
    20: "MINUS EQUALS BACKSPACE TAB Q W E R T Y U I O P LEFT_BRACKET RIGHT_BRACKET ENTER LEFT_CTRL",
    38: "A S D F G H J K L SEMICOLON APOSTROPHE GRAVE LEFT_SHIFT BACKSLASH Z X C V B N M COMMA",
    60: "PERIOD SLASH RIGHT_SHIFT NUMPAD_MULTIPLY LEFT_ALT SPACE CAPS_LOCK F1 F2 F3 F4 F5 F6 F7 F8",
    75: "F9 F10 NUM_LOCK SCROLL_LOCK NUMPAD_7 NUMPAD_8 NUMPAD_9 NUMPAD_MINUS NUMPAD_4 NUMPAD_5",
    85: "NUMPAD_6 NUMPAD_PLUS NUMPAD_1 NUMPAD_2 NUMPAD_3 NUMPAD_0 NUMPAD_PERIOD",
    94: "ISO_BACKSLASH F11 F12",
    104: "NUMPAD_ENTER RIGHT_CTRL NUMPAD_DIVIDE PRINT_SCREEN RIGHT_ALT",
    110: "HOME UP PAGE_UP LEFT RIGHT END DOWN PAGE_DOWN INSERT DELETE",
    125: "NUMPAD_EQUALS",
    127: "PAUSE",
    133: "LEFT_SUPER RIGHT_SUPER MENU",
}
W_POSITION = 25
# xdotool cannot press a layout switch: it puts the layout back after every key.
SWITCH_LAYOUT = """
import ctypes, sys
xlib = ctypes.CDLL("libX11.so.6")
xlib.XOpenDisplay.restype = ctypes.c_void_p
display = ctypes.c_void_p(xlib.XOpenDisplay(None))
xlib.XkbLockGroup(display, 0x100, int(sys.argv[1]))
xlib.XCloseDisplay(display)
"""


@pytest.fixture
def platform(desktop, child):
    platform = child.open()
    platform.window = desktop.focus("Test")
    return platform


def typed(platform):
    return "".join(event.text for event in platform.seen(TextEntered))


def test_every_key_is_known_by_its_position(desktop, platform):
    keys = {
        first + offset: Key[name]
        for first, names in KEYS_FROM_CODE.items()
        for offset, name in enumerate(names.split())
    }
    assert set(keys.values()) == set(Key)
    codes = [*keys, 66, 77]  # Caps Lock and Num Lock go off again.
    # With a leading zero, xdotool takes 9 for a key code and not for the digit.
    desktop.xdotool("key", "--delay", 2, *(f"0{code}" for code in codes))
    wait_until(lambda: len(platform.seen(KeyReleased)) >= len(codes), lambda: platform.events)
    assert [event.key for event in platform.seen(KeyReleased)] == [keys[code] for code in codes]


def test_a_key_with_no_name_is_dropped(desktop, platform):
    desktop.xdotool("key", "XF86AudioMute", "a")
    wait_until(lambda: platform.seen(KeyReleased), "a key")
    assert platform.seen(KeyPressed, KeyReleased) == [KeyPressed(Key.A), KeyReleased(Key.A)]


def test_a_held_key_repeats_and_is_let_go_when_focus_is_lost(desktop, child, platform, cleanup):
    desktop.xdotool("keydown", "d")
    cleanup.callback(desktop.xdotool, "keyup", "d")
    wait_until(lambda: len(platform.seen(KeyPressed)) >= 3, "repeats")
    assert platform.seen(KeyPressed)[:3] == [KeyPressed(Key.D, r) for r in (False, True, True)]
    assert not platform.seen(KeyReleased)
    child.open(caption="Other")
    desktop.focus("Other")
    assert wait_until(lambda: platform.seen(KeyReleased), "the release") == [KeyReleased(Key.D)]
    assert platform.seen(WindowFocused)[-2:] == [WindowFocused(True), WindowFocused(False)]


def test_the_key_at_w_stays_w_while_its_label_follows_the_layout(desktop, platform):
    for layout, label in (("fr", "Z"), ("ru", "Ц"), ("us", "W")):
        desktop.set_layout(layout)
        platform.poll()
        platform.events.clear()
        desktop.xdotool("key", W_POSITION)
        assert wait_until(lambda: typed(platform), "text") == label.lower()
        assert KeyPressed(Key.W) in platform.events
        assert platform.key_label(Key.W) == label


def test_labels_follow_a_switch_between_two_installed_layouts(desktop, platform):
    desktop.set_layout("us,de")
    for group, labels in ((1, ["Z", "ß", "Ö"]), (0, ["Y", "-", ";"])):
        desktop.run(sys.executable, "-c", SWITCH_LAYOUT, group)

        def is_labelled(labels=labels):
            platform.poll()
            return [platform.key_label(k) for k in (Key.Y, Key.MINUS, Key.SEMICOLON)] == labels

        wait_until(is_labelled, labels)


def test_a_dead_key_composes_with_the_next(desktop, platform):
    desktop.set_layout("fr")
    circumflex, e = 34, 26
    desktop.xdotool("key", circumflex, e)
    assert wait_until(lambda: typed(platform), "text") == "ê"


def test_the_pointer_is_reported_entering_and_leaving(desktop, platform):
    desktop.point(platform.window, 5, 5)
    desktop.xdotool("mousemove", 0, 0)
    wait_until(lambda: len(platform.seen(MouseFocused)) >= 2, "the pointer")
    assert platform.seen(MouseFocused) == [MouseFocused(True), MouseFocused(False)]


def test_a_click_lands_after_the_window_moved_under_a_still_pointer(desktop, platform):
    desktop.point(platform.window, 100, 100)
    wait_until(lambda: platform.seen(MouseFocused), "the pointer")
    before = desktop.area(platform.window)
    desktop.xdotool("windowmove", platform.window, before[0] + 30, before[1] + 20)
    wait_until(lambda: desktop.area(platform.window) != before, "the move")
    after = desktop.area(platform.window)
    desktop.xdotool("click", 1)
    x, y = 100 + before[0] - after[0], 100 + before[1] - after[1]
    clicks = wait_until(lambda: platform.seen(MousePressed), "the click")
    assert clicks == [MousePressed(MouseButton.LEFT, x, y)]


def test_another_program_pastes_what_was_copied(desktop, platform, tmp_path):
    platform.set_clipboard("a\0b \ud800 日本\n🌱")
    paste = "xclip", "-selection", "clipboard", "-o"
    with (
        (tmp_path / "out").open("wb") as out,
        running(*paste, env=desktop.env, stdout=out) as xclip,
    ):

        def has_pasted():
            platform.poll()
            return xclip.poll() is not None

        wait_until(has_pasted, "xclip")
    assert (tmp_path / "out").read_text("utf-8") == "ab \ufffd 日本\n🌱"


@pytest.mark.parametrize(
    ("content", "text"), [("Привет".encode(), "Привет"), (b"a\xffb", "a\ufffdb")]
)
def test_what_another_program_copied_is_pasted(desktop, platform, tmp_path, content, text):
    (tmp_path / "in").write_bytes(content)
    copy = "xclip", "-quiet", "-selection", "clipboard", tmp_path / "in"
    with running(*copy, env=desktop.env):
        wait_until(lambda: platform.get_clipboard() == text, platform.get_clipboard)
    wait_until(lambda: platform.get_clipboard() == "", "the clipboard to empty")


def test_more_than_x11_can_copy_is_refused(platform):
    with pytest.raises(ValueError, match="Copy less"):
        platform.set_clipboard("x" * 20_000_000)


def test_dropped_files_arrive_whatever_their_names(desktop, platform):
    paths = ["/levels/Höhle 日本.tmx", os.fsdecode(b"/levels/not-utf8-\xe9.tmx")]
    drag = sys.executable, Path(__file__).with_name("drag.py"), platform.window
    with running(*drag, *(Path(path).as_uri() for path in paths), env=desktop.env):
        drops = wait_until(lambda: platform.seen(FileDropped), "the drop")
    assert drops == [FileDropped(path) for path in paths]
