"""Runs inside a new build, in place of the game's own start, and is then taken out of it.

It reads `trial.json` in the working directory, and writes `passed.json` there if all is well.
"""

import ctypes
import importlib
import json
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Literal

from tussock.game import App, SaveSandbox, backend_names, load_backend
from tussock.values import BackendUnavailableError

_WINDOW_SECONDS = 2.0
_TICKS_A_DRAW = 30
_HEADLESS_DRAWS = 4
_KINDS: tuple[Literal["platform", "renderer", "speaker"], ...] = ("platform", "renderer", "speaker")
# The backends import these only when they open a device.
_LIBRARIES = {
    "glfw": ["glfw"],
    "sdl": ["sdl2"],
    "wgpu": ["wgpu.backends.wgpu_native"],
    "sounddevice": ["soundfile"],
    "terminal": ["blessed", "jinxed.terminfo.xterm_256color"],
}


class TrialError(Exception):
    """The built game failed a check of its trial."""


def main(here: Path, create: Callable[[], App]) -> None:
    folder = Path.cwd()
    # A Windows program with no console has no output, and shows an uncaught error in a dialog.
    sys.stdout = sys.stderr = (folder / "output.txt").open("a", 1, "utf-8", "backslashreplace")
    inputs = json.loads((folder / "trial.json").read_bytes())
    try:
        outside = _watch_opens(set(inputs["sources"]))
        SaveSandbox(folder).__enter__()  # Until the process ends. The trial's home is in there.
        app = create()
        lines = _in_a_window(app) if inputs["window"] else _headless(app, here, inputs)
        expected = here.resolve(), folder.resolve()  # The build, and the player's home.
        for path in (app.assets.root, *map(app.assets.locate, app.assets.loaded)):
            if path.exists() and not any(map(path.resolve().is_relative_to, expected)):
                outside.append(str(path))
        if outside:
            raise TrialError(
                f"The game read {outside[0]}, which players will not have. "
                "Give its path relative to the game's code, not as a whole path."
            )
    except BaseException as error:
        traceback.print_exc()
        if name := _missing_file(error, here / "game", inputs):
            print(
                f"The game needs {name}, which is not in the build. To ship it, pass --include, or "
                f"extend this list under [tool.tussock.build] in pyproject.toml:\n"
                f"  include = {json.dumps([name], ensure_ascii=False)}"
            )
        sys.exit(1)
    (folder / "passed.json").write_text(json.dumps(lines), encoding="utf-8")


def _missing_file(error: BaseException | None, game: Path, inputs: dict[str, Any]) -> str | None:
    """Returns the author's file whose absence made the game fail, as `include` would name it."""
    while error:
        path = getattr(error, "filename", None) or getattr(error, "path", None)
        if isinstance(path, str | Path) and not Path(path).exists():
            with suppress(ValueError):  # It is on another drive.
                source = os.path.normpath(Path(inputs["base"], os.path.relpath(path, game)))
                if Path(source).exists():
                    return Path(os.path.relpath(source, inputs["root"])).as_posix()
        error = error.__cause__
    return None


def _watch_opens(sources: set[str]) -> list[str]:
    """Returns a list that gains each source file that is opened in place of its built copy."""
    opened: list[str] = []

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        is_path = event == "open" and isinstance(arguments[0], str)
        if is_path and os.path.normpath(arguments[0]) in sources:
            opened.append(arguments[0])

    sys.addaudithook(note)
    return opened


def _headless(app: App, here: Path, inputs: dict[str, Any]) -> list[str]:
    # Only now, so that a game which needs it fails here as it would for a player.
    sys.path.append(str(here / "trial"))
    from tussock.testing import Harness

    files = [here / "game" / name for name in inputs["files"]]
    if missing := [str(path) for path in files if not path.is_file()]:
        raise TrialError(f"These are missing: {', '.join(missing)}")
    lines = [_load_backends(here, inputs["backends"], inputs["portaudio"])]
    drawn: list[object] = []
    app.on.draw(lambda canvas: drawn.append(None))
    with Harness(app, home=Path.cwd() / "home", on_missing="fallback") as harness:
        for name, loader in inputs["loaders"].items():
            getattr(app.assets, loader)(here / "game" / name)
        harness.step()
        for locale in app.translator.catalogs.paths:
            app.translator.catalogs.reload(locale)  # It raises where a player would fall back.
        for locale in (*app.translator.catalogs.locales, app.locale):
            app.locale = locale
            harness.render()
        if "wgpu" in inputs["backends"]["renderer"]:
            try:
                gpu = load_backend("renderer", "wgpu")(None)
            except BackendUnavailableError as error:
                lines.append(f"wgpu drew nothing, for want of a device: {error}")
            else:
                with closing(gpu):
                    gpu.render(harness.render())
                    gpu.read_pixels()
        harness.keys(inputs["keys"])
        for _ in range(_HEADLESS_DRAWS):
            harness.step(_TICKS_A_DRAW)
            if harness.running:
                harness.render()
    if not drawn:
        raise TrialError("The game drew no frame.")
    locales = ", ".join(app.translator.catalogs.locales)
    return [*lines, f"Found all {len(files)} files, and drew {len(drawn)} frames in {locales}."]


def _load_backends(here: Path, expected: dict[str, list[str]], portaudio: bool) -> str:
    for kind in _KINDS:
        if (names := backend_names(kind)) != expected[kind]:
            raise TrialError(f"The build's {kind}s are {names}, not {expected[kind]}.")
        for name in names:
            load_backend(kind, name)
    names = sorted({name for names in expected.values() for name in names})
    for name in names:
        for module in _LIBRARIES.get(name, ()):
            importlib.import_module(module)
    if "sounddevice" in names and portaudio:
        importlib.import_module("sounddevice")
    for library in sorted(here.glob("portaudio/*")):
        ctypes.CDLL(str(library))
    silent = "sounddevice" in names and not portaudio
    note = " PortAudio is not installed here, so only players who have it get sound." * silent
    return f"Loaded {', '.join(names)}.{note}"


def _in_a_window(app: App) -> list[str]:
    drawn: list[str] = []
    first: list[float] = []

    def count(canvas: object) -> None:
        drawn.append(app.renderer.description)

    def end_in_time() -> None:
        first[:] = first or [app.uptime]
        app.stay_awake(_WINDOW_SECONDS)  # No hook is called in a turn-based game that sleeps.
        if drawn and app.uptime - first[0] > _WINDOW_SECONDS:
            app.close()

    app.on.draw(count)
    app.on.frame_begin(end_in_time)
    app.run(speaker="silent")
    if not drawn:
        raise TrialError("The game drew no frame.")
    return [f"Drew {len(drawn)} frames with {drawn[0]}."]
