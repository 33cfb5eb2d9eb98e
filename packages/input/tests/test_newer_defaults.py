"""Bindings that were stored under one version's defaults, and read under the next one's."""

import pytest

from tussock.input import Binding, BindingsError, InputMap
from tussock.values import Key

OLD = InputMap({"jump": ["Z", "Pad.A"], "fire": "X"})
STORED = OLD.rebind("jump", "J").to_data(OLD)


@pytest.mark.parametrize(
    ("default", "wanted"),
    [
        (Binding("J", "K"), Binding("K")),
        (Binding("J", "Pad.Y"), Binding("Z", "Pad.Y")),
        (Binding(pairs=[("H", "J")]), Binding(pairs=[("H", "Z")])),
        (Binding("K"), Binding("K")),
    ],
)
@pytest.mark.parametrize("action", ["journal", "fire"])
def test_a_new_default_gives_way_to_the_players_choice(action, default, wanted):
    loaded = OLD.merge({action: default}).with_data(STORED)
    assert (loaded["jump"], loaded[action]) == (Binding("J", "Pad.A"), wanted)


def test_a_key_that_was_shared_when_it_was_stored_stays_shared():
    mine = OLD.rebind("jump", "X")
    assert OLD.with_data(mine.to_data(OLD)) == mine


def test_a_menu_keeps_a_key_that_the_player_gave_to_the_game():
    assert OLD.merge({"ui_confirm": "J"}).with_data(STORED)["ui_confirm"] == Binding("J")


def test_shared_must_be_a_list_of_names():
    with pytest.raises(BindingsError, match="shared: Expected a list"):
        OLD.with_data({**STORED, "shared": "fire"})


@pytest.mark.parametrize("side", ["left", "right"])
def test_no_half_of_the_keyboard_backs_out_of_a_menu_with_a_key_that_erases(side):
    assert not {Key.BACKSPACE, Key.DELETE} & set(OLD.half(side)["ui_cancel"].controls)
