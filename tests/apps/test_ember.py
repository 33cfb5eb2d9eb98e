"""Ember, played with keys and pads."""

import pytest

import tussock_ember
from tussock.scenegraph import SceneStack
from tussock.testing import Harness
from tussock.ui import DialogueBox
from tussock_ember import strings
from tussock_ember.autopilot import Autopilot
from tussock_ember.progress import Progress
from tussock_ember.screens.adventure import Adventure
from tussock_ember.screens.hud import Status
from tussock_ember.world.enemies import Beetle
from tussock_ember.world.hero import HEARTS
from tussock_ember.world.moth import Moth
from tussock_ember.world.things import Crate, FireBowl, Heart, Lift


def start(harness, players=1, **options):
    h = harness(tussock_ember.create(320, 180), **options)
    pilot = Autopilot(h, players)
    assert pilot.play(lambda: pilot.heroes[0].is_free, 1)
    return h, pilot


def resume(h, pilot, room, players=1, seen=("opening",)):
    """Starts again from a room's first checkpoint, as the game does after a fall."""
    before = pilot.adventure
    level = h.game.assets.map(f"{room}.tmx")
    first = min(level.objects("Checkpoint"), key=lambda each: (each.y > 300, each.x))
    progress = Progress(players, f"{room}#{first.id}", scenes_seen=set(seen))
    h.game.root.system(SceneStack).go("retry", progress)
    h.until(lambda: pilot.adventure is not before)
    h.wait(0.4)


def test_one_player_plays_to_the_end(harness):
    h, pilot = start(harness)
    rooms, floors, states = {}, set(), set()

    def has_won():
        hero = pilot.heroes[0]
        rooms[pilot.room] = None
        states.add(hero.states.state)
        floors.add(type(hero.body.moving_platform))
        return pilot.has_won()

    assert pilot.play(has_won, 180), f"The pilot is stuck at {pilot.heroes[0].position}."
    assert list(rooms) == list(strings.ROOMS)
    assert Lift in floors
    assert {"run", "jump", "climb", "attack", "cheer"} <= states
    songs = [each.path.removeprefix("music/") for each in h.songs]
    assert list(dict.fromkeys(songs)) == [
        "title.ogg",
        "hills.ogg",
        "cave.ogg",
        "moth.ogg",
        "dawn.ogg",
    ]
    assert h.rumbles
    assert not h.find_all(Moth)
    assert h.find("beacon").animation == "lit"
    h.step()
    assert f"Sparks: {len(pilot.adventure.progress.sparks)} of 32" in h.texts()
    assert h.overflows() == h.overflows("de") == []
    h.activate("Back to the title")
    h.wait(1)
    assert h.stack == ["title"]


def test_two_players_cross_the_bridge_and_it_replays_exactly(harness, tmp_path):
    h, pilot = start(harness, players=2, record=True)
    assert pilot.play(lambda: min(hero.x for hero in pilot.heroes) > 1230, 30)
    assert len(h.game.viewports.views) == 1
    with Harness.replay(tussock_ember.create, h.recording().save(tmp_path / "a.replay")) as again:
        heroes = again.find(Adventure).party.heroes
        assert [hero.position for hero in heroes] == [hero.position for hero in pilot.heroes]


def test_two_share_the_keyboard_and_the_one_left_behind_catches_up(harness):
    h = harness(tussock_ember.create(320, 180))
    h.activate("Two players")
    assert h.overflows() == h.overflows("de") == []
    h.activate("Share the keyboard")
    h.wait(1)
    h.keys("Tab")
    first, second = h.find(Adventure).party.heroes
    h.keys("F")
    assert (first.animation, second.animation) == ("attack", "idle")
    h.keys("Period")
    assert second.animation == "attack"
    h.press("A+Right")
    h.until(lambda: second.x - first.x > 300, ticks=200)
    h.until(lambda: abs(second.x - first.x) < 10, ticks=90)
    assert first.x > 350


def test_a_fallen_partner_comes_back(harness):
    h, pilot = start(harness, players=2)
    first, second = pilot.heroes
    second.fall()
    assert [each.player for each in h.rumbles] == [1]
    h.wait(1)
    assert not second.in_tree
    h.until(lambda: second.in_tree, ticks=120)
    assert (second.position, second.hearts) == (first.position, HEARTS // 2)


def test_an_unplugged_pad_pauses_the_game_until_it_is_back(harness):
    h = harness(tussock_ember.create(320, 180))
    h.activate("Two players")
    pad = h.join()
    h.wait(1)
    h.keys("Tab")
    pad.unplug()
    h.step(2)
    assert "Paused" in h.texts()
    pad.plug()
    pad.tap("A")
    h.activate("Resume")
    second = h.find(Adventure).party.heroes[1]
    pad.tap("X")
    assert second.animation == "attack"


def test_a_fall_goes_back_to_the_checkpoint_and_keeps_the_sparks(harness):
    h, pilot = start(harness)
    resume(h, pilot, "gorge")
    assert pilot.play(lambda: pilot.heroes[0].x > 1330, 15)
    before, sparks = pilot.adventure, set(pilot.adventure.progress.sparks)
    h.until(lambda: (lift := h.find(Lift)).x > lift.start.x + 60)
    h.press("Right")
    h.until(lambda: not before.party.standing, ticks=200)
    h.release("Right")
    h.until(lambda: pilot.adventure is not before, ticks=200)
    h.wait(0.2)
    hero, progress, rooms = pilot.heroes[0], pilot.adventure.progress, pilot.adventure.land.rooms
    assert (hero.hearts, progress.falls, hero.is_free) == (HEARTS, 1, True)
    bowl = rooms.node_of(progress.checkpoint)
    assert isinstance(bowl, FireBowl)
    assert bowl.animation == "lit"
    assert hero.position.distance_to(bowl.world_position) < 1
    assert sparks
    assert not any(map(rooms.node_of, sparks))


def test_a_beetle_hurts_once_and_a_crate_holds_a_heart(harness):
    h, pilot = start(harness)
    hero = pilot.heroes[0]
    h.press("Right")
    h.until(lambda: hero.hearts < HEARTS, ticks=400)
    assert h.game.clock.is_frozen or hero.states.state == "hurt"
    assert min(each.world_position.distance_to(hero.heart) for each in h.find_all(Beetle)) < 24
    h.wait(0.5)
    h.release("Right")
    assert hero.hearts == HEARTS - 1
    crates = set(h.find_all(Crate))
    assert pilot.play(lambda: h.find_all(Heart), 8)
    assert crates - set(h.find_all(Crate))
    assert pilot.play(lambda: hero.hearts == HEARTS, 2)
    assert pilot.room == "village"


@pytest.mark.parametrize("locale", ["en", "de"])
def test_the_opening_fits_and_ends_as_it_does_when_skipped(harness, locale):
    _, skipped = start(harness)
    h = harness(tussock_ember.create(320, 180), locale=locale)
    pilot = Autopilot(h, skips=False)
    hero, box, pages = pilot.heroes[0], h.find(DialogueBox), set()

    def is_over():
        if box.visible and box.revealed not in pages:
            pages.add(box.revealed)
            assert h.overflows() == []
        return hero.is_free

    assert pilot.play(is_over, 10)
    assert len(pages) >= 4
    assert hero.position.distance_to(skipped.heroes[0].position) < 1


def test_the_menus_and_hints_fit_in_both_languages(harness):
    def fits():
        return h.overflows() == h.overflows("de") == []

    h = harness(tussock_ember.create(320, 180))
    assert fits()
    pilot = Autopilot(h)
    h.keys("Tab Right*25")
    assert "Space jumps. Hold it to go higher." in h.texts()
    assert fits()
    h.keys("Space Escape")
    place = pilot.heroes[0].position
    for button in ("Settings", "Controls"):
        assert fits()
        h.activate(button)
    assert fits()
    assert pilot.heroes[0].position == place
    h.keys("Escape Escape Escape")
    for room in strings.ROOMS:
        h.find(Status).announce(room)
        h.step(2)
        assert fits()


def test_the_moth_speaks_only_before_the_first_fight(harness):
    h, pilot = start(harness)
    for seen, speaks in (({"opening"}, True), ({"opening", "challenge"}, False)):
        resume(h, pilot, "tower", seen=seen)
        h.press("Right")
        h.until(lambda: pilot.adventure.story.scene, ticks=200)
        h.release("Right")
        h.wait(2)
        assert h.find(DialogueBox).visible == speaks
        assert h.overflows() == h.overflows("de") == []
        h.keys("Tab Left*70")
        assert pilot.room == "summit"
        assert h.music == "music/moth.ogg"


def test_two_players_survive_random_play(harness):
    # On the GPU, every frame would be drawn for the sake of the bloom.
    h, _ = start(harness, players=2, record=True, renderer="soft")
    assert h.play_randomly(300) is None
