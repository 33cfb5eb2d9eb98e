"""What Aseprite and TexturePacker export. A pixel's red is the number of its frame."""

import json
import os
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import SheetError, UIAtlas, load_sheet

ASEPRITE = {"app": "https://www.aseprite.org/", "version": "1.3.7-x64"}
PACKER = {"app": "https://www.codeandweb.com/texturepacker"}
TAGS = [("idle", 0, 1), ("walk", 3, 5), ("hit", 6, 6)]
PIXELS = np.random.default_rng(2).integers(1, 256, (8, 8, 4), np.uint8)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("exports")


def entry(x, y=0, w=1, h=1, at=(0, 0), size=None, **more):
    source_w, source_h = size or (w, h)
    return {
        "frame": {"x": x, "y": y, "w": w, "h": h},
        "spriteSourceSize": {"x": at[0], "y": at[1], "w": w, "h": h},
        "sourceSize": {"w": source_w, "h": source_h},
    } | more


def load(folder, pixels, frames, meta, as_hash=False, **more):
    """`frames` has pairs of a name and an entry, as a hash may have a name twice."""
    PIL.Image.fromarray(pixels).save(folder / "hero.png")
    if as_hash:
        listed = "{" + ",".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in frames) + "}"
    else:
        listed = json.dumps([{"filename": name} | each for name, each in frames])
    rest = json.dumps({"meta": {"image": "hero.png"} | meta} | more)
    (folder / "hero.json").write_text(f'{{"frames": {listed}, {rest[1:]}')
    return load_sheet(folder / "hero.json")


def export(
    folder, tags=TAGS, count=8, *, name=None, empty=(), split=False, only=None, layers=(None,),
    as_hash=False, title="hero", meta=ASEPRITE,
):  # fmt: skip
    """Exports a sprite as Aseprite does, and returns the frames that each animation plays."""
    samples = []
    for tag in [only] if only else tags if split else [None]:
        for layer in layers:
            frames = range(tag[1], tag[2] + 1) if tag else range(count)
            default = "{title}" + " ({layer})" * bool(layer) + " #{tag}" * bool(tag)
            default += " {frame}" * (len(frames) > 1) + ".aseprite"
            for output, frame in enumerate(frames):
                around = [each for each in tags if each[1] <= frame <= each[2]]
                inner = tag or min(around, key=lambda each: each[2] - each[1], default=("", 0))
                step = frame - inner[1]
                fields = {"title": title, "layer": layer, "tag": inner[0], "duration": 100}
                fields |= {"frame": output, "frame1": output + 1}
                fields |= {"tagframe": step, "tagframe1": step + 1}
                if frame not in empty:
                    samples.append(((name or default).format(**fields), frame))
    pixels = np.array([[(frame, 0, 0, 255) for _, frame in samples]], np.uint8)
    frames = [(name, entry(x, duration=100)) for x, (name, _) in enumerate(samples)]
    listed = [{"name": name, "from": first, "to": last} for name, first, last in tags]
    return played(load(folder, pixels, frames, meta | {"frameTags": listed}, as_hash))


def played(sheet):
    return {
        name: [int(sheet.frames[n].pixels[0, 0, 0]) for n in each.frames]
        for name, each in sheet.animations.items()
    }


def expected(tags, empty=()):
    frames = {name: [n for n in range(a, b + 1) if n not in empty] for name, a, b in tags}
    return {name: each for name, each in frames.items() if each}


WITH_TAG = [
    "{tag}:{frame}", "{tag}_{tagframe}", "{title}-{tag}-{tagframe1:03}", "{tag}{tagframe}",
    "{tag} {frame}.aseprite", "{title} #{tag} {frame}.ase", "{tagframe}_{tag}", "{tag}",
]  # fmt: skip
WITHOUT_TAG = ["{frame}", "{title}_{frame:03}.png", "{title}{frame}", "{frame}_{duration}ms"]
FROM_ONE = ["{frame1}", "{title}_{frame1:03}"]


@pytest.mark.parametrize("as_hash", [False, True])
@pytest.mark.parametrize("title", ["hero", "walk", "Sprite-0001", "idle hero 2"])
@pytest.mark.parametrize(
    "name", [None, "{title}", "{tagframe}", *WITH_TAG, *WITHOUT_TAG, *FROM_ONE]
)
def test_a_whole_sprite_plays_its_tags_whatever_its_frames_are_called(folder, name, title, as_hash):
    tags = [*TAGS, ("all of it", 0, 11), ("walk fast", 8, 10)]
    assert export(folder, tags, 12, name=name, title=title, as_hash=as_hash) == expected(tags)


@pytest.mark.parametrize("empty", [{2}, {0, 1}, {3, 4, 5}, {2, 7}])
@pytest.mark.parametrize("name", [None, *WITH_TAG])
@pytest.mark.parametrize("split", [False, True])
def test_ignore_empty_and_split_tags_play_the_tags_that_are_left(folder, name, empty, split):
    assert export(folder, name=name, empty=empty, split=split) == expected(TAGS, empty)


@pytest.mark.parametrize("name", [None, *WITH_TAG])
@pytest.mark.parametrize("split", [False, True])
def test_a_tag_that_has_lost_a_frame_and_so_its_timing_is_refused(folder, name, split):
    with pytest.raises(SheetError, match=r"'walk' has 3 frames, of which 2 .*Ignore Empty"):
        export(folder, name=name, empty={4}, split=split)


@pytest.mark.parametrize("as_hash", [False, True])
def test_split_tags_that_overlap_or_share_a_name(folder, as_hash):
    tags = [("move", 0, 4), ("move 2", 1, 3), ("fall", 5, 5), ("7", 6, 7), ("fall", 8, 8)]
    assert export(folder, tags, 9, split=True, as_hash=as_hash) == {
        "move": [0, 1, 2, 3, 4], "move 2": [1, 2, 3], "fall": [5], "7": [6, 7], "fall 2": [8],
    }  # fmt: skip


@pytest.mark.parametrize("name", [None, "{tag}_{frame}"])
def test_one_tag_can_be_exported_alone(folder, name):
    assert export(folder, only=TAGS[1], name=name) == {"walk": [3, 4, 5]}


def test_a_name_may_have_the_outer_tag_and_count_from_the_inner_one(folder):
    pixels = np.array([[(n, 0, 0, 255) for n in range(3)]], np.uint8)
    frames = [(name, entry(n)) for n, name in enumerate(["move_0", "move_0", "move_1"])]
    tags = [{"name": "move", "from": 0, "to": 2}, {"name": "hop", "from": 1, "to": 2}]
    sheet = load(folder, pixels, frames, ASEPRITE | {"frameTags": tags})
    assert played(sheet) == {"move": [0, 1, 2], "hop": [1, 2]}


def test_the_versions_that_renumber_tags_for_ignore_empty_are_taken_at_their_word(folder):
    old = ASEPRITE | {"version": "1.2.25-x64"}
    assert export(folder, [("walk", 2, 4)], empty={2}, meta=old) == {"walk": [3, 4, 5]}


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"empty": {6, 7}}, "Ignore Empty"),
        ({"empty": {0}, "tags": TAGS[:2]}, "Ignore Empty"),
        ({"empty": {0}}, "Ignore Empty"),
        ({"empty": {0}, "tags": TAGS[:1], "name": "{tag}_{tagframe}"}, "Ignore Empty"),
        ({"empty": {1, 7}, "tags": [("a", 6, 7)], "name": "{frame1}"}, "Ignore Empty"),
        ({"empty": {1}, "tags": [("a", 0, 0), ("b", 0, 1), ("c", 1, 1)], "split": True}, "Empty"),
        ({"empty": {2, 4}, "name": "{title}"}, "Ignore Empty"),
        ({"split": True, "name": "{title} {frame}.aseprite"}, "Split Tags"),
        ({"only": TAGS[1], "name": "{title} {frame}.aseprite"}, "all frames"),
        ({"layers": ("body", "hat")}, "Split Layers"),
        ({"layers": ("body", "hat"), "split": True}, "Split Layers"),
        ({"layers": ("Layer 1", "Layer 2"), "name": "{layer}{frame}"}, "Split Layers"),
        ({"layers": ("body", "hat"), "name": "{frame}"}, "Split Layers"),
        ({"layers": ("body", "hat"), "name": "{layer}"}, "Split Layers"),
    ],
)
def test_an_export_that_cannot_tell_is_refused_by_its_option(folder, options, says):
    with pytest.raises(SheetError, match=says):
        export(folder, **options)


@settings(max_examples=200)
@given(
    st.lists(st.tuples(st.integers(0, 11), st.integers(0, 3)), min_size=1, max_size=3),
    st.sets(st.integers(1, 14), max_size=3),
    st.sampled_from([None, *WITH_TAG[:-1], *WITHOUT_TAG, *FROM_ONE]),
    st.booleans(),
)
def test_no_export_plays_other_frames_than_its_tags(folder, spans, empty, name, split):
    titles = zip(("run", "run_up", "jump"), sorted(spans), strict=False)
    tags = [(title, first, first + more) for title, (first, more) in titles]
    # Split Tags leaves no trace in the names of one tag, unless they hold the tag.
    split = split and (name is None or "{tag}" in name) and bool(expected(tags, empty))
    try:
        found = export(folder, tags, 16, name=name, empty=empty, split=split)
    except SheetError as error:
        found = str(error)
        assert "Ignore Empty" in found or "Split" in found
        assert empty or split
    else:
        # A tag that no name holds, as others cover it, is left out if it has an empty frame.
        assert found.items() <= expected(tags, empty).items()
        assert found == expected(tags, empty) or "{tagframe" in (name or "")


def test_the_cells_of_sprite_grid_are_frames(folder):
    corners = [(x, y) for y in (0, 4) for x in (0, 4)]
    cells = [("hero.aseprite", entry(x, y, 4, 4, at=(x, y))) for x, y in corners]
    sheet = load(folder, PIXELS, cells, ASEPRITE, as_hash=True)
    assert [(each.x, each.y, *each.size) for each in sheet.frames] == [(*c, 4, 4) for c in corners]
    with pytest.raises(SheetError, match="Sprite Grid"):
        load(folder, PIXELS, cells, ASEPRITE | {"frameTags": [{"name": "a", "from": 0, "to": 0}]})


def test_trim_by_grid_may_keep_more_than_the_sprite(folder):
    frames = [("a", entry(0, 0, 8, 8, at=(-2, 4), size=(5, 6)))]
    (frame,) = load(folder, PIXELS, frames, ASEPRITE).frames
    assert np.array_equal(frame.pixels, np.pad(PIXELS[:2, 2:7], ((4, 0), (0, 0), (0, 0))))


@pytest.mark.parametrize(
    "image", [None, "D:\\art\\hero.png", "/home/ada/hero.png", "media/hero.png", "old name.png"]
)
def test_the_picture_is_found_beside_the_file(folder, image):
    meta = ASEPRITE | {"image": image, "size": {"w": 8, "h": 8}}
    assert np.array_equal(load(folder, PIXELS, [("a", entry(0))], meta).image.pixels, PIXELS)


def test_a_picture_of_another_name_and_size_does_not_stand_in(folder):
    meta = ASEPRITE | {"image": "villain.png", "size": {"w": 16, "h": 8}}
    with pytest.raises(SheetError, match=r"villain\.png"):
        load(folder, PIXELS, [("a", entry(0))], meta)


@pytest.mark.parametrize("as_hash", [False, True])
def test_a_packers_frames_are_in_natural_order_and_its_animations_are_kept(folder, as_hash):
    pixels = np.array([[(n, 0, 0, 255) for n in range(12)]], np.uint8)
    frames = sorted((f"boom_{n}.png", entry(n)) for n in range(12))
    whole = list(range(12))
    assert played(load(folder, pixels, frames, PACKER, as_hash)) == {"all": whole, "boom": whole}
    table = {"end": ["boom_11.png", "boom_2.png"]}
    sheet = load(folder, pixels, frames, PACKER, as_hash, animations=table)
    assert played(sheet) == {"end": [11, 2]}
    with pytest.raises(SheetError, match=r"animations\.end: .*Did you mean 'boom_1\.png'"):
        load(folder, pixels, frames, PACKER, animations={"end": ["boom_1"]})


def test_frames_that_no_program_has_listed_stay_in_their_order(folder):
    pixels = np.array([[(n, 0, 0, 255) for n in range(3)]], np.uint8)
    frames = [(name, entry(n)) for n, name in enumerate(["idle", "walk", "attack"])]
    assert played(load(folder, pixels, frames, {}))["all"] == [0, 1, 2]
    frames = [(name, entry(n)) for n, name in enumerate(["a1", "a10", "a2"])]
    assert played(load(folder, pixels, frames, {}))["all"] == [0, 2, 1]


def test_a_rotated_frame_is_turned_back(folder):
    stored = np.asarray(PIL.Image.fromarray(PIXELS[:3]).transpose(PIL.Image.Transpose.ROTATE_270))
    frames = [("a", entry(0, 0, 8, 3, at=(1, 2), size=(9, 6), rotated=True))]
    (frame,) = load(folder, stored, frames, PACKER).frames
    assert np.array_equal(frame.pixels, np.pad(PIXELS[:3], ((2, 1), (1, 0), (0, 0))))
    with pytest.raises(SheetError, match=r"ShoeBox.*without rotation"):
        load(folder, stored, frames, {"app": "ShoeBox"})


def test_one_large_trimmed_frame_does_not_make_room_for_all_as_large(folder):
    frames = [(f"{n}", entry(0, at=(n % 30, n // 30), size=(32, 32))) for n in range(900)]
    sheet = load(folder, PIXELS, [("sky", entry(0, size=(1000, 1000))), *frames], PACKER)
    assert sheet.frames[0].texture.pixels.size < 2 * 4 * (900 * 32 * 32 + 1000 * 1000)
    assert all(each.pixels.any(axis=-1).sum() == 1 for each in sheet.frames)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ({"ATLAS": {}}, r"Adobe Animate.*JSON \(Hash\)"),
        ({"images": ["hero.png"], "frames": [[0, 0, 1, 1]]}, "EaselJS"),
        ({"frames": {"a": {"x": 0, "y": 0}}, "meta": {"app": "Egret"}}, "'Egret' wrote"),
        ({"frames": [entry(0, triangles=[])]}, "polygon"),
        ({"__header__": {"app": "LDtk"}}, "an LDtk file, not a sheet"),
        ({"layers": [], "tilewidth": 8, "version": "1.10"}, "Tiled.*as a map"),
        ({"image": "hero.png", "nine_slices": {}}, "as a UI atlas"),
        (b"\x89PNG\r\n\x1a\n", "a PNG image, not a sheet"),
        (b"<plist><dict><key>frames</key>", "Cocos2d"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b'{"image": "h\xe9ros.png"}', "Save the file as UTF-8"),
        (b"\1\2\0\0\0\3", "binary"),
        (b'{"image": "art\\tiles.png", "frame_width": 1}', "backslash"),
        (b'{"frame_width": 1,\n}', "line 2: .*comma|line 1: .*comma"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_of_another_kind_is_refused_by_name(folder, content, says):
    PIL.Image.fromarray(PIXELS).save(folder / "hero.png")
    raw = content if isinstance(content, bytes) else json.dumps(content).encode()
    (folder / "hero.json").write_bytes(raw)
    with pytest.raises(SheetError, match=says):
        load_sheet(folder / "hero.json")


def test_whole_floats_are_whole_numbers(folder):
    assert load(folder, PIXELS, [("a", entry(2.0, duration=50.0))], ASEPRITE).frames[0].x == 2
    grid = {"version": 1.0, "image": "hero.png", "frame_width": 4.0, "frame_height": 4.0}
    (folder / "a.json").write_text(json.dumps(grid | {"animations": {"a": {"row": 1.0}}}))
    assert load_sheet(folder / "a.json").animation("a").frames == (2,)
    slices = {"a": {"rect": [0.0, 0.0, 8.0, 8.0], "border": 2.0}}
    (folder / "a.json").write_text(json.dumps({"image": "hero.png", "nine_slices": slices}))
    assert UIAtlas.load(folder / "a.json").nine_slice("a").border == (2, 2, 2, 2)


@pytest.mark.skipif("TUSSOCK_CORPUS" not in os.environ, reason="TUSSOCK_CORPUS is not set")
def test_real_exports():
    real = Path(os.environ["TUSSOCK_CORPUS"], "sheets", "flixel")
    player = load_sheet(real / "player.json").animations
    assert (player["fall"].frames, player["fall 2"].frames) == ((2,), (4,))
    assert player["walk"].frames == (9, 10, 9, 10)
    burst = load_sheet(real / "anim-trim.json")
    assert [each.size for each in burst.frames] == [(192, 192)] * 20
    assert np.array_equal(burst.frames[10].pixels[1:189, 7:185], burst.image.pixels[2:190, 258:436])
    sizes = [each.size for each in load_sheet(real / "test-trim-rotation.json").frames]
    assert sizes == [(200, 101), (50, 50), (50, 50), (50, 50)]
