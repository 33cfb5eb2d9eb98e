import gc
import math
import random
import weakref

import pytest
from pytest import approx  # noqa: PT013

from tussock.physics import Chain, PhysicsWorld, RigidBody
from tussock.scenegraph import (
    BoxCollider,
    CircleCollider,
    CollisionWorld,
    Gizmos,
    Node2D,
    NotFoundError,
    PolygonCollider,
    Pool,
    SegmentCollider,
    Stage,
    WorldBounds,
)


def test_a_crate_lands_on_a_collider_sleeps_and_falls_when_that_goes(yard):
    crate = yard.add(0, 0, BoxCollider(16, 16), body := RigidBody(mass=2))
    yard.run(45)
    assert crate.position == approx((0, 84), abs=0.5)
    assert [each.force for each in body.contacts] == [approx(2 * 900, rel=0.01)]
    yard.run(60)
    assert body.is_sleeping
    assert not yard.stage.busy
    yard.floor.queue_free()
    yard.run(30)
    assert crate.y > 150


def test_a_body_with_no_world_is_an_error_and_a_world_may_come_later():
    scene = Node2D()
    stage = Stage(scene)
    stage.start()
    scene.add_node(Node2D()).add_component(RigidBody())
    with pytest.raises(NotFoundError, match="PhysicsWorld"):
        stage.tick(0.1)
    world = scene.add_component(PhysicsWorld())
    stage.tick(0.1)
    assert (y := scene.children[0].y) > 3
    scene.remove_component(world)
    stage.tick(0.1)
    assert scene.children[0].y == y


@pytest.mark.parametrize(
    "bad", [{"mass": 0}, {"mass": math.nan}, {"friction": -1}, {"velocity": (math.inf, 0)}]
)
def test_bad_numbers_are_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        RigidBody(**bad)


@pytest.mark.parametrize("dt", [1 / 600, 1 / 60, 0.25])
def test_impulses_and_forces_do_not_depend_on_the_tick(make_yard, dt):
    yard = make_yard(floor=False, gravity=(0, 0))
    body = yard.crate(0, 0, mass=2)
    body.apply_impulse((20, 0), at=(0, -8))
    assert body.velocity == (10, 0)
    assert body.spin == approx(math.degrees(160 / (2 * 512 / 12)))
    for _ in range(round(0.5 / dt)):
        body.apply_force((0, 100))
        yard.run(1, dt)
    yard.run(1, dt)
    assert body.velocity == approx((10, 25))


def test_a_stack_stands_through_sudden_changes_of_the_time_scale(make_yard):
    yard = make_yard(can_sleep=False)
    stack = [yard.crate(0, 91.9 - 16.5 * at) for at in range(5)]
    for scale in [1, 0.001, 8, 0, 0.02, 1, 30, 1e-5, 1] * 3:
        yard.stage.clock.time_scale = scale
        yard.run(4)
    assert stack[-1].node.position == approx((0, 28), abs=1.5)


@pytest.mark.parametrize("scale", [0, 0.25, 2])
def test_a_subtree_has_its_own_time(make_yard, scale):
    yard = make_yard(floor=False)
    slow, usual = yard.crate(0, 0, velocity=(40, 0)), yard.crate(100, 0)
    slow.node.time_scale = scale
    yard.run(30)
    assert slow.velocity == approx((40, 450 * scale))
    assert slow.node.position == approx((20 * scale, usual.node.y * scale**2))
    slow.node.time_scale = 1
    yard.run(1)
    assert slow.velocity == approx((40, 450 * scale + 15))


def test_a_paused_body_is_solid_and_then_goes_on_as_it_was(yard):
    held, falling = yard.crate(0, 0, velocity=(50, 0)), yard.crate(0, -30)
    held.node.paused = True
    yard.run(60)
    assert (held.node.position, falling.node.y) == ((0, 0), approx(-16, abs=0.3))
    held.node.paused = False
    assert held.velocity == (50, 0)
    yard.run(60)
    assert falling.node.y > 70


def test_setting_the_position_moves_a_body_even_asleep_or_before_its_first_step(yard):
    body = yard.crate(0, 90)
    body.apply_impulse((0, 1))
    body.node.x = 30
    yard.run(90)
    assert body.is_sleeping
    assert body.node.x == approx(30, abs=0.1)
    body.node.position = 200, 0
    yard.run(60)
    assert body.node.position == approx((200, 92), abs=0.3)


@pytest.mark.parametrize(("angle", "scale"), [(0, 2), (90, 2), (0, (-2, 2))])
def test_a_body_falls_straight_under_any_parent(yard, angle, scale):
    group = yard.add(50, 10)
    group.angle, group.scale = angle, scale
    crate = yard.crate(0, 0, parent=group).node
    yard.run(60)
    assert crate.world_position == approx((50, 84), abs=0.3)
    assert crate.angle == approx(0, abs=0.5)
    crate.scale = 0.5
    yard.run(40)
    assert crate.world_y == approx(92, abs=0.3)
    group.teleport(250, 10)
    yard.run(2)
    assert crate.world_x == approx(250, abs=0.5)


def test_a_body_below_a_body_is_free_and_a_bare_collider_below_is_part_of_it(yard):
    cart = yard.crate(0, 40, velocity=(60, 0), fixed_rotation=True)
    leg = yard.add(0, 8, BoxCollider(4, 20), parent=cart.node)
    loose = yard.crate(-50, 0, parent=cart.node)
    yard.run(60)
    assert cart.node.y == approx(72, abs=0.3)
    assert loose.node.world_position == approx((-50, 92), abs=0.3)
    leg.queue_free()
    yard.run(40)
    assert cart.node.y == approx(92, abs=0.3)


@pytest.mark.parametrize("speed", [900, 5000, 1e5])
def test_a_fast_body_does_not_pass_a_thin_wall(make_yard, speed):
    yard = make_yard(floor=False, gravity=(0, 0))
    yard.add(203, 0, SegmentCollider((0, -50), (0, 50)))
    ball = yard.add(0, 0, CircleCollider(2), RigidBody(velocity=(speed, 0)))
    yard.run(30)
    assert ball.x == approx(201, abs=0.5)


def test_bounce_is_the_larger_of_the_two_and_ends(yard):
    yard.crate(0, 92, mass=100)
    ball = yard.add(0, -20, CircleCollider(4), body := RigidBody(bounce=0.7))
    yard.run(30)
    heights = [yard.run(1) or ball.y for _ in range(40)]
    assert 80 - min(heights) == approx(49, abs=7)
    yard.run(300)
    assert body.is_sleeping


def test_a_ball_rolls_down_a_polygon(yard):
    yard.add(0, 0, PolygonCollider([(0, 50), (100, 100), (0, 100)]))
    ball = yard.add(10, 40, CircleCollider(5), body := RigidBody())
    yard.run(60)
    assert ball.x > 100
    assert math.radians(body.spin) * 5 == approx(body.velocity.x, rel=0.02)


@pytest.mark.parametrize("dt", [1 / 60, 1 / 900])
def test_a_crate_slides_over_the_seams_between_colliders(make_yard, dt):
    yard = make_yard(floor=False)
    for at in range(8):
        yard.block(16 * at, 100, 16, 16, one_way=at == 3)
    body = yard.crate(8, 92.08, friction=0, velocity=(100, 0))
    yard.run(round(1 / dt), dt)
    assert body.velocity.x == approx(100)
    assert body.node.y == approx(92, abs=0.2)


def test_a_one_way_platform_holds_only_from_above(yard):
    yard.block(-50, 50, 100, 6, one_way=True)
    body = yard.crate(0, 92, velocity=(0, -400))
    yard.run(90)
    assert body.node.y == approx(42, abs=0.3)


def test_blocked_by_chooses_layers_and_bounds(make_yard):
    yard = make_yard(WorldBounds(400, 300))
    yard.block(0, 50, 400, 5, layer="shelf")
    bodies = [
        yard.crate(20 + 40 * at, 20, blocked_by=names)
        for at, names in enumerate([None, "default", "bounds", ("shelf", "bounds")])
    ]
    yard.run(90)
    assert [each.node.y for each in bodies] == approx([42, 92, 292, 42], abs=0.3)


@pytest.mark.parametrize("has_body", [False, True])
def test_a_moving_platform_wakes_and_carries_a_crate(yard, has_body):
    lift, crate = yard.block(0, 50, 80, 8), yard.crate(40, 42)
    yard.run(60)
    assert crate.is_sleeping
    if has_body:
        lift.add_component(RigidBody(kind="kinematic", velocity=(30, -30)))
    for _ in range(60):
        lift.position += (0, 0) if has_body else (0.5, -0.5)
        yard.run(1)
    assert crate.node.position == approx((70, 12), abs=1.5)


def test_signals_give_the_force_and_a_listener_may_remove_anything(yard):
    body, heard = yard.crate(0, 90, mass=2, velocity=(0, 300), gravity_scale=0), []
    body.collided.connect(heard.append)
    body.collided.connect(lambda contact: yard.scene.remove_node(contact.collider.node))
    body.separated.connect(heard.append)
    yard.run(5)
    contact, parted = heard
    assert contact.collider is parted is yard.floor.component(BoxCollider)
    assert (contact.normal, contact.impulse) == (approx((0, -1)), approx(600, rel=0.01))


@pytest.mark.parametrize("systems", [[], [CollisionWorld]])
def test_a_sensor_reports_once_and_stops_nothing(make_yard, systems):
    yard, heard = make_yard(*(each() for each in systems)), []
    zone = yard.block(-20, 30, 40, 10, sensor=True).component(BoxCollider)
    zone.hit.connect(lambda other: heard.append(("hit", other.node)))
    zone.separated.connect(lambda other: heard.append(("left", other.node)))
    crate = yard.crate(0, 0).node
    yard.run(60)
    assert heard == [("hit", crate), ("left", crate)]


def test_a_pooled_body_starts_afresh(yard):
    def make():
        node = Node2D()
        node.add_component(CircleCollider(3))
        node.add_component(RigidBody())
        return node

    def reset(node, x):
        node.position = x, 0

    pool = yard.scene.add_component(Pool(make))
    ball = pool.spawn(reset, 0)
    ball.component(RigidBody).collided.connect(lambda contact: ball.queue_free())
    ball.component(RigidBody).velocity = 80, 0
    yard.run(40)
    assert pool.spawn(reset, 300) is ball
    yard.run(10)
    assert ball.position == approx((300, 11.25))


def test_freed_bodies_and_worlds_are_let_go_with_no_collector(yard):
    gc.disable()
    try:
        node = weakref.ref(yard.crate(0, 90).node)
        yard.run(5)
        node().queue_free()
        yard.run(2)
        assert node() is None
    finally:
        gc.enable()


def test_a_busy_scene_plays_the_same_wherever_its_objects_lie(make_yard):
    def play(padding):
        yard, rng, log, junk = make_yard(), random.Random(1), [], []
        yard.scene.add_node(Chain((-60, 40), (60, 40), sag=5))
        bodies = []
        for tick in range(150):
            junk.append([RigidBody() for _ in range(padding)] + [bytes(600 * padding)])
            if tick < 40:
                bodies.append(yard.crate(rng.uniform(-90, 90), -20, size=10, bounce=tick % 2 / 3))
                bodies[-1].collided.connect(lambda hit, n=tick: log.append((n, hit[1:])))
                bodies[-1].separated.connect(lambda other, n=tick: log.append(n))
            elif tick % 9 == 0:
                bodies.pop(rng.randrange(len(bodies))).node.queue_free()
            yard.run(1)
        return log, [each.node.transform for each in bodies]

    assert play(0) == play(3)


def test_the_debug_channel_shows_contacts_and_joints(yard):
    yard.crate(0, 92)
    yard.scene.add_node(Chain((50, 0), (90, 0), 2))
    yard.run(5)
    yard.stage.debug_draw(gizmos := Gizmos("physics"))
    assert {each.role for each in gizmos.drawn} == {"solid", "path", "trigger", "bone"}


def test_a_change_of_size_or_one_way_counts_in_the_next_step_among_many_bodies(make_yard):
    yard = make_yard(floor=False, gravity=(0, 0))
    roofs = [yard.add(100 * at, 0) for at in range(40)]
    for roof in roofs:
        roof.width = roof.height = 4
        roof.add_component(BoxCollider())
    bodies = [yard.crate(100 * at + 30, 13) for at in range(40)]
    yard.run(2)
    for roof, body in zip(roofs, bodies, strict=True):
        roof.width, body.velocity = 60, (0, -90)
    yard.run(1)
    assert all(each.contacts for each in bodies)
    for roof, body in zip(roofs, bodies, strict=True):
        roof.component(BoxCollider).one_way, body.velocity = True, (0, -90)
    yard.run(1)
    assert [each.velocity.y for each in bodies] == approx([-90] * 40)
