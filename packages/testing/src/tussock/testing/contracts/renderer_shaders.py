"""The renderer contract: shaders and effects."""

from typing import Any

import numpy as np
import pytest

from tussock.draw import (
    Blend,
    Canvas,
    Console,
    Effect,
    Image,
    Particles,
    Quads,
    Renderer,
    RenderTarget,
    Shader,
    ShaderError,
    TileFont,
)
from tussock.values import Color, Transform

from .renderer_support import BLUE, LEVELS, RED, WHITE, Picture, centres, expect, noise, shot

_SIZE = 24, 16


def _returning(expression: str, /, **uniforms: Any) -> Shader:
    return Shader(f"fn shade(pixel: Pixel) -> vec4f {{ return {expression}; }}", **uniforms)


def _inverting() -> Shader:
    return _returning("vec4f(1.0 - pixel.color.rgb, pixel.color.a)")


def _inverted(picture: Picture) -> Picture:
    return np.dstack([255 - picture[..., :3], picture[..., 3]])


def _showing(pixels: Picture) -> Canvas:
    canvas = Canvas(pixels.shape[1], pixels.shape[0])
    canvas.image(Image.from_array(pixels), 0, 0, anchor=(0, 0))
    return canvas


def _scene(canvas: Canvas) -> None:
    """Draws one of each kind of quad and of batch."""
    image = Image.from_array(noise(8, 8, opaque=False))
    canvas.rect(1, 1, 9, 7, color=(200, 40, 90, 160))
    canvas.circle(14, 8, 5.5, color=(20, 240, 90))
    canvas.polygon([(2, 9), (11, 10), (4, 15)], color=BLUE)
    canvas.image(image, 12.5, 6, color=(255, 128, 255, 200), flip_x=True)
    canvas.image(image, 18, 10, angle=30, filter="linear")
    with canvas.blended(Blend.ADD):
        canvas.rect(0, 4, 24, 2, color=(40, 40, 0))
    with canvas.blended(Blend.MULTIPLY):
        canvas.rect(6, 0, 2, 16, color=(90, 255, 128))
    shape = Canvas(1, 1)
    shape.image(image.subimage(0, 0, 2, 2), 0, 0)
    shapes = shape.finish().passes[0].draws[0].batch
    assert isinstance(shapes, Quads)
    canvas.batch(Particles(shapes, np.array([(3, 3), (20, 3)], np.float32)))
    console = Console(2, 1, font=TileFont(Image.from_array(noise(64, 64, opaque=False)), 16, 16))
    console.print(0, 0, "ab", fg=RED, bg=BLUE)
    canvas.console(console, 0, 12)


class Unshaded:
    """A shader or an effect that changes nothing draws as if it were not there."""

    def test_a_frame_with_shaders_is_drawn(self, renderer: Renderer) -> None:
        plain, shaded = Canvas(*_SIZE), Canvas(*_SIZE)
        _scene(plain)
        with shaded.shaded(_returning("pixel.color")):
            _scene(shaded)
        shaded.apply_effects([_returning("pixel.color")])
        expect(shot(renderer, shaded), shot(renderer, plain), LEVELS)


class Shaders:
    """A draw's `shader` colours its pixels, in straight alpha, before its opacity and blend."""

    def test_a_shader_colours_only_its_own_calls(self, renderer: Renderer) -> None:
        pixels, canvas = noise(*_SIZE), Canvas(*_SIZE)
        with canvas.shaded(_inverting()):
            canvas.image(Image.from_array(pixels), 0, 0, anchor=(0, 0))
            with canvas.shaded(None):
                canvas.rect(0, 0, 2, 2, color=BLUE)
        canvas.rect(4, 0, 2, 2, color=RED)
        expected = _inverted(pixels)
        expected[:2, :2], expected[:2, 4:6] = BLUE, RED
        expect(shot(renderer, canvas), expected, 1)

    def test_it_sees_the_tint_and_opacity_applies_after_it(self, renderer: Renderer) -> None:
        canvas = Canvas(*_SIZE)
        with canvas.shaded(_returning("vec4f(pixel.color.gbr, 1.0)")), canvas.faded(0.5):
            canvas.image(Image.solid(*_SIZE, (255, 255, 255, 9)), 0, 0, anchor=(0, 0), color=RED)
        expect(shot(renderer, canvas), (0, 0, 128, 255), LEVELS)

    @pytest.mark.parametrize(
        ("value", "expression"),
        [
            (0.2, "vec3f(u.it, 0.4, 0.6)"),
            (2, "vec3f(f32(u.it) / 10.0, 0.4, 0.6)"),
            (True, "select(vec3f(0.0), vec3f(0.2, 0.4, 0.6), u.it)"),
            ((0.2, 0.4), "vec3f(u.it, 0.6)"),
            ((0.2, 0.4, 0.6), "u.it"),
            ((9, 0.2, 0.4, 0.6), "u.it.yzw"),
            (Color(51, 102, 153), "u.it.rgb"),
            ([0, 0.2, 0.4, 0.6, 0], "vec3f(u.it[1], u.it[2], u.it[3])"),
            ([(0, 0, 0), (0.2, 0.4, 0.6)], "u.it[1]"),
            ([RED, Color(51, 102, 153)], "u.it[1].rgb"),
            (Image.solid(3, 1, Color(51, 102, 153)), "it(pixel.uv).rgb * u.it.x / 3.0"),
        ],
    )
    def test_a_uniform_of_each_type_arrives(
        self, renderer: Renderer, value: Any, expression: str
    ) -> None:
        canvas = Canvas(*_SIZE)
        code = f"vec4f({expression}, u.before * u.after)"
        with canvas.shaded(_returning(code, before=4.0, it=value, after=0.25)):
            canvas.rect(0, 0, *_SIZE)
        expect(shot(renderer, canvas), (51, 102, 153, 255), 1)

    def test_each_call_has_the_values_that_its_scope_began_with(self, renderer: Renderer) -> None:
        shader, canvas = _returning("u.color", color=WHITE), Canvas(2, 1)
        for x, color in enumerate((RED, BLUE)):
            shader["color"] = color
            with canvas.shaded(shader):
                canvas.rect(x, 0, 1, 1)
        expect(shot(renderer, canvas), [[RED, BLUE]])

    def test_a_pixel_knows_its_place_and_the_time(self, renderer: Renderer) -> None:
        canvas = Canvas(*_SIZE)
        canvas.time = 0.2
        shader = _returning("vec4f(pixel.uv.x, pixel.point.y / pixel.size.y, pixel.time, 1.0)")
        with canvas.transformed(Transform(0, -8, 2, 0, 0, 2)), canvas.shaded(shader):
            canvas.image(Image.solid(12, 16), 0, 0, anchor=(0, 0))
        x, y = centres(canvas)
        expected = np.dstack([x / 24, (y + 8) / 32, x * 0 + 0.2, x * 0 + 1]) * 255
        expect(shot(renderer, canvas), expected, 1)

    def test_a_margin_is_shaded_and_shows_no_neighbour(self, renderer: Renderer) -> None:
        pixels, canvas = noise(12, 12), Canvas(8, 8)
        shader = _returning("sample(pixel.uv - vec2f(2.0, 0.0) / pixel.size)")
        shader.margin = 2
        with canvas.shaded(shader):
            canvas.image(Image.from_array(pixels).subimage(4, 4, 4, 4), 2, 2, anchor=(0, 0))
        expected = np.full((8, 8, 4), BLUE)
        expected[2:6, 4:] = pixels[4:8, 4:8]
        expect(shot(renderer, canvas, BLUE), expected, 1)

    def test_a_render_target_is_an_image_too(self, renderer: Renderer) -> None:
        pixels, canvas, target = noise(*_SIZE), Canvas(*_SIZE), RenderTarget(*_SIZE)
        with canvas.target(target):
            canvas.image(Image.from_array(pixels), 0, 0, anchor=(0, 0))
        with canvas.shaded(_returning("drawn(pixel.uv)", drawn=target)):
            canvas.rect(0, 0, *_SIZE)
        expect(shot(renderer, canvas), pixels, 1)

    def test_a_fault_is_an_error_and_the_renderer_goes_on(self, renderer: Renderer) -> None:
        canvas = Canvas(*_SIZE)
        with canvas.shaded(_returning("missing")):
            canvas.rect(0, 0, 1, 1)
        with pytest.raises(ShaderError, match="missing"):
            shot(renderer, canvas)
        expect(shot(renderer, Canvas(*_SIZE), BLUE), BLUE)


class Effects:
    """A draw's `effects` replace, inside its clip, all that is under it."""

    def test_an_effect_covers_what_came_before_in_its_clip(self, renderer: Renderer) -> None:
        pixels = noise(*_SIZE)
        canvas, expected = _showing(pixels), pixels.copy()
        for x in (2, 8):
            with canvas.clipped(x, 3, 9, 5):
                canvas.apply_effects([_inverting()])
            expected[3:8, x : x + 9] = _inverted(expected[3:8, x : x + 9])
        canvas.rect(0, 0, 4, 4, color=RED, z=-1)
        expected[:4, :4] = RED
        expect(shot(renderer, canvas), expected, 1)

    def test_effects_run_in_order(self, renderer: Renderer) -> None:
        canvas = Canvas(*_SIZE)
        halve = _returning("vec4f(pixel.color.rgb / 2.0, 1.0)")
        canvas.apply_effects([halve, _inverting(), halve])
        expect(shot(renderer, canvas, RED), (64, 128, 128, 255), LEVELS)

    def test_a_pass_may_be_smaller_and_may_read_the_original(self, renderer: Renderer) -> None:
        pixels = noise(*_SIZE)
        canvas = _showing(pixels)
        width = _returning("vec4f(pixel.axes[0].x / 255.0, pixel.size.x / 255.0, 0.0, 1.0)")
        mixed = _returning("vec4f(pixel.color.rg, original(pixel.uv).b, 1.0)")
        with canvas.scaled(2):
            canvas.apply_effects([_inverting(), Effect((width, 0.25), mixed)])
        expected = _inverted(pixels)
        expected[..., :2] = 6, 12
        expect(shot(renderer, canvas), expected, 1)

    def test_every_pass_has_the_coordinates_of_the_call(self, renderer: Renderer) -> None:
        pixels = noise(*_SIZE)
        canvas, expected = _showing(pixels), pixels.copy()
        pick = _returning("sample(uv_of(vec2f(105.5, 4.5)))")
        with canvas.clipped(4, 2, 8, 8), canvas.translated(-100, 0):
            canvas.apply_effects([Effect((pick, 0.5), _returning("pixel.color"))])
        expected[2:10, 4:12] = pixels[4, 5]
        expect(shot(renderer, canvas), expected, 1)

    def test_an_effect_in_a_render_target_changes_what_that_keeps(self, renderer: Renderer) -> None:
        target = RenderTarget(*_SIZE)
        for clear, expected in ((RED, (0, 255, 255, 255)), (None, RED)):
            canvas = Canvas(*_SIZE)
            with canvas.target(target, clear):
                canvas.apply_effects([_inverting()])
            canvas.image(target, 0, 0, anchor=(0, 0))
            expect(shot(renderer, canvas), expected)

    def test_an_overlay_colour_goes_over_a_shader_s_result(self, renderer: Renderer) -> None:
        canvas, target = Canvas(8, 4), RenderTarget(4, 4)
        with canvas.target(target, WHITE.with_alpha(128)):
            pass
        with canvas.shaded(_returning("vec4f(0.0, pixel.color.g, 0.0, pixel.color.a)")):
            for x, image in (2, Image.solid(4, 4, WHITE.with_alpha(128))), (6, target):
                canvas.image(image, x, 2, overlay_color=RED.with_alpha(64))
        expect(shot(renderer, canvas), (32, 96, 0, 255), LEVELS)
