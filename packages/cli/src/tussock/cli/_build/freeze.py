"""Runs PyInstaller, in a process of its own, on the recipe."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path

from tussock.values import TussockError

from .._terminal import harmless
from .plan import Plan, is_installed

CONTENTS = "_internal"

_REQUIREMENT = "pyinstaller>=6.11"
_SPEC = f"from {__package__}.recipe import run_spec\nrun_spec(SPECPATH)\n"
_LINES_SHOWN = 30
_STAGES = {
    "Initializing module dependency graph": "reading the standard library",
    "Analyzing hidden import": "following imports",
    "Looking for dynamic libraries": "finding native libraries",
    "Building PYZ": "packing the code",
    "Building COLLECT": "copying files",
}


def require_pyinstaller() -> None:
    if find_spec("PyInstaller") is None:
        words = [sys.executable, "-m", "pip", "install", _REQUIREMENT]
        command = '"{}" {} {} {} "{}"'.format(*words) if os.name == "nt" else shlex.join(words)
        raise TussockError(f"Building needs PyInstaller. Install it with:\n  {command}")


def freeze(plan: Plan, work: Path, progress: Callable[[str], None]) -> Path:
    """Makes the game's folder under `work`, with its trial inside. Returns the executable."""
    _write_inputs(plan, work)
    command = [sys.executable, "-m", "PyInstaller", "--distpath=dist", "--workpath=cache", "a.spec"]
    last, stages = deque[str](maxlen=_LINES_SHOWN), dict(_STAGES)
    with subprocess.Popen(
        command,
        cwd=work,
        env=os.environ | {"PYINSTALLER_CONFIG_DIR": str(work), "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            for line in process.stdout or ():
                last.append(line.rstrip())
                for sign in [sign for sign in stages if sign in line]:
                    progress(stages.pop(sign))
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        raise failure("PyInstaller failed", last)
    return work / "dist" / "game" / (f"{plan.name}.exe" if os.name == "nt" else plan.name)


def failure(what: str, output: Iterable[str]) -> TussockError:
    lines = [f"  {harmless(line, err=True)}" for line in output]
    return TussockError("\n".join([f"{what}, so nothing was replaced. Its output:", *lines]))


def _write_inputs(plan: Plan, work: Path) -> None:
    """Writes `inputs.json` for the recipe, and `launch.json`, which ships and has no full path."""
    launch = {
        "version": 1,
        "import_path": plan.place(plan.import_path),
        "script": plan.script and plan.place(plan.script.with_suffix(".pyc")),
        "module": plan.module,
        "function": plan.function,
        "platform": plan.platform,
    }
    inputs = {
        "name": plan.name,
        "base": plan.base,
        "script": plan.script,
        "module": plan.module,
        "import_path": plan.import_path,
        "owns_neighbours": not is_installed(plan.import_path),
        "modules": plan.modules,
        "files": plan.files,
        "locales": plan.locales,
        "platform": plan.platform,
        "console": plan.in_terminal,
    }
    for name, data in (("launch", launch), ("inputs", inputs)):
        (work / f"{name}.json").write_text(json.dumps(data, default=str), encoding="utf-8")
    for name in ("launcher", "trial"):
        shutil.copyfile(Path(__file__).with_name(f"{name}.py"), work / f"tussock_{name}.py")
    (work / "a.spec").write_text(_SPEC, encoding="utf-8")
