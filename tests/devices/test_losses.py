"""A real game loses its window, its display, its terminal or its GPU, and still saves."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from .desktop import weston, x_server
from .processes import TIMEOUT, need, running, skip_for, wait_until

GAME = """
import pathlib, sys
from tussock.game import App

app = App(name="Lost", caption="Lost", width=99, height=99, pacing=sys.argv[2])
app.on.close_requested(lambda: None)
app.on.draw(lambda canvas: canvas.rect(app.uptime % 9, 0, 5, 5))
app.on.frame_end(pathlib.Path("drawn").touch)

@app.on.stop
def save():
    app.caption, app.clipboard, app.fullscreen = app.clipboard + "Bye", "Bye", True
    print("Saving", app.key_label("W"), flush=True)
    app.saves.slot("one").write({})
    app.settings["stopped"] = True

app.run(renderer=sys.argv[1], speaker="silent")
"""
OWN_THE_TERMINAL = """
import os, signal
signal.signal(signal.SIGHUP, signal.SIG_DFL)
os.login_tty(os.dup(0))
"""

each_way_of_playing = pytest.mark.parametrize(
    ("renderer", "pacing"), [("wgpu", "fixed"), ("soft", "fixed"), ("wgpu", "turns")]
)


@pytest.fixture
def play(cleanup, tmp_path):
    """Starts the game. Gives what waits for its end, checks its files and returns all it said."""

    def play(env, renderer, pacing="fixed", prologue="", **streams):
        if renderer == "wgpu" and not any(Path("/usr/share/vulkan/icd.d").glob("*.json")):
            skip_for("mesa-vulkan-drivers")
        log = tmp_path / "output.txt"
        output = cleanup.enter_context(log.open("wb"))
        command = sys.executable, "-c", prologue + GAME, renderer, pacing
        options = {"env": env | {"TUSSOCK_HOME": str(tmp_path)}, "cwd": tmp_path}
        game = cleanup.enter_context(
            running(*command, stdout=output, stderr=output, **options, **streams)
        )
        wait_until((tmp_path / "drawn").exists, log.read_text)

        def ending(status=1):
            assert game.wait(TIMEOUT) == status, log.read_text()
            files = {path.name for path in tmp_path.rglob("*") if path.suffix != ".bak"}
            assert files >= {"one.json", "settings.json"}, log.read_text()
            assert "crashes" not in files
            return log.read_text()

        return ending

    return play


@each_way_of_playing
@pytest.mark.parametrize(
    ("command", "cause"),
    [("windowclose", "window was destroyed"), ("windowkill", "connection to the X server")],
)
def test_another_program_takes_the_window_away(desktop, play, renderer, pacing, command, cause):
    ending = play(desktop.env, renderer, pacing)
    desktop.xdotool(command, desktop.window("Lost"))
    assert cause in ending()


@each_way_of_playing
def test_the_x_server_ends(play, renderer, pacing):
    with x_server() as server:
        ending = play(server.env, renderer, pacing)
    assert "connection to the X server was lost" in ending()


@each_way_of_playing
def test_the_wayland_compositor_ends(desktop, play, renderer, pacing):
    with weston(desktop, "kiosk") as (env, _):
        ending = play(env, renderer, pacing)
    assert "connection to the Wayland compositor was lost" in ending()


def test_the_terminal_that_started_the_game_closes_and_a_print_does_not_fail(desktop, play):
    with ExitStack() as terminal:
        ours, theirs = os.openpty()
        terminal.callback(os.close, ours)
        terminal.callback(os.close, theirs)
        ending = play(desktop.env, "soft", prologue=OWN_THE_TERMINAL, stdin=theirs)
    ending(128 + signal.SIGHUP)


@pytest.fixture(scope="module")
def failing_vulkan(tmp_path_factory):
    need("gcc")
    real = next(Path("/usr/lib").glob("*/libvulkan.so.1"), None) or skip_for("libvulkan1")
    library = tmp_path_factory.mktemp("vulkan") / "libvulkan.so.1"
    source = Path(__file__).with_name("failing_vulkan.c")
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    return {"LD_LIBRARY_PATH": str(library.parent), "REAL_VULKAN": str(real)}


@pytest.mark.parametrize(
    "call", ["vkQueueSubmit", "vkQueuePresentKHR", "vkAcquireNextImageKHR", "vkWaitSemaphores"]
)
def test_the_gpus_driver_is_reset(desktop, play, failing_vulkan, tmp_path, call):
    reset = tmp_path / "reset"
    ending = play(
        desktop.env | failing_vulkan | {"GPU_RESET": str(reset), "FIRST_TO_FAIL": call}, "wgpu"
    )
    reset.touch()
    assert "The graphics device was lost" in ending()
