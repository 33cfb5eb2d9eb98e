"""The rebinding screen."""

import gc
import weakref

import pytest

from tussock.scenegraph import Binding, InputMap, Node2D, PlayerLayer
from tussock.ui import Dialog, Menu, Panel, Rebinder
from tussock.values import Device, Key, PadAxis, PadConnected, PadMoved, UnknownNameError

DEFAULTS = InputMap.default().merge(
    {
        "jump": ["Z", "Pad.A"],
        "dash": ["X", "C", "Pad.X"],
        "map": "Pad.Y",
        "pause": ["Escape", "Pad.Start"],
        "aim": Binding(stick="Pad.RightX"),
    }
)
ROWS = {
    "jump": "Jump",
    "dash": "Dash",
    "map": "Map",
    "pause": "Pause",
    "move_x": ("Go left", "Go right"),
    "aim": ("Aim left", "Aim right"),
}


def cell(screen, name):
    return next(node for node in screen.walk() if node.name == name)


def dialogs(screen):
    return [node for node in screen.ui.walk() if isinstance(node, Dialog)]


def choices(screen):
    return [screen.translate(each.caption) for each in dialogs(screen)[-1].controls]


@pytest.fixture
def show(play):
    def show(rows=ROWS, *, pad=False, seats=1, size=(640, 480), locale=None, **options):
        screen = Rebinder(rows, DEFAULTS, **options)
        width, height = size
        menu = Menu(Panel(screen), closable=True)
        rig = play(menu, input_map=DEFAULTS, seats=seats, width=width, height=height, locale=locale)
        rig.player, rig.screen, rig.changes = rig.players.primary, screen, []
        screen.changed.connect(rig.changes.append)
        if pad:
            rig.players.unseat(rig.player)
            rig.send(PadConnected(0, "Pad"))
            rig.players.seat(Device.pad(0))

        def bind(name, keys=""):
            cell(rig.screen, name).grab_focus()
            rig.keys(f"{'Pad.A' if pad else 'Enter'} {keys}")

        rig.bind = bind
        rig.step()
        return rig

    return show


def lean(rig, axis, *values):
    for value in values:
        rig.send(PadMoved(0, axis, value))
        rig.step()


@pytest.mark.parametrize("key", ["J", "Down", "Enter", "Mouse.Right"])
def test_a_key_is_bound_and_does_nothing_else(show, key):
    rig = show()
    rig.bind("jump.keyboard", f"{key}*40")
    assert rig.player.input_map == DEFAULTS.merge({"jump": [key, "Pad.A"]})
    assert rig.changes == [rig.player]
    assert cell(rig.screen, "jump.keyboard").focused
    assert not dialogs(rig.screen)


def test_escape_and_waiting_both_cancel_and_leave_the_menu_open(show):
    rig = show(timeout=0.5)
    rig.bind("jump.keyboard", "Escape")
    rig.bind("jump.keyboard")
    assert dialogs(rig.screen)
    rig.step(31)
    rig.keys("J")
    assert (rig.changes, dialogs(rig.screen), rig.screen.ui.is_open) == ([], [], True)
    assert rig.players.accepting_joins


def test_escape_can_go_back_to_the_action_that_had_it(show):
    rig = show()
    rig.bind("pause.keyboard", "P")
    rig.bind("pause.keyboard", "Escape")
    assert (len(rig.changes), rig.player.input_map) == (2, DEFAULTS)


@pytest.mark.parametrize(
    ("answer", "jump", "dash"),
    [("Enter", "X", ["Z", "C"]), ("Right Enter", "X", ["C"]), ("Escape", "Z", ["X", "C"])],
)
def test_a_conflict_is_swapped_replaced_or_cancelled(show, answer, jump, dash):
    rig = show()
    rig.bind("jump.keyboard", "X")
    assert choices(rig.screen) == ["Swap", "Replace", "Cancel"]
    rig.keys(answer)
    wanted = {"jump": [jump, "Pad.A"], "dash": [*dash, "Pad.X"]}
    assert rig.player.input_map == DEFAULTS.merge(wanted)


def test_no_choice_leaves_an_action_with_nothing(show):
    rig = show()
    rig.bind("dash.keyboard", "Z")
    assert choices(rig.screen) == ["Swap", "Cancel"]
    rig.keys("Escape")
    rig.bind("map.keyboard", "Z")
    assert choices(rig.screen) == ["OK"]
    assert any("only control" in text and "Jump" in text for text in rig.texts())


def test_the_ends_of_an_axis_can_swap(show):
    rig = show()
    rig.bind("move_x-.keyboard", "Right Enter")
    assert rig.player.input_map["move_x"].pairs[0] == (Key.RIGHT, Key.LEFT)


def test_a_menu_action_cannot_take_the_key_of_another(show):
    rig = show({"ui_confirm": "Confirm"}, reserved=["F11"])
    for key in ("Down", "F11"):
        rig.bind("ui_confirm.keyboard", key)
        assert any("reserved" in text for text in rig.texts())
        rig.keys("Enter")
    assert rig.changes == []


def test_a_pad_binds_its_cancel_button_and_a_trigger_but_no_stick_to_a_button(show):
    rig = show(pad=True)
    rig.bind("jump.pad", "Pad.B")
    rig.bind("map.pad")
    lean(rig, PadAxis.LEFT_Y, 1, 0)
    lean(rig, PadAxis.RIGHT_TRIGGER, 1, 0)
    rig.bind("dash.pad", "Pad.Back")
    rig.bind("dash.keyboard", "Pad.B")
    wanted = {"jump": ["Z", "Pad.B"], "map": "Pad.RightTrigger"}
    assert (rig.player.input_map, dialogs(rig.screen)) == (DEFAULTS.merge(wanted), [])


def test_sticks_swap_and_one_that_was_already_pushed_is_not_taken(show):
    rig = show(pad=True)
    lean(rig, PadAxis.RIGHT_Y, 1)
    rig.bind("move_x+.pad")
    lean(rig, PadAxis.RIGHT_Y, 0.9, 0)
    lean(rig, PadAxis.RIGHT_X, 1, 0)
    rig.keys("Pad.A")
    sticks = [rig.player.input_map[name].stick for name in ("move_x", "aim")]
    assert sticks == [PadAxis.RIGHT_X, PadAxis.LEFT_X]


def test_a_free_pad_serves_the_pad_column_without_joining(show):
    rig = show(seats=2)
    assert not cell(rig.screen, "jump.pad").enabled
    rig.send(PadConnected(0, "Pad"))
    rig.step()
    rig.bind("map.pad", "Pad.A Enter")
    assert rig.player.input_map["map"] == Binding("Pad.A")
    assert (len(rig.players.active), rig.players.accepting_joins) == (1, True)


def test_reset_asks_first_and_spares_actions_that_are_not_listed(show):
    rig = show()
    rig.player.input_map = rig.player.input_map.merge({"fire": "F", "jump": "J"})
    rig.keys("Up Enter Enter")
    assert rig.changes == []
    rig.keys("Enter Left Enter")
    assert rig.player.input_map == DEFAULTS.merge({"fire": "F"})


def test_half_a_keyboard_cannot_take_the_others_keys_and_resets_to_itself(play):
    rig = play(Node2D(), seats=2)
    whole = InputMap.default()
    other, player = (
        rig.players[0],
        rig.players.split_keyboard(whole.half("right"), whole.half("left")),
    )
    screen = Rebinder({"fire": "Fire"}, whole)
    rig.root.add_node(PlayerLayer(player)).add_node(Menu(Panel(screen)))
    rig.step()
    rig.keys("Space")
    rig.press("Enter")
    rig.step()
    assert not other.actions.down("fire")
    assert any("Another player" in text for text in rig.texts())
    rig.keys("Space Space G")
    assert (player.prompt("fire"), other.prompt("fire")) == ("G", "Enter")
    rig.keys("S Space A Space")
    assert player.input_map == whole.half("left")


@pytest.mark.parametrize("locale", [None, "ar"])
def test_a_quarter_screen_shows_the_players_own_column_at_full_size(show, locale):
    rig = show(size=(320, 240), locale=locale)
    menu = rig.screen.ui
    rig.keys("Down Down Down Down Down Down Down")
    assert menu.focus.name == "aim+.keyboard"
    assert menu.widget_at(*menu.to_screen(menu.focus).center) is menu.focus
    assert not cell(rig.screen, "jump.pad").visible
    assert menu.scale.x == 1


def test_a_screen_removed_while_it_waits_reopens_joins_and_is_freed_at_once(show):
    rig = show()
    rig.bind("jump.keyboard")
    assert not rig.players.accepting_joins
    gone = weakref.ref(rig.screen)
    gc.disable()
    try:
        rig.root.remove_node(rig.screen.ui)
        rig.screen = rig.bind = None
        assert (gone(), rig.players.accepting_joins) == (None, True)
    finally:
        gc.enable()


def test_bad_rows_are_refused():
    with pytest.raises(UnknownNameError, match="Did you mean 'jump'"):
        Rebinder({"jmup": "Jump"}, DEFAULTS)
    with pytest.raises(ValueError, match="two captions"):
        Rebinder({"move_x": "Walk"}, DEFAULTS)
