"""The renderer contract: frames, reading back, bad input and resources."""

import gc
import math
import weakref

import numpy as np
import pytest

from tussock.draw import (
    QUAD,
    Canvas,
    Image,
    Particles,
    QuadKind,
    Quads,
    Renderer,
    RenderStats,
    RenderTarget,
)
from tussock.values import Color, Presentation, TussockError

from .renderer_support import BLUE, LEVELS, LIME, RED, blank, expect, noise, shot


def _draw_every_kind(canvas: Canvas, x: float, size: float) -> None:
    canvas.rect(x, x, size, size)
    canvas.circle(x, x, size)
    canvas.line(x, x, x + size, x + 2 * size)
    canvas.triangle((x, x), (x + size, x), (x, x + size))
    canvas.image(Image.solid(2, 2), x, x, scale=size, angle=30, filter="linear")
    canvas.image(Image.solid(2, 2), x, x, scale=size)


class Frames:
    """A frame of any size is rendered, presented and read back."""

    def test_it_describes_itself_and_presents_offscreen_to_no_effect(
        self, renderer: Renderer
    ) -> None:
        assert isinstance(renderer.presentation, Presentation)
        assert renderer.description.strip()
        assert isinstance(renderer.stats, RenderStats)
        renderer.present()
        renderer.render(Canvas(2, 2).finish(RED))
        renderer.present()
        expect(renderer.read_pixels(), RED)

    def test_every_level_of_a_colour_reads_back_exactly(self, renderer: Renderer) -> None:
        canvas, clear = Canvas(256, 2), Color.parse("#7ad07a")
        colors = [Color(level, 255 - level, level * 7 % 256) for level in range(256)]
        for x, color in enumerate(colors):
            canvas.point(x, 0, color=color)
        expect(shot(renderer, canvas, clear), [colors, [clear] * 256])

    def test_frames_may_change_to_any_size(self, renderer: Renderer) -> None:
        for width, height in ((33, 7), (1, 1), (257, 3), (2, 65), (33, 7)):
            canvas, pixels = Canvas(width, height), noise(width, height)
            canvas.image(Image.from_array(pixels), 0, 0, anchor=(0, 0))
            expect(shot(renderer, canvas), pixels)

    def test_the_pixels_read_belong_to_the_caller(self, renderer: Renderer) -> None:
        first = shot(renderer, Canvas(3, 2), RED)
        assert first.dtype == np.uint8
        renderer.read_pixels()[:] = 0
        expect(renderer.read_pixels(), RED)
        expect(shot(renderer, Canvas(3, 2), BLUE), BLUE)
        expect(first, RED)

    def test_a_transparent_frame_reads_back_with_straight_alpha(self, renderer: Renderer) -> None:
        canvas, glass = Canvas(3, 1), Color(250, 120, 30, 128)
        canvas.point(0, 0, color=RED)
        canvas.point(1, 0, color=glass)
        expect(shot(renderer, canvas, Color.TRANSPARENT), [[RED, glass, (0, 0, 0, 0)]], LEVELS)
        expect(shot(renderer, Canvas(3, 1), glass), glass, LEVELS)

    @pytest.mark.parametrize(("width", "height"), [(0, 0), (0, 5), (5, 0)])
    def test_a_frame_with_no_size_still_draws_its_render_targets(
        self, renderer: Renderer, width: int, height: int
    ) -> None:
        canvas, target = Canvas(width, height), RenderTarget(2, 2)
        with canvas.target(target):
            canvas.rect(0, 0, 2, 2, color=LIME)
        canvas.rect(0, 0, 5, 5)
        assert shot(renderer, canvas).shape == (height, width, 4)
        renderer.present()
        canvas = Canvas(2, 2)
        canvas.image(target, 1, 1)
        expect(shot(renderer, canvas), LIME)

    def test_closing_twice_is_harmless(self, renderer: Renderer) -> None:
        expect(shot(renderer, Canvas(2, 2), RED), RED)
        renderer.close()
        renderer.close()


class DegenerateQuads:
    """A quad that is not finite, is far away or has no area draws nothing."""

    @pytest.mark.filterwarnings("error")
    @pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf, 1e30, -1e30])
    def test_what_is_not_finite_or_far_away_draws_nothing(
        self, renderer: Renderer, bad: float
    ) -> None:
        canvas = Canvas(8, 8)
        with canvas.record() as recording:
            _draw_every_kind(canvas, 2, 4)
        _draw_every_kind(canvas, bad, 4)
        canvas.recording(recording, bad, 0)
        shapes = Quads(np.array([(0, 1, 1j, 0, RED, 0, QuadKind.SOLID, 0)], QUAD))
        positions = np.array([(bad, 0), (3, 3), (0, bad)], np.float32)
        canvas.batch(Particles(shapes, positions))
        if not math.isfinite(bad):
            _draw_every_kind(canvas, 2, bad)
            column = np.full(3, bad, np.float32)
            canvas.batch(Particles(shapes, np.ones((3, 2), np.float32), angles=column))
            canvas.batch(Particles(shapes, np.ones((3, 2), np.float32), scales=column))
        expected = blank(canvas)
        expected[3, 3] = RED
        expect(shot(renderer, canvas), expected)

    @pytest.mark.filterwarnings("error")
    def test_what_has_no_area_draws_nothing(self, renderer: Renderer) -> None:
        canvas = Canvas(8, 8)
        with canvas.record() as recording:
            _draw_every_kind(canvas, 2, 4)
        _draw_every_kind(canvas, 2.5, 0)
        with canvas.translated(0, 2.5), canvas.scaled(1, 0):
            _draw_every_kind(canvas, 2, 4)
            canvas.recording(recording)
        expect(shot(renderer, canvas), Color.BLACK)


class Textures:
    """A texture's changes are shown, and the renderer does not keep it alive."""

    def test_writing_to_a_texture_shows_in_the_next_frame(self, renderer: Renderer) -> None:
        expected = noise(9, 7)
        image = Image.from_array(expected)
        with (baker := Canvas(0, 0)).record() as recording:
            baker.image(image, 0, 0, anchor=(0, 0))
        for writes in (0, 1, 2, 300):
            for i in range(writes):
                x, y, patch = (i * 5 + writes) % 8, i % 5, noise(2, 3, i + writes)
                image.texture.write(x, y, patch)
                expected[y : y + 3, x : x + 2] = patch
            canvas = Canvas(9, 7)
            canvas.recording(recording)
            expect(shot(renderer, canvas), expected)

    def test_a_texture_that_is_no_longer_drawn_can_be_freed(self, renderer: Renderer) -> None:
        textures = []
        for _ in range(6):
            canvas, image, target = Canvas(4, 4), Image.solid(4, 4, LIME), RenderTarget(4, 4)
            with canvas.target(target):
                canvas.image(image, 2, 2)
            canvas.image(target, 2, 2)
            expect(shot(renderer, canvas), LIME)
            textures += [weakref.ref(image.texture), weakref.ref(target.texture)]
        gc.collect()
        assert not any(texture() for texture in textures[:-4]), "It keeps textures alive."


class Limits:
    """Huge shapes and many textures are drawn, and an enormous frame is refused."""

    def test_an_enormous_frame_is_an_error_that_does_no_harm(self, renderer: Renderer) -> None:
        with pytest.raises(TussockError, match="100000"):
            renderer.render(Canvas(100_000, 10).finish())
        expect(shot(renderer, Canvas(2, 2), RED), RED)

    @pytest.mark.filterwarnings("error")
    def test_huge_shapes_are_harmless(self, renderer: Renderer) -> None:
        canvas = Canvas(8, 8)
        _draw_every_kind(canvas, -1e29, 1e30)
        canvas.rect(-1e6, -1e6, 2e6, 2e6, color=RED)
        expect(shot(renderer, canvas), RED)

    def test_many_textures_of_many_sizes_share_a_frame(self, renderer: Renderer) -> None:
        canvas, pixels = Canvas(30, 20), noise(30, 20)
        for i, (y, x) in enumerate(np.ndindex(20, 30)):
            size = (2100, 3) if i % 150 == 0 else (300, 280) if i % 20 == 0 else (1 + i % 9, 2)
            image = Image.solid(*size, Color(*pixels[y, x].tolist()))
            canvas.image(image.subimage(size[0] - 1, size[1] - 1, 1, 1), x, y, anchor=(0, 0))
        expect(shot(renderer, canvas), pixels)


class Stats:
    """`stats` counts the work and the resources, which do not grow."""

    def test_an_image_that_has_not_changed_is_not_uploaded_again(self, renderer: Renderer) -> None:
        image, uploads = Image.solid(20, 20), []
        for _ in range(2):
            canvas = Canvas(8, 8)
            canvas.image(image, 0, 0)
            renderer.render(canvas.finish())
            uploads.append(renderer.stats.uploaded_bytes)
        assert uploads[0] >= 20 * 20 * 4
        assert uploads[1] == 0
        assert renderer.stats.quads == 1
        assert renderer.stats.draw_calls >= 1

    def test_resources_stay_flat_as_images_come_and_go(self, renderer: Renderer) -> None:
        kept, counts = Image.from_array(noise(4, 4)), []
        for i in range(40):
            canvas, color = Canvas(8, 4), Color(i, 200, 0)
            image, target = Image.solid(200, 200, color), RenderTarget(4, 4)
            with canvas.record() as recording:
                canvas.image(image, 0, 0)
            with canvas.target(target):
                canvas.recording(recording)
            canvas.image(target, 2, 2)
            canvas.image(kept, 6, 2)
            expect(shot(renderer, canvas), np.hstack([np.full((4, 4, 4), color), kept.pixels]))
            counts.append(renderer.stats.resources)
        assert 0 < max(counts[20:]) <= max(counts[:20]), counts

    def test_closing_frees_everything(self, renderer: Renderer) -> None:
        canvas, image = Canvas(4, 4), Image.solid(4, 4)
        canvas.image(image, 0, 0)
        renderer.render(canvas.finish())
        renderer.close()
        assert renderer.stats.resources == 0
