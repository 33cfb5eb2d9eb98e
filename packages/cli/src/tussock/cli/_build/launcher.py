"""The main script of a built game. It is copied into the build, so imports nothing of the cli."""

import importlib
import json
import multiprocessing
import os
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from tussock.game import App


def main() -> None:
    multiprocessing.freeze_support()
    here = Path(__file__).parent
    if (here / "portaudio").is_dir():
        _use_bundled_portaudio(here / "portaudio")
    # The folder is there only until the build has passed its trial.
    if (here / "trial").is_dir():
        trial = _import_file("tussock_trial", here / "trial" / "tussock_trial.pyc")
        trial.main(here, lambda: _create(here))
    else:
        _create(here).run()


def _create(here: Path) -> App:
    launch = json.loads((here / "launch.json").read_bytes())
    sys.path.insert(0, str(here / "game" / launch["import_path"]))
    if launch["script"]:
        module = _import_file("__tussock_target__", here / "game" / launch["script"])
    else:
        module = importlib.import_module(launch["module"])
    default = "app" if isinstance(getattr(module, "app", None), App) else "create"
    found = getattr(module, launch["function"] or default)
    app: App = found if isinstance(found, App) else found()
    # The game's own `run(platform="sdl")` is not called. A player's flag or variable still wins.
    if launch["platform"] == "sdl" and app.configured_backend("platform") is None:
        os.environ.setdefault("TUSSOCK_PLATFORM", "sdl")
    return app


def _import_file(name: str, path: Path) -> ModuleType:
    spec = spec_from_file_location(name, path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _use_bundled_portaudio(folder: Path) -> None:
    """Lets sounddevice find the build's PortAudio on a Linux system that has none."""
    import ctypes.util

    ask_system = ctypes.util.find_library

    def find_library(name: str) -> str | None:
        found = ask_system(name)
        if found or name != "portaudio":
            return found
        # Berkeley DB, JACK, PortAudio: by name, each follows the one that it needs.
        *needed, portaudio = map(str, sorted(folder.iterdir()))
        for library in needed:
            ctypes.CDLL(library)
        return portaudio

    ctypes.util.find_library = find_library


if __name__ == "__main__":
    main()
