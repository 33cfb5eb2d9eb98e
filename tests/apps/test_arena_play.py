"""Arena's rules, and whole rounds of it."""

import gc
import random
import weakref

import numpy as np
import pytest

from tussock.values import Vec2
from tussock_arena import autoplay, create, strings
from tussock_arena.autopilot import Autopilot
from tussock_arena.screens.title import Lobby
from tussock_arena.world.battle import ROUND_SECONDS, Battle
from tussock_arena.world.core import FULL_HEALTH
from tussock_arena.world.drones import HULK, HUNTER, MITE
from tussock_arena.world.geometry import BOUNDS
from tussock_arena.world.ship import FULL_SHIELDS, GUN_PRICES


@pytest.fixture
def h(harness):
    return harness(create(640, 480))


@pytest.fixture
def battle(h):
    """Two players, and no drones but those that the test launches."""
    battle = Autopilot(h, 2).battle
    battle.waves.paused = True
    return battle


def test_a_ship_cannot_leave_the_arena(h, battle):
    h.hold("Left+Up", 400)
    assert battle.ships[0].position == BOUNDS.grown(-20).position


def test_shooting_a_drone_and_taking_its_gem_score_for_that_player_alone(h, battle):
    other, ship = battle.ships
    other.teleport(-800, 0)
    battle.drones.launch(MITE, 1, ship.position + Vec2(140, -70))
    h.until(lambda: not battle.drones.count, ticks=200)
    assert (ship.kills, ship.score, battle.gems.count) == (1, MITE.points, 1)
    ship.teleport(*battle.gems.positions[0].tolist())
    h.until(lambda: ship.gems, ticks=30)
    assert ship.score > MITE.points
    assert other.score == 0


def test_gems_buy_a_second_gun(h, battle):
    ship = battle.ships[0]
    battle.gems.scatter(ship.position, GUN_PRICES[1])
    h.step(2)
    battle.drones.launch(HULK, 1, ship.position + Vec2(-150, 0))
    h.step()
    assert battle.bolts.count == ship.guns == 2


def test_a_dash_destroys_a_hulk_at_no_cost_and_then_must_recharge(h, battle):
    ship = battle.ships[0]
    battle.drones.launch(HULK, 1, ship.position + Vec2(-110, 0))
    h.keys("Left+Space wait*14 Space")
    assert (ship.kills, ship.shields, ship.dashing) == (1, FULL_SHIELDS, False)


def test_a_wrecked_ship_drops_gems_and_is_rebuilt_at_home(h, battle):
    ship = battle.ships[0]
    ship.teleport(-600, 300)
    for shields in reversed(range(FULL_SHIELDS)):
        h.wait(1.5)
        ship.gems = 30
        battle.drones.launch(HUNTER, 2, ship.position)
        h.step()
        assert ship.shields == shields
    assert "Rebuilding…" in h.texts(ship.player)
    assert ship.gems == 20
    assert battle.gems.count >= 10
    h.wait(2.1)
    assert (ship.shields, ship.position) == (FULL_SHIELDS, ship.home)


def test_a_drone_that_reaches_the_core_damages_it(h, battle):
    battle.drones.launch(HULK, 1, Vec2(0, 40))
    h.step()
    assert (battle.core.health, battle.drones.count) == (FULL_HEALTH - HULK.damage, 0)


def test_an_undefended_core_is_lost(h):
    h.keys("Enter Enter Left+Up*300")
    battle = h.find(Battle)
    h.until(lambda: battle.over)
    h.wait(1)
    assert "The core is lost" in h.texts()


def test_four_pilots_can_win_a_whole_round_and_no_node_is_added_meanwhile(h):
    pilots = Autopilot(h, 4)
    counts, sparks = set(), []
    for _ in range(ROUND_SECONDS - 1):
        pilots.fly(1)
        counts.add(len(list(h.game.root.walk())))
        sparks.append(pilots.battle.sparks.streaks.count)
    assert len(counts) == 1
    assert 1500 < max(sparks) < 10_000
    h.wait(3)
    assert "The core holds!" in h.texts()


def test_a_round_that_is_left_is_freed_without_the_collector(h):
    h.keys("Enter")
    at_first = len(list(h.game.root.walk()))
    gc.disable()
    try:
        for _ in range(3):
            h.keys("Enter wait*90")
            h.render()
            battle = weakref.ref(h.find(Battle))
            h.keys("P Q")
            h.render()
            assert battle() is None
            assert len(list(h.game.root.walk())) == at_first
    finally:
        gc.enable()


def test_autoplay_stops_with_four_players_in_the_thick_of_it(h):
    autoplay(h)
    battle = h.find(Battle)
    assert len(h.game.viewports.views) == 4
    assert all(ship.score > 1000 for ship in battle.ships)
    assert battle.drones.count > 10
    assert battle.sparks.streaks.count > 500


def test_one_seed_plays_the_same_round_and_another_does_not(harness):
    def play(seed):
        h = harness(create(640, 480), seed=seed)
        pilots = Autopilot(h, 4)
        pilots.fly(10)
        return [ship.score for ship in pilots.battle.ships], h.screenshot().tobytes()

    assert play(1) == play(1) != play(2)


@pytest.mark.parametrize("seed", range(3))
def test_random_input_crashes_nothing(h, seed):
    chance = random.Random(seed)
    keys = ["Enter", "Space", "Tab", "P", "Q", "Backspace", "Left", "Up", "S", "D"]
    pads = [h.gamepad() for _ in range(5)]
    screens = set()
    for turn in range(500):
        # Left to itself, it would wander through the title's menu, and sooner or later quit.
        for lobby in h.find_all(Lobby):
            next(each for each in lobby.controls if each.caption == strings.START).grab_focus()
        pad, roll = chance.choice(pads), chance.random()
        if roll < 0.4:
            (h.press if chance.random() < 0.4 else h.release)(chance.choice(keys))
        elif pad.slot is None:
            pad.plug()
        elif roll < 0.45:
            pad.unplug()
        elif roll < 0.47:
            h.resize(chance.randint(1, 700), chance.randint(1, 500))
        elif roll < 0.7:
            pad.tap(chance.choice(["A", "A", "A", "B", "Start", "Back"]))
        else:
            pad.stick(chance.uniform(-1, 1), chance.uniform(-1, 1))
        h.step(chance.randrange(10))
        for battle in h.find_all(Battle):
            assert np.isfinite(battle.drones.positions).all()
            assert all(BOUNDS.contains(*ship.position) for ship in battle.ships)
            if chance.random() < 0.02 and not battle.over:
                battle.timer.start(0.1)
        screens |= {type(node).__name__ for node in h.game.root.walk()}
        if turn % 20 == 0:
            h.frame(0.025)
    assert {"Title", "Round", "Pause", "Ending"} <= screens
