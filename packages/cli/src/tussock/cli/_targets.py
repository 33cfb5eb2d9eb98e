"""Finds the game that a command names."""

import atexit
import importlib
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

import click

from tussock.game import App, SaveSandbox
from tussock.values import TomlFile, TussockError, UnknownNameError

_TABLE = ("tool", "tussock")


@dataclass(frozen=True)
class GameProject:
    """A folder whose pyproject.toml has `[tool.tussock]`, where `game` names the game."""

    root: Path
    game: str
    """The game as written there: `package.module:create`, or a .py file from the root."""
    file: TomlFile
    """The pyproject.toml, for a command's own keys."""

    @property
    def target(self) -> str:
        """The game as a TARGET that is valid from any folder."""
        is_file = Path(split_target(self.game)[0]).suffix.lower() == ".py"
        return str(self.root / self.game) if is_file else self.game

    @property
    def import_paths(self) -> list[Path]:
        """The folders of the project's packages, which come before any installed copy."""
        return [folder for folder in (self.root / "src", self.root) if folder.is_dir()]


def find_project(start: Path | None = None) -> GameProject | None:
    """Returns the project in this folder, by default the working one, or the nearest above it."""
    start = (start or Path.cwd()).absolute()
    for folder in (start, *start.parents):
        if (path := folder / "pyproject.toml").is_file():
            file = TomlFile(path)
            tools = file.data.get("tool")
            if not isinstance(tools, dict) or "tussock" not in tools:
                continue
            game = tools["tussock"].get("game") if isinstance(tools["tussock"], dict) else None
            if not (game and isinstance(game, str)):
                problem = 'It must name the game, as in game = "my_game.app:create".'
                raise file.error((*_TABLE, "game"), problem)
            return GameProject(folder, game, file)
    return None


def require_project() -> GameProject:
    if project := find_project():
        return project
    raise TussockError(
        "No game is named, and no pyproject.toml here or above has [tool.tussock]. Give a TARGET, "
        'or add that table with game = "my_game.app:create".'
    )


def demo_names() -> list[str]:
    return sorted(entry_points(group="tussock.demos").names)


def load_demo(name: str) -> ModuleType:
    """Imports a demo: a module with `create()`, and `autoplay(harness)` to play a round."""
    if not (names := demo_names()):
        raise TussockError(
            "No demo is installed, as they come only with the whole engine. "
            "In your clone of Tussock, run: pip install ."
        )
    if name not in names:
        raise UnknownNameError("demo", name, names)
    module: ModuleType = entry_points(group="tussock.demos")[name].load()
    return module


def create_target(target: str | None = None) -> App:
    """Creates the game that `target` names, or with none, the project's game.

    `target` is a demo's name, a file with `create()` or `app`, or a file or module `:name`.
    """
    return load_target(target)[1]()


def split_target(target: str) -> tuple[str, str]:
    """Splits a target into its demo, file or module, and the name in that, which may be empty."""
    source, _, function = target.rpartition(":")
    return (source, function) if source and function.isidentifier() else (target, "")


def protect_saves() -> None:
    """Keeps a game from changing the player's files, for the rest of the running command."""
    context = click.get_current_context(silent=True)
    if context and "tussock.sandbox" not in context.meta:
        sandbox = context.meta["tussock.sandbox"] = SaveSandbox(allow=lambda path: False)
        context.with_resource(sandbox)
        # A game may save in an atexit function. Those run in reverse order, so this goes first.
        context.call_on_close(lambda: atexit.register(sandbox.__enter__))


def load_target(target: str | None = None) -> tuple[ModuleType, Callable[[], App]]:
    """Imports a game, which from then on has only copies of the player's files.

    Returns its module, and what makes the game.
    """
    protect_saves()
    project = None
    if not target:
        project = require_project()
        target = project.game
    source, function = split_target(target)
    if Path(source).suffix.lower() == ".py":
        module = _import_file((project.root if project else Path()) / source)
    elif function:
        module = _import_module(source, project or find_project())
    elif source in demo_names():
        module = load_demo(source)
    else:
        raise TussockError(
            f"{target!r} is not a demo ({', '.join(demo_names()) or 'none are installed'}), "
            "a .py file, or module:function. A map's file ends in .tmx, .tmj or .json."
        )
    return module, lambda: _create(module, source, function)


def locate_target(target: str, project: GameProject | None) -> tuple[Path, Path | None]:
    """Returns the file that makes the game and its outermost package's folder, running nothing."""
    name, function = split_target(target)
    if Path(name).suffix.lower() == ".py":
        if not Path(name).is_file():
            raise TussockError(f"There is no file {name!r}.")
        return Path(name).resolve(), None
    if not function:
        if name not in demo_names():
            demos = ", ".join(demo_names()) or "none are installed"
            raise TussockError(f"{name!r} is not a demo ({demos}), a .py file, or module:function.")
        name = entry_points(group="tussock.demos")[name].module
    sys.path[:0] = map(str, (*(project.import_paths if project else ()), Path.cwd()))
    top, *rest = name.split(".")
    spec = find_spec(top) if top.isidentifier() else None
    for folder in map(Path, (spec and spec.submodule_search_locations) or ()):
        inner = folder.joinpath(*rest)
        for entry in (inner / "__init__.py", inner.with_name(f"{inner.name}.py")):
            if entry.is_file():
                return entry, folder
    if spec and spec.origin and not rest and Path(spec.origin).is_file():
        return Path(spec.origin), None
    if project and project.target == target:
        raise project.file.error((*_TABLE, "game"), f"There is no module {name!r}.")
    raise TussockError(f"There is no module {name!r} here or installed.")


def _create(module: ModuleType, source: str, function: str) -> App:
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


def _import_module(name: str, project: GameProject | None) -> ModuleType:
    if not all(part.isidentifier() for part in name.split(".")):
        raise TussockError(f"{name!r} is neither a .py file nor the name of a module.")
    sys.path[:0] = map(str, (*(project.import_paths if project else ()), Path.cwd()))
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        raise TussockError(f"There is no module {name!r} here or installed.") from None
