"""Tells the files that a player needs from those that only lie near them."""

import os
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from tussock.game import App
from tussock.tiles import load_map

from .output import MARKER

MAP_SUFFIXES = (".tmx", ".tmj")

_LITTER = (".*", "*~", "#*#", "*.bak", "*.orig", "*.tmp", "*.swp", "*.log", "*.tiled-session")
_SYSTEM = ("thumbs.db", "desktop.ini", "__macosx", "__pycache__")
_CODE = ("*.py", "*.pyc", "*.pyi", "py.typed", "*.pot")
_EDITORS = ("*.psd", "*.xcf", "*.kra", "*.ase", "*.aseprite", "*.blend", "*.blend1", "*.aup3")
_STRAY = (*_LITTER, *_SYSTEM, *_CODE, *_EDITORS)
# In a media folder of its own, these names could be a game's.
_WORKING = ("tests", "test", "saves", "replays", "dist", "build", "*.egg-info")
_BESIDE_CODE = (*_WORKING, "pyproject.toml", "*.lock", "readme*", "requirements*.txt")
_NOT_PLAYED = ("tests", "test", "test_*", "*_test", "conftest", "__main__")


def game_files(app: App, code: Path, added: Iterable[Path], excluded: set[Path]) -> set[Path]:
    """The media, config and catalogs, what is `added`, and whatever their maps need."""
    media = app.assets.root
    files = set(files_in(media, among_code=code.is_relative_to(media)))
    files |= {app.assets.locate(name) for name in app.assets.loaded}
    files |= set(app.translator.catalogs.paths.values())
    if app.config.path:
        files.add(app.config.path)
    for path in added:
        files |= set(files_in(path)) if path.is_dir() else {path}
    for path in [path for path in files - excluded if _is_map(path)]:
        files |= {reference.found for reference in load_map(path).references}
        files |= _tiled_projects(path)
    return {Path(os.path.normpath(path.absolute())) for path in files if path.is_file()} - excluded


def files_in(folder: Path, *, among_code: bool = False) -> Iterator[Path]:
    """All but the stray ones. Links are followed, unless they lead back up."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if _matches(path.name, _STRAY) or (among_code and _matches(path.name, _BESIDE_CODE)):
            continue
        if path.is_file():
            yield path
        elif not (
            (path / MARKER).exists()
            or (path / "pyvenv.cfg").exists()
            or any(above.resolve().is_relative_to(path.resolve()) for above in path.parents)
        ):
            yield from files_in(path)


def modules_in(folder: Path, package: str) -> Iterator[str]:
    """Every module of a package but its tests, as it may import any of them by a computed name."""
    for path in sorted(folder.rglob("*.py")):
        parts = path.relative_to(folder).with_suffix("").parts
        if all(part.isidentifier() and not _matches(part, _NOT_PLAYED) for part in parts):
            yield ".".join((package, *parts)).removesuffix(".__init__")


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name.lower(), pattern) for pattern in patterns)


def _is_map(path: Path) -> bool:
    if path.suffix.lower() == ".json":
        return b'"orientation"' in (data := path.read_bytes()) and b'"tilesets"' in data
    return path.suffix.lower() in MAP_SUFFIXES


def _tiled_projects(level: Path) -> set[Path]:
    """A map takes its classes' defaults from the nearest project above it."""
    for folder in level.parents:
        if found := {path for path in folder.glob("*.tiled-project") if path.name[:2] != "._"}:
            return found
    return set()
