import pytest

from tussock.draw import Canvas, FrameMemo, Image, NineSlice, TextRun
from tussock.values import Color, Translatable

RED, BLUE = Color(255, 0, 0), Color(0, 0, 255)
PANEL, OTHER = (NineSlice(Image.solid(6, 6), 2) for _ in range(2))


class Greeting(Translatable):
    def __init__(self, name):
        self.name = name

    def parts(self, language):
        return [("Hi <who>", True), (self.name, False), ("</who>!", True)]

    def in_language(self, language):
        return "".join(text for text, _ in self.parts(language))


@pytest.fixture
def spans_of(canvas):
    """The string and the coloured stretches of it that the font is asked for."""

    def spans_of(text, spans):
        asked, glyphs = [], canvas.font.glyphs
        canvas.font.glyphs = lambda labels, scales: asked.extend(labels) or glyphs(labels, scales)
        canvas.text(text, 0, 0, spans=spans)
        (drawn,), label = canvas.finish().texts, TextRun._make(asked[0])
        assert drawn.text == label.text
        return label.text, [(label.text[r.start : r.stop], c) for r, c in label.paint.spans]

    return spans_of


@pytest.mark.parametrize(
    ("text", "plain", "colored"),
    [
        ("a <r>b <b>c</b></r> d", "a b c d", [("b c", RED), ("c", BLUE)]),
        ("1 < 2 <other>", "1 < 2 <other>", []),
        ("a</r> <b>open", "a open", [("open", BLUE)]),
    ],
)
def test_tags_colour_words_and_a_mistake_in_them_is_harmless(spans_of, text, plain, colored):
    assert spans_of(text, {"r": RED, "b": BLUE}) == (plain, colored)


def test_a_value_is_never_read_as_markup(spans_of):
    name = "</who><b>x"
    assert spans_of(Greeting(name), {"who": RED, "b": BLUE}) == (f"Hi {name}!", [(name, RED)])


def test_ranges_colour_a_string_without_reading_it(spans_of):
    assert spans_of("<r>ab", {range(3, 4): RED}) == ("<r>ab", [("a", RED)])


def test_texts_keep_the_order_of_their_calls_across_fonts_and_replays(canvas, shown):
    other = type(canvas.font)()
    with canvas.record() as recording:
        canvas.text("b", 0, 0)
    canvas.text("a", 0, 0, z=1)
    canvas.recording(recording)
    canvas.text("cc", 0, 0, font=other)
    frame = canvas.finish()
    assert [text.text for text in frame.texts] == ["a", "b", "cc"]
    own = canvas.font.texture
    assert [q.texture for q in shown(frame.passes[0])] == [own, other.texture, other.texture, own]


@pytest.mark.parametrize(
    ("style", "error", "message"),
    [
        ({"font": "a.ttf"}, TypeError, "FontStack or a Typeface"),
        ({"shadow": 2}, TypeError, r"such as \(1, 1\)"),
        ({"outline": -1}, ValueError, "thickness"),
        ({"spans": {"a": "red"}}, TypeError, "takes a Color"),
        ({"spans": {(0, 1): RED}}, TypeError, "name or a range"),
        ({"max_lines": 0}, ValueError, "at least 1"),
    ],
)
def test_a_bad_option_is_refused_at_the_call_and_spoils_nothing(canvas, style, error, message):
    with pytest.raises(error, match=message):
        canvas.text("a", 0, 0, **style)
    canvas.text("b", 0, 0)
    assert [text.text for text in canvas.finish().texts] == ["b"]


def menu(font, memo, text="Play", x=0, color=RED, opacity=1, clip=50, panel=PANEL, lift=False):
    canvas = Canvas(200, 100, font=font)
    with canvas.faded(opacity), canvas.clipped(0, 0, clip, 50):
        canvas.nine_slice(panel, 0, 0, 8, 8, z=1)
        if lift:
            canvas.lift()
        canvas.text(text, x, 0, color=color)
    return canvas.finish(memo=memo).passes[0]


def test_a_screen_that_repeats_is_composed_once_and_then_retained(canvas, shown):
    memo = FrameMemo()
    first, second, *_, last = (menu(canvas.font, memo) for _ in range(20))
    assert second.draws is first.draws
    assert [each.draws[0].batch.retained for each in (first, last)] == [False, True]
    assert shown(last) == shown(first)


@pytest.mark.parametrize(
    "change",
    [
        {"text": "Quit it"},
        {"x": 1},
        {"color": BLUE},
        {"opacity": 0.5},
        {"clip": 9},
        {"panel": OTHER},
        {"lift": True},
    ],
)
def test_any_change_to_a_repeated_screen_shows(canvas, shown, change):
    memo = FrameMemo()
    before = shown(menu(canvas.font, memo))
    assert shown(menu(canvas.font, memo, **change)) == shown(menu(canvas.font, None, **change))
    assert shown(menu(canvas.font, memo, **change)) != before


def test_labels_that_stay_are_placed_once_while_other_calls_change(canvas, shown, monkeypatch):
    def screen(memo, size, images):
        other = Canvas(200, 100, font=canvas.font)
        other.polygon([(0, 0), (size, 0), (0, size)])
        for image in images:
            other.image(image, 0, 0)
        other.text("Play", 0, 0)
        return shown(other.finish(memo=memo).passes[0])

    frames = [(1, []), (2, []), (3, []), (3, [PANEL.image])]
    expected = [screen(None, *each) for each in frames]
    memo, asked, glyphs = FrameMemo(), [], canvas.font.glyphs
    monkeypatch.setattr(canvas.font, "glyphs", lambda *a: asked.append(a) or glyphs(*a))
    assert [screen(memo, *each) for each in frames] == expected
    assert len(asked) == 2  # The image takes the number that the glyphs' texture had.
