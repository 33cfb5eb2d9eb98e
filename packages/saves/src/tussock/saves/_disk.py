"""The files beside a save: its lock, its backup and the copies that are kept aside."""

from __future__ import annotations

import itertools
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tussock.data.backend import retry_while_busy, staged_write, sync_folder

MAX_LOCK_WAIT_SECONDS = 10

if sys.platform == "win32":
    import msvcrt

    _BUSY = PermissionError

    def _try_lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    _BUSY = BlockingIOError

    def _try_lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(f"{path.name}.{suffix}")


def backup_path(path: Path) -> Path:
    """Returns the path of a save's good copy."""
    return beside(path, "bak")


def lock_path(path: Path) -> Path:
    """Returns the path of the file that a save's writers lock."""
    return beside(path, "lock")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Makes the save's folder, and holds its lock. The system frees that of a killed process."""
    missing = list(itertools.takewhile(lambda folder: not folder.exists(), path.parents))
    path.parent.mkdir(parents=True, exist_ok=True)
    for folder in missing:
        sync_folder(folder.parent)
    descriptor = os.open(lock_path(_real(path)), os.O_RDWR | os.O_CREAT, 0o666)
    try:
        retry_while_busy(lambda: _try_lock(descriptor), _BUSY, MAX_LOCK_WAIT_SECONDS)
        yield
    finally:
        os.close(descriptor)


def write_locked(path: Path, content: bytes) -> None:
    """Replaces a file atomically. Hold the lock of its save."""
    with staged_write(path, content, locked=True) as commit:
        commit()


def keep_aside(path: Path, label: str, content: bytes, latest: int | None = None) -> Path:
    """Stores `content` as PATH.LABEL-N, once, and never over an earlier file. Hold the lock.

    With `latest`, only that many files of this label stay.
    """
    prefix = beside(path, f"{label}-").name
    endings = [n.removeprefix(prefix) for n in os.listdir(path.parent) if n.startswith(prefix)]  # noqa: PTH208
    numbers = sorted(int(each) for each in endings if each.isdecimal())
    earlier = [beside(path, f"{label}-{number}") for number in numbers]
    for kept in earlier:
        with suppress(OSError):
            if kept.stat().st_size == len(content) and kept.read_bytes() == content:
                return kept
    write_locked(kept := beside(path, f"{label}-{max(numbers, default=0) + 1}"), content)
    for old in [*earlier, kept][:-latest] if latest else ():
        with suppress(OSError):
            old.unlink()
    return kept


def _real(path: Path) -> Path:
    """Resolves links, so that a save that links into a synced folder shares its target's lock."""
    return Path(os.path.realpath(path))
