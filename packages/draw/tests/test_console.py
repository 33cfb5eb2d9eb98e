import logging

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import CP437, Band, Canvas, CellFont, Console, Image, TileFont, cell_width
from tussock.values import Color, Transform, Translatable, UnknownNameError

RED, BLUE = Color.RED, Color.BLUE


def rows(console):
    return console.snapshot().split("\n")[: console.rows]


def frame_of(console):
    (canvas := Canvas(400, 400)).console(console)
    return canvas.finish()


def tile_at(console, x):
    cells = frame_of(console).passes[-1].draws[0].batch
    return Image(cells.texture).tiles(*cells.tile)[cells.tiles[0, x]].pixels


def test_a_console_starts_as_48_by_24_blank_transparent_cells_of_8_by_16():
    console = Console()
    assert (console.glyphs.shape, console.size) == ((24, 48), (384, 384))
    assert console.snapshot() == "\n" * 24 + "-- fg #ffffff\n-- bg #00000000\n"


def test_a_snapshot_gives_glyphs_and_then_runs_of_colour():
    console = Console(6, 4)
    console.box(0, 0, 4, 3, bg=BLUE, style="double")
    console.print(1, 1, "ok", RED)
    console.set(5, 1, "@", RED)
    console.set(0, 3, bg=RED)
    console.fill(4, 0, 2, 4, None, bg=BLUE)
    assert console.snapshot().splitlines() == [
        *["╔══╗", "║ok║ @", "╚══╝", ""],
        *["-- fg #ffffff", "1: 1-2 #ff0000, 5 #ff0000"],
        *["-- bg #0000ff", "3: 0 #ff0000, 1-3 #00000000"],
    ]


def test_a_box_may_be_a_line_and_may_keep_what_is_inside():
    console = Console(5, 4)
    console.fill(0, 0, 5, 4, ".")
    console.box(0, 0, 3, 3, style="rounded", clear=False)
    console.box(4, 0, 1, 2, style="heavy")
    console.box(0, 3, 3, 1, style="ascii")
    assert rows(console) == ["╭─╮.┃", "│.│.┃", "╰─╯..", "---.."]


@pytest.mark.parametrize(
    ("text", "used", "shown"),
    [
        ("", 0, ""),
        ("a日b", 4, "a日b"),
        ("e\u0301x\u0301", 2, "éx\u0301"),
        ("\u1112\u1161\u11ab", 2, "한"),
        ("a\x1b[\x00\x9b\u202e\ud800\tb", 4, "a[ b"),
        ("0123456789", 10, "01234567"),
        ("0123456日", 9, "0123456"),
    ],
)
def test_print_returns_the_cells_that_the_text_takes(text, used, shown):
    console = Console(8, 1)
    assert (console.print(0, 0, text), rows(console)) == (used, [shown])
    assert console.measure(text) == (used, 1)


@pytest.mark.parametrize(("x", "left"), [(0, "x 本"), (1, " x本"), (2, "日x"), (3, "日 x")])
def test_writing_over_half_of_a_wide_character_blanks_the_other_half(x, left):
    console = Console(4, 1)
    console.print(0, 0, "日本")
    console.set(x, 0, "x")
    assert rows(console) == [left]


def test_lines_are_aligned_and_centred_by_their_cells():
    console = Console(9, 5)
    assert console.print_centered(0, "日本\r\nabc") == 4
    console.print(8, 2, "end", align="right")
    console.print(2, 3, "mid", align="center")
    console.print_wrapped(0, 4, 6, "to", align="end")
    assert rows(console) == ["  日本", "   abc", "      end", " mid", "    to"]


def test_wrapping_breaks_at_spaces_then_anywhere_and_ends_in_an_ellipsis():
    console = Console(6, 7)
    assert console.print_wrapped(0, 0, 5, "a bb  ccc\n\nabcdefg") == 5
    assert console.print_wrapped(0, 5, 5, "one three four", height=2) == 2
    assert rows(console) == ["a bb", "ccc", "", "abcde", "fg", "one", "thre…"]


@given(st.text("ab 日\u0301\x07", max_size=30), st.integers(2, 8))
def test_wrapping_keeps_every_character_and_stays_within_the_width(text, width):
    console, whole = Console(12, 31), Console(60, 1)
    console.print_wrapped(0, 0, width, text)
    whole.print(0, 0, text)
    assert (console.glyphs[:, width:] == ord(" ")).all()
    assert "".join(rows(console)).replace(" ", "") == rows(whole)[0].replace(" ", "")


_AT, _SIDE, _TEXT = st.integers(-8, 12), st.integers(-2, 12), st.text("ab日 \n", max_size=6)
_CALLS = st.one_of(
    st.tuples(st.just("set"), _AT, _AT, st.sampled_from("x本")),
    st.tuples(st.just("fill"), _AT, _AT, _SIDE, _SIDE, st.sampled_from("#語")),
    st.tuples(st.just("box"), _AT, _AT, _SIDE, _SIDE),
    st.tuples(st.just("print"), _AT, _AT, _TEXT),
    st.tuples(st.just("print_wrapped"), _AT, _AT, st.integers(1, 5), _TEXT),
)


@given(st.lists(_CALLS, max_size=6))
def test_a_small_console_holds_what_a_window_on_a_large_one_shows(calls):
    small, large = Console(6, 5), Console(40, 40)
    for number, (name, x, y, *rest) in enumerate(calls):
        for console, shift in ((small, 0), (large, 10)):
            getattr(console, name)(x + shift, y + shift, *rest, RED, Color(number, 0, 0))
    window = large.glyphs[10:15, 10:16].copy()
    window[window[:, 0] == 0, 0] = window[large.glyphs[10:15, 16] == 0, -1] = ord(" ")
    assert (small.glyphs == window).all()
    assert (small.bg == large.bg[10:15, 10:16]).all()
    wide = np.array([[cell_width(chr(code)) == 2 for code in row] for row in large.glyphs])
    assert (wide[:, :-1] == (large.glyphs[:, 1:] == 0)).all()


def test_coordinates_may_be_huge():
    console = Console(2, 1)
    console.box(-(10**30), -(10**30), 10**31, 10**31)
    console.fill(-(10**30), 0, 10**31, 1, "#")
    console.print(10**30, 0, "far")
    assert rows(console) == ["##"]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda c: Console(0, 5), ValueError, "columns and rows"),
        (lambda c: Console(cell=(0, 8)), ValueError, "cell"),
        (lambda c: Console(font="font.ttf"), TypeError, "Typeface"),
        (lambda c: c.set(0, 0, "ab"), ValueError, "one character"),
        (lambda c: c.set(0, 0, "a", "red"), TypeError, "Color"),
        (lambda c: c.print(0, 0, 7), TypeError, "str"),
        (lambda c: c.print_wrapped(0, 0, 0, "a"), ValueError, "at least one"),
        (lambda c: c.box(0, 0, 3, 3, style="dubble"), UnknownNameError, "double"),
        (lambda c: c.picture("a.png", layer="above"), UnknownNameError, "over"),
        (lambda c: TileFont(Image.solid(30, 32)), ValueError, "equal tiles"),
        (lambda c: frame_of(c), RuntimeError, "no font"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(call, error, words):
    console = Console(4, 4)
    with pytest.raises(error, match=words):
        call(console)
    assert console.snapshot() == Console(4, 4).snapshot()


def test_a_frame_lists_copies_of_its_consoles_from_the_undermost_up():
    console, canvas = Console(2, 1, font=CellFont()), Canvas(99, 99)
    with canvas.in_band(Band.HUD), canvas.faded(0.5):
        canvas.console(console, 3, 4)
    console.glyphs = [[0x1B, 0xFFFFFFFF]]
    with canvas.record() as recording:
        canvas.console(console, 1, 1)
    canvas.recording(recording, 10, 0)
    under, over = canvas.finish().consoles
    assert (under.transform, under.draw_index, under.lines()) == (Transform(11, 1), 0, ["  "])
    assert (over.transform, over.tint.a, over.glyphs[0, 0]) == (Transform(3, 4), 128, 32)


def test_a_frames_texts_are_those_still_whole_and_say_if_they_ran_off():
    console = Console(8, 3, font=CellFont())
    console.print_centered(0, "gone")
    console.print(1, 0, "stays", RED)
    console.print(5, 1, "long")
    console.print(6, 2, "ok   ")
    console.print(0, 3, "below")
    texts = frame_of(console).texts
    assert [(t.text, t.truncated, t.visible) for t in texts] == [
        ("stays", False, True),
        ("long", True, True),
        ("ok   ", False, True),
        ("below", True, False),
    ]
    assert (texts[0].bounds, texts[0].color) == (console.rect(1, 0, 5), RED)


def test_lazy_text_is_set_again_in_the_language_that_it_is_drawn_in():
    class Polish:
        locale, direction = "pl", "ltr"

    class Greeting(Translatable):
        def in_language(self, language):
            return "Hej" if language else "Hello"

    console = Console(7, 1, font=CellFont())
    console.fill(0, 0, 7, 1, ".")
    console.print_centered(0, Greeting(), bg=RED)
    Canvas(9, 9, language=Polish()).console(console)
    assert (rows(console), console.bg[0, :, 0].tolist()) == (["..Hej.."], [0, 0, *[255] * 3, 0, 0])


def test_a_glyph_that_no_font_has_is_a_box_and_is_logged_once(caplog):
    console = Console(2, 1, font=CellFont())
    console.print(0, 0, "qq")
    with caplog.at_level(logging.WARNING):
        for scale in (1, 1, 1.5):
            with (canvas := Canvas(9, 9)).scaled(scale):
                canvas.console(console)
        assert tile_at(console, 0).any()
    assert ["U+0071" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize("paper", [Color.BLACK, Color.MAGENTA, Color.TRANSPARENT])
def test_a_tile_sheets_paper_is_transparent_whatever_its_colour(paper):
    sheet = np.full((32, 32, 4), paper, np.uint8)
    sheet[22, 1] = 255
    console = Console(1, 1, (2, 2), font=TileFont(Image.from_array(sheet)))
    console.set(0, 0, CP437[176])
    assert (CP437[176], len(CP437)) == ("░", 256)
    assert tile_at(console, 0)[..., 3].tolist() == [[0, 255], [0, 0]]


def test_marks_go_with_their_cell_whatever_writes_over_it():
    console = Console(5, 1)
    console.fill(-1, 0, 9, 1, "x\u0301")
    console.set(0, 0, "x")
    console.glyphs[0, 1] = ord("y")
    console.set(2, 0, bg=RED)
    console.set(3, 0, "q" + "\u0301" * 99)
    console.print(4, 0, "x\ufe0fz\u0301\u0301")
    assert console.clusters == {(0, 2): "x\u0301", (0, 3): "q" + "\u0301" * 4}
    assert console.glyphs.tolist() == [[*map(ord, "xyxqx")]]


def test_more_glyphs_than_a_texture_holds_are_drawn_from_smaller_tiles():
    class Solid(CellFont):
        def glyph(self, character, width, height):
            return np.full((height, width, 4), 255, np.uint8)

    console = Console(75, 75, (64, 64), font=Solid())
    console.glyphs = 0x4E00 + np.arange(75 * 75).reshape(75, 75)
    cells = frame_of(console).passes[-1].draws[0].batch
    tiles = Image(cells.texture).tiles(*cells.tile)
    assert len(np.unique(cells.tiles)) == 75 * 75
    assert all(tiles[each].pixels.all() for each in cells.tiles.flat)


def test_a_plain_tuple_is_a_colour_for_cells():
    plain, proper = Console(4, 2), Console(4, 2)
    for console, color in ((plain, (1, 2, 3)), (proper, Color(1, 2, 3))):
        console.bg = color
        console.print(0, 0, "ab", fg=color)
    assert plain.snapshot() == proper.snapshot()
