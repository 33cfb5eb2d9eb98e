"""Packed atlases in XML, libGDX's text and JSON of several pages, and animated images."""

import io
import json
import os
import struct
from contextlib import suppress
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import SheetError, load_sheet
from tussock.values import UnknownNameError

PIXELS = np.random.default_rng(4).integers(1, 256, (8, 8, 4), np.uint8)
RED, GREEN, CLEAR = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 0, 0]


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("atlases")
    PIL.Image.fromarray(PIXELS).save(folder / "a.png")
    PIL.Image.fromarray(~PIXELS).save(folder / "b.png")

    def load(name, content):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load_sheet(folder / name)

    load.folder = folder
    return load


def xml(*frames, image="a.png", tag="SubTexture"):
    rows = "".join(f"<{tag} {each}/>\n" for each in frames)
    head = '<?xml version="1.0" encoding="UTF-16"?>\n<!-- <made> up -->\n'
    return f'{head}<TextureAtlas imagePath="{image}">\n{rows}</TextureAtlas>'


def cell(name, more=""):
    return f'name="{name}" x="0" y="0" width="2" height="2" {more}'


@settings(max_examples=40)
@given(st.tuples(*[st.integers(1, 5)] * 2), st.tuples(*[st.integers(0, 3)] * 4), st.booleans())
def test_every_format_restores_a_trimmed_and_rotated_frame(load, size, margins, rotated):
    (w, h), (left, top, right, bottom) = size, margins
    across, down, (pw, ph) = left + w + right, top + h + bottom, (h, w) if rotated else (w, h)
    flag, stored = str(rotated).lower(), PIXELS[2 : 2 + ph, 1 : 1 + pw]
    sparrow = f'name="f" x="1" y="2" width="{pw}" height="{ph}" rotated="{flag}" frameX="{-left}" '
    sparrow += f'frameY="{-top}" frameWidth="{across}" frameHeight="{down}"'
    generic = (
        f'n="f" x="1" y="2" w="{pw}" h="{ph}" oX="{left}" oY="{top}" oW="{across}" oH="{down}"'
    )
    frame = {
        "frame": {"x": 1, "y": 2, "w": w, "h": h},
        "rotated": rotated,
        "spriteSourceSize": {"x": left, "y": top, "w": w, "h": h},
        "sourceSize": {"w": across, "h": down},
    }
    old = f"  xy: 1, 2\n  size: {w}, {h}\n  orig: {across}, {down}\n  offset: {left}, {bottom}\n"
    new = f"bounds:1,2,{w},{h}\noffsets:{left},{bottom},{across},{down}\nrotate:{90 * rotated}"
    for name, text, turn in [
        ("a.xml", xml(sparrow), 1),
        ("a.xml", xml(generic + ' r="y"' * rotated, tag="sprite"), 1),
        ("a.json", json.dumps({"textures": [{"image": "a.png", "frames": {"f": frame}}]}), 1),
        ("a.pack", f"\na.png\nformat: RGBA8888\nf\n  rotate: {flag}\n{old}  index: -1\n", -1),
        ("a.atlas", f"a.png\r\nf\r\n{new}", -1),
    ]:
        wanted = np.pad(np.rot90(stored, turn * rotated), ((top, bottom), (left, right), (0, 0)))
        assert np.array_equal(load(name, text).frame_named("f").pixels, wanted), text


def test_frames_that_are_named_in_sequence_become_animations(load):
    names = "walk10.png", "walk2.png", "jump.png", "hit 10001", "hit 10000", "a/run (1)", "007"
    sheet = load("a.xml", xml(*map(cell, names)))
    played = {
        title: [sheet.frame_info[n].name for n in each.frames]
        for title, each in sheet.animations.items()
    }
    assert len(played.pop("all")) == 7
    assert played == {
        "walk": ["walk2.png", "walk10.png"], "jump": ["jump.png"],
        "hit 1": ["hit 10000", "hit 10001"], "a/run": ["a/run (1)"],
    }  # fmt: skip
    assert sheet.frame_named("jump") is sheet.frame_named("jump.png")
    with pytest.raises(UnknownNameError, match="Did you mean 'jump'"):
        sheet.frame_named("jmp")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_xml_is_read_as_its_runtimes_read_it(load, encoding):
    empty = 'name="gap" x="0" y="0" width="0" height="0"'
    over = 'name="é & b" x="6.0" y="0" width="3" height="1" flipX="true"'
    frames = empty, over, cell("cut", 'frameWidth="1" frameHeight="1"')
    sheet = load("a.xml", f"\n{xml(*frames, image='sheet.png')}".encode(encoding))
    assert not sheet.frame_named("gap").pixels.any()
    assert sheet.frame_named("é & b").pixels[0].tolist() == [*PIXELS[0, 6:].tolist(), CLEAR]
    for says, warning in zip(
        ("leaves the 8x8", "flipX", "cut to fit"), sheet.warnings, strict=True
    ):
        assert says in warning


def test_kenneys_atlas_does_not_take_the_sheet_png_of_another_pack(tmp_path):
    PIL.Image.fromarray(PIXELS).save(tmp_path / "blue.png")
    PIL.Image.fromarray(~PIXELS).save(tmp_path / "sheet.png")
    for name, wanted in (("blue.xml", PIXELS), ("other.xml", ~PIXELS)):
        (tmp_path / name).write_text(xml(cell("a"), image="sheet.png"))
        assert np.array_equal(load_sheet(tmp_path / name).image.pixels, wanted)


@pytest.mark.parametrize(("scale", "count"), [(1, 0), (1.0, 0), (0.5, 1), (10, 1)])
def test_a_scale_that_is_not_applied_is_named(load, scale, count):
    frames = {"f": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}
    for name, text in [
        ("a.xml", xml(cell("f")).replace("imagePath", f'scale="{scale}" imagePath')),
        ("a.atlas", f"a.png\nscale:{scale}\nf\nbounds:0,0,1,1\n"),
        ("a.json", json.dumps({"frames": frames, "meta": {"scale": str(scale)}})),
    ]:
        assert [f"scale of {scale}" in each for each in load(name, text).warnings] == [True] * count


def test_a_symbols_first_pivot_holds_for_its_other_frames(load):
    sheet = load(
        "a.xml", xml(cell("a0000", 'pivotX="0.5" pivotY="2"'), cell("a0001"), cell("b0000"))
    )
    assert sheet.frame_pivots == {0: (0.25, 1), 1: (0.25, 1)}


GDX = """
a.png
size: 8, 8
filter: MipMapLinearLinear, Linear
run
  bounds: 0, 0, 1, 1
  index: 10
panel
  bounds: 0, 0, 8, 6
  split: 1, 2, 3, 1
  pad: 1, 1, 0, 0

b.png
run
  bounds: 0, 0, 2, 1
  rotate: 180
  index: 9
"""


def test_libgdx_pages_indexes_and_splits(load):
    sheet = load("a.atlas.txt", GDX)
    first, second = (sheet.frames[n] for n in sheet.animation("run").frames)
    assert np.array_equal(first.pixels, ~PIXELS[:1, 1::-1])
    assert (first.filter, second.filter) == ("nearest", "linear")
    assert sheet.nine_slice("panel").border == (1, 3, 2, 1)
    assert sheet.frame_info[0].slices["panel"].user_data.properties == {"pad": (1, 1, 0, 0)}


@pytest.mark.parametrize("split", ["0,5,0,0", "0,0,0,3"])
def test_a_libgdx_border_that_is_the_whole_region_stretches(load, split):
    sheet = load("a.atlas", f"a.png\nbar\nbounds:0,0,5,3\nsplit:{split}\n")
    assert sheet.nine_slice("bar").border == (0, 0, 0, 0)


def test_a_premultiplied_page_gets_straight_alpha(load):
    PIL.Image.new("RGBA", (1, 1), (51, 0, 17, 51)).save(load.folder / "c.png")
    sheet = load("a.atlas", "c.png\npma:true\ndot\nbounds:0,0,1,1\n")
    assert sheet.frames[0].pixels.tolist() == [[[255, 0, 85, 51]]]


def test_the_files_of_a_multipack_make_one_sheet(load):
    def page(name, other, **more):
        frame = {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "anchor": {"x": 0.5, "y": 1}}
        frame["borders"] = {"left": 1, "top": 2, "right": 3, "bottom": 4}
        meta = {"app": "texturepacker", "image": f"{name}.png", "related_multi_packs": [other]}
        return json.dumps({"frames": {f"{name}.png": frame}, "meta": meta} | more)

    with pytest.raises(SheetError, match=r"related_multi_packs: .*b\.json"):
        load("a.json", page("a", "b.json", animations={"go": ["b.png", "a.png"]}))
    sheet = load("b.json", page("b", "a.json"))
    assert np.array_equal(
        [sheet.frames[n].pixels for n in sheet.animation("go").frames], [~PIXELS, PIXELS]
    )
    assert sheet.frame_pivots == {0: (0.5, 1), 1: (0.5, 1)}
    assert sheet.nine_slice("b").border == (1, 2, 3, 4)


def test_frames_too_wide_for_one_texture_go_on_several(load):
    frames = [cell(n, f'frameX="-{n}" frameWidth="4100" frameHeight="4100"') for n in range(2)]
    first, second = load("a.xml", xml(*frames)).frames
    assert first.texture is not second.texture
    assert np.array_equal(second.pixels[:2, 1:3], PIXELS[:2, :2])


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a.xml", xml(cell("a"))[:-20], "line 4: .*cut short"),
        ("a.xml", xml('name="a" x="0" y="0" width="1"'), "line 4: .*no height"),
        ("a.xml", xml(cell("a", 'frameX="nan"')), "line 4: frameX must be a number"),
        ("a.xml", xml('x="90" y="0" width="1" height="1"'), "line 4: .*leaves the 8x8"),
        ("d.xml", xml(cell("a"), image="gone.png"), r"line 3: .*gone\.png"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]><TextureAtlas/>', "entities"),
        ("a.xml", xml(*[cell("a")] * 17_000), "at most 16,384"),
        (
            "a.xml",
            xml(*(cell(n, f'frameWidth="8000" frameHeight="{8000 + n}"') for n in (0, 1))),
            "limit",
        ),
        ("a.atlas", GDX[: GDX.index("8, 6")], "line 8: The bounds of 'panel'"),
        ("a.atlas", ("a.png" + "\nf\nxy:0,0\nsize:1,1\nindex:0" * 2)[:-8], "line 6: .*cut short"),
        ("a.atlas", GDX[: GDX.rindex("run")], "line 13: .*cut short"),
        ("a.xml", "<dialogue/>", "line 1: .*not <dialogue>"),
        ("a.xml", '<?xml version="1.0"?>\n<Textu', "line 2: .*cut short"),
        ("a.atlas", "a.png\nf\nbounds:0,0,1,1\nrotate:45", "line 2: rotate"),
        ("a.atlas", "", "empty"),
    ],
    ids=lambda value: str(value)[:14],
)
def test_a_fault_names_the_file_and_the_line(load, name, content, says):
    with pytest.raises(SheetError, match=rf"{name}.*{says}"):
        load(name, content)


def gif(*frames, size=(3, 1), repeats=0):
    """A frame is an x, a row of 0 (red), 1 (green) and 2 (clear), a disposal and a delay."""
    parts = [b"GIF89a", struct.pack("<2H3B", *size, 0x86, 1, 0)]
    parts.append(bytes(RED[:3] + GREEN[:3]).ljust(384, b"\0"))
    if repeats is not None:
        parts.append(b"\x21\xff\x0bNETSCAPE2.0\3\1" + struct.pack("<HB", repeats, 0))
    for x, colors, disposal, delay in frames:
        parts.append(
            b"\x21\xf9\4" + struct.pack("<BH2B", disposal << 2 | (2 in colors), delay, 2, 0)
        )
        parts.append(b"," + struct.pack("<4HB", x, 0, len(colors), 1, 0))
        parts.append(bytes([7, len(colors) + 2, 128, *colors, 129, 0]))
    return b"".join(parts) + b";"


GIF = gif((0, [0, 0, 0], 1, 5), (0, [1, 2], 3, 0), (1, [1], 2, 20), (2, [1, 1], 0, 2))


def test_a_gif_has_its_timing_and_disposal(load):
    sheet = load("a.gif", GIF)
    assert [each.pixels[0].tolist() for each in sheet.frames] == [
        [RED, RED, RED], [GREEN, RED, RED], [RED, GREEN, RED], [RED, CLEAR, GREEN],
    ]  # fmt: skip
    assert sheet.animation("all").durations == (0.05, 0.1, 0.2, 0.02)


@pytest.mark.parametrize(
    ("repeats", "steps", "loop"), [(0, 1, True), (None, 1, False), (2, 3, False)]
)
def test_a_gif_plays_as_often_as_it_says(load, repeats, steps, loop):
    played = load("a.gif", gif((0, [0], 0, 5), repeats=repeats)).animation("all")
    assert (len(played.frames), played.loop) == (steps, loop)


def test_a_gif_that_is_cut_or_vast_is_refused(load):
    for length in (*range(6, 16), *range(390, len(GIF))):
        with pytest.raises(SheetError, match=r"a\.gif: frame \d, byte \d+: .*cut short"):
            load("a.gif", GIF[:length])
    with pytest.raises(SheetError, match="the limit is"):
        load("a.gif", gif(*[(0, [0], 0, 5)] * 99, size=(4000, 4000)))


def animation(kind):
    pictures, file = (
        [PIL.Image.fromarray(each[..., :3]) for each in (PIXELS, ~PIXELS)],
        io.BytesIO(),
    )
    options = {"save_all": True, "duration": [40, 70], "loop": 0, "lossless": True}
    pictures[0].save(file, kind, append_images=pictures[1:], **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["png", "webp", "gif"])
def test_what_pillow_saves_is_read(load, kind):
    sheet = load(f"moving.{kind}", animation(kind))
    assert np.array_equal(sheet.frames[1].pixels[..., :3], ~PIXELS[..., :3])
    assert (sheet.animation("all").durations, sheet.animation("all").loop) == ((0.04, 0.07), True)
    with pytest.raises(SheetError, match="cut short"):
        load(f"moving.{kind}", animation(kind)[:-90])


SAMPLES = {
    "a.xml": xml(cell("a0", 'frameX="-1" frameWidth="4" frameHeight="4" pivotX="1"')).encode(),
    "a.atlas": GDX.encode(),
    "a.gif": GIF,
    "moving.png": animation("png"),
}


@settings(max_examples=400)
@given(st.sampled_from(list(SAMPLES)), st.integers(-300, 300), st.sampled_from(b'\0\n",-09:;<\xff'))
def test_damage_gives_no_other_error(load, name, at, value):
    content = bytearray(SAMPLES[name])
    content[at % len(content)] = value
    with suppress(SheetError):
        assert load(name, bytes(content)).frames


@pytest.mark.skipif("TUSSOCK_CORPUS" not in os.environ, reason="TUSSOCK_CORPUS is not set")
def test_real_atlases():
    real = Path(os.environ["TUSSOCK_CORPUS"], "sheets", "flixel")
    sparrow = load_sheet(real / "sparrow/atlas.xml")
    assert sparrow.animation("walk").frames == tuple(range(12))
    assert np.array_equal(
        sparrow.frames[0].pixels[7:150, 2:77], sparrow.image.pixels[2:145, 77:152]
    )
    # The figure's feet stay where they are, in rotated frames and in upright ones.
    feet = [
        each.pixels[140:, :, 3] for each in load_sheet(real / "libgdx/libgdx-packed.atlas").frames
    ]
    assert feet[0].any()
    assert all(((each > 127) != (feet[0] > 127)).mean() < 0.01 for each in feet)
