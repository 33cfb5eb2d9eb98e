import gc
import weakref

import pytest

from tussock.scenegraph import PlayerLayer
from tussock.ui import (
    KEYBOARD_LAYOUTS,
    Button,
    Column,
    KeyboardLayout,
    KeyPage,
    Menu,
    OnScreenKeyboard,
    TextEntry,
)
from tussock.values import Device, PadConnected, TextEntered


@pytest.fixture
def opened(play):
    def start(value="", *, locale=None, **options):
        entry = TextEntry(value, **options)
        rig = play(Menu(Column(entry, Button("Go")), closable=True), locale=locale)
        rig.said = []
        entry.changed.connect(rig.said.append)
        entry.submitted.connect(lambda text: rig.said.append(("submitted", text)))
        rig.keys("Pad.A")
        if not entry.keyboard:
            rig.keys("Pad.A")
        return rig, entry

    return start


def key(entry, label):
    return next(each for each in entry.keyboard.controls if label in (each.caption, each.name))


def tap(rig, entry, labels):
    for label in labels.split():
        key(entry, label).grab_focus()
        rig.keys("Pad.A")


def test_a_pad_types_a_name_and_the_entry_gets_it_when_it_is_done(opened):
    rig, entry = opened()
    rig.keys("Pad.Right Pad.A Pad.Y Pad.Up Pad.A Pad.LeftShoulder Pad.X")
    assert (entry.keyboard.value, rig.said) == ("hy", [])
    assert "hy" in rig.texts()
    rig.keys("Pad.Start")
    assert rig.said == ["hy", ("submitted", "hy")]
    assert (entry.keyboard, entry.focused, rig.texts()) == (None, True, ["hy", "Go"])


def test_cancel_keeps_the_old_text_and_the_menu_and_leaves_no_cycle(opened):
    rig, entry = opened("old")
    freed = weakref.ref(entry.keyboard)
    gc.disable()
    try:
        rig.keys("Pad.X Pad.B")
        assert (entry.value, rig.said, entry.ui.is_open, freed()) == ("old", [], True, None)
    finally:
        gc.enable()


def test_shift_lasts_for_one_key_and_twice_locks_it(opened):
    rig, entry = opened()
    tap(rig, entry, "shift A b shift shift C D shift page é page @ layout ж")
    assert entry.keyboard.value == "AbCDé@ж"


@pytest.mark.parametrize(
    ("locale", "labels", "text"),
    [
        ("uk", "ї", "ї"),
        ("sr-Latn", "q", "q"),
        ("ar-EG", "لا", "لا"),
        ("ja", "か ゛ shift ン", "がン"),
    ],
)
def test_the_locale_chooses_the_layout(opened, locale, labels, text):
    rig, entry = opened(locale=locale)
    tap(rig, entry, labels)
    assert entry.keyboard.value == text


def test_backspace_repeats_by_its_shortcut_and_by_its_key(opened):
    rig, entry = opened("abcdefghij")
    rig.keys("Pad.X*32")
    key(entry, "backspace").grab_focus()
    rig.keys("Pad.A*32")
    assert entry.keyboard.value == "abcd"


def test_it_keeps_the_rules_of_its_entry(opened):
    layouts = [KeyboardLayout((KeyPage("ab", ("a b",)),))]
    rig, entry = opened(max_length=2, rewrite=str.upper, validator=bool, layouts=layouts)
    rig.keys("Pad.Start")
    tap(rig, entry, "a b a done")
    assert rig.said == ["AB", ("submitted", "AB")]


def test_the_mouse_and_a_real_keyboard_work_on_it_too(play):
    entry = TextEntry()
    rig = play(Menu(entry))
    entry.open_keyboard()
    rig.click(key(entry, "q"))
    rig.send(TextEntered(" z"))
    rig.keys("Space Enter")
    assert (entry.value, entry.keyboard) == ("q z", None)


def test_it_goes_when_its_entry_does(opened):
    rig, entry = opened()
    entry.queue_free()
    rig.step(2)
    assert rig.texts() == ["Go"]


def test_every_page_fits_a_quarter_of_the_screen_and_answers_only_its_player(play):
    rig, entry = play(seats=4), TextEntry()
    for slot in range(3):
        rig.send(PadConnected(slot, "Pad"))
        rig.players.seat(Device.pad(slot))
    rig.root.add_node(PlayerLayer(rig.players[3])).add_node(Menu(entry))
    rig.step()
    rig.keys("Pad.A", slot=2)
    rig.keys("Pad.A Pad.Y", slot=0)
    keyboard = entry.keyboard
    assert keyboard.value == ""
    for layout in KEYBOARD_LAYOUTS:
        for page in layout.pages:
            assert key(entry, page.keys()[0][0]).usable
            for area in map(keyboard.to_screen, keyboard.controls):
                assert 320 <= area.x < area.right <= 640
                assert 240 <= area.y < area.bottom <= 480
            assert keyboard.scale.x == 1
            key(entry, "page").activate()
        key(entry, "layout").activate()


def test_a_page_with_no_keys_is_refused():
    with pytest.raises(ValueError, match="'x' needs rows"):
        KeyPage("x", ("a b", " "))


def test_it_works_with_no_entry(play):
    said = []
    keyboard = OnScreenKeyboard("e", said.append)
    play(keyboard).keys("Enter Down Down Down Right Enter")
    assert (said, keyboard.is_open) == (["eg"], False)
