"""The intercept phase: what a menu takes does not reach the game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import Binding, Component, InputMap, Node2D
from tussock.values import (
    Device,
    Key,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MousePressed,
    PadAxis,
    PadButton,
    PadConnected,
    PadMoved,
    PadPressed,
    TextEntered,
    UnknownNameError,
    Vec2,
    WheelMoved,
)

DOWN, UP = KeyPressed(Key.SPACE), KeyReleased(Key.SPACE)
REST, PRESS = (False, False, False), (True, True, False)
HELD, RELEASE = (False, True, False), (False, False, True)


class Taker(Node2D):
    def __init__(self, do=None, **options):
        super().__init__(**options)
        self.do, self.offers = do, []

    def on_intercept(self, offer):
        self.offers.append(offer)
        self.actions, self.events = offer.actions, offer.events
        if self.do:
            self.do(offer)


def confirm(offer):
    offer.take("ui_confirm")


def tick(stage, *events):
    for event in events:
        stage.input.feed(event)
    stage.tick(0.25)
    return stage.players.primary.actions


def edges(actions, name="fire"):
    return actions.pressed(name), actions.down(name), actions.released(name)


@pytest.fixture
def on_pad(stage):
    tick(stage, PadConnected(0, "pad"))
    stage.players.unseat(stage.players.primary)
    stage.players.seat(Device.pad(0))
    stage.players.primary.input_map = InputMap.default().merge(
        {"gas": Binding(stick="Pad.RightTrigger")}
    )
    return stage


@pytest.fixture
def shared(start):
    stage = start(seats=2)
    stage.players.seat(Device.KEYBOARD, InputMap.default())
    return stage


def test_hooks_run_every_tick_in_reverse_tree_order_before_control(stage, log):
    class Part(Component):
        def on_intercept(self, offer):
            log.append("part.intercept")

    def noting(name):
        return Taker(lambda offer: log.append(f"{name}.{offer.dt}"))

    stage.root.add_node(log.node("hero"))
    parent = stage.root.add_node(noting("parent"))
    parent.add_component(Part())
    parent.add_node(noting("child"))
    stage.root.add_node(noting("later"))
    stage.root.add_node(noting("paused")).paused = True
    for _ in range(3):
        log.clear()
        tick(stage)
        assert log[:5] == [
            "later.0.25",
            "child.0.25",
            "parent.0.25",
            "part.intercept",
            "hero.control",
        ]


def test_a_hook_added_in_the_phase_waits_and_one_removed_stops(shared):
    doomed, late = shared.root.add_node(Taker()), Taker()

    def swap(offer):
        doomed.add_node(late)
        doomed.remove_node(late)
        shared.root.remove_node(doomed)
        shared.root.remove_node(once)
        shared.root.add_node(late)

    once = shared.root.add_node(Taker(swap))
    tick(shared)
    assert (len(once.offers), doomed.offers, late.offers) == (1, [], [])
    tick(shared)
    assert [offer.player.index for offer in late.offers] == [0, 1]


def test_an_owned_node_is_offered_only_its_seated_owner(start):
    stage = start(seats=2)
    menu = stage.root.add_node(Taker())
    menu.input_owner = stage.players[1]
    tick(stage)
    stage.players.seat(Device.KEYBOARD, InputMap())
    tick(stage)
    assert [offer.player.index for offer in menu.offers] == [1]


def test_the_press_that_closes_a_menu_never_fires(stage):
    menu = stage.root.add_node(Taker(confirm))
    assert edges(tick(stage, DOWN)) == REST
    assert edges(menu.actions, "ui_confirm") == PRESS
    assert stage.players.who_pressed("ui_confirm") is None
    stage.root.remove_node(menu)
    frames = [[], [], [UP], [], [DOWN]]
    assert [edges(tick(stage, *each)) for each in frames] == [REST] * 4 + [PRESS]


def test_a_new_press_within_one_tick_of_the_release_fires(stage):
    menu = stage.root.add_node(Taker(confirm))
    tick(stage, DOWN)
    menu.do = None
    assert edges(tick(stage, UP, DOWN)) == PRESS


def test_a_menu_keeps_seeing_the_button_that_it_took(stage):
    menu = stage.root.add_node(Taker(confirm))
    seen = []
    for events in [[DOWN], [], [], [UP], [], []]:
        tick(stage, *events)
        seen.append(edges(menu.actions))
    assert seen == [PRESS, HELD, HELD, RELEASE, REST, REST]


def test_a_button_held_from_before_is_released_and_comes_back_with_no_press(stage):
    for events in [[DOWN], [], []]:
        tick(stage, *events)
    menu = stage.root.add_node(Taker(confirm))
    assert [edges(tick(stage)) for _ in range(3)] == [RELEASE, REST, REST]
    stage.root.remove_node(menu)
    assert [edges(tick(stage, *each)) for each in [[], [], [UP]]] == [HELD, HELD, RELEASE]


def test_later_hooks_see_only_what_is_left(stage):
    below = stage.root.add_node(Taker())
    stage.root.add_node(Taker(confirm))
    tick(stage, DOWN, KeyPressed(Key.D), TextEntered("d"))
    offer = below.offers[-1]
    assert below.events == (KeyPressed(Key.D), TextEntered("d"))
    assert edges(below.actions) == REST
    assert below.actions.axis("move_x") == 1
    assert offer.pressed("D")
    assert offer.down(Key.D)
    assert not offer.down("Space")
    tick(stage, UP, KeyReleased(Key.D))
    assert below.offers[-1].released("D")
    assert not below.offers[-1].released("Space")


def test_a_stick_is_hidden_only_while_taken(on_pad):
    menu = on_pad.root.add_node(Taker(lambda offer: offer.take_control("Pad.LeftX")))
    assert tick(on_pad, PadMoved(0, PadAxis.LEFT_X, 1)).axis("move_x") == 0
    assert menu.offers[-1].axis(PadAxis.LEFT_X) == 1
    menu.do = None
    assert tick(on_pad).axis("move_x") == 1


def test_a_trigger_pulled_while_taken_is_hidden_until_let_go(on_pad):
    def pull(value):
        actions = tick(on_pad, PadMoved(0, PadAxis.RIGHT_TRIGGER, value))
        return actions.axis("gas"), actions.pressed("gas")

    menu = on_pad.root.add_node(Taker(lambda offer: offer.take("ui_page_down")))
    assert pull(0.4) == (0, False)
    menu.do = None
    assert [pull(1), pull(0.05), pull(1)] == [(0, False), (0, False), (1, True)]


def test_take_all_spares_the_named_actions_and_takes_text_and_wheel(stage):
    stage.root.add_node(Taker(lambda offer: offer.take_all(but=["move_x"])))
    actions = tick(stage, DOWN, KeyPressed(Key.D), TextEntered("d"), WheelMoved(0, 1))
    assert (edges(actions), actions.axis("move_x")) == (REST, 1)
    assert (actions.text, actions.mouse.wheel) == ("", Vec2())


def test_taking_an_undeclared_action_is_an_error(stage):
    stage.root.add_node(Taker(lambda offer: offer.take("ui_confrim")))
    with pytest.raises(UnknownNameError, match="ui_confirm"):
        tick(stage)


def test_the_mouse_goes_to_a_pad_player_when_nobody_has_the_keyboard(on_pad):
    below = on_pad.root.add_node(Taker())
    menu = on_pad.root.add_node(Taker(lambda offer: offer.take_mouse()))
    click, press = MousePressed(MouseButton.LEFT, 3, 4), PadPressed(0, PadButton.X)
    tick(on_pad, click, KeyPressed(Key.D), press)
    assert menu.events == (click, press)
    assert menu.offers[-1].pressed("Mouse.Left")
    assert menu.offers[-1].mouse.position == Vec2(3, 4)
    assert below.events == (press,)
    assert below.offers[-1].mouse is None


def test_players_on_one_keyboard_take_separately_and_the_first_has_the_mouse(shared):
    menu = shared.root.add_node(Taker(lambda offer: offer.player.index or offer.take_all()))
    tick(shared, DOWN)
    assert [edges(player.actions) for player in shared.players] == [REST, PRESS]
    assert [offer.mouse is not None for offer in menu.offers] == [True, False]


@pytest.mark.parametrize("entry_first", [True, False])
def test_typing_and_the_key_that_ends_it_reach_nobody_else(shared, entry_first):
    first, second = shared.players
    entry = Taker(lambda offer: offer.take_keyboard(), input_owner=first)
    other = Taker(input_owner=second)
    for node in (other, entry) if entry_first else (entry, other):
        shared.root.add_node(node)
    tick(shared)
    tick(shared, KeyPressed(Key.D), TextEntered("d"))
    assert len(entry.events) == 2
    assert other.events == ()
    assert (second.actions.axis("move_x"), second.actions.text) == (0, "")
    entry.do = None
    tick(shared, DOWN)
    assert edges(other.actions) == edges(second.actions) == REST
    assert edges(tick(shared) and second.actions) == REST
    tick(shared, UP)
    tick(shared, DOWN)
    assert edges(other.actions) == edges(second.actions) == PRESS


def test_of_two_typists_one_keeps_the_keyboard_until_done(shared):
    second, first = (
        shared.root.add_node(Taker(lambda offer: offer.take_keyboard(), input_owner=player))
        for player in shared.players
    )
    for _ in range(3):
        tick(shared, TextEntered("a"))
        assert (len(first.events), len(second.events)) == (1, 0)
    first.do = None
    tick(shared)
    tick(shared, TextEntered("a"))
    assert (len(first.events), len(second.events)) == (0, 1)


def test_the_press_that_joins_confirms_no_menu(start):
    stage = start(seats=2)
    menu = stage.root.add_node(Taker(input_owner=stage.players[1]))
    tick(stage, PadConnected(0, "pad"), PadPressed(0, PadButton.A))
    assert edges(menu.actions, "ui_confirm") == HELD


def test_a_key_that_is_bound_as_it_is_taken_does_not_fire(stage):
    def bind(offer):
        offer.player.input_map = InputMap({"fire": "K"})
        offer.take_all()

    menu = stage.root.add_node(Taker(bind))
    assert edges(tick(stage, KeyPressed(Key.K))) == REST
    stage.root.remove_node(menu)
    assert edges(tick(stage)) == REST


@settings(max_examples=60)
@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=30))
def test_a_press_fires_exactly_when_it_began_untaken(start, frames):
    stage = start()
    menu = stage.root.add_node(Taker(confirm))
    held = swallowed = was_down = False
    for toggled, taken in frames:
        held ^= toggled
        swallowed = held and (taken if toggled else swallowed)
        menu.paused = not taken
        down = held and not (taken or swallowed)
        actions = tick(stage, *([DOWN if held else UP] if toggled else []))
        assert edges(actions) == (down and toggled, down, was_down and not down)
        was_down = down
