"""Real games as processes of their own, each in a pseudo-terminal that pyte watches."""

import os
import select
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pyte
import pytest

termios = pytest.importorskip("termios")

NOTEBOOK = [sys.executable, str(Path(__file__).with_name("notebook.py")), "--platform", "terminal"]
DEMO = [sys.executable, "-c", "from tussock.cli import main; main()", "demo"]
# A test run in the background, or under nohup, ignores signals that a player's shell would not.
OWN_THE_TERMINAL = """
import os, signal, sys
for name in "INT", "HUP", "TSTP":
    signal.signal(getattr(signal, "SIG" + name), signal.SIG_DFL)
os.login_tty(os.dup(0))
os.execvp(sys.argv[1], sys.argv[1:])
"""
F1, F2, F3 = "\x1bOP", "\x1bOQ", "\x1bOR"
PATIENCE_SECONDS = 60


class Session:
    def __init__(self, command, folder):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(100, 40)
        self.stream, self.received = pyte.ByteStream(self.screen), b""
        termios.tcsetwinsize(self.master, (40, 100))
        self.modes = termios.tcgetattr(self.slave)
        self.screen.set_mode(8)  # Bidi reordering: on at first, in the terminals that have it.
        self.screen_modes = set(self.screen.mode)
        settings = {"TERM": "xterm-256color", "PYTHONUTF8": "1", "TUSSOCK_SEED": "1", "PS1": "$ "}
        environment = {k: v for k, v in os.environ.items() if "COLOR" not in k}
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", OWN_THE_TERMINAL, *command],
            stdin=self.slave,
            cwd=folder,
            env=environment | settings,
        )

    @property
    def text(self):
        if self.screen.dirty:
            self.screen.dirty.clear()
            self._text = "\n".join(line.rstrip() for line in self.screen.display)
        return self._text

    def send(self, text):
        os.write(self.master, text.encode())

    def read(self, seconds=0.02):
        if not select.select([self.master], [], [], seconds)[0]:
            return b""
        data = os.read(self.master, 65536)
        self.received += data
        self.stream.feed(data)
        return data

    def until(self, done):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not done():
            assert time.monotonic() < deadline, self.text
            self.read()

    def expect(self, text):
        self.until(lambda: text in self.text)

    def settle(self):
        """Waits for a fade, which takes all input, to end."""
        while self.read(0.4):
            pass

    def finish(self):
        """Waits for the end, checks that the terminal is as it was, and gives the exit status."""
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        assert termios.tcgetattr(self.slave) == self.modes
        assert self.screen.mode == self.screen_modes
        return self.process.returncode

    def hang_up(self):
        master, self.master = self.master, None
        if master is not None:
            os.close(master)


@pytest.fixture
def start(tmp_path):
    sessions = []

    def start(*command):
        sessions.append(Session(command, tmp_path))
        return sessions[-1]

    yield start
    for session in sessions:
        session.hang_up()
        os.close(session.slave)
        with suppress(subprocess.TimeoutExpired):
            session.process.wait(5)
        session.process.kill()
        session.process.wait()


@pytest.fixture
def notebook(start):
    session = start(*NOTEBOOK)
    session.expect("Notes:")
    session.send("Hi 日本")
    session.expect("Notes: Hi 日本")
    return session


def test_a_game_plays_resizes_rests_and_keeps_its_prints_for_the_end(notebook):
    assert notebook.screen.title == "Notebook"
    assert notebook.screen.display[15].startswith(" " * 30 + "Notes")
    notebook.send(F1 + "!")
    notebook.expect("日本!")
    assert notebook.text.strip() == "Notes: Hi 日本!"
    termios.tcsetwinsize(notebook.master, (9, 100))
    notebook.expect("too small: 100x9")
    termios.tcsetwinsize(notebook.master, (10, 40))
    notebook.until(lambda: notebook.text.startswith("Notes") and notebook.received[-1:] == b"l")
    assert notebook.read(0.3) == b""
    notebook.send("\x1b")
    assert notebook.finish() == 0
    assert notebook.text.strip().splitlines() == [
        "a print",
        "WARNING:root:a log line",
        "from a library",
        "devices: []",
    ]


@pytest.mark.parametrize(
    ("key", "error"), [(F2, "ValueError: the game's own fault"), ("\x03", "KeyboardInterrupt")]
)
def test_an_exception_or_ctrl_c_leaves_a_readable_traceback(notebook, key, error):
    notebook.send(key)
    assert notebook.finish() != 0
    assert notebook.text.partition("A replay of this run")[0].strip().splitlines()[-1] == error
    assert b"Traceback" in notebook.received.rpartition(b"\x1b[?1049l")[2]


def test_sigterm_lets_the_game_save(notebook, tmp_path):
    notebook.process.terminate()
    assert notebook.finish() == 128 + signal.SIGTERM
    assert (tmp_path / "saved").read_text("utf-8") == "Hi 日本"


def test_a_second_sigterm_ends_a_hung_game_and_still_restores_the_terminal(notebook, tmp_path):
    notebook.send(F3)
    notebook.until((tmp_path / "hanging").exists)
    notebook.until(lambda: notebook.process.terminate() or notebook.process.poll() is not None)
    assert notebook.finish() == -signal.SIGTERM


def test_sighup_restores_the_terminal(notebook):
    notebook.process.send_signal(signal.SIGHUP)
    assert notebook.finish() == 128 + signal.SIGHUP
    assert "stopped by SIGHUP" in notebook.text


def test_closing_the_terminal_lets_the_game_save(notebook, tmp_path):
    notebook.hang_up()
    notebook.process.wait(PATIENCE_SECONDS)
    assert (tmp_path / "saved").read_text("utf-8") == "Hi 日本"


def test_closing_the_terminal_in_a_wait_is_no_crash(start, tmp_path):
    script = """
import pathlib
from tussock.game import App
app = App(name="Waiter", console=(20, 2))
app.on.update(lambda dt: pathlib.Path("waiting").touch() or app.wait(600))
app.on.stop(lambda: print("bye", flush=True) or pathlib.Path("saved").touch())
app.run(platform="terminal")
"""
    game = start(sys.executable, "-c", script)
    game.until((tmp_path / "waiting").exists)
    game.hang_up()
    game.process.wait(PATIENCE_SECONDS)
    assert (tmp_path / "saved").exists()
    assert not list(Path(os.environ["TUSSOCK_HOME"]).rglob("*.replay"))


def test_a_suspended_game_gives_the_shell_its_terminal_and_comes_back(start):
    shell = start("sh", "-i")
    shell.send(shlex.join(NOTEBOOK) + "\n")
    shell.expect("Notes:")
    shell.send(F1 + "one")
    shell.expect("Notes: one")
    shell.send("\x1a")
    shell.expect("Stopped")
    assert "a log line" in shell.text
    assert shell.screen.mode == shell.screen_modes
    shell.send("bg; sleep 0.3; echo $((6 * 7))x\n")
    shell.expect("42x")
    assert "Notes" not in shell.text
    shell.send("fg\n")
    shell.expect("Notes: one")
    shell.send("two")
    shell.expect("Notes: onetwo")
    shell.send("\x1b")
    shell.expect("devices")
    shell.send("exit\n")
    assert shell.finish() == 0


def test_garden_is_played_in_glyphs_whatever_the_skin(start):
    command = sys.executable, "-m", "tussock_garden", "--platform", "terminal", "--skin", "shapes"
    garden = start("env", "COLORTERM=truecolor", *command)
    termios.tcsetwinsize(garden.master, (24, 80))
    garden.expect("Press Enter to start")
    garden.send("\r\r\x1b[C\r\x1b[C")  # Typed faster than a tick.
    garden.expect("▲   ▲  │·│  ·")
    garden.expect("7 seeds left")
    assert garden.screen.buffer[2][40].bg == "141c17"


def test_garden_plays_in_a_terminal(start):
    garden = start(*DEMO, "garden", "--platform", "terminal")
    garden.expect("Enter")
    garden.send("\r")
    garden.expect("9 seeds left")
    garden.settle()
    garden.send("\r")
    garden.expect("8 seeds left")
    garden.process.terminate()
    assert garden.finish() == 128 + signal.SIGTERM


def test_delve_plays_in_a_terminal(start):
    delve = start(*DEMO, "delve", "--platform", "terminal")
    delve.expect("New game")
    delve.send("\r")
    delve.expect("Floor 1")
    delve.settle()
    place = delve.text.index("@")
    delve.send("\x1b[D")
    delve.until(lambda: delve.text.find("@") not in (place, -1))
    delve.send("\x1b")
    delve.expect("Save and leave")
    delve.process.terminate()
    assert delve.finish() == 128 + signal.SIGTERM


def place_of(session, text):
    """Its column and row, counted from 1 as a terminal does."""
    return next(
        (line.index(text) + 1, row)
        for row, line in enumerate(session.screen.display, 1)
        if text in line
    )


@pytest.mark.parametrize("colors", ["COLORTERM=truecolor", "NO_COLOR=1"])
def test_a_menu_a_hud_and_the_debug_view_are_seen_and_worked(start, colors):
    script = str(Path(__file__).with_name("settings_screen.py"))
    game = start("env", colors, sys.executable, script, "--platform", "terminal")
    game.expect("hero at 0")
    game.send("\x1b[C" * 2)
    game.expect("Steps: 2")
    game.send("\x1bOR")
    game.expect(">names")
    game.send("\r\x1bOR")
    game.until(lambda: "Ada" in game.text and "Debug view" not in game.text)
    game.send("\x1b")
    game.expect(">Sound")
    (x, y), cells = place_of(game, "Sound"), game.screen.buffer
    focused, idle = cells[y - 1][x], cells[y][x]
    assert (focused.bg, focused.reverse) != (idle.bg, idle.reverse)
    game.send("\r\x1b[B" + "\x1b[C" * 10 + "\x1b[BZoë 日本!\x7f")
    game.until(lambda: all(each in game.text for each in ("[x]", "0.5", "Zoë 日本 ")))
    game.send("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m".format(*place_of(game, "Quit")))
    assert game.finish() == 0
