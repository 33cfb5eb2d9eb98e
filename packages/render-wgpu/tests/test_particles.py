from itertools import product

import numpy as np
import pytest

from tussock.draw import Blend, Canvas, Particles
from tussock.values import Color


def shapes_of(*images, last_blend=Blend.ALPHA):
    canvas = Canvas(1, 1)
    with canvas.record() as recording:
        for image in images:
            canvas.image(image, 0, 0)
        with canvas.blended(last_blend):
            canvas.rect(-2, -1, 5, 3, color=Color(200, 100, 50, 128))
    return recording.draws[0].batch


def drawn(picture, batch):
    canvas = Canvas(64, 64)
    with canvas.translated(3, 2):
        canvas.batch(batch, color=Color(255, 200, 255))
    return picture(canvas, Color.GRAY)


def columns(count):
    """Whole positions and quarter turns, so that no edge is near a pixel's centre."""
    random = np.random.default_rng(3)
    return (
        random.integers(0, 60, (count, 2)).astype(np.float32),
        random.integers(-9, 9, count).astype(np.float32) * 90,
        random.choice([-1, 0, 1, 2], count).astype(np.float32),
        random.integers(0, 256, (count, 4), np.uint8),
        np.array([-(2**31), 2**31 - 1, *random.integers(-9, 9, count - 2)], np.int32),
    )


def test_any_set_of_columns_looks_like_its_quads(renderer, picture, noise):
    shapes = shapes_of(noise(4, 6), noise(2, 2))
    positions, *optional = columns(41)
    for chosen in product(*[(None, column) for column in optional]):
        particles = Particles(shapes, positions, *chosen)
        pixels = drawn(picture, particles)
        assert (renderer.stats.draw_calls, renderer.stats.quads) == (1, 41)
        assert (pixels != Color.GRAY).any()
        assert (pixels == drawn(picture, particles.to_quads())).all()


def test_particles_are_not_expanded_on_the_cpu(picture, noise, monkeypatch):
    particles = Particles(shapes_of(noise(1100, 2), noise(2, 2), last_blend=Blend.ADD), *columns(9))
    expected = drawn(picture, particles.to_quads())
    monkeypatch.delattr(Particles, "to_quads")
    assert (drawn(picture, particles) == expected).all()


def test_shapes_that_cannot_share_a_draw_call_keep_their_order(renderer, picture, noise):
    shapes = shapes_of(noise(1100, 2), noise(2, 1100), last_blend=Blend.MULTIPLY)
    particles = Particles(shapes, *columns(20))
    assert (drawn(picture, particles) == drawn(picture, particles.to_quads())).all()
    assert renderer.stats.draw_calls > 2


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_particle_that_is_not_finite_draws_nothing(picture, bad):
    positions = np.array([(bad, 9), (20, 20), (30, 30), (40, 40)], np.float32)
    angles, scales = np.array([(0, bad, 0, 0), (1, 1, bad, 1)], np.float32)
    pixels = drawn(picture, Particles(shapes_of(), positions, angles, scales))
    assert (pixels == drawn(picture, Particles(shapes_of(), positions[3:]))).all()


def test_a_column_of_the_wrong_length_is_named(picture):
    positions, angles, *_ = columns(5)
    with pytest.raises(ValueError, match=r"angles must have the shape \(5,\)"):
        drawn(picture, Particles(shapes_of(), positions, angles[:3]))
