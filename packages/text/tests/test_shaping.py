import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.values import Color

BEH, NON_JOINER = "\N{ARABIC LETTER BEH}", "\N{ZERO WIDTH NON-JOINER}"


def columns(picture):
    return np.flatnonzero(picture.any(axis=0)) - 50


def test_a_pair_is_kerned(font):
    assert font.layout("AV").width < font.layout("A").width + font.layout("V").width - 0.5


def test_a_ligature_is_one_glyph_unless_a_non_joiner_parts_it(font, drawn):
    assert [len(drawn(font, text)) for text in ("fi", f"f{NON_JOINER}i")] == [1, 2]


def test_a_combining_accent_looks_like_the_composed_letter(font, ink):
    assert (ink(font, "e\N{COMBINING ACUTE ACCENT}") == ink(font, "é")).all()


def test_arabic_letters_join(font, ink):
    def gaps(text):
        return np.count_nonzero(np.diff(columns(ink(font, text, size=40))) > 1)

    assert (gaps(BEH * 3), gaps(NON_JOINER.join([BEH] * 3))) == (0, 2)


def test_wrapped_arabic_with_a_number_a_key_and_japanese_reads_right(font, arabic, ink, caplog):
    text = "اضغط UP لتجمع 12 عملة ثم قل こんにちは للحارس عند البوابة"
    style = {"size": 40, "width": 400, "language": arabic}
    layout, picture = font.layout(text, **style), ink(font, text, **style)

    def box(part):
        (rect,) = layout.selection(text.index(part), text.index(part) + len(part))
        return rect

    assert len(layout.lines) == 3
    assert [line.bounds.y for line in layout.lines] == [0, 40, 80]
    assert [line.bounds.right for line in layout.lines] == pytest.approx([400] * 3)
    assert (box("اضغط").y, box("البوابة").y) == (0, 80)
    assert box("اضغط").x > box("UP").x > box("لتجمع").x > box("12").x > box("عملة").x
    for first, second in ("12", "UP", "こん"):
        assert box(first).right == pytest.approx(box(second).x)
    joined = box("لتجمع")
    word = picture[50:90, 50 + round(joined.x) : 50 + round(joined.right)]
    assert np.diff(np.flatnonzero(word.any(axis=0))).max() == 1
    one, two = (picture[50:85, 50 + round(box(d).x) : 50 + round(box(d).right)] for d in "12")
    assert one.sum() < two.sum()
    assert not caplog.records
    assert not font.missing(text, "ar")


@pytest.mark.parametrize(
    ("text", "in_arabic", "direction"),
    [
        ("UP للقفز", True, "rtl"),
        ("UP للقفز", False, "ltr"),
        ("للقفز UP", False, "rtl"),
        ("Game over!", True, "ltr"),
        ("3 / 5", True, "ltr"),
    ],
)
def test_direction_is_the_languages_where_the_text_has_any(
    font, arabic, text, in_arabic, direction
):
    (line,) = font.layout(text, language=arabic if in_arabic else None).lines
    assert line.direction == direction


def test_the_language_chooses_between_forms_of_a_letter(font, ink, arabic):
    serbian = type(arabic)(locale="sr", direction="ltr")
    assert (ink(font, "б", language=serbian) != ink(font, "б")).any()


@pytest.mark.parametrize(
    "unseen", "\0\a\x1b\x7f\x9f\xad\u200b\u200e\u2068\u3164\ufe0f\ufeff\U000e0041"
)
def test_a_control_or_ignorable_character_draws_nothing(font, ink, unseen, caplog):
    assert (ink(font, f"H{unseen}H") == ink(font, "HH")).all()
    assert not caplog.records


def test_a_tab_is_a_space(font, ink):
    assert (ink(font, "H\tH") == ink(font, "H H")).all()


def test_glyphs_are_upright_and_stand_on_the_baseline(font, ink):
    letter = ink(font, "L", size=40)
    rows = np.flatnonzero(letter.max(axis=1) > 128)
    assert letter[rows[-1]].sum() > 3 * letter[rows[0]].sum()
    assert rows[-1] + 1 - 50 == round(font.layout("L", size=40).lines[0].baseline)


@given(
    st.text("abfiAVTo.,12 Ж日", max_size=8),
    st.floats(6, 30),
    st.sampled_from([1, 1.25, 2]),
    st.sampled_from(["left", "center", "right"]),
)
def test_ink_is_where_the_layout_says_at_any_scale(font, ink, text, size, scale, align):
    text = f"x\n{text[:4]}\N{FULL BLOCK}{text[4:]}"
    index, style = text.index("\N{FULL BLOCK}"), {"size": size, "align": align, "width": 300}
    (rect,) = font.layout(text, **style).selection(index, index + 1)
    marked = {range(len(text)): Color.TRANSPARENT, range(index, index + 1): Color.RED}
    picture = ink(font, text, scale=scale, spans=marked, **style) > 128
    left, *_, right = columns(picture)
    assert (left, right + 1) == pytest.approx((rect.x * scale, rect.right * scale), abs=2)


@given(st.text(st.characters(exclude_categories=()), max_size=20), st.floats(0.001, 5000))
def test_any_string_at_any_size_gives_finite_quads(font, drawn, text, size):
    assert font.layout(text, size=size).width == pytest.approx(
        font.layout(text, size=1).width * size
    )
    assert all(np.isfinite(quad.origin) for quad in drawn(font, text, size=size))


def test_a_lone_surrogate_from_a_file_name_is_harmless(font, drawn):
    assert len(drawn(font, "a\udcffb")) == 3


def test_huge_text_is_the_right_size_without_a_huge_raster(font, drawn):
    (quad,) = drawn(font, "\N{FULL BLOCK}", size=10_000)
    assert quad.size.imag == pytest.approx(10_000, rel=0.05)
    assert quad.shape[0] < 320


def test_an_outline_reaches_its_thickness_all_round(font, ink):
    plain, outlined = (ink(font, "H", size=40, outline=n) > 128 for n in (0, 3))
    for axis in (0, 1):
        before, after = (np.flatnonzero(each.any(axis)) for each in (plain, outlined))
        assert (after[0], after[-1]) == (before[0] - 3, before[-1] + 3)


def test_a_shadow_is_under_the_outline_which_is_under_all_letters_and_all_fade(font, drawn):
    colors = {"outline_color": Color(0, 0, 255), "shadow_color": Color(0, 255, 0, 100)}
    quads = drawn(font, "HH", color=Color(255, 0, 0, 51), outline=1, shadow=(2, 3), **colors)
    assert [q.color for q in quads[::2]] == [(0, 255, 0, 20), (0, 0, 255, 51), (255, 0, 0, 51)]
    assert quads[0].origin - quads[2].origin == 2 + 3j


def test_a_span_colours_letters_and_leaves_them_joined(font, drawn):
    plain = drawn(font, BEH * 3, size=40)
    spanned = drawn(font, f"<a>{BEH}</a>{BEH}{BEH}", size=40, spans={"a": Color.RED})
    assert [(q.origin, q.alpha) for q in spanned] == [(q.origin, q.alpha) for q in plain]
    assert {q.color for q in spanned if q.origin == plain[-1].origin} == {Color.RED}
    assert spanned[0].color == Color.WHITE
