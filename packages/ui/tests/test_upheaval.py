"""Menus whose widgets, players or surroundings change while they are being used."""

import pytest

from tussock.scenegraph import InputMap, Node2D, PlayerLayer, WorldView
from tussock.ui import (
    Button,
    Column,
    Dialog,
    Hud,
    Label,
    Look,
    Menu,
    Panel,
    Slider,
    Style,
    default_theme,
)
from tussock.values import PadDisconnected, WindowFocused


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("grab", [False, True])
def test_a_focused_widget_that_is_given_to_another_menu_leaves_one_highlight(play, grab, closed):
    gift, other = Button("Gift"), Button("Other")
    mine, yours = Column(gift, Button("Mine")), Column(other)
    rig = play(Menu(mine), Menu(yours))
    rig.frame()
    if closed:
        mine.ui.close()
    mine.remove_node(gift)
    yours.add_node(gift)
    if grab:
        gift.grab_focus()
    rig.step()
    assert (gift.focused, other.focused) == (grab, not grab)


def test_a_widget_that_moves_within_its_menu_keeps_the_focus(play):
    item = Button("Item")
    top, bottom = Column(item, Button("A")), Column(Button("B"))
    rig = play(menu := Menu(Column(top, bottom)))
    rig.step()
    top.remove_node(item)
    bottom.add_node(item)
    rig.step()
    assert (menu.focus, item.focused) == (item, True)


def test_the_successor_is_nearest_to_where_the_focus_last_was(play):
    buttons = [Button(str(n)) for n in range(5)]
    rig = play(menu := Menu(column := Column(*buttons, anchor="top")))
    rig.keys("Down Down")
    column.anchor = "bottom"
    rig.step()
    buttons[2].queue_free()
    rig.step(2)
    assert menu.focus in (buttons[1], buttons[3])


def test_a_pad_unplugged_mid_press_activates_nothing_and_blocks_nobody(play):
    rig, heard = play(seats=2), []
    rig.keys("Enter Pad.A")
    button = rig.root.add_node(Menu(Button("Go", lambda: heard.append(1)))).controls[0]
    rig.press("Pad.A")
    rig.step()
    assert button.state == "pressed"
    rig.send(PadDisconnected(0))
    rig.step(2)
    assert (heard, button.state) == ([], "focused")
    rig.keys("Enter")
    assert heard == [1]


@pytest.mark.parametrize("held", ["Enter", "Mouse.Left"])
def test_leaving_the_window_mid_press_activates_nothing(play, held):
    heard = []
    rig = play(Menu(button := Button("Quit", lambda: heard.append(1))))
    rig.point(button)
    rig.press(held)
    rig.step()
    rig.send(WindowFocused(False))
    rig.step(2)
    assert (heard, button.state) == ([], "focused")


@pytest.mark.parametrize("how", ["disabled", "removed"])
def test_a_drag_ends_when_its_widget_goes(play, how):
    slider = Slider(value=0.5, width=300)
    rig = play(Menu(column := Column(slider)))
    rig.point(slider)
    rig.press("Mouse.Left")
    rig.step()
    value = slider.value
    if how == "removed":
        column.remove_node(slider)
    else:
        slider.enabled = False
    rig.point((630, 240))
    assert slider.value == value


def test_a_toggle_does_not_open_a_menu_that_could_not_be_seen(play):
    hidden = Node2D(visible=False)
    menu = hidden.add_node(Menu(Button("Resume"), toggle="pause"))
    rig = play(hidden, input_map=InputMap({"pause": "P"}))
    rig.keys("P")
    assert not menu.is_open


def test_an_exception_in_a_callback_leaves_the_menu_working(play):
    heard = []
    rig = play(Menu(Column(Button("Bad", lambda: 1 / 0), Button("Good", lambda: heard.append(1)))))
    with pytest.raises(ZeroDivisionError):
        rig.keys("Enter")
    rig.keys("Down Enter")
    assert heard == [1]


@pytest.mark.parametrize("kind", ["shrunk", "sized", "bubble"])
def test_a_dialog_has_its_players_whole_region_at_full_size(play, kind):
    rig, heard = play(seats=2), []
    rig.keys("Enter Pad.A")
    first, _ = rig.players.active
    region = rig.root.add_node(PlayerLayer(first)).add_node(Hud())
    if kind == "shrunk":
        menu = Menu(Panel(*(Button(str(n)) for n in range(14))))
    else:
        menu = Menu(Label("Hello"), size=(90, 40))
        menu.position = 50, 60
    if kind == "bubble":
        menu.input_owner = first
    rig.root.add_node(WorldView() if kind == "bubble" else PlayerLayer(first)).add_node(menu)
    rig.step()
    before = len(rig.root.children)
    plain = Dialog.ask(region, "Sure?", ["Yes", "No"])
    wanted = plain.to_screen(plain.panel)
    plain.close()
    dialog = Dialog.ask(menu, "Sure?", ["Yes", "No"], heard.append)
    rig.step()
    assert dialog.to_screen(dialog) == pytest.approx(region.to_screen(region))
    assert dialog.to_screen(dialog.panel) == pytest.approx(wanted)
    assert (rig.texts().count("Sure?"), dialog.player) == (1, first)
    rig.keys("Pad.A")
    rig.click(dialog.controls[1])
    assert (heard, len(rig.root.children)) == (["No"], before)


def test_a_dialog_keeps_its_menus_design_size(play):
    rig = play(menu := Menu(Button("Play"), design_size=(320, 240)))
    dialog = Dialog.ask(menu, "Sure?", ["OK"])
    rig.step()
    assert dialog.to_screen(dialog.panel).width == pytest.approx(2 * dialog.panel.width)


def test_a_row_that_has_just_changed_shows_the_focus(play):
    class Highlight(Look):
        def draw(self, canvas, rect):
            drawn.append(rect)

    drawn = []
    style = Style(idle=Look(), focused=Highlight(back=default_theme()["button"].idle.back))
    rows = [Button(str(n), role=style) for n in range(2)]
    rig = play(Menu(Column(Button("Top"), *rows)))
    rig.frame()
    for row in rows:
        row.text = "Changed"
    rig.frame()
    rig.point(rows[0])
    rig.frame()
    rig.point(rows[1])
    rig.frame()
    drawn.clear()
    rig.point(rows[0])
    rig.frame()
    assert drawn == [rows[0].rect]


def test_a_dialog_keeps_its_menus_least_scale(play):
    rig = play(menu := Menu(Button("Play"), design_size=(1280, 960), min_scale=0.75))
    dialog = Dialog.ask(menu, "Sure?", ["OK"])
    rig.step()
    assert dialog.to_screen(dialog.panel).width == pytest.approx(0.75 * dialog.panel.width)


def test_a_dialog_opened_over_a_menu_that_has_just_closed_is_seen_and_answered(play):
    rig, heard = play(seats=2), []
    rig.keys("Enter Pad.A")
    menu = rig.root.add_node(Menu(Button("Save")))
    menu.input_owner = rig.players[1]
    menu.close()
    Dialog.ask(menu, "Saved", ["OK"], heard.append)
    rig.keys("Enter")
    assert rig.texts() == ["Saved", "OK"]
    rig.keys("Pad.A")
    assert heard == ["OK"]


def test_two_hotkeys_in_one_tick_both_act_and_neither_reaches_the_game(play):
    heard = []
    skills = [Button(key, lambda key=key: heard.append(key), hotkey=key) for key in "HM"]
    rig = play(Hud(Column(*skills)), input_map=InputMap({"H": "H", "M": "M"}))
    rig.press("H")
    rig.press("M")
    rig.step()
    assert (heard, rig.players.primary.actions.down("M")) == (["H", "M"], False)


def test_a_focus_that_is_passed_on_is_last_announced_where_it_ends(play):
    class Passes(Button):
        def on_focus(self, focused):
            if focused:
                last.grab_focus()

    heard, last = [], Button("Last")
    rig = play(menu := Menu(Column(Button("First"), Passes("On"), last)))
    menu.focus_changed.connect(heard.append)
    rig.keys("Down")
    assert heard[-1] is menu.focus is last


def test_a_hud_loses_its_hover_when_a_menu_takes_the_mouse(play):
    button, menu = Button("Skill"), Menu(visible=False)
    rig = play(Hud(button), menu)
    rig.point(button)
    assert button.state == "focused"
    menu.open()
    rig.point((1, 1))
    assert button.state == "idle"


def test_a_label_stops_reading_a_removed_node_that_is_not_collected_yet(play):
    class Counter(Node2D):
        reads = 0

        def say(self):
            self.reads += 1
            return str(self.reads)

    counter = Counter()
    rig = play(counter, Hud(label := Label(counter.say)))
    rig.step(2)
    rig.root.remove_node(counter)
    last = label.text
    rig.step(2)
    assert label.text == last != "1"
