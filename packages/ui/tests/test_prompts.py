from pathlib import Path

import pytest

import tussock.ui
from tussock.i18n import Catalogs, Translator
from tussock.i18n.workflow import Project, check_catalogs, extract_messages
from tussock.scenegraph import Input, InputMap, PlayerLayer, Players
from tussock.text import FontStack
from tussock.ui import Hud, LanguagePicker, Menu, Prompt, action_label, control_label
from tussock.values import Device, Key, MouseButton, PadAxis, PadButton


def test_the_toolkits_catalogs_are_complete_and_can_be_drawn():
    root = Path(tussock.ui.__file__).parent
    project = Project(root, root / "locales")
    status = check_catalogs(project, extract_messages(project, {}), FontStack().gaps)
    assert status.all_findings == ()
    assert " ".join(each.locale for each in status.locales) == "ar de es fr ja pt ru zh"


@pytest.mark.parametrize("locale", ["en", "de", "fr", "es", "pt-BR", "ru", "ja", "zh-CN", "ar"])
def test_no_two_controls_of_a_device_have_the_same_label(locale):
    translator = Catalogs().translator(locale, on_missing="raise")
    for controls in ([*Key, *MouseButton], [*PadButton, *PadAxis]):
        labels = {translator.translate(control_label(each)) for each in controls}
        assert len(labels) == len(controls)


def test_a_label_is_what_the_players_layout_prints():
    french = {Key.A: "Q", Key.D: "D"}
    players = Players(Input(), input_map=InputMap.default().half("left"), key_label=french.get)
    assert action_label(players.primary, "move_x", -1) == "Q"
    assert action_label(players.primary, "move_x").in_language(None) == "Q/D"


def test_a_prompt_follows_language_rebinding_and_device(play):
    rig = play(Hud(Prompt("fire", "Shoot")))
    assert rig.texts() == ["Space", "Shoot"]
    rig.translator.locale = "de"
    assert rig.texts() == ["Leertaste", "Shoot"]
    player = rig.players.primary
    player.input_map = player.input_map.rebind("fire", "F")
    rig.step()
    assert rig.texts() == ["F", "Shoot"]
    rig.keys("Pad.A")
    assert rig.texts() == ["A", "Shoot"]


def test_each_player_sees_their_own_controls_and_no_prompt_for_what_they_lack(play):
    rig = play(seats=2, input_map=InputMap.default().merge({"chat": "T"}))
    rig.players.seat(Device.pad(0))
    for player in rig.players:
        hud = Hud(Prompt("chat", "Chat"), Prompt(["move_x", "move_y"]))
        rig.root.add_node(PlayerLayer(player)).add_node(hud)
    rig.step()
    assert rig.texts() == ["T", "Chat", "L"]


@pytest.fixture
def speaking(play, tmp_path, monkeypatch):
    """A rig whose game has Arabic, German and French."""
    path = tmp_path / "messages.po"
    path.write_text('msgid ""\nmsgstr ""\n')
    catalogs = Catalogs(dict.fromkeys(("ar", "de", "fr"), path))
    monkeypatch.setattr(Catalogs, "translator", lambda _, locale: Translator(catalogs, locale))
    return play


@pytest.mark.parametrize("key", ["Right", "Enter"])
def test_one_key_goes_through_every_language_even_past_arabic(speaking, key):
    saved = []
    rig = speaking(Menu(LanguagePicker(callback=saved.append)))
    rig.keys(f"{key} {key}")
    assert rig.texts() == ["Sprache", "Deutsch"]
    rig.keys(key)
    assert (saved, rig.translator.locale) == (["ar", "de", "fr"], "fr")


def test_the_picker_shows_a_language_that_was_set_elsewhere(speaking):
    saved = []
    rig = speaking(Menu(LanguagePicker(callback=saved.append)))
    rig.translator.locale = "de-AT"
    assert (rig.texts(), saved) == (["Sprache", "Deutsch"], [])


def test_a_picker_can_switch_its_player_alone(speaking):
    rig = speaking(seats=2)
    second = rig.players.seat(Device.pad(0))
    rig.root.add_node(PlayerLayer(second)).add_node(Menu(LanguagePicker(per_player=True)))
    rig.keys("Pad.Right Pad.Right")
    assert (rig.translator.locale, [each.locale for each in rig.players]) == ("en", [None, "de"])
    assert rig.texts() == ["Sprache", "Deutsch"]
