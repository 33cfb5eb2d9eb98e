import pytest

from tussock.draw import Canvas, Image
from tussock.fx import Bloom, Blur, ColorGrade, Outline, PaletteSwap, Vignette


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


def test_bloom_is_refused_on_a_draw():
    with pytest.raises(TypeError, match="Bloom"):
        Canvas(8, 8).shaded(Bloom())


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Outline(33), "at most 32"),
        (lambda: ColorGrade(lut=Image.solid(256, 17)), "256x17 is not a LUT"),
        (lambda: ColorGrade(lut="dusk.png"), "A LUT is an Image"),
        (lambda: PaletteSwap([(1, 2, 3)], [(1, 2, 3)] * 2), "1 colours, but 2 replacements"),
        (lambda: PaletteSwap(Image.solid(64, 64), []), "a single pixel for each"),
        (lambda: Blur(float("nan")), "radius"),
    ],
)
def test_a_bad_argument_is_named(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()
