"""Menus where only characters can be shown."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import Gradient, Image, NineSlice
from tussock.scenegraph import Host, PlayerLayer, WorldView
from tussock.ui import (
    Button,
    Column,
    Dialog,
    DialogueBox,
    DialogueChoice,
    DialogueLine,
    Grid,
    Hud,
    IconButton,
    Label,
    Look,
    Menu,
    OnScreenKeyboard,
    OptionPicker,
    Panel,
    Paragraph,
    Picture,
    ProgressBar,
    Prompt,
    RadialItem,
    RadialMenu,
    Ring,
    Row,
    Scroll,
    ScrollList,
    Slider,
    Stack,
    Style,
    Tabs,
    TextEntry,
    Toggle,
    Widget,
    atlas_theme,
    default_theme,
)
from tussock.values import Color, Device, TextEntered


@pytest.fixture(scope="module", autouse=True)
def _only_cells():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Host, "cells_only", True)
        yield


def lines(rig):
    return rig.frame().consoles[-1].lines()


def text(rig):
    return "\n".join(lines(rig))


def screen_place(rig, words):
    """The middle of the first cell of these words, on the game's screen."""
    console = rig.frame().consoles[-1]
    y, line = next(each for each in enumerate(console.lines()) if words in each[1])
    return console.transform.apply(line.index(words) * 8 + 4, y * 16 + 8)


def test_a_panel_is_framed_and_the_focus_is_marked_and_coloured(play):
    rig = play(Menu(Panel(Label("Paused", text_size=40), Button("Resume"), Button("Quit"))))
    assert lines(rig) == [
        "╭──────────╮",
        "│ Paused   │",
        "│ >Resume< │",
        "│ [ Quit ] │",
        "╰──────────╯",
    ]
    before = rig.frame().consoles[0].bg
    rig.keys("Down")
    assert lines(rig)[2:4] == ["│ [Resume] │", "│ > Quit < │"]
    after = rig.frame().consoles[0].bg
    assert after[3, 4].tolist() == before[2, 4].tolist() != after[2, 4].tolist()


class Stars(Widget):
    def on_measure(self, width, height):
        return 100, 20

    def on_paint(self, canvas):
        canvas.rect(*self.rect, color=Color.NAVY)
        self.paint_text(canvas, "★★★", self.inner)


def test_a_gradient_gives_cells_its_middle_colour(play):
    class Sky(Stars):
        def on_paint(self, canvas):
            canvas.rect(*self.rect, color=Gradient([Color.RED, Color.TEAL, Color.BLUE]))

    assert play(Menu(Sky())).frame().consoles[-1].bg[0, 0].tolist() == list(Color.TEAL)


@pytest.mark.parametrize(
    ("make", "keys", "shown"),
    [
        (lambda: Toggle("Sound"), "", ">Sound [ ]<"),
        (lambda: Toggle("Sound"), "Enter", ">Sound [x]<"),
        (lambda: OptionPicker("", ["a", "b", "c"], max_width=88), "Right", "> ◄  b  ► <"),
        (lambda: Slider(value=0.5, width=56), "", ">━━█──<"),
        (lambda: ProgressBar(0.5, width=80), "", " ████     "),
        (lambda: TextEntry(placeholder="Name", width=80), "", ">Name    <"),
        (lambda: ScrollList("abc".partition("b"), rows=2), "Down Down", ">c< █"),
        (lambda: Scroll(*map(Button, "abcdef"), height=32), "Up", ">f< █"),
        (lambda: Tabs({"One": Label("1"), "Two": Label("2")}), "E", ">Two<"),
        (lambda: IconButton("art/bee.png", count=3), "", ">bee (3)<"),
        (lambda: Row(Picture(Image.solid(99, 99)), Prompt("ui_up", "Jump")), "", " Up  Jump"),
        (lambda: Paragraph("日本語のテキスト", max_width=64), "", "テキスト"),
        (lambda: Label("Too long to fit", max_width=64), "", "Too lon…"),
        (lambda: Label("abc אבג"), "", "abc גבא"),
        (lambda: Button("Own", role=Style(padding=9, text_size=50)), "", " Own "),
        (Stars, "", "★★★"),
    ],
)
def test_each_widget_is_readable(play, make, keys, shown):
    rig = play(Menu(make()))
    rig.keys(keys)
    assert shown in text(rig)


def test_menus_of_other_kinds_are_readable(play):
    rig = play(RadialMenu(*(RadialItem(None, name) for name in ("North", "East", "South"))))
    rig.keys("Tab Tab")
    assert all(each in text(rig) for each in ("[North]", ">East<", "[South]"))
    rig = play(OnScreenKeyboard("hi"))
    rig.keys("Enter")
    assert all(each in text(rig) for each in ("[hig", "Done"))
    rig = play(menu := Menu(Button("Quit")))
    Dialog.ask(menu, "Sure?", ["Yes", "No"])
    assert all(each in text(rig) for each in ("Sure?", "Yes", "No"))


def test_dialogue_is_typed_in_its_colours_and_then_asks(play):
    rig = play(box := DialogueBox(speed=60, spans={"item": Color.LIME}), width=320, height=192)
    box.say("Find my <item>bell</item>", DialogueLine("Well?", choices=[DialogueChoice("Yes")]))
    rig.step(10)
    assert lines(rig)[1].strip("│ ") == "Find my be"
    assert tuple(rig.frame().consoles[0].fg[1, lines(rig)[1].index("be")]) == Color.LIME
    rig.step(10)
    assert "▼" in text(rig)
    rig.keys("Enter Enter")
    assert ">Yes<" in text(rig)


def test_a_long_entry_scrolls_inside_its_field_and_shows_its_caret(play):
    rig = play(Menu(TextEntry(width=80)))
    rig.send(TextEntered("abcdefghijklmnop"))
    rig.step()
    (row,), back = lines(rig), rig.frame().consoles[0].bg[0]
    assert row == ">jklmnop <"
    assert back[8].tolist() != back[7].tolist()


def test_a_menu_that_is_too_tall_follows_the_focus_and_takes_clicks_where_it_is_seen(play):
    log = []
    buttons = [Button(f"Level {n}", lambda n=n: log.append(n)) for n in range(20)]
    rig = play(Menu(Panel(*buttons)), height=96)
    for n in range(20):
        assert len(lines(rig)) == 6
        assert any(f"Level {n}" in line and ">" in line for line in lines(rig))
        rig.keys("Down")
    rig.keys("PageDown")
    rig.click(tuple(screen_place(rig, "Level 7")))
    assert log == [7]


@pytest.mark.parametrize("frame", [PlayerLayer, lambda player: WorldView()])
def test_a_hud_lies_on_whole_cells_in_a_view_that_does_not(play, frame):
    rig, log = play(seats=2, height=400), []
    rig.players.seat(Device.pad(0))
    rig.players.unseat(rig.players[0])
    rig.players.seat(Device.pad(1))
    rig.players.unseat(rig.players[1])
    player = rig.players.seat(Device.KEYBOARD)
    player.camera.zoom = 2
    hud = Hud(Button("Heal", lambda: log.append(1), anchor="top-start"), input_owner=player)
    rig.root.add_node(frame(player)).add_node(hud)
    rig.step()
    assert rig.frame().consoles[-1].transform == (8, 208, 1, 0, 0, 1)
    rig.click((12, 216))
    assert log == [1]


def test_text_stays_legible_on_a_theme_of_pictures(play):
    pale = Look(NineSlice(Image.solid(9, 9, Color(240, 230, 200)), 3), Color.WHITE)
    theme = default_theme().merge({"button": Style(pale, focused=pale, padding=8)})
    console = play(Menu(Column(Button("a"), Button("b")), theme=theme)).frame().consoles[0]
    assert console.lines() == [">a<", "[b]"]
    assert console.bg[1, 1].tolist() == [240, 230, 200, 255] != console.bg[0, 1].tolist()
    assert console.fg[:, 1, :3].max() < 60


def test_an_idle_menu_is_not_painted_again(play, monkeypatch):
    rig = play(Menu(Stars()))
    before = lines(rig)
    monkeypatch.setattr(Stars, "on_paint", None)
    rig.step(3)
    assert lines(rig) == before


LENGTHS = st.fixed_dictionaries(
    {}, optional=dict.fromkeys(("margin", "padding", "max_width", "min_height"), st.integers(0, 70))
)
LEAVES = st.sampled_from([Button, Paragraph, Toggle, Slider, TextEntry])
CONTAINERS = st.sampled_from([Row, Column, Panel, Stack, Scroll, Ring, Grid])
TREES = st.recursive(
    st.tuples(LEAVES, LENGTHS, st.none()),
    lambda below: st.tuples(CONTAINERS, LENGTHS, st.lists(below, max_size=3)),
    max_leaves=8,
)


def build(kind, options, children):
    if children is None:
        return kind("some wörds 日本", **options)
    more = {"columns": 2} if kind is Grid else {}
    return kind(*(build(*each) for each in children), **options, **more)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(TREES, st.integers(1, 700), st.integers(1, 400), st.sampled_from(["ltr", "rtl"]))
def test_every_widget_lies_on_whole_cells_within_the_region(play, tree, width, height, direction):
    rig = play(menu := Menu(build(*tree), direction=direction), width=width, height=height)
    rig.keys("Up End")
    boxes = np.array([(each.x, each.y, each.width, each.height) for each in menu.walk()])
    assert not (boxes % (8, 16, 8, 16)).any()
    for console in rig.frame().consoles:
        assert console.columns <= width // 8
        assert console.rows <= height // 16


def test_an_atlas_theme_frames_its_panel_and_brackets_only_its_buttons(play):
    wood = NineSlice(Image.solid(9, 9, Color(90, 60, 40)), 3)
    theme = atlas_theme(SimpleNamespace(nine_slices={"panel": wood, "button": wood}, images={}))
    rig = play(Menu(Panel(Button("a"), Label("b"), Button("c")), theme=theme))
    assert lines(rig) == ["╭─────╮", "│ >a< │", "│ b   │", "│ [c] │", "╰─────╯"]


def test_a_shaded_menu_in_a_region_of_less_than_a_cell_shows_nothing(play):
    assert play(Menu(Button("a"), role="shaded"), width=5, height=5).frame().consoles == ()
