import pytest

from tussock.ui import Button, Column, Label, Menu, Tabs


def page(name, count=3):
    return Column(*[Button(f"{name}{n}") for n in range(count)])


def test_the_bar_turns_pages_and_the_size_stays(play):
    turned = []
    tabs = Tabs({"A": page("a", 1), "B": page("b", 5), "C": Label("c")}, turned.append)
    menu = Menu(tabs)
    rig = play(menu)
    place = menu.to_screen(tabs)
    rig.keys("Right")
    assert rig.texts() == ["A", "B", "C", "b0", "b1", "b2", "b3", "b4"]
    rig.keys("Right Right")
    tabs.index = 0
    assert (turned, menu.focus, menu.to_screen(tabs)) == ([1, 2], tabs.bar, place)


def test_each_page_remembers_its_focus(play):
    tabs = Tabs({"A": page("a"), "B": page("b"), "C": Label("c")})
    menu = Menu(tabs)
    rig = play(menu)
    rig.keys("Down Down E")
    assert menu.focus.caption == "b0"
    rig.keys("Down Down Q")
    assert menu.focus.caption == "a1"
    rig.keys("Q")
    assert (tabs.index, menu.focus) == (2, tabs.bar)
    rig.keys("Left Down")
    assert menu.focus.caption == "b2"


def test_the_innermost_tabs_around_the_focus_turn(play):
    inner = Tabs({"X": page("x"), "Y": page("y")})
    outer = Tabs({"A": inner, "B": page("b")})
    rig = play(Menu(outer))
    rig.keys("Pad.A Pad.RightShoulder")
    assert (outer.index, inner.index) == (0, 1)


@pytest.mark.parametrize(("direction", "key"), [("ltr", "Right"), ("rtl", "Left")])
def test_too_many_tabs_stay_reachable(play, direction, key):
    tabs = Tabs({f"Title {n}": Label(f"Page {n}") for n in range(12)})
    menu = Menu(tabs, direction=direction)
    rig = play(menu, width=320, height=240)
    for n in range(1, 12):
        if n % 2:
            rig.keys(key)
        else:
            bar = menu.to_screen(tabs.bar)
            rig.click((bar.right - 5 if key == "Right" else bar.x + 5, bar.center.y))
        shown = {text.text: text for text in rig.frame().texts}
        assert f"Page {n}" in shown
        assert shown[f"Title {n}"].shown.width == pytest.approx(shown[f"Title {n}"].width)
    assert menu.scale == (1, 1)


def test_a_click_picks_a_tab_unless_its_page_is_disabled(play):
    tabs = Tabs({"A": page("a"), "B": Column(enabled=False), "C": page("c")})
    rig = play(Menu(tabs))
    rig.step()
    _, second, third = tabs.bar.widgets
    rig.click(second)
    assert tabs.index == 0
    rig.click(third)
    assert tabs.index == 2
    rig.keys("Left")
    assert tabs.index == 0


def test_pages_may_be_removed_down_to_none(play):
    tabs = Tabs({"A": page("a", 1), "B": page("b", 1)})
    menu = Menu(tabs)
    rig = play(menu)
    rig.keys("Down")
    tabs.pages[0].queue_free()
    rig.step()
    assert rig.texts() == ["B", "b0"]
    tabs.pages[0].queue_free()
    rig.keys("E Right Down Enter")
    assert (rig.texts(), tabs.index, menu.focus) == ([], None, None)
