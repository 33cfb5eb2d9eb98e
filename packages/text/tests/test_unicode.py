from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.text import (
    bidi_levels,
    grapheme_starts,
    line_breaks,
)
from tussock.text.backend import line_levels, script_runs, visual_order

seeded = settings(derandomize=True, deadline=None)
AWKWARD = "a1 (א)ب「日」の\u0301\u200d\u202e\u202c\u2068\u2069\n\t\ud800\U0010ffff◌िเก🇩"


def cut(text, places):
    return [text[start:stop] for start, stop in pairwise([0, *places, len(text)])]


def shown(text, direction=None):
    base, levels = bidi_levels(text, direction)
    return "".join(text[i] for i in visual_order(line_levels(text, levels, base, 0, len(text))))


def test_a_number_in_arabic_keeps_its_digits_in_order():
    assert shown("12 عملة") == "عملة"[::-1] + " 12"


def test_the_first_letter_outside_an_isolate_sets_the_direction():
    assert bidi_levels("12 \u2068Bob\u2069 ניצח")[0] == 1
    assert bidi_levels("12 \u2068דן\u2069 won")[0] == 0
    assert bidi_levels("12")[0] == 0


def test_a_direction_that_is_given_moves_the_full_stop():
    assert shown("Hello.", "rtl") == ".Hello"


def test_an_unknown_direction_is_refused():
    with pytest.raises(ValueError, match="'ltr', 'rtl' or None, not 'RTL'"):
        bidi_levels("a", "RTL")


def test_a_joiner_stays_at_the_level_of_its_word():
    assert bidi_levels("a می\u200cروم")[1] == [0, 0, 1, 1, 1, 1, 1, 1]


def test_a_paragraph_separator_ends_an_override():
    assert bidi_levels("\u202ea\u2029b", "ltr")[1][1:] == [1, 0, 0]


def test_the_space_at_a_wrapped_lines_end_returns_to_the_paragraphs_level():
    text = "a אב גד"
    base, levels = bidi_levels(text)
    assert levels[2:5] == [1, 1, 1]
    assert line_levels(text, levels, base, 2, 5) == [1, 1, 0]


@seeded
@given(st.lists(st.integers(0, 6)))
def test_the_visual_order_is_what_reversing_level_by_level_gives(levels):
    order = list(range(len(levels)))
    for depth in range(6, 0, -1):
        start = 0
        for stop, level in enumerate([*levels, 0]):
            if level < depth:
                order[start:stop] = reversed(order[start:stop])
                start = stop + 1
    assert visual_order(levels) == order


@pytest.mark.parametrize(
    "runs",
    [
        [("12: 30", "Zyyy")],
        [("1. Go!", "Latn")],
        [("1. Мир, ", "Cyrl"), ("peace", "Latn")],
        [("gem (", "Latn"), ("γη", "Grek"), (") is", "Latn")],
        [("(", "Zyyy")],
        [("東京タワーへ行く。", "Kana")],
        [("你好，世界。", "Hani")],
        [("한국어。", "Hang"), ("漢字", "Hani")],
        [("HP", "Latn"), ("「回復」", "Hani"), ("x", "Latn")],
        [("ok ", "Latn"), ("আমি।", "Beng")],
        [("1\u202f000 монет", "Cyrl")],
        [("e\u0301a\u05b4 ", "Latn"), ("◌ि", "Deva")],
        [("١٢، نعم", "Arab")],
    ],
)
def test_script_runs_give_shared_characters_to_the_right_neighbour(runs):
    text = "".join(part for part, _ in runs)
    assert [(text[start:stop], tag) for start, stop, tag in script_runs(text)] == runs


@pytest.mark.parametrize(
    "clusters",
    [
        ["a", "\r\n", "b"],
        ["e\u0301", "🇩🇪", "🇯🇵", "👩🏽\u200d🚀"],
        ["क्ष", "त्रि", "य"],
        ["க்", "க"],
        ["\u1112\u1161\u11ab", "글"],
        ["น้ำ", "ดี"],
    ],
)
def test_a_cluster_is_what_a_reader_takes_for_one_character(clusters):
    text = "".join(clusters)
    assert cut(text, grapheme_starts(text)[1:]) == clusters


@pytest.mark.parametrize(
    "pieces",
    [
        "Press  |any |key ",
        "well-|known, |isn't |it?",
        "10\xa0km |à |-5 |$(12.50)",
        "Quoi ? |Non !",
        "Donau\xad|dampf\u200b|schiff",
        "「ちょっ|と、|待っ|て！」|ゲー|ム。",
        "🇩🇪|🇯🇵|👩🏽\u200d🚀|👍🏽",
        "one\r\n|two",
        "ไปโรงเรียน\u200b|แล้ว |นะ",
        "วันนี้|เรา|ไป|โรง|เรียนกับ|เพื่อน",
        "မြန်|မာ|နိုင်|ငံ|သို့|ကမ္ဘာ|လှည့်",
        "សួស្តីអ្នក|ទាំងអស់គ្នា|នៅ|ទី|នេះ",
    ],
)
def test_lines_break_only_where_a_reader_expects(pieces):
    text = pieces.replace("|", "")
    assert "|".join(cut(text, line_breaks(text))) == pieces


@seeded
@given(st.text("ab1 ", min_size=1) | st.text(st.characters(min_codepoint=32, max_codepoint=126)))
def test_ascii_gives_the_same_answers_when_other_text_follows(text):
    longer, size = text + "\u2029é\u0301א", len(text)
    assert line_breaks(text) == [place for place in line_breaks(longer) if place < size]
    assert grapheme_starts(text) == grapheme_starts(longer)[:size]
    assert bidi_levels(text, "ltr")[1] == bidi_levels(longer, "ltr")[1][:size]


@settings(seeded, max_examples=300)
@given(st.lists(st.sampled_from(AWKWARD) | st.characters()).map("".join))
def test_any_string_is_covered_exactly_once(text):
    base, levels = bidi_levels(text)
    order = visual_order(line_levels(text, levels, base, 0, len(text)))
    assert sorted(order) == list(range(len(text)))
    runs = [text[start:stop] for start, stop, _ in script_runs(text)]
    assert all(runs)
    assert "".join(runs) == text
    assert grapheme_starts(text)[:1] == [0][: len(text)]
    for places in (grapheme_starts(text)[1:], line_breaks(text)):
        assert not text or all(cut(text, places))


def test_embeddings_stop_deepening_at_the_standards_limit():
    text = "\u2067\u2066" * 5000 + "a" + "\u2069" * 10000 + "b"
    levels = bidi_levels(text, "ltr")[1]
    assert (levels[10000], levels[-1]) == (126, 0)
