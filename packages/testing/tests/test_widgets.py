import pytest

from tussock.game import Game
from tussock.i18n import _
from tussock.scenegraph import InputMap, Node2D, NotFoundError, PlayerLayer, SceneStack
from tussock.ui import (
    Button,
    Column,
    Dialog,
    Grid,
    Hud,
    Label,
    Menu,
    Panel,
    Paragraph,
    RadialMenu,
    Row,
    Scroll,
    ScrollList,
    Slider,
    Tabs,
    TextEntry,
    Widget,
)


def game_of(*nodes, **options):
    root = Node2D()
    for node in nodes:
        root.add_node(node)
    return Game(root, **options)


def buttons(log, names, **options):
    return [Button(name, lambda name=name: log.append(name), **options) for name in names]


def seat(game, *menus):
    for player, menu in zip(game.players, menus, strict=False):
        game.root.add_node(PlayerLayer(player)).add_node(menu)
    return game


@pytest.fixture(params=["keyboard", "pad", "arabic"])
def start(request, harness):
    def start(*widgets):
        menu = Menu(direction="rtl" if request.param == "arabic" else None)
        h = harness(game_of(menu))
        if request.param == "pad":
            h.join()
        menu.add_node(Panel(*widgets))
        return h

    return start


def test_a_widget_is_found_by_shown_source_or_lazy_text_and_by_name_or_class(harness):
    play = Button(_("Play"), name="go")
    h = harness(game_of(Menu(Column(Label(_("Play")), play))), locale="pseudo")
    assert h.texts()[1] != "Play"
    assert {h.widget(what) for what in (h.texts()[1], "Play", _("Play"), "go", Button)} == {play}


def test_what_is_hidden_is_not_found_and_the_error_shows_what_there_is(harness):
    column = Column(Button("Play"), Button("Load", enabled=False), Button("Cheat", visible=False))
    h = harness(game_of(Menu(column), Menu(Button("Cheat"), visible=False)))
    tree = "Menu (everyone)\n  Column\n    Button 'Play' [focused]\n    Button 'Load' [disabled]"
    assert h.ui_tree() == tree
    for what, count in (("Cheat", 0), (Button, 2)):
        with pytest.raises(NotFoundError, match=f"found {count}") as error:
            h.widget(what)
        assert tree in str(error.value)


def test_the_frontmost_menu_is_preferred_and_covers_the_rest(harness):
    log = []
    menu = Menu(Column(*buttons(log, ["Stay", "Quit"])))
    h = harness(game_of(menu))
    Dialog.ask(menu, "Sure?", {0: "No", 1: "Quit"}, log.append)
    assert h.focused().caption == "No"
    with pytest.raises(AssertionError, match="covered by <Dialog"):
        h.activate("Stay")
    h.activate("Quit")
    h.activate("Quit")
    assert log == [1, "Quit"]


def test_a_menu_in_a_lower_scene_is_covered(harness):
    root = Node2D()
    stack = root.add_component(SceneStack(Menu(Button("Play"))))
    h = harness(Game(root))
    stack.push(Node2D(name="credits"))
    h.step()
    assert h.focused() is None
    with pytest.raises(AssertionError, match=r"covered by the scene .*credits"):
        h.activate("Play")


def test_each_player_is_played_on_their_own_device_and_keys(harness):
    logs = [], [], []
    h = harness(seat(game_of(seats=3), *(Menu(Row(*buttons(log, "abc"))) for log in logs)))
    players, controls = h.game.players, InputMap.default()
    players.split_keyboard(controls.half("left"), controls.half("right"))
    h.join()
    with pytest.raises(NotFoundError, match=r"found 3\. Say whose"):
        h.widget("a")
    for player, name in zip(players, "cab", strict=True):
        h.activate(name, player)
    assert logs == (["c"], ["a"], ["b"])
    assert [h.focused(player).caption for player in players] == ["c", "a", "b"]
    assert "(player 0)" not in h.ui_tree(players[1])


def test_every_button_of_a_grid_is_reached(start):
    log = []
    h = start(Grid(*buttons(log, "abcdefgh"), columns=3))
    for name in "hacgbfde":
        h.activate(name)
    assert "".join(log) == "hacgbfde"


def test_passing_by_changes_no_value(start):
    log = []
    slider, entry = Slider("Volume", log.append, value=0.5), TextEntry("Ann", log.append)
    h = start(Row(slider, Button("Test")), entry, Row(*buttons(log, "ab")))
    assert h.focus("Test").focused
    h.activate("b")
    assert (log, slider.value, entry.value) == (["b"], 0.5, "Ann")


@pytest.mark.parametrize("built", [False, True])
def test_rows_that_are_scrolled_out_of_view_are_reached(start, built):
    log, items = [], [f"Seed {n}" for n in range(60)]
    rows = ScrollList(items, log.append, allow="Seed 5".__ne__, build=Label if built else None)
    h = start(rows, *buttons(log, ["Done"]))
    for name in ("Seed 41", "Seed 2", "Done", "Seed 59"):
        h.activate(name)
    assert log == ["Seed 41", "Seed 2", "Done", "Seed 59"]
    assert "row 59 'Seed 59'" in h.ui_tree()
    with pytest.raises(AssertionError, match="disabled"):
        h.activate("Seed 5")


def test_a_button_below_a_long_text_is_scrolled_to(start):
    log = []
    first, last = buttons(log, "ab")
    h = start(Scroll(first, Paragraph("word " * 150), last, height=120), Button("Back"))
    h.activate("b")
    assert log == ["b"]


def test_a_tab_is_turned_to_by_its_title(start):
    log = []
    h = start(Tabs({name.upper(): Column(*buttons(log, [name])) for name in "abc"}))
    for name in "cab":
        h.activate(name.upper())
        h.activate(name)
    assert log == ["c", "a", "b"]


@pytest.mark.parametrize("trigger", [None, "wheel"])
@pytest.mark.parametrize("hand", ["with the mouse", "without it", "on a pad"])
def test_the_items_of_a_radial_menu_are_reached(harness, hand, trigger):
    log, controls = [], InputMap.default().merge({"wheel": ["G", "Pad.X"]})
    h = harness(game_of(seats=2, input_map=controls))
    players = h.game.players
    if hand == "on a pad":
        h.join()
    else:
        players.split_keyboard(controls.half("left"), controls.half("right"))
    layer = h.game.root.add_node(PlayerLayer(players[hand != "with the mouse"]))
    layer.add_node(RadialMenu(*buttons(log, "abcdefghijkl"), trigger=trigger))
    for name in "dalg":
        h.press("Pad.X" if hand == "on a pad" else "G")
        h.step()
        h.activate(name)
    assert "".join(log) == "dalg"


def test_a_hud_is_clicked_and_scrolled_or_else_worked_by_hotkey(harness):
    log = []
    rows = ScrollList(range(30), log.append, rows=3)
    huds = (
        Hud(Row(*buttons(log, "a"), rows)),
        Hud(Row(*buttons(log, "b", hotkey="fire"), Button("c"))),
    )
    h = harness(seat(game_of(seats=2), *huds))
    h.join()
    for name in ("a", "20", "b"):
        h.activate(name)
    assert log == ["a", 20, "b"]
    with pytest.raises(AssertionError, match="the mouse is another player's"):
        h.activate("c")


def test_a_player_whose_keys_are_letters_submits_and_leaves_a_field(harness):
    log = []
    menu = Menu(Column(TextEntry("Ann", log.append, name="who"), *buttons(log, "a")))
    h = harness(game_of(menu, input_map=InputMap.default().half("left")))
    for name in ("who", "who", "who", "a"):
        h.activate(name)
    assert log == ["Ann", "a"]


class Trap(Widget):
    focusable = True

    def on_grab(self, offer):
        return True


@pytest.mark.parametrize(
    ("what", "why"), [("Off", "disabled"), ("Title", "not a control"), ("Far", "unreachable")]
)
def test_what_a_player_could_not_use_fails_and_says_why(start, what, why):
    h = start(Label("Title"), Trap(height=9), Button("Off", enabled=False), Button("Far"))
    with pytest.raises(AssertionError, match=f"Player 0 cannot use .*{what}.*{why}"):
        h.activate(what)
