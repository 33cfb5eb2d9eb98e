"""Corner correction, walls, ladders, dashes and knocks."""

import pytest

from tussock.scenegraph import (
    Actions,
    BoxCollider,
    CapsuleCollider,
    CollisionWorld,
    Node2D,
    PlatformerBody,
    PlayerController,
)

near = pytest.approx


class Level:
    """A floor at y = 0, and a hero of 10 by 12 whose position is the middle of its feet."""

    def __init__(self, start, shape):
        self.root, self.shape = Node2D(), shape
        self.root.add_component(CollisionWorld())
        self.stage = start(self.root)
        self.block(-500, 0, 1000, 9)

    def block(self, x, y, width, height, layer="solid"):
        self.root.add_node(Node2D(x=x, y=y)).add_component(BoxCollider(width, height, layer=layer))

    def hero(self, x=0, y=0, **options):
        self.node = self.root.add_node(Node2D(x=x, y=y))
        self.node.add_component(self.shape(10, 12, anchor=(0.5, 1)))
        body = self.node.add_component(PlatformerBody(60, blocked_by="solid", **options))
        self.run(1)
        return body

    def run(self, ticks):
        """Returns the greatest height reached."""
        heights = []
        for _ in range(ticks):
            self.root.update(1 / 60)
            heights.append(-self.node.y)
        return max(heights)


@pytest.fixture(params=[BoxCollider, CapsuleCollider])
def level(start, request):
    return Level(start, request.param)


@pytest.mark.parametrize(("overlap", "clears"), [(3.5, True), (5, False)])
def test_corner_correction_clears_a_near_miss_only(level, overlap, clears):
    level.block(5 - overlap, -40, 50, 10)
    level.hero(corner_correction=4).jump()
    assert (level.run(30) > 47) == clears
    assert level.node.x == near(-overlap if clears else 0, abs=0.5)


def test_a_body_slides_slowly_down_a_wall_only_while_it_pushes(level):
    level.block(5, -300, 9, 300)
    body = level.hero(y=-200, wall_slide_speed=30)
    body.intent = (1, 0)
    level.run(30)
    assert body.vy == 30
    assert body.wall_normal == (-1, 0)
    body.intent = (0, 0)
    level.run(5)
    assert body.vy > 90


@pytest.mark.parametrize(
    ("x", "speed", "jumps"), [(-1, 100, True), (-4, 100, False), (0, 0, False)]
)
def test_a_wall_jump_leaves_a_near_wall_even_when_steered_back(level, x, speed, jumps):
    level.block(5, -300, 9, 300)
    body = level.hero(x, -100, wall_jump_speed=speed)
    body.jump()
    body.intent = (1 if jumps else 0, 0)
    level.run(9)
    assert (body.vy < 0) == jumps
    assert level.node.x == near(x - 15 * jumps)


def test_a_dash_goes_its_distance_with_no_gravity(level):
    body = level.hero(y=-100)
    y = level.node.y
    body.dash(300, duration=0.2)
    level.run(11)
    assert body.is_dashing
    level.run(1)
    assert level.node.position == near((60, y))
    assert not body.is_dashing
    level.run(1)
    assert body.vx == 0
    assert body.vy > 0


def test_a_knock_overrides_steering_and_jumps_for_its_duration(level):
    body = level.hero()
    body.intent = (1, 0)
    body.knock_back(-120, -100)
    body.jump()
    assert level.run(12) < 6
    assert level.node.x == near(-24)
    level.run(1)
    assert body.vx == 60


def test_a_ladder_is_climbed_stood_on_and_gone_down(level):
    level.block(-5, -32, 16, 32, "ladder")
    level.block(-5, -64, 16, 32, "ladder")
    level.block(-50, -64, 47, 8)
    body = level.hero(ladders="ladder")
    body.intent = (0, -1)
    level.run(30)
    assert body.is_on_ladder
    assert level.node.position == near((3, -30))
    body.intent = (0, 0)
    level.run(10)
    assert level.node.y == near(-30)
    body.intent = (0, -1)
    assert level.run(60) == near(64)
    assert body.is_on_floor
    assert not body.is_on_ladder
    assert level.node.y == near(-64)
    body.intent = (-1, 0)
    level.run(4)
    body.intent = (0, 1)
    level.run(80)
    assert body.is_on_floor
    assert not body.is_on_ladder
    assert level.node.y == near(0)


def test_a_player_climbs_and_jumps_off_a_ladder(level):
    level.block(-8, -200, 16, 200, "ladder")
    body = level.hero(ladders="ladder")
    level.node.add_component(PlayerController())
    level.root.control(Actions(axes={"move_y": -1}))
    level.run(20)
    body.jump()
    level.run(10)
    assert not body.is_on_ladder
    assert level.node.y < -50
    level.run(15)
    assert body.is_on_ladder


@pytest.mark.parametrize("option", ["max_floor_angle", "corner_correction", "wall_slide_speed"])
@pytest.mark.parametrize("value", [-1, float("nan")])
def test_a_bad_option_is_refused_by_name(option, value):
    with pytest.raises(ValueError, match=option):
        PlatformerBody(60, **{option: value})
