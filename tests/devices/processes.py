"""Starting, waiting on and stopping the programs that these tests use."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

TIMEOUT = 45.0
_PACKAGE_OF_PROGRAM = {
    "Xvfb": "xvfb",
    "parec": "pulseaudio-utils",
    "setxkbmap": "x11-xkb-utils",
    "xprop": "x11-utils",
    "xwininfo": "x11-utils",
}
_DESKTOP_SETTINGS = ("DISPLAY", "WAYLAND_", "XDG_", "PYGLFW_", "SDL_", "TUSSOCK_", "XMODIFIERS")


def skip_for(package):
    if sys.platform != "linux":
        pytest.skip("drives a Linux desktop")
    pytest.skip(f"needs system package: {package}")


def need(program):
    if sys.platform != "linux" or not shutil.which(program):
        skip_for(_PACKAGE_OF_PROGRAM.get(program, program))


def bare_environment():
    """This process's environment, with nothing that leads to the desktop it runs on."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(_DESKTOP_SETTINGS)}
    return kept | {"LC_ALL": "C.UTF-8", "TUSSOCK_HOME": os.environ["TUSSOCK_HOME"]}


def wait_until(probe, what):
    """Returns the probe's first true answer. `what` may be a function, called on failure."""
    deadline = time.monotonic() + TIMEOUT
    while not (answer := probe()):
        if time.monotonic() > deadline:
            pytest.fail(f"Waited in vain for {what() if callable(what) else what}")
        time.sleep(0.01)
    return answer


@contextmanager
def running(*command, **options):
    """The program is gone when the block ends."""
    need(command[0])
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(list(map(str, command)), **quiet | options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()
