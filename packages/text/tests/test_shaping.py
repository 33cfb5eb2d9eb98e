import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import Canvas


def sources(line):
    return [tuple(source) for source in line.array["source"].tolist()]


def test_a_pair_is_kerned(font):
    assert font.measure("AV", 40) < font.measure("A", 40) + font.measure("V", 40) - 1


def test_a_ligature_is_one_glyph_unless_a_non_joiner_parts_it(font):
    assert len(font.glyphs("fi", 40)) == 1
    assert len(font.glyphs("f\N{ZERO WIDTH NON-JOINER}i", 40)) == 2


def test_a_combining_accent_looks_like_the_composed_letter(font, ink):
    assert (ink(font.glyphs("e\N{COMBINING ACUTE ACCENT}", 40)) == ink(font.glyphs("é", 40))).all()


def test_arabic_letters_join(font, ink):
    def gaps(text):
        columns = np.flatnonzero(ink(font.glyphs(text, 40)).any(axis=0))
        return np.count_nonzero(np.diff(columns) > 1)

    beh = "\N{ARABIC LETTER BEH}"
    assert gaps(beh * 3) == 0
    assert gaps("\N{ZERO WIDTH NON-JOINER}".join([beh] * 3)) == 2


def test_hebrew_starts_on_the_right(font):
    alef, bet = "\N{HEBREW LETTER ALEF}", "\N{HEBREW LETTER BET}"
    line = font.glyphs(alef + bet, 40)
    assert sources(line) == sources(font.glyphs(bet, 40)) + sources(font.glyphs(alef, 40))
    assert line.array["origin"][0].real < line.array["origin"][1].real


def test_a_space_has_width_but_no_quad_and_an_empty_line_has_neither(font):
    assert (len(font.glyphs(" ", 20)), len(font.glyphs("", 20))) == (0, 0)
    assert font.measure(" ", 20) > font.measure("", 20) == 0


def test_a_character_that_the_font_lacks_shows_a_box(font, ink):
    assert ink(font.glyphs("日", 20)).any()


def test_glyphs_are_upright_and_stand_on_one_baseline_within_the_line(font, ink):
    letter = ink(font.glyphs("L", 40))
    rows = np.flatnonzero(letter.max(axis=1) > 128)
    assert letter[rows[-1]].sum() > 3 * letter[rows[0]].sum()
    assert np.flatnonzero(ink(font.glyphs("xHT", 40)).max(axis=1) > 128)[-1] == rows[-1]
    tall = np.flatnonzero(ink(font.glyphs("Ågjy", 40)).any(axis=1)) - 50
    assert -1 <= tall[0] < 3
    assert 37 < tall[-1] <= 40


@given(st.text("abcdefghiAVTWo.,12 ЖЯ", max_size=8), st.floats(6, 55))
def test_the_ink_ends_where_measure_says_the_line_does(font, ink, text, size):
    line = f"{text}\N{FULL BLOCK}"
    last_column = np.flatnonzero(ink(font.glyphs(line, size)).max(axis=0) > 128)[-1] - 50
    assert last_column + 1 == pytest.approx(font.measure(line, size), abs=2)


@given(st.text(st.characters(exclude_categories=()), max_size=20), st.floats(0.001, 5000))
def test_any_string_at_any_size_gives_quads_inside_their_pages(font, text, size):
    assert font.measure(text, size) == pytest.approx(font.measure(text, 1) * size)
    line = font.glyphs(text, size)
    for quad in line.array:
        x, y, width, height = quad["source"]
        page = line.textures[quad["texture"]]
        assert np.isfinite(quad["origin"])
        assert 0 <= x < x + width <= page.width
        assert 0 <= y < y + height <= page.height


def test_a_lone_surrogate_from_a_file_name_is_harmless(font):
    assert len(font.glyphs("a\udcffb", 20)) == 3


def test_huge_text_is_the_right_size_without_a_huge_raster(font):
    line = font.glyphs("\N{FULL BLOCK}", 10_000)
    assert line.array["v"][0].imag == pytest.approx(10_000, rel=0.05)
    assert line.array["source"][0, 3] < 300


@pytest.mark.parametrize("scale", [1, 1.25, 2])
def test_on_a_scaled_canvas_each_texel_lands_on_one_pixel(font, scale):
    canvas = Canvas(400, 100, font=font)
    with canvas.scaled(scale):
        canvas.text("Sharp", 50.3, 7.7, align="center")
    (draw,) = canvas.finish().passes[0].draws
    quads = draw.batch.array
    assert len(quads) == 5
    assert quads["origin"] == pytest.approx(quads["origin"].round(), abs=1e-3)
    assert quads["u"].real == pytest.approx(quads["source"][:, 2])
