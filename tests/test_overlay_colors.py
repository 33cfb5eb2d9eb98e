"""`overlay_color` on each renderer, beside the arithmetic that it stands for."""

import numpy as np
import pytest

from tussock.draw import Blend, Image, RenderTarget, Shader
from tussock.game import App, Game
from tussock.scenegraph import Node2D, Sprite, animate
from tussock.testing.contracts.renderer_support import expect, noise
from tussock.values import Color, Tween

PIXELS = noise(8, 8, opaque=False)
UNDER, TINT, OVERLAY = Color(90, 140, 60), Color(255, 120, 200, 220), Color(250, 40, 130, 150)


def ideal(pixels, overlay, blend=Blend.ALPHA, opacity=1.0):
    source = pixels / 255 * np.array(TINT) / 255
    share, alpha, under = overlay.a / 255, source[..., 3:] * opacity, np.array(UNDER[:3]) / 255
    light = (source[..., :3] * (1 - share) + np.array(overlay[:3]) / 255 * share) * alpha
    results = light + under * (1 - alpha), light + under, under * (light + 1 - alpha)
    return np.dstack([results[blend].clip(0, 1) * 255, np.full((8, 8), 255)])


def game_of(sprite):
    return Game(sprite, width=8, height=8, background=UNDER)


def picture(h):
    return np.asarray(h.screenshot())


CASES = [
    (OVERLAY, Blend.ALPHA),
    (Color.WHITE, Blend.ALPHA),
    (OVERLAY, Blend.ADD),
    (Color.RED, Blend.MULTIPLY),
    (Color.WHITE.with_alpha(100), Blend.MULTIPLY),
]


def test_a_sprite_mixes_it_over_its_tinted_image(play):
    sprite = Sprite(Image.from_array(PIXELS), anchor=(0, 0), color=TINT, opacity=0.8)
    h = play(game_of(sprite))
    for sprite.overlay_color, sprite.blend in CASES:
        expect(picture(h), ideal(PIXELS, sprite.overlay_color, sprite.blend, 0.8), 2)
    sprite.overlay_color = None
    expect(picture(h), ideal(PIXELS, Color.TRANSPARENT, sprite.blend, 0.8), 2)


def test_the_canvas_does_the_same(play):
    app, image = App(width=8, height=8, background=UNDER), Image.from_array(PIXELS)

    @app.on.draw
    def draw(canvas):
        with canvas.blended(blend), canvas.faded(0.8):
            canvas.image(image, 4, 4, color=TINT, overlay_color=overlay)

    h = play(app)
    for overlay, blend in CASES:
        expect(picture(h), ideal(PIXELS, overlay, blend, 0.8), 2)


def test_it_follows_a_texture_that_changes(play):
    image, other = Image.from_array(PIXELS), PIXELS.copy()
    h = play(game_of(Sprite(image, anchor=(0, 0), color=TINT, overlay_color=OVERLAY)))
    expect(picture(h), ideal(PIXELS, OVERLAY), 2)
    other[2:6, 1:5] = noise(4, 4, 1, opaque=False)
    image.texture.write(1, 2, other[2:6, 1:5])
    expect(picture(h), ideal(other, OVERLAY), 2)


def test_it_follows_a_render_target(play):
    target = RenderTarget(8, 8)
    game = game_of(Sprite(target, anchor=(0, 0), color=TINT, overlay_color=OVERLAY))

    @game.on.draw
    def draw(canvas):
        with canvas.target(target):
            canvas.image(Image.from_array(pixels), 4, 4)

    h = play(game)
    for pixels in PIXELS, noise(8, 8, 1, opaque=False):
        expect(picture(h), ideal(pixels, OVERLAY), 2)


@pytest.mark.parametrize("play", ["wgpu"], indirect=True)
def test_it_goes_over_what_a_shader_returns(play):
    swap = "fn shade(p: Pixel) -> vec4f { return untinted(p.uv).bgar * vec4f(p.tint, 1.0); }"
    sprite = Sprite(Image.from_array(PIXELS | 128), anchor=(0, 0), color=TINT, shader=Shader(swap))
    sprite.overlay_color = OVERLAY
    expect(picture(play(game_of(sprite))), ideal((PIXELS | 128)[..., [2, 1, 3, 0]], OVERLAY), 3)


@pytest.mark.parametrize("side", [8, 1100])
def test_hundreds_fade_in_one_draw_call(play, side):
    root, image = Node2D(), Image.solid(side, side, Color.BLUE).subimage(0, 0, 8, 8)
    for at in range(600):
        sprite = root.add_node(Sprite(image, anchor=(0, 0)))
        if at % 2:
            animate(sprite, "overlay_color", Tween(Color.RED, Color.RED.with_alpha(0), 1.0))
    h = play(game_of(root))
    h.step(30)
    expect(picture(h), (127, 0, 128, 255), 2)
    assert h.app.renderer.stats.draw_calls == 1
