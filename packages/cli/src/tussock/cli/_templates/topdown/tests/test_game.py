import pytest
from tussock.tiles import MapNode, RouteSearch

from my_game.app import create
from my_game.nodes import Hero, Star


@pytest.fixture
def h(harness):
    """The real game, played with no window."""
    return harness(create())


def test_walking_into_a_star_collects_it_with_a_sound(h):
    assert "Stars: 0 of 5" in h.texts()
    h.hold("Right", ticks=60)
    assert "Stars: 1 of 5" in h.texts()
    assert [sound.path for sound in h.sounds] == ["star.ogg"]


def test_the_fence_stops_the_hero(h):
    hero = h.find(Hero)
    start = hero.y
    h.hold("Up", ticks=120)
    assert 0 < start - hero.y < 48


def test_every_star_can_be_walked_to(h):
    level = h.find(MapNode)
    routes, cell_at = RouteSearch(level.solid), level.geometry.cell_at
    for star in h.find_all(Star):
        assert routes.find(cell_at(*h.find(Hero).position), cell_at(*star.position))


def test_the_last_star_wins_and_the_menu_starts_again(h):
    for star in h.find_all(Star):
        h.find(Hero).teleport(*star.position)
        h.step()
    assert "You found every star!" in h.texts()

    h.keys("Escape")
    h.activate("Start again")
    h.wait(1)
    assert "Stars: 0 of 5" in h.texts()


def test_the_world_stands_still_while_the_menu_is_open(h):
    star = h.find_all(Star)[0]
    h.keys("Escape")
    seconds = star.seconds
    h.wait(1)
    assert star.seconds == seconds

    h.activate("Resume")
    h.step()
    assert star.seconds > seconds


def test_the_menu_has_room_for_longer_languages_and_quits(h):
    h.keys("Escape")
    assert h.overflows("pseudo") == []
    h.activate("Quit")
    assert not h.running
