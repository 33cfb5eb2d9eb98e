"""The renderer contract: transforms, clips, blending, order and render targets."""

import numpy as np
import pytest

from tussock.draw import Band, Blend, Canvas, Image, Renderer, RenderTarget
from tussock.values import Color

from .renderer_support import BLUE, LEVELS, LIME, RED, WHITE, Picture, blank, expect, noise, shot

_BLENDS = pytest.mark.parametrize("blend", list(Blend), ids=lambda blend: blend.name)


def _blended(under: Picture, color: Picture, blend: Blend) -> Picture:
    """Straight colours over premultiplied pixels, by the formulas that `Blend` gives."""
    alpha = color[..., 3:] / 255
    source = np.concatenate([color[..., :3] * alpha, color[..., 3:]], axis=-1)
    result: Picture = source + under * (1 - alpha)
    if blend != Blend.ALPHA:
        mixed = source + under if blend == Blend.ADD else under * (source / 255 + 1 - alpha)
        result[..., :3], result[..., 3] = mixed[..., :3].clip(0, 255), under[..., 3]
    return result


class Placement:
    """Draws are transformed, clipped and kept in order."""

    def test_transforms_nest_and_unwind(self, renderer: Renderer) -> None:
        canvas = Canvas(24, 24)
        with canvas.translated(12, 4):
            with canvas.rotated(90), canvas.scaled(2, 3):
                canvas.rect(1, 1, 4, 2, color=RED)
            with canvas.scaled(-1, 1):
                canvas.rect(-8, 0, 3, 2, color=LIME)
        canvas.rect(0, 0, 2, 1, color=BLUE)
        expected = blank(canvas)
        expected[6:14, 3:9], expected[4:6, 17:20], expected[0, 0:2] = RED, LIME, BLUE
        expect(shot(renderer, canvas), expected)

    def test_clips_intersect_and_cut_every_kind_of_quad(self, renderer: Renderer) -> None:
        canvas = Canvas(100, 80)
        with canvas.clipped(-5, 2, 95, 70):
            canvas.rect(0, 0, 100, 80, color=RED)
            with canvas.translated(10, 0), canvas.clipped(0, 0, 200, 60):
                canvas.image(Image.solid(4, 4, LIME), 40, 40, scale=90, angle=10)
            with canvas.clipped(20, 50, 8, 90):
                canvas.circle(20, 50, 80, color=BLUE)
            with canvas.clipped(95, 0, 5, 80):
                canvas.rect(0, 0, 100, 80)
        expected = blank(canvas)
        expected[2:72, :90], expected[2:60, 10:90], expected[50:72, 20:28] = RED, LIME, BLUE
        expect(shot(renderer, canvas), expected)

    def test_bands_come_before_z_and_z_before_call_order(self, renderer: Renderer) -> None:
        canvas = Canvas(4, 1)
        with canvas.in_band(Band.HUD):
            canvas.rect(0, 0, 1, 1, color=WHITE, z=-9)
        canvas.rect(0, 0, 2, 1, color=RED, z=5)
        canvas.rect(0, 0, 4, 1, color=BLUE)
        canvas.image(Image.solid(3, 1, LIME), 0, 0, anchor=(0, 0))
        expect(shot(renderer, canvas), [[WHITE, RED, LIME, BLUE]])


class Blending:
    """Each `Blend` follows its formula."""

    def test_opacities_multiply(self, renderer: Renderer) -> None:
        canvas = Canvas(4, 4)
        with canvas.faded(0.5), canvas.faded(0.4):
            canvas.rect(0, 0, 4, 4, color=RED)
        with canvas.faded(0):
            canvas.rect(0, 0, 4, 4)
        expect(shot(renderer, canvas, BLUE), (51, 0, 204, 255), LEVELS)

    @_BLENDS
    @pytest.mark.parametrize("size", [8, 80])
    def test_each_blend_follows_its_formula(
        self, renderer: Renderer, blend: Blend, size: int
    ) -> None:
        canvas, color = Canvas(size * 2, size), Color(200, 90, 30, 170)
        under, top = noise(size * 2, size), noise(size, size, 1, opaque=False)
        canvas.image(Image.from_array(under), 0, 0, anchor=(0, 0))
        with canvas.blended(blend):
            canvas.image(Image.from_array(top), 0, 0, anchor=(0, 0))
            canvas.rect(size, 0, size, size, color=color)
        source = np.hstack([top, np.full(top.shape, color)])
        expect(shot(renderer, canvas), _blended(under, source, blend), LEVELS)

    @_BLENDS
    def test_only_alpha_blending_changes_the_destinations_alpha(
        self, renderer: Renderer, blend: Blend
    ) -> None:
        canvas = Canvas(4, 4)
        with canvas.blended(blend):
            canvas.rect(0, 0, 4, 4, color=Color(40, 40, 40, 128))
        alphas = shot(renderer, canvas, Color(0, 0, 0, 100))[..., 3:]
        expect(alphas, [178 if blend == Blend.ALPHA else 100], 1)


class RenderTargets:
    """A render target holds what was drawn in it."""

    def test_a_render_target_starts_transparent(self, renderer: Renderer) -> None:
        canvas, untouched, target = Canvas(8, 4), RenderTarget(4, 4), RenderTarget(4, 4)
        with canvas.target(target, clear=None):
            canvas.rect(0, 0, 2, 1, color=RED)
        canvas.image(untouched, 0, 0, anchor=(0, 0))
        canvas.image(target, 4, 0, anchor=(0, 0))
        expected = blank(canvas, BLUE)
        expected[0, 4:6] = RED
        expect(shot(renderer, canvas, BLUE), expected)

    def test_render_targets_nest(self, renderer: Renderer) -> None:
        canvas, outer, inner = Canvas(12, 8), RenderTarget(6, 4), RenderTarget(3, 2)
        with canvas.target(outer, clear=BLUE):
            with canvas.target(inner, clear=LIME):
                canvas.point(0, 0, color=RED)
            canvas.image(inner, 2, 1, anchor=(0, 0))
        canvas.image(outer, 0, 0, anchor=(0, 0), scale=2)
        expected = blank(canvas, BLUE)
        expected[2:6, 4:10], expected[2:4, 4:6] = LIME, RED
        expect(shot(renderer, canvas), expected)

    def test_a_render_target_keeps_its_contents_until_it_is_cleared(
        self, renderer: Renderer
    ) -> None:
        target = RenderTarget(3, 1)
        for x, clear, expected in [
            (0, BLUE, [RED, BLUE, BLUE]),
            (1, None, [RED, RED, BLUE]),
            (2, Color.TRANSPARENT, [LIME, LIME, RED]),
        ]:
            canvas = Canvas(3, 1)
            with canvas.target(target, clear):
                canvas.point(x, 0, color=RED)
            renderer.render(canvas.finish())
            canvas = Canvas(3, 1)
            canvas.image(Image.solid(600 * (x + 1), 600, LIME), 0, 0)
            canvas.image(target, 0, 0, anchor=(0, 0))
            expect(shot(renderer, canvas), [expected])

    def test_a_render_target_that_is_reused_in_a_frame_shows_each_picture(
        self, renderer: Renderer
    ) -> None:
        target = RenderTarget(1, 1)
        for colors in (RED, LIME, WHITE), (LIME, WHITE, RED):
            canvas = Canvas(3, 1)
            for x, color in enumerate(colors):
                with canvas.target(target, clear=color):
                    pass
                canvas.image(target, x, 0, anchor=(0, 0))
            expect(shot(renderer, canvas), [colors])

    def test_translucency_looks_the_same_through_a_render_target(self, renderer: Renderer) -> None:
        canvas, target = Canvas(2, 1), RenderTarget(2, 1)
        with canvas.target(target, clear=Color(255, 0, 0, 102)):
            canvas.point(1, 0, color=Color(0, 255, 0, 128))
        canvas.image(target, 0, 0, anchor=(0, 0))
        expect(shot(renderer, canvas, BLUE), [[(102, 0, 153, 255), (51, 128, 76, 255)]], LEVELS)


class Precision:
    """Targets hold premultiplied 8-bit colour, rounded after each quad."""

    def test_overlapping_quads_of_mixed_blends_and_sizes_keep_their_order(
        self, renderer: Renderer
    ) -> None:
        canvas, random = Canvas(64, 64), np.random.default_rng(3)
        expected = blank(canvas, Color.GRAY)
        for i in range(150):
            x, y = random.integers(0, 24, 2).tolist()
            size, blend = 40 if i % 25 == 0 else 8, Blend(i % 3)
            color = Color(*random.integers(0, 256, 3).tolist()).with_alpha(200)
            with canvas.blended(blend):
                canvas.rect(x, y, size, size, color=color)
            area = expected[y : y + size, x : x + size]
            area[:] = _blended(area, np.array(color), blend).round()
        expect(shot(renderer, canvas, Color.GRAY), expected, LEVELS)

    def test_light_added_to_an_empty_render_target_is_still_added_when_it_is_drawn(
        self, renderer: Renderer
    ) -> None:
        canvas, target = Canvas(1, 1), RenderTarget(1, 1)
        with canvas.target(target), canvas.blended(Blend.ADD):
            canvas.point(0, 0, color=Color(100, 200, 0))
        canvas.image(target, 0, 0, anchor=(0, 0))
        expect(shot(renderer, canvas, Color(100, 100, 100)), (200, 255, 100, 255), 1)
