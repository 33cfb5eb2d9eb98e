"""Reading tags, and the promise that only a message's own wording is read."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import Console, Image, Span
from tussock.draw.backend import read_spans
from tussock.values import Color, Translatable

RED, BLUE = Color(255, 0, 0), Color(0, 0, 255)
FONT = SimpleNamespace(lays_out_spans=True, glyphs=None)
SPANS = {
    "r": RED,
    "b": Span(BLUE, font=FONT),
    "w": Span(wave=2, shake=1),
    "p": Span(pause=1, speed=2),
    "coin": Span(image=Image.solid(4, 4), text="coins"),
}
PIECES = [form.format(name) for name in SPANS for form in ("<{}>", "</{}>", "<{}/>", "<{} />")]
PIECES += [*"<>/{}\0\x1b\n\ufffc\ue000\uf8ff\U000f0000\u2068\u2069", "coin", "r>", "<b", "é", "ب"]
hostile = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)
trees = st.recursive(
    st.text("ab <>/ب", max_size=4).filter(
        lambda text: "b>" not in text and "b/" not in text and "b /" not in text
    ),
    lambda inner: st.tuples(st.sampled_from("rb"), st.lists(inner, max_size=3)),
    max_leaves=8,
)


class Message(Translatable):
    """Wording and values by turns."""

    def __init__(self, *pieces):
        self.pieces = pieces

    def parts(self, language):
        return [(text, at % 2 == 0) for at, text in enumerate(self.pieces)]

    def in_language(self, language):
        return "".join(self.pieces)


def read(*pieces):
    return read_spans(Message(*pieces), SPANS, None, FONT)


@given(st.lists(trees, max_size=4))
def test_nested_tags_are_read_as_they_were_written(forest):
    pieces, plain, colors = [], "", []

    def write(tree):
        nonlocal plain
        if isinstance(tree, str):
            pieces.extend([tree, ""])
            plain += tree
            return
        name, children = tree
        start, place = len(plain), len(colors)
        pieces.extend([f"<{name}>", ""])
        for child in children:
            write(child)
        pieces.extend([f"</{name}>", ""])
        colors.insert(place, (start, len(plain), RED if name == "r" else BLUE))

    for tree in forest:
        write(tree)
    marked = read(*pieces)
    assert marked.text == plain
    assert [(span.start, span.stop, color) for span, color in marked.colors] == colors


@given(hostile)
def test_any_wording_gives_styles_that_lie_within_its_text(wording):
    marked = read(wording)
    for ranges in (marked.colors, marked.fonts, marked.inlines, marked.motions, marked.timings):
        assert all(0 <= span.start <= span.stop <= len(marked.text) for span, _ in ranges)
    assert marked.plain() == read_spans(Message(wording), SPANS, None).text


@given(hostile, hostile, hostile)
def test_a_value_changes_nothing_but_its_own_characters(before, value, after):
    marked, harmless = read(before, value, after), read(before, "x" * len(value), after)
    assert marked[1:] == harmless[1:]
    assert marked.plain() == read(before).plain() + value + read(after).plain()


@given(hostile)
def test_a_str_is_never_searched_for_the_tag_of_a_span(text):
    marked = read_spans(text, SPANS, None, FONT)
    assert (marked.text, any(marked[1:])) == (text, False)


def test_an_empty_tag_of_a_bare_colour_stays_text():
    assert read_spans("a<r/>b", {"r": RED}, None).text == "a<r/>b"


def test_a_font_that_knows_only_colours_is_given_words_for_pictures(canvas):
    canvas.text(Message("<w>5 <b><coin/></b></w>"), 0, 0, spans=SPANS)
    assert [each.text for each in canvas.finish().texts] == ["5 coins"]


def test_a_console_shows_colours_and_words_for_pictures():
    console = Console(8, 3)
    text = Message("日 <r>Pay  ", "<b>", "</r> 5 <b><coin/></b>")
    assert console.print_wrapped(0, 0, 8, text, spans=SPANS) == 3
    assert console.measure(text, 8, spans=SPANS) == (6, 3)
    assert console.printed[0].text == "日 Pay  <b> 5 coins"
    names = {RED: "r", BLUE: "b"}
    rows = ["".join(names.get(Color(*cell), ".") for cell in row) for row in console.fg.tolist()]
    assert rows == ["...rrr..", "rrr.....", "bbbbb..."]


@pytest.mark.parametrize(
    ("keywords", "error"),
    [
        ({"wave": -1}, ValueError),
        ({"pause": float("nan")}, ValueError),
        ({"speed": 0}, ValueError),
        ({"font": 3}, TypeError),
        ({"image": 3}, TypeError),
        ({"text": None}, TypeError),
    ],
)
def test_a_bad_span_is_refused_by_name(keywords, error):
    with pytest.raises(error, match=next(iter(keywords))):
        Span(**keywords)


def test_a_tag_in_a_str_is_logged_once_with_the_way_out(caplog):
    spans = {"unread": Span(RED)}
    for text in ("<other>", Message("", "<unread>"), Message("<unread>")):
        read_spans(text, spans, None)
    assert not caplog.records
    for text in ("<unread>a</unread>", "b<unread/>"):
        assert read_spans(text, spans, None).text == text
    (message,) = caplog.messages
    assert "<unread>" in message
    assert '_("...")' in message
