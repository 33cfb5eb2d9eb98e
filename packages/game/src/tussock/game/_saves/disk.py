"""Writes that happen whole or not at all, and that outlast a power cut."""

from __future__ import annotations

import errno
import itertools
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PATIENCE_SECONDS = 10
_PAUSE_SECONDS = 0.005

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        _retry(lambda: msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1), PermissionError)

    def _sync(descriptor: int) -> None:
        os.fsync(descriptor)

    def _rename(source: Path, target: Path) -> None:
        # Windows refuses while anything has the target open, as virus scanners briefly do.
        _retry(lambda: source.replace(target), PermissionError, seconds=1)

    def sync_folder(folder: Path) -> None:
        """Windows has no such call: NTFS journals the rename."""

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        _retry(lambda: fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB), BlockingIOError)

    def _sync(descriptor: int) -> None:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            # There, fsync stops at the drive's cache. Not every file system can go further.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)

    def _rename(source: Path, target: Path) -> None:
        source.replace(target)

    def sync_folder(folder: Path) -> None:
        """Makes the folder's list of names as durable as the files in it."""
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise
        finally:
            os.close(descriptor)


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(f"{path.name}.{suffix}")


def good_copy(path: Path) -> Path:
    return beside(path, "bak")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Makes the folder, and keeps other writers of `path` waiting. A killed holder lets go."""
    missing = list(itertools.takewhile(lambda folder: not folder.exists(), path.parents))
    path.parent.mkdir(parents=True, exist_ok=True)
    for folder in missing:
        sync_folder(folder.parent)
    descriptor = os.open(beside(_real(path), "lock"), os.O_RDWR | os.O_CREAT, 0o666)
    try:
        _lock(descriptor)
        yield
    finally:
        os.close(descriptor)


def replace(path: Path, content: bytes, mode: int = 0o666) -> None:
    """At every moment `path` holds all of its old content or all of the new. Hold the lock."""
    path = _real(path)
    draft = beside(path, "tmp")
    draft.unlink(missing_ok=True)
    try:
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        descriptor = os.open(draft, flags, mode)
        try:
            rest = memoryview(content)
            while rest:
                rest = rest[os.write(descriptor, rest) :]
            _sync(descriptor)
        finally:
            os.close(descriptor)
        _rename(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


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
    replace(kept := beside(path, f"{label}-{max(numbers, default=0) + 1}"), content)
    for old in [*earlier, kept][:-latest] if latest else ():
        with suppress(OSError):
            old.unlink()
    return kept


def _real(path: Path) -> Path:
    """A save that is a link into a synced folder stays a link, and shares its target's lock."""
    return Path(os.path.realpath(path))


def _retry(
    action: Callable[[], object], busy: type[OSError], seconds: float = _PATIENCE_SECONDS
) -> None:
    for _ in range(round(seconds / _PAUSE_SECONDS)):
        with suppress(busy):
            action()
            return
        time.sleep(_PAUSE_SECONDS)
    raise OSError(errno.EBUSY, "Another program is holding the file")
