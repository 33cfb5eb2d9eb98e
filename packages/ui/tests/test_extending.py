"""Widgets and menus of a game's own, built on the published hooks."""

import gc
import weakref

import pytest

from tussock.scenegraph import InputMap, Node2D
from tussock.ui import (
    Button,
    Column,
    DialogueBox,
    Hud,
    Label,
    Menu,
    Panel,
    RadialMenu,
    Row,
    Widget,
    default_theme,
)
from tussock.values import WindowFocused


class Sides(Menu):
    """Focuses its left or right button for as long as that direction is held."""

    auto_focus = False

    def on_navigate(self, offer):
        x = offer.actions.vector("ui_radial_x", "ui_radial_y").x
        self.focus = self.controls[x > 0] if x else None


def buttons(heard, names="LR"):
    return [Button(name, lambda name=name: heard.append(name)) for name in names]


def test_a_menu_that_navigates_by_itself_starts_with_no_focus_and_still_confirms(play):
    heard = []
    rig = play(menu := Sides(Row(*buttons(heard))))
    rig.keys("Enter Tab Down")
    assert (menu.focus, heard) == (None, [])
    rig.keys("Right+Enter Left+Enter")  # Each pair comes up in one tick.
    assert (menu.focus, heard) == (None, ["R", "L"])


def test_a_menu_can_open_itself_for_the_player_who_holds_an_action(play):
    class Scores(Menu):
        def on_menu_input(self, offer):
            if offer.actions.pressed("scores"):
                self.last_used_by = offer.player
                self.open()
            if offer.player is self.player:
                super().on_menu_input(offer)
                if not offer.actions.down("scores"):
                    self.close()

    rig, openers = play(seats=2, input_map=InputMap({"scores": ["G", "Pad.Y"]})), []
    rig.keys("Enter Pad.A")
    menu = rig.root.add_node(Scores(Button("Row"), visible=False))
    menu.opened.connect(lambda: openers.append(menu.player))
    rig.press("Pad.Y")
    rig.step(3)
    assert (menu.is_open, openers) == (True, [rig.players[1]])
    assert not rig.players[1].actions.down("scores")
    rig.release("Pad.Y")
    rig.step()
    assert not menu.is_open


def test_a_menu_can_turn_pages_on_confirm_and_on_clicks_that_miss_its_controls(play):
    class Book(Menu):
        def on_confirm_down(self, offer):
            heard.append("confirm")

        def on_click_away(self, under):
            heard.append(under)

    heard, text = [], Label("Once upon a time")
    rig = play(Book(panel := Panel(text, *buttons(heard, "X"))))
    rig.keys("Enter")
    rig.click(text)
    rig.click((1, 1))
    rig.click(panel.widgets[1])
    assert heard == ["confirm", panel, None, "X"]


@pytest.mark.parametrize("kind", [Menu, RadialMenu])
def test_an_override_of_the_mouse_hook_replaces_the_stock_one(play, kind):
    class KeysOnly(kind):
        def on_mouse_input(self, offer):
            pass

    heard = []
    rig = play(menu := KeysOnly(*buttons(heard)))
    rig.click(menu.controls[1])
    assert heard == []


def test_a_menu_is_told_whenever_it_must_forget_held_input(play):
    class Counting(Menu):
        resets = 0

        def on_input_reset(self):
            self.resets += 1

    rig = play(menu := Counting(Button("Go")))
    rig.press("Enter")
    rig.step()
    rig.send(WindowFocused(False))
    rig.step()
    assert menu.resets == 1
    menu.close()
    assert menu.resets == 2
    rig.root.remove_node(menu)
    assert menu.resets == 3


def test_a_widget_that_consumes_the_keys_can_send_its_menu_a_way_out(play):
    class Greedy(Button):
        def on_grab(self, offer):
            if offer.pressed("J"):
                self.ui.send_step(0, 1)
            elif offer.pressed("K"):
                self.ui.send_tab(back=True)
            elif offer.pressed("X"):
                self.ui.send_cancel()
            return True

    first, second = Greedy("First"), Greedy("Second")
    rig = play(menu := Menu(Column(first, second), closable=True))
    for script, focus in (("Down Escape", first), ("J", second), ("K", first)):
        rig.keys(script)
        assert (menu.focus, menu.is_open) == (focus, True)
    rig.keys("X")
    assert not menu.is_open


def test_a_widget_in_a_radial_menu_gets_its_players_input_first(play):
    class Counting(Button):
        def on_grab(self, offer):
            heard.append(offer.player)
            return False

    heard = []
    rig = play(RadialMenu(Counting("Up"), Button("Down")))
    rig.keys("Up*2")
    assert set(heard) == {rig.players.primary}


def test_the_focus_can_be_set_only_to_a_widget_of_the_menu(play):
    own, other = buttons([])
    play(menu := Menu(Column(Button("First"), own)), Menu(other))
    menu.focus = own
    for wrong in (other, "First"):
        with pytest.raises(ValueError, match="not a widget of"):
            menu.focus = wrong
    assert (menu.focus, own.focused) == (own, True)
    own.visible = False
    assert menu.peek_focus() is own is not menu.focus


def test_a_widget_that_becomes_focusable_joins_the_controls(play):
    label = Label("Later")
    rig = play(menu := Menu(Column(Button("First"), label)))
    rig.step()
    label.set_focusable(True)
    rig.keys("Down")
    assert menu.focus is label


def test_a_flash_activates_at_once_and_looks_pressed_for_a_moment(play):
    heard = []
    rig = play(hud := Hud(*buttons(heard, "A")))
    (button,) = hud.controls
    button.activate(flash=True)
    rig.step(2)
    assert (heard, button.state) == (["A"], "pressed")
    rig.step(10)
    assert (heard, button.state) == (["A"], "idle")


def test_a_widget_is_measured_for_each_room_unless_its_own_class_says_not_to():
    class Half(Label):
        def on_measure(self, width, height):
            rooms.append(width)
            return width / 2, 10

    class Fixed(Half):
        measure_uses_room = False, False

    class HalfAgain(Fixed):
        def on_measure(self, width, height):
            return super().on_measure(width, height)

    for kind, measured in ((Half, [100, 60]), (Fixed, [100]), (HalfAgain, [100, 60])):
        rooms, hud = [], Hud(widget := kind())
        assert hud.widgets == [widget]
        widget.measure(100, 50)
        widget.measure(60, 50)
        assert rooms == measured


def test_a_widget_is_arranged_from_a_layout_until_its_next_change(play):
    rig = play(Hud(widget := Widget(width=10)))
    rig.step()
    assert widget.is_arranged
    widget.min_height = 5
    assert not widget.is_arranged


def test_a_themes_variant_is_made_once_for_each_key():
    def larger(theme, size):
        return theme.merge({"button": theme["button"].but(text_size=size)})

    theme = default_theme().merge({})
    assert theme.variant(larger, 30) is theme.variant(larger, 30)
    assert theme.variant(larger, 40)["button"].text_size == 40


def test_a_label_counts_after_the_nodes_that_a_later_hook_frees(play):
    class Fleeting(Node2D):
        def on_update(self, dt):
            self.queue_free()

    enemies = Node2D()
    rig = play(Hud(label := Label(lambda: str(len(enemies.children)))), enemies)
    enemies.add_node(Fleeting())
    rig.step()
    assert label.text == "0"


@pytest.mark.parametrize("kind", [Menu, Hud, RadialMenu, DialogueBox])
def test_a_removed_menu_is_freed_without_the_garbage_collector(play, kind):
    rig = play()
    menu = rig.root.add_node(kind(role="shaded"))
    menu.add_node(Button("Go"))
    rig.keys("Up Enter")
    rig.frame()
    gc.disable()
    try:
        menu = weakref.ref(rig.root.remove_node(menu))
        rig.step()
        rig.frame()
        assert menu() is None
    finally:
        gc.enable()
