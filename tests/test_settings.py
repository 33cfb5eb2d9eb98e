"""The player's settings, from the toolkit's rows to the file and into the next run."""

import json
import os
from pathlib import Path

import pytest

from tussock.game import DataError, Game, SaveError, Settings
from tussock.scenegraph import InputMap, Node2D
from tussock.testing import Harness, VirtualPlatform
from tussock.ui import FullscreenToggle, LanguagePicker, Menu, Panel, Rebinder, VolumeSlider
from tussock.values import TussockError

SAMPLE = Path(__file__).with_name("fixtures") / "settings-format-1.json"
DEFAULTS = InputMap.default()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Test" / "settings" / "settings.json"


@pytest.fixture
def make(tmp_path):
    for locale in ("de", "fr"):
        (folder := tmp_path / "locales" / locale / "LC_MESSAGES").mkdir(parents=True)
        (folder / "messages.po").write_text(f'msgid ""\nmsgstr "Language: {locale}\\n"\n')

    def make(*rows, name="Test", **options):
        root = Node2D()
        if rows:
            root.add_node(Menu(Panel(*rows)))
        return Game(root, name=name, catalogs=tmp_path / "locales", **options)

    return make


@pytest.fixture
def play(make, tmp_path):
    def play(*rows, flag=None, **options):
        return Harness(make(*rows, **options), home=tmp_path, locale=flag)

    return play


def store(path, version=1, **data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | {"version": version, "data": data}))
    return path.read_bytes()


def stored(path):
    return json.loads(path.read_bytes())["data"]


def test_the_sample_opens_and_is_in_force_before_the_window_is(make, tmp_path, path):
    class Watched(VirtualPlatform):
        def open(self, settings, presentation):
            self.seen = settings.fullscreen, game.locale
            super().open(settings, presentation)

    store(path)
    path.write_bytes(SAMPLE.read_bytes())
    game = make(seats=2, locale="en", fullscreen=False, volumes={"music": 1, "effects": 0.5})
    with Harness(game, home=tmp_path, platform=(platform := Watched())):
        assert platform.seen == (True, "de")
        assert game.speaker.player_volumes == {"music": 0.25, "effects": 0.5}
        assert [each.input_map for each in game.players] == [DEFAULTS, DEFAULTS.rebind("fire", "J")]
        assert [each.locale for each in game.players] == [None, "fr"]
        assert game.root.system(Settings) == {"difficulty": "hard"}
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_what_the_player_changes_in_the_toolkits_rows_is_there_next_time(play, path):
    def rows():
        rebinder = Rebinder({"fire": "Fire"}, DEFAULTS)
        return FullscreenToggle(), VolumeSlider("music"), LanguagePicker(), rebinder

    with play(*rows()) as h:
        h.keys("Enter Down Left Left Down Enter Down Enter J")
        assert h.platform.fullscreen
    assert stored(path).keys() == {"fullscreen", "volumes", "locale", "seats"}
    with play(*rows()) as h:
        assert (h.game.fullscreen, h.game.locale) == (True, "de")
        assert h.game.players.primary.input_map == DEFAULTS.rebind("fire", "J")
        assert {"Vollbild", "Musik", "90\xa0%"} <= set(h.texts())


def test_the_rows_follow_changes_made_elsewhere(play):
    heard = []
    toggle, slider = FullscreenToggle(callback=heard.append), VolumeSlider(callback=heard.append)
    with play(toggle, slider, name=None) as h:
        h.game.fullscreen, h.game.speaker.player_volumes = True, {"master": 0.5}
        h.step()
        assert (toggle.value, slider.value, heard) == (True, 0.5, [])
        h.keys("Enter Down Right")
        assert (h.game.fullscreen, heard) == (False, [False, 0.55])


def test_a_flag_the_systems_language_and_the_games_own_doings_are_not_stored(
    make, play, path, tmp_path
):
    with Harness(make(), home=tmp_path, platform=VirtualPlatform(locales=("fr",))) as h:
        assert h.game.locale == "fr"
        h.game.speaker.bus("music").volume = 0.1
        h.game.players.primary.input_map = DEFAULTS.rebind("fire", "J")
        h.overflows(locale="de")
        h.wait(3)
    assert not path.parent.parent.exists()
    store(path, locale="de", seats={"0": {"locale": "de"}})
    with play(flag="fr") as h:
        assert (h.game.locale, h.game.players.primary.locale) == ("fr", None)
        h.game.fullscreen = True
    assert stored(path) == {"locale": "de", "seats": {"0": {"locale": "de"}}, "fullscreen": True}


def test_a_seat_that_returns_to_the_games_language_forgets_its_own(play, path):
    store(path, seats={"0": {"locale": "de"}})
    with play() as h:
        h.game.players.primary.locale = None
    with play() as h:
        assert h.game.players.primary.locale is None


def test_half_a_keyboard_is_stored_apart_from_the_whole_and_from_the_other_half(
    make, path, tmp_path
):
    own, left, right = DEFAULTS.rebind("fire", "J"), DEFAULTS.half("left"), DEFAULTS.half("right")
    store(path, seats={"0": {"bindings": own.to_data(DEFAULTS)}})

    def split():
        game = make(Rebinder({"fire": "Fire"}, DEFAULTS), seats=2)
        return game.players, game.players.split_keyboard(left, right), Harness(game, home=tmp_path)

    players, second, h = split()
    with h:
        assert players.primary.input_map == left
        h.keys("Space K")
        players.unseat(second)
        assert players.primary.input_map == own
    players, second, h = split()
    with h:
        assert (players.primary.input_map, second.input_map) == (left.rebind("fire", "K"), right)
        players.unseat(second)
        players.split_keyboard(right, left)
        assert (players.primary.input_map, second.input_map) == (right, left)
        players.unseat(second)
        players.split_keyboard(left, right)
        assert (players.primary.prompt("fire"), players.primary.lent_map) == ("K", left)


def test_a_game_with_no_name_keeps_half_a_keyboard_from_one_split_to_the_next():
    with Harness(game := Game(Node2D(), seats=2)):
        second = game.players.split_keyboard()
        second.input_map = second.input_map.rebind("fire", "K")
        game.remember_bindings(second)
        game.players.unseat(second)
        assert game.players.split_keyboard().prompt("fire") == "K"


def test_a_dragged_slider_is_written_once_in_two_seconds_and_at_exit(play, path, monkeypatch):
    writes, replace = [], Path.replace
    monkeypatch.setattr(Path, "replace", lambda a, b: writes.append(b.name) or replace(a, b))
    with play() as h:
        for tick in range(300):
            h.game.speaker.player_volumes = {"music": tick / 1000}
            h.step()
        assert writes.count(path.name) == 2
    assert (writes.count(path.name), stored(path)) == (3, {"volumes": {"music": 0.299}})


def test_settings_are_written_when_the_game_crashes(play, path):
    def crash():
        with play() as h:
            h.game.locale = "de"
            h.game.settings.setdefault("seen", []).append("intro")
            raise KeyError

    with pytest.raises(KeyError):
        crash()
    assert stored(path) == {"locale": "de", "game": {"seen": ["intro"]}}


def test_unknown_keys_a_lost_language_and_another_runs_changes_survive(play, path, caplog):
    bindings = {"version": 1, "actions": {"swim": {"buttons": ["V"]}}}
    store(path, locale="ja", hdr=[1], seats={"0": {"bindings": bindings}}, game={"a": 1, "b": 1})
    with play(Rebinder({"fire": "Fire"}, DEFAULTS), locale="fr") as one, play() as other:
        assert one.game.locale == "fr"
        one.keys("Enter J")
        one.game.settings["a"] = True
        del other.game.settings["b"]
    data = stored(path)
    assert (data["locale"], data["hdr"], repr(data["game"])) == ("ja", [1], "{'a': True}")
    assert data["seats"]["0"]["bindings"]["actions"].keys() == {"swim", "fire"}
    assert not caplog.records


@pytest.mark.parametrize("bad", ["loud", 50, [1], {"version": 9}, {"0": 1}])
def test_a_wrong_value_is_ignored_and_left_in_the_file(play, path, caplog, bad):
    data = {"locale": bad, "fullscreen": bad, "game": bad, "seats": {"0": {"bindings": bad}}}
    store(path, **data, volumes={"music": bad, "effects": 0.5})
    with play() as h:
        assert (h.game.locale, h.game.fullscreen) == ("en", False)
        assert h.game.speaker.player_volumes == {"effects": 0.5}
        h.game.speaker.player_volumes = {"effects": 0.25}
    assert stored(path) == {**data, "volumes": {"music": bad, "effects": 0.25}}
    assert "settings.json: Ignoring the fullscreen" in caplog.text


def test_a_damaged_file_is_reported_and_kept_aside(play, path):
    path.write_bytes(damaged := store(path, locale="de")[:-9])
    with play() as h:
        assert "not valid JSON" in h.game.settings.problem
        h.game.fullscreen = True
    assert stored(path) == {"fullscreen": True}
    assert [each.read_bytes() for each in path.parent.glob("*.damaged-*")] == [damaged]


@pytest.mark.parametrize("cause", ["version 2", "read-only", "Read-only file system"])
def test_a_file_that_may_not_be_written_is_left_alone(play, path, caplog, monkeypatch, cause):
    def refuse(*arguments):
        raise OSError(30, cause)

    before = store(path, version=2 if cause == "version 2" else 1, locale="de")
    path.chmod(0o444 if cause == "read-only" else 0o644)
    with play() as h:
        if "system" in cause:
            monkeypatch.setattr(os, "fsync", refuse)
        h.game.settings["a"] = 1
        h.wait(5)
        assert h.game.settings == {"a": 1}
        with pytest.raises(SaveError, match=cause):
            h.game.settings.save()
    assert path.read_bytes() == before
    assert caplog.text.count("were not stored") == 1


def test_a_game_with_no_name_stores_nothing_and_says_why_if_it_tries(play, tmp_path):
    with play(Rebinder({"fire": "Fire"}, DEFAULTS), name=None) as h:
        h.keys("Enter J")
        h.game.fullscreen = True
        assert h.game.settings.get("a", 3) == 3
        with pytest.raises(TussockError, match="needs a name"):
            h.game.settings["a"] = 1
    assert [each.name for each in tmp_path.iterdir()] == ["locales"]


def test_a_key_is_refused_too_early_or_if_it_would_not_read_back(make, play):
    with pytest.raises(TussockError, match="on_start"):
        make().settings.get("a")
    with play() as h, pytest.raises(DataError, match="tuple"):
        h.game.settings["a"] = (1, 2)


@pytest.mark.parametrize(
    "bad", ["NaN", "-Infinity", "1e999", "9" * 9999, '"\\ud800"', "[1, NaN]", "[" * 150 + "]" * 150]
)
def test_a_value_that_no_file_can_hold_costs_only_itself(play, path, caplog, bad):
    store(path, locale="de", volumes={"music": "?", "effects": 0.5}, game={"a": "?", "b": 2})
    path.write_text(path.read_text().replace('"?"', bad).replace('"b": 2', '"b": 1, "b": 2'))
    with play() as h:
        assert (h.game.locale, h.game.speaker.player_volumes) == ("de", {"effects": 0.5})
        assert dict(h.game.settings) == {"b": 2}
        h.game.settings["c"] = 3
    assert stored(path) == {"locale": "de", "volumes": {"effects": 0.5}, "game": {"b": 2, "c": 3}}
    assert "volumes.music" in caplog.text
    caplog.clear()


def test_a_list_that_is_spoilt_in_place_keeps_no_other_setting_from_being_stored(
    play, path, caplog
):
    store(path, game={"best": [1]})
    with play() as h:
        h.game.settings["best"].append(float("nan"))
        h.game.settings["name"] = "Zoë"
    assert stored(path) == {"game": {"best": [1], "name": "Zoë"}}
    assert "game.best[1]" in caplog.text
    caplog.clear()


def test_a_bad_binding_costs_only_itself(play, path, caplog):
    actions = {"fire": {"buttons": ["Spcae", "J"], "stick": 3}, "ui_cancel": "K"}
    bindings = {"version": 1.0, "dead_zone": 7, "actions": actions}
    store(path, seats={"0": {"bindings": bindings}})
    with play() as h:
        assert h.game.players.primary.input_map == DEFAULTS.merge({"fire": "J"})
    assert all(word in caplog.text for word in ("Spcae", "dead_zone", "ui_cancel"))
    caplog.clear()


def test_what_another_game_stores_between_this_ones_read_and_write_stays(play, path, monkeypatch):
    with play() as one, play() as other:
        one.game.settings["a"], other.game.settings["b"] = 1, 2
        real = os.open

        def interrupted(*arguments):
            monkeypatch.setattr(os, "open", real)
            other.game.settings.save()
            return real(*arguments)

        monkeypatch.setattr(os, "open", interrupted)
        one.game.settings.save()
    assert stored(path) == {"game": {"a": 1, "b": 2}}
    assert not list(path.parent.glob("*.conflict-*"))
