"""The pixels of gradients and polylines on both renderers, beside their definitions."""

from collections import deque
from contextlib import closing
from importlib.metadata import entry_points
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import Blend, Canvas, FrameMemo, Gradient
from tussock.game import Game
from tussock.scenegraph import Node2D, WorldView
from tussock.testing.contracts.renderer_support import centres, expect, shot
from tussock.text import FontStack
from tussock.values import BackendUnavailableError, Color, UnknownNameError, Vec2

RED, BLUE, WHITE = Color.RED, Color.BLUE, Color.WHITE
HALF = 255, 255, 255, 128
SIDE = 96


@pytest.fixture(scope="module", params=["soft", "wgpu"])
def draw(request):
    """Returns the pixels of one canvas call, made inside a scope if one is named."""
    try:
        renderer = entry_points(group="tussock.renderers")[request.param].load()()
    except BackendUnavailableError as error:
        pytest.skip(f"needs system package: mesa-vulkan-drivers ({error})")

    def draw(call, *arguments, scope=("faded", 1), clear=Color.BLACK, **options):
        canvas = Canvas(SIDE, SIDE)
        with getattr(canvas, scope[0])(*scope[1:]):
            getattr(canvas, call)(*arguments, **options) if type(call) is str else call(canvas)
        return shot(renderer, canvas, clear).astype(int)

    with closing(renderer):
        yield draw


X, Y = centres(Canvas(SIDE, SIDE))
STOPS = {0: RED, 0.25: WHITE, 1: BLUE}


def colors_at(positions):
    channels = np.array(list(STOPS.values())).T
    return np.dstack([np.interp(positions, list(STOPS), each) for each in channels])


def distance_to(points):
    pixels, nearest = X + Y * 1j, np.inf
    for a, b in pairwise([complex(*each) for each in points]):
        part = ((pixels - a) / (b - a)).real.clip(0, 1) if a != b else 0
        nearest = np.minimum(nearest, abs(pixels - a - (b - a) * part))
    return nearest


@pytest.mark.parametrize(
    ("options", "positions"),
    [
        ({}, Y / SIDE),
        ({"angle": 0}, X / SIDE),
        ({"angle": 180}, 1 - X / SIDE),
        ({"angle": -90}, 1 - Y / SIDE),
        ({"angle": 45}, (X + Y) / SIDE / 2),
        ({"radial": True}, np.hypot(X - 48, Y - 48) / 48),
    ],
)
def test_a_gradient_fills_a_rect(draw, options, positions):
    pixels = draw("rect", 0, 0, SIDE, SIDE, color=Gradient(STOPS, **options))
    expect(pixels, colors_at(positions), 3)


@pytest.mark.parametrize("radial", [False, True])
@pytest.mark.parametrize(
    ("call", "box", "options"),
    [
        ("rect", (8, 8, 80, 80), {"radius": 12}),
        ("rect", (8, 8, 80, 80), {"outline": 5}),
        ("rect", (88, 88, -80, -80), {"radius": 12, "outline": 3}),
        ("rect", (8, 8, 80, 80), {"radius": 4, "outline": 10}),
        ("circle", (48, 48, 40), {}),
        ("circle", (48, 48, 40), {"outline": 6}),
    ],
)
def test_a_gradient_has_the_shape_that_a_colour_has(draw, call, box, options, radial):
    coverage = draw(call, *box, **options)[..., :1] / 255
    expected = colors_at(np.hypot(X - 48, Y - 48) / 40 if radial else (Y - 8) / 80) * coverage
    pixels = draw(call, *box, color=Gradient(STOPS, radial=radial), **options)
    expect(pixels[..., :3], expected[..., :3], 40)
    assert abs(pixels - expected)[..., :3].mean() < 1


def test_a_fade_to_transparent_does_not_darken(draw):
    fade = Gradient([WHITE, Color.TRANSPARENT])
    expect(draw("rect", 0, 0, SIDE, SIDE, color=fade, clear=WHITE), WHITE, 1)
    expect(draw("polyline", [(0, 0), (90, 90)], color=fade, thickness=30, clear=WHITE), WHITE, 1)


def test_equal_gradients_share_a_texture_and_a_batch():
    canvas = Canvas(8, 8)
    for width in 3, 4:
        canvas.rect(0, 0, width, 2, color=Gradient([RED, (0, 0, 255)]))
        canvas.polyline([(0, 0), (4, 4)])
    (only,) = canvas.finish().passes[0].draws
    assert len(only.batch.textures) == 1


PLACES = st.tuples(st.floats(-10, 106), st.floats(-10, 106))
STEPS = st.lists(st.tuples(st.integers(-4, 5), st.integers(-4, 5)), min_size=2, max_size=40)
PATHS = st.lists(PLACES, min_size=2, max_size=6) | STEPS.map(lambda each: np.cumsum(each, 0) + 40)


@settings(max_examples=60)
@given(
    points=PATHS, thickness=st.floats(2, 24), alpha=st.sampled_from([128, 255]), ring=st.booleans()
)
def test_a_round_line_covers_what_is_near_it_once(draw, points, thickness, alpha, ring):
    color = WHITE.with_alpha(alpha)
    reds = draw("polyline", points, color=color, thickness=thickness, closed=ring)[..., 0]
    assert set(np.unique(reds)) <= {0, alpha}
    if np.ptp(points, axis=0).max() > 0.01:
        beyond = distance_to([*points, points[0]] if ring else points) - thickness / 2
        assert reds[beyond < -0.25].all()
        assert not reds[beyond > 0.25].any()


@settings(max_examples=40)
@given(
    points=PATHS,
    join=st.sampled_from(["miter", "bevel"]),
    cap=st.sampled_from(["butt", "square"]),
    thickness=st.tuples(st.floats(0, 20), st.floats(0, 20)),
)
def test_no_join_cap_or_taper_is_blended_twice(draw, points, join, cap, thickness):
    pixels = draw("polyline", points, color=HALF, thickness=thickness, join=join, cap=cap)
    assert pixels[..., 0].max() <= 128


def test_the_joins_and_caps_have_their_shapes(draw):
    def covered(**options):
        return draw("polyline", [(20, 20), (70, 20), (70, 70)], thickness=20, **options)[..., 0] > 0

    areas = [covered(join=join, cap="butt").sum() for join in ("miter", "round", "bevel")]
    assert areas == pytest.approx([2000, 1900 + np.pi * 25, 1950], abs=6)
    square = covered(join="miter", cap="square")
    assert square[10:30, 10:80].all()
    assert square.sum() == 2400


def test_thickness_and_colour_go_by_distance_unless_each_point_has_its_own(draw):
    points = [(0, 48), (10, 48), (96, 48)]
    pixels = draw("polyline", points, thickness=(4, 52), color=Gradient(STOPS), cap="butt")
    assert pixels[..., :3].any(axis=2).sum(axis=0) == pytest.approx(4 + X[0] / 2, abs=1)
    expect(pixels[48:49], colors_at(X[:1] / SIDE), 7)
    heights = draw("polyline", points, thickness=[0, 40, 0])[..., 0].sum(axis=0) / 255
    assert heights == pytest.approx(np.interp(X[0], [0, 10, 96], [0, 40, 0]), abs=1)


HAIRPIN = [(10, 10), (40, 14), (12, 16), (30, 4)]


@pytest.mark.parametrize("scope", [("faded", 0.5), ("blended", Blend.ADD)])
def test_an_opaque_line_is_blended_once_in_a_scope(draw, scope):
    pixels = draw("polyline", HAIRPIN, color=(100, 0, 0), thickness=8, scope=scope)
    assert len(np.unique(pixels[..., 0])) == 2


def test_a_line_that_overlaps_itself_is_placed_as_any_other(draw):
    def plain(canvas, color=HALF):
        canvas.polyline(HAIRPIN, color=color, thickness=8)

    def recorded(canvas):
        with canvas.record() as recording:
            plain(canvas)
        canvas.recording(recording)

    def turned(paint):
        def call(canvas):
            with canvas.clipped(0, 0, 70, 96), canvas.rotated(25), canvas.scaled(2, 3):
                paint(canvas)

        return draw(call)[..., :3]

    expected = turned(lambda canvas: plain(canvas, (128, 128, 128)))
    expect(turned(plain), expected, share=0.001)
    expect(turned(recorded), expected, share=0.01)


@pytest.mark.parametrize("pixel_art", [False, True])
def test_a_node_draws_a_translucent_line_under_a_camera(play, pixel_art):
    class Trail(Node2D):
        color = HALF

        def on_draw(self, canvas, view):
            canvas.polyline(HAIRPIN, color=self.color, thickness=8)

    world = WorldView()
    trail = world.add_node(Trail(x=20, y=20, angle=10))
    options = {"window_size": (200, 200), "background": Color.BLACK, "pixel_art": pixel_art}
    h = play(Game(world, width=SIDE, height=SIDE, **options))
    h.game.players.primary.camera.zoom = 1.5
    h.step(2)
    translucent, trail.color = np.array(h.screenshot()), (128, 128, 128)
    h.step()
    assert translucent[..., 0].sum() > 128 * 1000
    expect(translucent, np.array(h.screenshot()), share=0.001)


def test_lines_keep_their_order_among_other_calls(draw):
    def paint(canvas):
        canvas.polyline(HAIRPIN, color=(0, 255, 0, 254), thickness=8, z=1)
        canvas.polyline([(np.nan, 0), (5, 5)])
        canvas.rect(0, 0, 96, 96, color=RED)
        canvas.polyline([(25, 0), (25, 90)], color=BLUE, thickness=6, z=2)

    expect(draw(paint)[12:13, [5, 15, 25, 35]][:, 1:], [[Color.LIME, BLUE, Color.LIME]], 1)


@pytest.mark.parametrize(
    "points",
    [
        np.array(HAIRPIN, np.int16),
        np.asfortranarray(HAIRPIN, np.float32),
        deque(Vec2(*each) for each in HAIRPIN),
        [HAIRPIN[0], (np.inf, 3), *HAIRPIN, HAIRPIN[-1], (np.nan, np.nan)],
    ],
)
def test_points_come_in_any_form(draw, points):
    expect(draw("polyline", points, thickness=5), draw("polyline", HAIRPIN, thickness=5))


@pytest.mark.parametrize("points", [[], np.empty((0, 2)), [(5, 5)], [(5, 5), (5, 5)]])
def test_too_few_points_draw_nothing(draw, points):
    expect(draw("polyline", points, thickness=9, color=HALF), Color.BLACK)


def test_an_array_is_copied_and_a_changed_line_is_not_remembered():
    memo, points, font, lefts = FrameMemo(), np.array([(0.0, 0), (9, 0)]), FontStack(), []
    for _ in range(2):
        canvas = Canvas(32, 32, font=font)
        canvas.polyline(points, cap="butt")
        canvas.text("a", 0, 0)
        points += 5
        lefts.append(canvas.finish(memo=memo).passes[0].draws[0].batch.array["origin"][0].real)
    assert lefts == [0, 5]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda canvas: canvas.polyline(HAIRPIN, thickness=[1, 2, 3]), "each of the 4 points"),
        (lambda canvas: canvas.polyline(HAIRPIN, join="mitre"), "miter"),
        (lambda canvas: canvas.polyline(np.zeros((2, 5))), r"\(n, 2\)"),
        (lambda canvas: canvas.polyline([(0, "a"), (1, 1)]), "numbers"),
        (lambda canvas: canvas.polygon(HAIRPIN, color=Gradient([RED])), "Only a rect"),
        (lambda canvas: Gradient({0: RED, 50: BLUE}), "from 0 to 1"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises((TypeError, ValueError, UnknownNameError), match=message):
        call(Canvas(8, 8))
