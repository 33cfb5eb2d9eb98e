"""Tells PyInstaller what the engine needs beyond its import statements, and what it does not.

wgpu, soundfile, sounddevice, NumPy, Pillow and Babel come with hooks of their own, and HarfBuzz is
an ordinary extension module.
"""

import re
import sys
from collections.abc import Collection, Iterator
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules

from .files import files_in, modules_in

_GROUPS = ("tussock.platforms", "tussock.renderers", "tussock.speakers", "tussock.loaders")
_ENGINE_TOOLS = (
    "tussock.cli",
    "tussock.game._debug",
    "tussock.i18n.workflow",
    "tussock.testing.contracts",
    "tussock.testing.pytest_plugin",
    "tussock.ui._debug_menu",
)
_ONLY_IF_IMPORTED = ("tussock.physics",)
"""Packages that nothing loads by name, so that a game has them and their libraries only by import.
"""
_SDL = ("tussock.platform_sdl", "sdl2", "sdl2dll")
# Libraries import these for their own tests, builds and optional features.
_TESTING = ("pytest", "_pytest", "hypothesis", "doctest", "pdb", "pydoc", "readline")
_BUILDING = ("pip", "setuptools", "pkg_resources", "_distutils_hack", "numpy.f2py")
# Later it is PyInstaller's alias for a part of setuptools, and to exclude an alias is an error.
_DISTUTILS = ("distutils",) if sys.version_info < (3, 12) else ()
_OPTIONAL = ("numpy.testing", "rendercanvas", "wgpu.utils.imgui", "zstandard.backend_cffi")
# A player's graphics and sound drivers are loaded into the game, and need the player's own, newer
# copies of these. A wheel's private copies have other names.
_SYSTEM_LIBRARIES = re.compile(
    r"lib(stdc\+\+|gcc_s|asound|X\w+|xcb|wayland-\w+|xkbcommon|bsd|md)\.so[.\d]*"
)
# The launcher loads these only for a player who has no PortAudio.
_PORTAUDIO = re.compile(r"lib(portaudio|jack|db-[.\d]+)\.so[.\d]*")


def engine_modules(platform: str) -> list[str]:
    """Returns every module of the engine, and those of the installed backends and loaders."""
    names = [name for package, path in _engine_packages() for name in modules_in(path, package)]
    names += [point.module for point in _plugins()]
    if find_spec("jinxed"):  # For blessed, it imports each kind of terminal by its name.
        names += collect_submodules("jinxed.terminfo")
    unwanted = () if platform == "sdl" else _SDL
    return [name for name in names if not (_is_tool(name) or name.startswith(unwanted))]


def engine_data() -> list[tuple[str, str]]:
    """Returns the engine's data files: shaders, fonts, Unicode tables, gamepads and catalogs."""
    data = [
        (str(path), str(Path(*package.split("."), path.parent.relative_to(folder))))
        for package, folder in _engine_packages()
        for path in files_in(folder)
    ]
    return data + [each for name in _third_party_packages() for each in collect_data_files(name)]


def native_libraries(platform: str) -> list[tuple[str, str]]:
    """Returns the libraries that ctypes loads. On Linux, glfw has X11's and Wayland's."""
    names = [*filter(find_spec, ["glfw"]), *_third_party_packages()]
    libraries = [each for name in names for each in collect_dynamic_libs(name)]
    return libraries + (_sdl_library() if platform == "sdl" else [])


def entry_points_file(work: Path, platform: str) -> tuple[str, str]:
    """Writes a distribution that declares only the backends and the asset loaders."""
    folder = work / "metadata" / "tussock_backends-1.dist-info"
    folder.mkdir(parents=True)
    lines, plugins = [], [p for p in _plugins() if platform == "sdl" or p.module not in _SDL]
    for group in _GROUPS:
        lines += [f"[{group}]", *(f"{p.name} = {p.value}" for p in plugins if p.group == group)]
    (folder / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")
    (folder / "METADATA").write_text("Name: tussock-backends\nVersion: 1\n", encoding="utf-8")
    return str(folder), folder.name


def unneeded_modules(files: Collection[Path], platform: str) -> list[str]:
    has_avif = any(path.suffix.lower() == ".avif" for path in files)
    avif = () if has_avif else ("PIL.AvifImagePlugin", "PIL._avif")
    sdl = () if platform == "sdl" else _SDL
    return [*_ENGINE_TOOLS, *_TESTING, *_BUILDING, *_DISTUTILS, *_OPTIONAL, *avif, *sdl]


def place_of(name: Path, locales: Collection[str]) -> str | None:
    """Returns where a file that PyInstaller collected goes, or None to leave it out."""
    if name.parent == Path("babel", "locale-data") and name.suffix == ".dat":
        return str(name) if name.stem in locales else None
    if sys.platform == "linux" and _SYSTEM_LIBRARIES.fullmatch(str(name)):
        return None
    if sys.platform == "linux" and _PORTAUDIO.fullmatch(str(name)):
        return str("portaudio" / name)
    return str(name)


def _sdl_library() -> list[tuple[str, str]]:
    """Returns SDL itself, without the libraries for images, fonts and sound that come with it."""
    spec = find_spec("sdl2dll")
    folder = Path((spec and spec.origin) or "").parent
    patterns = "dll/libSDL2-*", "dll/SDL2.dll", "dll/SDL2.framework/**/SDL2"
    files = (file for pattern in patterns for file in folder.glob(pattern))
    return [(str(file), str(file.parent.relative_to(folder.parent))) for file in files]


def _engine_packages() -> Iterator[tuple[str, Path]]:
    spec = find_spec("tussock")
    for folder in (spec and spec.submodule_search_locations) or ():
        for file in sorted(Path(folder).glob("*/__init__.py")):
            name = f"tussock.{file.parent.name}"
            if not (_is_tool(name) or name in _ONLY_IF_IMPORTED):
                yield name, file.parent


def _is_tool(module: str) -> bool:
    return f"{module}.".startswith(tuple(f"{tool}." for tool in _ENGINE_TOOLS))


def _plugins() -> list[EntryPoint]:
    installed = entry_points()
    return [point for group in _GROUPS for point in installed.select(group=group)]


def _third_party_packages() -> set[str]:
    return {point.module.partition(".")[0] for point in _plugins()} - {"tussock"}
