"""The renderer contract: dithering a pass to black and white."""

import numpy as np
import pytest

from tussock.draw import QUAD, Canvas, Draw, Frame, Image, Pass, QuadKind, Quads, Renderer, Texture
from tussock.draw.backend import Dither
from tussock.values import Transform

from .renderer_support import BLUE, WHITE, Picture, expect, grey, noise

_WIDTH, _HEIGHT = 37, 21
_CORNER = 0x0103070F1F3F7FFE


def _dithered(renderer: Renderer, target: Texture, pixels: Picture, dither: Dither) -> Picture:
    canvas = Canvas(_WIDTH, _HEIGHT)
    canvas.image(Image.from_array(pixels), 0, 0, anchor=(0, 0))
    drawn = canvas.finish(BLUE).passes[-1]._replace(target=target, dither=dither)
    whole = 0, 0, _WIDTH, _HEIGHT
    quad = np.array([(0, _WIDTH, _HEIGHT * 1j, whole, WHITE, 0, QuadKind.NEAREST, 0)], QUAD)
    shown = Draw(Quads(quad, (target,)), 0, 1, Transform(0, 0, 1, 0, 0, 1), whole)
    renderer.render(Frame(_WIDTH, _HEIGHT, (drawn, Pass(None, BLUE, (shown,)))))
    return renderer.read_pixels()


class Dithering:
    """A pass with a `dither` ends as what `Dither.apply` gives for its pixels."""

    @pytest.mark.parametrize("dither", [Dither(), Dither(black=60, white=200)])
    def test_a_dither_goes_by_each_pixels_luma_and_place(
        self, renderer: Renderer, dither: Dither
    ) -> None:
        pixels, target = noise(_WIDTH, _HEIGHT), Texture(_WIDTH, _HEIGHT, None)
        expect(_dithered(renderer, target, pixels, dither), grey(dither.apply(pixels)))

    def test_a_colour_takes_its_pattern_from_the_dither_of_this_frame(
        self, renderer: Renderer
    ) -> None:
        pixels = np.full((_HEIGHT, _WIDTH, 4), (0x10, 0x20, 0x30, 255), np.uint8)
        target = Texture(_WIDTH, _HEIGHT, None)
        y, x = np.indices((_HEIGHT, _WIDTH)) % 8
        for tile in (_CORNER, _CORNER >> 9):
            dither = Dither(((0x102030, 0), (0x302010, tile), (0x302011, 0)))
            lit = tile >> (8 * y + x) & 1
            expect(_dithered(renderer, target, pixels, dither), grey(lit))
