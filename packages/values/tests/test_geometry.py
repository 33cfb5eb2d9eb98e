import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.values import Rect, Transform, Vec2

numbers = st.floats(-1000, 1000)
angles = st.floats(-720, 720)
vectors = st.builds(Vec2, numbers, numbers)
scales = st.floats(0.1, 10) | st.floats(-10, -0.1)
transforms = st.builds(Transform.of, numbers, numbers, angles, st.tuples(scales, scales))
# Whole numbers make shared edges common, and sums exact.
places, sides = st.integers(-6, 6), st.integers(0, 8)
rects = st.builds(Rect, places, places, sides, sides)


def near(value):
    return pytest.approx(value, abs=1e-6)


def cells(rect):
    return {(x, y) for x in range(-8, 16) for y in range(-8, 16) if rect.contains(x, y)}


def test_vectors_do_arithmetic_with_plain_pairs_on_either_side():
    v = Vec2(3, 4)
    results = [v + (1, 2), (1, 2) + v, v - (1, 2), (1, 2) - v, v * 2, 2 * v, v / 2, -v]  # noqa: RUF005
    assert results == [(4, 6), (4, 6), (2, 2), (-2, -2), (6, 8), (6, 8), (1.5, 2), (-3, -4)]
    assert {type(result) for result in results} == {Vec2}


@pytest.mark.parametrize("other", [Vec2(1, 2), (1, 2)])
def test_multiplying_two_vectors_is_refused(other):
    with pytest.raises(TypeError, match="dot"):
        Vec2(3, 4) * other


def test_arithmetic_with_an_array_of_points_is_left_to_the_array():
    class Points(list):
        ndim = 2
        __radd__ = __rsub__ = __rmul__ = lambda self, other: "broadcast"

    v, points = Vec2(3, 4), Points([[1, 2], [3, 4]])
    assert [v + points, v - points, v * points] == ["broadcast"] * 3


def test_only_the_zero_vector_is_false():
    assert [bool(v) for v in (Vec2(), Vec2(0, -1), Vec2(1e-9, 0))] == [False, True, True]


def test_angles_are_clockwise_degrees_and_exact_at_right_angles():
    directions = [Vec2.from_angle(angle, 2) for angle in (0, 90, 180, -90, 450)]
    assert type(directions[1].y) is int
    assert directions == [(2, 0), (0, 2), (-2, 0), (0, -2), (0, 2)]
    assert Vec2(1, 0).cross((0, 1)) > 0


@pytest.mark.parametrize("angle", [math.nan, math.inf])
def test_an_angle_that_is_not_finite_gives_nan_and_no_error(angle):
    assert all(map(math.isnan, Vec2(1, 2).rotated(angle)))


@given(vectors)
def test_a_vector_is_rebuilt_from_its_angle_and_length(v):
    assert Vec2.from_angle(v.angle, v.length) == near(v)


@given(vectors, angles)
def test_rotating_turns_by_the_angle_and_keeps_the_length(v, angle):
    turned, square = v.rotated(angle), v.length**2
    assert turned.length == near(v.length)
    assert v.dot(turned) == near(square * math.cos(math.radians(angle)))
    assert v.cross(turned) == near(square * math.sin(math.radians(angle)))


@given(vectors, st.floats(0, 2000))
def test_normalizing_and_limiting_keep_the_direction(v, limit):
    assert v.normalized() * v.length == near(v)
    assert v.limited(limit) == near(v.normalized() * min(v.length, limit))


@given(vectors, vectors, st.floats(0, 1))
def test_lerp_stays_on_the_segment(a, b, amount):
    between = a.lerp(b, amount)
    assert a.distance_to(between) == near(a.distance_to(b) * amount)
    assert b.distance_to(between) == near(a.distance_to(b) * (1 - amount))


def test_a_rect_names_its_parts():
    rect = Rect.from_center(12, 23, 4, 6)
    assert (rect.position, rect.size, rect.center) == ((10, 20), (4, 6), (12, 23))
    assert (rect.right, rect.bottom) == (14, 26)
    assert rect.moved(1, -1) == (11, 19, 4, 6)
    assert rect.grown(1) == (9, 19, 6, 8)
    assert rect.grown(-3).is_empty


def test_a_rect_holds_its_top_left_edges_only():
    assert cells(Rect(1, 1, 2, 1)) == {(1, 1), (2, 1)}


@given(rects, rects)
def test_an_intersection_is_exactly_what_both_contain(a, b):
    shared = cells(a) & cells(b)
    assert cells(a.intersection(b)) == shared
    assert a.overlaps(b) == b.overlaps(a) == bool(shared)


@given(rects, rects)
def test_a_union_touches_the_outermost_edges(a, b):
    union = a.union(b)
    assert union.position == (min(a.x, b.x), min(a.y, b.y))
    assert (union.right, union.bottom) == (max(a.right, b.right), max(a.bottom, b.bottom))


@given(rects, places, places)
def test_clamp_finds_the_nearest_point(rect, x, y):
    points = [(i, j) for i in range(rect.x, rect.right + 1) for j in range(rect.y, rect.bottom + 1)]
    assert rect.clamp(x, y) == min(points, key=Vec2(x, y).distance_to)


@pytest.mark.parametrize("field", Rect._fields)
def test_a_rect_with_a_nan_overlaps_nothing(field):
    sound = Rect(0, 0, 10, 10)
    broken = sound._replace(**{field: math.nan})
    assert not sound.overlaps(broken)
    assert not broken.overlaps(sound)
    assert sound.intersection(broken).is_empty


def test_a_transform_scales_then_turns_then_moves():
    assert Transform.of(10, 20, 90, (2, 3)).apply(1, 1) == (7, 22)


@given(transforms, transforms, vectors)
def test_a_product_applies_the_right_transform_first(outer, inner, point):
    assert (outer @ inner).apply(*point) == near(outer.apply(*inner.apply(*point)))
    assert (outer @ inner).determinant == near(outer.determinant * inner.determinant)


@given(transforms)
def test_an_inverse_undoes_its_transform_from_either_side(transform):
    assert transform @ transform.inverse() == near(Transform())
    assert transform.inverse() @ transform == near(Transform())


def test_a_flattened_transform_has_no_inverse():
    with pytest.raises(ValueError, match="scale of 0"):
        Transform.of(scale=(0, 1)).inverse()


@given(transforms, rects)
def test_bounds_are_tight_around_the_corners(transform, rect):
    corners = [transform.apply(x, y) for x in (rect.x, rect.right) for y in (rect.y, rect.bottom)]
    xs, ys = zip(*corners, strict=True)
    box = transform.bounds(rect)
    assert (box.x, box.y, box.right, box.bottom) == near((min(xs), min(ys), max(xs), max(ys)))
