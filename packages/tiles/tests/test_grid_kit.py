import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import Console
from tussock.scenegraph import Easel, Gizmos
from tussock.tiles import Glyph, GlyphSkin, GridMotion, GridUnit, GridView, Sight, SpriteSkin
from tussock.values import Palette, UnknownNameError

KINDS = ("floor", "wall")
TABLE = {"floor": Glyph("."), "wall": Glyph("#", "focus")}


def room(width=10, height=8):
    tiles = np.ones((height, width), np.uint8)
    tiles[1:-1, 1:-1] = 0
    return tiles


def painted(skin, view, columns=6, rows=4):
    console = Console(columns, rows)
    skin.paint(view, Easel(console))
    return console, ["".join(map(chr, row)) for row in console.glyphs]


@pytest.mark.parametrize(
    ("focus", "size", "origin"),
    [
        ((5, 4), (3, 3), (4, 3)),
        ((0, 0), (3, 3), (0, 0)),
        ((9, 7), (3, 3), (7, 5)),
        ((0, 7), (14, 4), (-2, 4)),
    ],
)
def test_the_window_follows_the_focus_stops_at_edges_and_centres_a_small_map(focus, size, origin):
    assert GridView.cut(room(), KINDS, size=size, focus=focus).origin == origin


def test_a_view_is_a_value_that_later_changes_to_the_map_leave_alone():
    tiles = room()
    before = GridView.cut(tiles, KINDS)
    assert {before} == {GridView.cut(tiles.astype(np.int64), list(KINDS))}
    tiles[2, 2] = 1
    assert before.kind_at(2, 2) == "floor"
    assert before != GridView.cut(tiles, KINDS)


def test_a_view_gives_away_nothing_that_is_unseen():
    tiles, lit, seen = room(), np.zeros((8, 10), bool), np.zeros((8, 10), bool)
    lit[1, 1] = seen[1, 2] = True
    units = [GridUnit("rat", x, 1) for x in (1, 2, 3)]
    gems = [GridUnit("gem", x, 1) for x in (1, 2, 3)]

    def cut():
        return GridView.cut(tiles, KINDS, lit=lit, seen=seen, units=units, remembered_units=gems)

    view = cut()
    assert [view.sight_at(x, 1) for x in (1, 2, 3)] == [Sight.LIT, Sight.REMEMBERED, Sight.UNSEEN]
    assert [[u.kind for u in view.units_at(x, 1)] for x in (1, 2, 3)] == [
        ["gem", "rat"],
        ["gem"],
        [],
    ]
    tiles[1, 3] = 1
    assert cut() == view


def test_bad_tiles_and_masks_are_refused_with_the_place():
    tiles = room()
    with pytest.raises(ValueError, match=r"lit has the shape \(10, 8\)"):
        GridView.cut(tiles, KINDS, lit=tiles.T)
    tiles[6, 7] = 5
    with pytest.raises(ValueError, match=r"tile at \(7, 6\) is 5"):
        GridView.cut(tiles, KINDS, size=(4, 4), focus=(7, 6))


sides, places = st.integers(1, 9), st.integers(-12, 12)


@settings(max_examples=60, deadline=None)
@given(st.tuples(sides, sides), st.tuples(sides, sides), st.tuples(places, places), places, places)
def test_each_console_cell_shows_the_map_cell_that_the_layout_finds_under_it(
    shape, size, focus, x, y
):
    tiles = np.random.default_rng(1).integers(0, 2, shape)
    view = GridView.cut(tiles, KINDS, size=size, focus=focus)
    skin = GlyphSkin(TABLE, at=(x // 2, y // 2))
    _, lines = painted(skin, view)
    for row, column in np.ndindex(4, 6):
        cell = skin.layout(view).cell_at(column * 8 + 7, row * 16)
        assert lines[row][column] == (" " if cell is None else ".#"[tiles[cell[::-1]]])


def test_the_glyph_skin_dims_what_is_remembered_and_marks_the_cursor():
    lit = np.zeros((4, 6), bool)
    lit[:, :3] = True
    seen = np.roll(lit, 2, axis=1)
    view = GridView.cut(
        room(6, 4), KINDS, lit=lit, seen=seen, units=[GridUnit("hero", 1, 1)], cursor=(2, 2)
    )
    console, lines = painted(GlyphSkin(TABLE, {"hero": Glyph("@")}), view)
    palette = Palette()
    assert lines == ["##### ", "#@... ", "#.... ", "##### "]
    assert tuple(console.fg[0, 0]) == tuple(console.bg[2, 2]) == palette["focus"]
    assert tuple(console.fg[0, 4]) == palette["text_dim"]


def test_the_games_own_painter_chooses_a_units_glyph_or_hides_it():
    units = [GridUnit("rat", 1, 1, state="asleep"), GridUnit("rat", 2, 1)]
    skin = GlyphSkin(TABLE, lambda unit, easel: Glyph("z") if unit.state else None)
    assert painted(skin, GridView.cut(room(6, 4), KINDS, units=units))[1][1] == "#z...#"


def test_a_gap_in_a_table_and_a_wide_glyph_are_named():
    with pytest.raises(UnknownNameError, match="Did you mean 'wall'"):
        painted(GlyphSkin(TABLE), GridView.cut(room(), ("floor", "walls")))
    with pytest.raises(ValueError, match="'wall' needs a Glyph one cell wide"):
        GlyphSkin({"wall": Glyph("壁")})


def test_a_unit_slides_a_step_jumps_a_long_way_and_then_lets_the_skin_rest():
    placed, motion = [], GridMotion(100)
    skin = SpriteSkin(dict.fromkeys(KINDS), lambda each, easel: placed.append(each))

    def at(ms, x, state=None):
        easel = Easel(Console(), ms=ms)
        view = GridView.cut(room(), KINDS, units=[GridUnit("hero", x, 1, "me", state)])
        skin.paint(view, easel, motion)
        return placed[-1].rect.x, easel.moving

    assert [at(0, 1), at(500, 2), at(550, 2), at(600, 2)] == [
        (16, False),
        (16, True),
        (28, True),
        (32, False),
    ]
    assert at(700, 8, "hurt") == at(800, 8, "hurt") == (128, False)
    assert placed[-1].since == 700


def test_the_grid_channel_shows_lines_the_edges_in_view_units_and_the_cursor():
    view = GridView.cut(room(), KINDS, size=(3, 2), units=[GridUnit("a", 1, 1)], cursor=(2, 0))
    layout, off, on = GlyphSkin(TABLE, at=(1, 0)).layout(view), Gizmos(), Gizmos(["grid"])
    layout.debug_draw(off)
    layout.debug_draw(on)
    assert (off.offered, off.drawn) == (("grid",), [])
    assert [g.numbers for g in on.drawn if g.role == "solid"] == [(8, 0, 8, 32), (8, 0, 32, 0)]
    assert sum(g.role == "bounds" for g in on.drawn) == 5
    assert [g.numbers for g in on.drawn if g.shape == "rect"] == [(16, 16, 8, 16), (24, 0, 8, 16)]


def test_a_glyph_skin_can_give_each_tile_two_columns():
    table = {"floor": Glyph("."), "wall": Glyph("[]", "focus")}
    skin = GlyphSkin(table, {"tree": Glyph("木")}, at=(1, 0), columns=2)
    view = GridView.cut([[1, 0, 0, 1]], KINDS, units=[GridUnit("tree", 2, 0)])
    console, rows = painted(skin, view, columns=8, rows=1)
    assert rows == [" []. 木\0["]
    assert tuple(console.fg[0, 2]) == Palette()["focus"]
    assert skin.layout(view).cell_at(8 + 2 * 16 + 9, 0) == (2, 0)
    with pytest.raises(ValueError, match="up to 2 cells"):
        GlyphSkin({"wall": Glyph("###")}, columns=2)
