"""Arena from the outside: seats, views, pausing, and the way from screen to screen."""

import pytest

from tussock.values import Device, Rect, WindowFocused
from tussock_arena import create
from tussock_arena.autopilot import Autopilot
from tussock_arena.screens.title import Title
from tussock_arena.world.battle import Battle


@pytest.fixture
def h(harness):
    return harness(create(640, 480))


def test_the_first_press_takes_a_seat_and_the_second_starts(h):
    assert h.texts().count("Enter or A") == 4
    h.keys("Enter")
    assert {"Start", "Space to dash"} <= set(h.texts())
    h.keys("Enter")
    assert not h.find_all(Title)
    assert set(h.texts()) == {"P1", "0", "Wave 1"}


def test_a_pad_alone_plays_pauses_and_leaves(h):
    pad = h.join()
    assert "A to dash" in h.texts()
    pad.tap("A")
    (ship,) = h.find(Battle).ships
    pad.stick(0, -1)
    h.step(30)
    assert ship.y < ship.home.y - 80
    pad.tap("Start")
    assert {"Paused", "Resume", "Leave the round"} <= set(h.texts())
    pad.tap("Back")
    pad.tap("B")
    assert h.find(Title)
    assert pad.player is None


def test_two_players_share_the_keyboard_and_steer_apart(h):
    h.keys("Enter Tab")
    assert {"W A S D", "Space to dash", "Enter to dash"} <= set(h.texts())
    h.keys("Space Left+S*30")
    first, second = (ship.position - ship.home for ship in h.find(Battle).ships)
    assert (first.x < -80, first.y) == (True, 0)
    assert (second.x, second.y > 80) == (0, True)


def test_the_first_player_gets_the_whole_keyboard_back(h):
    h.keys("Tab Tab Enter D*30")
    (ship,) = h.find(Battle).ships
    assert ship.x > ship.home.x + 80


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_each_player_has_a_view_that_follows_their_ship_and_a_hud(h, players):
    pilots = Autopilot(h, players)
    pilots.fly(2)
    views = h.game.viewports.views
    assert len(views) == players
    for view, ship in zip(views, pilots.battle.ships, strict=True):
        assert view.world_rect.center.distance_to(ship.position) < 50
        assert f"P{ship.player.index + 1}" in h.texts(ship.player)
    assert ("Press A on a pad to join" in h.texts()) == (players == 3)


def test_a_pad_can_join_a_round_under_way(h):
    h.keys("Enter Enter wait*60")
    pad = h.join()
    assert [ship.player for ship in h.find(Battle).ships] == [h.game.players[0], pad.player]
    assert len(h.game.viewports.views) == 2


@pytest.mark.parametrize("key", ["P", "Escape"])
def test_a_pause_stops_the_clock_and_the_drones(h, key):
    h.keys(f"Enter Enter wait*120 {key}")
    battle = h.find(Battle)
    before = battle.timer.time_left, battle.drones.positions.tolist()
    h.step(120)
    assert "Paused" in h.texts()
    assert (battle.timer.time_left, battle.drones.positions.tolist()) == before
    h.keys(key)
    assert "Paused" not in h.texts()
    assert battle.timer.time_left < before[0]


def test_the_mouse_alone_takes_a_seat_starts_resumes_and_leaves(h):
    def click(caption):
        (text,) = (each for each in h.render().texts if each.text == caption)
        h.click(*text.bounds.center)

    click("Player 1")
    click("Start")
    battle = h.find(Battle)
    for caption in ("Resume", "Leave the round"):
        assert h.find(Battle) is battle
        assert not h.game.cursor_visible
        h.send(WindowFocused(False))
        h.step()
        assert h.game.cursor_visible
        click(caption)
    click("Esc: quit")
    assert not h.running


def test_a_pad_walks_the_menus(h):
    pad = h.join()
    for button in ("Up", "A", "Down", "A"):
        pad.tap(button)
    assert (h.game.locale, bool(h.find_all(Battle))) == ("ar", True)
    for button in ("Start", "Down", "A"):
        pad.tap(button)
    assert h.find(Title)


def test_resuming_does_not_dash(h):
    h.keys("Enter Enter wait*30 P Space")
    assert "Paused" not in h.texts()
    assert h.find(Battle).ships[0].can_dash


def test_two_on_one_keyboard_pause_and_resume_with_the_key_that_they_share(h):
    h.keys("Tab Enter P P")
    assert "Paused" not in h.texts()
    assert len(h.find(Battle).ships) == 2


def test_losing_focus_pauses(h):
    h.keys("Enter Enter")
    h.send(WindowFocused(False))
    h.step()
    assert "Paused" in h.texts()


def test_an_unplugged_pad_pauses_and_comes_back_to_its_own_ship(h):
    pilots = Autopilot(h, 2)
    pilots.fly(10)
    (pad,), ship = pilots.pads, pilots.battle.ships[1]
    pad.unplug()
    h.step(2)
    assert "Player 2's pad is unplugged" in h.texts()
    score, place = ship.score, ship.position
    assert score > 0
    h.keys("Enter wait*60")
    assert len(h.game.viewports.views) == 1
    assert (ship.opacity, ship.position) == (0, place)
    pad.plug()
    pad.tap("A")
    assert pad.player is ship.player
    assert ship.flying
    assert ship.score >= score
    assert len(pilots.battle.ships) == len(h.game.viewports.views) == 2


def test_the_round_waits_when_its_only_pad_is_unplugged(h):
    pad = h.join()
    pad.tap("A")
    pad.unplug()
    h.step(60)
    assert h.texts()[-3:] == ["Paused", "Player 1's pad is unplugged", "Plug it in and press A"]
    pad.plug()
    pad.tap("A")
    pad.tap("A")
    assert "Paused" not in h.texts()
    assert h.find(Battle).ships[0].player.device is Device.PAD_0


def test_the_ending_has_one_view_and_leads_back_to_the_title(h):
    battle = Autopilot(h, 3).battle
    battle.timer.start(0.5)
    h.until(lambda: battle.over)
    h.keys("Enter wait*100")
    assert [view.rect for view in h.game.viewports.views] == [(0, 0, 640, 480)]
    assert {"The core holds!", "Player 3", "Continue"} <= set(h.texts())
    assert "P1" not in h.texts()
    h.keys("Enter")
    assert h.find(Title)
    h.keys("Enter")
    assert h.find(Battle) is not battle
    assert len(h.game.viewports.views) == 3


def test_escape_on_the_title_quits_and_f11_toggles_fullscreen(h):
    h.keys("F11")
    assert h.game.fullscreen
    h.keys("F11 Escape")
    assert not h.game.fullscreen
    assert not h.running


@pytest.mark.parametrize("size", [(640, 480), (1920, 1080), (500, 900), (2000, 500)])
def test_no_text_leaves_a_window_of_any_shape(h, size):
    def assert_all_text_is_whole():
        texts = h.render().texts
        assert texts
        # Below its design size, all of the game is drawn small.
        for locale in ("en", "ar", "de", "ja", "ru") if size[0] >= 640 else ():
            assert h.overflows(locale) == []
        for text in texts:
            whole = text.transform.bounds(Rect(0, 0, text.width, text.height))
            assert text.shown == pytest.approx(whole), text.text

    h.resize(*size)
    assert_all_text_is_whole()
    battle = Autopilot(h, 3).battle
    assert_all_text_is_whole()
    h.keys("P")
    assert_all_text_is_whole()
    h.keys("P")
    battle.timer.start(0.1)
    h.wait(2)
    assert_all_text_is_whole()
