"""Assets, and where a game looks for them."""

import gc
import importlib
import json
import subprocess
import sys
import threading
import weakref
import zipfile
from importlib.resources import files
from pathlib import Path

import PIL.Image
import pytest

from tussock.game import App, AssetError, Assets
from tussock.values import TussockError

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


def sheet_of(image):
    return json.dumps({"image": image, "frame_width": 1, "frame_height": 2})


def test_a_file_in_another_folder_is_suggested(media):
    with pytest.raises(AssetError) as caught:
        Assets(media).image("bee.png")
    assert (caught.value.path, caught.value.fix) == (
        media / "bee.png",
        "Did you mean 'bugs/bee.png'?",
    )


@pytest.mark.parametrize("path", ["Bugs/bee.png", "bugs/BEE.png"])
def test_the_wrong_letter_case_is_refused_even_once_the_file_is_cached(media, path):
    assets = Assets(media)
    assets.image("bugs/bee.png")
    with pytest.raises(AssetError, match=r"letter case.*Write 'bugs/bee\.png'"):
        assets.image(path)


@pytest.mark.parametrize(
    ("kind", "text"),
    [("sheet", sheet_of("bugs/Bee.png")), ("atlas", '{"image": "bugs/Bee.png"}')],
)
def test_the_wrong_letter_case_is_refused_in_a_file_that_names_another(media, kind, text):
    (media / "one").write_text(text)
    with pytest.raises(TussockError, match=r"one(, line 1)?: .*Bee\.png.*letter case"):
        getattr(Assets(media), kind)("one")
    (media / "one").write_text(text.replace("Bee", "bee"))
    assets = Assets(media)
    getattr(assets, kind)("one")
    assert assets.loaded == ["bugs/bee.png", "one"]


def test_text_is_the_same_however_the_file_and_its_name_were_saved(media):
    (media / "cafe\u0301.txt").write_bytes("\ufeffthé\r\n".encode())
    (media / "old.txt").write_bytes("thé".encode("cp1252"))
    assets = Assets(media)
    assert assets.text("café.txt") == "thé\n"
    with pytest.raises(AssetError, match=r"old\.txt: .*Save the file as UTF-8"):
        assets.text("old.txt")


def test_a_filter_has_a_default_and_both_share_the_pixels(media):
    assert Assets(media).image("bugs/bee.png").filter == "nearest"
    assets = Assets(media, filter="linear")
    smooth, sharp = assets.image("bugs/bee.png"), assets.image("bugs/bee.png", filter="nearest")
    assert (smooth.filter, sharp.filter, smooth.texture) == ("linear", "nearest", sharp.texture)


def test_glob_is_sorted_heeds_case_and_loads_nothing(media):
    for name in ("z.png", "A.PNG", "._z.png", "bugs/ant.png"):
        (media / name).touch()
    assets = Assets(media)
    assert assets.glob("**/*.png") == ["bugs/ant.png", "bugs/bee.png", "z.png"]
    assert assets.glob("*") == ["A.PNG", "z.png"]
    assert assets.glob("absent/*") == assets.loaded == []


def test_a_composite_and_its_parts_stay_until_every_group_has_let_go(media):
    (media / "bee.json").write_text(sheet_of("bugs/bee.png"))
    assets = Assets(media)
    first, second = assets.group(), assets.group()
    sheet = first.sheet("bee.json")
    assert second.sheet("./bee.json") is sheet
    first.release()
    assert assets.loaded == ["bee.json", "bugs/bee.png"]
    texture = weakref.ref(sheet.image.texture)
    del sheet
    second.release()
    assert (assets.loaded, texture()) == ([], None)


def test_what_is_loaded_outside_a_group_stays_until_all_is_cleared(media):
    assets = Assets(media)
    with assets.group() as group:
        image = group.image("bugs/bee.png")
        assets.image("bugs/bee.png")
    assert group.image("bugs/bee.png") is image
    assets.clear()
    assert assets.loaded == []


def swarm(assets, file):
    return [assets.image(name) for name in file.read_text().split()]


def test_a_games_own_loader_is_cached_and_has_parts_which_a_failure_does_not_keep(media):
    (media / "good").write_text("bugs/bee.png")
    (media / "bad").write_text("bugs/bee.png bugs/ant.png")
    group = Assets(media).group()
    with pytest.raises(AssetError) as caught:
        group.load(swarm, "bad")
    assert group.loaded == []
    assert "bad" in caught.value.__notes__[0]
    assert group.load(swarm, "good") is group.load(swarm, "./good")
    assert group.loaded == ["bugs/bee.png", "good"]


def test_files_that_load_one_another_are_refused(media):
    def follow(assets, file):
        return assets.load(follow, file.read_text())

    (media / "a").write_text("b")
    (media / "b").write_text("a")
    with pytest.raises(AssetError, match="a -> b -> a"):
        Assets(media).load(follow, "a")


@pytest.mark.parametrize("by", ["resources", "__file__"])
def test_a_zipped_package_has_its_media_for_as_long_as_its_assets_live(media, monkeypatch, by):
    with zipfile.ZipFile(media / "game.zip", "w") as archive:
        archive.writestr("hive/__init__.py", GAME)
        archive.writestr("hive/media/bee.json", sheet_of("bugs/bee.png"))
        archive.write(media / "bugs" / "bee.png", "hive/media/bugs/bee.png")
    monkeypatch.syspath_prepend(media / "game.zip")
    try:
        hive = importlib.import_module("hive")
        assets = Assets(files("hive") / "media") if by == "resources" else hive.create().assets
    finally:
        del sys.modules["hive"]
    assert len(assets.sheet("bee.json").frames) == 3
    root = assets.root
    del assets
    gc.collect()
    assert not root.exists()


def test_a_preload_takes_one_file_a_frame_and_goes_on_past_a_failure(media, start, caplog):
    rig = start(app := App(media_root=media))
    preload, ended = app.assets.preload(images=["ant.png", "bugs/bee.png"]), []
    preload.finished.connect(ended.append)
    seen = []
    for _ in range(3):
        seen.append((preload.progress, preload.current, preload.done))
        rig.frame()
    assert seen == [(0, "ant.png", False), (0.5, "bugs/bee.png", False), (1, None, True)]
    assert ([each.path for each in preload.errors], ended) == (["ant.png"], [preload])
    assert app.assets.loaded == ["bugs/bee.png"]
    assert "ant.png" in caplog.text
    with pytest.raises(AssetError):
        preload.wait()


@pytest.mark.parametrize("released", [False, True])
def test_frames_go_on_while_a_thread_loads_and_a_release_meanwhile_keeps_nothing(
    media, start, released
):
    began, go = threading.Event(), threading.Event()

    def slow(assets, file):
        began.set()
        assert go.wait(30)
        return assets.image(file)

    rig = start(app := App(media_root=media))
    app.assets.threaded, group = True, app.assets.group()
    preload = group.preload(custom={slow: "bugs/bee.png"})
    rig.frame()
    assert began.wait(30)
    rig.frame()
    assert preload.progress == 0
    if released:
        group.release()
    go.set()
    preload.wait()
    assert (preload.done, group.loaded) == ((False, []) if released else (True, ["bugs/bee.png"]))


@pytest.mark.parametrize("threaded", [False, True])
@pytest.mark.parametrize("kind", [SystemExit, KeyboardInterrupt, GeneratorExit])
def test_what_ends_a_loader_and_is_no_exception_comes_out_of_the_game(media, start, threaded, kind):
    def loader(assets, file):
        raise kind("bad level")

    def play():
        while not preload.done:
            rig.frame()

    rig = start(app := App(media_root=media))
    app.assets.threaded = threaded
    preload = app.assets.preload(images="bugs/bee.png", custom={loader: "bugs/bee.png"})
    with pytest.raises(kind, match="bad level"):
        play()
    assert app.assets.loaded == ["bugs/bee.png"]


def test_importing_game_imports_neither_tiles_nor_ui():
    code = "import sys, tussock.game as g; g.App(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "tussock.game" in modules
    assert {"tussock.tiles", "tussock.ui"}.isdisjoint(modules)
