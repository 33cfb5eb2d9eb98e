import gc
import weakref

import pytest

from tussock.scenegraph import Node2D, PlayerLayer
from tussock.ui import Button, Column, Menu, TextEntry
from tussock.values import (
    Key,
    KeyPressed,
    KeyReleased,
    TextEdited,
    TextEntered,
    control_name,
)


@pytest.fixture
def form(play):
    def start(value="", *, locale=None, menu=None, **options):
        entry = TextEntry(value, **options)
        rig = play(Menu(Column(entry, Button("OK")), **menu or {}), locale=locale)
        rig.said = []
        entry.changed.connect(rig.said.append)
        entry.submitted.connect(lambda text: rig.said.append(("submitted", text)))
        rig.step()
        return rig, entry

    return start


def write(rig, text):
    for letter in text:
        rig.send(TextEntered(letter))
        rig.keys("Space" if letter == " " else letter.upper())


def spot(entry, x):
    area = entry.ui.to_screen(entry)
    return area.x + x, area.center.y


def test_space_types_and_enter_submits(form):
    rig, _ = form(placeholder="Name")
    assert "Name" in rig.texts()
    write(rig, "a b")
    rig.keys("Left Enter")
    assert rig.said == ["a", "a ", "a b", ("submitted", "a b")]
    assert rig.texts() == ["a b", "OK"]


def test_setting_the_value_cleans_it_and_emits_nothing(form):
    rig, entry = form(max_length=3)
    entry.value = "a\0\nbcd"
    rig.keys("Left")
    assert (entry.value, rig.said) == ("a b", [])


@pytest.mark.parametrize("key", ["Up", "Down", "Tab", "LeftShift+Tab"])
def test_the_focus_leaves_by_one_step(form, key):
    rig, entry = form()
    write(rig, "a")
    rig.keys(key)
    assert entry.ui.focus.caption == "OK"
    assert not entry.is_typing


def test_escape_cancels_the_menu_but_its_toggle_letter_types(play):
    entry = TextEntry()
    menu = Menu(entry, toggle="ui_tab_next")
    rig = play(menu)
    write(rig, "e")
    write(rig, "qe")
    assert (entry.value, menu.is_open) == ("qe", True)
    rig.keys("Escape")
    assert not menu.is_open


def test_the_key_that_opened_the_menu_does_not_type_while_it_is_held(play):
    entry = TextEntry()
    rig = play(Menu(entry, toggle="ui_tab_next"))
    for repeat in (False, True, True):
        rig.send(KeyPressed(Key.E, repeat), TextEntered("e"))
        rig.step()
    assert (entry.value, entry.is_typing) == ("", True)


def test_a_held_key_repeats_but_enter_submits_once(form):
    rig, _ = form("abcd")
    for key in (Key.BACKSPACE, Key.ENTER):
        for repeat in (False, True, True):
            rig.send(KeyPressed(key, repeat))
            rig.step()
    assert rig.said == ["abc", "ab", "a", ("submitted", "a")]


@pytest.mark.parametrize("command", ["LeftCtrl", "RightSuper"])
def test_cut_paste_undo_and_redo(form, command):
    rig, entry = form("one two")
    rig.keys(f"LeftAlt+LeftShift+Left {command}+X Home {command}+V")
    assert (entry.value, rig.host.clipboard) == ("twoone ", "two")
    rig.keys(f"{command}+Z {command}+Z {command}+LeftShift+Z {command}+A {command}+C")
    assert entry.value == rig.host.clipboard == "one "


def test_a_chord_between_two_ticks_is_a_chord_and_ends_there(form):
    rig, entry = form("abc")
    chord = KeyPressed(Key.LEFT_CTRL), KeyPressed(Key.A), KeyReleased(Key.LEFT_CTRL)
    rig.send(*chord, *chord)
    rig.step()
    assert entry.selection == (0, 3)
    write(rig, "x")
    assert (entry.value, rig.host.clipboard) == ("x", "")


@pytest.mark.parametrize(
    ("labels", "key", "selects"),
    [({"Q": "A", "A": "Q"}, "Q", True), ({"A": "Q"}, "A", False), ({"A": "Ф"}, "A", True)],
)
def test_shortcuts_follow_a_latin_layout_and_otherwise_the_position(form, labels, key, selects):
    rig, entry = form("abc")
    rig.players.primary.key_label = lambda key: labels.get(control_name(key), "?")
    rig.keys(f"LeftCtrl+{key}")
    assert (entry.selection == (0, 3)) == selects


def test_altgr_is_no_shortcut(form):
    rig, entry = form("z")
    rig.send(KeyPressed(Key.LEFT_CTRL), KeyPressed(Key.RIGHT_ALT), KeyPressed(Key.A))
    rig.send(TextEntered("ą"))
    rig.step()
    assert entry.value == "zą"


@pytest.mark.parametrize("text", ["x" * 1_000_000, "\u0301" * 1_000_000], ids=["letters", "marks"])
def test_a_megabyte_paste_is_harmless(form, text):
    rig, entry = form()
    rig.host.clipboard = text
    rig.keys("LeftCtrl+V LeftCtrl+V Left")
    assert 0 < len(entry.value) <= 256
    assert rig.frame().texts[0].text == entry.value


@pytest.mark.parametrize("locale", [None, "ar"])
@pytest.mark.parametrize("text", ["שלום", "ab שלום cd", "سلام 12 ab لا", "123"])
def test_right_visits_every_stop_from_left_to_right(form, text, locale):
    rig, entry = form(text, locale=locale)
    rig.keys("Left " * len(text))
    seen = [entry.selection[1]]
    for _ in text:
        rig.keys("Right")
        seen.append(entry.selection[1])
    places = [entry.lay_text(text).caret(index).x for index in seen]
    assert places == sorted(places)
    assert sorted(seen) == list(range(len(text) + 1))


def test_a_long_text_scrolls_to_the_caret(form):
    rig, entry = form("abcdefghij" * 10)
    area = entry.ui.to_screen(entry)
    assert area.right - 15 < rig.frame().texts[0].bounds.right < area.right
    rig.keys("Home")
    assert area.x < rig.frame().texts[0].bounds.x < area.x + 15


def test_the_mouse_drags_and_double_clicks_a_selection(form):
    rig, entry = form("one two three")
    rig.point(spot(entry, 10))
    rig.press("Mouse.Left")
    rig.point(spot(entry, 10 + entry.lay_text("one").width))
    rig.release("Mouse.Left")
    rig.step(30)
    assert entry.selection == (0, 3)
    for expected in ((5, 5), (4, 7), (0, 13)):
        rig.click(spot(entry, 10 + entry.lay_text("one t").width))
        assert entry.selection == expected
    rig.point(entry.ui.controls[1])
    assert entry.focused


def test_a_composition_shows_in_place_and_keeps_its_keys_until_it_is_committed(form):
    rig, entry = form("ab")
    rig.keys("Left")
    rig.send(TextEdited("にほ", 2))
    rig.keys("Backspace Down Enter")
    assert (rig.texts()[0], rig.said) == ("aにほb", [])
    rig.send(TextEntered("日本"))
    rig.step()
    assert rig.texts()[0] == entry.value == "a日本b"


def test_the_caret_blinks(form):
    rig, _ = form()
    counts = []
    for _ in range(3):
        counts.append(sum(draw.stop - draw.start for draw in rig.frame().passes[-1].draws))
        rig.step(33)
    assert counts[0] == counts[2] > counts[1]


def test_a_text_that_the_validator_refuses_is_not_submitted(form):
    rig, _ = form(validator=bool, rewrite=str.upper)
    rig.keys("Enter")
    write(rig, "a")
    rig.keys("Enter")
    assert rig.said == ["A", ("submitted", "A")]


def test_a_menu_that_is_not_modal_types_only_when_asked(form):
    rig, entry = form(menu={"modal": False})
    write(rig, "a")
    rig.keys("Enter")
    write(rig, "b")
    rig.click((5, 5))
    write(rig, "c")
    assert entry.value == "b"


def test_a_menu_over_it_takes_the_typing(form):
    rig, entry = form()
    entry.ui.add_node(Menu(Button("Sure")))
    write(rig, "a")
    assert (entry.value, entry.is_typing) == ("", False)


def test_a_player_who_shares_the_keyboard_takes_it_only_between_confirm_and_escape(play):
    rig, entry, heard = play(seats=2), TextEntry(), []
    left, right = rig.players
    rig.players.split_keyboard(*map(left.input_map.half, ("left", "right")))

    class Walker(Node2D):
        def on_control(self, actions):
            if actions.axis("move_x"):
                heard.append(actions.axis("move_x"))

    rig.root.add_node(PlayerLayer(left)).add_node(Menu(entry, closable=True))
    rig.root.add_node(Walker()).input_owner = right
    write(rig, "x")
    rig.keys("Right Space")
    write(rig, "was d")
    rig.keys("Left Backspace Escape Right")
    assert (entry.value, heard, entry.ui.is_open) == ("wasd", [1, 1], True)


def test_a_listener_may_remove_it_and_it_leaves_no_cycle(play):
    entry = TextEntry()
    rig = play(menu := Menu(entry))
    entry.changed.connect(lambda _: menu.remove_node(menu.children[0]))
    freed = weakref.ref(entry)
    del entry
    gc.disable()
    try:
        rig.send(TextEntered("a"), TextEntered("b"))
        rig.step(2)
        assert freed() is None
    finally:
        gc.enable()
