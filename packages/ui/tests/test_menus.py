import pytest

from tussock.scenegraph import InputMap, Node2D, PlayerLayer
from tussock.ui import (
    Button,
    Column,
    Grid,
    Hud,
    Label,
    Menu,
    Prompt,
    Row,
    Style,
    Widget,
    default_theme,
)
from tussock.values import Color, Device, Key, PadAxis, PadConnected, PadMoved

BINDINGS = InputMap.default().merge({"pause": ["Escape", "Pad.Start"], "heal": "H"})


def buttons(names, log=None, **options):
    log = [] if log is None else log
    return [Button(name, lambda name=name: log.append(name), **options) for name in names]


def visits(rig, menu, script):
    return "".join(rig.keys(stroke) or menu.focus.text for stroke in script.split())


class Hero(Node2D):
    def __init__(self):
        super().__init__()
        self.did = []

    def on_control(self, actions):
        self.did += [name for name in ("fire", "move_x", "heal") if actions.down(name)]


def test_steps_skip_what_is_disabled_and_wrap(play):
    items = buttons("abcd")
    items[0].enabled = items[2].enabled = False
    rig = play(menu := Menu(Column(*items)))
    assert menu.focus.text == "b"
    assert visits(rig, menu, "Down Down Up Left") == "dbdd"


@pytest.mark.parametrize(("locale", "seen"), [("en", "bedfc"), ("ar", "cfdeb")])
def test_the_focus_moves_as_things_lie_on_the_screen(play, locale, seen):
    rig = play(menu := Menu(Grid(*buttons("abcdef"), columns=3, even=True)), locale=locale)
    assert visits(rig, menu, "Right Down Left Left Up") == seen


def test_tab_goes_in_tree_order_and_shift_reverses_it(play):
    a, b, c = buttons("abc")
    rig = play(menu := Menu(Row(Column(a, b), c)))
    assert visits(rig, menu, "Tab Tab Tab Shift+Tab") == "bcac"


def test_a_held_direction_waits_then_repeats_and_stops_at_the_end(play):
    rig = play(menu := Menu(Column(*buttons("abcdefgh"))))
    rig.press("Down")
    seen = [rig.step(ticks) or menu.focus.text for ticks in (20, 6, 5, 200)]
    assert seen == ["b", "c", "d", "h"]


def test_a_trembling_stick_steps_once(play):
    rig = play(menu := Menu(Column(*buttons("abcd"))), seats=2)
    rig.send(PadConnected(0, "Pad"))
    rig.players.seat(Device.pad(0))
    for value in (0, 0.6, 0.5, 0.6, 0.5, 0.9):
        rig.send(PadMoved(0, PadAxis.LEFT_Y, value))
        rig.step()
    assert menu.focus.text == "b"


def test_confirm_activates_on_release_unless_the_focus_moved(play):
    log = []
    rig = play(menu := Menu(Column(*buttons("ab", log))))
    rig.press("Enter")
    rig.step()
    assert (menu.focus.state, log) == ("pressed", [])
    rig.keys("Down")
    rig.release("Enter")
    rig.step()
    rig.keys("Enter")
    assert log == ["b"]


def test_a_button_that_acts_on_press_looks_pressed_for_a_moment(play):
    log = []
    (button,) = buttons("a", log, activate_on="press")
    rig = play(Menu(button))
    rig.keys("Enter")
    assert (button.state, log) == ("pressed", ["a"])
    rig.step(6)
    assert button.state == "focused"


def test_a_submenu_does_not_reuse_the_press_that_opened_it(play):
    log = []
    inner = Menu(*buttons("x", log), visible=False)
    rig = play(inner, Menu(Button("More", inner.open, activate_on="press")))
    rig.keys("Enter*5")
    assert (inner.is_open, log) == (True, [])


def test_a_press_whose_release_went_unseen_is_dropped(play):
    log = []
    rig = play(menu := Menu(*buttons("a", log)))
    rig.press("Enter")
    rig.step()
    menu.paused = True
    rig.release("Enter")
    rig.step()
    menu.paused = False
    rig.step(2)
    assert (menu.focus.state, log) == ("focused", [])


def test_a_hotkey_fires_once_and_leaves_the_focus(play):
    log = []
    items = [*buttons("a", log), *buttons("b", log, hotkey="heal")]
    rig = play(menu := Menu(Column(*items)), input_map=BINDINGS)
    rig.keys("H*10")
    assert (menu.focus.text, log) == ("a", ["b"])
    rig.keys("Down H+Enter")
    assert log == ["b", "b"]


def test_the_mouse_focuses_by_moving_and_activates_by_a_whole_click(play):
    log = []
    a, b = buttons("ab", log)
    rig = play(menu := Menu(Column(a, b)))
    rig.point(b)
    assert menu.focus is b
    rig.press("Mouse.Left")
    rig.point(a)
    rig.release("Mouse.Left")
    rig.step()
    assert log == []
    rig.click(a)
    assert log == ["a"]


def test_a_toggle_opens_and_closes_and_the_hero_hears_none_of_it(play):
    hero, menu = Hero(), Menu(toggle="pause")
    menu.add_node(Button("Resume", menu.close, activate_on="press"))
    rig = play(hero, menu, input_map=BINDINGS)
    assert [rig.keys(key) or menu.is_open for key in ("Escape", "Escape", "Escape")] == [1, 0, 1]
    rig.keys("Right*3 Space*9")
    assert (menu.is_open, hero.did) == (False, [])
    rig.keys("Space")
    assert hero.did == ["fire"]


@pytest.mark.parametrize("options", [{"modal": False}, {"passes": ["heal"]}])
def test_a_menu_can_let_actions_through(play, options):
    rig = play(hero := Hero(), Menu(*buttons("a"), **options), input_map=BINDINGS)
    rig.keys("Space H Right")
    assert hero.did == ["heal"]


def test_a_hud_takes_only_its_hotkeys_and_the_clicks_on_it(play):
    log = []
    (button,) = buttons("a", log, hotkey="heal")
    shooting = BINDINGS.merge({"fire": ["Space", "Mouse.Left"]})
    rig = play(hero := Hero(), Hud(button), input_map=shooting)
    rig.keys("H Enter")
    rig.click(button)
    assert (hero.did, log) == ([], ["a", "a"])
    rig.click((5, 5))
    assert hero.did == ["fire"]


def test_two_players_work_two_menus_at_once(play):
    rig = play(seats=2)
    rig.keys("Pad.A")
    menus = [Menu(Column(*buttons("abc"))) for _ in rig.players]
    for player, menu in zip(rig.players, menus, strict=True):
        rig.root.add_node(PlayerLayer(player)).add_node(menu)
    rig.keys("Down+Pad.Up")
    rig.click(menus[1].controls[0])
    assert [menu.focus.text for menu in menus] == ["b", "c"]


def test_a_shared_menu_answers_everyone_and_knows_who(play):
    who = []
    button = Button("a", lambda: who.append(button.player.index))
    rig = play(Menu(button), seats=2)
    rig.keys("Pad.A Pad.A Enter")
    assert who == [1, 0]


@pytest.mark.parametrize("lose", ["free", "hide", "disable"])
def test_the_focus_goes_to_a_neighbour_when_its_widget_is_lost(play, lose):
    items = buttons("abcd")
    rig = play(menu := Menu(Column(*items), align="top"))
    rig.keys("Down Down")
    rig.press("Enter")
    rig.step()
    if lose == "free":
        items[2].queue_free()
    else:
        setattr(items[2], "visible" if lose == "hide" else "enabled", False)
    rig.step()
    assert menu.focus.text in "bd"
    assert not items[2].focused


@pytest.mark.parametrize("count", [0, 2])
def test_a_menu_with_nothing_usable_can_still_be_left(play, count):
    log = []
    menu = Menu(Column(*buttons("ab"[:count], log, enabled=False)), closable=True)
    rig = play(menu)
    rig.keys("Down Left Tab PageDown Enter")
    rig.click((320, 230))
    assert (menu.focus, log) == (None, [])
    rig.keys("Escape")
    assert not menu.is_open


class Counted(Widget):
    paints = 0

    def on_paint(self, canvas):
        self.paints += 1


def test_a_busy_widget_does_not_keep_repainting_the_rest(play):
    quiet, busy = Counted(), Label("0", width=90)
    rig = play(Hud(Row(quiet, busy)))
    for i in range(100):
        busy.text = str(i)
        rig.step()
        assert rig.texts() == [str(i)]
    assert quiet.paints <= 2


def test_a_change_is_never_lost_however_long_a_widget_has_rested(play):
    label = Label("0", width=90)
    rig = play(Hud(label))
    for rest in (1, 38, 39, 40, 41, 79, 80, 81):
        label.text = str(rest)
        assert {tuple(rig.texts()) for _ in range(rest)} == {(str(rest),)}


def test_a_menu_removed_with_its_layout_still_due_is_left_alone(play):
    label = Label("a", role="own")
    outer = Menu(theme=default_theme().merge({"own": Style()}))
    inner = outer.add_node(Menu(label))
    rig = play(outer)
    rig.step()
    label.text = "much longer"
    width = label.width
    outer.remove_node(inner)
    rig.step()
    assert label.width == width


def test_a_toggle_does_not_open_its_menu_over_a_modal_one(play):
    shop, pause = Menu(*buttons("a"), closable=True), Menu(*buttons("b"), toggle="pause")
    rig = play(shop, pause, input_map=BINDINGS)
    rig.step()
    rig.keys("Escape")
    assert (shop.is_open, pause.is_open) == (False, False)
    rig.keys("Escape")
    assert pause.is_open


def test_with_nobody_seated_a_click_takes_a_seat_and_lands(play):
    log = []
    (button,) = buttons("a", log)
    rig = play(Menu(button), seats=2)
    rig.players.unseat(rig.players.primary)
    rig.click(button)
    assert (log, rig.players.primary.device) == (["a"], Device.KEYBOARD)


def test_a_label_can_have_a_size_and_colour_of_its_own(play):
    (text,) = play(Hud(Label("a", text_size=40, text_color=Color.RED))).frame().texts
    assert (text.height, text.color) == (40, Color.RED)


def test_a_prompt_can_show_a_fixed_key(play):
    assert play(Hud(Prompt(Key.F11, "Full"))).texts() == ["F11", "Full"]
