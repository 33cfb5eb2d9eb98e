"""Every pair of shapes, against an oracle that knows only whole outlines and distances."""

import math
from itertools import combinations, product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tussock.scenegraph import (
    BoxCollider,
    CapsuleCollider,
    CircleCollider,
    CollisionWorld,
    Convex,
    Gizmos,
    Mover,
    Node2D,
    NotFoundError,
    PolygonCollider,
    SegmentCollider,
    Stage,
)
from tussock.values import Rect, Vec2

CLOSE = 1e-4
COORDINATE = st.integers(-12, 12)
POINT = st.tuples(COORDINATE, COORDINATE)
SIZE = st.integers(1, 16)
SCALE = st.sampled_from([1, 1, -1, 0.5, -2])
PLACE = st.fixed_dictionaries(
    {
        "x": COORDINATE,
        "y": COORDINATE,
        "angle": st.sampled_from([0, 0, 90, 180, 30, -47]),
        "scale": st.tuples(SCALE, SCALE),
    }
)
OUTLINE = st.lists(POINT, min_size=3, max_size=8)


def sides(points):
    return [(Vec2(*points[at - 1]), Vec2(*each)) for at, each in enumerate(points)]


def is_inside(points, x, y):
    crossings = [
        a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y)
        for a, b in sides(points)
        if (a.y > y) != (b.y > y)
    ]
    return sum(each > x for each in crossings) % 2 == 1


def to_side(point, a, b):
    if (point - a).dot(b - a) <= 0 or (point - b).dot(a - b) <= 0:
        return min(math.dist(point, a), math.dist(point, b))
    return abs((b - a).cross(point - a)) / math.dist(a, b)


def depth(shape, point):
    """How far a point is inside a shape, or negative outside."""
    points, radius = shape
    edge = min(to_side(Vec2(*point), *side) for side in sides(points))
    return radius + (edge if len(points) > 2 and is_inside(points, *point) else -edge)


def overlap(first, second):
    """Whether they overlap, or None if they are too near to touching to say."""
    for (a, b), (c, d) in product(sides(first[0]), sides(second[0])):
        turns = (
            (b - a).cross(c - a) * (b - a).cross(d - a),
            (d - c).cross(a - c) * (d - c).cross(b - c),
        )
        if max(turns) < -CLOSE:
            return True
    most = max(
        depth(a, each) + b[1] for a, b in ((first, second), (second, first)) for each in b[0]
    )
    return None if abs(most) < CLOSE else most > 0


@st.composite
def shapes(draw):
    """A collider, with its outline and radius before its offset."""
    kind, width, height, offset = draw(st.integers(0, 4)), draw(SIZE), draw(SIZE), draw(POINT)
    if kind == 0:
        box = [(0, 0), (width, 0), (width, height), (0, height)]
        return BoxCollider(width, height, offset=offset, turns=True), box, 0
    if kind == 1:
        return CircleCollider(width, offset=offset, turns=True), [(0, 0)], width
    if kind == 2:
        r = min(width, height) / 2
        return CapsuleCollider(width, height, offset=offset), [(r, r), (width - r, height - r)], r
    if kind == 3:
        ends, radius = [(-width, 3), (0, height)], draw(st.sampled_from([0, 2]))
        return SegmentCollider(*ends, radius, offset=offset), ends, radius
    star = [Vec2.from_angle(60 * at) * draw(SIZE) for at in range(6)]
    return PolygonCollider(star[:: draw(st.sampled_from([1, -1]))], offset=offset), star, 0


def placed(parent, shape, place):
    collider, points, radius = shape
    node = parent.add_node(Node2D(**place))
    node.add_component(collider)
    to_world = node.world_transform
    scale = max(math.hypot(*to_world[2:4]), math.hypot(*to_world[4:]))
    return [to_world.apply(*(collider.offset + each)) for each in points], radius * scale


def started():
    scene = Node2D()
    world = scene.add_component(CollisionWorld())
    stage = Stage(scene)
    stage.start()
    return stage, scene, world


@settings(max_examples=120, deadline=None)
@given(st.lists(st.tuples(shapes(), PLACE), min_size=2, max_size=4), PLACE)
def test_contacts_and_overlaps_are_exact(things, outer):
    stage, scene, _ = started()
    parent = scene.add_node(Node2D(**outer))
    found = [(shape[0], placed(parent, shape, place)) for shape, place in things]
    stage.tick(1 / 60)
    for (a, first), (b, second) in combinations(found, 2):
        if (expected := overlap(first, second)) is not None:
            assert a.overlaps(b) == b.overlaps(a) == (b in a.contacts) == expected


@settings(max_examples=150, deadline=None)
@given(shapes(), PLACE, POINT, POINT, SIZE)
def test_queries_are_exact(shape, place, start, end, size):
    _stage, scene, world = started()
    whole, (x, y) = placed(scene, shape, place), start
    box = [(x, y), (x + size, y), (x + size, y + 3), (x, y + 3)]
    for found, expected in (
        (world.in_box(Rect(x, y, size, 3)), overlap(whole, (box, 0))),
        (world.in_circle(x, y, size), overlap(whole, ([start], size))),
        (world.in_circle(x, y, 0), overlap(whole, ([start], 0))),
        (hit := world.raycast(start, end), overlap(whole, ([start, end], 0))),
    ):
        assert expected is None or bool(found) == expected
    if hit and hit.distance > 0.01:
        assert depth(whole, hit.point) == pytest.approx(0, abs=CLOSE)
        assert not overlap(whole, ([start, hit.point - (hit.point - start) / 1000], 0))
        assert hit.normal.dot(hit.point - start) <= CLOSE
        assert math.hypot(*hit.normal) == pytest.approx(1)
    elif depth(whole, start) > CLOSE:
        assert hit.distance == 0


@settings(max_examples=150, deadline=None)
@given(OUTLINE, st.lists(POINT, min_size=10, max_size=10))
def test_any_outline_is_split_into_convex_pieces_that_cover_it_once(outline, points):
    pieces = Convex.split(outline)
    for piece in pieces:
        edges = [b - a for a, b in sides(piece.points)]
        assert all(edges[at - 1].cross(each) > 0 for at, each in enumerate(edges))
    assume(pieces)
    for point in points:
        if abs(depth((outline, 0), point)) > CLOSE:
            assert sum(each.contains(*point) for each in pieces) == is_inside(outline, *point)


@pytest.mark.parametrize("others", [0, 100])
def test_contacts_follow_a_turn_that_leaves_the_bounds_alone(others):
    stage, scene, _ = started()
    for at in range(others):
        scene.add_node(Node2D(x=100 + 20 * at)).add_component(BoxCollider(4, 4))
    wedge = scene.add_node(Node2D()).add_component(PolygonCollider([(-8, 8), (8, 8), (8, -8)]))
    scene.add_node(Node2D(x=-6, y=-6)).add_component(CircleCollider(1))
    seen = []
    for angle in (0, 180, 0):
        wedge.node.angle = angle
        stage.tick(1 / 60)
        seen.append(len(wedge.contacts))
    assert seen == [0, 1, 0]


@settings(max_examples=40, deadline=None)
@given(shapes(), PLACE)
def test_the_debug_view_outlines_the_shape(shape, place):
    scene, gizmos = Node2D(), Gizmos(["colliders"])
    whole, collider = placed(scene, shape, place), shape[0]
    assume(not collider.is_simple)
    collider.on_debug_draw(gizmos)
    to_world = collider.node.world_transform
    ends = [to_world.apply(*each.numbers[at : at + 2]) for each in gizmos.drawn for at in (0, 2)]
    assert all(depth(whole, each) == pytest.approx(0, abs=CLOSE) for each in ends)
    left, top = min(x for x, _ in ends), min(y for _, y in ends)
    assert (left, top) == pytest.approx(collider.bounds[:2], abs=0.02 * whole[1] + CLOSE)


def test_a_box_turns_only_when_asked():
    node = Node2D(angle=45)
    box = node.add_component(BoxCollider(10, 10))
    assert (box.bounds, box.is_simple) == ((0, 0, 10, 10), True)
    box.turns = True
    assert (box.bounds.width, box.is_simple) == (pytest.approx(200**0.5), False)
    node.angle = 90
    assert (box.bounds, box.is_simple) == ((-10, 0, 10, 10), True)


def test_a_concave_polygon_has_no_seam():
    _stage, scene, world = started()
    steps = [(0, 0), (8, 0), (8, 8), (16, 8), (16, 16), (0, 16)]
    polygon = scene.add_node(Node2D()).add_component(PolygonCollider(steps))
    line = scene.add_node(Node2D()).add_component(SegmentCollider((8, 10), (8, 20), layer="line"))
    assert line.overlaps(polygon)
    assert world.raycast((8, 30), (8, 10), "default").point == (8, 16)
    assert world.raycast((8, 12), (30, 12), "default").normal == (0, 0)
    line.start, line.end = (8, 8), (8, -5)
    assert not line.overlaps(polygon)


def test_a_sensor_has_contacts_but_neither_blocks_nor_is_blocked():
    stage, scene, world = started()
    zone = scene.add_node(Node2D(x=10)).add_component(BoxCollider(4, 4, layer="wall", sensor=True))
    scene.add_node(Node2D(x=16)).add_component(BoxCollider(4, 4, layer="wall"))
    node = Node2D()
    node.add_component(CircleCollider(1, sensor=True))
    mover = node.add_component(Mover(blocked_by="wall"))
    with pytest.raises(NotFoundError, match="only sensors"):
        mover.move(1, 0)
    body = node.add_component(BoxCollider(4, 4))
    scene.add_node(node)
    assert mover.move(50, 0).x == pytest.approx(12, abs=0.01)
    stage.tick(1 / 60)
    assert body in zone.contacts
    assert zone in world.in_circle(11, 1, 0)


@pytest.mark.parametrize(
    "make",
    [
        lambda: PolygonCollider([(0, 0), (1, 1), (2, 2)]),
        lambda: PolygonCollider([(0, 0), (1, math.nan), (2, 0)]),
        lambda: SegmentCollider((1, 1), (1, 1)),
        lambda: SegmentCollider((0, 0), (1, 1), -1),
        lambda: CapsuleCollider(0, 4),
    ],
)
def test_a_shape_with_no_size_is_refused(make):
    with pytest.raises(ValueError, match=r"needs|must be"):
        make()
