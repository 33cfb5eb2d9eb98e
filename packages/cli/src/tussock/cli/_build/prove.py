"""Launches a new build as a player would: from elsewhere, with no Python and a new home."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing
from ctypes.util import find_library
from pathlib import Path

from tussock.game import backend_names, load_backend
from tussock.values import Presentation, TussockError, WindowSettings

from .files import MAP_SUFFIXES
from .freeze import failure
from .plan import Plan

_PATIENCE_SECONDS = 120
_LINES_SHOWN = 80
_THE_AUTHORS = ("PYTHON", "TUSSOCK_", "VIRTUAL_ENV", "PYGLFW_LIBRARY", "WGPU_LIB_PATH")
_HOMES = ("HOME", "USERPROFILE", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "TUSSOCK_HOME")


def why_no_window() -> str | None:
    """Asked of this Python, so that a fault in the build cannot pass for a missing display."""
    try:
        with closing(load_backend("platform", "glfw")()) as platform:
            platform.open(WindowSettings(64, 64, "Tussock"), Presentation.PIXELS)
    except TussockError as error:
        return str(error)
    return None


def play(plan: Plan, executable: Path, *, window: bool) -> list[str]:
    """Returns what the trial found, or raises with the game's output."""
    order = {
        "window": window,
        "keys": plan.keys,
        "files": [plan.place(path) for path in plan.files],
        "sources": [str(path) for path in plan.files],
        "map_suffixes": MAP_SUFFIXES,
        "portaudio": sys.platform != "linux" or bool(find_library("portaudio")),
        "backends": {
            "platform": backend_names("platform"),
            "renderer": backend_names("renderer"),
            "speaker": backend_names("speaker"),
        },
    }
    with tempfile.TemporaryDirectory(prefix="tussock-trial-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "trial.json").write_text(json.dumps(order), encoding="utf-8")
        with (folder / "output.txt").open("ab") as output:
            try:
                status = subprocess.run(
                    [executable],
                    cwd=folder,
                    env=_environment(folder / "home", window),
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    timeout=_PATIENCE_SECONDS,
                ).returncode
                what = f"The built game failed its trial with status {status}"
            except subprocess.TimeoutExpired:
                status, what = 1, f"The built game was still running after {_PATIENCE_SECONDS} s"
        if status or not (folder / "passed.json").exists():
            said = (folder / "output.txt").read_text(encoding="utf-8", errors="replace")
            raise failure(what, said.splitlines()[-_LINES_SHOWN:])
        lines: list[str] = json.loads((folder / "passed.json").read_bytes())
    return lines


def _environment(home: Path, window: bool) -> dict[str, str]:
    dropped = _THE_AUTHORS if window else (*_THE_AUTHORS, "DISPLAY", "WAYLAND_DISPLAY")
    env = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    # X11 looks for its key under the home folder.
    if window and (key := Path("~/.Xauthority").expanduser()).is_file():
        env.setdefault("XAUTHORITY", str(key))
    home.mkdir()
    return env | dict.fromkeys(_HOMES, str(home)) | {"PATH": str(home)}
