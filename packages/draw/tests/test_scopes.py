import math
from contextlib import ExitStack
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import Band, Blend, Canvas
from tussock.values import Color, Transform

numbers = st.floats(-50, 50)
scales = st.floats(0.5, 2) | st.floats(-2, -0.5)
transforms = st.builds(Transform.of, numbers, numbers, numbers, st.tuples(scales, scales))


@given(st.lists(transforms, max_size=4))
def test_nested_transforms_apply_innermost_first_with_clips_between(shown, nest):
    canvas, point = Canvas(100, 100), (4, 6)
    with ExitStack() as scopes:
        for transform in nest:
            scopes.enter_context(canvas.transformed(transform))
            scopes.enter_context(canvas.clipped(-1e5, -1e5, 2e5, 2e5))
        canvas.rect(1, 2, 3, 4)
        reported = canvas.transform.apply(*point)
    for transform in reversed(nest):
        point = transform.apply(*point)
    assert shown(canvas)[0].transform.apply(1, 1) == pytest.approx(point, abs=1e-3)
    assert reported == pytest.approx(point, abs=1e-6)


def test_rotation_is_clockwise_about_its_pivot(canvas):
    with canvas.rotated(90, 10, 10):
        assert canvas.transform.apply(15, 10) == (10, 15)


def test_every_scope_unwinds_on_an_exception(canvas, shown):
    with (
        pytest.raises(ZeroDivisionError),
        canvas.translated(5, 5),
        canvas.clipped(0, 0, 1, 1),
        canvas.faded(0.5),
        canvas.blended(Blend.ADD),
        canvas.in_band(Band.HUD),
        canvas.record(),
    ):
        canvas.point(1 / 0, 0)
    canvas.point(1, 2)
    (quad,) = shown(canvas)
    assert (quad.box, quad.clip) == ((1, 2, 1, 1), (0, 0, 200, 100))
    assert (quad.color, quad.blend) == (Color.WHITE, Blend.ALPHA)


def test_clips_follow_the_transform_and_only_ever_shrink(canvas, shown):
    with canvas.scaled(2), canvas.clipped(10, 10, 500, 20), canvas.clipped(0, 20, 30, 99):
        assert canvas.visible_rect == (10, 20, 20, 10)
        canvas.point(0, 0)
    assert shown(canvas)[0].clip == (20, 40, 40, 20)


@given(
    st.lists(st.integers(0, 200).map(lambda n: n / 2) | st.floats(0, 100), max_size=5),
    st.sampled_from([1, 1.25, 1.9392626, 2, 0.3]),
    st.sampled_from([0, 0.1, 0.5]),
)
def test_clips_that_touch_share_out_every_pixel_once(shown, cuts, scale, pan):
    canvas = Canvas(29, 1)
    with canvas.translated(-pan, 0), canvas.scaled(scale, 1):
        for left, right in pairwise([0, *sorted(cuts), 100]):
            with canvas.clipped(left, 0, right - left, 1):
                canvas.point(0, 0)
    clips = [quad.clip for quad in shown(canvas)]
    assert [x + i for x, _, width, _ in clips for i in range(width)] == list(range(29))


@pytest.mark.parametrize(
    "clip",
    [(300, 0, 9, 9), (5, 5, 0, 9), (20, 20, -9, 9), (math.nan, 0, 9, 9), (0, 0, 9, math.nan)],
)
def test_an_empty_clip_reaches_no_renderer(canvas, clip):
    with canvas.clipped(*clip), canvas.clipped(0, 0, 200, 100):
        canvas.rect(0, 0, 200, 100)
        assert canvas.visible_rect.is_empty
    assert canvas.finish().passes[0].draws == ()


def test_a_clip_may_be_endless(canvas, shown):
    with canvas.clipped(10, 20, math.inf, 30):
        canvas.point(0, 0)
    assert [quad.clip for quad in shown(canvas)] == [(10, 20, 190, 30)]


def test_neighbours_under_equal_clips_are_one_draw(canvas):
    for _ in range(3):
        with canvas.clipped(0, 0, 50, 50):
            canvas.point(0, 0)
    assert [draw.stop - draw.start for draw in canvas.finish().passes[0].draws] == [3]


@pytest.mark.parametrize("scale", [0, math.nan, math.inf])
def test_a_broken_transform_shows_nothing_and_spoils_nothing(canvas, shown, scale):
    with canvas.scaled(scale):
        assert canvas.visible_rect.is_empty
        canvas.rect(1, 1, 5, 5)
        canvas.text("a", 1, 1)
        with canvas.clipped(0, 0, 9, 9):
            canvas.circle(1, 1, 5)
    canvas.point(1, 2)
    assert [quad.box for quad in shown(canvas) if quad.area] == [(1, 2, 1, 1)]


@pytest.mark.parametrize(("opacity", "alpha"), [(0.5, 50), (7, 100), (-1, 0), (math.nan, 0)])
def test_opacities_are_clamped_and_multiply(canvas, shown, opacity, alpha):
    with canvas.faded(0.5), canvas.faded(opacity):
        canvas.point(0, 0, color=Color(9, 8, 7, 200))
        canvas.text("a", 0, 0, color=Color(9, 8, 7, 200))
    assert [quad.color for quad in shown(canvas)] == [(9, 8, 7, alpha)] * 2


def test_the_innermost_blend_wins(canvas, shown):
    with canvas.blended(Blend.ADD):
        canvas.text("a", 0, 0)
        with canvas.blended(Blend.MULTIPLY):
            canvas.point(0, 0)
        with canvas.blended(Blend.ALPHA):
            canvas.point(0, 0)
    assert [quad.blend for quad in shown(canvas)] == [Blend.ADD, Blend.MULTIPLY, Blend.ALPHA]


@pytest.mark.parametrize("scope", [Canvas.blended, Canvas.in_band])
def test_an_unknown_blend_or_band_is_refused(canvas, scope):
    with pytest.raises(ValueError, match="is not a valid B"):
        scope(canvas, 9)
