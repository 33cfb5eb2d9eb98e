import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import Canvas, FrameMemo, Image, NineSlice, QuadKind
from tussock.values import Color, Vec2

IMAGE = Image.solid(8, 8)
CALLS = {
    "point": lambda c, n, **style: c.point(n, 5, **style),
    "rect": lambda c, n, **style: c.rect(n, 5, 10, 10, **style),
    "rect's size": lambda c, n, **style: c.rect(5, 5, n, 10, **style),
    "outline": lambda c, n, **style: c.rect(n, 5, 10, 10, outline=1, **style),
    "rounded": lambda c, n, **style: c.rect(5, 5, n, 10, radius=2, **style),
    "circle": lambda c, n, **style: c.circle(5, 5, n, **style),
    "line": lambda c, n, **style: c.line(0, 0, n, 9, **style),
    "triangle": lambda c, n, **style: c.triangle((0, 0), (n, 0), (0, 9), **style),
    "quad": lambda c, n, **style: c.quad((0, 0), (n, 0), (9, 9), (0, 9), outline=1, **style),
    "image": lambda c, n, **style: c.image(IMAGE, n, 5, **style),
    "image's angle": lambda c, n, **style: c.image(IMAGE, 5, 5, angle=n, **style),
    "nine-slice": lambda c, n, **style: c.nine_slice(NineSlice(IMAGE, 2), n, 5, 9, 9, **style),
    "text": lambda c, n, **style: c.text("Hi", n, 5, **style),
    "text's size": lambda c, n, **style: c.text("Hi", 5, 5, size=n, **style),
}
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@st.composite
def stars(draw):
    """Polygons with a corner on each of several rays from one point."""
    radii = draw(st.lists(st.floats(1, 40), min_size=3, max_size=14))
    return [Vec2.from_angle(360 * i / len(radii), radius) for i, radius in enumerate(radii)]


@st.composite
def skylines(draw):
    """Polygons on a grid, full of repeated corners and corners in line."""
    columns = draw(
        st.lists(st.tuples(st.integers(-3, -1), st.integers(1, 3)), min_size=1, max_size=12)
    )
    top = [Vec2(i + d, y) for i, (y, _) in enumerate(columns) for d in (0, 1)]
    bottom = [Vec2(i + d, y) for i, (_, y) in enumerate(columns) for d in (0, 1)]
    scale, angle = draw(st.sampled_from([1, 0.1])), draw(st.sampled_from([0, 17]))
    return [corner.rotated(angle) * scale for corner in top + bottom[::-1]]


def area_of(points):
    return abs(sum(points[i - 1].cross(point) for i, point in enumerate(points))) / 2


def pixels_of(quads):
    """Each pixel's centre, once for every quad that covers it."""
    grid = [(x, y) for x in range(16) for y in range(16)]
    return sorted((x, y) for quad in quads for x, y in grid if quad.covers(x + 0.5, y + 0.5))


def test_a_rect_and_a_point_are_solid_quads_from_their_top_left(canvas, shown):
    canvas.rect(1, 2, 30, 40, color=Color(1, 2, 3, 4))
    canvas.point(np.float32(5), np.int64(6))
    assert [(quad.box, quad.color, quad.kind) for quad in shown(canvas)] == [
        ((1, 2, 30, 40), (1, 2, 3, 4), QuadKind.SOLID),
        ((5, 6, 1, 1), Color.WHITE, QuadKind.SOLID),
    ]


@given(st.integers(-7, 7), st.integers(-7, 7), st.integers(1, 5))
def test_a_rects_outline_lies_inside_it_and_covers_no_pixel_twice(shown, width, height, outline):
    canvas = Canvas(16, 16)
    canvas.rect(8, 8, width, height, outline=outline)
    xs, ys = range(*sorted((8, 8 + width))), range(*sorted((8, 8 + height)))
    hole = {(x, y) for x in xs[outline:-outline] for y in ys[outline:-outline]}
    assert pixels_of(shown(canvas)) == [(x, y) for x in xs for y in ys if (x, y) not in hole]


def test_circles_and_round_corners_are_rounded_boxes(canvas, shown):
    canvas.circle(50, 40, 10, outline=2)
    canvas.rect(0, 0, 30, 8, radius=99)
    assert [(quad.kind, quad.box, quad.source) for quad in shown(canvas)] == [
        (QuadKind.ROUNDED, (40, 30, 20, 20), (20, 20, 10, 2)),
        (QuadKind.ROUNDED, (0, 0, 30, 8), (30, 8, 4, 0)),
    ]


@pytest.mark.parametrize(
    ("ends", "pixels"),
    [
        ((2, 5, 4, 5), [(2, 5), (3, 5)]),
        ((4, 5, 2, 5), [(2, 5), (3, 5)]),
        ((5, 2, 5, 4), [(5, 2), (5, 3)]),
        ((5, 4, 5, 2), [(5, 2), (5, 3)]),
    ],
)
def test_a_thin_level_line_covers_the_same_row_in_either_direction(canvas, shown, ends, pixels):
    canvas.line(*ends)
    assert pixels_of(shown(canvas)) == pixels


def test_a_slanted_line_is_centred_on_its_ends(canvas, shown):
    canvas.line(10, 10, 40, 50, thickness=4)
    (quad,) = shown(canvas)
    assert quad.transform.apply(0, 0.5) == pytest.approx((10, 10), abs=1e-4)
    assert quad.transform.apply(1, 0.5) == pytest.approx((40, 50), abs=1e-4)
    assert (quad.area, quad.kind) == (pytest.approx(200, abs=1e-2), QuadKind.ROUNDED)


@given(stars() | skylines(), st.booleans(), st.integers(0, 30))
def test_a_polygons_triangles_add_up_to_its_area(shown, points, backward, start):
    start %= len(points)
    points = (points[start:] + points[:start])[:: -1 if backward else 1]
    canvas = Canvas(100, 100)
    canvas.polygon(iter(points))
    assert sum(quad.area for quad in shown(canvas)) == pytest.approx(
        area_of(points), rel=1e-4, abs=1e-4
    )


def test_a_concave_polygon_leaves_its_notch_empty(canvas, shown):
    canvas.polygon([(0, 0), (3, 0), (3, 9), (6, 9), (6, 0), (9, 0), (9, 12), (0, 12), (0, 0)])
    quads = shown(canvas)
    counts = [sum(quad.covers(x, 4.1) for quad in quads) for x in (1.3, 4.3, 7.3)]
    assert counts == [1, 0, 1]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=9), st.integers(0, 2))
def test_any_scribble_ends_and_stays_near_its_points(shown, points, outline):
    canvas = Canvas(100, 100)
    canvas.polygon(points, outline=outline)
    for quad in shown(canvas):
        for corner in ((0, 0), (1, 0), (0, 1)):
            nearest = min(map(quad.transform.apply(*corner).distance_to, points))
            assert nearest <= 2 * outline + 1e-4


@given(st.integers(3, 12), st.floats(0.5, 4))
def test_an_outline_covers_its_perimeter_times_its_thickness(shown, sides, thickness):
    points = [Vec2.from_angle(360 * i / sides, 30) for i in range(sides)]
    canvas = Canvas(100, 100)
    canvas.polygon(points, outline=thickness)
    expected = points[0].distance_to(points[1]) * sides * thickness
    assert sum(quad.area for quad in shown(canvas)) == pytest.approx(expected, rel=1e-4)


def test_shapes_with_no_extent_draw_nothing(canvas, shown):
    canvas.circle(5, 5, 0)
    canvas.circle(5, 5, -3)
    canvas.line(5, 5, 5, 5)
    canvas.line(0, 0, 5, 5, thickness=0)
    canvas.triangle((0, 0), (1, 1), (2, 2))
    canvas.polygon([])
    canvas.text("", 5, 5)
    assert shown(canvas) == []


@each_call
@pytest.mark.parametrize("number", [math.nan, math.inf, -math.inf])
def test_a_number_that_is_not_finite_draws_nothing_and_spoils_nothing(canvas, shown, call, number):
    call(canvas, number)
    canvas.point(1, 2)
    assert [quad.box for quad in shown(canvas)] == [(1, 2, 1, 1)]


@each_call
@pytest.mark.parametrize("number", [1e39, -1e300, 1e-320])
def test_a_number_beyond_single_precision_spoils_nothing(canvas, shown, call, number):
    call(canvas, number)
    canvas.point(1, 2)
    assert shown(canvas)[-1].box == (1, 2, 1, 1)


@each_call
def test_every_call_takes_a_colour_and_a_z(canvas, shown, call):
    canvas.point(0, 0)
    call(canvas, 7, color=Color.RED, z=-1)
    *under, top = shown(canvas)
    assert ({quad.color for quad in under}, top.color) == ({Color.RED}, Color.WHITE)


@each_call
@pytest.mark.parametrize("color", ["blue", "#fff", (255, 0), (1.0, 0.5, 0.0, 1.0), None])
def test_a_colour_of_another_type_is_answered_with_an_example(canvas, shown, call, color):
    with pytest.raises(TypeError, match=r"takes a Color, such as"):
        call(canvas, 7, color=color)
    assert shown(canvas) == []


@each_call
@pytest.mark.parametrize("color", [(255, 0, 9), (255, 0, 9, 128)])
def test_a_plain_tuple_draws_as_its_colour_does(canvas, shown, call, color):
    call(canvas, 7, color=color)
    assert {quad.color for quad in shown(canvas)} == {Color(*color)}


def test_a_position_that_is_no_number_is_refused(canvas):
    with pytest.raises(TypeError, match="must be numbers"):
        canvas.rect("1", 2, 3, 4)


@given(
    st.lists(
        st.tuples(
            stars() | skylines() | st.lists(st.sampled_from([(0, 0), (9, 1), (1, math.nan)])),
            st.fixed_dictionaries({"outline": st.integers(0, 2), "z": st.integers(0, 1)}),
            st.sampled_from([(1, 1), (2, 2), (1, -3)]),
        ),
        max_size=5,
    )
)
def test_polygons_drawn_together_are_cut_as_each_would_be_alone(shown, polygons):
    def drawn(polygons):
        canvas = Canvas(100, 100)
        for points, style, scale in polygons:
            with canvas.scaled(*scale):
                canvas.polygon(points, **style)
                canvas.point(0, 0, z=style["z"])
        return shown(canvas)

    by_z = sorted(polygons, key=lambda each: each[1]["z"])
    assert drawn(polygons) == [quad for each in by_z for quad in drawn([each])]


def test_a_polygon_keeps_the_points_that_it_had_when_drawn(canvas, shown):
    points = np.array([(0.0, 0.0), (4.0, 0.0), (0.0, 4.0)])
    canvas.polygon(points)
    points *= 2
    assert [quad.area for quad in shown(canvas)] == [8]


def test_copies_of_a_notched_shape_each_stay_where_they_were_drawn(canvas, shown):
    notched = [(0, 0), (1, 0), (1, 3), (3, 3), (3, 0), (4, 0), (4, 4), (0, 4)]
    for left, scale in ((0, 1), (6, 2)):
        canvas.polygon([(left + x * scale + 0.01, y * scale) for x, y in notched])
    small = [(x, y) for x in range(4) for y in range(4) if x in (0, 3) or y == 3]
    large = [(6 + x, y) for x in range(8) for y in range(8) if (x // 2, y // 2) in small]
    assert pixels_of(shown(canvas)) == small + large


def test_a_memo_gives_each_frame_its_own_polygons():
    def quads(memo, x, points, split, outline, z):
        canvas = Canvas(64, 64)
        with canvas.translated(x, 0):
            canvas.polygon(points[:split], outline=outline, z=z)
            canvas.polygon(points[split:], outline=outline, color=Color.BLACK)
        return canvas.finish(memo=memo).passes[0].draws[0].batch.array.tobytes()

    points = [(0, 0), (9, 0), (9, 9), (2, 7), (0, 20), (9, 20), (9, 29)]
    other = [*points[:-1], (5, 40)]
    frames = [(1, points, 3, 0, 0), (2, points, 3, 0, 0), (2, points, 4, 0, 0), (2, other, 4, 0, 0)]
    frames += [(2, other, 4, 1, 0), (2, other, 4, 2, 0), (2, other, 4, 2, 1), (3, other, 4, 0, 0)]
    memo = FrameMemo()
    assert [quads(memo, *each) for each in frames] == [quads(None, *each) for each in frames]
