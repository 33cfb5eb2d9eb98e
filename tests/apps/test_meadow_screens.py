"""Meadow from the outside: seats, views, pausing, and windows of any size."""

import pytest

from tussock.testing import VirtualPlatform
from tussock.values import Vec2, WindowFocused
from tussock_meadow import create
from tussock_meadow.autopilot import Autopilot
from tussock_meadow.screens.title import Title
from tussock_meadow.world.countryside import Countryside


@pytest.fixture
def h(harness):
    return harness(create(640, 480))


def test_the_first_press_takes_a_seat_and_the_second_starts(h):
    assert h.texts().count("Enter or A") == 4
    h.keys("Enter")
    assert {"Set out", "Space to hop", "A on a pad"} <= set(h.texts())
    h.keys("Enter")
    assert "What is your name?" in h.texts()
    h.keys("Enter wait")
    assert h.texts()[:3] == ["Poppy", "0/5", "0/10"]
    assert "Gather the stars, and lead the lambs home" in h.texts()


def test_a_click_seats_the_keyboard_and_the_mouse_then_works_the_title(h):
    h.click(320, 240)
    h.step()
    button = h.widget("Set out")
    h.click(*button.ui.to_screen(button).center)
    assert "What is your name?" in h.texts()


def test_escape_on_the_title_quits(h):
    h.keys("Escape")
    assert not h.running


def test_two_players_share_the_keyboard_and_walk_apart(h):
    h.keys("Enter Tab Space Backslash Escape")
    first, second = h.find(Countryside).heroes
    starts = first.position, second.position
    h.keys("Right+S*30")
    assert first.position - starts[0] == pytest.approx((42, 0))
    assert second.position - starts[1] == pytest.approx((0, 42))


def test_the_spare_cell_invites_a_fourth_player_who_can_drop_in(h):
    world = Autopilot(h, players=3).world
    assert "Press A on a pad to join" in h.texts()
    assert len(h.screenshot().crop((320, 240, 640, 480)).getcolors(1 << 16)) > 8
    pad = h.join()
    assert "Press A on a pad to join" not in h.texts()
    assert world.heroes[3].player is pad.player
    h.activate("Ready", pad.player)
    assert "0/10" in h.texts(pad.player)


def test_an_arrow_points_to_an_errand_only_while_it_is_out_of_sight(h):
    world = Autopilot(h, players=1).world
    (hero,), reds = world.heroes, []
    for place in (world.meadow.position_of("start"), Vec2(590, 560)):
        hero.teleport(*place)
        h.step(30)
        colors = h.screenshot().getcolors(1 << 16)
        reds.append(any(color == (216, 62, 55, 255) for _, color in colors))
    assert reds == [False, True]


def test_a_pause_stops_the_world_and_leads_back_or_to_the_title(h):
    world = Autopilot(h, players=1).world
    h.keys("P")
    before = world.heroes[0].position, world.progress.seconds
    h.keys("Right*30")
    assert (world.heroes[0].position, world.progress.seconds) == before
    h.keys("Escape Right*5")
    assert world.heroes[0].x > before[0].x
    h.send(WindowFocused(False))
    h.step()
    assert "Paused" in h.texts()
    h.activate("Leave the game")
    h.activate("Leave the game")
    assert h.find(Title)


def test_an_unplugged_pad_pauses_and_gets_its_hero_back(h):
    pilots = Autopilot(h, players=2)
    (pad,), hero = pilots.pads, pilots.world.heroes[1]
    pad.stick(0, 1)
    pad.unplug()
    h.step(2)
    assert "Reed's pad is unplugged" in h.texts()
    pad.plug()
    pad.tap("A")
    h.activate("Go on", pad.player)
    x = hero.x
    pad.stick(1, 0)
    h.step(30)
    assert len(pilots.world.heroes) == 2
    assert hero.x == pytest.approx(x + 42)


def test_a_lone_player_whose_pad_is_unplugged_is_told_how_to_come_back(h):
    pad = h.join()
    h.activate("Set out")
    h.activate("Ready")
    pad.unplug()
    h.step(2)
    assert "Plug it in and press A" in h.texts()
    h.keys("Escape")
    assert h.find(Title)


@pytest.mark.parametrize("density", [1, 1.25, 2])
def test_a_pixel_of_art_is_a_whole_number_of_the_windows(harness, density):
    h = harness(create(), platform=VirtualPlatform(content_scale=density))
    Autopilot(h, players=2)
    sizes = set()
    for window in ((333, 201), (1001, 777), (1920, 1080), (3440, 1440)):
        h.resize(*window)
        h.step()
        sizes |= {round(view.zoom * density, 9) for view in h.game.viewports.views}
    assert sizes == {1, 2, 3}
