"""`tussock replay`, and the file that a crash leaves for it."""

import re
import shlex
import sys
from pathlib import Path

import PIL.Image
import pytest
from click.testing import CliRunner

from tussock.cli import main
from tussock.game import Replay
from tussock.testing import Harness, VirtualPlatform
from tussock.values import Key, KeyPressed

GAME = """
from tussock.game import Game
from tussock.scenegraph import Node2D
from tussock.values import Color

SPEED, BUG, LAST = 1, None, 30

class Dot(Node2D):
    def on_add(self):
        assert BUG != "start", "at the start"

    def on_control(self, actions):
        self.x += actions.axis("move_x") * (SPEED if self.x >= 10 else 1)
        assert not (BUG == "tick" and self.x > 20), "in a tick"
        if self.system(Game).clock.ticks + 1 == LAST:
            self.system(Game).close()

    def on_draw(self, canvas, view):
        assert not (BUG == "draw" and self.x > 20), "in a draw"
        canvas.rect(0, 0, 4, 4, color=Color.WHITE)

def create():
    game = Game(Node2D(), name="Dots", width=40, height=8)
    game.root.y = game.random.random()
    game.root.add_node(Dot())
    return game
"""


class Window(VirtualPlatform):
    """Its player holds Right."""

    def show(self):
        self.send(KeyPressed(Key.RIGHT))


@pytest.fixture(autouse=True)
def window(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TUSSOCK_HOME", str(tmp_path / "a home"))
    monkeypatch.setenv("TUSSOCK_RENDERER", "soft")
    monkeypatch.setenv("TUSSOCK_SEED", "")
    monkeypatch.setattr(sys, "argv", ["dots.py"])
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys.modules["__main__"], "__spec__", None)
    window = Window()
    monkeypatch.setattr("tussock.game._backends.make_platform", lambda *_: window)
    return window


def write_game(change=""):
    Path("dots.py").write_text(GAME + change)
    exec(GAME + change, names := {"__name__": "dots"})
    return names["create"]()


def replay(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)])


@pytest.fixture
def recorded():
    sys.argv += "--record", "runs/one.replay"
    write_game().run()
    del sys.argv[1:]
    return "runs/one.replay", "dots.py"


def test_a_run_with_the_record_flag_plays_again_with_no_window(recorded):
    result = replay(*recorded, "--headless")
    assert (result.exit_code, result.output) == (0, "Played 30 ticks, each as it was recorded.\n")


def test_in_a_window_it_takes_its_time_and_ignores_the_keyboard(recorded, window):
    window.show = lambda: window.send(KeyPressed(Key.LEFT))
    began, window.presented = window.now(), None
    assert replay(*recorded).output == "Played 30 ticks, each as it was recorded.\n"
    assert window.now() - began == pytest.approx(29 / 60)  # It closes as its last tick begins.
    assert window.presented[1:] == (40, 8)


def test_a_changed_game_fails_with_the_tick_unless_checking_is_off(recorded):
    write_game("SPEED = 2")
    result = replay(*recorded, "--headless")
    assert result.exit_code == 1
    assert "after tick 11 of 30" in result.output
    assert replay(*recorded, "--headless", "--no-check").output == "Played 30 ticks.\n"


@pytest.mark.parametrize("suffix", ["gif", "png", "webp"])
def test_it_writes_an_animated_picture(recorded, suffix):
    assert replay(*recorded, "--out", f"film/a.{suffix}", "--end", 0.4).exit_code == 0
    with PIL.Image.open(f"film/a.{suffix}") as film:
        assert (film.size, film.n_frames) == ((40, 8), 8)
        film.seek(7)
        row = [film.convert("L").getpixel((x, 2)) > 200 for x in range(40)]
    assert row.index(True) == 22


@pytest.mark.parametrize("bug", ["start", "tick", "draw"])
def test_a_crash_says_how_to_play_it_and_then_comes_again(bug):
    with pytest.raises(AssertionError) as caught:
        write_game(f"BUG = {bug!r}").run()
    command = shlex.split(caught.value.__notes__[0].partition("To play it: ")[2], posix=False)
    command = [word.strip("'\"") for word in command]
    assert Path(command[2]).parent == Path("a home/Dots/data/crashes").absolute()
    assert replay(*command[2:], "--headless").exception.args == caught.value.args
    write_game()
    assert "did not happen again: AssertionError" in replay(*command[2:], "--headless").output


def test_only_the_last_ten_crashes_are_kept():
    for _ in range(12):
        with pytest.raises(AssertionError) as caught:
            write_game("BUG = 'start'").run()
    kept = sorted(Path("a home/Dots/data/crashes").absolute().iterdir())
    assert len(kept) == 10
    assert str(kept[-1]) in caught.value.__notes__[0]


def test_a_replay_that_cannot_be_written_does_not_hide_the_crash():
    Path("a home/Dots/data").mkdir(parents=True)
    Path("a home/Dots/data/crashes").touch()
    with pytest.raises(AssertionError, match="in a tick") as caught:
        write_game("BUG = 'tick'").run()
    assert caught.value.__notes__[0].startswith("No replay of this run could be written.")


def test_the_game_is_the_projects_and_never_one_that_the_file_names(recorded):
    Path("Dots.py").exists() or Path("Dots.py").write_text("raise SystemExit(9)")
    assert "Give a TARGET" in replay(recorded[0], "--headless").output
    Path("pyproject.toml").write_text('[tool.tussock]\ngame = "dots.py"')
    assert replay(recorded[0], "--headless").exit_code == 0


def test_text_from_the_file_cannot_act_on_the_terminal(monkeypatch):
    monkeypatch.setenv("TUSSOCK_SEED", "1")
    with pytest.raises(KeyError), Harness(game := write_game(), record=True):
        raise KeyError(type("Loud", (), {"__repr__": lambda _: "\x1b[2J"})())
    output = replay(game.recording().save("a.replay"), "dots.py", "--headless").output
    assert r"KeyError: \x1b[2J" in output
    assert Replay.load("a.replay").crash == "KeyError: \x1b[2J"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--fps", 10], "Add --out"),
        (["--out", "a.mp4"], r"\.gif, \.png or \.webp"),
        (["--out", "a.gif", "--start", 9], "lasts 0.50 s"),
    ],
)
def test_mistakes_are_explained(recorded, arguments, message):
    result = replay(*recorded, *arguments)
    assert result.exit_code
    assert re.search(message, result.output)
