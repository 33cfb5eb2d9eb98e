import gc
import weakref

import pytest

from tussock.scenegraph import PlayerLayer
from tussock.ui import Button, Column, Dialog, Hud, Label, Menu, Toggle

YES_NO = {True: "Yes", False: "No"}


@pytest.fixture
def asking(play):
    heard = []
    menu = Menu(closable=True)
    ask = Button("Quit", lambda: Dialog.ask(menu, "Sure?", YES_NO, heard.append, title="Leave"))
    menu.add_node(Column(Button("Play", lambda: heard.append("play")), ask))
    rig = play(menu)
    rig.keys("Down Enter")
    return rig, menu, heard


@pytest.mark.parametrize(
    ("keys", "answer"), [("Enter", True), ("Right Enter", False), ("Up Escape", None)]
)
def test_a_question_is_answered_once_and_the_focus_is_where_it_was(asking, keys, answer):
    rig, menu, heard = asking
    assert rig.texts()[2:] == ["Leave", "Sure?", "Yes", "No"]
    rig.keys(keys)
    assert heard == [answer]
    assert (menu.is_open, menu.focus.caption, rig.texts()) == (True, "Quit", ["Play", "Quit"])
    assert len(menu.children) == 1


def test_the_mouse_reaches_the_dialog_and_nothing_behind_it(asking):
    rig, menu, heard = asking
    behind = menu.add_node(Button("Corner", lambda: heard.append("corner"), anchor="top-start"))
    rig.click(behind)
    rig.click(menu.children[1].controls[1])
    assert heard == [False]


def test_dialogs_nest_and_cancel_closes_only_the_top_one(play):
    menu, toggle, heard = Menu(Button("Play")), Toggle("Sound"), []
    rig = play(menu)
    outer = Dialog(toggle).open_over(menu)
    Dialog.ask(toggle, "Sure?", ["a", "b"], heard.append, default="b")
    rig.keys("Enter")
    Dialog.ask(toggle, "Again?", ["a"], heard.append)
    rig.keys("Escape Enter")
    assert (heard, toggle.value, outer.is_open) == (["b", None], True, True)
    Dialog.ask(toggle, "Last?", [], heard.append)
    outer.close()
    assert heard == ["b", None, None]
    with pytest.raises(RuntimeError, match="used once"):
        outer.open_over(menu)


def test_an_answer_may_open_another_dialog_over_the_one_that_is_closing(play):
    hud = Hud()
    rig = play(hud)
    first = Dialog.ask(hud, "One", ["OK"], lambda _: Dialog.ask(first, "Two", ["OK"]))
    rig.keys("Enter")
    assert rig.texts() == ["Two", "OK"]


def test_a_dialog_keeps_to_its_players_region_and_input(play):
    rig, heard = play(seats=2), []
    rig.keys("Enter Pad.A")
    huds = [
        rig.root.add_node(PlayerLayer(player)).add_node(Hud(Label("HP")))
        for player in rig.players.active
    ]
    dialog = Dialog.ask(huds[1], "Sure?", YES_NO, heard.append)
    rig.keys("Enter Escape")
    assert dialog.to_screen(dialog) == huds[1].to_screen(huds[1]) != huds[0].to_screen(huds[0])
    assert heard == []
    rig.keys("Pad.A")
    assert heard == [True]


def test_a_closed_dialog_is_freed_without_the_collector(asking):
    rig, menu, _ = asking
    rig.frame()
    left = weakref.WeakSet(menu.children[1].walk())
    gc.disable()
    try:
        rig.keys("Enter")
        rig.frame()
        assert not left
    finally:
        gc.enable()
