import json

import PIL.Image
import pytest

from tussock.draw import AtlasError, Image, UIAtlas
from tussock.values import UnknownNameError

GOOD = {
    "image": "ui.png",
    "scale": 2,
    "nine_slices": {
        "panel": {"rect": [0, 0, 12, 12], "border": 4},
        "tab": {"rect": [12, 0, 12, 12], "border": [1, 2, 3, 0], "scale": 3},
    },
    "images": {"coin": {"rect": [24, 2, 8, 6]}},
}


@pytest.fixture
def write(tmp_path):
    folder = tmp_path / "żółw"
    folder.mkdir()
    PIL.Image.new("RGBA", (32, 16), "red").save(folder / "ui.png")

    def write(data, encoding="utf-8"):
        text = data if isinstance(data, str) else json.dumps(data, indent=1)
        (folder / "ui.json").write_text(text, encoding, newline="\r\n")
        return folder / "ui.json"

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_atlas_cuts_its_elements_from_the_image_beside_it(write, encoding):
    atlas = UIAtlas.load(write(GOOD, encoding))
    assert atlas.nine_slice("panel").border == (8, 8, 8, 8)
    assert atlas.nine_slice("tab").border == (3, 6, 9, 0)
    coin = atlas.image("coin")
    assert (coin.x, coin.y, coin.size, atlas.scale) == (24, 2, (8, 6), 2)
    with pytest.raises(UnknownNameError, match="Did you mean 'panel'"):
        atlas.nine_slice("pannel")


def test_the_image_comes_through_a_source_and_a_section_may_be_absent(write):
    path, image = write({"image": "ui.png", "images": GOOD["images"]}), Image.solid(32, 16)

    class Source:
        def image(self, asked):
            return {path.with_name("ui.png"): image}[asked]

    atlas = UIAtlas.load(path, Source())
    assert (atlas.image("coin").texture, atlas.scale) == (image.texture, 1)
    assert not atlas.nine_slices


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version 1, not 2"),
        ({"image": "iu.png"}, "image: .*Did you mean 'ui.png'"),
        ({"image": None}, "image: Expected the name of an image file"),
        ({"filter": "blur"}, "filter: Expected 'nearest' or 'linear'"),
        ({"scale": True}, "scale: Expected a number above 0"),
        ({"nineslices": {}}, "Did you mean 'nine_slices'"),
        ({"images": []}, "images: Expected a table"),
        ({"images": {"a": {"rect": [30, 0, 8, 8]}}}, "images.a: .* leaves the 32x16"),
        ({"images": {"a": {"rect": [0, 0, 1.5, 8]}}}, r"images.a.rect\[2\]: .*whole number"),
        ({"images": {"tab": {"rect": [0, 0, 1, 1]}}}, "'tab' names both"),
        ({"images": dict.fromkeys(range(5000), 0)}, "at most 4,096 items"),
        (
            {"nine_slices": {"a": {"rect": [0, 0, 8, 8]}}},
            "nine_slices.a.border: .*missing.*left, top",
        ),
        ({"nine_slices": {"a": {"rect": [0, 0, 8, 8], "border": 5}}}, "nine_slices.a: A border"),
        ('{"image": "a", "image": "b"}', "'image' is given twice"),
        ('{\n"image" "a"}', "colon is missing"),
        pytest.param("[" * 200_000, "nested too deeply", id="deep"),
        pytest.param(" " * 2**21, "at most 1,048,576 bytes", id="large"),
    ],
)
def test_a_fault_names_the_file_and_the_element(write, change, message):
    with pytest.raises(AtlasError, match=rf"ui.json(, line \d+)?: .*{message}"):
        UIAtlas.load(write(change if isinstance(change, str) else GOOD | change))
