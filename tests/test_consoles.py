"""Consoles with real fonts, in a real game."""

from importlib.resources import files

import numpy as np
import pytest

from tussock.draw import Canvas, Console, Image, TileFont
from tussock.game import App
from tussock.render_soft import SoftRenderer
from tussock.testing import Harness
from tussock.text import FontStack, Typeface

# As Unifont's .hex file has them: a row of bits at a time.
UNIFONT = {
    "A": "0000000018242442427E424242420000",
    "█": "FF" * 16,
}


@pytest.fixture(scope="module")
def font():
    return FontStack()


def ink(console, font, scale=1):
    canvas = Canvas(*(int(side * scale) for side in console.size), font=font)
    with canvas.scaled(scale):
        canvas.console(console)
    (renderer := SoftRenderer()).render(canvas.finish())
    return renderer.read_pixels()[..., 0]


def lines(font, text, width, **options):
    console = Console(width, 4)
    console.print_wrapped(0, 0, width, text, **options)
    (canvas := Canvas(9, 9, font=font)).console(console)
    return [line.rstrip() for line in canvas.finish().consoles[0].lines() if line.strip()]


@pytest.mark.parametrize(("cell", "scale"), [(1, 1), (1, 3), (2, 1), (2, 5)])
@pytest.mark.parametrize("glyph", UNIFONT)
def test_unifont_is_exact_at_its_own_size_and_its_multiples(font, glyph, cell, scale):
    console = Console(1, 1, (8 * cell, 16 * cell))
    console.set(0, 0, glyph)
    bits = np.unpackbits(np.frombuffer(bytes.fromhex(UNIFONT[glyph]), np.uint8)).reshape(16, 8)
    zoom = cell * scale
    assert (ink(console, font, scale) == 255 * bits.repeat(zoom, 0).repeat(zoom, 1)).all()


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize("scale", [0.4, 0.75, 1, 1.37, 2.5])
def test_box_drawing_joins_up_at_any_scale_in_any_font(font, scale, own):
    typeface = Typeface.load(files("tussock.text") / "fonts/DejaVuSans.ttf") if own else None
    console = Console(7, 5, (11, 19), font=typeface)
    console.box(0, 0, 7, 5)
    picture = ink(console, font, scale) > 0
    ys, xs = np.nonzero(picture)
    frame = picture[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    assert frame[[0, -1]].all()
    assert frame[:, [0, -1]].all()


def test_a_wide_glyph_spreads_only_into_an_empty_cell_and_leaves_no_ghost(font):
    console = Console(2, 1)
    console.set(0, 0, "田")
    assert set(np.unique(whole := ink(console, font))) == {0, 255}
    assert whole[:, 8:].any()
    console.glyphs[0, 0] = ord(" ")
    assert not ink(console, font).any()
    console.glyphs = [[ord("田"), ord(" ")]]
    assert ink(console, font).any(axis=0).reshape(2, 8).any(axis=1).tolist() == [True, False]


def test_glyphs_survive_the_growth_of_their_texture():
    font, console = FontStack(), Console(120, 1)
    console.set(0, 0, "A")
    before = ink(console, font)[:, :8]
    for first in (0x4E00, 0x5E00):
        console.print(1, 0, "".join(map(chr, range(first, first + 59))))
        assert (ink(console, font)[:, :8] == before).all()


def test_what_a_tile_sheet_lacks_comes_from_unifont(font):
    tiled, plain = Console(2, 1, font=TileFont(Image.solid(8, 16), 1, 1, "#")), Console(2, 1)
    for console in (tiled, plain):
        console.print(0, 0, "Aя")
    assert (ink(tiled, font) == ink(plain, font)).all()


def test_a_games_own_font_is_used_only_when_the_console_asks_for_it(font):
    typeface = Typeface.load(files("tussock.text") / "fonts/DejaVuSans.ttf")
    own, plain = Console(1, 1, font=typeface), Console(1, 1)
    own.glyphs = plain.glyphs = ord("A")
    assert (ink(plain, typeface) == ink(plain, font)).all()
    assert len(np.unique(ink(own, font))) > 2


def test_hebrew_is_reordered_line_by_line_and_starts_at_the_right(font):
    assert lines(font, "אבג (דה) 12 וז", 9) == [" (הד) גבא", "    זו 12"]
    assert lines(font, "a אב 3 b", 9) == ["a 3 בא b"]


def test_arabic_is_joined_and_lam_alef_takes_one_cell(font):
    seen, lam_alef, meem = "\ufeb3", "\ufefc", "\ufee1"
    assert lines(font, "سَلام", 3) == [meem + lam_alef + seen + "\u064e"]
    assert lines(font, "ببب", 3) == ["\ufe90\ufe92\ufe91"]


def test_a_mark_stays_on_its_letter_in_either_direction_and_at_a_lines_end(font):
    assert lines(font, "ที่นี่ ดี", 2) == ["ที่นี่", "ดี"]
    assert lines(font, "\u05d0\u05b8\u05d1", 2) == ["\u05d1\u05d0\u05b8"]


@pytest.mark.parametrize("own", [False, True])
def test_a_mark_is_drawn_over_its_letter(font, own):
    dejavu = Typeface.load(files("tussock.text") / "fonts" / "DejaVuSans.ttf")
    console = Console(2, 1, font=dejavu if own else None)
    console.print(0, 0, "xx\u0301")
    plain, marked = np.hsplit(ink(console, font), 2)
    assert (marked >= plain).all()
    assert marked[:5].any()
    assert not plain[:5].any()


def test_a_vowel_sign_that_takes_a_cell_is_not_blank(font):
    (console := Console(2, 1)).print(0, 0, "\u0915\u093e")
    assert ink(console, font)[:, 8:].any()


def test_japanese_wraps_between_characters_but_not_before_a_full_stop(font):
    assert lines(font, "猫である。名前", 8) == ["猫であ", "る。名前"]


def test_the_harness_reads_a_consoles_cells_texts_and_overflows():
    console = Console(12, 2)

    class Garden(App):
        def on_draw(self, canvas):
            canvas.console(console)

    console.print(0, 0, "9 seeds left")
    with Harness(Garden(width=200, height=100)) as h:
        assert h.snapshot() == "9 seeds left\n\n-- fg #ffffff\n-- bg #00000000\n"
        assert (h.texts(), h.overflows()) == (["9 seeds left"], [])
        console.print(0, 0, "10 seeds left")
        assert [(each.text, each.kind) for each in h.overflows()] == [
            ("10 seeds left", "truncated")
        ]
    with Harness(App()) as h, pytest.raises(LookupError, match="No console"):
        h.snapshot()
