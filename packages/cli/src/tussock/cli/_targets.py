"""Finds the game that a command names."""

import importlib
import sys
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from tussock.game import App
from tussock.values import TussockError, UnknownNameError


def demo_names() -> list[str]:
    return sorted(entry_points(group="tussock.demos").names)


def load_demo(name: str) -> ModuleType:
    """A demo is a module with `create()`, and `autoplay(harness)` to play a round of it."""
    if name not in demo_names():
        raise UnknownNameError("demo", name, demo_names())
    module: ModuleType = entry_points(group="tussock.demos")[name].load()
    return module


def create_target(target: str) -> App:
    """`target` is a demo's name, a file with `create()` or `app`, or a file or module `:name`."""
    source, _, function = target.rpartition(":")
    if not (source and function.isidentifier()):
        source, function = target, ""
    if Path(source).suffix.lower() == ".py":
        module = _import_file(Path(source))
    elif function:
        module = _import_module(source)
    elif source in demo_names():
        module = load_demo(source)
    else:
        raise TussockError(
            f"{target!r} is not a demo ({', '.join(demo_names()) or 'none are installed'}), "
            "a .py file, or module:function. A map's file ends in .tmx, .tmj or .json."
        )
    function = function or ("app" if isinstance(getattr(module, "app", None), App) else "create")
    if isinstance(app := getattr(module, function, None), App):
        return app
    if not callable(getattr(module, function, None)):
        raise TussockError(
            f"{source!r} has no {function}(). Add one that returns the Game, or name the App `app`."
        )
    app = getattr(module, function)()
    if not isinstance(app, App):
        raise TussockError(f"{function}() in {source!r} returned {app!r}, not a Game or an App.")
    return app


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise TussockError(f"There is no file {str(path)!r}.")
    path = path.resolve()
    # As when Python runs a script, its neighbours can be imported.
    sys.path.insert(0, str(path.parent))
    name = "__tussock_target__"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    # Not through a loader, whose bytecode cache can miss an edit made within the same second.
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def _import_module(name: str) -> ModuleType:
    if not all(part.isidentifier() for part in name.split(".")):
        raise TussockError(f"{name!r} is neither a .py file nor the name of a module.")
    sys.path.insert(0, str(Path.cwd()))
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        raise TussockError(f"There is no module {name!r} here or installed.") from None
