"""The window, errors, bad input and memory."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import QUAD, Blend, Canvas, Image, Particles, QuadKind, Quads, RenderTarget
from tussock.render_soft import SoftRenderer
from tussock.values import Color, Presentation, Transform, TussockError

pytestmark = pytest.mark.filterwarnings("error")
MEGABYTE = 1 << 20


class Window:
    def __init__(self):
        self.shown = []

    def present_pixels(self, rgba, width, height):
        self.shown.append((bytes(rgba), len(rgba), width, height))


@pytest.fixture
def memory():
    tracemalloc.start()
    yield tracemalloc.get_traced_memory
    tracemalloc.stop()


def test_present_hands_the_window_rgba_with_the_top_row_first():
    window, canvas = Window(), Canvas(1, 2)
    renderer = SoftRenderer(window)
    canvas.point(0, 0, color=Color(1, 2, 3))
    renderer.render(canvas.finish(Color(4, 5, 6)))
    assert not window.shown
    renderer.present()
    assert renderer.presentation is Presentation.PIXELS
    assert window.shown == [(bytes([1, 2, 3, 255, 4, 5, 6, 255]), 8, 1, 2)]


def test_nothing_is_presented_without_a_picture():
    window = Window()
    renderer = SoftRenderer(window)
    renderer.present()
    renderer.render(Canvas(0, 9).finish())
    renderer.present()
    renderer.render(Canvas(9, 9).finish())
    renderer.close()
    renderer.present()
    assert not window.shown


def test_a_frame_may_be_16384_a_side_and_no_more():
    renderer, canvas = SoftRenderer(), Canvas(2, 16384)
    canvas.triangle((0, -9), (1e6, 0), (0, 1e6), color=Color.RED)
    renderer.render(canvas.finish())
    assert (renderer.read_pixels() == Color.RED).all()
    with pytest.raises(TussockError, match=r"2x16385.*at most 16384"):
        renderer.render(Canvas(2, 16385).finish())


def test_a_closed_renderer_says_so():
    renderer = SoftRenderer()
    renderer.close()
    with pytest.raises(RuntimeError, match="closed"):
        renderer.render(Canvas(1, 1).finish())


def test_light_brighter_than_its_alpha_reads_back_clamped():
    renderer, canvas = SoftRenderer(), Canvas(1, 1)
    with canvas.blended(Blend.ADD):
        canvas.point(0, 0, color=Color(200, 17, 0))
    renderer.render(canvas.finish(Color(0, 0, 0, 51)))
    assert renderer.read_pixels().tolist() == [[[255, 85, 0, 51]]]


def test_multiplying_by_added_light_brightens():
    renderer, canvas, light = SoftRenderer(), Canvas(1, 1), RenderTarget(1, 1)
    with canvas.target(light), canvas.blended(Blend.ADD):
        canvas.point(0, 0, color=Color(255, 255, 0))
    with canvas.blended(Blend.MULTIPLY):
        canvas.image(light, 0, 0, anchor=(0, 0))
    renderer.render(canvas.finish(Color(100, 200, 50)))
    assert renderer.read_pixels().tolist() == [[[200, 255, 50, 255]]]


def test_only_the_written_part_of_a_texture_is_converted_again():
    renderer, image, uploads = SoftRenderer(), Image.solid(64, 64), []
    for _ in range(2):
        canvas = Canvas(4, 4)
        canvas.image(image, 0, 0)
        renderer.render(canvas.finish())
        uploads.append(renderer.stats.uploaded_bytes)
        image.texture.write(5, 6, np.zeros((2, 3, 4), np.uint8))
    assert uploads == [64 * 64 * 4, 2 * 3 * 4]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(seed=st.integers(0, 1 << 30), scale=st.sampled_from([1, 1, 1e-300, 1e-20, 1e20, 1e300]))
def test_any_numbers_at_all_stay_inside_their_clip(seed, scale):
    random = np.random.default_rng(seed)
    odd = [0, 0, 0, 1, -3, 40, 70, 1e-30, 1e-44, 1e9, -1e9, 1e30, -1e30, 3e38, np.nan, np.inf]
    quads = np.zeros(int(random.choice([5, 200])), QUAD)
    numbers = quads.view(np.float32).reshape(len(quads), -1)[:, :10]
    numbers[:] = random.uniform(-60, 60, numbers.shape)
    numbers[:, 3:5] *= random.integers(0, 2, (len(quads), 1))
    broken = random.random(numbers.shape) < 0.2
    numbers[broken] = random.choice(odd, broken.sum())
    quads["color"] = 200
    for field, most in (("kind", 6), ("blend", 4), ("texture", 2)):
        quads[field] = random.integers(0, most, len(quads))
    batch = Quads(quads, (Image.solid(5, 3).texture,))
    column = random.choice(odd, 40).astype(np.float32)
    renderer, canvas = SoftRenderer(), Canvas(80, 80)
    with canvas.clipped(5, 5, 70, 70), canvas.transformed(Transform(9, 9, scale, 0, 0, scale)):
        canvas.batch(batch)
        frames = np.arange(20, dtype=np.int32)
        canvas.batch(
            Particles(batch, column.reshape(20, 2), column[20:], column[:20], None, frames)
        )
    renderer.render(canvas.finish(Color.BLUE))
    pixels = renderer.read_pixels()
    pixels[5:75, 5:75] = Color.BLUE
    assert (pixels == Color.BLUE).all()


def test_a_source_that_leaves_its_texture_shows_no_other_texture():
    images = [Image.solid(4, 4, color) for color in (Color.RED, Color.LIME, Color.RED)]
    for kind in (QuadKind.NEAREST, QuadKind.LINEAR):
        for size in (9, 70):
            renderer, canvas = SoftRenderer(), Canvas(size, size)
            quads = np.array([(0, size, size * 1j, (-5, -5, 15, 15), 255, 1, kind, 0)], QUAD)
            canvas.batch(Quads(quads, tuple(image.texture for image in images)))
            renderer.render(canvas.finish())
            assert (renderer.read_pixels() == Color.LIME).all()


def test_working_memory_does_not_grow_with_the_number_or_size_of_quads(memory):
    canvas, image = Canvas(1500, 1500), Image.solid(2, 2)
    shapes = Quads(np.array([(0, 1, 1j, 0, 255, 0, QuadKind.SOLID, 0)], QUAD))
    canvas.batch(Particles(shapes, np.random.default_rng(0).random((500_000, 2), "f") * 1500))
    canvas.image(image, 750, 750, scale=2000, angle=30, filter="linear", color=Color.RED)
    frame, renderer = canvas.finish(), SoftRenderer()
    renderer.render(frame)
    assert memory()[1] < 90 * MEGABYTE
    assert (renderer.read_pixels() == Color.RED).all()


def test_the_memory_of_images_that_are_gone_is_given_back(memory):
    renderer, canvas = SoftRenderer(), Canvas(4, 4)
    canvas.image(Image.solid(2048, 2048), 0, 0)
    renderer.render(canvas.finish())
    assert memory()[0] > 32 * MEGABYTE
    del canvas
    renderer.render(Canvas(4, 4).finish())
    assert memory()[0] < 4 * MEGABYTE
    assert renderer.stats.resources == 0
