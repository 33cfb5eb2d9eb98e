from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tussock.values import UnknownNameError

PIECES = [
    *"ab fi1.-(\n",
    "office",
    "שלום",
    "لا",
    "عملة",
    "日本",
    "。",
    "e\u0301",
    "क्षि",
    "\xad",
    "\r\n",
]
PIECES += ["👩\u200d💻", "\u2067", "\u2069", "\t"]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
widths = st.none() | st.floats(0, 150)


def lines(font, text, **style):
    return [text[line.start : line.stop] for line in font.layout(text, **style).lines]


def test_every_kind_of_newline_breaks_a_line(font):
    assert lines(font, "a\nb\r\n\rc\u2028") == ["a", "b", "", "c", ""]


@pytest.mark.parametrize(
    ("widest", "text", "expected"),
    [
        ("one two", "one two  six ten", ["one two  ", "six ten"]),
        ("well-kn", "well-known", ["well-", "known"]),
        ("mmm", "a mmmmmmm", ["a ", "mmm", "mmm", "m"]),
        ("b 10 kn", "b 10\xa0km", ["b ", "10\xa0km"]),
        ("日本語", "日本語。です", ["日本", "語。で", "す"]),
        ("", "e\u0301e\u0301", ["e\u0301", "e\u0301"]),
    ],
)
def test_lines_break_where_the_script_allows(font, widest, text, expected):
    assert lines(font, text, width=font.layout(widest).width) == expected


def test_a_soft_hyphen_shows_only_where_a_line_breaks_at_it(font):
    width = font.layout("Dampf-").width
    first, _ = font.layout("Dampf\xadschiff", width=width + 2).lines
    assert first.bounds.width == pytest.approx(width, abs=1)


def test_what_does_not_fit_gives_way_to_an_ellipsis(font, ink):
    style = {"width": font.layout("six te…").width + 1, "max_lines": 2}
    assert font.layout("one two six tenths more", **style).truncated
    assert (ink(font, "one\nsix tenths more", **style) == ink(font, "one\nsix te…")).all()
    assert (ink(font, "one\ntwo", max_lines=1) == ink(font, "one…")).all()
    assert not font.layout("one\nsix", **style).truncated


def test_an_ellipsis_ends_right_to_left_text_on_the_left(font, ink):
    assert (ink(font, "שלום\nעולם", max_lines=1, size=40) == ink(font, "שלום…", size=40)).all()


@pytest.mark.parametrize(
    ("align", "ltr", "rtl"),
    [(None, 0, 1), ("start", 0, 1), ("end", 1, 0), ("left", 0, 0), ("center", 0.5, 0.5)],
)
def test_in_a_width_start_and_end_follow_each_paragraph(font, align, ltr, rtl):
    layout = font.layout("Hello\nשלום", align=align, width=200)
    assert [line.bounds.x / (200 - line.bounds.width) for line in layout.lines] == [ltr, rtl]


@pytest.mark.parametrize("text", ["عملة", "Ann", "12"])
def test_at_a_point_start_follows_the_language_and_the_default_stays_put(font, arabic, text):
    assert font.layout(text, align="start", language=arabic).bounds.right == 0
    assert font.layout(text, language=arabic).bounds.x == 0


@pytest.mark.parametrize(
    ("text", "in_english", "in_arabic"),
    [
        ("اضغط UP الآن", "rtl", "rtl"),
        ("12 שלום Ann!", "rtl", "rtl"),
        ("Ann שלום", "ltr", "rtl"),
        ("\u2068سلمى\u2069 joined", "ltr", "rtl"),
        ("\u200eשלום means hello", "ltr", "rtl"),
        ("Café!", "ltr", "ltr"),
    ],
)
def test_the_first_letter_sets_the_direction_unless_the_language_is_right_to_left(
    font, arabic, text, in_english, in_arabic
):
    english = SimpleNamespace(locale="en", direction="ltr")
    found = [font.layout(text, language=x).lines[0].direction for x in (None, english, arabic)]
    assert found == [in_english, in_english, in_arabic]


def test_an_ellipsis_finds_its_place_before_thousands_of_invisible_characters(font):
    width = font.layout("aaaa").width
    plain, padded = (
        font.layout(f"aaaa{pad}\nb", width=width, max_lines=1) for pad in ("", "\u200b" * 20_000)
    )
    assert padded.lines == plain.lines


def test_an_empty_field_has_its_caret_on_the_languages_side(font, arabic):
    assert [font.layout("", width=90, language=x).caret(0).x for x in (None, arabic)] == [0, 90]


@pytest.mark.parametrize(("valign", "top"), [("top", 0), ("center", -25), ("bottom", -50)])
def test_lines_are_spaced_and_aligned_vertically(font, valign, top):
    layout = font.layout("a\nb", size=20, line_spacing=1.5, valign=valign)
    assert [line.bounds.y for line in layout.lines] == [top, top + 30]
    assert (layout.bounds.y, layout.height) == (top, 50)


def test_a_caret_stops_inside_a_ligature_but_not_inside_a_grapheme(font):
    layout = font.layout("fie\u0301")
    assert layout.stops == (0, 1, 2, 4)
    assert layout.caret(1).x == pytest.approx(font.layout("fi").width / 2)
    assert layout.caret(3) == layout.caret(2)
    assert (layout.caret(-5).x, layout.caret(99).x) == (0, pytest.approx(layout.width))


def test_a_caret_moves_leftward_through_hebrew(font):
    layout = font.layout("שלום")
    xs = [layout.caret(index).x for index in range(5)]
    assert xs == sorted(set(xs), reverse=True)
    assert (xs[0], xs[-1]) == pytest.approx((layout.width, 0))


def test_a_selection_across_a_change_of_direction_is_in_two_pieces(font):
    layout = font.layout("ab שלום cd")
    latin, hebrew = layout.selection(5, 1)
    assert latin.x == layout.caret(1).x
    assert latin.right < hebrew.x
    assert hebrew.right == pytest.approx(layout.selection(7, 8)[0].x)
    assert layout.selection(2, 2) == []


def test_a_click_beyond_a_wrapped_line_stays_on_it(font):
    layout = font.layout("one two", width=40)
    assert [layout.index_at(x, y) for x, y in ((999, 5), (-9, 25), (999, 999))] == [3, 4, 7]


@given(texts, widths, st.none() | st.integers(1, 3))
def test_lines_fit_and_lose_nothing(font, text, width, max_lines):
    layout = font.layout(text, width=width, max_lines=max_lines)
    assert len(layout.lines) <= (max_lines or 99)
    for line, after in pairwise(layout.lines):
        assert text[line.stop : after.start] in ("", "\n", "\r\n")
        assert after.start in layout.stops
    assert layout.truncated or layout.lines[-1].stop == len(text)
    if width is not None and width > 40:
        assert all(line.bounds.width <= width + 0.001 for line in layout.lines)


@given(texts)
def test_text_fits_the_width_that_it_measures(font, text):
    free = font.layout(text)
    assert len(font.layout(text, width=free.width).lines) == len(free.lines)


@given(texts, widths, st.booleans())
@example("a\xadb", None, False)
def test_a_click_on_a_caret_gives_an_index_with_that_caret(font, arabic, text, width, rtl):
    layout = font.layout(text, width=width, language=arabic if rtl else None)
    for index in layout.stops:
        caret = layout.caret(index)
        found = layout.index_at(caret.x, caret.y + 9)
        assert found in layout.stops
        assert layout.caret(found) == pytest.approx(caret)


@given(texts.map(lambda text: text.replace("\xad", "")), widths)
def test_selecting_everything_covers_each_line(font, text, width):
    layout = font.layout(text, width=width)
    boxes = [line.bounds for line in layout.lines if line.bounds.width]
    assert layout.selection(0, len(text)) == [pytest.approx(box) for box in boxes]


@pytest.mark.parametrize(
    ("style", "error"),
    [
        ({"size": -1}, ValueError),
        ({"width": float("nan")}, ValueError),
        ({"max_lines": 0}, ValueError),
        ({"line_spacing": -1}, ValueError),
        ({"valign": "middle"}, UnknownNameError),
    ],
)
def test_a_bad_option_is_refused(font, style, error):
    with pytest.raises(error):
        font.layout("a", **style)
