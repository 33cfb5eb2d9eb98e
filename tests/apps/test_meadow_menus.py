"""Meadow's menus, worked with each player's own buttons."""

import pytest

from tussock.ui import DialogueBox, LanguagePicker, TextEntry
from tussock.values import Vec2
from tussock_meadow import create
from tussock_meadow.autopilot import Autopilot
from tussock_meadow.items import ITEMS
from tussock_meadow.screens.title import Title
from tussock_meadow.world.countryside import Countryside
from tussock_meadow.world.things import Pickup


@pytest.fixture
def h(harness):
    return harness(create(640, 480))


def go_to_granny(h, hero):
    hero.teleport(*h.find(Countryside).granny.position + Vec2(12, 8))
    h.step(3)


def listen(h, press):
    """Turns the pages until there is a choice or she has finished. Yields on each whole page."""
    for _ in range(30):
        boxes = [box for box in h.find_all(DialogueBox) if box.is_open]
        if not boxes:
            return
        if not boxes[0].is_typing:
            yield boxes[0].revealed
        if boxes[0].focus:
            return
        press()
    pytest.fail("She never stops.")


def hear(h):
    return " ".join(" ".join(listen(h, lambda: h.keys("Enter"))).split())


def walked(h, hero):
    hero.teleport(*h.find(Countryside).meadow.position_of("start") + Vec2(0, 40))
    start = hero.x
    h.keys("Right*30")
    return hero.x - start


def test_each_player_names_their_hero_at_once_and_the_names_last(h):
    h.keys("Enter")
    pad = h.join()
    h.activate("Set out", pad.player)
    h.activate(TextEntry, pad.player)
    h.type_text("Pip")
    for key in ("b", "o", "Done"):
        h.activate(key, pad.player)
    h.keys("Enter wait*2")
    first, second = h.game.players.active
    assert ("Pip" in h.texts(first), "bo" in h.texts(second)) == (True, True)
    h.keys("Escape")
    h.activate("Leave the game", first)
    h.activate("Leave the game", first)
    h.step()
    assert h.find(Title)
    assert {"Pip", "bo", "Sloe"} <= set(h.texts())
    h.activate("Continue")
    h.step()
    assert "What is your name?" not in h.texts()


def test_a_name_is_changed_from_the_pause_menu_and_granny_uses_it(h):
    (hero,) = Autopilot(h, 1).world.heroes
    h.keys("P")
    h.activate("Change name")
    h.type_text(" {x} [b] ")
    h.keys("Enter")
    h.activate("Go on")
    go_to_granny(h, hero)
    h.keys("E")
    assert "There you are, {x} [b]!" in hear(h)


def test_the_world_stops_only_while_everyone_is_paused(h):
    pilots = Autopilot(h, 2)
    (pad,), (first, second), progress = pilots.pads, pilots.world.heroes, pilots.world.progress
    pad.tap("Start")
    assert ("Paused" in h.texts(first.player), "Paused" in h.texts(pad.player)) == (False, True)
    pad.stick(1, 0)
    at = second.position
    assert walked(h, first) == pytest.approx(42)
    assert second.position == at
    h.keys("I")
    seconds = progress.seconds
    h.step(30)
    assert progress.seconds == seconds
    pad.stick(0, 0)
    h.activate("Go on", pad.player)
    h.step(30)
    assert progress.seconds > seconds
    assert "Poppy's bag" in h.texts(first.player)


def test_two_on_one_keyboard_each_open_their_own_menus(h):
    h.keys("Enter Tab Space Backslash Escape")
    right, left = h.game.players.active
    h.keys("P Q")
    assert "Paused" in h.texts(right)
    assert "Reed's bag" in h.texts(left)


def test_an_apple_goes_in_the_finders_bag_and_is_eaten_for_ten_seconds_of_running(h):
    pilots = Autopilot(h, 2)
    first, second = pilots.world.heroes
    apple = pilots.world.meadow.here(Pickup)[0]
    pilots.tour([apple.position - Vec2(0, 3)], [])
    assert (first.bag, second.bag, apple.in_tree) == ({"apple": 1}, {}, False)
    h.keys("I")
    assert {"Apple", "Eat"} <= set(h.texts(first.player))
    h.activate("apple", first.player)
    assert (first.bag, walked(h, first)) == ({}, pytest.approx(63))
    h.wait(10)
    assert walked(h, first) == pytest.approx(42)


def test_a_feather_carries_a_hero_and_their_lamb_out_of_the_cave(h):
    world = Autopilot(h, 1).world
    (hero,), lamb = world.heroes, world.lambs[-1]
    world.places["cave"].admit(hero, lamb.position)
    hero.take("feather")
    h.keys("wait*20 I")
    h.activate("feather")
    assert hero.parent is lamb.parent is world.meadow.actors
    assert hero.bag == {}


@pytest.mark.parametrize(
    ("answer", "bag", "pace"),
    [
        ("The bell that calls lambs", {"bell": 1}, 42),
        ("The boots, for speed", {"boots": 1}, 52.5),
        ("Not now", {}, 42),
    ],
)
def test_granny_gives_the_one_gift_that_is_chosen(h, answer, bag, pace):
    (hero,) = Autopilot(h, 1).world.heroes
    h.keys("E")
    assert not h.find_all(DialogueBox), "She is too far away."
    go_to_granny(h, hero)
    h.keys("E")
    hear(h)
    h.activate(answer)
    hear(h)
    assert (hero.bag, walked(h, hero)) == (bag, pytest.approx(pace))
    go_to_granny(h, hero)
    h.keys("E")
    assert ("Which will it be?" in hear(h)) == (not bag)


def test_the_bell_calls_only_the_lambs_in_earshot_and_is_kept(h):
    world = Autopilot(h, 1).world
    (hero,) = world.heroes
    hero.take("bell")
    h.keys("I")
    h.activate("bell")
    assert [lamb.leader for lamb in world.lambs] == [hero, None, None, None, None]
    assert hero.bag == {"bell": 1}


def test_a_glowcap_cannot_be_used_but_granny_trades_for_it(h):
    (hero,) = Autopilot(h, 1).world.heroes
    hero.bag.update(boots=1, glowcap=1)
    h.keys("I")
    h.activate("glowcap")
    assert "Glowcap" in h.texts()
    h.keys("I")
    go_to_granny(h, hero)
    h.keys("E")
    hear(h)
    h.activate("Three apples, please")
    assert hero.bag == {"boots": 1, "apple": 3}


def test_the_titles_settings_switch_fullscreen_and_language_and_escape_only_closes_them(h):
    h.keys("Enter")
    h.activate("Settings")
    h.activate("Fullscreen")
    h.activate(LanguagePicker)
    assert (h.game.fullscreen, h.game.locale) == (True, "ar")
    h.keys("Escape wait")
    assert h.running
    h.activate("Quit")
    assert not h.running


def test_a_key_is_rebound_from_the_pause_menu_for_that_player_alone(h):
    first, second = Autopilot(h, 2).world.heroes
    h.keys("P")
    h.activate("Settings", first.player)
    h.activate("Controls", first.player)
    h.activate("I", first.player)
    h.keys("K")
    h.activate("Back", first.player)
    h.activate("Go on", first.player)
    h.keys("K")
    assert "Poppy's bag" in h.texts(first.player)
    assert second.player.input_map["bag"] != first.player.input_map["bag"]


def every_menu(h, players):
    yield "title"
    h.keys("Enter")
    pads = [h.join() for _ in range(players - 1)]
    me = h.game.players.primary
    yield "title menu"
    h.activate("Set out", me)
    h.step()
    h.type_text("W" * 12)
    for pad in pads[:1]:
        h.activate(TextEntry, pad.player)
    yield "names"
    h.keys("Enter wait")
    yield "playing"
    h.keys("I")
    yield "empty bag"
    hero = h.find(Countryside).heroes[0]
    go_to_granny(h, hero)
    h.keys("I")
    go_to_granny(h, hero)
    h.keys("E")
    yield from listen(h, lambda: h.keys("Enter"))
    h.keys("Escape")
    hero.bag.update(dict.fromkeys(ITEMS, 12))
    h.keys("I")
    for item in ITEMS:
        h.focus(item, me)
        yield item
    h.keys("I P")
    yield "pause"
    h.activate("Save", me)
    yield "saved"
    h.activate("Settings", me)
    yield "settings"
    h.activate("Sound", me)
    yield "sound"
    h.activate("Controls", me)
    yield "controls"
    h.activate("Back", me)
    h.activate("Leave the game", me)
    yield "leaving"


@pytest.mark.parametrize(
    ("size", "players"), [((640, 480), 4), ((1280, 720), 1)], ids=["quarter", "whole"]
)
@pytest.mark.parametrize("locale", ["en", "ar", "de", "ja", "ru", "pseudo"])
def test_no_text_overflows_in_any_menu(harness, locale, size, players):
    h = harness(create(*size), locale=locale)
    for screen in every_menu(h, players):
        assert h.overflows() == [], screen
