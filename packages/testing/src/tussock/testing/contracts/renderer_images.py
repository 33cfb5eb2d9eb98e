"""The renderer contract: images."""

import numpy as np
import pytest

from tussock.draw import Canvas, Filter, Image, NineSlice, Renderer, RenderTarget
from tussock.values import Color

from .renderer_support import (
    LEVELS,
    LIME,
    RED,
    SHARE,
    WHITE,
    Picture,
    blank,
    centres,
    expect,
    noise,
    shot,
)

_FILTERS = pytest.mark.parametrize("filter", ["nearest", "linear"])
# A renderer may well treat small and large quads differently.
_SIZES = pytest.mark.parametrize(("width", "height"), [(6, 4), (90, 70)])


def _on_black(pixels: Picture) -> Picture:
    picture: Picture = pixels * (pixels[..., 3:] / 255)
    picture[..., 3] = 255
    return picture


def _bilinear(texels: Picture, x: Picture, y: Picture) -> Picture:
    """The texels at coordinates in which the first one's centre is (0.5, 0.5)."""
    height, width = texels.shape[:2]
    across = 1 - abs((x - 0.5).clip(0, width - 1)[..., None] - np.arange(width))
    down = 1 - abs((y - 0.5).clip(0, height - 1)[..., None] - np.arange(height))
    result: Picture = np.einsum("yxi,yxj,jic->yxc", across.clip(0), down.clip(0), texels)
    return result


class Images:
    """An image is placed, flipped, turned, enlarged and tinted."""

    @_FILTERS
    @_SIZES
    def test_an_image_at_its_own_size_is_reproduced_exactly(
        self, renderer: Renderer, filter: Filter, width: int, height: int
    ) -> None:
        canvas, pixels = Canvas(100, 80), noise(width, height)
        canvas.image(Image.from_array(pixels, filter=filter), 3, 2, anchor=(0, 0))
        expected = blank(canvas)
        expected[2 : 2 + height, 3 : 3 + width] = pixels
        expect(shot(renderer, canvas), expected)

    @_SIZES
    def test_a_tint_and_an_images_alpha_multiply(
        self, renderer: Renderer, width: int, height: int
    ) -> None:
        canvas, pixels = Canvas(width, height), noise(width, height, opaque=False)
        tint = Color(255, 128, 40, 200)
        canvas.image(Image.from_array(pixels), 0, 0, anchor=(0, 0), color=tint)
        expect(shot(renderer, canvas), _on_black(pixels * (np.array(tint) / 255)), LEVELS)

    @_FILTERS
    @_SIZES
    @pytest.mark.parametrize(("flip_x", "flip_y"), [(True, False), (False, True), (True, True)])
    def test_a_flip_mirrors_in_place(
        self,
        renderer: Renderer,
        filter: Filter,
        width: int,
        height: int,
        flip_x: bool,
        flip_y: bool,
    ) -> None:
        canvas, pixels = Canvas(width, height), noise(width, height)
        image = Image.from_array(pixels, filter=filter)
        canvas.image(image, 0, 0, anchor=(0, 0), flip_x=flip_x, flip_y=flip_y)
        expect(shot(renderer, canvas), pixels[:: -1 if flip_y else 1, :: -1 if flip_x else 1])

    @_SIZES
    @pytest.mark.parametrize("quarters", [1, 2, 3])
    def test_an_image_turns_clockwise(
        self, renderer: Renderer, width: int, height: int, quarters: int
    ) -> None:
        pixels = noise(width, height)
        expected = np.rot90(pixels, -quarters)
        canvas = Canvas(expected.shape[1], expected.shape[0])
        image = Image.from_array(pixels)
        canvas.image(image, canvas.width / 2, canvas.height / 2, angle=90 * quarters)
        expect(shot(renderer, canvas), expected)

    @_SIZES
    def test_nearest_enlarges_to_blocks(self, renderer: Renderer, width: int, height: int) -> None:
        canvas, pixels = Canvas(width * 3, height * 2), noise(width, height)
        canvas.image(Image.from_array(pixels), 0, 0, anchor=(0, 0), scale=(3, 2))
        expect(shot(renderer, canvas), pixels.repeat(2, axis=0).repeat(3, axis=1))

    @pytest.mark.parametrize("stretch", [False, True])
    def test_a_nine_slice_keeps_its_corners(self, renderer: Renderer, stretch: bool) -> None:
        canvas, pixels = Canvas(13, 10), noise(7, 7)
        canvas.nine_slice(NineSlice(Image.from_array(pixels), 2, stretch=stretch), 0, 0, 13, 10)
        grow = np.repeat if stretch else np.tile
        columns, rows = ([0, 1, *grow([2, 3, 4], times), 5, 6] for times in (3, 2))
        expect(shot(renderer, canvas), pixels[rows][:, columns])


class Sampling:
    """NEAREST and LINEAR take exactly the texels that their rules give."""

    @_SIZES
    def test_nearest_takes_the_later_texel_at_a_tie(
        self, renderer: Renderer, width: int, height: int
    ) -> None:
        canvas, pixels = Canvas(width, height), noise(width * 2, height * 2)
        canvas.image(Image.from_array(pixels), 0, 0, anchor=(0, 0), scale=0.5)
        expect(shot(renderer, canvas), pixels[1::2, 1::2])

    @pytest.mark.parametrize("scale", [0.5, 2.5, 12])
    def test_linear_filters_premultiplied_texels_within_the_subimage(
        self, renderer: Renderer, scale: float
    ) -> None:
        canvas, pixels = Canvas(int(8 * scale), int(6 * scale)), noise(12, 10, opaque=False)
        image = Image.from_array(pixels).subimage(3, 2, 8, 6)
        canvas.image(image, 0, 0, anchor=(0, 0), scale=scale, filter="linear")
        x, y = centres(canvas)
        expected = _bilinear(_on_black(pixels[2:8, 3:11]), x / scale, y / scale)
        expect(shot(renderer, canvas), expected, LEVELS)

    @_FILTERS
    def test_a_turned_image_is_sampled_at_each_pixel(
        self, renderer: Renderer, filter: Filter
    ) -> None:
        canvas, pixels = Canvas(80, 80), noise(8, 6)
        canvas.image(Image.from_array(pixels, filter=filter), 40, 41, angle=33, scale=7)
        x, y = centres(canvas)
        true = (x - 40 + 1j * (y - 41)) / (7 * np.exp(1j * np.radians(33))) + (4 + 3j)
        moved = true + (1 + 1j) / 128 / (7 * np.exp(1j * np.radians(33)))
        at = true if filter == "linear" else np.floor(moved.real) + 1j * np.floor(moved.imag)
        at = at if filter == "linear" else at + (0.5 + 0.5j)
        inside = (abs(moved.real - 4) < 4) & (abs(moved.imag - 3) < 3)
        expected = np.where(inside[..., None], _bilinear(pixels, at.real, at.imag), blank(canvas))
        expect(shot(renderer, canvas), expected, LEVELS, SHARE)

    @pytest.mark.parametrize("through_target", [False, True])
    def test_transparent_padding_leaves_no_dark_fringe(
        self, renderer: Renderer, through_target: bool
    ) -> None:
        pixels = np.zeros((12, 12, 4), np.uint8)
        pixels[3:9, 3:9] = WHITE
        image = Image.from_array(pixels, filter="linear")
        for backdrop in (WHITE, Color.BLACK):
            canvas, shown = Canvas(96, 96), image
            if through_target:
                shown = RenderTarget(24, 24, filter="linear")
                with canvas.target(shown):
                    canvas.image(image, 12, 12, angle=20, scale=1.7)
            canvas.image(shown, 30, 30, angle=33, scale=2.3)
            canvas.image(shown, 60.4, 60.7, scale=5.1)
            picture = shot(renderer, canvas, backdrop)
            expect(picture if backdrop == WHITE else picture[[30, 60], [30, 60]], WHITE, 1)


class Seams:
    """Quads that share an edge leave no gap and do not overlap."""

    @_FILTERS
    @pytest.mark.parametrize("recorded", [False, True])
    @pytest.mark.parametrize("zoom", [0.3, 0.5, 0.77, 1, 1.25, 1.9392626, 3])
    def test_tiles_leave_no_seam_and_show_nothing_of_their_neighbours_in_the_sheet(
        self, renderer: Renderer, filter: Filter, zoom: float, recorded: bool
    ) -> None:
        sheet = np.full((48, 48, 4), RED, np.uint8)
        sheet[16:32, 16:32] = LIME
        tile = Image.from_array(sheet, filter=filter).subimage(16, 16, 16, 16)
        cells = [(x, y) for x in range(-16, 256, 16) for y in range(-16, 208, 16)]
        with (baker := Canvas(0, 0)).record() as tiles:
            for x, y in cells:
                baker.image(tile, x, y, anchor=(0, 0))
        for pan in (0, 0.1, 0.25, 1 / 3, 0.5, 0.75, 7.49):
            canvas = Canvas(64, 48)
            with canvas.scaled(zoom), canvas.translated(-pan, -pan):
                if recorded:
                    canvas.recording(tiles)
                else:
                    for x, y in cells:
                        canvas.image(tile, x, y, anchor=(0, 0))
            expect(shot(renderer, canvas, Color.MAGENTA), LIME)

    @pytest.mark.parametrize("zoom", [0.3, 1.9392626, 3])
    @pytest.mark.parametrize("angle", [0, 17])
    def test_translucent_tiles_never_overlap(
        self, renderer: Renderer, zoom: float, angle: float
    ) -> None:
        canvas, tile = Canvas(64, 48), Image.solid(16, 16, Color(255, 255, 255, 128))
        with canvas.record() as tiles:
            for x, y in np.ndindex(20, 20):
                canvas.image(tile, x * 16 - 160, y * 16 - 160)
        with canvas.translated(32.5, 24.25), canvas.scaled(zoom), canvas.rotated(angle):
            canvas.recording(tiles)
        expect(shot(renderer, canvas), (128, 128, 128, 255), LEVELS)

    @pytest.mark.parametrize("zoom", [0.3, 1.1, 1.9392626, 3.3])
    def test_tiles_meet_even_where_an_edge_falls_on_the_point_that_is_tested(
        self, renderer: Renderer, zoom: float
    ) -> None:
        for edge in range(1, 12):
            canvas, pan = Canvas(300, 2), (edge * 16 * zoom) % 1 - 0.5 - 1 / 128
            with canvas.translated(-1 - pan, 0), canvas.scaled(zoom):
                for x in range(-16, 1100, 16):
                    canvas.rect(x, 0, 16, 16, color=Color(255, 255, 255, 128))
            expect(shot(renderer, canvas), (128, 128, 128, 255), LEVELS)
