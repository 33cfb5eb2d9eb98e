"""Meadow across runs: its save, its settings, and what it says when a save is no good."""

import json
import shutil
from pathlib import Path

import pytest

from tussock.ui import LanguagePicker, VolumeSlider
from tussock.values import Vec2
from tussock_meadow import create, strings
from tussock_meadow.autopilot import Autopilot
from tussock_meadow.screens.title import Title
from tussock_meadow.world.countryside import Countryside
from tussock_meadow.world.things import Door, Pickup, Star

SAMPLE = Path(__file__).parent / "fixtures" / "meadow_save_v1.json"


@pytest.fixture
def run(harness, tmp_path):
    return lambda **options: harness(create(640, 480), home=tmp_path, **options)


@pytest.fixture
def save(tmp_path):
    """The sample, where the game will look."""
    path = tmp_path / "Tussock Meadow" / "data" / "saves" / "adventure.json"
    path.parent.mkdir(parents=True)
    return shutil.copyfile(SAMPLE, path)


def edit(save, version=1, **changes):
    whole = json.loads(save.read_bytes())
    save.write_text(json.dumps(whole | {"version": version, "data": whole["data"] | changes}))


def go_on(h, players=1):
    h.keys("Enter")
    for _ in range(players - 1):
        h.join()
    h.activate("Continue", h.game.players.primary)
    return h.find(Countryside)


def says(h, words):
    return h.game.translator.translate(words) in " ".join(" ".join(h.texts()).split())


def summary(world):
    heroes = [(h.called, h.bag, world.place_of(h).name, h.position) for h in world.heroes]
    lambs = [
        (world.place_of(lamb).name, lamb.is_home, lamb.leader and lamb.leader.player.index)
        for lamb in world.lambs
    ]
    return heroes, lambs, [each.key for each in world.find_nodes(Star) + world.find_nodes(Pickup)]


def test_closing_the_window_saves_and_continue_puts_everything_back(run):
    h = run()
    pilots = Autopilot(h, 2)
    world, (first, second) = pilots.world, pilots.world.heroes
    apple = world.meadow.here(Pickup)[0]
    pilots.tour([world.lambs[2], *world.meadow.here(Door)], [apple.position - Vec2(0, 3)])
    first.rename("Пип")
    before = summary(world)
    assert (world.place_of(first).name, world.lambs[2].leader) == ("cave", first)
    assert second.bag == {"apple": 1}
    h.close()
    assert summary(go_on(run(), 2)) == before


def test_the_sample_save_opens_and_granny_remembers_her_gift(run, save):
    h = run()
    assert "Pip" in h.texts()
    world = go_on(h, 2)
    pip, reed = world.heroes
    assert {"Pip", "1/5", "2/10"} <= set(h.texts(pip.player))
    assert (pip.bag, reed.bag) == ({"bell": 1}, {"apple": 1})
    assert (world.place_of(reed).name, len(world.flock_of(reed))) == ("cave", 1)
    pip.teleport(*world.granny.position + Vec2(14, 8))
    h.keys("wait*3 E wait*200")
    assert says(h, "If you see a glowcap in the cave, Pip")


def test_a_seat_that_is_empty_for_one_run_keeps_its_place_and_bag(run, save):
    h = run()
    go_on(h, 1)
    h.close()
    world = go_on(run(), 2)
    assert (world.place_of(world.heroes[1]).name, world.heroes[1].bag) == ("cave", {"apple": 1})


def test_it_saves_by_itself_and_from_the_pause_menu(run):
    h = run()
    (hero,) = Autopilot(h, 1).world.heroes
    hero.take("apple")
    h.wait(21)
    assert go_on(run()).heroes[0].bag == {"apple": 1}
    hero.take("apple")
    h.keys("P")
    h.activate("Save")
    assert "Saved" in h.texts()
    assert go_on(run()).heroes[0].bag == {"apple": 2}


def test_a_new_game_asks_first_and_keeps_only_the_names(run, save):
    h = run()
    h.keys("Enter")
    h.activate("New game")
    assert says(h, strings.WILL_REPLACE)
    h.keys("Escape wait")
    assert (h.running, save.read_bytes()) == (True, SAMPLE.read_bytes())
    h.activate("New game")
    h.activate("New game")
    h.close()
    h = run()
    assert go_on(h).heroes[0].bag == {}
    assert {"Pip", "0/5", "0/10"} <= set(h.texts())


def test_a_damaged_save_falls_back_to_the_one_before_and_says_so(run, save):
    h = run()
    go_on(h)
    h.close()
    save.write_bytes(save.read_bytes()[:200])
    h = run()
    assert says(h, strings.SAVE_RECOVERED)
    assert go_on(h).heroes[0].bag == {"bell": 1}


@pytest.mark.parametrize("harm", [{"names": []}, {"bags": [{"sword": 1}] * 4}, {"stars": 3}])
def test_a_damaged_save_with_no_good_copy_is_reported_and_outlives_a_new_game(run, save, harm):
    edit(save, **harm)
    damaged, h = save.read_bytes(), run()
    h.keys("Enter")
    assert says(h, strings.SAVE_DAMAGED)
    assert "Continue" not in h.texts()
    h.activate("Set out")
    h.activate("New game")
    h.close()
    assert save.read_bytes() != damaged
    assert damaged in [path.read_bytes() for path in save.parent.iterdir()]


def test_a_newer_save_is_reported_and_never_written_over(run, save, caplog):
    edit(save, version=2)
    newer, h = save.read_bytes(), run()
    assert says(h, strings.SAVE_TOO_NEW)
    h.keys("Enter Enter")
    assert says(h, strings.WILL_NOT_SAVE)
    h.activate("New game")
    h.activate("Ready")
    h.keys("P")
    h.activate("Save")
    assert says(h, strings.NOT_SAVED)
    h.close()
    assert save.read_bytes() == newer
    assert "Update the game" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    "spot", [("moon", [99, 99]), ("meadow", [8, 8]), ("cave", [-1e30, 9])], ids=str
)
def test_a_hero_whose_spot_is_no_longer_ground_is_at_the_start(run, save, spot):
    edit(save, heroes={"0": {"place": spot[0], "position": spot[1]}})
    world = go_on(run())
    assert world.heroes[0].world_position == world.meadow.position_of("start") - Vec2(18, 0)


@pytest.mark.parametrize("locale", ["en", "ar", "de", "ja", "ru", "pseudo"])
def test_the_titles_news_and_question_fit(run, save, locale):
    shutil.copyfile(save, f"{save}.bak")
    save.write_text("{")
    h = run(locale=locale)
    h.keys("Enter")
    assert h.find(Title)
    assert h.overflows() == []
    h.activate("New game")
    assert h.overflows() == []


def test_sharing_the_keyboard_for_one_run_leaves_it_whole_in_the_next(run):
    h = run()
    h.keys("Enter Tab wait*200")
    h.close()
    h = run()
    (hero,) = Autopilot(h, 1).world.heroes
    start = hero.x
    h.keys("D*15 Right*15")
    assert hero.x - start == pytest.approx(42)


def test_the_settings_last(run):
    h = run()
    h.keys("Enter")
    h.activate("Settings")
    h.activate("Fullscreen")
    h.activate("Sound")
    h.focus(h.find_all(VolumeSlider)[1])
    h.keys("Left Left")
    quieter = h.game.speaker.player_volumes["music"]
    h.activate("Controls")
    h.activate("I")
    h.keys("K")
    h.activate("General")
    h.activate(LanguagePicker)
    h.close()
    h = run()
    assert (h.game.fullscreen, h.game.locale) == (True, "ar")
    assert h.game.speaker.player_volumes["music"] == quieter < 1
    h.keys("Enter")
    assert h.game.players.primary.prompt("bag") == "K"
