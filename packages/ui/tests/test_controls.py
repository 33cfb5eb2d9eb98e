import gc
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import Image
from tussock.scenegraph import Component
from tussock.ui import (
    Button,
    Column,
    Hud,
    IconButton,
    Menu,
    OptionPicker,
    Picture,
    ProgressBar,
    Slider,
    Toggle,
)
from tussock.values import Color, UnknownNameError

LEVELS = {1: "Easy", 2: "Normal", 3: "Hard"}
ICON = Image.solid(20, 10)


def along(widget, part):
    rect = widget.ui.to_screen(widget, widget.control_rect)
    return rect.x + rect.width * part, rect.center.y


def drawn(rig):
    draws = rig.frame().passes[-1].draws
    return np.concatenate([each.batch.array[each.start : each.stop] for each in draws])


def drawn_icon(rig):
    """The size and the colour of the one quad that shows ICON."""
    quads = drawn(rig)
    (quad,) = quads[np.all(quads["source"] == (0, 0, 20, 10), axis=-1)]
    return abs(quad["u"]), abs(quad["v"]), tuple(quad["color"])


def test_a_toggle_flips_by_key_pad_and_mouse_but_code_emits_nothing(play):
    heard = []
    toggle = Toggle("Sound", heard.append)
    rig = play(Menu(toggle))
    rig.keys("Enter Pad.A")
    rig.click(toggle)
    toggle.value = False
    assert heard == [True, False, True]


def test_a_picker_stops_at_its_ends_and_confirm_wraps(play):
    heard = []
    rig = play(Menu(OptionPicker("Level", LEVELS, heard.append)))
    rig.keys("Left Right Right Right")
    assert (heard, rig.texts()) == ([2, 3], ["Level", "Hard"])
    rig.keys("Enter")
    assert heard == [2, 3, 1]


@pytest.mark.parametrize(("direction", "expected"), [("ltr", [3, 2, 1]), ("rtl", [1, 2, 3])])
def test_a_click_on_a_chevron_steps_the_way_it_points(play, direction, expected):
    heard = []
    picker = OptionPicker("Level", LEVELS, heard.append, value=2)
    rig = play(Menu(picker, direction=direction))
    for part in (0.95, 0.95, 0.05, 0.05, 0.05):
        rig.click(along(picker, part))
    assert heard == expected


def test_a_picker_ignores_an_unknown_value_and_keeps_its_own_among_new_choices(play):
    picker = OptionPicker("", ["a", "b" * 30, "c"], value="c")
    rig = play(Menu(picker))
    rig.step()
    width, picker.value = picker.width, "z"
    assert picker.value == "c"
    rig.keys("Left")
    assert picker.width == width > 300
    picker.value, picker.choices = "c", ["x", "c"]
    assert rig.texts() == ["c"]
    picker.choices = []
    rig.keys("Enter Left Right")
    assert (picker.value, rig.texts()) == (None, [])


def test_a_slider_steps_exactly_repeats_while_held_and_stops_at_its_end(play):
    heard = []
    rig = play(Menu(Slider("Music", heard.append, step=0.1, value_text="{:.0%}".format)))
    rig.keys("Left Right Right Right")
    assert (heard, rig.texts()) == ([0.1, 0.2, 0.3], ["Music", "30%"])
    rig.keys("Right*90")
    assert heard[3:] == [0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]


@pytest.mark.parametrize(("direction", "expected"), [("ltr", [5, 10]), ("rtl", [5, 0])])
def test_a_slider_follows_a_drag_beyond_its_end(play, direction, expected):
    heard = []
    slider = Slider("Music", heard.append, value=2, maximum=10, step=1)
    rig = play(Menu(slider, direction=direction))
    rig.point(along(slider, 0.5))
    rig.press("Mouse.Left")
    rig.step()
    rig.point((639, 5))
    rig.release("Mouse.Left")
    rig.step()
    rig.point(along(slider, 0.3))
    assert heard == expected
    assert {type(value) for value in heard} == {int}


def test_a_click_on_a_sliders_caption_leaves_its_value(play):
    slider = Slider("A long caption", value=0.5)
    rig = play(Menu(slider))
    rig.click(along(slider, -0.4))
    assert slider.value == 0.5


@given(st.integers(-50, 50), st.integers(0, 60), st.integers(1, 25), st.sampled_from([1, 10, 100]))
def test_steps_reach_both_ends_and_come_back_by_the_same_stops(play, low, span, step, unit):
    heard = []
    low, high = low / unit, (low + span) / unit
    slider = Slider("", heard.append, minimum=low, maximum=high, step=step / unit)
    play(Menu(slider))
    stops = -(-span // step)
    for way in [1] * (stops + 1) + [-1] * (stops + 1):
        slider.on_step(way, 0)
    assert len(heard) == 2 * stops
    assert [low, *heard] == [low, *heard][::-1]
    assert max(heard, default=low) == high


@pytest.mark.parametrize(
    "bad", [{"minimum": 2}, {"step": 0}, {"maximum": float("inf")}, {"value": float("nan")}]
)
def test_a_slider_refuses_a_senseless_range(bad):
    with pytest.raises(ValueError, match="slider"):
        Slider(**bad)


def test_settings_rows_line_up_and_up_and_down_leave_them(play):
    rows = Toggle("A"), OptionPicker("Difficulty", LEVELS), Slider("Music", value_text=str)
    menu = Menu(Column(*rows, Button("Done")))
    play(menu).keys("Down Down Down")
    assert menu.focus.caption == "Done"
    assert len({(row.control_rect.right, row.height) for row in rows}) == 1
    assert rows[1].control_rect.x == rows[2].control_rect.x


@pytest.mark.parametrize(
    ("value", "maximum", "fraction"),
    [(3, 4, 0.75), (9, 4, 1), (-1, 4, 0), (1, 0, 0), (float("nan"), 1, 0)],
)
def test_a_progress_bar_fills_its_share(play, value, maximum, fraction):
    red = Color(255, 0, 0)
    bar = ProgressBar(maximum=maximum, fill=red, width=104)
    rig = play(Hud(bar))
    rig.frame()
    bar.value = value
    quads = drawn(rig)
    assert abs(quads[np.all(quads["color"] == red, axis=-1)]["u"]).sum() == pytest.approx(
        100 * fraction, abs=2
    )
    assert bar.fraction == fraction


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({"zoom": 2}, (40, 20)),
        ({"width": 100, "height": 100}, (20, 10)),
        ({"max_width": 10}, (10, 5)),
        ({"width": 100, "height": 100, "fit": "contain"}, (100, 50)),
        ({"width": 100, "height": 100, "fit": "cover"}, (200, 100)),
        ({"width": 100, "height": 100, "fit": "stretch"}, (100, 100)),
    ],
)
def test_a_picture_is_fitted_to_its_room(play, options, size):
    rig = play(Hud(Picture(ICON, tint=Color(1, 2, 3), **options)))
    assert drawn_icon(rig) == (*size, (1, 2, 3, 255))


def test_a_picture_loads_an_asset_path_and_names_a_wrong_fit(play):
    class Assets(Component):
        def image(self, path):
            return {"icon.png": ICON}[path]

    hud = Hud(Picture("icon.png"))
    hud.add_component(Assets())
    assert drawn_icon(play(hud))[:2] == (20, 10)
    with pytest.raises(UnknownNameError, match="'contain'"):
        Picture(ICON, fit="contian")


def test_an_icon_grows_with_the_focus_and_fades_when_disabled(play):
    heard = []
    button = IconButton(ICON, "Dig", lambda: heard.append(1), zoom=2, count=3, cooldown=0.5)
    rig = play(Menu(Column(Button("Other"), button)))
    assert drawn_icon(rig)[:2] == (40, 20)
    rig.keys("Down Enter")
    assert drawn_icon(rig) == (45, 22.5, (255, 255, 255, 255))
    assert (heard, rig.texts()) == ([1], ["Other", "Dig", "3"])
    button.enabled = False
    assert drawn_icon(rig)[2][3] < 255


@pytest.mark.parametrize("size", [(1, 1), (30, 20), (640, 480)])
def test_every_control_survives_a_tiny_region_and_is_freed_without_the_collector(play, size):
    column = Column(
        Toggle("T"),
        OptionPicker("O", LEVELS),
        Slider("S", value_text=str),
        Slider(minimum=1, maximum=1),
        ProgressBar(0.5, text="P"),
        Picture(ICON),
        Picture(),
        IconButton(ICON, "I", count=1, cooldown=2),
    )
    rig = play(Menu(column, size=size))
    rig.keys("Enter Tab Right Tab Right Tab Right")
    rig.frame()
    assert [each.value for each in column.children[:4]] == [True, 2, 0.05, 1]
    left = weakref.WeakSet(column.children)
    gc.disable()
    try:
        column.queue_free()
        del column
        rig.step(2)
        rig.frame()
        assert not left
    finally:
        gc.enable()
