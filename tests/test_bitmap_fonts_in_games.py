"""A bitmap font works wherever a game takes a font, and reloads there."""

import os
from itertools import count

import numpy as np
import PIL.Image
import pytest

from tussock.draw import Console, Span
from tussock.game import Config, Game
from tussock.scenegraph import Node2D
from tussock.text import FontStack
from tussock.tiles import MapNode
from tussock.ui import Hud, Label
from tussock.values import BackendUnavailableError, Color

RED, GREEN = (255, 0, 0), (0, 255, 0)
FNT = """info size=8
common lineHeight=8 base=7
page id=0 file="page.png"
char id=65 x=0 y=0 width={} height=7 xoffset=0 yoffset=0 xadvance=6
"""
GRID = 'version = 1\nimage = "page.png"\ncell = [8, 8]\ncharacters = "A"\n'
THEME = 'version = 1\n[scheme]\npixel = true\nfont = "a.fnt"\n'
MAP = """<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
<objectgroup id="1"><object id="1" x="2" y="2" width="30" height="30">
<text pixelsize="9" color="#ffffff">A</text></object></objectgroup></map>"""


@pytest.fixture
def save(tmp_path):
    seconds = count(1_000_000)

    def save(name, content):
        if isinstance(content, str):
            (tmp_path / name).write_text(content)
        else:
            page = PIL.Image.new("RGBA", (8, 8))
            page.paste((*content, 255), (0, 0, 5, 7))
            page.save(tmp_path / name)
        os.utime(tmp_path / name, (next(seconds),) * 2)

    files = {"a.fnt": FNT.format(5), "page.png": RED, "a.toml": GRID, "theme.toml": THEME}
    for name, content in (files | {"a.tmx": MAP}).items():
        save(name, content)
    return save


class Drawn(Node2D):
    """Keeps the font that it is given on its first draw."""

    def __init__(self, make_font=lambda assets: None):
        super().__init__()
        self.make_font, self.font = make_font, None

    def on_draw(self, canvas, view):
        self.font = self.font or self.make_font(self.system(Game).assets)
        canvas.text("A", 2, 2, font=self.font)


class Cells(Node2D):
    def on_add(self):
        self.console = Console(1, 1, (6, 8), font=self.system(Game).assets.font("a.fnt"))
        self.console.print(0, 0, "A", fg=Color.WHITE)

    def on_draw(self, canvas, view):
        canvas.console(self.console, 2, 2)


USES = {
    "path": lambda: (Drawn(), {"font": "a.fnt"}),
    "stack": lambda: (Drawn(), {"font": FontStack("a.fnt")}),
    "language": lambda: (Drawn(), {"font": FontStack("a.toml", locales={"en": "a.fnt"})}),
    "kept": lambda: (Drawn(lambda assets: assets.font("a.fnt")), {}),
    "kept stack": lambda: (Drawn(lambda assets: FontStack(assets.font("a.fnt"))), {}),
    "span": lambda: (Hud(Label("A", spans={range(1): Span(font="a.fnt")}), theme="pixel"), {}),
    "span's stack": lambda: (
        Hud(Label("A", spans={range(1): Span(font=FontStack("a.fnt"))}), theme="pixel"),
        {},
    ),
    "widget": lambda: (Hud(Label("A")), {"font": "a.fnt"}),
    "default theme": lambda: (Hud(Label("A")), {"font": "a.fnt", "height": 300}),
    "theme file": lambda: (Hud(Label("A"), theme="theme.toml"), {}),
    "console": lambda: (Cells(), {}),
    "tiled": lambda: (MapNode("a.tmx"), {"font": "a.fnt"}),
}


def inked(h, color):
    h.wait(0.6)
    # A theme's text is not quite white.
    return int((abs(np.asarray(h.screenshot().convert("RGB"), int) - color) < 24).all(-1).sum())


def play(tmp_path, harness, node, options, renderer="soft"):
    root = Node2D()
    root.add_node(node)
    game = Game(root, media_root=tmp_path, locale="en", **{"width": 64, "height": 64} | options)
    game.assets.hot_reload = True
    return harness(game, renderer=renderer)


@pytest.mark.parametrize("use", USES)
def test_it_is_crisp_and_reloads_with_its_pages(tmp_path, save, harness, use):
    h = play(tmp_path, harness, *USES[use]())
    area = 4 if use == "default theme" else 1
    assert inked(h, RED) == 35 * area
    save("page.png", GREEN)
    assert inked(h, GREEN) == 35 * area
    save("a.fnt", FNT.format(3))
    assert inked(h, GREEN) == 21 * area
    save("a.fnt", FNT[:60])
    assert inked(h, GREEN) == 21 * area


@pytest.mark.parametrize("renderer", ["soft", "wgpu"])
def test_a_grid_file_is_exact_in_a_larger_window(tmp_path, save, harness, renderer):
    try:
        options = {"font": "a.toml", "window_size": (192, 192)}
        h = play(tmp_path, harness, Drawn(), options, renderer)
        assert inked(h, RED) == 35 * 9
    except BackendUnavailableError as error:
        pytest.skip(f"needs system package: mesa-vulkan-drivers ({error})")
    assert len(h.screenshot().getcolors()) == 2


def test_a_config_names_them_and_may_still_have_sections_of_those_names(tmp_path, save):
    save("config.toml", 'font = "a.fnt"\ntheme = "pixel"')
    game = Game(Node2D(), media_root=tmp_path, config=tmp_path / "config.toml")
    assert (game.font.pixel_size, game.theme) == (8, "pixel")
    save("config.toml", "[font]\nsize = 3\n[theme]\ndark = true")
    assert dict(Config(tmp_path / "config.toml")) == {"font": {"size": 3}, "theme": {"dark": True}}
