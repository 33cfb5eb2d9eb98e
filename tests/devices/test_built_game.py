"""Real builds, played as a player would have them. `nox -s shipping` runs this file."""

import json
import os
import select
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tussock.game import Replay, SaveFile

from .processes import TIMEOUT, need, wait_until

pytest.importorskip("PyInstaller")

MEDIA = Path(__file__).parents[2] / "apps" / "examples" / "media"
TUSSOCK = sys.executable, "-c", "from tussock.cli import main; main()"
GAME = """
from tussock.game import Game
from tussock.scenegraph import Node2D
from tussock.tiles import MapNode
from tussock.values import Color, Key

class Sign(Node2D):
    def on_add(self):
        assert self.load_asset("wings", "luna.wings") == "pale green"

    def on_draw(self, canvas, view):
        canvas.text(self.system(Game).translator.gettext("Hello"), 8, 8, color=Color(255, 0, 255))

class Moths(Game):
    def __init__(self):
        root = Node2D()
        root.add_node(MapNode("level.tmx"))
        root.add_node(Sign(z=100))
        super().__init__(root, pacing="turns")

    def on_key_pressed(self, key):
        if key is Key.F5:
            said = self.translator.gettext("Hello")
            self.saves.slot("one").write({"locale": self.locale, "said": said})
        elif key is Key.F6:
            raise RuntimeError("The moth got out.")

def create():
    return Moths()
"""
TERMINAL_GAME = """
from tussock.draw import Console
from tussock.game import App
from tussock.values import Color, Key

app, console = App(console=(20, 5), platform="terminal"), Console(20, 5)
console.print(0, 0, "Moths", fg=Color(255, 0, 0))
app.on.draw(lambda canvas: canvas.console(console))
app.on.key_pressed(lambda key: key is Key.Q and app.close())
"""
CATALOG = """msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "Hello"
msgstr "Grüß dich"
"""
PROJECT = {
    "pyproject.toml": '[tool.tussock]\ngame = "moths.app:create"\n',
    "moths.tiled-project": json.dumps({"propertyTypes": []}),
    "src/moths/__init__.py": "",
    "src/moths/app.py": GAME,
    "src/moths/config.toml": 'name = "Moths"\n[window]\nwidth = 320\nheight = 240\n',
    "src/moths/locales/de/LC_MESSAGES/messages.po": CATALOG,
    "src/moths/media/luna.wings": "green",
    "src/moths/media/.env": "stray",
    "src/moths/media/signing.pem": "stray",
    "src/moths/stray.txt": "stray",
    "src/moths/tests/test_stray.py": "import pytest",
}
ADD_ON = {
    "wings-1.dist-info/METADATA": "Name: wings\nVersion: 1\n",
    "wings-1.dist-info/entry_points.txt": "[tussock.loaders]\nwings = wings.reader:load\n",
    "wings/__init__.py": "",
    "wings/prefix.txt": "pale ",
    "wings/reader.py": """
from pathlib import Path

def load(assets, file):
    return Path(__file__).with_name("prefix.txt").read_text() + file.read_text()
""",
}


def tussock(project, *arguments, env=None, status=0):
    done = subprocess.run(
        [*TUSSOCK, *map(str, arguments)], cwd=project, env=env, capture_output=True, text=True
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def state_of(folder):
    return {path: path.lstat().st_mtime_ns for path in (folder, *folder.rglob("*"))}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = tmp_path_factory.mktemp("Mötten projekt")
    shutil.copytree(MEDIA / "tiles", project / "src/moths/media/tiles")
    shutil.copy(MEDIA / "level.tmx", project / "src/moths/media")
    return write(project, PROJECT)


@pytest.fixture(scope="module")
def env(shared_desktop, tmp_path_factory):
    """The author's environment, which has a third party's loader that the game never imports."""
    site = write(tmp_path_factory.mktemp("site"), ADD_ON)
    return shared_desktop.env | {"PYTHONPATH": str(site)}


@pytest.fixture(scope="module")
def report(project, env):
    need("objdump")
    return tussock(project, "build", env=env)


@pytest.fixture(scope="module")
def moved(project, report, tmp_path_factory):
    """The build at a read-only path, with the project gone from where it was built."""
    folder = tmp_path_factory.mktemp("player") / "Spiele für 遊び"
    (project / "dist" / "moths").rename(folder)
    project.rename(project.with_name("source"))
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    before = state_of(folder)
    yield folder
    # Permissions do not stop root.
    unchanged = state_of(folder) == before
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)
    assert unchanged


@pytest.fixture
def launch(moved, desktop, cleanup, tmp_path):
    def launch(language, *arguments):
        env = {"DISPLAY": desktop.env["DISPLAY"], "LANG": language}
        env |= {"HOME": str(tmp_path), "PATH": str(tmp_path)}
        process = cleanup.enter_context(
            subprocess.Popen(
                [moved / "moths", *arguments], cwd=tmp_path, env=env, stderr=subprocess.PIPE
            )
        )
        cleanup.callback(process.kill)
        return process, desktop.focus("Moths")

    return launch


def saved_by(desktop, home):
    desktop.xdotool("key", "F5")
    (path,) = wait_until(lambda: list(home.rglob("one.json")), "the save")
    return SaveFile(path).read()


def test_the_build_plays_itself_with_and_without_a_window_and_reports_its_size(report):
    assert "Loaded glfw, soft, sounddevice, terminal, wgpu.\n" in report
    assert "frames in en, de." in report
    assert "Playing it in a window took" in report
    assert " MB (" in report


def test_it_draws_text_and_a_map_as_the_source_does_and_saves(
    launch, project, env, desktop, tmp_path, tmp_path_factory
):
    picture = tmp_path_factory.mktemp("shot") / "source.png"
    tussock(project.with_name("source"), "shot", picture, "--locale", "de", env=env)
    with Image.open(picture) as opened:
        expected = np.asarray(opened.convert("RGB")).astype(int)
    assert (expected == (255, 0, 255)).all(axis=2).sum() > 10
    assert len(np.unique(expected[60:].reshape(-1, 3), axis=0)) > 5

    process, window = launch("de_CH.UTF-8")
    wait_until(lambda: np.abs(desktop.grab(window) - expected).max() <= 3, "the game's picture")
    assert saved_by(desktop, tmp_path) == {"locale": "de-CH", "said": "Grüß dich"}
    desktop.run("wmctrl", "-ic", window)
    assert process.wait(TIMEOUT) == 0


def test_a_player_of_another_language_can_play_and_a_crash_leaves_its_replay(
    launch, desktop, tmp_path
):
    process, _ = launch("th_TH.UTF-8", "--renderer", "soft")
    assert saved_by(desktop, tmp_path) == {"locale": "en", "said": "Hello"}
    desktop.xdotool("key", "F6")
    said = process.communicate(timeout=TIMEOUT)[1].decode()
    assert process.returncode == 1
    (path,) = tmp_path.rglob("*.replay")
    assert str(path) in said
    assert "The moth got out." in Replay.load(path).crash


def test_it_holds_what_a_player_needs_and_no_tool_or_stray_file(moved):
    from PyInstaller.archive.readers import pkg_archive_contents

    modules = set(pkg_archive_contents(moved / "moths"))
    assert "tussock.game._game" in modules
    tools = {"tussock.game._debug", "tussock.cli", "tussock.testing", "pytest", "click", "pip"}
    assert modules & tools == set()
    names = {name for _, folders, files in os.walk(moved) for name in (*folders, *files)}
    assert names >= {"moths.tiled-project", "gamecontrollerdb.txt", "LICENSE-DejaVu.txt"}
    assert names >= {"de.dat", "root.dat", "wayland", "x11", "libportaudio.so.2"}
    assert names & {"th.dat", "trial", ".env", "stray.txt", "tests", "libstdc++.so.6"} == set()
    assert "signing.pem" not in names
    assert "libSDL2-2.0.so" not in names


def test_a_terminal_game_is_tried_in_a_terminal_and_plays_in_another_kind(tmp_path):
    need("objdump")
    (tmp_path / "game.py").write_text(TERMINAL_GAME)
    assert "frames with a terminal." in tussock(tmp_path, "build", "game.py")
    ours, theirs = os.openpty()
    env = {"TERM": "tmux-256color", "HOME": str(tmp_path)}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    shown = bytearray()

    def shows(text):
        if select.select([ours], [], [], 0)[0]:
            shown.extend(os.read(ours, 1 << 16))
        return text in shown

    with subprocess.Popen([tmp_path / "dist/game/game"], env=env, **streams) as process:
        try:
            wait_until(lambda: shows(b"Moths"), lambda: f"the title in {shown}")
            os.write(ours, b"q")
            assert process.wait(TIMEOUT) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert b"38;5;196" in shown  # Red, of 256 colours.


def test_a_game_that_turns_out_to_need_an_outside_file_is_told_what_to_add(tmp_path):
    need("objdump")
    (tmp_path / "names.txt").write_text("Luna")
    (tmp_path / "code").mkdir()
    reads = 'app.on.start(lambda: app.assets.text("../../names.txt"))'
    (tmp_path / "code/game.py").write_text(f"{TERMINAL_GAME}\n{reads}")
    assert 'include = ["names.txt"]' in tussock(tmp_path, "build", "code/game.py", status=1)
    assert list((tmp_path / "dist").iterdir()) == []


def test_a_game_that_names_sdl_ships_it(shared_desktop, tmp_path):
    need("objdump")
    game = 'from tussock.game import App\napp = App(platform="sdl", renderer="soft")\n'
    (tmp_path / "game.py").write_text(game)
    report = tussock(tmp_path, "build", "game.py", env=shared_desktop.env)
    assert "Loaded glfw, sdl, soft" in report
    assert "Playing it in a window took" in report
    assert {path.name for path in tmp_path.glob("dist/**/libSDL*")} == {"libSDL2-2.0.so"}
