"""Every fast path draws what the plain rules say."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import QUAD, Blend, Canvas, Image, Particles, QuadKind, Quads
from tussock.render_soft import SoftRenderer
from tussock.values import Color, Transform

pytestmark = pytest.mark.filterwarnings("error")
GREY = Color(90, 110, 130)


def drawn(frame):
    renderer = SoftRenderer()
    renderer.render(frame)
    return renderer.read_pixels()


def sheet(random):
    pixels = random.integers(0, 256, (24, 40, 4), np.uint8)
    pixels[..., 3] = random.choice([0, 90, 255, 255], (24, 40))
    return Image.from_array(pixels).texture


def random_quads(random, count, size, kinds, pose):
    quads = np.zeros(count, QUAD)
    width, height = random.uniform(0.2, 1, (2, count)) * size
    turn = {"upright": 1, "quarter": 1j}.get(pose) or np.exp(7j * random.random(count))
    mirror_x, mirror_y = random.choice([-1, 1], (2, count))
    quads["u"], quads["v"] = width * turn * mirror_x, height * turn * 1j * mirror_y
    if pose == "sheared":
        quads["v"] += quads["u"] * 0.4
    centre = random.uniform(0, 96, count) + 1j * random.uniform(0, 80, count)
    quads["origin"] = centre - (quads["u"] + quads["v"]) / 2
    quads["kind"], quads["color"] = random.choice(kinds, count), random.integers(0, 256, (count, 4))
    quads["color"][random.random(count) < 0.6, 3] = 255
    quads["source"] = random.uniform((0, 0, 1, 1), (20, 12, 20, 12), (count, 4))
    quads["texture"] = random.integers(0, 2, count)
    radius = np.minimum(width, height) / 2 * random.choice([0, 0.4, 1], count)
    boxes = np.stack([width, height, radius, random.choice([0, 0, 0.5, 4, 99], count)], axis=1)
    rounded = quads["kind"] == QuadKind.ROUNDED
    quads["source"][rounded] = boxes[rounded]
    return Quads(quads, (sheet(random), sheet(random)))


@pytest.mark.parametrize("kind", list(QuadKind), ids=lambda kind: kind.name)
@pytest.mark.parametrize("pose", ["upright", "quarter", "turned", "sheared"])
@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    seed=st.integers(0, 1 << 30),
    size=st.sampled_from([1.5, 9, 40, 120]),
    blend=st.sampled_from(Blend),
    scale=st.sampled_from([(1, 1), (1.3, 1.3), (1.4, 0.7)]),
)
def test_one_quad_is_within_two_levels_of_the_rules(ideal, kind, pose, seed, size, blend, scale):
    canvas = Canvas(96, 80)
    quads = random_quads(np.random.default_rng(seed), 1, size, [kind], pose)
    with canvas.clipped(3, 2, 90, 75), canvas.scaled(*scale), canvas.blended(blend):
        canvas.batch(quads, color=Color(255, 230, 255, 250))
    frame = canvas.finish(GREY)
    assert abs(drawn(frame) - ideal(frame)).max() <= 2


@pytest.mark.parametrize("blends", [(0,), (1,), (2,), (0, 1), (0, 1, 2)], ids=str)
@pytest.mark.parametrize("pose", ["upright", "turned"])
def test_crowds_of_large_and_small_quads_keep_their_order(ideal, blends, pose):
    random, canvas = np.random.default_rng(5), Canvas(96, 80)
    for count, size in ((150, 14), (3, 120), (60, 40), (2, 90), (300, 9)):
        quads = random_quads(random, count, size, list(QuadKind), pose)
        quads.array["blend"] = random.choice(blends, count)
        canvas.batch(quads, color=Color(40, 40, 40) if blends == (1,) else Color.WHITE)
    frame = canvas.finish(GREY)
    assert (abs(drawn(frame) - ideal(frame)).max(axis=-1) > 3).mean() < 0.002


def test_culling_drops_nothing_that_shows_under_a_turned_camera(ideal):
    random, canvas = np.random.default_rng(8), Canvas(40, 30)
    quads = random_quads(random, 300, 9, list(QuadKind), "turned")
    shapes = random_quads(random, 3, 30, [QuadKind.SOLID, QuadKind.ROUNDED], "upright")
    shapes.array["origin"] = 20
    particles = Particles(
        shapes,
        random.uniform(-60, 160, (300, 2)).astype(np.float32),
        angles=random.uniform(0, 360, 300).astype(np.float32),
        scales=random.uniform(-1, 1, 300).astype(np.float32),
        frames=np.arange(300, dtype=np.int32),
    )
    with canvas.transformed(Transform.of(10, -40, 35, (0.8, 1.1))):
        canvas.batch(particles)
        canvas.batch(Quads(quads.array, quads.textures, retained=True))
    frame = canvas.finish(GREY)
    assert (abs(drawn(frame) - ideal(frame)).max(axis=-1) > 3).mean() < 0.002


@settings(derandomize=True, deadline=None, max_examples=60)
@given(shift=st.integers(0, 99), step=st.integers(3, 9))
def test_triangles_meet_along_diagonals_that_pass_through_the_points_that_are_tested(shift, step):
    canvas, half = Canvas(40, 40), Color(255, 255, 255, 128)
    lines = np.arange(-2, 16) * step + shift / 100
    for x, y in np.ndindex(len(lines) - 1, len(lines) - 1):
        (left, right), (top, bottom) = lines[x : x + 2], lines[y : y + 2]
        canvas.triangle((left, top), (right, top), (right, bottom), color=half)
        canvas.triangle((left, bottom), (right, bottom), (left, top), color=half)
    assert (drawn(canvas.finish())[..., 0] == 128).all()
