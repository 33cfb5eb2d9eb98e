import pytest

from my_game.app import create
from my_game.nodes import Coin, Hero, Slime


@pytest.fixture
def h(harness):
    """The real game, played with no window."""
    return harness(create())


def test_the_hero_runs_up_the_slope_to_a_coin(h):
    hero, coins = h.find(Hero), len(h.find_all(Coin))
    h.hold("Right", ticks=85)
    assert hero.body.is_on_floor
    assert hero.y == pytest.approx(hero.start.y - 32)
    assert f"Coins left: {coins - 1}" in h.texts()
    assert [sound.path for sound in h.sounds] == ["coin.ogg"]


def test_a_plank_can_be_jumped_through_from_below_and_dropped_through(h):
    hero = h.find(Hero)
    hero.teleport(344, hero.start.y)
    h.step(5)
    h.hold("Space", ticks=60)
    assert hero.y == pytest.approx(hero.start.y - 32)
    h.hold("Down+Space", ticks=60)
    assert hero.y == pytest.approx(hero.start.y)


def test_the_hero_climbs_the_ladder_and_stands_on_it(h):
    hero = h.find(Hero)
    hero.teleport(552, hero.start.y)
    h.hold("Up", ticks=120)
    h.step(10)
    assert hero.y == pytest.approx(hero.start.y - 80)


def test_a_slime_sends_the_hero_back_unless_it_is_landed_on(h):
    hero, slime = h.find(Hero), h.find_all(Slime)[0]
    hero.teleport(slime.x + 20, slime.y)
    h.wait(1)
    assert hero.x == hero.start.x

    hero.teleport(slime.x, slime.y - 16)
    h.step(15)
    assert not slime.in_tree


def test_the_last_coin_wins_and_the_menu_starts_again(h):
    coins = h.find_all(Coin)
    for coin in coins:
        h.find(Hero).teleport(coin.x, coin.y + 8)
        h.step(2)
    assert "You found every coin!" in h.texts()

    h.keys("Escape")
    h.activate("Start again")
    h.wait(1)
    assert f"Coins left: {len(coins)}" in h.texts()


def test_the_world_stands_still_while_the_menu_is_open(h):
    slime = h.find_all(Slime)[0]
    h.keys("Escape")
    x = slime.x
    h.wait(1)
    assert slime.x == x
    assert h.overflows("pseudo") == []
    h.activate("Quit")
    assert not h.running
