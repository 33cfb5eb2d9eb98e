"""BMFont files and image grids, beside a plain blitter that follows the format's description."""

import os
import re
import struct
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tussock.data import DataError
from tussock.draw import Canvas, Image
from tussock.text import FontError, FontStack, Typeface, pixel_font

KEYS = ["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl"]
CHARS = [
    (32, 0, 0, 0, 0, 0, 99, 3, 0, 15),
    (65, 0, 0, 5, 7, 0, 2, 6, 0, 15),
    (86, 6, 1, 6, 7, -1, 2, 5, 0, 15),
    (233, 2, 3, 4, 9, 1, 1, 7, 1, 15),
    (0x5D0, 8, 8, 3, 5, 0, 4, 4, 1, 15),
    (0x1F600, 9, 0, 7, 7, 0, 1, 9, 1, 15),
]
KERNING = {(65, 86): -1, (86, 65): -2, (233, 65): 3}
COMMON = {"lineHeight": 11, "base": 9, "scaleW": 16, "scaleH": 16, "pages": 2, "packed": 0}
PAGES = np.random.default_rng(1).integers(1, 256, (2, 16, 16, 4), np.uint8)


def tags(chars=CHARS, info=(), **common):
    return [
        ("info", {"face": '"A b"', "size": -10, "unicode": 1, "padding": "1,1,1,1"} | dict(info)),
        ("common", COMMON | common),
        *(("page", {"id": n, "file": f'"page {n}.png"'}) for n in range(2)),
        ("chars", {"count": len(chars)}),
        *(("char", dict(zip(KEYS, each, strict=True))) for each in chars),
        ("kernings", {"count": len(KERNING)}),
        *(("kerning", {"first": a, "second": b, "amount": n}) for (a, b), n in KERNING.items()),
    ]


def as_text(*args, **options):
    lines = (
        " ".join([tag, *(f"{key}={value}" for key, value in fields.items())])
        for tag, fields in tags(*args, **options)
    )
    return ("\n".join(lines) + "\n").encode()


def as_xml():
    body = re.sub(rb'=([^" \n]+)', rb'="\1"', as_text())
    return b'<?xml version="1.0"?>\n<font>\n' + re.sub(rb"(.+)", rb"<\1/>", body) + b"</font>\n"


def as_binary():
    blocks = (
        struct.pack("<hBBHB7x", -10, 0x40, 0, 100, 1) + b"A b\0",
        struct.pack("<5HB4x", *COMMON.values()),
        b"page 0.png\0page 1.png\0",
        b"".join(struct.pack("<I4H3h2B", *each) for each in CHARS),
        b"".join(struct.pack("<2Ih", *pair, n) for pair, n in KERNING.items()),
    )
    return b"BMF\3" + b"".join(struct.pack("<BI", n, len(b)) + b for n, b in enumerate(blocks, 1))


@pytest.fixture
def load(tmp_path):
    def load(data, pages=PAGES, name="font.fnt"):
        for number, page in enumerate(pages):
            PIL.Image.fromarray(page).save(tmp_path / f"page {number}.png")
        (tmp_path / name).write_bytes(data)
        return Typeface.load(tmp_path / name)

    return load


def blitted(text, chars=CHARS, pages=PAGES, kerning=KERNING):
    """Returns each glyph's place and pixels, and the width."""
    table, pen, last, glyphs = {each[0]: each[1:] for each in chars}, 0, None, []
    for code in map(ord, text):
        x, y, width, height, left, top, advance, page, _ = table[code]
        pen += kerning.get((last, code), 0)
        if width:
            glyphs.append((pen + left, top, pages[page][y : y + height, x : x + width]))
        pen, last = pen + advance, code
    return glyphs, pen


def placed(font, *texts, **style):
    """Returns the same for text that is drawn, without the clear border around each glyph."""
    canvas = Canvas(2000, 2000, font=font)
    for text in texts:
        canvas.text(text, 0, 0, **style)
    glyphs = []
    for draw in canvas.finish().passes[0].draws:
        for quad in draw.batch.array[draw.start : draw.stop]:
            x, y, width, height = quad["source"].astype(int)
            pixels = draw.batch.textures[quad["texture"]].pixels[y : y + height, x : x + width]
            assert quad["u"] + quad["v"] == complex(width, height)
            glyphs.append((quad["origin"].real + 1, quad["origin"].imag + 1, pixels[1:-1, 1:-1]))
    return glyphs


def listed(glyphs, zoom=1):
    return [(x * zoom, y * zoom, p.repeat(zoom, 0).repeat(zoom, 1).tolist()) for x, y, p in glyphs]


FORMS = {
    "text": as_text(),
    "xml": as_xml(),
    "binary": as_binary(),
    "windows": b"\xef\xbb\xbf" + as_text().replace(b"\n", b"\r\n").replace(b" x", b"    x"),
    "ansi name": as_text().replace(b"A b", b"Caf\xe9"),
    "hiero": as_text(info={"unicode": 0, "charset": '""'}).replace(b"count=3", b"count=-1"),
    "fractions": as_text().replace(b"xadvance=6", b"xadvance=6.0"),
    "letters": as_xml().replace(b'chnl="15"', b'letter="<" chnl="15" char="""'),
    "one line": as_xml().replace(b"\n", b"").replace(b"<font>", b"<font><!-- <char id='1'/> -->"),
    "single quotes": as_xml().replace(b'"', b"'"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("zoom", [1, 3])
def test_every_form_is_pixel_exact_at_whole_multiples(load, form, zoom):
    font, text = load(FORMS[form]), "AVA éAV\U0001f600"
    glyphs, width = blitted(text)
    assert listed(placed(font, text, size=11 * zoom)) == listed(glyphs, zoom)
    layout = font.layout(text, size=11 * zoom, width=width * zoom)
    assert (layout.width, layout.height, font.pixel_size) == (width * zoom, 11 * zoom, 11)
    assert layout.lines[0].baseline == 9 * zoom


def test_a_bmfont_is_known_by_its_content_and_has_its_own_size(load):
    font = load(as_xml(), name="font.xml")
    assert listed(placed(font, "AV")) == listed(blitted("AV")[0])
    assert font.layout("A").height == Canvas(9, 9, font=font).layout("A").height == 11
    assert [font.crisp_size(size) for size in (5, 9, 18, 20)] == [5, 11, 11, 22]


@pytest.mark.parametrize("size", [11, 16.5, 8])
def test_many_labels_at_once_are_placed_as_one_at_a_time(load, size):
    font, texts = load(as_text()), ["AV" * n + " A" * (n % 3) for n in range(1, 12)]
    alone = [g for text in texts for g in placed(FontStack(font), text, size=size, align="center")]
    assert listed(placed(font, *texts, size=size, align="center")) == listed(alone)


def test_other_sizes_keep_the_amount_of_ink(load):
    font, ink = load(as_text()), blitted("A")[0][0][2][..., 3].sum()
    for size in (7, 15):
        ((_, _, pixels),) = placed(font, "A", size=size)
        assert pixels[..., 3].sum() == pytest.approx(ink * (size / 11) ** 2, rel=0.05)


def test_wrapping_carets_direction_and_outlines_work(load):
    font = load(as_text())
    layout = font.layout("AA AA", width=14)
    assert [line.start for line in layout.lines] == [0, 3]
    assert layout.caret(4).x == pytest.approx(6)
    assert font.layout("\u05d0\u05d0").caret(0).x == pytest.approx(8)
    assert listed(placed(font, "e\u0301")) == listed(blitted("é")[0])
    outline, letter = placed(font, "A", outline=1)
    assert outline[2].shape == (9, 7, 4)
    assert (outline[2][..., :3] == 255).all()
    assert listed([letter]) == listed(blitted("A")[0])


def test_missing_characters_fall_back_and_are_gaps(load):
    font = load(as_text())
    assert font.gaps("AV ßЖ") == {"ß", "Ж"}
    assert font.missing("Aßب") == set()
    assert placed(font, "Ж")[0][2].tolist() == placed(pixel_font(), "Ж")[0][2].tolist()


def test_bitmap_fonts_of_near_sizes_share_their_pixels(load):
    other = load(as_text([(66, *CHARS[1][1:])], info={"size": 14}, lineHeight=15))
    stack = FontStack(load(as_text()), locales={"ja": FontStack(other)})
    assert stack.gaps("B", "ja") == set()
    assert listed(placed(FontStack(stack, other), "B")) == listed(blitted("A")[0])


def test_ids_in_a_windows_character_set_become_unicode(load):
    font = load(as_text(CHARS[:4], info={"unicode": 0, "charset": '"RUSSIAN"'}))
    assert font.gaps("éй") == {"é"}


VALUES = np.full((16, 16), 100, np.uint8)
VALUES[0, :3] = 0, 64, 255
FULL = np.full_like(VALUES, 255)
WHITE = [(255, 0), (255, 64), (255, 255)]
OUTLINED = [(0, 0), (0, 128), (255, 255)]


@pytest.mark.parametrize(
    ("planes", "chnl", "outline", "common", "wanted"),
    [
        ([VALUES] * 4, 15, 0, {"alphaChnl": 1}, WHITE),
        ([VALUES] * 3 + [FULL], 15, 0, {"alphaChnl": 4}, WHITE),
        ([VALUES] * 3 + [0 * FULL], 15, 0, {"alphaChnl": 3}, WHITE),
        ([VALUES] * 3 + [FULL], 15, 1, {"alphaChnl": 2}, OUTLINED),
        ([FULL] * 3 + [VALUES], 15, 1, {"alphaChnl": 2}, OUTLINED),
        ([VALUES] * 3 + [VALUES | 1], 15, 1, {"alphaChnl": 1}, [(0, 1), (64, 65), (255, 255)]),
        ([VALUES, FULL, FULL, FULL], 4, 0, {"packed": 1}, WHITE),
        ([FULL, FULL, VALUES, 0 * FULL], 1, 1, {"packed": 1, "alphaChnl": 2}, OUTLINED),
    ],
)
def test_channels(load, planes, chnl, outline, common, wanted):
    data = as_text([(*CHARS[1][:-1], chnl)], info={"outline": outline}, **common)
    ((_, _, pixels),) = placed(load(data, [np.dstack(planes)] * 2), "A")
    assert list(map(tuple, pixels[0, :3, ::3].tolist())) == wanted


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b'{"chars": []}', "not a BMFont"),
        (as_text().decode().encode("utf-16"), "UTF-16"),
        (as_text()[: as_text().index(b"char id=86")], "line 5: chars: It is cut short: 2 of its 6"),
        (as_xml()[:400], "cut short"),
        (as_binary()[:100], "block 4 at byte 74: It is cut short"),
        (b"BMF\2" + as_binary()[4:], "version 2"),
        (as_text().replace(b"x=6", b"x=60"), "line 8: char: .* outside its page"),
        (as_text().replace(b"x=6", b"x=nan"), "line 8: char: x is 'nan'"),
        (as_text().replace(b"width=5", b"width=99999"), "line 7: char: width is 99999"),
        (as_text().replace(b"page=1", b"page=7"), "line 9: char: It is on page 7"),
        (as_text().replace(b"page 1", b"gone"), "line 4: page: Its page 'gone.png'"),
        (as_text(lineHeight=0), "line 2: common: lineHeight is 0"),
        (as_text() + b"distanceField fieldType=msdf\n", "Distance fields"),
        pytest.param(as_text() + b" " * (17 << 20), "larger than 16 MiB", id="huge"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_refused_with_its_place(load, data, message):
    with pytest.raises(FontError, match=rf"font\.fnt.*{message}"):
        load(data)


@settings(
    max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(st.sampled_from(["text", "xml", "binary"]), st.data())
def test_a_damaged_file_draws_or_is_refused(load, form, data):
    content = bytearray(FORMS[form])
    at = data.draw(st.integers(0, len(content) - 1))
    content[at : at + data.draw(st.integers(0, 3))] = data.draw(st.binary(max_size=3))
    try:
        font = load(bytes(content))
    except FontError as error:
        problem = str(error)
    else:
        problem = "font.fnt"
        assert font.layout("AVé…").width >= 0
        placed(font, "AVé…")
    assert "font.fnt" in problem


@pytest.mark.skipif("TUSSOCK_CORPUS" not in os.environ, reason="TUSSOCK_CORPUS is not set")
def test_a_real_font():
    path = Path(os.environ["TUSSOCK_CORPUS"], "sheets/flixel/NavTitle.fnt")
    rows = [dict(re.findall(r'(\w+)="(-?\d+)"', line)) for line in path.read_text().splitlines()]
    chars = [[int(row[key]) for key in KEYS] for row in rows if "xadvance" in row]
    text = "".join(chr(each[0]) for each in chars)[:80]
    glyphs, _ = blitted(text, chars, [Image.load(path.with_suffix(".png")).pixels], {})
    assert listed(placed(Typeface.load(path), text)) == listed(glyphs)


def sheet(background=(0, 0, 0, 0)):
    """Two rows of three 4x6 cells: I and W in the first, and j in the second."""
    pixels = np.full((12, 12, 4), background, np.uint8)
    pixels[0:4, 1] = pixels[0:4, 4:8] = pixels[7:12, 2] = (250, 200, 0, 255)
    return Image.from_array(pixels)


@pytest.mark.parametrize("background", [(0, 0, 0, 0), (255, 0, 255, 255)])
def test_a_grid_is_fixed_or_proportional(background):
    fixed = Typeface.from_grid(sheet(background), (4, 6), "IWx\nj")
    assert [(x, y) for x, y, _ in placed(fixed, "IW j")] == [(0, 0), (4, 0), (12, 0)]
    assert placed(fixed, "j")[0][2].tolist() == sheet().pixels[6:, :4].tolist()
    assert (fixed.pixel_size, fixed.layout("I").lines[0].baseline) == (6, 4)
    assert fixed.gaps("Ix") == {"x"}
    narrow = Typeface.from_grid(sheet(background), (4, 6), "IW\nj", proportional=True)
    assert [x for x, _, _ in placed(narrow, "IW j")] == [0, 2, 9]


def test_a_grid_that_does_not_fit_its_image_is_refused(tmp_path):
    with pytest.raises(DataError, match="characters: These need 7 cells"):
        Typeface.from_grid(sheet(), (4, 6), "1234567")
    PIL.Image.fromarray(sheet().pixels).save(tmp_path / "grid.png")
    file, start = tmp_path / "grid.toml", 'version = 1\nimage = "grid.png"\n'
    file.write_text(start + "cell = [40, 6]")
    with pytest.raises(FontError, match=r"grid\.toml:3: cell: The image is only 12x12"):
        Typeface.load(file)
    file.write_text(start + 'cell = [4, 6]\ncharacters = "IW"\nspacing = 2')
    assert FontStack(file).layout("IW").width == 12


def test_a_console_shows_a_bitmap_font_in_its_colours():
    cells = Typeface.from_grid(sheet(), (4, 6), "IW").cell_font(own=True)
    glyph, wanted = cells.glyph("I", 8, 12), sheet().pixels[:6, :4].repeat(2, 0).repeat(2, 1)
    assert (glyph[..., 3] == wanted[..., 3]).all()
    assert glyph[0, 2].tolist() == [250, 200, 0, 255]


def test_the_bundled_pixel_font_covers_european_languages():
    letters = "äöüßÄÖÜ àâæçéèêëîïôœùûÿŒ«» áíñóú¿¡ ąćęłńśźżĄŁŻ ãõÃÕ ёЁжщъЯїєґ „“”’…€ ゲーム設定한국"
    font = pixel_font()
    assert font.gaps(letters) == set()
    assert {font.layout(digit).width for digit in "0123456789"} == {6}


@pytest.mark.parametrize(
    "blanks",
    [b'unicode="" outline=""', b"charset= unicode= stretchH=100", b"size= bold= unicode= outline="],
)
def test_an_empty_field_counts_as_absent(load, blanks):
    font = load(as_text().replace(b"size=-10 unicode=1 padding=1,1,1,1", blanks))
    assert listed(placed(font, "AVé")) == listed(blitted("AVé")[0])


def test_a_shadow_has_none_of_its_glyphs_colours(load):
    (_, _, shadow), (_, _, letter) = placed(load(as_text()), "A", shadow=(1, 1))
    assert (shadow[..., :3] == 255).all()
    assert (shadow[..., 3] == letter[..., 3]).all()
    assert (letter == PAGES[0, :7, :5]).all()
