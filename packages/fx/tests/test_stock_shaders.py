import pytest

from tussock import fx
from tussock.draw import Canvas, Image
from tussock.fx import Bloom, Blur, ColorGrade, Outline, PaletteSwap, Vignette
from tussock.scenegraph import Node2D, Stage, animate
from tussock.values import Color, Tween


def test_a_whole_number_is_a_strength_too():
    vignette, canvas = Vignette(1), Canvas(8, 8)
    vignette["strength"] = 0.25
    canvas.apply_effects([vignette])
    assert canvas.finish().shaders[0]["strength"] == 0.25


def test_a_margin_follows_its_uniform_in_a_copy_too():
    thin = Outline(1)
    thick = thin.copy(width=6)
    assert 1 <= thin.margin < 6 <= thick.margin


@pytest.mark.parametrize("kind", [Blur, Bloom])
def test_a_wider_blur_or_a_larger_window_blurs_a_smaller_picture(kind):
    def scale(radius, zoom):
        effect, canvas = kind(), Canvas(64, 64)
        effect["radius"] = radius
        with canvas.scaled(zoom):
            canvas.apply_effects([effect])
        return canvas.finish().shaders[1].scale

    assert scale(28, 4) == scale(112, 1) == scale(28, 1) / 4


@pytest.mark.parametrize(
    ("kind", "name", "start", "end", "halfway"),
    [
        (Bloom, "strength", 0, 1, 0.5),
        (Blur, "radius", 0, 1, 0.5),
        (ColorGrade, "saturation", 0, 1, 0.5),
        (fx.Crt, "curvature", 0, 1, 0.5),
        (fx.Dissolve, "amount", 0, 1, 0.5),
        (Outline, "color", Color(0, 0, 0), Color(200, 0, 0), (100, 0, 0, 255)),
        (fx.Shockwave, "center", (0, 0), (1, 3), (0.5, 1.5)),
        (Vignette, "strength", 0, 1, 0.5),
        (fx.Wave, "angle", 0, 1, 0.5),
    ],
)
def test_a_tween_drives_a_value(kind, name, start, end, halfway):
    effect, stage, canvas = kind(), Stage(Node2D()), Canvas(8, 8)
    stage.start()
    animate(stage.root, name, Tween(start, end, 1), of=effect)
    stage.tick(0.5)
    canvas.apply_effects([effect])
    assert canvas.finish().shaders[-1][name] == halfway


def test_bloom_is_refused_on_a_draw():
    with pytest.raises(TypeError, match="Bloom"):
        Canvas(8, 8).shaded(Bloom())


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Outline(33), "at most 32"),
        (lambda: ColorGrade(lut=Image.solid(256, 17)), "256x17 is not a LUT"),
        (lambda: ColorGrade(lut=Image.solid(64, 64)), 'lut_layout="hald"'),
        (lambda: ColorGrade(lut="dusk.png"), "A LUT is an Image"),
        (lambda: PaletteSwap([(1, 2, 3)], [(1, 2, 3)] * 2), "1 colours, but 2 replacements"),
        (lambda: PaletteSwap(Image.solid(64, 64), []), "a single pixel for each"),
        (lambda: Blur(float("nan")), "radius"),
    ],
)
def test_a_bad_argument_is_named(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()
