"""Assets, and where a game looks for them."""

import importlib
import sys
from pathlib import Path

import PIL.Image
import pytest

from tussock.game import App, AssetError, Assets

GAME = """
from tussock.game import App, Game
from tussock.scenegraph import Node2D

def create():
    return Game(Node2D())

class Bare(App):
    pass

class WithInit(Game):
    def __init__(self):
        super().__init__(Node2D(), media_root="../game/media")
"""


@pytest.fixture
def media(tmp_path):
    folder = tmp_path / "game" / "media"
    (folder / "bugs").mkdir(parents=True)
    PIL.Image.new("RGBA", (3, 2)).save(folder / "bugs" / "bee.png")
    return folder


@pytest.mark.parametrize("maker", ["create", "Bare", "WithInit"])
def test_media_is_beside_the_games_file_whoever_makes_it_from_wherever(media, monkeypatch, maker):
    (media.parent / "hive.py").write_text(GAME)
    monkeypatch.syspath_prepend(media.parent)
    monkeypatch.chdir(media / "bugs")
    try:
        app = getattr(importlib.import_module("hive"), maker)()
    finally:
        sys.modules.pop("hive", None)
    monkeypatch.chdir(media.parent.parent)
    assert app.assets.image("bugs/bee.png").size == (3, 2)


def test_an_absolute_root_is_kept_and_code_with_no_file_uses_the_working_directory(
    media, monkeypatch
):
    assert App(media_root=media).assets.root == media
    monkeypatch.chdir(media.parent)
    assert eval("App()", {"App": App}).assets.root.samefile(media)


def test_every_spelling_of_a_path_gives_one_image_read_once(media):
    assets = Assets(media)
    first = assets.image("bugs/bee.png")
    (media / "bugs" / "bee.png").unlink()
    spellings = ("./bugs/../bugs/bee.png", Path("bugs/bee.png"), media / "bugs" / "bee.png")
    assert all(assets.image(each) is first for each in spellings)


def test_a_failed_load_names_the_file_and_is_not_remembered(media):
    assets = Assets(media)
    with pytest.raises(AssetError, match=r"bees\.png.*Did you mean 'bugs/bee\.png'"):
        assets.image("bugs/bees.png")
    (media / "bugs" / "bee.png").rename(media / "bugs" / "bees.png")
    assert assets.image("bugs/bees.png").size == (3, 2)
