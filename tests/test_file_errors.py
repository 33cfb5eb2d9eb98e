import copy

import PIL.Image
import pytest

from tussock.audio import Sample
from tussock.draw import Image, UIAtlas, load_sheet
from tussock.game import Assets, Config, SaveFile
from tussock.i18n import read_catalog
from tussock.text import Typeface
from tussock.tiles import load_map
from tussock.ui import load_theme
from tussock.values import FileError

SHEET = """{"image": "a.png", "frame_width": 1, "frame_height": 1,
"animations": {"idle": {"row": 0},
"walk": {"row": 0, "fsp": 8}}}"""


@pytest.mark.parametrize(
    ("name", "text", "load", "line", "fix"),
    [
        ("s.json", SHEET, load_sheet, 3, "Did you mean 'fps'?"),
        ("s.json", "{\n\n,", load_sheet, 3, ""),
        ("a.json", '{\n"image": "aa.png"}', UIAtlas.load, 2, "Did you mean 'a.png'?"),
        ("t.toml", "version = 1\n[scheme]\nradus = 1", load_theme, 3, "Did you mean 'radius'?"),
        ("config.toml", "[window]\nwidht = 3", Config, 2, "Did you mean 'width'?"),
        ("m.tmx", "<map>\n<layer></map>", load_map, 2, ""),
        ("de.po", "\nnonsense", read_catalog, 2, ""),
        ("one.json", "{\n,", lambda path: SaveFile(path).read(), 2, "Mend"),
        ("s.wav", "", Sample.load, None, ""),
        ("b.png", "x", Image.load, None, ""),
        ("f.ttf", "wOFF", Typeface.load, None, "Use its .ttf"),
        ("t.txt", "\xe9", lambda path: Assets(path.parent).text(path.name), None, "Save the file"),
    ],
)
def test_every_fault_in_a_file_comes_as_data(tmp_path, name, text, load, line, fix):
    PIL.Image.new("RGBA", (2, 2)).save(tmp_path / "a.png")
    (path := tmp_path / name).write_text(text, "latin-1")
    with pytest.raises(FileError) as caught:
        load(path)
    error = copy.copy(caught.value)
    assert (error.path, error.line) == (path, line)
    assert error.fix.startswith(fix)
    assert error.problem
    assert error.problem in str(error)
    assert str(error) == str(caught.value)


def test_a_name_with_a_second_extension_is_the_one_suggested(tmp_path):
    for name in ("a.wav", "b.wav.wav"):
        (tmp_path / name).touch()
    with pytest.raises(FileError) as caught:
        Assets(tmp_path).sound("b.wav")
    assert caught.value.fix == "Did you mean 'b.wav.wav'?"
