import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import Node2D, PlayerLayer
from tussock.ui import Button, Column, Grid, Hud, Label, Menu, Panel, Paragraph, Row, Spacer, Widget
from tussock.values import Device, Rect, UnknownNameError


def box(width=40, height=20, **options):
    return Widget(min_width=width, min_height=height, **options)


def places(*widgets):
    return [tuple(each.ui.to_screen(each)) for each in widgets]


def test_a_column_stacks_its_children_with_padding_and_gaps(play):
    a, b = box(40, 20), box(60, 30)
    play(Hud(Column(a, b, gap=5, padding=(10, 2), anchor="top-start"), padding=0))
    assert places(a, b) == [(10, 2, 60, 20), (10, 27, 60, 30)]


def test_spare_room_goes_by_grow_up_to_each_maximum(play):
    a, b, c = box(10, grow=1), box(10, grow=3), box(10, grow=9, max_width=20)
    play(Hud(Row(a, b, c, gap=0, width=120)))
    assert [each.width for each in (a, b, c)] == [30, 70, 20]


@pytest.mark.parametrize(
    ("justify", "xs"),
    [("start", [0, 10]), ("center", [40, 50]), ("end", [80, 90]), ("spread", [0, 90])],
)
def test_justify_places_children_along_a_row(play, justify, xs):
    a, b = box(10), box(10)
    play(Hud(Row(a, b, gap=0, width=100, justify=justify)))
    assert [a.x, b.x] == xs


@pytest.mark.parametrize(
    ("anchor", "locale", "rect"),
    [
        ("top-start", "en", (0, 0, 40, 20)),
        ("top-start", "ar", (600, 0, 40, 20)),
        ("top-left", "ar", (0, 0, 40, 20)),
        ("bottom-end", "en", (600, 460, 40, 20)),
        ("bottom-fill", "en", (0, 460, 640, 20)),
        ("center", "en", (300, 230, 40, 20)),
    ],
)
def test_anchors_are_against_the_region(play, anchor, locale, rect):
    a = box(anchor=anchor)
    play(Hud(a, padding=0), locale=locale)
    assert places(a) == [rect]


def test_a_misspelt_anchor_or_keyword_is_refused():
    with pytest.raises(UnknownNameError, match="bottom"):
        Label("a", anchor="botom")
    with pytest.raises(TypeError, match="colour"):
        Label("a", colour=1)


def test_a_widget_outside_any_menu_says_where_it_belongs(play):
    with pytest.raises(RuntimeError, match="inside a Menu or a Hud"):
        play(Button("Lost"))


def test_a_grid_sizes_each_column_to_its_widest_child(play):
    cells = [box(10), box(30), box(20, 25), box(5), box(5)]
    play(Hud(Grid(*cells, columns=2, gap=2)))
    assert [(each.x, each.y, each.width) for each in cells] == [
        (0, 0, 20),
        (22, 0, 30),
        (0, 22, 20),
        (22, 22, 30),
        (0, 49, 20),
    ]


def test_layout_follows_a_players_region_as_others_join(play):
    rig, a = play(seats=2), box(anchor="bottom-end")
    rig.root.add_node(PlayerLayer(rig.players[0])).add_node(Hud(a, padding=0))
    assert places(a) == [(600, 460, 40, 20)]
    rig.players.seat(Device.pad(0))
    assert places(a) == [(600, 220, 40, 20)]


def test_each_player_is_laid_out_in_their_own_direction(play):
    rig, boxes = play(seats=2), [box(anchor="top-start"), box(anchor="top-start")]
    rig.players.seat(Device.pad(0))
    rig.players[1].locale = "ar"
    for player, each in zip(rig.players, boxes, strict=True):
        rig.root.add_node(PlayerLayer(player)).add_node(Hud(each, padding=0))
    assert places(*boxes) == [(0, 0, 40, 20), (600, 240, 40, 20)]


def test_a_label_takes_the_size_of_its_new_text_in_the_same_tick(play):
    label = Label("a")
    rig = play(Hud(label))
    narrow, label.text = label.width, "a much longer text"
    rig.step()
    assert label.width > 5 * narrow


def test_a_paragraph_wraps_beside_what_cannot(play):
    words, icon = Paragraph("many short words " * 8), box(100)
    rig = play(Hud(Row(icon, words)), width=320)
    assert (icon.width, words.width) <= (100, 196)
    assert words.height > 3 * 18
    assert not any(text.truncated for text in rig.frame().texts)


def test_hidden_and_removed_children_give_up_their_room(play):
    a, b, c = box(), box(), box()
    rig = play(Hud(column := Column(a, b, c, gap=0)))
    a.visible = False
    b.queue_free()
    rig.step()
    assert (c.y, column.height) == (0, 20)


def test_a_menu_too_tall_for_its_region_is_scaled_to_fit(play):
    panel = Panel(*[Button(f"Item {i}") for i in range(8)])
    rig = play(Menu(panel), width=320, height=240)
    rect = panel.ui.to_screen(panel)
    assert rect.intersection(Rect(0, 0, 320, 240)) == pytest.approx(rect)
    assert len(rig.texts()) == 8


@pytest.mark.parametrize("size", [(1, 1), (30, 10), (640, 3)])
def test_a_region_far_smaller_than_its_content_is_harmless(play, size):
    used = []
    rows = Row(Paragraph("some words to wrap"), Spacer(), Button("Go", lambda: used.append(1)))
    rig = play(Menu(Panel(rows, Grid(Label("a"), columns=3))), width=size[0], height=size[1])
    rig.keys("Down Enter")
    rig.frame()
    assert used == [1]


def test_a_design_size_scales_the_whole(play):
    a = box(anchor="bottom-end")
    play(Hud(a, padding=0, design_size=(320, 180)), width=1280, height=720)
    assert places(a) == [(1120, 640, 160, 80)]


def test_a_design_size_scales_no_lower_than_min_scale(play):
    a = box()
    play(Hud(a, design_size=(1280, 960), min_scale=0.75), width=640, height=480)
    assert places(a)[0][2:] == (30, 15)


def test_an_ordinary_node_rides_on_its_widget(play):
    a = box(anchor="bottom-end")
    rider = a.add_node(Node2D(x=5))
    play(Hud(a, padding=0))
    assert rider.world_position == (605, 460)


LEAF = st.tuples(st.integers(0, 90), st.integers(0, 60), st.integers(0, 2))
TREE = st.recursive(
    LEAF,
    lambda inner: st.tuples(
        st.sampled_from(["row", "column", "grid"]), st.integers(0, 9), st.lists(inner, max_size=4)
    ),
    max_leaves=12,
)


def build(plan):
    if isinstance(plan[0], int):
        return box(plan[0], plan[1], grow=plan[2])
    kind, gap, children = plan[0], plan[1], map(build, plan[2])
    if kind == "grid":
        return Grid(*children, columns=2, gap=gap)
    return (Row if kind == "row" else Column)(*children, gap=gap, padding=(gap, 1, 0, 2))


@settings(max_examples=80, derandomize=True, deadline=None)
@given(TREE, st.integers(1, 400), st.integers(1, 300))
def test_siblings_never_overlap_and_right_to_left_is_a_mirror_image(play, plan, width, height):
    ltr, rtl = Hud(build(plan), align="fill"), Hud(build(plan), align="fill", direction="rtl")
    play(ltr, rtl, width=width, height=height)
    for left, right in zip(list(ltr.walk())[1:], list(rtl.walk())[1:], strict=True):
        assert right.x == pytest.approx(left.parent.width - left.x - left.width)
        assert (right.y, right.width, right.height) == (left.y, left.width, left.height)
        rects = [each.rect.moved(each.x, each.y) for each in left.widgets]
        assert not any(a.overlaps(b) for a, b in itertools.combinations(rects, 2))


def test_a_child_follows_each_change_though_its_room_stays_the_same(play):
    label = Label("I")
    outer = Widget(label, width=200, height=100, align="top-start", anchor="top-start")
    play(Hud(outer, padding=0))
    [(_, _, narrow, height)] = places(label)
    label.text = "IIIIII"
    [(_, _, wide, _)] = places(label)
    assert wide > narrow
    outer.align = "top-end"
    assert places(label) == [(200 - wide, 0, wide, height)]
    label.margin = 5
    assert places(label) == [(195 - wide, 5, wide, height)]


def test_a_widgets_state_follows_the_containers_that_it_moves_between(play):
    label = Label("Hi")
    on, off = Row(label), Row(enabled=False)
    play(Hud(on, off))
    assert label.state == "idle"
    off.add_node(on.remove_node(label))
    assert label.state == "disabled"
    off.enabled = True
    assert label.state == "idle"
    off.enabled = False
    assert label.state == "disabled"
    assert off.remove_node(label).state == "idle"
