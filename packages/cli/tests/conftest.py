"""A folder with a small game in it, installed as a demo beside two platforms of its own."""

import sys

import PIL.Image
import pytest
from click.testing import CliRunner

from tussock.cli import main

GAME = """
from tussock.game import Game
from tussock.scenegraph import Node2D, Random
from tussock.values import Color

class Dot(Node2D):
    '''Its x counts the ticks of Right, its y all ticks, and its blue shows the seed.'''

    def on_control(self, actions):
        self.x += actions.axis("move_x")
        self.y += 1

    def on_draw(self, canvas, view):
        canvas.point(0, 0, color=Color(255, 0, self.system(Random).initial_seed % 256))

def create():
    return Game(Dot(), width=32, height=24)

def moved():
    return Game(Dot(x=9), width=32, height=24, seed=5)

def autoplay(harness):
    harness.hold("Right", 7)

if __name__ == "__main__":
    raise SystemExit("The main block ran.")
"""

PLATFORMS = """
from tussock.testing import VirtualPlatform
from tussock.values import BackendUnavailableError, CloseRequested

class Dark(VirtualPlatform):
    def open(self, settings, presentation):
        raise BackendUnavailableError("There is no display.")

class Desk(VirtualPlatform):
    def present_pixels(self, rgba, width, height):
        print(f"Showed {width}x{height}")
        self.send(CloseRequested())
"""

ENTRY_POINTS = """
[tussock.demos]
dot = dot_game
meadow = dot_game
[tussock.platforms]
glfw = dot_platforms:Dark
desk = dot_platforms:Desk
"""


@pytest.fixture
def tussock(tmp_path, monkeypatch):
    """Runs the command in an empty folder. The demo and platforms come before installed ones."""
    site, work = tmp_path / "site", tmp_path / "work"
    (site / "dot-1.0.dist-info").mkdir(parents=True)
    (site / "dot-1.0.dist-info" / "METADATA").write_text("Name: dot\nVersion: 1.0\n")
    (site / "dot-1.0.dist-info" / "entry_points.txt").write_text(ENTRY_POINTS)
    (site / "dot_game.py").write_text(GAME)
    (site / "dot_platforms.py").write_text(PLATFORMS)
    work.mkdir()
    monkeypatch.chdir(work)
    monkeypatch.syspath_prepend(site)
    monkeypatch.setattr(sys, "argv", ["tussock"])
    monkeypatch.delenv("TUSSOCK_PLATFORM", raising=False)
    monkeypatch.delenv("TUSSOCK_RENDERER", raising=False)
    yield lambda *arguments: CliRunner().invoke(main, arguments)
    for name in [name for name in sys.modules if name.startswith("dot_")]:
        del sys.modules[name]


@pytest.fixture
def game_source():
    return GAME


@pytest.fixture
def dot_in():
    """The x, y and blue of the game's dot in a picture."""

    def dot_in(path):
        with PIL.Image.open(path) as picture:
            pixels = {(x, y): picture.getpixel((x, y)) for x in range(32) for y in range(24)}
        (dot,) = [(*at, color[2]) for at, color in pixels.items() if color[0] == 255]
        return dot

    return dot_in
