"""The folder that a build goes in. Only files that a build wrote are ever replaced."""

import json
import os
from pathlib import Path

from tussock.values import TussockError

MARKER = ".tussock-build"

_VERSION = 1
_FILE_MANAGERS = (".DS_Store", "Thumbs.db", "desktop.ini", ".directory")


def check_replaceable(out: Path) -> None:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    try:
        marker = json.loads((out / MARKER).read_bytes())
        made = {MARKER, *marker["files"]} if marker["version"] == _VERSION else None
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        made = None
    if made is None:
        raise TussockError(
            f"{str(out)!r} exists, and tussock build did not make it. "
            "Move it, or name another folder with --out."
        )
    if added := [name for name in _names(out) if name not in made]:
        raise TussockError(
            f"{str(out)!r} has files that the last build did not put there, such as "
            f"{added[0]!r}. Move them out, or name another folder with --out."
        )


def put_in_place(built: Path, out: Path, discarded: Path) -> None:
    """Moves `built` to `out`, and what was there to `discarded`. If that fails, nothing has moved."""
    marker = {"version": _VERSION, "files": _names(built)}
    (built / MARKER).write_text(json.dumps(marker, indent=0), encoding="utf-8")
    check_replaceable(out)
    if not out.exists():
        built.rename(out)
        return
    out.rename(discarded)
    try:
        built.rename(out)
    except BaseException:
        discarded.rename(out)
        raise


def size_of(path: Path) -> int:
    """Returns the size of a file or folder in bytes, with a link counted as nothing."""
    paths = path.rglob("*") if path.is_dir() else [path]
    return sum(each.stat().st_size for each in paths if each.is_file() and not each.is_symlink())


def _names(folder: Path) -> list[str]:
    """Returns the relative names of a folder's files and links, sorted."""
    return sorted(
        path.relative_to(folder).as_posix()
        for parent, folders, files in os.walk(folder)
        for path in (Path(parent, name) for name in (*folders, *files))
        if (path.is_symlink() or not path.is_dir()) and path.name not in _FILE_MANAGERS
    )
