"""The work of layout, counted in calls, grows as the number of widgets does."""

import cProfile
import pstats

import pytest

from tussock.ui import (
    Button,
    Column,
    Grid,
    Menu,
    Panel,
    Paragraph,
    Ring,
    Row,
    Scroll,
    Stack,
    Tabs,
    Widget,
)


class Swatch(Widget):
    def on_measure(self, width, height):
        return 30, 30


def words():
    return Paragraph("some words that wrap " * 3)


WIDE = {
    "scroll": lambda items: Scroll(*items, max_height=300),
    "row": lambda items: Row(*items),
    "grid": lambda items: Grid(*items, columns=5),
    "stack": lambda items: Stack(*items),
    "ring": lambda items: Ring(*items),
    "tabs": lambda items: Tabs({each.text: each for each in items}),
}
DEEP = {
    "columns": lambda inner: Column(Column(inner, Button("a"))),
    "rows and columns": lambda inner: Column(Row(inner, words(), padding=1), words(), padding=1),
    "own widgets": lambda inner: Panel(Row(inner, words(), Swatch()), Swatch()),
    "grids": lambda inner: Grid(Grid(inner, words(), columns=2), words(), columns=2),
    "scrolls": lambda inner: Scroll(Scroll(inner, Button("a")), Button("b")),
}


def calls_to_build_edit_and_steer(play, build):
    with cProfile.Profile() as profile:
        first = Button("first")
        rig = play(Menu(build(first)))
        first.text = "a much longer caption"
        rig.keys("Down Up")
    return pstats.Stats(profile).total_calls


def nested(wrap, inner, times):
    for _ in range(times):
        inner = wrap(inner)
    return inner


@pytest.mark.parametrize("kind", WIDE)
def test_ten_times_the_children_cost_ten_times_the_calls(play, kind):
    def calls(count):
        def build(first):
            return WIDE[kind]([first, *(Button(f"{kind} {count} {n}") for n in range(count))])

        return calls_to_build_edit_and_steer(play, build)

    assert calls(400) < 11 * calls(40)


@pytest.mark.parametrize("kind", DEEP)
def test_ten_times_the_depth_costs_far_less_than_its_square(play, kind):
    def calls(pairs):
        return calls_to_build_edit_and_steer(play, lambda first: nested(DEEP[kind], first, pairs))

    assert calls(20) < 30 * calls(2)


def test_widening_one_button_measures_no_other_again(play, monkeypatch):
    buttons = [Button(f"Level {n}") for n in range(50)]
    rig, measured, lay_text = play(Menu(Scroll(*buttons))), set(), Widget.lay_text
    monkeypatch.setattr(
        Widget, "lay_text", lambda w, text, **_keywords: measured.add(w) or lay_text(w, text)
    )
    buttons[3].text = "a much longer caption"
    rig.step()
    assert measured == {buttons[3]}
    assert buttons[0].width == buttons[3].width > 150


@pytest.mark.parametrize("kind", DEEP)
def test_eighty_levels_work_and_far_more_are_refused_in_plain_words(play, kind):
    rig = play(menu := Menu(nested(DEEP[kind], first := Button("first"), 39)))
    rig.frame()
    assert menu.focus is first
    with pytest.raises(RecursionError, match="Keep within 80 levels"):
        play(Menu(nested(DEEP[kind], Button("first"), 200)))
