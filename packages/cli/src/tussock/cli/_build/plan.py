"""Works out what goes into a game's build."""

import os
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from tussock.game import load_backend
from tussock.values import TussockError, UnknownNameError

from .._check.platform import names_sdl
from .._check.report import Report
from .._check.source import Source
from .._targets import GameProject, find_project, load_target, require_project, split_target
from .files import files_in, game_files, modules_in, normal
from .locales import babel_locales
from .private import Boundary

_TABLE = ("tool", "tussock", "build")
_LISTS = ("include", "exclude", "modules")
_DEFAULT_KEYS = "Enter Right*30 Enter Down*30 Space Left*30 Up*30"


@dataclass(frozen=True)
class Plan:
    """All that a build needs to know about a game."""

    name: str
    """The executable's name."""
    root: Path
    """The project's folder, or else the working one."""
    script: Path | None
    """The file of a single-file game. Any other has a `module`."""
    module: str
    function: str
    """The name of the App, or of the function that makes it. If empty, `app` or else `create`."""
    import_path: Path
    """Where the game's own code is imported from."""
    modules: tuple[str, ...]
    """The modules to take whether or not an import statement names them."""
    base: Path
    """The folder above all the code and `files`. A build keeps their places relative to it."""
    files: tuple[Path, ...]
    loaders: Mapping[Path, str]
    """The method of `Assets` that reads each of the files that the engine knows."""
    withheld: tuple[Path, ...]
    """Keys and passwords that lie among the game's files."""
    left_out: tuple[Path, ...]
    """Data files in the game's package that nothing is known to read."""
    locales: tuple[str, ...]
    """The locale data to take, by Babel's names."""
    keys: str
    platform: str
    """The platform that the game opens, unless a player chooses another."""

    @property
    def default_out(self) -> Path:
        return self.root / "dist" / self.name

    @property
    def in_terminal(self) -> bool:
        return self.platform == "terminal"

    def place(self, path: Path) -> str:
        return path.relative_to(self.base).as_posix()


def make_plan(target: str | None, include: Iterable[str], keys: str | None) -> Plan:
    project = find_project() if target else require_project()
    module, create = load_target(target)
    app = create()
    source, function = split_target(target or (project.game if project else ""))
    if not module.__file__:
        raise TussockError(f"{source!r} is not in a file, so it cannot be built.")
    file = normal(module.__file__)
    if project and target and not file.is_relative_to(project.root.resolve()):
        project = None
    options = _options(project)
    root = project.root if project else Path.cwd()

    script = file if Path(source).suffix.lower() == ".py" else None
    name = "" if script else module.__name__
    folder = file.parents[name.count(".") + (not script and file.stem == "__init__")]
    package = folder / name.partition(".")[0]
    in_package = bool(name) and package.is_dir()
    modules = modules_in(package, package.name) if in_package else {}

    added = [_named(Path.cwd(), each) for each in include]
    added += [_named(root, each) for each in options["include"]]
    excluded = {normal(path) for each in options["exclude"] for path in root.resolve().glob(each)}

    def is_excluded(path: Path) -> bool:
        return not excluded.isdisjoint((path, *path.parents))

    own = [root] if project else []
    own += [package] if in_package else []
    own += [] if in_package and is_installed(folder) else [folder]
    boundary = Boundary(root, project is not None, tuple(own), tuple(added), app.assets.root)
    try:
        code = {file, *modules.values(), *_imported_from(folder)}
        found = game_files(app, file.parent, code, added, is_excluded)
        base = _common_folder([folder, app.assets.root, *found.paths])
        withheld = boundary.withhold(found, code)
    except OSError as error:
        raise TussockError(f"One of the game's files cannot be read: {error}") from None
    files = found.paths - withheld
    unread = set(files_in(package, among_code=True)) - found.paths if in_package else set()

    title = app.name or (script.stem if script else package.name)
    executable = re.sub(r"\W+", "-", title.lower()).strip("-_") or "game"
    platform = app.configured_backend("platform")
    if platform is None and app.configured_backend("renderer") == "terminal":
        platform = "terminal"
    elif platform is None:
        code_of = target or (project.target if project else "")
        platform = "sdl" if names_sdl(Source(code_of, project, (), Report())) else "glfw"
    if platform == "sdl" and (advice := load_backend("platform", "sdl").missing_extra()):
        raise TussockError(f"The game needs SDL, which is not installed. {advice}")
    return Plan(
        name=executable,
        root=root,
        script=script,
        module=name,
        function=function,
        import_path=folder,
        modules=(*modules, *options["modules"]),
        base=base,
        files=tuple(sorted(files)),
        loaders={path: found.loaders[path] for path in sorted(files & found.loaders.keys())},
        withheld=tuple(sorted(withheld)),
        left_out=tuple(sorted(path for path in unread if not is_excluded(path))),
        locales=babel_locales(app.translator.catalogs),
        keys=_DEFAULT_KEYS if keys is None else keys,
        platform=platform,
    )


def is_installed(folder: Path) -> bool:
    """Returns whether libraries are installed in this folder, so that it is not only the game's."""
    named = {sysconfig.get_path("purelib"), sysconfig.get_path("platlib")}
    named |= {each for each in sys.path if each.endswith(("site-packages", "dist-packages"))}
    return folder in map(Path, named)


def _common_folder(paths: list[Path]) -> Path:
    try:
        return Path(os.path.commonpath(paths))
    except ValueError:
        raise TussockError("The game's code and files must all be on one drive.") from None


def _imported_from(folder: Path) -> Iterator[Path]:
    """Yields the modules that the game has imported from beside its own, as a script does."""
    for name in [] if is_installed(folder) else list(sys.modules):
        inner = folder.joinpath(*name.split("."))
        file = getattr(sys.modules[name], "__file__", None)
        if file and (path := normal(file)) in (inner / "__init__.py", inner.with_suffix(".py")):
            yield path


def _named(folder: Path, name: str) -> Path:
    if not (path := normal(folder / name)).exists():
        raise TussockError(f"{name!r} is to be included, but there is no {str(path)!r}.")
    return path


def _options(project: GameProject | None) -> dict[str, list[str]]:
    options: dict[str, list[str]] = {key: [] for key in _LISTS}
    if project is None:
        return options
    table = project.file.data["tool"]["tussock"].get("build", {})
    if not isinstance(table, dict):
        raise project.file.error(_TABLE, "It must be a table.")
    for key, value in table.items():
        if key not in _LISTS:
            raise project.file.error((*_TABLE, key), str(UnknownNameError("key", key, _LISTS)))
        if not (isinstance(value, list) and all(each and isinstance(each, str) for each in value)):
            raise project.file.error((*_TABLE, key), 'It must be a list of names, as in ["a"].')
        if key == "exclude" and not all(map(_is_pattern, value)):
            problem = "Patterns start from the project's folder, and ** stands alone, as in **/a."
            raise project.file.error((*_TABLE, key), problem)
        options[key] = value
    return options


def _is_pattern(text: str) -> bool:
    path = Path(text)
    whole = all(part == "**" or "**" not in part for part in path.parts)
    return whole and bool(path.parts) and not path.anchor
