"""A PlatformerBody on colliders that move does the same whichever of them updates first."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import BoxCollider, CollisionWorld, Node2D, PlatformerBody, Velocity

DT = 1 / 60


class Ride:
    def __init__(self, start, velocity, lift_first, *, one_way=False, gap=0):
        root = Node2D()
        root.add_component(CollisionWorld())
        self.lift = Node2D(x=-500, width=1000, height=8)
        self.lift.add_component(BoxCollider(layer="lift", one_way=one_way))
        self.lift.add_component(Velocity(*velocity))
        self.hero = Node2D(y=-16 - gap, width=16, height=16)
        self.hero.add_component(BoxCollider())
        self.body = self.hero.add_component(
            PlatformerBody(120, blocked_by="lift", max_fall_speed=5000)
        )
        for node in (self.lift, self.hero) if lift_first else (self.hero, self.lift):
            root.add_node(node)
        self.stage = start(root)

    def run(self, ticks):
        """After each tick: how far along the lift, and how high above it."""
        track = []
        for _ in range(ticks):
            self.stage.tick(DT)
            track.append((self.hero.x - self.lift.x - 500, self.lift.y - self.hero.y - 16))
        return track


speeds = st.tuples(st.integers(-600, 600), st.integers(-1400, 220))


@settings(max_examples=40)
@given(velocity=speeds, one_way=st.booleans())
def test_a_jump_is_as_from_still_ground_and_the_same_in_either_order(start, velocity, one_way):
    tracks = []
    for lift_first in True, False:
        ride = Ride(start, velocity, lift_first, one_way=one_way)
        track = ride.run(3)
        assert ride.body.is_on_floor
        ride.body.jump()
        track += ride.run(50)
        assert max(height for _, height in track) == pytest.approx(48, abs=0.5)
        assert track[-1] == pytest.approx((0, 0), abs=0.01)
        assert ride.body.is_on_floor
        tracks.append([value for point in track for value in point])
    assert tracks[0] == pytest.approx(tracks[1], abs=1e-6)


@pytest.mark.parametrize("lift_first", [True, False])
def test_a_jump_leaves_a_floor_that_sinks_faster_than_it(start, lift_first):
    ride = Ride(start, (0, 600), lift_first)
    ride.run(3)
    ride.body.jump()
    assert max(height for _, height in ride.run(30)) > 48


@pytest.mark.parametrize("rise", [0, 300, -100])
def test_a_cut_jump_is_as_low_on_a_lift(start, rise):
    ride = Ride(start, (0, -rise), True)
    ride.run(3)
    ride.body.jump()
    track = ride.run(2)
    ride.body.cut_jump()
    track += ride.run(40)
    assert max(height for _, height in track) == pytest.approx(19, abs=0.5)


@pytest.mark.parametrize("lift_first", [True, False])
@pytest.mark.parametrize("gap", [0, 5, 100])
def test_a_body_placed_on_or_over_a_fast_lift_stands_on_it(start, lift_first, gap):
    ride = Ride(start, (0, -1400), lift_first, gap=gap)
    assert ride.run(10)[-1] == pytest.approx((0, 0))
    ride.hero.teleport(ride.hero.x + 200, ride.hero.y - gap)
    assert ride.run(10)[-1] == pytest.approx((200, 0))
    assert ride.body.is_on_floor
