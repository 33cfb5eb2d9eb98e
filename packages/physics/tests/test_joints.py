import gc
import math
import random
from itertools import pairwise

import pytest
from pytest import approx  # noqa: PT013

from tussock.physics import (
    Chain,
    Joint,
    Motor,
    PinJoint,
    RigidBody,
    RopeJoint,
    SlideJoint,
    SpringJoint,
    WeldJoint,
)


def test_a_hinge_swings_to_its_limit(yard):
    door = yard.crate(0, 0).node
    door.add_component(PinJoint(anchor=(-20, 0), limits=(-10, 30)))
    yard.run(90)
    assert door.angle == approx(30, abs=1)
    assert door.to_world(-20, 0) == approx((-20, 0), abs=0.2)


def test_a_motor_turns_clockwise_and_can_be_reversed(yard):
    wheel = yard.crate(0, 0)
    wheel.node.add_component(PinJoint())
    motor = wheel.node.add_component(Motor(speed=90))
    yard.run(61)
    assert wheel.node.angle == approx(90, abs=1)
    motor.speed = -30
    yard.run(2)
    assert wheel.spin == approx(-30)


@pytest.mark.parametrize(("stiffness", "stretch"), [(100, 9), (1e9, 0)])
def test_a_spring_stretches_by_the_weight(yard, stiffness, stretch):
    weight = yard.crate(0, 0).node
    weight.add_component(SpringJoint((0, -30), stiffness=stiffness, damping=10))
    yard.run(120)
    assert weight.y == approx(stretch, abs=1)


def test_a_rope_follows_a_plain_node_winds_in_and_ends_with_that_node(yard):
    hook, load, heard = yard.add(0, -50), yard.crate(0, -40).node, []
    rope = load.add_component(RopeJoint(hook, 50))
    rope.broken.connect(lambda: heard.append("broken"))
    yard.run(90)
    assert (load.y, rope.force) == (approx(0, abs=0.3), approx(900, rel=0.02))
    for _ in range(20):
        hook.y -= 0.25
        rope.length -= 0.25
        yard.run(1)
    yard.run(40)
    assert load.y == approx(-10, abs=0.5)
    hook.queue_free()
    yard.run(60)
    assert (heard, load.find_component(Joint)) == (["broken"], None)
    assert load.y == approx(92, abs=0.3)


def test_a_weld_holds_until_its_break_force(yard):
    body = yard.crate(0, 0)
    body.node.add_component(WeldJoint(anchor=(8, 0), break_force=2000))
    yard.run(20)
    assert (*body.node.position, body.node.angle) == approx((0, 0, 0), abs=0.5)
    body.mass = 3
    yard.run(60)
    assert body.node.y > 85


def test_a_rail_ends_at_its_limits(yard):
    cart = yard.crate(0, 0).node
    cart.add_component(SlideJoint(axis=(3, 4), limits=(0, 50)))
    yard.run(90)
    assert cart.position == approx((30, 40), abs=0.3)


def test_joints_that_can_move_nothing_do_no_harm(yard):
    first, second = (yard.crate(x, 0, fixed_rotation=True).node for x in (0, 16))
    second.add_component(WeldJoint(first))
    yard.run(2)
    first.paused = second.paused = True
    yard.run(5)
    first.paused = second.paused = False
    yard.run(60)
    assert (*first.position, *second.position) == approx((0, 92, 16, 92), abs=0.3)


def test_a_world_that_is_dropped_with_a_sleeping_joint_is_collected_safely(make_yard):
    yard, body = make_yard(), RigidBody()
    yard.add(0, 0, body, PinJoint())
    yard.run(60)
    assert body.is_sleeping
    del yard, body
    gc.collect()


def test_a_bridge_holds_a_crate_until_it_is_cut(yard):
    bridge = yard.scene.add_node(Chain((-80, 0), (80, 0), 12, sag=6))
    crate = yard.crate(0, -20, mass=3).node
    yard.run(180)
    assert 0 < bridge.links[6].y < 20
    assert crate.y == approx(bridge.links[6].y - 10, abs=2)
    bridge.links[6].queue_free()
    yard.run(120)
    assert crate.y > 80


def test_a_taut_bridge_stays_smooth_and_comes_to_rest(yard):
    links = yard.scene.add_node(Chain((-88, 0), (88, 0), 15, sag=5)).links
    for _ in range(400):
        yard.run(1)
        bends = [b.angle - a.angle for a, b in pairwise(links)]
        assert max(abs(b - a) for a, b in pairwise(bends)) < 8
    assert links[7].component(RigidBody).is_sleeping


def test_a_rope_hangs_at_its_length(yard):
    rope = yard.scene.add_node(Chain((0, -50), (80, -50), 8, loose_end=True))
    yard.run(400)
    assert math.dist(rope.links[-1].position, (0, 25)) < 6


@pytest.mark.parametrize("seed", [126, 139])
def test_a_rail_and_a_rope_that_fight_do_not_overflow(yard, seed):
    rng = random.Random(seed)

    def point(reach):
        return rng.uniform(-reach, reach), rng.uniform(-reach, reach)

    bodies = [yard.crate(*point(60), mass=rng.choice([0.3, 1, 5])) for _ in range(3)]
    own, rail, post = (each.node for each in bodies)
    own.add_component(SlideJoint(rail, axis=point(1), anchor=point(8)))
    own.add_component(RopeJoint(rng.choice([rail, post, point(60)]), 5, anchor=point(8)))
    for _ in range(200):
        yard.run(1)
        assert max(each.velocity.length for each in bodies[:2]) < 4001


def test_motors_and_springs_keep_their_own_bodys_time(make_yard):
    def pose_after(ticks, time_scale):
        yard = make_yard(floor=False, gravity=(0, 0))
        wheel, weight = yard.crate(0, 0).node, yard.crate(100, 0).node
        wheel.add_component(Motor(speed=90))
        weight.add_component(SpringJoint((200, 0), 50, stiffness=10, damping=1))
        wheel.time_scale = weight.time_scale = time_scale
        yard.run(ticks)
        return wheel.angle, weight.x

    assert pose_after(120, 0.25) == approx(pose_after(30, 1), abs=2)


@pytest.mark.parametrize(("span", "links", "sag"), [(160, 12, 8), (200, 12, 8), (100, 8, 4)])
def test_an_empty_bridge_stops_bouncing(make_yard, span, links, sag):
    yard = make_yard(floor=False)
    bridge = yard.scene.add_node(Chain((0, 0), (span, 0), links, sag=sag))
    yard.run(300)
    for _ in range(60):
        yard.run(1)
        assert bridge.links[links // 2].y == approx(sag, abs=1)
