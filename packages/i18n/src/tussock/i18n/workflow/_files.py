"""Replaces files so that a failure never leaves one half written."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path

from tussock.data import TussockError
from tussock.data.backend import staged_write


def write_files(contents: Mapping[Path, bytes]) -> list[Path]:
    """Writes the files that differ, and returns them. None is replaced until all are on disk."""
    commits: dict[Path, Callable[[], None]] = {}
    path = Path()
    try:
        with ExitStack() as drafts:
            for path, content in contents.items():
                if not (path.exists() and path.read_bytes() == content):
                    path.resolve().parent.mkdir(parents=True, exist_ok=True)
                    commits[path] = drafts.enter_context(staged_write(path, content))
            for path in commits:
                commits[path]()
    except OSError as error:
        raise TussockError(f"{path} cannot be written: {error.strerror}.") from None
    return list(commits)
