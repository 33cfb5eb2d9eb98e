"""Sheet files: the grid format and Aseprite's export."""

import json
from contextlib import suppress

import numpy as np
import PIL.Image
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tussock.draw import Animation, SheetError, load_sheet

PIXELS = np.random.default_rng(1).integers(1, 256, (17, 34, 4), np.uint8)
GRID = {"image": "art.png", "frame_width": 8, "frame_height": 8}


@pytest.fixture
def load(tmp_path):
    PIL.Image.fromarray(PIXELS).save(tmp_path / "art.png")

    def load(data, encoding="utf-8"):
        text = data if isinstance(data, str) else json.dumps(data, indent=1)
        (tmp_path / "art.json").write_text(text, encoding, newline="\r\n")
        return load_sheet(tmp_path / "art.json")

    return load


def frame(n, **changes):
    return {
        "frame": {"x": 8 * n, "y": 0, "w": 8, "h": 8},
        "rotated": False,
        "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 8},
        "sourceSize": {"w": 8, "h": 8},
        "duration": 100 * (n + 1),
    } | changes


def aseprite(frames=None, **tag):
    tags = [{"name": "run", "from": 0, "to": 3} | tag] if tag else []
    frames = frames or [frame(n) for n in range(4)]
    return {"frames": frames, "meta": {"image": "art.png", "frameTags": tags}}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_grid_has_only_whole_cells_and_animations_along_its_rows(load, encoding):
    walk = {"row": 1, "col": 1, "frames": 3, "fps": 4, "flip_x": True}
    sheet = load(GRID | {"animations": {"walk": walk}}, encoding)
    assert len(sheet.frames) == 8
    assert sheet.animations == {"walk": Animation([5, 6, 7], 4, flip_x=True)}
    assert load(GRID).animations == {}


def test_a_frame_sits_inside_its_cell(load):
    sheet = load(GRID | {"cell_width": 11, "cell_height": 12, "origin_x": 2, "origin_y": 3})
    assert [(f.x, f.y, *f.size) for f in sheet.frames] == [(x, 3, 8, 8) for x in (2, 13, 24)]


def test_a_hash_keeps_the_files_order_and_reads_as_an_array_does(load):
    hashed = load(aseprite({f"art {10 - n}.ase": frame(n) for n in range(4)}))
    assert [each.x for each in hashed.frames] == [0, 8, 16, 24]
    assert hashed.animations == load(aseprite()).animations
    assert hashed.frames[1].texture is hashed.image.texture


def test_each_frame_lasts_its_own_time(load):
    run, elapsed, shown = load(aseprite()).animation("all"), 0.0, []
    for _ in range(12):
        shown.append(run.frame_at(elapsed))
        elapsed += 0.1
    assert shown == [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 0, 1]
    once = load(aseprite(repeat="1")).animation("run")
    assert (once.finished_at(0.99), once.finished_at(1), once.frame_at(9)) == (False, True, 3)


@pytest.mark.parametrize(
    ("tag", "frames", "loops"),
    [
        ({"direction": "reverse"}, "3210", True),
        ({"direction": "pingpong"}, "012321", True),
        ({"direction": "pingpong_reverse"}, "321012", True),
        ({"direction": "pingpong", "repeat": "3"}, "0123210123", False),
        ({"direction": "pingpong", "from": 3}, "3", True),
        ({"from": 2, "repeat": "2"}, "2323", False),
    ],
)
def test_a_tag_has_a_direction_and_a_number_of_plays(load, tag, frames, loops):
    run = load(aseprite(**tag)).animation("run")
    assert ("".join(map(str, run.frames)), run.loop) == (frames, loops)
    assert run.durations == pytest.approx([(int(n) + 1) / 10 for n in frames])


def test_a_trimmed_frame_gets_its_margins_back(load):
    cut = {"x": 9, "y": 1, "w": 3, "h": 4}
    trimmed = [frame(0, frame=cut, spriteSourceSize=cut | {"x": x, "y": 2}) for x in range(5)]
    for x, each in enumerate(load(aseprite(trimmed)).frames):
        expected = np.zeros((8, 8, 4), np.uint8)
        expected[2:6, x : x + 3] = PIXELS[1:5, 9:12]
        assert np.array_equal(each.pixels, expected)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        ('{"image": }', "not valid JSON.*has no value"),
        ("", "is empty"),
        ("[" * 100_000, "nested too deeply"),
        (GRID | {"version": 2}, "version 1, not 2"),
        (GRID | {"frame_widht": 8}, "Did you mean 'frame_width'"),
        (GRID | {"image": "arts.png"}, "image: .*Did you mean 'art.png'"),
        (GRID | {"origin_x": 1}, "leaves its 8x8 cell"),
        (GRID | {"animations": {"a": {"row": 0, "col": 2, "frames": 3}}}, "animations.a: .*2 to 4"),
        (aseprite([frame(4)]), r"frames\[0\]: .*leaves"),
        ({"frames": [frame(0, rotated=True)], "meta": {"app": "X"}}, "without rotation"),
        (aseprite([frame(0, sourceSize={"w": 9999, "h": 9999})]), "from 1 to 8192"),
        (aseprite(to=4), "frameTags: The tag 'run' runs from frame 0 to 4"),
        (aseprite(repeat="999999999"), "at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_names_the_file_and_the_place(load, data, says):
    with pytest.raises(SheetError, match=rf"art\.json(, line \d+)?: .*{says}"):
        load(data)


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_no_wrong_value_gives_any_other_error(load, data):
    grid = GRID | {"filter": "linear", "animations": {"a": {"row": 0, "fps": 2, "loop": True}}}
    whole = place = json.loads(json.dumps(data.draw(st.sampled_from([grid, aseprite(repeat=1)]))))
    while True:
        key = data.draw(st.sampled_from(range(len(place)) if type(place) is list else [*place]))
        if not (isinstance(place[key], dict | list) and data.draw(st.integers(0, 3))):
            break
        place = place[key]
    place[key] = data.draw(st.sampled_from([None, -1, 0, 10**400, 0.5, "", "\0", [], {}, [1]]))
    with suppress(SheetError):
        assert load(whole).frames
