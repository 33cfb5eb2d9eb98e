import pytest
from pytest import approx  # noqa: PT013

from tussock.physics import Chain, RigidBody
from tussock.scenegraph import BoxCollider, CharacterBody, CollisionWorld, PlatformerBody


@pytest.fixture
def yard(make_yard):
    return make_yard(CollisionWorld())


def hero(yard, x, y, **options):
    mover = PlatformerBody(60, blocked_by="default", **options)
    yard.add(x, y, BoxCollider(10, 16, anchor=(0.5, 1), layer="hero"), mover)
    return mover


@pytest.mark.parametrize("options", [{}, {"acceleration": 400}])
@pytest.mark.parametrize("dt", [1 / 60, 1 / 150])
def test_it_pushes_a_crate_steadily_and_does_not_crush_it_into_a_wall(yard, options, dt):
    yard.block(100, 0, 20, 100)
    crate, mover = yard.crate(20, 92), hero(yard, 0, 100, **options)
    mover.intent = 1, 0
    yard.run(round(1 / dt), dt)
    assert 55 < crate.node.x < 85
    assert crate.velocity.x == approx(60, abs=15)
    yard.run(round(1.5 / dt), dt)
    assert (*crate.node.position, crate.node.angle) == approx((92, 92, 0), abs=0.6)
    assert mover.node.position == approx((79, 100), abs=0.6)


def test_a_heavy_crate_takes_a_heavy_character(yard):
    crate, mover = yard.crate(20, 92, mass=20), hero(yard, 0, 100)
    mover.intent = 1, 0
    yard.run(60)
    assert crate.node.x < 21
    mover.node.add_component(RigidBody(mass=30))
    yard.run(60)
    assert crate.node.x > 50


def test_it_stands_on_a_crate_with_its_weight(yard):
    crate, mover = yard.crate(0, 92), hero(yard, 2, 60)
    yard.run(120)
    assert mover.is_on_floor
    assert (*mover.node.position, crate.node.x) == approx((2, 84, 0), abs=0.6)
    ground = next(each for each in crate.contacts if each.normal.y < 0)
    assert ground.force == approx(4 * 900, rel=0.05)


def test_it_rides_a_sliding_body(yard):
    raft, mover = yard.crate(0, 80, size=40, friction=0, mass=10), hero(yard, 0, 60)
    yard.run(20)
    raft.velocity = 50, 0
    yard.run(60)
    assert raft.node.x > 45
    assert mover.node.x == approx(raft.node.x, abs=1)


def test_a_crate_rests_on_its_head(yard):
    crate, mover = yard.crate(0, 30), hero(yard, 0, 100)
    yard.run(120)
    assert (crate.node.y, mover.node.y) == approx((76, 100), abs=0.8)


def test_it_walks_over_crates_that_are_level_with_the_ground(yard):
    yard.block(-100, 84, 91.9, 16)
    yard.block(40.1, 84, 100, 16)
    for x in (0, 16, 32):
        yard.crate(x, 92)
    mover = hero(yard, -30, 84)
    yard.run(20)
    mover.intent = 1, 0
    yard.run(100)
    assert mover.node.x == approx(70, abs=2)


@pytest.mark.parametrize(("one_way", "dt"), [(False, 1 / 60), (True, 1 / 60), (False, 1 / 120)])
def test_it_crosses_a_bridge_and_weighs_it_down(yard, one_way, dt):
    yard.block(-150, 0, 70, 20)
    yard.block(80, 0, 70, 20)
    bridge = yard.scene.add_node(Chain((-80, 2), (80, 2), 12, sag=6, one_way=one_way))
    mover, heights, in_air = hero(yard, -100, 0), [], 0
    yard.run(round(1.5 / dt), dt)
    unloaded = bridge.links[3].y
    mover.intent = 1, 0
    for _ in range(round(3.5 / dt)):
        yard.run(1, dt)
        heights.append(bridge.links[3].y)
        in_air += not mover.is_on_floor
    assert mover.node.position == approx((110, 0), abs=6)
    assert unloaded + 1 < max(heights) < unloaded + 12
    assert in_air * dt < 0.1


def test_a_character_seen_from_above_pushes_too(make_yard):
    yard = make_yard(CollisionWorld(), floor=False, gravity=(0, 0), damping=8)
    crate, mover = yard.crate(0, 30), CharacterBody(60, blocked_by="default")
    yard.add(-5, 0, BoxCollider(10, 10, layer="hero"), mover)
    mover.intent = 0, 1
    yard.run(60)
    assert crate.node.position == approx((0, 78), abs=6)


def test_a_character_can_shrink_to_nothing_and_grow_again(yard):
    yard.crate(0, 92).node.angle = 10
    mover = hero(yard, 0, 70)
    mover.intent = 1, 0
    yard.run(12)
    mover.node.scale = 0
    yard.run(40)
    mover.node.scale = 1
    yard.run(30)
    assert mover.node.y == approx(100, abs=0.5)
