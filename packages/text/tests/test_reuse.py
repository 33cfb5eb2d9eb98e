import gc
import string
import tracemalloc
import weakref

import pytest
import uharfbuzz as hb
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import Canvas
from tussock.text import FontStack, Typeface
from tussock.values import Color

STYLES = st.fixed_dictionaries(
    {"size": st.sampled_from([11, 16, 18.5, 40, 400]), "scale": st.sampled_from([1, 1.25, 2])},
    optional={
        "align": st.sampled_from(["start", "end", "center", "right"]),
        "valign": st.sampled_from(["center", "baseline"]),
    },
)
EXTRAS = st.sampled_from(
    [
        {},
        {"width": 60},
        {"width": 70, "max_lines": 1},
        {"outline": 1, "shadow": (1, 1), "spans": {range(1, 3): Color.RED}},
    ]
)
WORDS = ["#", "##", "###", " ", "/", "⁄", ".", "AV", "fi", "Ж", "عملة", "שם", "日", "\n", "\u0301"]


def frame(font, texts, **style):
    canvas = Canvas(800, 600, font=font)
    for text in texts:
        canvas.text(text, 0, 0, **style)
    return canvas.finish().passes[0].draws[0].batch


@pytest.fixture
def shapings(monkeypatch):
    """Grows by one each time that HarfBuzz shapes anything."""
    calls, shape = [], hb.shape
    monkeypatch.setattr(hb, "shape", lambda *arguments: calls.append(shape(*arguments)))
    return calls


@pytest.fixture(scope="session")
def makers(bundled, kerned_digits):
    return [FontStack, kerned_digits, lambda: Typeface.load(bundled / "unifont.otf")]


@pytest.fixture(scope="session")
def agree(drawn, makers, arabic):
    """Checks a frame of many labels against each alone, in a font that has seen no other."""

    def agree(which, texts, rtl, style):
        style = {**style, "language": arabic if rtl else None}
        alone = [quad for text in texts for quad in drawn(makers[which](), text, **style)]
        assert drawn(makers[which](), *texts, **style) == alone

    return agree


@settings(max_examples=40)
@given(
    st.integers(0, 2),
    st.lists(st.sampled_from(WORDS), max_size=5).map(lambda words: "#".join([*words, ""]) + "#"),
    st.randoms(),
    st.booleans(),
    STYLES,
    EXTRAS,
)
def test_counters_look_as_they_would_if_laid_out_in_full(agree, which, form, dice, rtl, a, b):
    texts = ["".join(dice.choice("11770248") if c == "#" else c for c in form) for _ in range(4)]
    agree(which, texts, rtl, a | b)


def test_digits_that_kern_only_in_one_pair_are_still_kerned(agree, kerned_digits):
    assert kerned_digits().layout("17").width < kerned_digits().layout("11").width
    agree(1, ["00", "11", "77", "17", "71"], False, {})


@settings(max_examples=30)
@given(
    st.integers(0, 2),
    st.sampled_from(
        ["AVTofil. -17", "AVé«» ñ-", "ТГАуб. ", "0179:/ ", "Afi Ж日ש\u0301\n\t"]
    ).flatmap(
        lambda letters: st.lists(st.text(letters, min_size=2, max_size=9), min_size=9, max_size=9)
    ),
    st.booleans(),
    STYLES,
)
def test_labels_shaped_together_look_as_they_would_alone(agree, which, texts, rtl, style):
    agree(which, texts, rtl, style)


def test_200_counters_shape_nothing_and_upload_no_glyph_once_warm(shapings):
    font = FontStack()
    (page,) = frame(font, [f"Score {n}" for n in range(1000, 1200)]).textures
    revision, warm = page.revision, len(shapings)
    for first in range(1200, 9800, 200):
        assert frame(font, [f"Score {n}" for n in range(first, first + 200)]).textures == (page,)
    assert (page.revision, len(shapings)) == (revision, warm)


def test_a_frames_new_words_are_shaped_in_one_call(shapings):
    frame(FontStack(), [f"Name {a}{b}" for a in "abcdef" for b in "ghijkl"])
    assert len(shapings) == 1


def test_an_idle_menu_is_never_laid_out_again_while_other_text_churns(shapings):
    font, menu = FontStack(), ["ابدأ", "خيارات", "خروج"]
    frame(font, menu)
    shapings.clear()
    for turn in range(60):
        noise = [
            f"{turn} {n} words".translate(str.maketrans("0123456789", "abcdeghjkl"))
            for n in range(200)
        ]
        frame(font, [*noise[turn:], *menu])
    assert len(shapings) == 60


def test_ever_changing_text_stops_taking_more_memory():
    font = FontStack()

    def peak_after(frames):
        for turn in frames:
            words = ["".join(chr(97 + int(d)) for d in str(turn * 100 + n)) for n in range(100)]
            frame(font, [word * 4 for word in words])
            for word in words[:20]:
                font.layout(word * 4)
        return tracemalloc.get_traced_memory()[1]

    tracemalloc.start()
    early, late = peak_after(range(100, 130)), peak_after(range(130, 190))
    tracemalloc.stop()
    assert late < early * 1.2


def test_an_endless_zoom_keeps_few_pages_and_spoils_no_other_text(drawn):
    font, pages = FontStack(), weakref.WeakSet()
    before, most, made = drawn(font, "Held 1", "Held 2", "Held 3"), 0, 0
    for size in range(100, 290, 3):
        fresh = set(frame(font, [string.ascii_uppercase], size=size).textures)
        made += sum(page not in pages for page in fresh)
        pages.update(fresh)
        most = max(most, len(pages))
    assert made > 60
    assert most < 25
    assert drawn(font, "Held 1", "Held 2", "Held 3") == before


def test_a_frame_that_needs_more_pages_than_the_limit_is_rasterised_once():
    font, letters = FontStack(), [chr(code) for code in range(0x4E00, 0x4E80)]
    first = frame(font, letters, size=280).textures
    assert len(first) > 20
    for turn in range(1, 8):
        assert frame(font, letters[turn:] + letters[:turn], size=280).textures == first


def test_a_font_is_freed_without_the_collector():
    gc.disable()
    try:
        font = FontStack()
        page = weakref.ref(frame(font, ["a 1", "a 2", "عملة 日"]).textures[0])
        del font
        assert page() is None
    finally:
        gc.enable()


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(["AV", "To", "office", "T-", "A ", " ", "é", "Ж", "日"]), max_size=12),
    st.integers(5, 90),
)
def test_wrapped_lines_look_as_they_would_alone(font, drawn, words, width):
    text = "".join(words)
    layout, alone = font.layout(text, width=width), []
    for line in layout.lines:
        alone += drawn(font, text[line.start : line.stop].rstrip(), at=(0, line.bounds.y))
    assert drawn(font, text, width=width) == alone


def test_a_paragraph_is_shaped_once_however_many_lines_it_has(shapings):
    assert len(FontStack().layout("the lambs are out again " * 9, width=120).lines) > 9
    assert len(shapings) == 1
