import gc
import weakref
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.ui import Button, Column, Label, Menu, Row, Scroll, ScrollList, Tabs
from tussock.values import MouseButton, WheelMoved


def test_keys_move_the_current_row_and_confirm_activates_it(play):
    changed, activated = [], []
    rows = ScrollList(list("abcd"), activated.append, allow=lambda item: item != "b")
    rows.changed.connect(changed.append)
    rig = play(Menu(rows))
    rig.keys("Down Enter Down Down Up")
    rows.index = 2
    assert (changed, activated) == (["c", "d", "a", "d"], ["c"])
    assert (rows.value, rows.caption, rows.find("d"), rows.find("z")) == ("c", "c", 3, None)


def test_a_fresh_step_off_either_end_leaves_and_a_held_one_stops(play):
    top, rows, bottom = Button("Top"), ScrollList(range(3)), Button("Bottom")
    menu = Menu(Column(top, rows, bottom))
    rig = play(menu)
    rig.keys("Down*90")
    assert (menu.focus, rows.index) == (rows, 2)
    rig.keys("Down")
    assert menu.focus is bottom
    rig.keys("Up Up Up Up")
    assert menu.focus is top


def test_a_held_key_crosses_100_000_rows_in_ten_seconds(play):
    rows = ScrollList(range(100_000))
    rig = play(Menu(rows))
    rig.keys("Down*60")
    assert rows.index < 12
    rig.keys("Down*600")
    assert rows.index == 99_999


@pytest.mark.parametrize("count", [10_000_001, 10**18])
@pytest.mark.parametrize("build", [None, lambda n: Label(str(n))])
def test_the_far_end_is_drawn_exactly_as_that_of_a_short_list(play, count, build):
    def tops(count):
        rig = play(Menu(ScrollList(range(count), build=build, width=300)))
        rig.keys("End PageUp PageDown")
        return {count - int(text.text): text.bounds.y for text in rig.frame().texts}

    assert tops(count) == tops(100)
    assert sorted(tops(count)) == list(range(1, 9))


def test_only_rows_in_sight_are_built(play):
    rows = ScrollList(range(10**6), build=lambda n: Row(Label(f"Item {n}"), Label("x")))
    rig = play(Menu(rows))
    rig.step()
    rows.index = 500_000
    assert "Item 500000" in rig.texts()
    assert len(rows.children) == len(rows.shown) == 8


def test_the_mouse_scrolls_picks_and_drags(play):
    activated = []
    rows = ScrollList(range(1000), activated.append, allow=lambda n: n != 5, width=200)
    menu = Menu(rows)
    rig = play(menu)
    rig.point(rows)
    rig.send(WheelMoved(0, 1))
    rig.step()
    assert (rows.shown, rows.index) == (range(3, 11), 0)
    for row in (7, 5):
        rig.click(menu.to_screen(rows, rows.row_rect(row)).center)
    assert (rows.index, activated) == (7, [7])
    place = menu.to_screen(rows)
    rig.point((place.right - 7, place.y + 10))
    rig.press(MouseButton.LEFT)
    rig.point((0, 479))
    rig.release(MouseButton.LEFT)
    rig.step()
    assert (rows.shown, activated) == (range(992, 1000), [7])


@pytest.mark.parametrize("build", [None, Label])
def test_items_may_shrink_empty_and_return_in_place(play, build):
    items = [f"Item {n}" for n in range(50)]
    rows, back = ScrollList(items, build=build), Button("Back")
    menu = Menu(Column(rows, back))
    rig = play(menu)
    rig.keys("End")
    del items[2:]
    rig.step()
    assert (rig.texts(), rows.index) == (["Item 0", "Item 1", "Back"], 1)
    items.clear()
    rig.keys("Down PageDown")
    assert (rig.texts(), rows.index, menu.focus) == (["Back"], None, back)
    items.append("New")
    rig.keys("F1 Up")
    assert (rows.value, menu.focus) == ("New", rows)


def test_with_every_row_disabled_nothing_is_activated_however_many_there_are(play):
    activated = []
    for count in (3, 10**9):
        rig = play(Menu(ScrollList(range(count), activated.append, allow=lambda n: False)))
        rig.keys("Down End Enter")
        assert rig.texts()
    assert activated == []


def test_a_step_passes_over_any_number_of_disabled_rows(play):
    rows = ScrollList(range(60_000), allow=lambda n: n in (15_000, 40_000))
    rig = play(Menu(rows))
    assert rows.index == 15_000
    for key, index in [("Down", 40_000), ("Home", 15_000), ("End", 40_000), ("Up", 15_000)]:
        rig.keys(key)
        assert rows.index == index


def test_a_key_searches_a_vast_list_in_part_and_goes_on_when_pressed_again(play):
    asked = Counter()

    def allow(n):
        asked["rows"] += 1
        return n in (150_000, 400_000)

    rows = ScrollList(range(10**9), allow=allow)
    rig = play(Menu(rows, Button("Back")))
    visited = [rows.index]
    for key in ["Down"] * 5 + ["End"] + ["Up"] * 3:
        asked.clear()
        rig.keys(key)
        assert asked["rows"] < 110_000
        visited.append(rows.index)
    assert visited == [None, *[150_000] * 3, *[400_000] * 5, 150_000]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.integers(100, 400),
    st.booleans(),
    st.lists(st.sampled_from(["Up", "Down", "PageUp", "PageDown", "Home", "End"]), max_size=8),
    st.lists(st.booleans(), max_size=40),
)
def test_the_current_row_is_always_allowed_and_wholly_in_sight(play, height, built, keys, allowed):
    build = (lambda n: Label(str(n))) if built else None
    rows = ScrollList(range(len(allowed)), build=build, allow=allowed.__getitem__)
    rig = play(Menu(rows), height=height)
    for key in ["F1", *keys]:
        rig.keys(key)
        assert (rows.index is None) == (not any(allowed))
        if rows.index is not None:
            place = rows.row_rect(rows.index)
            assert allowed[rows.index]
            assert place.intersection(rows.clip_rect) == place


def test_mistakes_are_named():
    with pytest.raises(TypeError, match="not a generator"):
        ScrollList(n for n in range(3))
    with pytest.raises(IndexError, match="no row 3"):
        ScrollList(range(3)).index = 3


def everything():
    pages = {"A": ScrollList(range(99), build=lambda n: Label(str(n))), "B": Scroll(Button("b"))}
    return Tabs(pages | {"C": ScrollList(range(99))})


def test_a_tiny_region_is_harmless(play):
    tabs = everything()
    rig = play(Menu(tabs), width=12, height=12)
    for _ in range(3):
        rig.keys("Down PageDown End E")
        rig.frame()
    assert tabs.index == 0


def test_they_leave_no_cycle(play):
    menu = Menu(everything())
    rig = play(menu)
    rig.keys("Down Down E E")
    rig.frame()
    alive = [weakref.ref(node) for node in menu.walk()]
    gc.disable()
    try:
        menu.queue_free()
        del menu
        rig.step(2)
        rig.frame()
        assert [each() for each in alive if each()] == []
    finally:
        gc.enable()
