"""Launches a new build as a player would: from elsewhere, with no Python and a new home."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from ctypes.util import find_library
from pathlib import Path
from typing import IO, Any

from tussock.game import backend_names, load_backend
from tussock.values import Presentation, TussockError, WindowSettings

from .freeze import failure
from .plan import Plan

TIMEOUT_SECONDS = 120
_LINES_SHOWN = 80
_TERMINAL_ROWS_AND_COLUMNS = 100, 300
_DEVELOPER_VARIABLES = (
    "PYTHON",
    "TUSSOCK_",
    "VIRTUAL_ENV",
    "PYGLFW_LIBRARY",
    "PYSDL2_",
    "WGPU_LIB_PATH",
)
_HOMES = ("HOME", "USERPROFILE", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "TUSSOCK_HOME")


def why_no_window(plan: Plan) -> str | None:
    """Returns why no window can open here, or None.

    This Python is asked, so that a fault in the build cannot pass for a missing display.
    """
    if plan.in_terminal:
        return None
    try:
        with closing(load_backend("platform", plan.platform)()) as platform:
            platform.open(WindowSettings(64, 64, "Tussock"), Presentation.PIXELS)
    except TussockError as error:
        return str(error)
    return None


def play(plan: Plan, executable: Path, *, window: bool) -> list[str]:
    """Returns what the trial found, or raises with the game's output.

    With `window`, the game runs on its own platform, which may be a terminal.
    """
    inputs = {
        "window": window,
        "keys": plan.keys,
        "files": [plan.place(path) for path in plan.files],
        "sources": [str(path) for path in plan.files],
        "loaders": {plan.place(path): loader for path, loader in plan.loaders.items()},
        "base": str(plan.base),
        "root": str(plan.root),
        "portaudio": sys.platform != "linux" or bool(find_library("portaudio")),
        "backends": {
            "platform": [
                name for name in backend_names("platform") if name != "sdl" or name == plan.platform
            ],
            "renderer": backend_names("renderer"),
            "speaker": backend_names("speaker"),
        },
    }
    with tempfile.TemporaryDirectory(prefix="tussock-trial-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "trial.json").write_text(json.dumps(inputs), encoding="utf-8")
        with (folder / "output.txt").open("ab") as output:
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            terminal = _terminal(output) if window and plan.in_terminal else nullcontext(streams)
            try:
                with terminal as options:
                    env = _environment(folder / "home", window)
                    status = subprocess.run(
                        [executable], cwd=folder, env=env, timeout=TIMEOUT_SECONDS, **options
                    ).returncode
                what = f"The built game failed its trial with status {status}"
            except subprocess.TimeoutExpired:
                status, what = 1, f"The built game was still running after {TIMEOUT_SECONDS} s"
        if status or not (folder / "passed.json").exists():
            printed = (folder / "output.txt").read_text(encoding="utf-8", errors="replace")
            raise failure(what, printed.splitlines()[-_LINES_SHOWN:])
        lines: list[str] = json.loads((folder / "passed.json").read_bytes())
    return lines


@contextmanager
def _terminal(errors: IO[bytes]) -> Iterator[dict[str, Any]]:
    """Yields the options for a process that gets a hidden terminal of its own."""
    if sys.platform == "win32":
        # It gets a console with no window, and that console's handles unless any is given.
        yield {"creationflags": subprocess.CREATE_NO_WINDOW}
        return
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, _TERMINAL_ROWS_AND_COLUMNS)

    def discard_output() -> None:
        with suppress(OSError), os.fdopen(ours, "rb", 0) as screen:
            while screen.read(1 << 16):
                pass

    threading.Thread(target=discard_output, daemon=True).start()
    try:
        yield {"stdin": theirs, "stdout": theirs, "stderr": errors}
    finally:
        os.close(theirs)


def _environment(home: Path, window: bool) -> dict[str, str]:
    dropped = (
        _DEVELOPER_VARIABLES if window else (*_DEVELOPER_VARIABLES, "DISPLAY", "WAYLAND_DISPLAY")
    )
    env = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    # X11 looks for its key under the home folder.
    if window and (key := Path("~/.Xauthority").expanduser()).is_file():
        env.setdefault("XAUTHORITY", str(key))
    home.mkdir()
    return env | dict.fromkeys(_HOMES, str(home)) | {"PATH": str(home), "TERM": "xterm-256color"}
