"""Finds the files that a player needs, among those that lie near a game."""

import json
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from tussock.data.backend import nfc
from tussock.draw.backend import sheet_format
from tussock.game import App, Assets
from tussock.tiles import load_map, load_world
from tussock.values import TussockError

from .._shared import is_tiled_world
from .output import MARKER

_MAP_SUFFIXES = (".tmx", ".tmj")
_SOUND_SUFFIXES = (".wav", ".ogg", ".flac", ".mp3", ".opus")
_DESCRIPTORS = {
    ".json": ("sheet", "atlas"),
    ".toml": ("theme", "font", "emitter"),
    **dict.fromkeys((".fnt", ".xml", ".txt"), ("font",)),
}
_ATLAS_SUFFIXES = (".xml", ".atlas", ".pack", ".txt")
_ASEPRITE_SUFFIXES = (".ase", ".aseprite")
_COMPUTED_ASEPRITE = re.compile(
    rb"""(?i)(?:["']\.?|(?:[}*%]|\+\s*["'])[^"'\n]{0,80}\.)ase(?:prite)?\*?["']"""
)
"""Matches code that makes such a name from parts, as f"{name}.aseprite" does."""
_GLOB = re.compile(r"""glob\(\s*[rf]?["']([^"'\n]+)""")

_TEMPORARY = (".*", "*~", "#*#", "*.bak", "*.orig", "*.tmp", "*.swp", "*.log", "*.tiled-session")
_SYSTEM = ("thumbs.db", "desktop.ini", "__macosx", "__pycache__")
_CODE = ("*.py", "*.pyc", "*.pyi", "py.typed", "*.pot")
_EDITORS = ("*.psd", "*.xcf", "*.kra", "*.blend", "*.blend1", "*.aup3")
_NEVER_SHIPPED = (*_TEMPORARY, *_SYSTEM, *_CODE, *_EDITORS)
# In a media folder of its own, these names could be a game's.
_WORKING = ("tests", "test", "saves", "replays", "dist", "build", "*.egg-info")
_BESIDE_CODE = (*_WORKING, "pyproject.toml", "*.lock", "readme*", "requirements*.txt")
_TEST_MODULES = ("tests", "test", "test_*", "*_test", "conftest", "__main__")


@dataclass
class GameFiles:
    """The files that a game may read, before any is held back as private."""

    paths: set[Path] = field(default_factory=set)
    named_by: dict[Path, Path | None] = field(default_factory=dict)
    """The files that it is known to need, with the file that names each, or None for its code."""
    loaders: dict[Path, str] = field(default_factory=dict)
    """The method of `Assets` that the trial loads a file with."""


def game_files(
    app: App,
    code: Path,
    modules: Iterable[Path],
    added: Collection[Path],
    is_excluded: Callable[[Path], bool],
) -> GameFiles:
    """Returns the media, config and catalogs, what is `added`, and the files that those name."""
    media = app.assets.root
    loaded = [*map(app.assets.locate, app.assets.loaded), *app.translator.catalogs.paths.values()]
    loaded += filter(None, [app.config.path])
    found = GameFiles(named_by=dict.fromkeys(map(normal, loaded)))
    pending = [*loaded, *files_in(media, among_code=code.is_relative_to(media))]
    for path in added:
        pending += files_in(path) if path.is_dir() else [path]
    while pending:
        path = normal(pending.pop())
        if path in found.paths or is_excluded(path) or not path.is_file():
            continue
        found.paths.add(path)
        loader, references = _examine(path, media)
        if loader:
            found.loaders[path] = loader
        for source, named in references:
            found.named_by.setdefault(normal(named), normal(source))
            pending.append(named)
    found.paths -= _unused_aseprite_files(found, modules) - set(map(normal, added))
    return found


def _unused_aseprite_files(found: GameFiles, modules: Iterable[Path]) -> set[Path]:
    """Returns those that no code or data names. They are the artist's sources, and stay home."""
    sprites = {path for path in found.paths if path.suffix.lower() in _ASEPRITE_SUFFIXES}
    if not (sprites := sprites - found.named_by.keys()):
        return set()
    texts = [path.read_bytes() for path in modules]
    if any(map(_COMPUTED_ASEPRITE.search, texts)):
        return set()
    # An export names its source in each frame's name, so sheets do not count.
    data = (path for path in found.paths if found.loaders.get(path) not in ("sheet", "song"))
    texts += filter(re.compile(rb"\.(?:ase|ASE|Ase)").search, map(Path.read_bytes, data))
    text = nfc(b"\n".join(texts).decode(errors="replace"))
    globs = ["*/" + re.sub(r"{.*?}|\*\*/", "*", each.lower()) for each in _GLOB.findall(text)]
    sprites = {path for path in sprites if not _matches(path.as_posix(), globs)}
    return {path for path in sprites if not re.search(rf"(?<![\w-]){_spellings(path)}\b", text)}


def _spellings(path: Path) -> str:
    """Returns a pattern for a file's name, as it is or with JSON's escapes."""
    name = nfc(path.name)
    return f"(?:{re.escape(name)}|{re.escape(json.dumps(name)[1:-1])})"


def files_in(folder: Path, *, among_code: bool = False) -> Iterator[Path]:
    """Yields a folder's files, less those that never ship. It follows links that lead no higher."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if _matches(path.name, _NEVER_SHIPPED) or (
            among_code and _matches(path.name, _BESIDE_CODE)
        ):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not (
            (path / MARKER).exists()
            or (path / "pyvenv.cfg").exists()
            or any(above.resolve().is_relative_to(path.resolve()) for above in path.parents)
        ):
            yield from files_in(path)


def modules_in(folder: Path, package: str) -> dict[str, Path]:
    """Returns every module of a package but its tests, since a game may import any by name."""
    modules = {}
    for path in sorted(folder.rglob("*.py")):
        parts = path.relative_to(folder).with_suffix("").parts
        if all(part.isidentifier() and not _matches(part, _TEST_MODULES) for part in parts):
            modules[".".join((package, *parts)).removesuffix(".__init__")] = path
    return modules


def normal(path: str | Path) -> Path:
    """Returns the absolute path with links unresolved, since the game uses the link's name."""
    return Path(os.path.normpath(Path(path).absolute()))


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name.lower(), pattern) for pattern in patterns)


def _examine(path: Path, media: Path) -> tuple[str, list[tuple[Path, Path]]]:
    """Returns a file's loader, or "", and pairs of a file and another that it names."""
    if path.suffix.lower() in _SOUND_SUFFIXES:
        return "song", []
    if path.suffix.lower() == ".wgsl":
        return "shader", []
    if is_tiled_world(path):
        named = {*(each.found for each in load_world(path).references), *_tiled_projects(path)}
        return "world", [(path, each) for each in sorted(named)]
    if _is_map(path):
        references = [(each.source, each.found) for each in load_map(path).references]
        return "map", references + [(path, project) for project in _tiled_projects(path)]
    if (suffix := path.suffix.lower()) in _ASEPRITE_SUFFIXES:
        return "sheet", []
    is_atlas = suffix in _ATLAS_SUFFIXES and sheet_format(path)
    for loader in ("sheet",) if is_atlas else _DESCRIPTORS.get(suffix, ()):
        assets = Assets(media)
        # The file may be of another kind, or the game's own.
        with suppress(TussockError):
            asset = getattr(assets, loader)(path)
            cues = filter(None, astuple(asset.sounds)) if loader == "theme" else ()
            named = set(map(assets.locate, (*assets.loaded, *cues))) - {path}
            return loader, [(path, each) for each in named]
    return "", []


def _is_map(path: Path) -> bool:
    if path.suffix.lower() == ".json":
        return b'"orientation"' in (data := path.read_bytes()) and b'"tilesets"' in data
    return path.suffix.lower() in _MAP_SUFFIXES


def _tiled_projects(level: Path) -> set[Path]:
    """Returns the nearest Tiled projects above a map, which hold its classes' defaults."""
    for folder in level.parents:
        if found := {path for path in folder.glob("*.tiled-project") if path.name[:2] != "._"}:
            return found
    return set()
