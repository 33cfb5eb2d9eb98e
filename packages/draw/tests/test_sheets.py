import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import Animation, Canvas, Image, NineSlice, SpriteSheet
from tussock.values import UnknownNameError

NOISE = Image.from_array(np.random.default_rng(1).integers(0, 256, (24, 32, 4), np.uint8))
PANEL = NOISE.subimage(5, 7, 12, 10)


def test_frames_are_cut_in_reading_order_past_margin_and_spacing():
    sheet = SpriteSheet(NOISE, 9, 10, margin=1, spacing=2)
    assert [(frame.x, frame.y) for frame in sheet.frames] == [
        (x, y) for y in (1, 13) for x in (1, 12, 23)
    ]
    assert {frame.size for frame in sheet.frames} == {(9, 10)}


def test_summed_ticks_show_each_frame_for_equally_long():
    animation, elapsed, frames = Animation([4, 5, 6], fps=10), 0.0, []
    for _ in range(1800):
        frames.append(animation.frame_at(elapsed))
        elapsed += 1 / 60
    assert frames == ([4] * 6 + [5] * 6 + [6] * 6) * 100
    assert not animation.finished_at(elapsed)


def test_an_animation_that_does_not_loop_rests_on_its_last_frame():
    animation = Animation(range(4), fps=8, loop=False)
    assert animation.duration == 0.5
    assert [animation.frame_at(time) for time in (-1, 0.2, 0.5, 99)] == [0, 1, 3, 3]
    assert [animation.finished_at(time) for time in (0.49, 0.5)] == [False, True]


def test_a_sheet_finds_an_animation_or_offers_the_nearest():
    sheet = SpriteSheet(NOISE, 8, 8, {"walk": Animation([2, 7], fps=1)})
    assert sheet.frame_at("walk", 1.5) is sheet.frames[7]
    with pytest.raises(UnknownNameError, match="Did you mean 'walk'"):
        sheet.animation("wlak")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Animation([]), "at least one frame"),
        (lambda: Animation([0], fps=0), "positive fps"),
        (lambda: Animation([0], fps=math.nan), "positive fps"),
        (lambda: SpriteSheet(NOISE, 0, 8), "positive size"),
        (lambda: SpriteSheet(NOISE, 33, 8), "No 33x8 frame fits"),
        (lambda: SpriteSheet(NOISE, 8, 8, {"run": Animation([12])}), "'run' uses frame 12.* 11"),
        (lambda: NineSlice(PANEL, 6), "does not fit"),
        (lambda: NineSlice(PANEL, (1, -1, 1, 1)), "does not fit"),
        (lambda: NineSlice(PANEL, 2, scale=0), "must be positive"),
    ],
)
def test_a_bad_definition_is_refused_when_it_is_made(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@given(
    st.tuples(*[st.integers(0, 4)] * 4),
    st.sampled_from([0.75, 1, 2]),
    st.booleans(),
    st.floats(0.5, 50),
    st.floats(0.5, 50),
)
def test_a_nine_slice_covers_its_rectangle_once_from_within_its_image(
    shown, border, scale, stretch, width, height
):
    canvas = Canvas(100, 100)
    canvas.nine_slice(NineSlice(PANEL, border, scale=scale, stretch=stretch), 10, 20, width, height)
    quads = shown(canvas)
    boxes, sources = np.array([q.box for q in quads]), np.array([q.source for q in quads])
    starts, ends = boxes[:, :2], boxes[:, :2] + boxes[:, 2:]
    assert [*starts.min(0), *ends.max(0)] == pytest.approx([10, 20, 10 + width, 20 + height])
    assert sum(quad.area for quad in quads) == pytest.approx(width * height, rel=1e-4)
    shared = (np.minimum(ends, ends[:, None]) - np.maximum(starts, starts[:, None])).clip(0)
    assert np.triu(shared.prod(axis=2), 1).max() < 1e-3
    assert (sources[:, :2] >= (5, 7)).all()
    assert (sources[:, :2] + sources[:, 2:] <= (17.001, 17.001)).all()


@pytest.mark.parametrize("size", [(61, 47), (5, 3)])
def test_a_repeating_nine_slice_distorts_nothing_even_when_cropped(canvas, shown, size):
    panel = NineSlice(PANEL, (1, 2, 3, 4), scale=2)
    canvas.nine_slice(panel, 0, 0, *size)
    quads = shown(canvas)
    assert panel.border == (2, 4, 6, 8)
    assert len(quads) >= 4
    for quad in quads:
        assert quad.box[2:] == pytest.approx((quad.source[2] * 2, quad.source[3] * 2))


@pytest.mark.parametrize(
    "panel", [NineSlice(PANEL, 3, stretch=True), NineSlice(Image.solid(12, 10), 3)]
)
def test_a_stretched_or_plain_nine_slice_is_nine_quads_with_whole_corners(canvas, shown, panel):
    canvas.nine_slice(panel, 0, 0, 150, 90)
    boxes = [quad.box for quad in shown(canvas)]
    assert (len(boxes), boxes[0], boxes[-1]) == (9, (0, 0, 3, 3), (147, 87, 3, 3))


def test_a_vast_nine_slice_has_a_bounded_number_of_quads():
    assert len(NineSlice(PANEL, 3).quads(1e12, 10)) < 2000


@pytest.mark.parametrize("width", [0, -5, math.nan, math.inf])
def test_a_nine_slice_with_no_real_size_draws_nothing(canvas, shown, width):
    canvas.nine_slice(NineSlice(PANEL, 3), 0, 0, width, 20)
    assert shown(canvas) == []


@pytest.mark.parametrize(("kind", "sizes"), [(SpriteSheet, (8, 8)), (NineSlice, (2,))])
def test_a_path_in_place_of_the_image_says_how_to_load_it(kind, sizes):
    with pytest.raises(TypeError, match=r"Image\.load"):
        kind("walker.png", *sizes)


def test_bare_frames_in_place_of_an_animation_are_refused():
    with pytest.raises(TypeError, match="'walk' must be an Animation"):
        SpriteSheet(NOISE, 8, 8, {"walk": [0, 1]})


def test_rows_become_animations():
    sheet = SpriteSheet.from_rows(Image.solid(26, 16), 8, 8, ["up", "down"], fps=5)
    assert dict(sheet.animations) == {
        "up": Animation((0, 1, 2), 5),
        "down": Animation((3, 4, 5), 5),
    }


@given(st.floats(-3, 40), st.floats(0, 1), st.booleans(), st.sampled_from([None, (0.1, 0.05, 2)]))
def test_a_frame_shows_throughout_its_span(elapsed, part, loop, durations):
    animation = Animation([4, 5, 6], fps=12, loop=loop, durations=durations)
    step, start, stop = animation.step_span(elapsed)
    frame = animation.frames[step % len(animation.frames)]
    assert frame == animation.frame_at(elapsed)
    if start < stop:
        assert animation.frame_at(start + (stop - start) * part) == frame
    if loop:
        assert start - 1e-5 < elapsed < stop + 1e-5
