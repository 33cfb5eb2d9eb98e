from contextlib import nullcontext

import pytest

from tussock.game import App, Game
from tussock.i18n import _
from tussock.scenegraph import Node2D, PlayerLayer, WorldView
from tussock.ui import (
    Button,
    Column,
    Hud,
    Label,
    Menu,
    Panel,
    Scroll,
    ScrollList,
    Tabs,
    TextEntry,
    Widget,
)
from tussock.values import Rect


class Sign(Node2D):
    def __init__(self, x, y, clip=None, **options):
        super().__init__(x=x, y=y)
        self.clip, self.options = clip, options

    def on_draw(self, canvas, view):
        with canvas.clipped(*self.clip) if self.clip else nullcontext():
            canvas.text("Beware of the bull", 0, 0, size=16, **self.options)


class Scrawl(Widget):
    def on_paint(self, canvas):
        canvas.text("Beware of the bull", 0, 0, size=16)


class Window(Widget):
    clip_rect = Rect(0, 0, 30, 30)


def inside(parent, child):
    parent.add_node(child)
    return parent


def moved(root):
    root.x = 300
    return root


FAULTS = {
    "a short label": (lambda: Hud(Label("Beware of the bull", width=50)), "truncated"),
    "a wide row": (lambda: Menu(ScrollList(["Beware of the bull"], width=70)), "truncated"),
    "a small widget": (lambda: Hud(Scrawl(width=50, height=20)), "outside its widget"),
    "a clipping parent": (lambda: Hud(Window(Label("Beware of the bull"))), "clipped"),
    "a moved hud": (lambda: moved(Hud(Label("Beware of the bull"))), "off its region"),
    "a tall menu": (lambda: Menu(Panel(Label("Beware of the bull"), height=400)), "too small"),
    "by hand at the edge": (lambda: Sign(280, 10), "off its region"),
    "by hand below the screen": (lambda: Sign(10, 300), "off its region"),
    "by hand in a clip": (lambda: Sign(10, 10, (0, 0, 40, 40)), "clipped"),
    "by hand on one line": (lambda: Sign(10, 10, width=50, max_lines=1), "truncated"),
    "in the world": (lambda: inside(WorldView(), Sign(0, 0, width=50, max_lines=1)), "truncated"),
}
FINE = {
    "a scroll": lambda: Menu(Scroll(*(Button(f"Item {n}") for n in range(40)))),
    "a list": lambda: Menu(ScrollList(range(999), height=101)),
    "a list of widgets": lambda: Menu(ScrollList([*"abcdefghij"], build=Label, height=101)),
    "crowded tabs": lambda: Menu(Tabs({f"Page {n}": Column() for n in range(12)})),
    "a long entry": lambda: Menu(TextEntry("word " * 30, width=120)),
    "a closed menu": lambda: Menu(Label("Beware of the bull", width=50), visible=False),
    "scrolling by hand": lambda: Sign(10, 10, (0, 8, 200, 100)),
    "the edge of the world": lambda: inside(WorldView(x=20), Sign(260, -5)),
}


@pytest.mark.parametrize("size", [(320, 240), (901, 555)])
@pytest.mark.parametrize("case", FAULTS)
def test_text_that_cannot_be_read_is_found_once_with_its_cause(harness, case, size):
    make, cause = FAULTS[case]
    h = harness(Game(make(), width=320, height=240, scale_mode="letterbox"))
    h.resize(*size)
    assert [(each.text, each.kind) for each in h.overflows()] == [("Beware of the bull", cause)]


@pytest.mark.parametrize("size", [(320, 240), (901, 555)])
@pytest.mark.parametrize("case", FINE)
def test_text_that_is_only_out_of_view_is_no_finding(harness, case, size):
    h = harness(Game(FINE[case](), width=320, height=240, scale_mode="letterbox"))
    h.resize(*size)
    assert h.overflows() == []


def test_another_locale_is_tried_and_everyone_gets_theirs_back(harness):
    game, label = Game(Node2D(), seats=2), Label(_("Start again"), width=90)
    second = game.players[1]
    game.root.add_node(PlayerLayer(second)).add_node(Hud(label))
    h = harness(game)
    h.join()
    second.locale = "en-GB"
    before = h.screenshot()
    (found,) = h.overflows("pseudo")
    assert (found.widget, found.player, found.locale) == (label, second, "pseudo")
    assert repr(found).endswith("is truncated (in <Label 'Start again'>, for player 1, in pseudo)")
    assert (game.locale, second.locale, h.overflows()) == ("en", "en-GB", [])
    assert h.screenshot() == before


def test_text_drawn_by_hand_must_stay_in_its_players_view(harness):
    game = Game(Node2D(), width=320, height=240, seats=2)
    game.root.add_node(PlayerLayer(game.players.primary)).add_node(Sign(10, 112))
    h = harness(game)
    assert h.overflows() == []
    h.join()
    (found,) = h.overflows()
    assert (found.kind, found.widget, found.player) == ("off its region", None, game.players[0])


def test_an_app_with_no_tree_is_checked_too(harness):
    class Plain(App):
        def on_draw(self, canvas):
            canvas.text("Beware of the bull", 60, 0)

    assert [each.kind for each in harness(Plain(width=100, height=50)).overflows()] == [
        "off its region"
    ]
