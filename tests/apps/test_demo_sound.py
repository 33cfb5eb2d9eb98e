"""What the demos play, and arena's memory."""

import pytest

import tussock_arena
import tussock_meadow
from tussock_arena.autopilot import Autopilot as ArenaPilot
from tussock_meadow.autopilot import Autopilot as MeadowPilot
from tussock_meadow.world.things import Door, Star


def heard(h, name):
    return [each for each in h.sounds if each.path == f"sounds/{name}.ogg"]


def test_meadows_tune_is_that_of_the_place_with_the_most_players(harness):
    h = harness(tussock_meadow.create(640, 480))
    world = MeadowPilot(h, 2).world
    tunes = [h.music]
    for hero in world.heroes + world.heroes:
        (door,) = world.place_of(hero).here(Door)
        hero.teleport(door.x + 8, door.y + 6)
        h.step(5)
        tunes.append(h.music)
    assert tunes == [f"music/{name}.ogg" for name in ["meadow", "meadow", "cave", "cave", "meadow"]]


def test_a_hero_is_heard_from_their_side_of_the_screen_even_on_another_map(harness):
    h = harness(tussock_meadow.create(640, 480))
    pilots = MeadowPilot(h, 4)
    world, cave = pilots.world, pilots.world.places["cave"]
    cave.admit(world.heroes[1], cave.position_of("door"))
    h.keys("wait Space")
    pilots.pads[0].tap("A")
    left, right = heard(h, "hop")
    assert left.pan < -0.2 < 0.2 < right.pan
    assert left.volume == right.volume == 1
    world.heroes[1].teleport(*cave.here(Star)[0].position)
    h.step(2)
    assert len(heard(h, "star")) == 1


@pytest.mark.parametrize("app", [tussock_arena, tussock_meadow], ids=["arena", "meadow"])
def test_the_menus_tick_and_confirm(harness, app):
    h = harness(app.create(640, 480))
    h.keys("Enter wait")
    assert heard(h, "focus") == []
    h.keys("Down Up")
    assert len(heard(h, "focus")) == 2
    h.keys("Enter")
    assert len(heard(h, "press")) == 1


def test_arenas_music_follows_its_screens_and_dips_in_a_pause(harness):
    h = harness(tussock_arena.create(640, 480))
    assert h.music == "music/hangar.ogg"
    pilots, music = ArenaPilot(h, 2), h.game.speaker.bus("music")
    pilots.fly(seconds=8)
    assert h.music == "music/battle.ogg"
    assert all(heard(h, name) for name in ("wave", "shot", "pop", "gem"))
    h.keys("P wait*30")
    assert music.volume < 0.5
    h.keys("Q wait*30")
    assert (h.music, music.volume) == ("music/hangar.ogg", 1)


def finish(h, score):
    battle = ArenaPilot(h, 1).battle
    battle.ships[0].score = score
    battle.timer.start(0.05)
    h.wait(2)
    return h.texts()


def test_arena_keeps_its_best_score_and_its_language(harness, tmp_path):
    def run():
        return harness(tussock_arena.create(640, 480), home=tmp_path)

    assert "A new best score!" in finish(run(), 1200)
    h = run()
    assert "Best score: 1,200" in h.texts()
    assert "Best score: 1,200" in finish(h, 700)
    assert (len(heard(h, "won")), h.music) == (1, None)
    h.keys("Enter L L")
    h.close()
    assert "Rekord: 1.200" in run().texts()


def test_arena_reports_a_damaged_best_score_and_goes_on(harness, tmp_path):
    saves = tmp_path / "Tussock Arena" / "data" / "saves"
    saves.mkdir(parents=True)
    (saves / "best.json").write_text("{")
    h = harness(tussock_arena.create(640, 480), home=tmp_path)
    assert "The best score cannot be read" in h.texts()
    assert "A new best score!" in finish(h, 10)
