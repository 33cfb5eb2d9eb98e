import math

import pytest

from tussock.scenegraph import Node2D
from tussock.ui import Button, Column, Label, Menu, Row, Scroll, Widget
from tussock.values import MouseButton, WheelMoved


def buttons(count=30):
    return [Button(f"B{n}") for n in range(count)]


def in_sight(scroll, widget):
    place, view = widget.transform_to(scroll).bounds(widget.rect), scroll.clip_rect
    return place.intersection(view) == place


def test_it_gives_up_room_rather_than_shrink_the_menu(play):
    scroll, back = Scroll(*buttons()), Button("Back")
    menu = Menu(Column(scroll, back))
    rig = play(menu)
    assert menu.to_screen(back).bottom <= 480
    assert menu.scale == (1, 1)
    assert "B0" in rig.texts()
    assert "B29" not in rig.texts()


def test_content_that_fits_does_not_scroll_or_take_the_focus(play):
    scroll = Scroll(Label("Short"))
    menu = Menu(scroll)
    play(menu)
    assert (scroll.max_offset, menu.focus) == ((0, 0), None)


def test_the_focus_visits_everything_in_order_and_in_sight_both_ways(play):
    top, inner, bottom = Button("Top"), buttons(20), Button("Bottom")
    scroll = Scroll(*inner)
    menu = Menu(Column(top, scroll, bottom))
    rig = play(menu)
    for key, order in (("Down", [*inner, bottom, top]), ("Up", [bottom, *inner[::-1], top])):
        if key == "Up":
            scroll.scroll_to(y=math.inf)
        for expected in order:
            rig.keys(key)
            assert menu.focus is expected
            assert expected not in inner or in_sight(scroll, expected)


@pytest.mark.parametrize("after", [0, 1])
def test_wrapping_reaches_the_true_ends(play, after):
    inner = buttons()
    every = [*inner, *[Button("Back")] * after]
    menu = Menu(Column(Scroll(*inner), *every[30:]))
    rig = play(menu)
    rig.keys("Up")
    assert menu.focus is every[-1]
    inner[-1].grab_focus()
    rig.keys("Down " * (1 + after))
    assert menu.focus is inner[0]


def test_from_the_side_the_focus_enters_at_what_is_in_sight(play):
    side, scroll = Button("Side"), Scroll(*buttons())
    menu = Menu(Row(side, scroll))
    rig = play(menu)
    scroll.scroll_to(y=400)
    rig.keys("Right")
    assert in_sight(scroll, menu.focus)
    assert scroll.offset == (0, 400)
    rig.keys("Left")
    assert menu.focus is side


def test_credits_are_read_to_the_end_with_a_pad_before_the_focus_leaves(play):
    scroll, back = Scroll(*[Label(f"Line {n}") for n in range(30)]), Button("Back")
    menu = Menu(Column(scroll, back))
    rig = play(menu)
    rig.keys("Pad.A Pad.Down*200")
    assert menu.focus is scroll
    assert "Line 29" in rig.texts()
    rig.keys("Pad.Down")
    assert menu.focus is back


def test_long_text_between_two_controls_is_not_jumped_over(play):
    first, last = buttons(2)
    menu = Menu(Scroll(first, *[Label(f"Line {n}") for n in range(50)], last))
    rig, seen = play(menu), set()
    for _ in range(40):
        seen.update(rig.texts())
        if menu.focus is first:
            rig.keys("Down")
    assert menu.focus is last
    assert len(seen) == 52


def test_page_keys_home_and_end_take_the_focus_along(play):
    inner = buttons()
    scroll = Scroll(*inner)
    menu = Menu(scroll)
    rig = play(menu)
    rig.keys("PageDown")
    assert inner.index(menu.focus) > 8
    assert in_sight(scroll, menu.focus)
    rig.keys("End")
    assert menu.focus is inner[-1]
    rig.keys("Home")
    assert (menu.focus, scroll.offset) == (inner[0], (0, 0))


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_the_wheel_scrolls_and_the_bar_at_the_line_end_drags(play, direction):
    scroll = Scroll(*buttons())
    menu = Menu(scroll, direction=direction)
    rig = play(menu)
    rig.point(scroll)
    rig.send(WheelMoved(0, 1))
    rig.step()
    assert scroll.offset == (0, 54)
    place = menu.to_screen(scroll)
    x = place.right - 7 if direction == "ltr" else place.x + 7
    rig.point((x, place.y + 60))
    rig.press(MouseButton.LEFT)
    rig.step()
    assert scroll.offset == (0, 54)
    rig.point((x, 479))
    assert scroll.offset == scroll.max_offset


@pytest.mark.parametrize(("direction", "key"), [("ltr", "Right"), ("rtl", "Left")])
def test_it_scrolls_sideways_when_asked(play, direction, key):
    inner = buttons(20)
    scroll = Scroll(Row(*inner), horizontal=True)
    menu = Menu(scroll, direction=direction)
    rig = play(menu)
    for expected in inner[1:]:
        rig.keys(key)
        assert menu.focus is expected
        assert in_sight(scroll, expected)
    assert scroll.offset == scroll.max_offset != (0, 0)


def test_ordinary_nodes_scroll_and_are_clipped(play):
    class Note(Node2D):
        def on_draw(self, canvas, view):
            canvas.text(self.name, 0, 0)

    content = Widget(Note(name="deep", y=300), width=100, height=600)
    scroll = Scroll(content, Note(name="direct", x=9, y=340), height=100, anchor="top")
    rig = play(Menu(scroll))
    rig.step()
    assert rig.texts() == []
    scroll.scroll_to(y=290)
    assert rig.texts() == ["deep", "direct"]


def test_removing_content_pulls_the_offset_back(play):
    inner = buttons()
    scroll = Scroll(*inner)
    rig = play(Menu(scroll))
    rig.keys("End")
    for button in inner[2:]:
        button.queue_free()
    rig.step()
    assert rig.texts() == ["B0", "B1"]
