"""What happens when a game asks for rumble, compositions or dropped text."""

import sys

import pytest
from click.testing import CliRunner

from tussock.cli import main
from tussock.game import Game
from tussock.scenegraph import Node2D
from tussock.testing import Harness, VirtualPlatform
from tussock.ui import Menu, TextEntry

GAME = """
from tussock.game import Game
from tussock.scenegraph import Node2D

class Shaky(Game):
    def on_text_dropped(self, text):
        self.players.primary.rumble()

    def on_text_edited(self, text, start, length):
        pass

def create():
    return Shaky(Node2D())
"""
INSTALL = "pip install pysdl2 pysdl2-dll"


@pytest.fixture(params=["check", "doctor"])
def run(request, tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text('[tool.tussock]\ngame = "shaky.py"\n')
    (tmp_path / "shaky.py").write_text(GAME)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "sdl2", None)
    monkeypatch.setattr("tussock.cli._doctor.machine.diagnoses", lambda timeout: ())
    return lambda: CliRunner().invoke(main, [request.param], catch_exceptions=False)


def test_each_lack_is_named_with_the_way_to_get_it(run):
    result = run()
    for line, feature in ((6, "dropped text"), (7, "rumble"), (9, "an input method's")):
        assert f"shaky.py:{line}: note: This asks for {feature}" in result.output
    assert (result.exit_code, result.output.count('platform="sdl"')) == (0, 3)
    assert INSTALL in result.output


def test_a_text_entry_asks_for_compositions_and_a_lift_is_no_backend(run, tmp_path):
    code = "from tussock import game, ui\nlift = dict(platform='moving')\nname = ui.TextEntry()\n"
    (tmp_path / "shaky.py").write_text(f"{code}app = game.App()")
    assert "shaky.py:3: note: This asks for an input method's" in run().output


def test_a_game_that_names_sdl_lacks_only_the_extra(run, tmp_path):
    (tmp_path / "config.toml").write_text('[backends]\nplatform = "sdl"\n')
    output = run().output
    assert "config.toml:2: error: The game needs SDL" in output
    assert INSTALL in output
    assert "asks for" not in output


def test_a_text_entry_tells_the_platform_where_it_is_in_pixels():
    areas = []
    for scale in (1, 2):
        root, entry = Node2D(), TextEntry()
        root.add_node(menu := Menu(entry))
        with Harness(Game(root), platform=VirtualPlatform(content_scale=scale)) as h:
            h.step(3)
            areas.append(h.platform.text_area)
            assert menu.widget_at(*areas[0].center) is not None
    assert areas[0].width > 0
    assert list(areas[1]) == [2 * each for each in areas[0]]
