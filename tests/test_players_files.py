"""No replay, test or command changes a player's files, and a replay holds only the game's own."""

import lzma
import os
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest
from click.testing import CliRunner

from tussock.cli import main
from tussock.game import App, Game, Replay, SaveFile, SaveSandbox, Storage
from tussock.scenegraph import Node2D
from tussock.testing import Harness, VirtualPlatform

GAME = """
import atexit
from pathlib import Path
from tussock.game import Game, SaveFile
from tussock.scenegraph import Node2D

def bump(save):
    count = save.read().get("count", 0) + 1
    save.write({"count": count})
    return count

FOLDER = Path.home() / ".hours"
SAVE = SaveFile(FOLDER / "save.json")
bump(SaveFile("imports.json"))

class World(Node2D):
    def on_update(self, dt):
        self.x = bump(SAVE)
        self.angle += SaveFile(FOLDER / "damaged.json").read()["count"]
        self.angle += SaveFile(FOLDER / "doomed.json").exists()
        SaveFile(FOLDER / "doomed.json").delete()
        self.angle += bump(SaveFile(FOLDER / "new.json"))
        moved = SaveFile(FOLDER / "moved.json")
        if moved.exists():
            moved.path.rename(moved.path.with_suffix(".old"))

def create():
    return Game(World(y=bump(SAVE)), name="Hours", width=16, height=16)
"""
TESTS = """
from hours import SAVE, create

def play(harness):
    harness(create()).step(2)
    assert SAVE.read() == {"count": 83}

def test_one(harness):
    play(harness)

def test_another_starts_afresh(harness):
    play(harness)
"""


def snapshot(*folders):
    paths = (path for each in folders for path in each.rglob("*.json*"))
    return {path: path.read_bytes() for path in paths}


@pytest.fixture
def player(tmp_path, monkeypatch):
    """A player's home with saves in it, and the game in the working folder."""
    home = tmp_path / "player"
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for name in ("save", "damaged", "doomed", "moved"):
        SaveFile(home / ".hours" / f"{name}.json").write({"count": 80})
    (home / ".hours" / "damaged.json").write_text("junk")
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setattr(sys, "path", sys.path[:])
    Path("hours.py").write_text(GAME)
    return home


@pytest.fixture
def create(player):
    exec(GAME, names := {"__name__": "hours"})
    return names["create"]


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("TUSSOCK_RENDERER", "soft")
    monkeypatch.setattr(sys, "argv", ["game.py"])
    monkeypatch.setattr("tussock.game._backends.make_platform", lambda *_: VirtualPlatform())


def record(create):
    """A real run of three ticks, on the real files."""
    game = create()
    game.on.update(lambda dt: game.clock.ticks == 3 and game.close())
    return game.run().recording()


def test_a_harness_plays_on_copies_which_a_second_one_in_the_test_finds(player, create):
    games = create(), create()
    before = snapshot(player)
    for game, count in zip(games, (84, 86), strict=True):
        with Harness(game) as h:
            h.step(2)
            assert game.root.x == count
    assert snapshot(player) == before


def test_random_play_makes_its_games_on_copies_too(player, create):
    before = snapshot(player)
    assert Harness.find_crash(create, 3) is None
    assert snapshot(player) == before


def test_a_save_in_a_tests_own_folder_is_the_real_file(harness, tmp_path):
    app = App()
    app.on.update(lambda dt: SaveFile(tmp_path / "a.json").write({"a": 1}))
    harness(app).step()
    assert '"a": 1' in (tmp_path / "a.json").read_text()


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_replay_finds_each_save_as_it_was_and_changes_none(
    player, create, window, tmp_path, elsewhere
):
    replay = Replay.load(record(create).save(tmp_path / "run.replay"))
    if elsewhere:
        create.__globals__.update(FOLDER=tmp_path / "b", SAVE=SaveFile(tmp_path / "b/save.json"))
    before = snapshot(tmp_path)
    with Harness.replay(create, replay) as h:
        assert h.game.root.position == (84, 81)
    Harness.replay(create, h.recording()).close()
    assert snapshot(tmp_path) == before
    assert b"hours" not in unpacked(tmp_path / "run.replay")


@pytest.mark.parametrize(
    "command",
    ["shot hours.py a.png --ticks 2", "check hours.py", "replay a.replay hours.py --no-check"],
)
def test_no_command_changes_a_save(player, create, window, tmp_path, command):
    record(create).save("a.replay")
    before = snapshot(tmp_path)
    result = CliRunner().invoke(main, command.split())
    assert result.exit_code == 0, result.output
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("command", ["pytest -q", "tussock shot hours.py a.png --ticks 2"])
def test_nothing_changes_from_the_first_import_to_the_exit(player, tmp_path, command):
    Path("hours.py").write_text(f"{GAME}atexit.register(bump, SAVE)")
    Path("conftest.py").write_text("import hours")
    Path("pytest.ini").touch()
    Path("test_hours.py").write_text(TESTS)
    before = snapshot(tmp_path)
    program, *arguments = command.split()
    subprocess.run([Path(sys.executable).with_name(program), *arguments], check=True)
    assert snapshot(tmp_path) == before


def test_a_storage_that_is_opened_in_a_sandbox_is_not_the_players(tmp_path, monkeypatch):
    monkeypatch.setenv("TUSSOCK_HOME", str(tmp_path))
    (real := Storage("Bee")).open()
    SaveFile(real.data / "a.json").write({"a": 1})
    with SaveSandbox(allow=lambda path: False):
        (players := Storage("Bee")).open()
    with SaveSandbox(allow=lambda path: False):
        (named := Storage("Bee")).open(tmp_path)
        assert (players.data.exists(), SaveFile(named.data / "a.json").read()) == (False, {"a": 1})
        assert not any(each.data.is_relative_to(tmp_path) for each in (players, named))


def test_a_harness_writes_no_settings_that_were_meant_for_the_player(tmp_path):
    app = App(name="Bee")
    app.open_storage(home=tmp_path)
    app.settings["a"] = 1
    Harness(app).close()
    assert snapshot(tmp_path) == {}


def test_a_harness_that_was_left_open_takes_no_saves_from_a_real_run(player, create, window):
    game = create()
    Harness(App())
    record(lambda: game)
    assert '"count": 84' in (player / ".hours" / "save.json").read_text()


def test_harnesses_that_were_left_open_cost_a_later_one_nothing(player):
    script = """
import gc
from tussock.game import App, SaveFile
from tussock.testing import Harness

first = Harness(App(name="First"))
for _ in range(1100):
    Harness(App())
with Harness(App()):
    SaveFile("~/.hours/save.json").write({"count": 1})
    del first
    gc.collect()
    assert SaveFile("~/.hours/save.json").read() == {"count": 1}
"""
    before = snapshot(player)
    subprocess.run([sys.executable, "-c", script], check=True)
    assert snapshot(player) == before


def unpacked(path):
    return lzma.decompress(path.read_bytes().partition(b"\n")[2])


@pytest.fixture
def crash(tmp_path, window):
    """Crashes a game in a folder that is another program's too. Gives the notes and the replays."""

    def crash(**options):
        app = App(name="Trash", **options)
        app.open_storage(home=tmp_path)
        app.saves.slot("one").write({"mine": "SLOT"})
        SaveFile(app.storage.data / "scores.json").write({"mine": "SCORES"})
        app.storage.settings.mkdir(exist_ok=True)
        for name in ("data/letter.txt", "data/saves/theirs.json", "settings/settings.json"):
            (tmp_path / "Trash" / name).write_text('{"theirs": "PRIVATE"}')
        (app.storage.data / "best.txt").write_text("BEST")
        app.on.update(lambda dt: SaveFile(app.storage.data / "scores.json").read()["absent"])
        with pytest.raises(KeyError) as caught:
            app.run()
        return getattr(caught.value, "__notes__", []), list(tmp_path.rglob("*.replay"))

    return crash


@pytest.mark.parametrize("patterns", [[], ["b*.txt"]])
def test_a_crash_replay_holds_the_games_own_files_and_says_so(crash, patterns):
    [note], [replay] = crash(replay_files=patterns)
    words = {b"SLOT", b"SCORES", b"BEST", b"PRIVATE"}
    held = {word for word in words if word in unpacked(replay)}
    assert held == {b"SLOT", b"SCORES", *[b"BEST"] * len(patterns)}
    assert "all that was typed" in note
    assert "its saves and settings" in note
    assert os.name == "nt" or replay.stat().st_mode & 0o777 == 0o600


def test_a_game_can_turn_crash_replays_off(crash, tmp_path):
    (tmp_path / "config.toml").write_text("crash_replay = false")
    assert crash(config=tmp_path / "config.toml") == ([], [])


@pytest.mark.parametrize("patterns", ["a.txt", ["../a"], ["/a"], ["C:a"], [""], ["a**"]])
def test_replay_files_are_inside_the_games_folders(patterns):
    with pytest.raises(ValueError, match=r"replay_files.*: Expected a"):
        App(replay_files=patterns)


def test_where_data_and_settings_share_a_folder_each_file_is_held_once(
    tmp_path, monkeypatch, window
):
    monkeypatch.delenv("TUSSOCK_HOME")
    for name in ("user_data_path", "user_config_path"):
        monkeypatch.setattr(platformdirs.PlatformDirs, name, tmp_path / "shared")

    def create():
        game = Game(Node2D(), name="Shared")

        @game.on.start
        def look():
            game.root.x = sum(len(game.saves.slot(each).read()["a"]) for each in "xyz")
            game.root.y = SaveFile(game.storage.settings / "own.json").read()["a"]
            game.root.angle = game.settings["a"]

        return game

    (first := create()).open_storage()
    for name in "xyz":
        first.saves.slot(name).write({"a": name * (5 << 20)})
    SaveFile(first.storage.settings / "own.json").write({"a": 7})
    first.settings["a"] = 9
    first.settings.save()
    path = record(create).save(tmp_path / "run.replay")
    assert unpacked(path).count(b"tussock-save") == 5
    with Harness.replay(create, path) as h:
        assert (*h.game.root.position, h.game.root.angle) == (15 << 20, 7, 9)
