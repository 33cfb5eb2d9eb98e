"""Movers among shapes at any angle, given as a terrain's pieces and as colliders."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import (
    BoxCollider,
    CapsuleCollider,
    CharacterBody,
    CircleCollider,
    Collider,
    CollisionWorld,
    Convex,
    Mover,
    Node2D,
    PlatformerBody,
    PolygonCollider,
    SegmentCollider,
    Terrain,
    Velocity,
)

DT = 1 / 60
near = pytest.approx
SHAPES = {
    "box": lambda: BoxCollider(10, 14, anchor=(0.5, 1)),
    "circle": lambda: CircleCollider(5, offset=(0, -5)),
    "capsule": lambda: CapsuleCollider(10, 16, anchor=(0.5, 1)),
    "polygon": lambda: PolygonCollider([(-5, -12), (5, -12), (5, -3), (0, 0), (-5, -3)]),
}
any_shape = pytest.mark.parametrize("shape", SHAPES)
any_ground = pytest.mark.parametrize("ground", ["tiles", "solid"])


class Pieces(Terrain):
    """A terrain that is only a list of pieces."""

    def __init__(self, pieces):
        super().__init__(4000, 4000, x=-2000, y=-2000)
        self.pieces, self.searches = [(each, each.edges) for each in pieces], 0

    def pieces_in(self, left, top, right, bottom):
        self.searches += 1
        return [
            each
            for each, (a, b, c, d) in self.pieces
            if a <= right and c >= left and b <= bottom and d >= top
        ]

    def has_shapes_in(self, *edges):
        return True

    def are_open(self, areas):
        return np.array([not self.pieces_in(*area) for area in areas.T])

    def sweep_x(self, box, dx):
        return dx

    def sweep_y(self, box, dy, one_way=True):
        return dy


def hills(*points):
    """The polygons under a line, one for each of its parts."""
    return [[a, b, (b[0], 900), (a[0], 900)] for a, b in pairwise(points)]


def ramp(degrees, length=600):
    """Level ground at y = 0 that rises from x = 0, in parts of 16."""
    rise = math.tan(math.radians(degrees))
    return hills((-600, 0), *((x, -x * rise) for x in range(0, length, 16)))


class Level:
    def __init__(self, start, polygons=(), ground="solid", **root):
        self.root, self.ground = Node2D(**root), ground
        self.pieces = [piece for each in polygons for piece in Convex.split(each)]
        self.root.add_component(CollisionWorld())
        if ground == "tiles":
            self.terrain = self.root.add_component(Pieces(self.pieces))
        else:
            for each in polygons:
                self.add(PolygonCollider(each, layer="solid"))
        self.stage = start(self.root)

    def add(self, collider, mover=None, **node):
        node = self.root.add_node(Node2D(**node))
        node.add_component(collider)
        if mover:
            node.add_component(mover)
        return node

    def hero(self, x, y, shape="box", speed=60, **options):
        body = PlatformerBody(speed, blocked_by=self.ground, **options)
        self.node = self.add(SHAPES[shape](), body, x=x, y=y)
        return body

    def ticks(self, count):
        for tick in range(count):
            self.root.update(DT)
            yield tick

    def run(self, count):
        list(self.ticks(count))

    def is_inside(self, mover):
        own = mover.collider.world_pieces()
        return any(a.overlaps(b) for a in own for b in self.pieces)


@any_ground
@any_shape
@pytest.mark.parametrize("degrees", [6, 45])
def test_a_body_walks_up_and_down_at_one_speed_and_rests(start, ground, shape, degrees):
    level = Level(start, ramp(degrees, 200), ground)
    body = level.hero(-10, 0, shape, speed=120)
    body.intent = (1, 0)
    level.run(15)
    for way in (1, -1):
        body.intent, last = (way, 0), level.node.position
        for _ in level.ticks(25):
            assert body.is_on_floor
            assert not body.is_on_wall
            assert level.node.position.distance_to(last) == near(2)
            last = level.node.position
    angle = math.radians(degrees)
    assert body.floor_normal == near((-math.sin(angle), -math.cos(angle)))
    body.intent = (0, 0)
    level.run(20)
    assert level.node.position == last


@any_ground
@any_shape
def test_a_fast_body_keeps_to_crests_and_valleys(start, ground, shape):
    points = [(-50, 0), (0, 0), (40, -40), (80, 0), (120, -40), (130, -40), (170, 0), (900, 0)]
    level = Level(start, hills(*points), ground)
    body = level.hero(-20, 0, shape, speed=500)
    body.intent = (1, 0)
    assert all(body.is_on_floor and not level.is_inside(body) for _ in level.ticks(40))
    assert level.node.x > 200
    assert level.node.y == near(0, abs=1e-6)


@any_shape
def test_a_steep_slope_is_a_wall_that_jumps_do_not_climb(start, shape):
    level = Level(start, ramp(60, 200))
    body = level.hero(-20, 0, shape)
    body.intent = (1, 0)
    level.run(30)
    assert body.is_on_floor
    assert body.is_on_wall
    assert level.node.y == near(0, abs=1e-6)
    assert body.wall_normal == near((-math.sin(math.pi / 3), -0.5))
    for _ in level.ticks(120):
        body.jump()
        assert level.node.y > -48.1
    body.max_floor_angle = 60
    level.run(150)
    assert level.node.y < -60
    assert body.is_on_floor
    assert body.max_floor_angle == 60


@any_shape
def test_a_body_can_jump_out_of_a_wedge(start, shape):
    level = Level(start, hills((-30, -90), (0, 0), (30, -90)))
    body = level.hero(-12, -90, shape)
    level.run(60)
    y = level.node.y
    assert body.is_on_floor
    assert body.vy == 0
    assert level.node.x == near(0, abs=1e-5)
    body.jump()
    level.run(15)
    assert level.node.y < y - 40


@any_ground
@any_shape
def test_a_slanted_ceiling_stops_a_walk_as_a_wall(start, ground, shape):
    level = Level(start, [*hills((-90, 0), (200, 0)), [(0, -40), (100, -40), (100, 0)]], ground)
    body = level.hero(0, 0, shape)
    body.intent = (1, 0)
    level.run(80)
    assert body.is_on_wall
    assert body.is_on_floor
    assert not level.is_inside(body)
    assert 50 < level.node.x < 75
    assert level.node.y == near(0, abs=1e-6)


@any_ground
def test_shapes_that_do_not_quite_line_up_do_not_catch(start, ground):
    floors = [[(x, -0.4 * (x % 3)), (x + 20, 0), (x + 20, 30), (x, 30)] for x in range(0, 200, 20)]
    level = Level(start, floors, ground)
    body = level.hero(8, -1)
    body.intent = (1, 0)
    assert not any(body.is_on_wall for _ in level.ticks(120))
    assert level.node.x > 125


@any_ground
@any_shape
def test_a_top_down_mover_slides_along_a_slanted_wall(start, ground, shape):
    level = Level(start, ramp(30, 200), ground)
    mover = Mover(blocked_by=ground)
    node = level.add(SHAPES[shape](), mover, x=20, y=-40)
    mover.move(60, 0)
    for _ in range(30):
        assert mover.move(4, 0) == near((3, -math.sqrt(3)))
    (hit,) = mover.collisions
    assert hit.normal == near((-0.5, -math.sqrt(0.75)))
    assert hit.speed == near(2)
    assert hit.point.y == near(-hit.point.x * math.tan(math.pi / 6), abs=1e-3)
    assert abs(hit.point.x - node.x) <= 5.001


@pytest.mark.parametrize("shape", ["box", "capsule"])
@pytest.mark.parametrize("degrees", [55, 61, 70])
def test_a_body_that_leans_on_a_wall_does_not_search_in_each_tick(start, shape, degrees):
    level = Level(start, ramp(degrees, 64), "tiles")
    body = level.hero(-10, 0, shape)
    body.intent = (1, 0)
    level.run(20)
    searches = level.terrain.searches
    assert all(body.is_on_wall for _ in level.ticks(20))
    assert level.terrain.searches == searches
    body.max_floor_angle = 75
    level.run(20)
    assert level.node.y < -15


def test_nothing_tunnels_through_a_segment_and_a_sensor_never_blocks(start):
    level = Level(start)
    level.add(SegmentCollider((100, -500), (120, 500), layer="solid"))
    level.add(BoxCollider(9, 90, layer="solid", sensor=True), x=50, y=-40)
    mover = Mover(blocked_by="solid")
    level.add(SHAPES["capsule"](), mover)
    assert 100 < mover.move(10_000, 0).x < 115


@pytest.mark.parametrize("way", [-1, 0, 1])
def test_a_one_way_slope_is_jumped_through_stood_on_and_dropped_through(start, way):
    level = Level(start, hills((-300, 0), (300, 0)))
    level.add(SegmentCollider((-40, -10), (40, -50), layer="solid", one_way=True))
    body = level.hero(0, 0)
    level.run(1)
    body.jump()
    level.run(40)
    assert body.is_on_floor
    assert level.node.y == near(-32.5)
    body.intent = (way, 0)
    assert body.drop()
    level.run(25)
    assert level.node.y == near(0)


@any_shape
@pytest.mark.parametrize("platform_first", [True, False])
def test_a_body_rides_a_platform_that_moves_and_turns(start, shape, platform_first):
    level = Level(start)
    plank = BoxCollider(200, 8, anchor=(0.5, 0), layer="solid", turns=True)
    node = level.add(plank)
    body = level.hero(50, 0, shape)
    level.run(2)
    velocity = Velocity()
    if platform_first:
        node.add_component(velocity)
    for tick in level.ticks(120):
        spin = 30 if tick < 40 else -30
        if platform_first:
            velocity.vx, velocity.vy, velocity.spin = 20, -10, spin
        assert body.is_on_floor
        assert not body.collider.overlaps(plank)
        assert node.world_transform.inverse().apply(*level.node.position).x == near(50, abs=3)
        if not platform_first:
            node.x, node.angle = node.x + 20 * DT, node.angle + spin * DT
    assert body.moving_platform is node
    assert body.collisions[0].collider is plank


def test_a_turning_paddle_pushes_a_body(start):
    level = Level(start, hills((-300, 0), (300, 0)))
    paddle = BoxCollider(4, 59, anchor=(0.5, 0), layer="solid", turns=True)
    level.add(paddle, Velocity(spin=-30), y=-61)
    body = level.hero(12, 0)
    assert not any(body.collider.overlaps(paddle) for _ in level.ticks(60))
    assert level.node.x > 25
    assert not level.is_inside(body)


@pytest.mark.parametrize("scale", [(2, 2), (-1, 1), (1, -1)])
def test_slopes_work_under_a_scaled_or_mirrored_parent(start, scale):
    level = Level(start, ramp(30, 100), scale=scale)
    body = level.hero(-10, 0)
    body.intent = (1, 0)
    assert all(body.is_on_floor for _ in level.ticks(45))
    assert level.node.position == near((-5 + 40 * math.sqrt(0.75), -20))


def test_a_body_that_is_put_into_a_slope_stands_on_it(start):
    level = Level(start, ramp(45, 100), "tiles")
    body = level.hero(40, -40)
    level.run(1)
    assert body.is_on_floor
    assert level.node.position == near((40, -45))


def test_collisions_among_upright_boxes_have_a_point_and_a_speed(start):
    level = Level(start)
    level.add(BoxCollider(200, 9, layer="solid"), x=-100)
    crate = level.add(BoxCollider(8, 8, layer="solid"), x=10, y=-8)
    body = level.hero(0, 0)
    body.intent = (1, 0)
    level.run(10)
    wall, floor = body.collisions
    assert wall.collider.node is crate
    assert wall[2:] == ((10, -4), (-1, 0), 60)
    assert floor[2:] == ((5, 0), (0, -1), 0)
    assert (body.floor_normal, body.wall_normal) == ((0, -1), (-1, 0))


def test_a_subclass_may_have_its_own_attributes_with_these_names():
    body = PlatformerBody(60)
    body.collisions, body.is_on_ladder, body.floor_normal = 3, "yes", None
    assert (body.collisions, body.is_on_ladder, body.floor_normal) == (3, "yes", None)


def cave(rng):
    """A closed room with a rough floor and loose rocks, which is open around (0, -170)."""
    xs = [-130, *sorted(rng.sample(range(-120, 120, 4), 12)), 130]
    polygons = hills(*((x, rng.choice([0, 0, -16, rng.uniform(-60, 0)])) for x in xs))
    for x, y, width, height in [(-160, -260, 40, 400), (120, -260, 40, 400), (-160, -260, 320, 40)]:
        polygons.append([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
    for _ in range(6):
        x, y = rng.uniform(-120, 120), rng.uniform(-120, -20)
        polygons.append([(x + rng.uniform(-30, 30), y + rng.uniform(-30, 30)) for _ in range(3)])
    return polygons


@any_shape
@pytest.mark.parametrize("kind", [PlatformerBody, CharacterBody])
def test_a_body_never_ends_inside_random_ground(start, shape, kind):
    @settings(max_examples=6, deadline=None, derandomize=True)
    @given(st.integers(0, 10**9), st.sampled_from(["tiles", "solid"]))
    def check(seed, ground):
        rng = random.Random(seed)
        level = Level(start, cave(rng), ground)
        body = kind(rng.choice([30, 120, 400, 2000]), blocked_by=ground)
        node = level.add(SHAPES[shape](), body, y=-170)
        for _ in level.ticks(120):
            assert not level.is_inside(body)
            assert abs(node.x) < 120
            assert -220 < node.y < 1e-5
            if rng.random() < 0.1:
                body.intent = rng.choice([-1, 0, 1]), rng.choice([-1, 0, 1, 1])
            if kind is PlatformerBody and rng.random() < 0.03:
                body.jump()

    check()


@pytest.mark.parametrize("shape", ["box", "capsule"])
def test_a_crowd_moves_as_each_would_alone_and_seldom_searches(start, shape):
    polygons = hills(*((x, -12 * (x // 32 % 3)) for x in range(-320, 321, 32)))

    def play(numbers):
        level = Level(start, polygons, "tiles")
        bodies = [level.hero(7 * n - 200, -30, shape, speed=40 + n) for n in numbers]
        for n, body in zip(numbers, bodies, strict=True):
            body.intent = (n % 3 - 1, 0)
        level.run(50)
        level.terrain.are_open = lambda areas: None
        level.terrain.searches = 0
        level.run(20)
        return [(each.node.position, each.floor_normal) for each in bodies], level.terrain.searches

    crowd, searches = play(range(60))
    assert all(crowd[n] == play([n])[0][0] for n in range(0, 60, 7))
    assert searches < 60 * 20 / 4


@pytest.mark.parametrize(
    ("shape", "obstacle"),
    [
        ("box", lambda: CircleCollider(20, layer="solid")),
        ("circle", lambda: CircleCollider(20, layer="solid")),
        ("circle", lambda: BoxCollider(20, 20, anchor=(0, 0.4), layer="solid")),
    ],
)
def test_a_mover_slides_round_a_circle_and_a_circle_round_a_corner(start, shape, obstacle):
    level = Level(start)
    level.add(obstacle())
    body = CharacterBody(60, blocked_by="solid")
    node = level.add(SHAPES[shape](), body, x=-40, y=-5)
    body.intent = (1, 0)
    for _ in level.ticks(150):
        assert not body.collider.overlaps(level.root.children[0].component(Collider))
    assert node.x > 30


@pytest.mark.parametrize("shape", ["box", "circle"])
def test_a_body_slides_off_a_circle_whether_or_not_a_slope_is_near(start, shape):
    ends = []
    for polygons in [], [[(-40, -40), (-36, -36), (-40, -36)]]:
        level = Level(start, polygons)
        level.add(CircleCollider(20, layer="solid"))
        body = level.hero(-23, -20, shape)
        level.run(30)
        assert not body.is_on_floor
        ends.append(tuple(level.node.position))
    assert ends[0] == near(ends[1])


@pytest.mark.parametrize("move", ["dash", "knock_back"])
def test_a_dash_or_a_knock_goes_as_far_at_any_tick_rate(start, move):
    ends = []
    for rate in 30, 50, 60, 144:
        level = Level(start)
        getattr(level.hero(0, 0), move)(320, -100, 0.15)
        for _ in range(rate // 2):
            level.root.update(1 / rate)
        ends.append(level.node.y)
        assert level.node.x == near(48)
    assert ends == near([ends[0]] * 4)


class Hollow(Terrain):
    """A terrain that has only the two sweeps: a floor at y = 0 and a wall at x = 100."""

    def sweep_x(self, box, dx):
        return min(dx, max(100 - box[0] - box[2], 0))

    def sweep_y(self, box, dy, one_way=True):
        return min(dy, max(-box[1] - box[3], 0))


@any_shape
def test_a_terrain_without_pieces_blocks_any_shape_beside_a_slope(start, shape):
    level = Level(start, [[(0, 0), (30, -15), (60, 0)]])
    level.root.add_component(Hollow(200, 200))
    level.ground = ["tiles", "solid"]
    body = level.hero(-20, -10, shape)
    body.intent = (1, 0)
    heights = [level.node.y for _ in level.ticks(160)]
    assert min(heights) < -14
    assert max(heights) < 1e-6
    assert tuple(level.node.position) == near((95, 0), abs=1e-6)
    assert body.is_on_floor
    assert body.is_on_wall
