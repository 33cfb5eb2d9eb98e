"""Meadow's rules, played through real input."""

import random

import pytest

from tussock.draw import Blend
from tussock.fx import Lighting
from tussock.scenegraph import CharacterBody
from tussock.testing import Harness
from tussock.values import Vec2
from tussock_meadow import autoplay, create
from tussock_meadow.autopilot import Autopilot
from tussock_meadow.screens.ending import Ending
from tussock_meadow.screens.title import Title
from tussock_meadow.world.animals import Rabbit
from tussock_meadow.world.countryside import Countryside
from tussock_meadow.world.figure import Figure
from tussock_meadow.world.lamb import Lamb
from tussock_meadow.world.things import Door, Pen


@pytest.fixture
def h(harness):
    return harness(create(640, 480))


@pytest.mark.parametrize("players", [1, 3])
def test_the_game_is_played_from_the_title_to_the_ending_and_back(h, players):
    pilots = Autopilot(h, players)
    pilots.finish()
    progress = pilots.world.progress
    assert (len(set(progress.stars)), len(set(progress.lambs))) == (10, 5)
    assert (len(progress.stars), len(progress.lambs)) == (10, 5)
    h.until(lambda: h.find_all(Ending) and not h.game.scenes.fading, ticks=180)
    h.keys("Enter wait*200")
    assert "All safe by nightfall" in h.texts(), "A press as night falls does not skip it."
    pen = h.find(Pen).collider.bounds
    assert [pen.contains(*lamb.world_position) for lamb in h.find_all(Lamb)] == [True] * 5
    h.keys("Enter")
    assert h.find(Title)
    h.keys("Enter")
    assert h.texts().count("0/10") == players


def test_a_lamb_follows_through_a_door_while_another_player_stays_behind(h):
    pilots = Autopilot(h, players=2)
    meadow, cave = pilots.world.places.values()
    lamb, (first, second) = meadow.here(Lamb)[2], pilots.world.heroes
    pilots.tour([lamb, *meadow.here(Door)], [])
    assert (first.parent, lamb.parent, second.parent) == (cave.actors, cave.actors, meadow.actors)
    assert "Glimmer Cave" in h.texts(first.player)
    assert "Glimmer Cave" not in h.texts(second.player)
    h.keys("Down*50 wait*60")
    assert first.y - cave.position_of("door").y > 50
    assert lamb.position.distance_to(first.position) < 30
    inside, outside = (view.world_rect for view in h.game.viewports.views)
    assert inside.contains(*first.world_position)
    assert outside.contains(*second.world_position)


def test_a_lamb_whose_player_has_gone_follows_another(h):
    pilots = Autopilot(h, players=2)
    lamb, (first, second) = pilots.world.lambs[0], pilots.world.heroes
    pilots.tour([], [lamb])
    assert lamb.leader is second
    pilots.pads.pop().unplug()
    h.keys("wait*2 Enter wait*20")
    pilots.tour([lamb])
    assert lamb.leader is first


def test_a_rabbit_bolts_from_a_hero(h):
    world = Autopilot(h, players=1).world
    (hero,), rabbit = world.heroes, world.meadow.here(Rabbit)[0]
    world.meadow.admit(rabbit, hero.position + Vec2(20, 10))
    h.wait(1.5)
    assert rabbit.position.distance_to(hero.position) > 36


def test_random_input_never_leaves_anyone_in_a_wall(h):
    chance = random.Random(1)
    pilots = Autopilot(h, players=4)
    meadow = pilots.world.meadow
    west, north, *_ = meadow.here(Lamb)
    pilots.tour([west], [north], meadow.here(Door), [Vec2(504, 328)])
    figures, bumps = h.find_all(Figure), 0
    for _ in range(60):
        h.release("Left+Right+Up+Down+Space")
        h.press("+".join(chance.sample(["Left", "Right", "Up", "Down", "Space"], 2)))
        for pad in pilots.pads:
            pad.stick(*Vec2.from_angle(chance.uniform(0, 360), 0.99))
        for _ in range(10):
            h.step(4)
            for figure in figures:
                terrain = pilots.world.place_of(figure).terrain
                feet = figure.feet.bounds.grown(-1e-6)
                corners = [(x, y) for x in (feet.x, feet.right) for y in (feet.y, feet.bottom)]
                assert all(terrain.bounds.contains(*corner) for corner in corners), figure
                assert not any(terrain.solid_at(*corner) for corner in corners), figure
        bumps += sum(bool(hero.component(CharacterBody).blockers) for hero in pilots.world.heroes)
    assert bumps > 20


def test_autoplay_ends_with_four_views_on_two_maps(harness):
    h = harness(create())
    autoplay(h)
    world = h.find(Countryside)
    assert [world.place_of(hero).name for hero in world.heroes].count("cave") == 1
    assert len(h.game.viewports.views) == 4
    assert sum(lamb.leader is not None for lamb in world.lambs) >= 3


def test_granny_is_solid_and_can_be_talked_to_from_every_side(h):
    world = Autopilot(h, players=1).world
    (hero,), granny = world.heroes, world.granny.position
    for key, side in (("Left", Vec2(1, 0)), ("Right", Vec2(-1, 0)), ("Up", Vec2(0, 1))):
        hero.teleport(*granny + side * 18)
        h.keys(f"{key}*30")
        assert (hero.position - granny).dot(side) > 6
        assert world.can_talk(hero)


def test_the_cave_is_dark_but_for_its_lights_and_the_meadow_is_not():
    with Harness(create(640, 480)) as h:
        world = Autopilot(h, players=2).world
        cave, (_, hero) = world.places["cave"], world.heroes
        lighting, (x, y) = cave.component(Lighting), cave.position + Vec2(470, 120)
        assert lighting.brightness_at(x, y) < 0.55
        assert len(h.render().passes) == 1
        cave.admit(hero, Vec2(470, 120))
        h.step(2)
        assert lighting.brightness_at(x, y) > 0.9
        assert lighting.brightness_at(*world.heroes[0].world_position) == 1
        draws = h.render().passes[-1].draws
        (darkness,) = [draw for draw in draws if draw.blend == Blend.MULTIPLY]
        assert darkness.clip == (0, 240, 640, 240)
