"""Replaces several files together."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from tussock.data import TussockError
from tussock.data.backend import staged_write


def write_files(contents: Mapping[Path, bytes]) -> dict[Path, bool]:
    """Writes the files that differ, and returns whether each did.

    None is replaced until all are safely on the disk.
    """
    path, commits = Path(), {}
    try:
        with ExitStack() as drafts:
            for path, data in contents.items():
                if not (path.exists() and path.read_bytes() == data):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    commits[path] = drafts.enter_context(staged_write(path, data))
            for path in commits:
                commits[path]()
    except OSError as error:
        raise TussockError(f"{path} cannot be written: {error.strerror}.") from None
    return {path: path in commits for path in contents}
