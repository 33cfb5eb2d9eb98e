import logging
import struct
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from tussock.text import FontError, FontStack, Typeface

BEH = "\N{ARABIC LETTER BEH}"


def speaking(locale):
    return SimpleNamespace(locale=locale, direction="ltr")


def collection(*fonts):
    """A .ttc of these files."""
    body, starts = b"", []
    for font in map(bytearray, fonts):
        starts.append(12 + 4 * len(fonts) + len(body))
        for at in range(20, 20 + 16 * int.from_bytes(font[4:6]), 16):
            struct.pack_into(">I", font, at, int.from_bytes(font[at : at + 4]) + starts[-1])
        body += font + bytes(-len(font) % 4)
    return struct.pack(f">4sII{len(fonts)}I", b"ttcf", 1 << 16, len(fonts), *starts) + body


def test_a_font_loads_from_a_path_in_any_script(font, bundled, tmp_path):
    path = tmp_path / "шрифт 字.ttf"
    path.write_bytes((bundled / "DejaVuSans.ttf").read_bytes())
    for loaded in (Typeface.load(str(path)), FontStack(path)):
        assert loaded.layout("Hello").width == font.layout("Hello").width


@pytest.mark.parametrize("load", [Typeface.load, FontStack, lambda p: FontStack(locales={"ja": p})])
@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "is not a TrueType or OpenType font"),
        (b"<html>Not found</html>", "is not a TrueType or OpenType font"),
        (b"wOF2" + bytes(99), "is a web font"),
        (None, "cannot be read"),
    ],
)
def test_a_file_that_is_no_font_is_refused_at_once_by_name(load, data, why, tmp_path):
    if data is not None:
        (tmp_path / "junk.ttf").write_bytes(data)
    with pytest.raises(FontError, match=rf"junk\.ttf.* {why}"):
        load(tmp_path / "junk.ttf")


@pytest.mark.parametrize("length", [4, 2000, 100_000])
def test_a_font_that_is_cut_short_is_refused_by_name(length, bundled, tmp_path):
    (tmp_path / "cut.ttf").write_bytes((bundled / "DejaVuSans.ttf").read_bytes()[:length])
    with pytest.raises(FontError, match=r"cut\.ttf.*damaged"):
        Typeface.load(tmp_path / "cut.ttf")
    with pytest.raises(FontError, match=r"cut\.ttf.*damaged"):
        FontStack(tmp_path / "cut.ttf")


def test_wrong_kinds_of_argument_are_answered_with_the_right_ones():
    with pytest.raises(TypeError, match=r"Typeface\.load"):
        Typeface("font.ttf")
    with pytest.raises(TypeError, match="Typefaces and paths"):
        FontStack(12)


def test_a_collection_gives_the_font_at_an_index(bundled):
    names = "DejaVuSans.ttf", "unifont.otf"
    data = collection(*[(bundled / name).read_bytes() for name in names])
    assert [Typeface(data, index=n).pixel_size for n in (0, 1)] == [None, 16]
    with pytest.raises(FontError, match=r"no font at index 2\. It holds 2"):
        Typeface(data, index=2)


def test_a_fallback_is_read_only_when_it_is_needed(bundled, tmp_path):
    path = tmp_path / "thai.ttf"
    path.write_bytes((bundled / "NotoSansThai-Regular.ttf").read_bytes())
    stack = FontStack(bundled / "DejaVuSans.ttf", path)
    path.unlink()
    assert stack.layout("Latin is in the first").width > 0
    with pytest.raises(FontError, match=r"thai\.ttf"):
        stack.layout("ไทย")


def test_a_relative_path_can_be_taken_from_a_folder(font, bundled):
    assert FontStack("unifont.otf").within(bundled).pixel_size == 16
    assert font.within(bundled) is font
    with pytest.raises(FontError, match=r"absent\.ttf"):
        FontStack(locales={"ja": "absent.ttf"}).within(bundled)


@pytest.mark.parametrize(
    ("locale", "used"), [("zh", True), ("zh-Hant-TW", True), ("ZH_cn", True), ("zha", False)]
)
def test_a_locales_font_serves_those_that_it_is_a_prefix_of(font, bundled, locale, used):
    stack = FontStack(locales={"zh": [bundled / "unifont.otf"]})
    layout = stack.layout("iiii", size=font.size_for_em(16), language=speaking(locale))
    assert (layout.width == pytest.approx(32)) == used
    assert layout.lines[0].baseline == font.layout("", size=font.size_for_em(16)).lines[0].baseline


def test_the_longest_locale_comes_first(font, bundled):
    stack = FontStack(locales={"zh": bundled / "unifont.otf", "zh-TW": bundled / "DejaVuSans.ttf"})
    assert stack.layout("iiii", language=speaking("zh-TW")).width == font.layout("iiii").width


def test_a_fallback_has_the_em_and_baseline_of_the_first_font(font, bundled, ink):
    thai_first = FontStack(bundled / "NotoSansThai-Regular.ttf")
    pictures = [
        ink(each, "Hxg", size=each.size_for_em(40), valign="baseline")
        for each in (font, thai_first)
    ]
    assert pictures[0].any()
    assert (pictures[0] == pictures[1]).all()


def test_a_letter_follows_its_mark_into_the_font_that_has_both(font, bundled, ink):
    text, size = "a\N{COMBINING DOTTED GRAVE ACCENT}", font.size_for_em(16)
    alone = ink(Typeface.load(bundled / "unifont.otf"), text, size=16, valign="baseline")
    assert (ink(font, text, size=size, valign="baseline") == alone).all()


def test_arabic_letters_join_across_two_fonts(bundled, drawn):
    rare = "\N{ARABIC LETTER BEH WITH THREE DOTS HORIZONTALLY BELOW}"
    stack = FontStack(bundled / "DejaVuSans.ttf")
    mixed, own, alone = (drawn(stack, text, size=40) for text in (rare + BEH, BEH + BEH, BEH))
    assert mixed[0].alpha == own[0].alpha != alone[0].alpha


def test_a_glyph_that_no_font_has_is_a_box_and_is_logged_once(ink, caplog):
    stack = FontStack()
    with caplog.at_level(logging.WARNING, "tussock.text"):
        assert ink(stack, "\U000f0000").any()
        ink(stack, "a \U000f0000\U000f0000\N{COMBINING ACUTE ACCENT} 日本語", size=30)
    assert ["U+F0000" in record.message for record in caplog.records] == [True]


def test_missing_names_what_no_font_has_and_logs_nothing(font, caplog):
    assert font.missing("Aя 日本 한 ع क ก\n\0\u200d\u2068\U000f0001") == {"\U000f0001"}
    assert font.missing("") == set()
    assert not caplog.records


@pytest.mark.parametrize(("size", "scale"), [(16, 1), (48, 1), (16, 3), (32, 1.5), (16, 5)])
@pytest.mark.parametrize("outline", [False, True])
def test_a_pixel_font_is_exact_at_whole_multiples_of_its_size(bundled, ink, size, scale, outline):
    pixels = Typeface.load(bundled / "unifont.otf")
    times = round(size * scale / pixels.pixel_size)
    small = ink(pixels, "Ag 字7", size=16, outline=outline)[49:67, 49:110]
    large = ink(pixels, "Ag 字7", size=size, scale=scale, outline=outline * size / 16, at=(0.04, 0))
    assert set(np.unique(small)) == {0, 255}
    window = large[50 - times : 50 + 17 * times, 50 - times : 50 + 60 * times]
    assert (window == small.repeat(times, 0).repeat(times, 1)).all()


def test_a_pixel_size_can_be_stated(bundled, ink):
    stated = Typeface.load(bundled / "DejaVuSans.ttf", pixels_per_em=12)
    assert stated.pixel_size == 14
    assert set(np.unique(ink(stated, "Sage", size=28))) == {0, 255}


@pytest.mark.parametrize("size", [17, 18, 20, 22, 36, 44])
def test_the_last_fallback_keeps_to_its_pixels_near_its_own_sizes(font, ink, size):
    assert set(np.unique(ink(font, "日本語です", size=size))) == {0, 255}


def test_a_gap_is_left_to_unifont_beside_a_font_of_the_games_own(font, bundled):
    latin, text = bundled / "DejaVuSans.ttf", "OK。日本 \U000f0000"
    assert font.gaps(text, "ja") == FontStack(latin).gaps(text, "ja") == {"\U000f0000"}
    assert FontStack(locales={"ja": latin}).gaps(text, "ja-JP") == set("。日本\U000f0000")
    assert FontStack(locales={"ja": bundled / "unifont.otf"}).gaps("日本。", "ja") == set()
    rare = "\N{LATIN SMALL LETTER MIDDLE-WELSH LL}\N{LATIN SMALL LETTER VOLAPUK AE}"
    assert (font.gaps(rare), font.missing(rare)) == (set(), set())
    assert rare[1] in FontStack(latin).gaps(rare)


def test_a_letter_falls_back_when_its_font_would_leave_the_accent_beside_it(drawn):
    path = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
    if not path.exists():
        pytest.skip("needs system package: fonts-noto-cjk")
    # It has z, c and the two accents, but neither whole letter and no rule to join the parts.
    assert len(drawn(Typeface.load(path), "żć")) == 2
