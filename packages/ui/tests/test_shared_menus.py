"""Menus over a running game: who opens them, what they pause, and where they lead."""

import gc
import weakref

import pytest

from tussock.scenegraph import Edge, InputMap, Node2D, Quit, SceneStack
from tussock.ui import Button, Dialog, Hud, Label, Menu, Prompt, Scheme, default_theme

BINDINGS = InputMap.default().merge({"pause": ["Escape", "Pad.Start"], "heal": "H"})
SIDES = pytest.mark.parametrize("sides", [("left", "right"), ("right", "left")])


def two_on_a_keyboard(play, *nodes, sides=("left", "right")):
    rig = play(*nodes, seats=2, input_map=BINDINGS)
    rig.players.split_keyboard(*map(BINDINGS.half, sides))
    rig.step()
    return rig


class Ticker(Node2D):
    ticks = 0

    def on_update(self, dt):
        self.ticks += 1

    def count(self):
        return str(self.ticks)


@SIDES
def test_a_pause_key_that_both_players_have_opens_and_closes_once(play, sides):
    menu = Menu(Button("Resume"), toggle="pause")
    rig = two_on_a_keyboard(play, menu, sides=sides)
    assert [rig.keys("Escape") or menu.is_open for _ in range(4)] == [True, False, True, False]


@SIDES
def test_the_key_that_cancels_a_dialog_leaves_the_menu_behind_it_open(play, sides):
    menu = Menu(Button("Resume"), toggle="pause")
    rig = two_on_a_keyboard(play, menu, sides=sides)
    rig.keys("Escape")
    dialog = Dialog(Button("Back")).open_over(menu)
    rig.keys("Escape")
    assert menu.is_open
    assert not dialog.is_open


def test_a_hotkey_that_both_players_have_acts_once_for_each_press(play):
    log = []
    rig = two_on_a_keyboard(play, Hud(Button("Heal", lambda: log.append(1), hotkey="heal")))
    rig.keys("H H")
    assert log == [1, 1]


def test_a_node_stands_still_until_the_last_menu_that_pauses_it_is_closed(play):
    world = Ticker()
    first, second = (Menu(Button("x"), pauses=world, visible=False) for _ in range(2))
    rig = play(world, first, second)
    rig.step()
    first.open()
    second.open()
    first.close()
    rig.step(5)
    assert world.ticks == 1
    second.visible = False
    rig.step()
    assert world.ticks == 2


def test_a_menu_that_leaves_the_tree_lets_go_of_what_it_paused(play):
    rig = play(world := Node2D(), menu := Menu(Button("x"), pauses=world))
    assert world.paused
    rig.root.remove_node(menu)
    assert not world.paused


def test_a_node_that_the_game_had_paused_stays_paused(play):
    rig = play(world := Node2D())
    world.paused = True
    Dialog(Button("x"), pauses=world).open_over(rig.root).close()
    rig.step()
    assert world.paused


def test_a_menu_may_not_pause_itself(play):
    level = Node2D()
    level.add_node(Menu(Button("x"), pauses=level))
    with pytest.raises(ValueError, match="could never be closed"):
        play(level)
    with pytest.raises(TypeError, match="the node to pause"):
        Menu(pauses=True)


def test_a_dialog_with_an_input_owner_answers_only_them(play):
    rig, answers = two_on_a_keyboard(play), []
    Dialog.ask(rig.root, "Sure?", ["Yes"], answers.append, input_owner=rig.players[1])
    rig.keys("Space")
    assert answers == []
    rig.keys("Enter")
    assert answers == ["Yes"]


def test_a_button_takes_an_edge_or_makes_a_move(play):
    title, level = Menu(Button("Play", Edge("play"))), Menu(Button("Quit", Quit()))
    scenes = {"title": title, "level": level}
    holder, closed = Node2D(), []
    holder.add_component(SceneStack("title", scenes=scenes, edges={"title": {"play": "level"}}))
    rig = play(holder)
    rig.host.close = lambda: closed.append(True)
    rig.keys("Enter")
    assert rig.texts() == ["Quit"]
    assert not closed
    rig.keys("Enter")
    assert closed


def test_a_label_shows_this_ticks_value_of_a_node_that_updates_after_it(play):
    ticker = Ticker()
    rig = play(Hud(Label(lambda: f"{ticker.ticks} ticks")), ticker)
    assert rig.texts() == ["0 ticks"]
    rig.step(3)
    assert rig.texts() == ["3 ticks"]


def test_a_label_that_reads_a_method_of_a_node_above_it_makes_no_cycle():
    ticker = Ticker()
    ticker.add_node(Hud(Label(ticker.count)))
    alive = weakref.ref(ticker)
    gc.disable()
    try:
        del ticker
        assert alive() is None
    finally:
        gc.enable()


def test_the_hosts_theme_is_that_of_every_menu_without_one(play):
    own, hosts = default_theme(Scheme(radius=1)), default_theme(Scheme(radius=9))
    rig = play(plain := Hud(Label("a")), themed := Hud(Label("b"), theme=own))
    rig.host.theme = hosts
    rig.frame()
    assert plain.context.theme is hosts
    assert themed.context.theme is own


def test_the_keys_of_two_axes_read_w_a_s_d(play):
    rig = two_on_a_keyboard(play, Hud(Prompt(["move_x", "move_y"])))
    assert rig.texts() == ["W", "A", "S", "D"]
