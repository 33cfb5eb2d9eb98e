"""A game pays at start-up only for what it uses."""

import subprocess
import sys

MINIMAL_GAME = """
import sys
from tussock.game import Game
from tussock.scenegraph import Node2D
from tussock.values import Color

class Hero(Node2D):
    def on_draw(self, canvas, view):
        canvas.rect(0, 0, 16, 16, color=Color.WHITE)

game = Game(Hero(), width=32, height=32)
assert "tussock.ui" not in sys.modules  # The Harness needs it, to drive menus.
from tussock.testing import Harness
with Harness(game, renderer="soft") as harness:
    harness.step(2)
    harness.render()
print(*sys.modules)
"""

UNUSED = {
    *("tussock.audio", "soundfile", "sounddevice", "soxr"),
    *("tussock.cli", "tussock.ecs", "tussock.tiles", "rich"),
    *("tussock.i18n.workflow", "babel"),
    *("tussock.platform_terminal", "blessed"),
    *("tussock.render_wgpu", "wgpu", "tussock.platform_glfw", "glfw"),
    *("PIL.ImageFont", "PIL.PngImagePlugin", "numpy.ma", "numpy.random"),
    *("asyncio", "multiprocessing", "ssl", "pytest"),
}


def test_a_minimal_game_imports_nothing_heavy_that_it_does_not_use(tmp_path):
    command = [sys.executable, "-c", MINIMAL_GAME]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    imported = set(done.stdout.split())
    assert "tussock.render_soft" in imported
    assert imported & UNUSED == set()
