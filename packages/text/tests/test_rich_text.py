"""Spans that change the font, hold a picture or move."""

import pytest
import uharfbuzz as hb
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import Canvas, Console, FrameMemo, Image, Span
from tussock.text import FontStack, Typeface, pixel_font
from tussock.values import Color, Rect, Translatable

COIN = Image.solid(40, 20, Color.RED).filtered("linear")
SPANS = {"coin": Span(image=COIN, text="coins"), "w": Span(wave=4), "s": Span(shake=3)}


class Wording(Translatable):
    def __init__(self, text):
        self.text = text

    def parts(self, language):
        return [(self.text, True)]

    def in_language(self, language):
        return self.text


@pytest.fixture(scope="session")
def unifont(bundled):
    return Typeface((bundled / "unifont.otf").read_bytes())


def draw(font, text, spans=SPANS, time=0.0, language=None, memo=None, **style):
    canvas = Canvas(900, 400, font=font, language=language)
    canvas.time = time
    canvas.text(Wording(text), 0, 0, spans=spans, **{"size": 20, **style})
    return canvas.finish(memo=memo)


def quads(frame):
    draws = frame.passes[0].draws
    return [
        (q, d.batch.textures[q["texture"]]) for d in draws for q in d.batch.array[d.start : d.stop]
    ]


def pictures(frame):
    found = [quad for quad, texture in quads(frame) if texture is COIN.texture]
    return [Rect(q["origin"].real, q["origin"].imag, q["u"].real, q["v"].imag) for q in found]


def origins(frame):
    return [complex(quad["origin"]) for quad, _ in quads(frame)]


def test_a_picture_takes_room_in_its_line_and_is_reported_as_words(font):
    frame, before = draw(font, "Pay <coin/>!"), font.layout("Pay ", size=20).width
    assert pictures(frame) == [(round(before), 0, 40, 20)]
    (text,) = frame.texts
    assert text.text == "Pay coins!"
    assert text.width == pytest.approx(before + 40 + font.layout("!", size=20).width)
    assert font.layout(Wording("Pay <coin/>!"), size=20, spans=SPANS).width == text.width


def test_a_picture_wraps_aligns_and_is_cut_off_like_a_word(font):
    assert pictures(draw(font, "Some words <coin/>", width=120, align="right")) == [
        (80, 20, 40, 20)
    ]
    cut = draw(font, "Some words <coin/>", width=120, max_lines=1)
    assert (pictures(cut), cut.texts[0].truncated) == ([], True)


@pytest.mark.parametrize("word", ["عملة", "שלום"])
def test_pictures_are_reordered_with_right_to_left_text(font, arabic, word):
    first, last = pictures(draw(font, f"<coin/> {word} <coin/>", language=arabic, width=300))
    assert first.right == 300
    assert last.right == pytest.approx(260 - font.layout(f" {word} ", size=20).width, abs=1)


def test_a_picture_has_the_texts_alpha_and_z_but_not_its_colour(font):
    canvas = Canvas(200, 50, font=font)
    canvas.text(Wording("<coin/>"), 0, 0, spans=SPANS, color=(0, 0, 255, 128), z=2)
    canvas.rect(0, 0, 5, 5, z=1)
    quad, texture = quads(canvas.finish())[-1]
    assert (texture, quad["color"].tolist()) == (COIN.texture, [255, 255, 255, 128])


def test_a_second_font_draws_its_words_and_is_measured(font, unifont):
    spans = {"b": Span(font=unifont)}
    layout = font.layout(Wording("a <b>iii</b>"), size=font.size_for_em(16), spans=spans)
    assert layout.selection(2, 5)[0].width == pytest.approx(24)
    sizes = [q["source"][2:].tolist() for q, _ in quads(draw(font, "W<b>W</b>", spans))]
    assert sizes[0] != sizes[1]


def test_what_a_second_font_lacks_comes_from_the_texts_own(bundled, unifont):
    stack, thai = FontStack(unifont), Typeface((bundled / "NotoSansThai-Regular.ttf").read_bytes())
    spanned = stack.layout(Wording("<b>Жж</b>"), spans={"b": Span(font=thai)})
    assert spanned.width == stack.layout("Жж").width


def test_arabic_stays_joined_across_a_change_of_font(font, bundled, drawn):
    spans = {"b": Span(font=Typeface((bundled / "NotoSansArabic-Regular.ttf").read_bytes()))}
    spanned = drawn(font, Wording("س<b>س</b>س"), size=40, spans=spans)
    assert spanned == drawn(font, "سسس", size=40)
    assert len({quad.alpha for quad in spanned}) == 3


@pytest.mark.parametrize(("tag", "reach"), [("w", 4), ("s", 3)])
def test_motion_depends_only_on_the_time_and_moves_only_its_span(font, tag, reach):
    text, memo = f"ab <{tag}>cdefg<coin/></{tag}>", FrameMemo()
    rest = origins(draw(font, "ab cdefg<coin/>"))
    frames = [origins(draw(font, text, time=n / 10, memo=memo)) for n in range(8)]
    assert len({tuple(each) for each in frames}) == 8
    assert len({each[-1] for each in frames}) > 2
    assert frames[3] == origins(draw(FontStack(), text, time=0.3))
    for frame in frames:
        offsets = [moved - still for moved, still in zip(frame, rest, strict=True)]
        assert offsets[:2] == [0, 0]
        assert all(max(abs(each.real), abs(each.imag)) <= reach for each in offsets)


def test_a_joined_word_moves_whole(font):
    rest, moved = origins(draw(font, "سلمس")), origins(draw(font, "سل<w>مس</w>", time=0.2))
    assert {a - b for a, b in zip(moved, rest, strict=True)} == {-4j}


def test_moving_text_is_shaped_only_at_first(font, monkeypatch):
    draw(font, "<w>Waves</w> and <s>shakes <coin/></s>")
    monkeypatch.delattr(hb, "shape")
    for tick in range(1, 5):
        assert draw(font, "<w>Waves</w> and <s>shakes <coin/></s>", time=tick / 60).texts


PIECES = ["<coin/>", "<b>", "</b>", "<w>", "</w>", "<s>", " ", "\n", "word", "عملة", "של", "日"]
PIECES += ["\u0301", "\xad", "\ufffc", "12"]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(PIECES), max_size=14),
    st.integers(60, 200),
    st.sampled_from([None, 1, 2]),
)
def test_any_mix_stays_in_its_width_and_no_pictures_overlap(font, unifont, pieces, width, limit):
    spans, text = {**SPANS, "b": Span(font=unifont), "w": Span(), "s": Span()}, "".join(pieces)
    frame = draw(font, text, spans, width=width, max_lines=limit)
    found = [rect.grown(-1) for rect in pictures(frame)]
    assert limit or len(found) == pieces.count("<coin/>")
    assert all(rect.x >= 0 and rect.right <= width for rect in found)
    assert not any(a.overlaps(b) for at, a in enumerate(found) for b in found[:at])
    moving = draw(font, text, spans | SPANS, time=0.4, width=width, max_lines=limit)
    assert len(quads(moving)) == len(quads(frame))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("אב <r>גדה</r> 12", ["...rrr..."]),
        ("<r>אב</r> (ab) גד<r>ה</r>", [".....rr..", "r........"]),
        ("لا <r>سلام</r> ب", ["..rrr...."]),
        ("\u1100\u1161<r>b</r>c", ["..r......"]),
    ],
)
def test_a_consoles_colours_follow_letters_that_are_reordered_or_joined(text, rows):
    console = Console(9, len(rows))
    console.follow(FontStack(), None)
    console.print_wrapped(0, 0, 9, Wording(text), align="left", spans={"r": Span(Color.RED)})
    red = (console.fg == Color.RED).all(axis=-1)
    assert ["".join(".r"[each] for each in row) for row in red.tolist()] == rows


def test_an_icon_of_eight_pixels_keeps_them_in_the_pixel_font():
    spans = {"coin": Span(image=Image.solid(8, 8).filtered("nearest"))}
    assert pixel_font().layout(Wording("<coin/>"), spans=spans).width == 8
