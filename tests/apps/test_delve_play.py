"""Delve, played by its keys and read through its views."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from tussock.game import SaveFile
from tussock.tiles import Sight
from tussock_delve import bot, create, strings
from tussock_delve.adventure import Adventure
from tussock_delve.rules import Beast, Fate, Happening, Interact, Item, Run, Step, Tile, Wait
from tussock_delve.screens.floor import FloorScreen

SAMPLE = Path(__file__).parent / "fixtures/delve_save_v1.json"
KEYS = {(0, -1): "Up", (1, 0): "Right", (0, 1): "Down", (-1, 0): "Left"}


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "Tussock Delve/data/saves/run.json"
    path.parent.mkdir(parents=True)
    return path


@pytest.fixture
def start(harness, tmp_path):
    def start(keys="Enter", **options):
        h = harness(create(), home=tmp_path, seed=1, **options)
        press(h, keys)
        return h

    return start


def press(h, keys):
    for key in keys.split():
        h.keys(key)
        h.settle()


def run_of(h):
    return h.game.root.system(Adventure).run


def play_out(h, player):
    run = run_of(h)
    while not run.fate:
        assert run.turn < 2000
        match command := player(run):
            case Step(way):
                h.keys(KEYS[way])
            case Interact() | Wait():
                press(h, "Enter")
            case _:
                h.keys("I")
                h.keys("Down " * ((command.slot - h.view().chosen) % len(run.hero.pack)) + "Enter")
    h.settle()


def test_the_game_is_won_by_its_keys(start, save):
    h = start()
    play_out(h, bot.careful)
    assert h.stack == ["floor 1", "ending"]
    assert (h.view().fate, save.exists()) == (Fate.WON, False)
    assert "You bring the Ember home" in h.texts()
    assert {Path(each.path).stem for each in h.sounds} >= {"hit", "stairs", "magic", "won"}


def test_a_death_ends_the_run_for_good_and_a_new_one_starts_afresh(start):
    h = start()
    play_out(h, bot.reckless)
    assert h.view().fate is Fate.DIED
    press(h, "Escape")
    assert "continue" not in h.view().choices
    press(h, "Enter")
    assert (h.stack, h.view().turn, h.view().health) == (["floor 1"], 0, (24, 24))


def test_a_floor_is_as_it_was_left(start):
    h = start()
    run, first = run_of(h), h.screen()
    run.hero.at = run.floor.find(Tile.DOWN)[0]
    run.floor.monsters.clear()
    press(h, "I X")
    left = h.view().map
    press(h, "Enter")
    assert h.stack == ["floor 2"]
    press(h, "Enter")
    assert (h.screen(), h.view().map) == (first, left)
    assert [unit.kind for unit in left.units_at(*run.hero.at)] == ["potion", "hero"]


def test_exploring_remembers_the_way_and_stops_for_a_foe(start):
    h = start()
    before = h.view().map.sight
    assert not (before == Sight.REMEMBERED).any()
    press(h, "X")
    view = h.view()
    assert view.foes
    assert (view.map.sight == Sight.REMEMBERED).any()
    assert view.map.sight[before > 0].all()
    press(h, "X")
    assert (h.view().turn, h.view().log[-1].what) == (view.turn, Happening.NOT_ALONE)


def test_a_held_key_walks_but_never_fights(start):
    h = start()
    run = run_of(h)
    x, y = run.hero.at
    run.floor.monsters.clear()
    run.floor.spawn(Beast.OGRE, (x + 1, y)).frozen = 99
    h.hold("Right", ticks=60)
    assert run.turn == 1
    run.floor.monsters.clear()
    h.step()
    h.hold("Right", ticks=60)
    assert run.turn > 2


def test_the_pack_gives_back_what_was_chosen_with_a_pad(start):
    h = start("")
    pad = h.join()
    h.settle()
    run_of(h).hero.health = 2
    pad.tap("Y")
    assert (h.view().items, h.view().prompts.act) == ((Item.POTION,), "A")
    pad.tap("B")
    assert (h.stack, h.view().turn) == (["floor 1"], 0)
    press(h, "Pad.Y Pad.A")
    assert (h.view().pack, h.view().health.now) == ((), 20)


def test_closing_the_game_saves_it(start):
    h = start("Enter X")
    run, view = run_of(h), h.view()
    h.close()
    again = start()
    assert (run_of(again), again.view()) == (run, view)


def test_the_sample_save_opens_and_is_replaced_only_on_request(start, save):
    shutil.copy(SAMPLE, save)
    h = start("Down Enter Enter Up Enter")
    assert (h.stack, h.view().turn, h.view().health) == (["floor 2"], 208, (16, 28))
    assert run_of(h).dice.state == 2890257419578276968
    press(h, "Escape Up Enter Down Enter Down Enter")
    assert (h.stack, SaveFile(save, Run).read(None).turn) == (["floor 1"], 0)


def test_a_save_that_makes_no_sense_is_reported_and_kept(start, save):
    data = json.loads(SAMPLE.read_text(encoding="utf-8"))
    data["data"]["hero"]["at"] = [99, 99]
    save.write_text(json.dumps(data), encoding="utf-8")
    h = start("")
    assert h.view().notice == "damaged"
    press(h, "Enter")
    assert json.loads(save.with_name("run.json.damaged-1").read_bytes()) == data


def test_a_newer_games_save_outlives_a_death(start, save):
    newer = json.dumps(json.loads(SAMPLE.read_bytes()) | {"version": 2})
    save.write_text(newer, encoding="utf-8")
    h = start()
    assert h.view().notice == "unsaved"
    play_out(h, bot.reckless)
    assert save.read_text(encoding="utf-8") == newer


def test_the_skin_changes_the_picture_and_not_the_view_and_then_the_game_sleeps(start):
    h = start("Enter X")
    view, colours = h.view(), {}
    for _ in range(3):
        colours[h.game.skin] = {colour for _, colour in h.screenshot().getcolors()}
        press(h, "Tab")
        assert h.view() == view
    assert colours["one-bit"] == {(0, 0, 0, 255), (255, 255, 255, 255)}
    assert len(colours["sprites"]) > len(colours["glyphs"]) > 2
    h.render()
    h.settle()
    assert h.asleep
    assert h.gizmos("grid").drawn


@pytest.mark.parametrize(
    ("skin", "locale"), [("glyphs", "de"), ("sprites", "en"), ("one-bit", "de")]
)
def test_no_text_runs_off_the_screen_or_over_a_frame(start, save, skin, locale):
    shutil.copy(SAMPLE, save)
    h = start("", skin=skin, locale=locale)
    for keys in ("", "Down Enter", "Escape Up Enter", "I", "Down", "Escape H", "Escape Escape"):
        press(h, keys)
        glyphs = h.render().consoles[-1].glyphs
        assert glyphs.shape == (24, 80)
        assert np.isin(glyphs[:, [0, -1]], [ord(each) for each in " │┌┐└┘"]).all(), h.stack
        assert not ((glyphs == ord("│")).sum(axis=1) % 2).any(), h.stack
    assert h.stack == ["floor 2", "pause"]
    assert h.view(FloorScreen).foes


def test_everything_that_can_happen_has_its_words():
    tables = (strings.EVENTS, strings.ITEMS, strings.BEASTS, strings.HABITS)
    assert [set(table) for table in tables] == [
        set(kind) for kind in (Happening, Item, Beast, Beast)
    ]
