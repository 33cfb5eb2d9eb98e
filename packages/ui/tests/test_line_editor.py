import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.text import grapheme_starts
from tussock.ui import LineEditor

FAMILY, FLAG = "👨\u200d👩\u200d👧", "🇵🇱"
TEXTS = st.text(
    st.sampled_from("ab .\u0301\u200d👩🇵🇱بक्ᄀ\u1161\u0600\r\n\t\0\ud800\u202e"), max_size=9
)
EDITS = st.lists(
    st.one_of(
        st.tuples(st.just("insert"), TEXTS, st.booleans()),
        st.tuples(st.just("erase"), st.sampled_from([-1, 1]), st.booleans()),
        st.tuples(st.just("select"), st.integers(-2, 20), st.integers(-2, 20)),
        st.tuples(st.sampled_from(["undo", "redo", "select_word"]), st.integers(0, 9), st.none()),
    ),
    max_size=12,
)


def apply(editor, name, first, second):
    options = {"insert": {"typed": second}, "erase": {"word": second}}.get(name, {})
    arguments = {"select": (first, second), "undo": (), "redo": ()}.get(name, (first,))
    getattr(editor, name)(*arguments, **options)


@settings(max_examples=150)
@given(TEXTS, EDITS, st.integers(1, 8))
def test_no_edits_leave_a_dirty_or_long_text_or_a_caret_inside_a_grapheme(text, edits, most):
    editor = LineEditor(text, max_length=most)
    for edit in edits:
        apply(editor, *edit)
        starts = grapheme_starts(editor.text)
        assert len(starts) <= most
        assert {editor.caret, editor.anchor} <= {*starts, len(editor.text)}
        assert not {unicodedata.category(each) for each in editor.text} & {"Cc", "Cs"}
        assert "\u202e" not in editor.text


@settings(max_examples=80)
@given(TEXTS, EDITS)
def test_undoing_everything_gives_the_first_text_and_redoing_it_the_last(text, edits):
    editor = LineEditor(text)
    first = editor.text
    for edit in edits:
        apply(editor, *edit)
    for _ in edits:
        editor.redo()
    last = editor.text
    for step, expected in ((editor.undo, first), (editor.redo, last)):
        for _ in edits:
            step()
        assert editor.text == expected


def test_length_and_erasing_go_by_grapheme():
    editor = LineEditor(max_length=3)
    editor.insert(f"{FAMILY}{FLAG}exyz")
    editor.insert("\u0301")
    assert editor.text == f"{FAMILY}{FLAG}e\u0301"
    editor.erase(-1)
    editor.move_to(0)
    editor.erase(1)
    assert editor.text == FLAG


def test_pasted_lines_become_words_and_the_joiners_of_persian_stay():
    editor = LineEditor()
    editor.insert("\ufeffone\r\ntwo\t\x1bمی\u200cروم\r\n")
    assert editor.text == "one two می\u200cروم"


@pytest.mark.parametrize(
    ("piece", "length"), [("x", 256), ("\u0301", 32), ("\n", 0), ("a\n", 256), ("🇵", 512)]
)
def test_a_megabyte_is_cut_to_size(piece, length):
    editor = LineEditor(rewrite=str)
    editor.insert(piece * 1_000_000)
    assert len(editor.text) == length


def test_marks_typed_one_by_one_stop_piling_up():
    editor = LineEditor("e")
    for _ in range(100):
        editor.insert("\u0301", typed=True)
    assert len(editor.text) == 32


def test_a_filter_sees_past_what_it_drops_and_cannot_let_a_newline_in():
    editor = LineEditor(max_length=4, rewrite=lambda text: text.replace("-", "") + "\n")
    editor.insert("1-2-3-4-5")
    editor.select_all()
    editor.insert("-")
    assert editor.text == "1234"


def test_typing_is_undone_a_word_at_a_time():
    editor = LineEditor()
    for letter in "one two":
        editor.insert(letter, typed=True)
    editor.undo()
    assert editor.text == "one"


def test_words_end_at_spaces_and_signs():
    editor = LineEditor("it's  ok, да")
    stops = []
    for _ in range(5):
        editor.move_to(editor.beside(-1, word=True))
        stops.append(editor.caret)
    assert stops == [10, 8, 6, 0, 0]


def test_a_wrong_length_or_text_is_refused():
    with pytest.raises(ValueError, match="max_length"):
        LineEditor(max_length=0)
    with pytest.raises(TypeError, match="string"):
        LineEditor(5)
