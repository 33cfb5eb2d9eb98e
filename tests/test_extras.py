"""A game without tussock-tiles and tussock-ui, and with a third party's loader."""

import subprocess
import sys

import pytest

from tussock.game import AssetGroup, Game
from tussock.scenegraph import Node2D
from tussock.values import UnknownNameError

HIDE = """
import importlib.metadata, sys

sys.modules["tussock.ui"] = sys.modules["tussock.tiles"] = None
installed = importlib.metadata.entry_points
importlib.metadata.entry_points = lambda **by: (
    installed(group="none") if by.get("group") in ("tussock.loaders", "tussock.debug")
    else installed(**by)
)
"""

PLAY = """
import sys
from tussock.game import Game
from tussock.scenegraph import BoxCollider, Node2D
from tussock.testing import Harness

class Label(Node2D):
    def on_draw(self, canvas, view):
        canvas.text("A line that is far too long", 0, 0)

root = Label()
root.add_component(BoxCollider(5, 5))
with Harness(Game(root, width=64, height=64), record=True) as h:
    print(h.overflows()[0].kind, h.play_randomly(200))
    h.game.debug.hide("all")
"""

MISS = """
    h.step(40)
    h.keys("F3")
    print(set(h.game.debug.on), h.game.debug.menu_open)
    h.keys("F3")
    print(set(h.game.debug.on))
    for use in h.game.assets.map, h.game.assets.theme, h.widget:
        try:
            use("a")
        except Exception as error:
            print(error)
"""


def run(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines(), done.stderr


def test_a_game_plays_without_the_extras_and_says_how_to_get_them():
    (played, on, off, *errors), log = run(HIDE + PLAY + MISS)
    assert (played, on, off) == ("off its region None", "{'all'} False", "set()")
    for text, extra in zip([*errors, log], ["tiles", "ui", "ui", "ui"], strict=True):
        assert f"needs tussock-{extra}" in text
        assert "pip install" in text


def test_a_game_that_uses_neither_imports_neither():
    script = PLAY.replace("height=64", "height=64, debug_key=None")
    lines, _ = run(script + "print({'tussock.ui', 'tussock.tiles'} & set(sys.modules))")
    assert lines[-1] == "set()"


def test_a_third_party_registers_a_loader(harness, tmp_path, monkeypatch):
    info = tmp_path / "sparks-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: sparks\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[tussock.loaders]\nsparks = spark_files:load\n")
    (tmp_path / "spark_files.py").write_text("def load(assets, file): return [file.read_text()]")
    (tmp_path / "fire.sparks").write_text("hot")
    monkeypatch.syspath_prepend(tmp_path)

    h = harness(Game(root := Node2D(), media_root=tmp_path))
    assets = h.app.assets
    assets.preload(custom={"sparks": "fire.sparks"}).wait()
    assert assets.loaded == ["fire.sparks"]
    assert assets.load("sparks", "fire.sparks") == ["hot"]
    assert assets.load("sparks", "fire.sparks") is assets.group().load("sparks", "./fire.sparks")
    for load in assets.load, root.load_asset:
        with pytest.raises(UnknownNameError, match="Did you mean 'sparks'"):
            load("spark", "fire.sparks")
    assert root.load_asset("sparks", "fire.sparks") is assets.load("sparks", "fire.sparks")

    assets.clear()
    group = root.add_component(AssetGroup())
    assert (root.load_asset("sparks", "fire.sparks"), assets.loaded) == (["hot"], ["fire.sparks"])
    group.release()
    assert assets.loaded == []
