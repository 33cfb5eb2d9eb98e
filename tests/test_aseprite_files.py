"""Aseprite's own files, as tools/art/aseprite.py writes them."""

import json
import os
import runpy
import struct
import tracemalloc
import zlib
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import PIL.Image
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import SheetError, Slice, UserData, load_sheet
from tussock.game import Assets, Game
from tussock.scenegraph import AnimatedSprite, Node2D, Sprite
from tussock.values import Color, Rect, Vec2

ase = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "tools/art/aseprite.py")))
RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("aseprite") / "hero.aseprite"

    def load(*frames, size=(1, 1), layers=None, **options):
        is_whole = isinstance(frames[0], bytes)
        path.write_bytes(frames[0] if is_whole else ase.document(*size, frames, **options))
        return load_sheet(path, layers=layers)

    return load


def row(sheet, frame=0):
    return [tuple(each) for each in sheet.frames[frame].pixels[0].tolist()]


def dot(index, color, x=0, **options):
    return ase.cel(index, [[color]], x, **options)


def test_cels_are_placed_and_cut_to_the_canvas(load):
    wide = ase.cel(0, [[RED] * 3, [RED, GREEN, BLUE]], -1, -1)
    sheet = load([ase.layer("a"), wide], [dot(0, RED, 9)], [], size=(3, 1), milliseconds=[20, 0, 5])
    assert [row(sheet, n) for n in range(3)] == [[GREEN, BLUE, CLEAR], [CLEAR] * 3, [CLEAR] * 3]
    assert sheet.animation("all").durations == (0.02, 0.1, 0.005)


def test_greyscale_and_uncompressed_cels(load):
    raw = ase.chunk(
        0x2005, struct.pack("<H2hBH7x2H", 0, 0, 0, 255, 0, 2, 1), bytes([9, 255, 7, 99])
    )
    assert row(load([ase.layer("a"), raw], size=(2, 1), bits=16)) == [(9, 9, 9, 255), (7, 7, 7, 99)]


def test_a_palette_may_change_and_only_a_background_shows_the_transparent_index(load):
    for flags, third in ((ase.VISIBLE, (0, 0, 255, 0)), (ase.VISIBLE | ase.BACKGROUND, BLUE)):
        first = [ase.palette([RED, GREEN, BLUE]), ase.layer("a", flags=flags)]
        second = [ase.palette([RED], 1), ase.link(0, 0)]
        frames = [*first, ase.cel(0, [[0, 1, 2]])], second, [ase.link(0, 0)]
        sheet = load(*frames, size=(3, 1), bits=8, transparent=2)
        assert row(sheet) == [RED, GREEN, third]
        assert row(sheet, 1) == row(sheet, 2) == [RED, RED, third]


@pytest.mark.parametrize(("kind", "top"), [(0x0004, 255), (0x0011, 63)])
def test_an_old_palette_counts_only_without_a_new_one(load, kind, top):
    old = ase.chunk(kind, bytes([2, 0, 1, 1, top, 0, 0, 1, 1, 0, top, 0]))
    rest = [old, ase.layer("a"), ase.cel(0, [[1, 3]])]
    assert row(load(rest, size=(2, 1), bits=8)) == [RED, GREEN]
    assert row(load([ase.palette([BLUE] * 4), *rest], size=(2, 1), bits=8)) == [BLUE, BLUE]


DRESSED = [
    ase.layer("body"),
    ase.layer("hats", group=True, flags=0),
    ase.layer("cap", level=1),
    ase.layer("crown", level=1, flags=0),
    ase.layer("sketch", flags=ase.VISIBLE | ase.REFERENCE),
    *(dot(index, RED, x) for x, index in enumerate((0, 2, 3, 4))),
]


@pytest.mark.parametrize(
    ("layers", "drawn"),
    [(None, "1000"), ("hats", "0100"), (["body", "hats/crown"], "1010"), (["sketch"], "0000")],
)
def test_the_visible_or_the_chosen_layers_are_drawn(load, layers, drawn):
    sheet = load(DRESSED, size=(4, 1), layers=layers)
    assert row(sheet) == [RED if each == "1" else CLEAR for each in drawn]
    assert len(sheet.warnings) == (layers == ["sketch"])


def test_an_unknown_layer_is_refused_with_the_nearest(load):
    with pytest.raises(SheetError, match=r"hero\.aseprite: .*Did you mean 'crown'"):
        load(DRESSED, layers=["crwn"])


def test_opacity_and_the_composing_of_groups_follow_the_files_flags(load):
    layers = [ase.layer("g", group=True, opacity=51), ase.layer("a", level=1)]
    chunks = [*layers, ase.layer("b", level=1, opacity=102), dot(1, RED), dot(2, BLUE, opacity=128)]
    assert row(load(chunks, flags=0)) == [(127, 0, 128, 255)]
    assert row(load(chunks, flags=1)) == [(204, 0, 51, 255)]
    assert row(load(chunks, flags=3)) == [(204, 0, 51, 51)]


@pytest.mark.parametrize(
    ("z", "top"), [((0, 0, 0), BLUE), ((1, 0, 0), BLUE), ((2, 0, 0), RED), ((0, 0, -1), GREEN)]
)
def test_a_z_index_moves_a_cel_among_the_layers(load, z, top):
    cels = [dot(n, color, z=z[n]) for n, color in enumerate((RED, GREEN, BLUE))]
    assert row(load([*map(ase.layer, "abc"), *cels])) == [top]


def luma(color):
    return color @ (0.3, 0.59, 0.11)


def with_luma(color, of):
    color = color + luma(of) - luma(color)
    low, middle, high = color.min(), luma(color), color.max()
    scale = (
        middle / (middle - low) if low < 0 else (1 - middle) / (high - middle) if high > 1 else 1
    )
    return middle + (color - middle) * scale


def with_saturation(color, of):
    return (color - color.min()) * np.ptp(of) / np.ptp(color)


def hard_light(b, s):
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def soft_light(b, s):
    d = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, b**0.5)
    return b + (2 * s - 1) * np.where(s <= 0.5, b * (1 - b), d - b)


FORMULAS = [
    lambda b, s: s, np.multiply, lambda b, s: b + s - b * s, lambda b, s: hard_light(s, b),
    np.minimum, np.maximum, lambda b, s: b / (1 - s), lambda b, s: 1 - (1 - b) / s, hard_light,
    soft_light, lambda b, s: abs(b - s), lambda b, s: b + s - 2 * b * s,
    lambda b, s: with_luma(with_saturation(s, b), b),
    lambda b, s: with_luma(with_saturation(b, s), b),
    lambda b, s: with_luma(s, b), with_luma, np.add, np.subtract, np.divide,
]  # fmt: skip


@pytest.mark.parametrize("mode", range(19))
def test_a_blend_mode_is_within_rounding_of_its_formula(load, mode):
    random = np.random.default_rng(mode)
    under, over = ([random.permutation(254)[:3] + 1 for _ in range(200)] for _ in "ab")
    cels = [ase.cel(n, [[(*each, 255) for each in side]]) for n, side in enumerate((under, over))]
    sheet = load([ase.layer("a"), ase.layer("b", blend=mode), *cels], size=(200, 1))
    wanted = [FORMULAS[mode](b / 255, s / 255) for b, s in zip(under, over, strict=True)]
    assert abs(sheet.frames[0].pixels[0, :, :3] - np.clip(wanted, 0, 1) * 255).max() <= 1.01
    alone = load([ase.layer("b", blend=mode), dot(0, (10, 20, 30, 40))])
    assert row(alone) == [(10, 20, 30, 40)]


def test_saturation_tints_equal_channels_only_in_a_file_of_an_old_aseprite(load):
    def is_tinted(*palettes):
        layers = [*palettes, ase.layer("a"), ase.layer("b", blend=13)]
        ((red, green, _, _),) = row(load([*layers, dot(0, (81, 81, 163, 255)), dot(1, BLUE)]))
        return red != green

    small, full = (ase.chunk(4, bytes([1, 0, 0, n % 256]), bytes(3 * n)) for n in (255, 256))
    assert is_tinted(ase.palette([RED]), small)
    assert is_tinted(full)
    assert not is_tinted(small)
    assert not is_tinted(ase.palette([RED]))


def test_addition_in_greyscale_is_exclusion_as_it_is_in_aseprite(load):
    chunks = [ase.layer("a"), ase.layer("b", blend=16), dot(0, (255, 255)), dot(1, (55, 255))]
    assert row(load(chunks, bits=16)) == [(200, 200, 200, 255)]


@pytest.mark.parametrize("flips", range(8))
def test_a_tile_is_flipped_diagonally_first(load, flips):
    tile = np.random.default_rng(3).integers(1, 256, (3, 3, 4), np.uint8)
    tiles = [ase.tileset(7, [tile[::-1], tile]), ase.layer("map", tileset=7)]
    number = 1 | flips << 29
    sheet = load([*tiles, ase.tilemap(0, [[0, number, 99]], -2, -1)], size=(7, 2))
    tile = tile.transpose(1, 0, 2) if number & ase.FLIP_DIAGONAL else tile
    tile = tile[:: -1 if number & ase.FLIP_Y else 1, :: -1 if number & ase.FLIP_X else 1]
    assert np.array_equal(sheet.frames[0].pixels, np.pad(tile[1:], ((0, 0), (1, 3), (0, 0))))


def test_tags_have_directions_repeats_and_distinct_names(load):
    spans = ("a", 0, 2, "pingpong"), ("a", 1, 9, "reverse", 2), ("b", 0, 2, "pingpong_reverse", 2)
    sheet = load([ase.tags(*spans, ("gone", 5, 6))], [], [])
    assert {name: (each.frames, each.loop) for name, each in sheet.animations.items()} == {
        "a": ((0, 1, 2, 1), True), "a 2": ((2, 1, 2, 1), False), "b": ((2, 1, 0, 1, 2), False),
    }  # fmt: skip
    assert "'gone' has no frames" in sheet.warnings[0]


RICH = [
    [
        ase.palette([RED]), ase.user_data("hero", hp=3),
        ase.tags(("idle", 0, 0), ("hit", 1, 2)), ase.user_data(), ase.user_data("loud", GREEN),
        ase.layer("body"), ase.user_data(color=BLUE),
        ase.tileset(0, [[[CLEAR]], [[RED]]]), ase.user_data(), ase.user_data(),
        ase.layer("map", tileset=0), ase.tilemap(1, [[1]]),
        ase.slice_keys("sword", {1: (1, 0, 3, 4), 2: (0, 0, 0, 0)},
                       center=(1, 1, 1, 2), pivot=(2, 3)),
        ase.user_data("sharp", push=(4, -1), area=(1, 2, 3, 4), more={"é": [True, 0.5, "x"]}),
    ],
    [dot(0, GREEN), ase.chunk(0x2006, bytes(36)), ase.user_data("swing")],
    [ase.link(0, 1)],
]  # fmt: skip


def test_slices_and_user_data_are_plain_values(load):
    sheet = load(*RICH, size=(4, 4))
    assert sheet.user_data == UserData("hero", None, {"hp": 3})
    assert sheet.tag_data == {"idle": UserData(), "hit": UserData("loud", Color(*GREEN))}
    assert sheet.layer_data == {"body": UserData(color=Color(*BLUE)), "map": UserData()}
    assert [dict(each.cel_data) for each in sheet.frame_info] == [
        {},
        *[{"body": UserData("swing")}] * 2,
    ]
    values = {"push": Vec2(4, -1), "area": Rect(1, 2, 3, 4), "more": {"é": (True, 0.5, "x")}}
    sword = Slice(Rect(1, 0, 3, 4), Vec2(2, 3), Rect(1, 1, 1, 2), UserData("sharp", None, values))
    assert [each.slices for each in sheet.frame_info] == [{}, {"sword": sword}, {}]
    assert sheet.nine_slice("sword").border == (1, 1, 1, 1)
    assert not sheet.warnings


@pytest.mark.parametrize("exported", [[0, 1, 2], [1, 2]])
def test_an_export_gives_the_same_values(load, tmp_path, exported):
    def box(*values):
        return dict(zip("xywh", values, strict=False))

    properties = {"push": box(4, -1), "area": box(1, 2, 3, 4), "more": {"é": [True, 0.5, "x"]}}
    key = {"frame": 1, "bounds": box(1, 0, 3, 4), "center": box(1, 1, 1, 2), "pivot": box(2, 3)}
    keys = [key, {"frame": 2, "bounds": box(0, 0, 0, 0)}]
    cels = [{"frame": n, "data": "swing"} for n in (1, 2)]
    hit = {"name": "hit", "from": 1, "to": 2, "data": "loud", "color": "#00ff00ff"}
    meta = {
        "frameTags": [hit],
        "layers": [{"name": "body", "color": "#0000ffff", "cels": cels}, {"name": "map"}],
        "slices": [{"name": "sword", "data": "sharp", "properties": properties, "keys": keys}],
    }
    names = [f"hero {n}" if len(exported) == 3 else f"hero #hit {n - 1}" for n in exported]
    frames = {f"{name}.aseprite": {"frame": box(0, 0, 4, 4), "duration": 100} for name in names}
    PIL.Image.new("RGBA", (4, 4)).save(tmp_path / "hero.png")
    (tmp_path / "hero.json").write_text(json.dumps({"frames": frames, "meta": meta}))
    export, own = load_sheet(tmp_path / "hero.json"), load(*RICH, size=(4, 4))
    assert [each[1:] for each in export.frame_info] == [own.frame_info[n][1:] for n in exported]
    assert (export.layer_data, export.tag_data["hit"]) == (own.layer_data, own.tag_data["hit"])


@pytest.mark.parametrize(
    ("chunks", "options", "says"),
    [
        ([], {"ratio": (2, 1)}, "pixel ratio of 2:1"),
        ([ase.chunk(0x7777)], {}, "0x7777"),
        ([ase.tileset(0, [[[RED]]]), ase.user_data(), ase.user_data("lava")], {}, "and tiles"),
        ([ase.layer("a", blend=40)], {}, "blend mode 40"),
        ([ase.layer("a", tileset=0), ase.tilemap(0, [[1]])], {}, "'a' is not drawn"),
        ([ase.layer("a"), ase.link(0, 4)], {}, "links to none"),
        ([ase.chunk(0x2007, struct.pack("<2H12x", 2, 0), b"Display P3")], {}, "colour profile"),
    ],
)
def test_what_is_not_drawn_is_named(load, caplog, chunks, options, says):
    (warning,) = load(chunks, **options).warnings
    assert says in warning
    assert f"hero.aseprite: {warning}" in caplog.text


def test_a_file_that_is_cut_anywhere_is_refused(load):
    whole = ase.document(4, 4, RICH)
    for length in range(1, len(whole), 3):
        with pytest.raises(SheetError, match=r"hero\.aseprite: (header|frame \d, byte \d+): .*cut"):
            load(whole[:length])


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 255)), min_size=1, max_size=3))
def test_damage_gives_no_other_error(load, changes):
    content = bytearray(ase.document(4, 4, RICH, flags=3))
    for at, value in changes:
        content[at % len(content)] = value
    with suppress(SheetError):
        assert load(bytes(content)).frames


def claimed(width, height, stored=b""):
    return ase.chunk(0x2005, struct.pack("<H2hBH7x2H", 0, 0, 0, 255, 2, width, height), stored)


def bombs():
    first = [ase.layer("a"), claimed(4096, 4096)]
    tiles = ase.chunk(0x2023, struct.pack("<3I2H16xHI", 0, 6, 1 << 30, 16, 16, 0, 0))
    groups = [ase.layer("g", group=True, level=n) for n in range(60)]
    deep = b"\1\0\0\0\0\0\x12\0" * 999
    yield "canvas", ase.document(65535, 65535, [[]])
    yield "frames", ase.document(1, 1, [[]] * 20_000)
    yield "pixels", ase.document(4096, 4096, [first, *([ase.link(0, 0, n)] for n in range(9))])
    yield "drawing", ase.document(9, 9, [first, *([ase.link(0, 0, n)] for n in range(99))])
    yield "cel", ase.document(1, 1, [[ase.layer("a"), claimed(65535, 65535)]])
    yield "tilesets", ase.document(1, 1, [[tiles]])
    yield (
        "groups",
        ase.document(4096, 4096, [[*groups, ase.layer("a", level=60), dot(60, RED)]], flags=3),
    )
    yield "at most", ase.document(1, 1, [[ase.tags(("a", 0, 9, "forward", 65535))], *[[]] * 9])
    yield "nested", ase.document(1, 1, [[ase.chunk(0x2020, struct.pack("<4I", 4, 0, 1, 0), deep)]])


@pytest.mark.parametrize(("says", "content"), list(bombs()), ids=lambda each: str(each)[:12])
def test_a_bomb_is_refused_before_it_takes_memory(load, says, content):
    tracemalloc.start()
    try:
        with pytest.raises(SheetError, match=rf"hero\.aseprite: .*{says}"):
            load(content)
        assert tracemalloc.get_traced_memory()[1] < 16 << 20
    finally:
        tracemalloc.stop()


def test_linked_frames_share_their_pixels_and_spare_data_is_not_inflated(load):
    first = [ase.layer("a"), claimed(512, 512, zlib.compress(b"\xff" * (8 << 20)))]
    sheet = load(first, *[[ase.link(0, 0)]] * 2000, size=(512, 512))
    assert (len(sheet.frames), sheet.image.size) == (2001, (512, 512))


def test_a_games_assets_keep_each_choice_of_layers_and_give_their_filter(tmp_path):
    (tmp_path / "a.ase").write_bytes(ase.document(4, 1, [DRESSED]))
    assets = Assets(tmp_path, filter="linear")
    assert assets.sheet("a.ase", layers=["cap", "body"]) is assets.sheet(
        "a.ase", layers=("body", "cap")
    )
    assert row(assets.sheet("a.ase", layers="cap")) != row(assets.sheet("a.ase"))
    assert assets.sheet("a.ase").frames[0].filter == "linear"


def test_saving_updates_the_game_and_half_a_file_does_no_harm(tmp_path, play):
    def save(content, time):
        (tmp_path / "a.aseprite").write_bytes(content)
        os.utime(tmp_path / "a.aseprite", (time, time))

    def sprite(color):
        return ase.animated({"idle": [np.full((8, 8, 4), color)] * 2})

    def shown():
        h.wait(0.5)
        picture = h.screenshot().convert("RGBA")
        return {picture.getpixel((x, 4)) for x in (4, 12)}

    save(sprite(RED), 1)
    game = Game(root := Node2D(), width=16, height=8, media_root=tmp_path)
    game.assets.hot_reload = True
    root.add_node(AnimatedSprite("a.aseprite", "idle", x=4, y=4))
    root.add_node(Sprite(game.assets.sheet("a.aseprite", layers="Layer 1").frames[1], x=12, y=4))
    h = play(game)
    for time, (content, color) in enumerate(
        [(sprite(GREEN), GREEN), (sprite(BLUE)[:-9], GREEN), (b"", GREEN), (sprite(BLUE), BLUE)], 2
    ):
        save(content, time)
        assert shown() == {color}


def test_a_nine_slice_follows_its_file_until_the_slice_is_removed(tmp_path, play):
    def save(color, name, time):
        keys = ase.slice_keys(name, {0: (0, 0, 4, 4)}, center=(1, 1, 2, 2))
        (tmp_path / "a.ase").write_bytes(ase.animated({"a": [np.full((4, 4, 4), color)]}, keys))
        os.utime(tmp_path / "a.ase", (time, time))

    class Panel(Node2D):
        def on_draw(self, canvas, view):
            canvas.nine_slice(panel, 0, 0, 8, 8)

    save(RED, "panel", 1)
    game = Game(Panel(), width=8, height=8, media_root=tmp_path)
    game.assets.hot_reload = True
    panel, h = game.assets.sheet("a.ase").nine_slice("panel"), play(game)
    for time, (color, name) in enumerate([(BLUE, "panel"), (GREEN, "panel"), (RED, "other")], 2):
        save(color, name, time)
        h.wait(0.5)
        assert h.screenshot().convert("RGBA").getpixel((4, 4)) == (BLUE if time == 2 else GREEN)


@pytest.mark.skipif("TUSSOCK_CORPUS" not in os.environ, reason="TUSSOCK_CORPUS is not set")
def test_real_files_match_aseprites_own_pictures():
    real = Path(os.environ["TUSSOCK_CORPUS"], "sheets")
    pictures = sorted(real.glob("aseprite/*.png"))
    assert pictures
    for path in pictures:
        name, _, number = path.stem.partition("_0")
        sheet = load_sheet(path.with_name(f"{name}.aseprite"))
        with PIL.Image.open(path) as picture:
            wanted = np.asarray(picture.convert("RGBA"))
        assert np.array_equal(sheet.frames[int(number or 1) - 1].pixels, wanted), path
    own, export = (load_sheet(real / "flixel" / name) for name in ("player.ase", "player.json"))
    assert (own.animations, own.tag_data) == (export.animations, export.tag_data)
    assert np.array_equal(*([each.pixels for each in sheet.frames] for sheet in (own, export)))
