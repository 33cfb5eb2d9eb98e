"""The renderer contract: consoles."""

import numpy as np
import pytest

from tussock.draw import Blend, Canvas, Cells, Console, Image, Renderer, RenderTarget, TileFont
from tussock.values import Color, Transform

from .renderer_support import BLUE, LEVELS, LIME, RED, SHARE, Picture, blank, expect, noise, shot

_LETTERS = " abcdefg"


def _console(tile: tuple[int, int] = (3, 5), *, opaque: bool = True) -> tuple[Console, Picture]:
    """Returns a console of 7 by 4 random cells, and its font's sheet."""
    sheet = noise(8 * tile[0], tile[1], opaque=False)
    if opaque:
        sheet[...] = (sheet[..., :1] > 127) * 255
    sheet[:, : tile[0]] = 0
    console = Console(7, 4, tile, font=TileFont(Image.from_array(sheet), 8, 1, _LETTERS))
    _scramble(console, 1, opaque=opaque)
    return console, sheet


def _scramble(console: Console, seed: int, *, opaque: bool = True) -> None:
    console.glyphs = np.array([*map(ord, _LETTERS)])[noise(7, 4, seed)[..., 0] % 8]
    console.fg, console.bg = (noise(7, 4, seed + n, opaque=opaque) for n in (1, 2))


def _ideal(console: Console, sheet: Picture) -> Picture:
    """Returns the picture that the console should make on black."""
    tiles = np.split(sheet / 255, 8, axis=1)
    ink = np.vstack([np.hstack([tiles[_LETTERS.index(chr(c))] for c in r]) for r in console.glyphs])
    across, down = console.cell
    fg, bg = (plane.repeat(down, 0).repeat(across, 1) / 255 for plane in (console.fg, console.bg))
    ink *= fg
    picture: Picture = 255 * (ink * ink[..., 3:] + bg * bg[..., 3:] * (1 - ink[..., 3:]))
    picture[..., 3] = 255
    return picture


class Consoles:
    """A console is drawn as one picture of its cells would be."""

    @pytest.mark.parametrize("zoom", [1, 3])
    def test_a_console_is_exact_at_whole_multiples(self, renderer: Renderer, zoom: int) -> None:
        (console, sheet), canvas = _console(), Canvas(70, 70)
        with canvas.translated(2, 1), canvas.scaled(zoom):
            canvas.console(console)
        expected = blank(canvas)
        ideal = _ideal(console, sheet).repeat(zoom, 0).repeat(zoom, 1)
        expected[1 : 1 + 20 * zoom, 2 : 2 + 21 * zoom] = ideal
        expect(shot(renderer, canvas), expected)

    @pytest.mark.parametrize("tile", [(3, 5), (32, 32)])
    def test_tiles_and_both_colours_may_be_translucent(
        self, renderer: Renderer, tile: tuple[int, int]
    ) -> None:
        console, sheet = _console(tile, opaque=False)
        (canvas := Canvas(*console.size)).console(console)
        expect(shot(renderer, canvas), _ideal(console, sheet), LEVELS)

    def test_a_console_shows_what_it_held_at_each_call_frame_after_frame(
        self, renderer: Renderer
    ) -> None:
        console, sheet = _console()
        console.glyphs = ord("a")
        for frame in range(4):
            canvas, ideals = Canvas(42, 20), []
            for x in (0, 21):
                console.set(frame, x // 21, _LETTERS[frame + 2], RED)
                console.bg[3, frame] = LIME if x else BLUE
                canvas.console(console, x, 0)
                ideals.append(_ideal(console, sheet))
            expect(shot(renderer, canvas), np.hstack(ideals))
            if frame == 2:
                _scramble(console, 5)

    def test_pictures_lie_under_and_over_the_cells_and_within_the_console(
        self, renderer: Renderer
    ) -> None:
        (console, _), canvas, pixels = _console(), Canvas(30, 30), noise(4, 4)
        console.clear()
        console.picture(Image.solid(1, 1, LIME), (19, 18, 9, 9), layer="over")
        console.picture(
            Image.from_array(pixels, filter="linear"), (-2, 0, 6, 9), source=(1, 1, 2, 3)
        )
        console.set(0, 1, bg=RED)
        console.set(6, 3, bg=BLUE)
        canvas.console(console, 4, 4)
        expected = blank(canvas)
        expected[4:13, 4:8] = pixels[1:, 1:3].repeat(3, 0).repeat(3, 1)[:, 2:]
        expected[9:14, 4:7], expected[19:24, 22:25], expected[22:24, 23:25] = RED, BLUE, LIME
        expect(shot(renderer, canvas), expected)

    @pytest.mark.parametrize("blend", list(Blend))
    @pytest.mark.parametrize("angle", [0, 90, 31])
    def test_a_console_is_turned_clipped_faded_and_blended_as_its_picture_would_be(
        self, renderer: Renderer, blend: Blend, angle: float
    ) -> None:
        (console, sheet), shots = _console(), []
        image = Image.from_array(np.rint(_ideal(console, sheet)).astype(np.uint8))
        for as_console in (True, False):
            canvas = Canvas(64, 64)
            turned = canvas.transformed(Transform.of(24, 8, angle, (2, 2)))
            with turned, canvas.clipped(1, 1, 15, 16), canvas.faded(0.6), canvas.blended(blend):
                if as_console:
                    canvas.console(console, -1, 2, color=Color.ORANGE)
                else:
                    canvas.image(image, -1, 2, anchor=(0, 0), color=Color.ORANGE)
            shots.append(shot(renderer, canvas, Color.TEAL))
        expect(shots[0], shots[1], LEVELS, SHARE)

    def test_a_console_can_be_recorded_and_drawn_into_a_target(self, renderer: Renderer) -> None:
        (console, sheet), canvas, target = _console(), Canvas(42, 20), RenderTarget(21, 20)
        with canvas.record() as recording:
            canvas.console(console)
        with canvas.target(target):
            canvas.recording(recording)
        canvas.image(target, 0, 0, anchor=(0, 0))
        canvas.recording(recording, 21, 0)
        expect(shot(renderer, canvas), np.hstack([_ideal(console, sheet)] * 2))

    def test_a_consoles_plain_quads_make_the_same_picture(self, renderer: Renderer) -> None:
        (console, sheet), first, canvas = _console(opaque=False), Canvas(21, 20), Canvas(21, 20)
        first.console(console)
        cells = first.finish().passes[-1].draws[0].batch
        assert isinstance(cells, Cells)
        canvas.batch(cells.to_quads())
        expect(shot(renderer, canvas), _ideal(console, sheet), LEVELS)

    def test_a_console_shows_thousands_of_distinct_wide_glyphs(self, renderer: Renderer) -> None:
        sheet = noise(2 * 300, 64 * 10)
        sheet[...] = (sheet[..., :1] > 127) * 255
        codes = 0x4E00 + np.arange(3000)
        font = TileFont(Image.from_array(sheet), 300, 10, "".join(map(chr, codes)))
        console = Console(300, 10, (2, 64), font=font)
        console.glyphs = codes.reshape(10, 300)
        canvas = Canvas(2 * 300, 64 * 10)
        canvas.console(console)
        expect(shot(renderer, canvas)[..., :3], sheet[..., :3])
