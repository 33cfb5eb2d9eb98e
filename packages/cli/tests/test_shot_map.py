from pathlib import Path

import numpy as np
import PIL.Image
import pytest

MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4"
 backgroundcolor="#0000ff">
<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="red.png"/></tileset>
<layer width="2" height="1" parallaxx="0.5"><data encoding="csv">1,0</data></layer>
<objectgroup><object id="1" gid="1" x="6" y="4" width="2" height="4"/></objectgroup>
</map>"""


@pytest.fixture
def level(tussock):
    PIL.Image.new("RGB", (4, 4), "red").save("red.png")
    Path("level.tmx").write_text(MAP)


def covered():
    """The columns of the picture's first row that are not transparent, and the picture's size."""
    with PIL.Image.open("out.png") as picture:
        return np.flatnonzero(np.asarray(picture)[0, :, 3]).tolist(), picture.size


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], ([0, 1, 2, 3, 6, 7], (8, 4))),
        (["--hide-objects"], ([0, 1, 2, 3], (8, 4))),
        (["--region=-18430,1,20000,2"], ([18430, 18431, 18432, 18433, 18436, 18437], (20000, 2))),
    ],
)
def test_a_map_is_drawn_with_no_background_or_parallax(tussock, level, options, expected):
    assert tussock("shot", "level.tmx", "out.png", *options).exit_code == 0
    assert covered() == expected


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("level.tmx --region=1,2,3", 2, "four whole numbers"),
        ("level.tmx --region=0,0,0,5", 2, "above 0"),
        ("level.tmx --region=0,0,99999,99999", 1, "Choose a part"),
        ("level.tmx --ticks 3", 2, "for a game"),
        ("level.tmx --renderer sofft", 1, "Did you mean 'soft'"),
        ("dot --hide-objects", 2, "for a map"),
        ("missing.tmx", 1, "missing.tmx"),
    ],
)
def test_a_wrong_map_shot_says_why_and_writes_nothing(tussock, level, arguments, status, words):
    result = tussock("shot", *arguments.split(), "out.png")
    assert (result.exit_code, words in result.output) == (status, True), result.output
    assert not Path("out.png").exists()
