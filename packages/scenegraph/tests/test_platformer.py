"""PlatformerBody among colliders."""

import pytest

from tussock.scenegraph import (
    Actions,
    BoxCollider,
    CollisionWorld,
    Node2D,
    PlatformerBody,
    PlayerController,
    Velocity,
)

DT = 1 / 60
near = pytest.approx


class Level:
    """The hero is 10 by 10 with its position at its feet, so y is 0 on a floor at 0."""

    def __init__(self, start):
        self.root = Node2D()
        self.root.add_component(CollisionWorld())
        self.stage = start(self.root)

    def block(self, x=-500, y=0, width=1000, height=4, *, velocity=None, **options):
        node = self.root.add_node(Node2D(x=x, y=y))
        node.add_component(BoxCollider(width, height, layer="solid", **options))
        if velocity:
            node.add_component(Velocity(*velocity))
        return node

    def hero(self, x=0, y=0, parent=None, **options):
        self.node = (parent or self.root).add_node(Node2D(x=x, y=y))
        self.box = self.node.add_component(BoxCollider(10, 10, anchor=(0, 1)))
        return self.node.add_component(PlatformerBody(60, blocked_by="solid", **options))

    def run(self, ticks, dt=DT):
        """Returns the greatest height reached."""
        heights = []
        for _ in range(ticks):
            self.stage.tick(dt)
            heights.append(-self.node.y)
        return max(heights)


@pytest.fixture
def level(start):
    return Level(start)


@pytest.mark.parametrize("rate", [20, 60, 144, 1000])
def test_a_jump_is_as_high_at_any_tick_rate(level, rate):
    level.block()
    body, news = level.hero(jump_height=50), []
    level.run(1, 1 / rate)
    body.jumped.connect(lambda: news.append("jumped"))
    body.landed.connect(news.append)
    body.jump()
    assert level.run(rate, 1 / rate) == near(50, abs=0.2)
    assert news == ["jumped", near(300, abs=900 / rate + 0.1)]
    assert body.is_on_floor


@pytest.mark.parametrize(("late", "jumps"), [(1, True), (6, True), (7, False)])
def test_a_jump_works_for_coyote_time_after_a_ledge(level, late, jumps):
    floor, body = level.block(), level.hero()
    level.run(1)
    floor.queue_free()
    level.run(late)
    body.jump()
    level.run(1)
    assert (body.vy < 0) == jumps


def test_there_is_no_second_jump_in_the_air(level):
    level.block()
    body = level.hero()
    for _ in range(4):
        level.run(1)
        body.jump()
    assert level.run(60) == near(48, abs=0.1)


@pytest.mark.parametrize(("early", "jumps"), [(1, True), (6, True), (7, False)])
def test_a_jump_asked_for_just_before_landing_waits_for_it(level, early, jumps):
    level.block()
    body = level.hero(y=-49)
    level.run(20 - early)
    body.jump()
    level.run(early)
    assert body.is_on_floor
    level.run(1)
    assert (body.vy < 0) == jumps


def test_letting_go_cuts_a_jump_but_not_a_spring(level):
    level.block()
    body = level.hero()
    level.run(1)
    body.jump()
    body.cut_jump()
    assert 10 < level.run(60) < 20
    body.vy = -600
    body.jump()
    body.cut_jump()
    assert level.run(60) == near(200, abs=0.1)


def test_ceilings_and_walls_stop_it(level):
    level.block(), level.block(y=-24), level.block(20, -20, 4, 20)
    body = level.hero(acceleration=600)
    body.intent = (1, 0)
    level.run(1)
    assert body.vx == near(10)
    body.jump()
    level.run(3)
    assert (body.is_on_ceiling, body.vy, level.node.y) == (True, 0, near(-10))
    level.run(30)
    assert (body.is_on_wall, body.is_on_ceiling, body.vx) == (True, False, 0)
    assert level.node.position == near((10, 0))


def test_spawned_or_teleported_a_little_into_a_floor_it_stands_on_it(level):
    level.block()
    level.hero(y=0.3)
    level.run(9)
    assert level.node.y == near(0)
    level.node.teleport(50, 4)
    level.run(9)
    assert level.node.y == near(0)


def test_no_fall_goes_through_a_thin_floor(level):
    level.block(height=0.01, one_way=True)
    level.hero(y=-5000, gravity=1e9, max_fall_speed=1e9)
    level.run(2)
    assert level.node.y == near(0)


def test_down_and_jump_drops_through_a_one_way_platform_and_jumps_from_solid_ground(level):
    level.block(), level.block(y=-30, one_way=True)
    level.hero()
    level.node.add_component(PlayerController())
    for y in (-30, 0, -30):
        level.run(1)
        level.node.control(Actions(axes={"move_y": 1}, pressed=["fire"]))
        level.run(60)
        assert level.node.y == near(y)


def platform_and_hero(level, first, y=0, **platform):
    if first:
        return level.block(**platform), level.hero(y=y)
    body = level.hero(y=y)
    return level.block(**platform), body


either_order = pytest.mark.parametrize("first", [True, False], ids=["before", "after"])
either_kind = pytest.mark.parametrize("one_way", [True, False], ids=["one way", "solid"])


@either_order
@either_kind
@pytest.mark.parametrize("velocity", [(90, 0), (0, -400), (0, 400), (-70, -50), (70, 50)])
def test_a_platform_carries_it_with_no_lag_and_no_hit(level, first, one_way, velocity):
    platform, body = platform_and_hero(level, first, one_way=one_way)
    level.run(1)
    platform.add_component(Velocity(*velocity))
    for _ in range(30):
        level.run(1)
        assert level.node.position - platform.position == near((500, 0))
        assert (body.is_on_floor, level.box.contacts) == (True, ())


@either_order
@either_kind
@pytest.mark.parametrize("height", range(20, 27))
def test_it_lands_on_a_platform_that_rises_to_meet_it(level, first, one_way, height):
    platform, body = platform_and_hero(level, first, -height, one_way=one_way, velocity=(0, -200))
    level.run(30)
    assert (body.is_on_floor, level.node.y) == (True, near(platform.y))


@either_order
@pytest.mark.parametrize("speed", [-100, 100])
def test_it_drops_through_a_platform_that_moves(level, first, speed):
    platform, body = platform_and_hero(level, first, one_way=True)
    level.run(1)
    platform.add_component(Velocity(0, speed))
    level.run(3)
    assert body.drop()
    level.run(30)
    assert level.node.y > platform.y + 20


@either_order
def test_a_moving_wall_pushes_it(level, first):
    level.block()
    wall, _ = platform_and_hero(level, first, x=-20, width=4, height=40, anchor=(0, 1))
    wall.add_component(Velocity(120))
    level.run(30)
    assert (level.node.x, level.box.contacts) == (near(wall.x + 4), ())


def test_it_is_not_carried_twice_by_its_own_parent(level):
    level.hero(x=7, parent=level.block(velocity=(90, -30)))
    level.run(30)
    assert level.node.position == near((7, 0))


def test_a_teleport_of_either_ends_the_ride(level):
    platform, body = level.block(), level.hero()
    level.run(2)
    platform.teleport(-400, 0)
    level.run(1)
    assert level.node.x == 0
    level.node.teleport(0, -300)
    platform.x += 5
    body.jump()
    level.run(1)
    assert (level.node.x, body.vy) == (0, near(15))


def test_a_listener_may_remove_it_and_it_comes_back_at_rest(level):
    level.block()
    body = level.hero()
    level.run(1)
    body.jumped.connect(lambda: level.root.remove_node(level.node))
    body.jump()
    level.run(2)
    level.root.add_node(level.node)
    assert (body.vy, body.is_on_floor) == (0, False)


def test_a_rider_searches_for_blockers_once_in_a_tick(level, monkeypatch):
    level.block(velocity=(6, -6))
    body, search, searches = level.hero(), CollisionWorld.shapes_near, []
    level.run(3)
    monkeypatch.setattr(
        CollisionWorld, "shapes_near", lambda *given: searches.append(1) or search(*given)
    )
    level.run(7)
    assert (len(searches), body.is_on_floor) == (7, True)
    assert level.node.position == (near(1), near(-1))
