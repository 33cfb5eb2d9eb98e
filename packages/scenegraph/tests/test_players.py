"""Seats: joining, takeover, hot-plugging and whose input a node gets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.scenegraph import Input, InputMap, Node2D, PlayerLayer, Players, Stage
from tussock.values import (
    Device,
    Key,
    KeyPressed,
    KeyReleased,
    PadAxis,
    PadButton,
    PadConnected,
    PadDisconnected,
    PadMoved,
    PadPressed,
    PadReleased,
    TextEntered,
    UnknownNameError,
)

KEYBOARD, PAD_0, PAD_1, PAD_2 = list(Device)[:4]


class Couch:
    def __init__(self, seats, **options):
        self.players = Players(Input(), seats, **options)
        self.stage = Stage(Node2D(), players=self.players)
        self.stage.start()
        self.news = []
        for name in ("joined", "left", "device_changed"):
            signal = getattr(self.players, name)
            signal.connect(lambda player, name=name: self.news.append(f"{name} {player.index}"))

    def tick(self, *events):
        for event in events:
            self.stage.input.feed(event)
        self.stage.tick(1)

    def confirm(self, slot):
        self.tick(PadConnected(slot, "Pad"), PadPressed(slot, PadButton.A))
        self.tick(PadReleased(slot, PadButton.A))

    @property
    def devices(self):
        return [player.device for player in self.players]


def test_plugging_in_seats_nobody_and_confirm_does():
    couch = Couch(3)
    couch.tick(PadConnected(1, "Pad"), PadPressed(1, PadButton.B))
    assert couch.devices == [KEYBOARD, None, None]
    for slot in (1, 1, 0, 2):
        couch.confirm(slot)
    assert couch.devices == [KEYBOARD, PAD_1, PAD_0]
    assert couch.news == ["joined 1", "joined 2"]


def test_the_press_that_joins_does_not_also_fire():
    couch = Couch(2)
    for events in ([PadConnected(0, "Pad"), PadPressed(0, PadButton.A)], []):
        couch.tick(*events)
        assert couch.players[1].active
        assert not any(player.actions.pressed("fire") for player in couch.players)


def test_joining_is_read_through_the_map_of_the_seat_on_offer():
    couch = Couch(2)
    couch.players[1].input_map = InputMap({"ui_confirm": "Pad.Start"})
    couch.confirm(0)
    assert couch.devices == [KEYBOARD, None]
    couch.tick(PadPressed(0, PadButton.START))
    assert couch.devices == [KEYBOARD, PAD_0]


def test_one_seat_is_taken_over_in_both_directions_and_the_press_goes_through():
    couch = Couch(1)
    actions = couch.players.primary.actions
    couch.tick(PadConnected(0, "Pad"), PadPressed(0, PadButton.A))
    assert (couch.devices, actions.pressed("ui_confirm")) == ([PAD_0], True)
    couch.tick(PadReleased(0, PadButton.A), KeyPressed(Key.RIGHT))
    assert actions.axis("move_x") == 0
    couch.tick(KeyPressed(Key.ENTER))
    assert (couch.devices, actions.axis("move_x")) == ([KEYBOARD], 1)
    assert couch.news == ["device_changed 0"] * 2


def test_unplugging_under_takeover_falls_back_to_the_keyboard():
    couch = Couch(1)
    couch.confirm(0)
    couch.tick(PadDisconnected(0))
    assert (couch.devices, couch.news) == ([KEYBOARD], ["device_changed 0"] * 2)


@pytest.mark.parametrize("seats", [1, 2])
def test_closed_joins_block_joining_takeover_and_seating_by_hand(seats):
    couch = Couch(seats)
    couch.players.accepting_joins = False
    couch.confirm(0)
    assert couch.players.seat(PAD_0) is None
    assert (couch.devices[0], couch.news) == (KEYBOARD, [])


def test_under_ignore_the_game_seats_and_unseats_by_hand():
    couch = Couch(2, policy="ignore")
    couch.confirm(0)
    assert couch.news == []
    assert couch.players.seat(PAD_0) is couch.players[1]
    assert couch.players.seat(PAD_1) is None
    couch.tick(PadMoved(0, PadAxis.LEFT_X, 1))
    couch.tick()
    couch.players.unseat(couch.players[1])
    couch.players.unseat(couch.players[1])
    couch.tick()
    assert (couch.news, couch.players[1].actions.axis("move_x")) == (["joined 1", "left 1"], 0)


@pytest.mark.parametrize("policy", ["join", "takeover"])
def test_a_game_may_start_with_nobody_seated(policy):
    couch = Couch(2, device=None, policy=policy)
    assert couch.players.active == ()
    couch.tick(KeyPressed(Key.ENTER), KeyReleased(Key.ENTER))
    assert (couch.devices, couch.news) == ([KEYBOARD, None], ["joined 0"])


def test_two_players_share_a_keyboard_only_with_a_map_each():
    couch = Couch(2)
    assert couch.players.seat(KEYBOARD) is None
    couch.players.seat(KEYBOARD, InputMap({"fire": "F"}))
    couch.tick(KeyPressed(Key.F))
    assert [player.actions.pressed("fire") for player in couch.players] == [False, True]


def test_typing_reaches_only_the_player_at_the_keyboard():
    couch = Couch(2)
    couch.confirm(0)
    couch.tick(TextEntered("a"))
    assert [player.actions.text for player in couch.players] == ["a", ""]


def test_a_pad_unplugged_with_the_stick_held_comes_to_rest_and_stays_there():
    couch = Couch(2)
    couch.confirm(0)
    actions = couch.players[1].actions
    couch.tick(PadMoved(0, PadAxis.LEFT_X, 1), PadPressed(0, PadButton.A))
    assert (actions.axis("move_x"), actions.down("fire")) == (1, True)
    couch.tick(PadDisconnected(0))
    assert (actions.axis("move_x"), actions.released("fire")) == (0, True)
    assert len(couch.stage.viewports.views) == 1
    couch.confirm(0)
    assert (couch.devices, actions.axis("move_x")) == ([KEYBOARD, PAD_0], 0)


def test_a_pad_announced_or_unplugged_twice_makes_no_ghost():
    couch = Couch(3)
    couch.confirm(0)
    couch.confirm(0)
    assert couch.stage.input.pads == {0: "Pad"}
    couch.tick(PadDisconnected(0), PadDisconnected(0), PadPressed(0, PadButton.A))
    assert (couch.devices, couch.news) == ([KEYBOARD, None, None], ["joined 1", "left 1"])


@pytest.mark.parametrize("accepting", [True, False])
def test_pads_replugged_in_reverse_order_get_their_own_seats(accepting):
    couch = Couch(3)
    couch.confirm(0)
    couch.confirm(1)
    couch.players.accepting_joins = accepting
    couch.tick(PadDisconnected(0), PadDisconnected(1))
    couch.confirm(1)
    assert couch.devices == [KEYBOARD, None, PAD_1]
    couch.confirm(0)
    assert couch.devices == [KEYBOARD, PAD_0, PAD_1]


def test_a_waiting_seat_is_the_last_that_a_newcomer_gets():
    couch = Couch(3)
    couch.confirm(0)
    couch.tick(PadDisconnected(0))
    couch.confirm(1)
    couch.confirm(2)
    assert couch.devices == [KEYBOARD, PAD_2, PAD_1]


pad_events = st.sampled_from(
    [
        event
        for slot in range(3)
        for event in (
            PadConnected(slot, "Pad"),
            PadDisconnected(slot),
            PadPressed(slot, PadButton.A),
            PadReleased(slot, PadButton.A),
            PadMoved(slot, PadAxis.LEFT_X, 1),
        )
    ]
)


@given(st.integers(1, 3), st.lists(st.lists(pad_events, max_size=6), min_size=5, max_size=15))
def test_whatever_pads_do_each_has_at_most_one_seat_and_only_while_plugged_in(seats, ticks):
    couch = Couch(seats)
    for events in ticks:
        couch.tick(*events)
        pads = [device.slot for device in couch.devices if device not in (None, KEYBOARD)]
        assert len(pads) == len(set(pads))
        assert set(pads) <= set(couch.stage.input.pads)
    couch.tick(*map(PadDisconnected, range(3)))
    assert [player.device for player in couch.players.active] == [KEYBOARD]
    assert all(player.actions.vector() == (0, 0) for player in couch.players)


def test_a_node_gets_its_nearest_owners_actions(start, log):
    stage = start(seats=3)
    first, second, third = stage.players
    plain = stage.root.add_node(log.node("a"))
    layer = stage.root.add_node(PlayerLayer(second))
    inherits, own = layer.add_node(log.node("b")), layer.add_node(log.node("c"))
    own.input_owner = third
    stage.tick(1)
    assert [n.actions for n in (plain, inherits, own)] == [p.actions for p in stage.players]
    layer.input_owner = None
    stage.tick(1)
    assert (inherits.actions, own.actions) == (first.actions, third.actions)


@pytest.mark.parametrize(
    ("build", "error", "advice"),
    [
        (lambda: Players(2), TypeError, r"Players\(Input\(\), seats\)"),
        (lambda: Players(Input(), 0), ValueError, "at least one seat"),
        (lambda: Players(Input(), policy="joins"), UnknownNameError, "Did you mean 'join'"),
        (lambda: Players(Input(), input_map={"a": "A"}), TypeError, "InputMap"),
        (lambda: Players(Input(), 2).seat(1), TypeError, "takes a Device"),
        (lambda: PlayerLayer(0), TypeError, "takes a Player"),
    ],
)
def test_a_mistaken_argument_is_refused_with_advice(build, error, advice):
    with pytest.raises(error, match=advice):
        build()


def test_a_shared_menu_learns_who_pressed():
    couch = Couch(2)
    couch.confirm(0)
    couch.tick(PadPressed(0, PadButton.B))
    assert couch.players.who_pressed("ui_cancel") is couch.players[1]
    couch.tick()
    assert couch.players.who_pressed("ui_cancel") is None


def test_a_seat_tells_an_unplugged_pad_from_a_player_who_left():
    couch = Couch(2)
    couch.confirm(0)
    couch.tick(PadDisconnected(0))
    couch.players.unseat(couch.players[0])
    assert [player.unplugged for player in couch.players] == [False, True]


def test_a_map_that_came_with_a_device_leaves_with_it():
    couch = Couch(2)
    usual = couch.players[1].input_map
    couch.players.unseat(couch.players.seat(KEYBOARD, InputMap({"fire": "Q"})))
    assert couch.players[1].input_map is usual


def test_a_name_in_place_of_the_first_device_is_refused():
    with pytest.raises(TypeError, match="takes a Device"):
        Players(Input(), device="keyboard")


@pytest.mark.parametrize("seat", [0, 1])
def test_a_seat_number_in_place_of_an_owner_is_refused(seat):
    with pytest.raises(TypeError, match=r"players\[0\]"):
        Node2D(input_owner=seat)
    with pytest.raises(TypeError, match=r"players\[0\]"):
        Node2D().input_owner = seat


def test_a_new_map_applies_at_once_and_presses_nothing_anew(stage):
    stage.input.feed(KeyPressed(Key.SPACE))
    stage.tick(1)
    stage.players.primary.input_map = InputMap({"jump": "Space"})
    assert stage.players.primary.actions.down("jump")
    stage.tick(1)
    assert not stage.players.primary.actions.pressed("jump")


def test_prompts_name_the_button_on_the_players_own_device():
    players = Players(Input(), 2, key_label=lambda key: f"<{key.name}>")
    players.seat(Device.pad(0))
    assert [player.prompt("fire") for player in players] == ["<SPACE>", "A"]
    assert [player.prompt("move_y", -1) for player in players] == ["<UP>", "Up"]
    assert players[0].prompt("move_y") == ""
    assert InputMap({"a": "Q"}).button_for("a", Device.pad(0)) is None


@pytest.mark.parametrize("leaver", [0, 1])
def test_whoever_stays_at_a_split_keyboard_has_it_whole_again(leaver):
    players = Players(Input(), 3, device=None)
    halves = InputMap.default().half("right"), InputMap.default().half("left")
    assert players.split_keyboard(*halves) is players[1]
    assert players.split_keyboard(*halves) is None
    assert players.prompts("ui_confirm") == ["Enter", "Space"]
    players.unseat(players[leaver])
    assert players.on_keyboard == (players[1 - leaver],)
    assert [player.input_map for player in players] == [InputMap.default()] * 3


def test_a_keyboard_is_left_whole_when_there_is_no_second_seat():
    players = Players(Input())
    assert (
        players.split_keyboard(InputMap.default().half("right"), InputMap.default().half("left"))
        is None
    )
    assert players.primary.input_map == InputMap.default()


def test_a_taken_control_is_hidden_from_the_players_raw_queries(stage):
    class Menu(Node2D):
        def on_intercept(self, offer):
            offer.take_control("Pad.LeftX")

    player = stage.players.primary
    stage.players.unseat(player)
    stage.players.seat(Device.pad(0))
    stage.input.feed(PadConnected(0, "Pad"))
    stage.input.feed(PadMoved(0, PadAxis.LEFT_X, 0.1))
    stage.tick(1)
    assert (player.axis("Pad.LeftX"), player.is_taken("Pad.LeftX")) == (0.1, False)
    stage.root.add_node(Menu())
    stage.tick(1)
    assert (player.axis("Pad.LeftX"), player.is_taken("Pad.LeftX")) == (0, True)
