"""The body of the spec file, which runs in PyInstaller's process.

The game's own code is kept out of the archive, and laid out under `game` with its files just as
they lie in the project. So every path that starts from `__file__` still leads where it did.
"""

import json
import py_compile
import sys
from pathlib import Path
from typing import Any

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

from . import hooks
from .freeze import CONTENTS
from .licenses import license_files

Entry = tuple[str, str, str]
"""A PyInstaller entry: a name or place in the build, its source file, and its kind."""


def run_spec(folder: str) -> None:
    work = Path(folder)
    inputs = json.loads((work / "inputs.json").read_bytes())
    base, files = Path(inputs["base"]), [Path(each) for each in inputs["files"]]
    script = [inputs["script"]] if inputs["script"] else []
    wanted = [*filter(None, [inputs["module"]]), *inputs["modules"]]
    platform = inputs["platform"]
    analysis = Analysis(
        [str(work / "tussock_launcher.py"), *script],
        pathex=[inputs["import_path"], folder],
        hiddenimports=["tussock_trial", *hooks.engine_modules(platform), *wanted],
        binaries=hooks.native_libraries(platform),
        datas=[*hooks.engine_data(), hooks.entry_points_file(work, platform)],
        excludes=[name for name in hooks.unneeded_modules(files, platform) if name not in wanted],
    )
    found = {name for name, _, _ in (*analysis.pure, *analysis.binaries)}
    packed, loose = [], [("launch.json", str(work / "launch.json"), "DATA")]
    for entry in analysis.pure:
        if outside := _place(entry[0], Path(entry[1]), inputs):
            loose.append(_compiled(Path(entry[1]), outside, work))
        elif not (entry[1] == "-" and _is_own_namespace(entry[0], inputs)):
            packed.append(entry)
    for path in map(Path, script):
        loose.append(_compiled(path, Path("game", path.relative_to(base)), work))
    loose += [(str("game" / path.relative_to(base)), str(path), "DATA") for path in files]
    loose += [(place, str(path), "DATA") for place, path in license_files(found)]

    executable = EXE(
        PYZ(packed),
        [entry for entry in analysis.scripts if entry[1] not in script],
        exclude_binaries=True,
        name=inputs["name"],
        console=inputs["console"] or sys.platform != "win32",
        contents_directory=CONTENTS,
        upx=False,
    )
    kept = [
        (place, source, kind)
        for name, source, kind in (*analysis.binaries, *analysis.datas)
        if (place := hooks.place_of(Path(name), inputs["locales"]))
    ]
    COLLECT(executable, kept, loose, name="game", upx=False)


def _place(module: str, source: Path, inputs: dict[str, Any]) -> Path | None:
    """Returns where a module of the game or the trial goes, or None to archive it."""
    if source.suffix != ".py":
        return None
    inner = Path(*module.split("."))
    inner = inner / source.name if source.stem == "__init__" else inner.with_suffix(".py")
    if module == "tussock_trial" or f"{module}.".startswith("tussock.testing."):
        return "trial" / inner
    if _may_own(module, inputs) and source == inputs["import_path"] / inner:
        return "game" / source.relative_to(inputs["base"])
    return None


def _may_own(module: str, inputs: dict[str, Any]) -> bool:
    return bool(inputs["owns_neighbours"]) or module.split(".")[0] == inputs["module"].split(".")[0]


def _is_own_namespace(module: str, inputs: dict[str, Any]) -> bool:
    """Returns whether this is a namespace package of the game, which must not be archived."""
    return _may_own(module, inputs) and Path(inputs["import_path"], *module.split(".")).is_dir()


def _compiled(source: Path, place: Path, work: Path) -> Entry:
    """Compiles a module so that tracebacks give its place in the project, not the author's path."""
    target = work / "compiled" / place.with_suffix(".pyc")
    py_compile.compile(str(source), str(target), str(Path(*place.parts[1:])), doraise=True)
    return str(place.with_suffix(".pyc")), str(target), "DATA"
