"""The renderer contract: busy scenes, compared with the software renderer."""

from contextlib import closing

import numpy as np
import pytest

from tussock.draw import QUAD, Blend, Canvas, Frame, Image, Particles, QuadKind, Quads, Renderer
from tussock.render_soft import SoftRenderer
from tussock.values import Color

from .renderer_support import LEVELS, SHARE, expect, noise

_WIDTH, _HEIGHT = 241, 180


def _busy(seed: int, *, turned: bool, opaque: bool) -> Frame:
    """Returns a frame with two views of one random world."""
    random = np.random.default_rng(seed)
    images = Image.from_array(noise(48, 32, seed, opaque=opaque)).tiles(16, 16)
    canvas = Canvas(_WIDTH, _HEIGHT)
    with canvas.record() as world:
        for i in range(150):
            # In eighths of a pixel, so that no upright edge or texel boundary is a near tie.
            x, y = (random.integers(-160, 2000, 2) / 8).tolist()
            size = int(random.integers(16, 160 if i % 10 else 800)) / 8
            color = Color(*random.integers(60, 256, 4).tolist())
            with (
                canvas.translated(x, y),
                canvas.rotated(random.uniform(0, 360) if turned else 0),
                canvas.blended(Blend.ALPHA if opaque else Blend(max(i % 7 - 4, 0))),
            ):
                if opaque:
                    canvas.rect(0, 0, size, size / 2, color=color.with_alpha(255))
                    canvas.image(images[i % 6], 9, 0, scale=2 ** (i % 4 - 1), flip_x=i % 3 == 0)
                else:
                    _draw_something(canvas, i, size, color, images[i % 5])
    sparks = _sparks(random, images[0], turned=turned)
    for left, zoom in ((0, 1), (121, 2)):
        with canvas.clipped(left, 0, 120, _HEIGHT), canvas.scaled(zoom):
            canvas.recording(world, -3.25, -7.5)
            if not opaque:
                with canvas.blended(Blend.ADD if left else Blend.ALPHA):
                    canvas.batch(sparks)
    return canvas.finish(Color(30, 40, 60))


def _draw_something(canvas: Canvas, i: int, size: float, color: Color, image: Image) -> None:
    match i % 6:
        case 0:
            canvas.image(image, 0, 0, scale=size / 16, color=color, filter="linear")
        case 1:
            canvas.image(image, 0, 0, scale=(2, 1), color=color)
        case 2:
            canvas.circle(0, 0, size / 2, color=color, outline=i % 4)
        case 3:
            canvas.rect(0, 0, size * 2, size, color=color, radius=i % 5, outline=i % 4 - 1)
        case 4:
            canvas.line(0, 0, size * 3, size, color=color, thickness=0.5 + i % 4)
        case _:
            canvas.triangle((0, 0), (size * 2, 0), (size, size * 1.5), color=color)


def _sparks(random: np.random.Generator, image: Image, *, turned: bool) -> Particles:
    shape = (-2 - 2j, 4, 4j, (image.x, image.y, 4, 4), 255, 0, QuadKind.LINEAR, 0)
    return Particles(
        Quads(np.array([shape], QUAD), (image.texture,)),
        positions=(random.integers(-400, 2400, (1500, 2)) / 8).astype(np.float32),
        angles=random.uniform(0, 360, 1500).astype(np.float32) if turned else None,
        scales=(random.integers(2, 9, 1500) / 4).astype(np.float32),
        colors=random.integers(0, 256, (1500, 4), np.uint8),
    )


def _compare(renderer: Renderer, frame: Frame, levels: float, share: float) -> None:
    with closing(SoftRenderer()) as reference:
        reference.render(frame)
        renderer.render(frame)
        expected = reference.read_pixels()
    assert (expected != frame.passes[-1].clear).any(axis=-1).mean() > 0.3, "The scene is not busy."
    expect(renderer.read_pixels(), expected, levels, share)


class Scenes:
    """Busy scenes match the software renderer's pictures."""

    @pytest.mark.parametrize("seed", [1, 2, 3])
    def test_an_opaque_upright_scene_matches_the_software_renderer_exactly(
        self, renderer: Renderer, seed: int
    ) -> None:
        _compare(renderer, _busy(seed, turned=False, opaque=True), 0, 0)

    @pytest.mark.parametrize("seed", [1, 2, 3])
    @pytest.mark.parametrize("turned", [False, True])
    def test_a_blended_scene_matches_the_software_renderer_within_the_tolerance(
        self, renderer: Renderer, seed: int, turned: bool
    ) -> None:
        _compare(renderer, _busy(seed, turned=turned, opaque=False), 2 * LEVELS, SHARE)
