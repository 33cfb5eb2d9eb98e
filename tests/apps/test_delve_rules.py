"""Delve's rules, with no game around them."""

import copy

import pytest

from tussock.game import from_data, to_data
from tussock_delve import bot, rules
from tussock_delve.rules import Beast, Fate, Happening, Interact, Item, Step, Tile, Use, Wait, play

EAST, NORTH = Step((1, 0)), Step((0, -1))


@pytest.fixture
def hall():
    """One empty room, with the hero at (5, 5)."""
    run = rules.new_run(0)
    wall, row = "#" * rules.WIDTH, "#" + "." * (rules.WIDTH - 2) + "#"
    run.floors[0] = rules.Floor([wall, *[row] * (rules.HEIGHT - 2), wall])
    run.hero.at = 5, 5
    return run


def finish(run, player, turns=2000):
    for _ in range(turns):
        if not run.fate:
            play(run, player(run))
    return run


def test_every_cell_of_every_floor_can_be_reached_from_its_stairs():
    for seed in range(25):
        for depth, floor in enumerate(rules.new_run(seed).floors, 1):
            (start,) = floor.find(Tile.UP)
            left = {cell for cell in floor.find(*Tile) if floor.is_open(cell)} - {start}
            reached = [start]
            for x, y in reached:
                found = {(x + dx, y + dy) for dx, dy in rules.WAYS} & left
                left -= found
                reached += found
            assert not left, (seed, depth)
            assert len(floor.find(Tile.DOWN)) == (depth < rules.BOTTOM)


def test_a_careful_player_wins_and_a_reckless_one_dies():
    assert finish(rules.new_run(1), bot.careful).fate is Fate.WON
    assert [finish(rules.new_run(seed), bot.reckless).fate for seed in (1, 4)] == [Fate.DIED] * 2


def test_a_stored_run_goes_on_exactly_as_the_one_that_was_not():
    run = finish(rules.new_run(2), bot.careful, 60)
    again, kills = from_data(to_data(run, rules.Run), rules.Run), run.hero.kills
    assert finish(again, bot.careful, 120) == finish(run, bot.careful, 120)
    assert run.hero.kills > kills


def test_a_wall_and_a_useless_item_cost_nothing(hall):
    hall.hero.at, hall.hero.pack = (1, 1), [Item.POTION, Item.FIRE]
    assert not any(play(hall, command) for command in (NORTH, Use(0), Use(1)))
    assert (hall.turn, hall.hero.pack) == (0, [Item.POTION, Item.FIRE])


def test_a_monster_chases_round_a_wall(hall):
    for y in range(2, 9):
        hall.floor.lay((7, y), Tile.WALL)
    hall.floor.spawn(Beast.GOBLIN, (9, 5), awake=True)
    assert rules.foes_in_sight(hall) == []
    finish(hall, lambda run: Wait(), 12)
    assert hall.log[-1].what is Happening.HURT


@pytest.mark.parametrize(("kind", "x"), [(Beast.OGRE, 6), (Beast.ARCHER, 9), (Beast.DRAGON, 8)])
def test_a_heavy_blow_is_aimed_a_turn_ahead_and_can_be_dodged(hall, kind, x):
    monster = hall.floor.spawn(kind, (x, 5), awake=True)
    play(hall, Wait())
    assert hall.hero.at in monster.aim
    stood = copy.deepcopy(hall)
    play(stood, Wait())
    play(hall, NORTH)
    assert stood.hero.health < hall.hero.health == hall.hero.max_health


def test_a_slime_splits_and_gains_nothing_by_it(hall):
    hall.floor.spawn(Beast.SLIME, (6, 5), awake=True)
    play(hall, EAST)
    (blow,) = (event.amount for event in hall.log if event.what is Happening.HIT)
    first, second = hall.floor.monsters
    assert first.health + second.health == rules.BEASTS[Beast.SLIME].health - blow


def test_a_full_pack_leaves_an_item_where_it_is(hall):
    hall.hero.pack, hall.floor.items = [Item.POTION] * rules.PACK_SIZE, {(6, 5): Item.FIRE}
    play(hall, EAST)
    assert hall.floor.items == {(6, 5): Item.FIRE}
    assert not play(hall, rules.Drop(0))


def test_there_is_no_going_home_without_the_ember():
    run = rules.new_run(0)
    assert not play(run, Interact())
    assert run.log[-1].what is Happening.NEEDS_EMBER
